/* Source text to a pipeline state, directly or through a binary archive. */
#include "bench_runners/metal/parts.h"

/* Results are tested, never errors: Metal may give a warning beside a success. */
static MTLComputePipelineDescriptor *describe_pipeline(const KernelSource *source)
{
    NSString *text = [NSString stringWithUTF8String:source->text];
    NSString *entry = [NSString stringWithUTF8String:source->entry];
    if (!text || !entry) {
        failure("the kernel's source is not UTF-8");
        return nil;
    }
    NSError *error;
    id<MTLLibrary> library = [metal_device() newLibraryWithSource:text options:nil error:&error];
    if (!library) {
        metal_failure("the kernel does not compile", error);
        return nil;
    }
    id<MTLFunction> function = [library newFunctionWithName:entry];
    if (!function) {
        failure("the source has no kernel called %s", source->entry);
        return nil;
    }
    MTLComputePipelineDescriptor *descriptor = [MTLComputePipelineDescriptor new];
    [descriptor setComputeFunction:function];
    return descriptor;
}

static Kernel *new_pipeline(MTLComputePipelineDescriptor *descriptor, MTLPipelineOption options)
{
    NSError *error;
    id<MTLComputePipelineState> pipeline =
        [metal_device() newComputePipelineStateWithDescriptor:descriptor
                                                      options:options
                                                   reflection:NULL
                                                        error:&error];
    if (!pipeline)
        metal_failure("cannot build the kernel's pipeline", error);
    return (Kernel *)(__bridge_retained void *)pipeline;
}

/* No URL gives an empty archive. */
static id<MTLBinaryArchive> open_archive(NSURL *url)
{
    MTLBinaryArchiveDescriptor *descriptor = [MTLBinaryArchiveDescriptor new];
    [descriptor setUrl:url];
    NSError *error;
    id<MTLBinaryArchive> archive = [metal_device() newBinaryArchiveWithDescriptor:descriptor
                                                                            error:&error];
    if (!archive)
        metal_failure("cannot open a binary archive", error);
    return archive;
}

static NSURL *url_of(const char *path)
{
    NSString *text = [NSString stringWithUTF8String:path];
    if (!text)
        failure("the path %s is not UTF-8", path);
    return text ? [NSURL fileURLWithPath:text] : nil;
}

Kernel *metal_compile(const KernelSource *source)
{
    @autoreleasepool {
        MTLComputePipelineDescriptor *descriptor = describe_pipeline(source);
        return descriptor ? new_pipeline(descriptor, MTLPipelineOptionNone) : NULL;
    }
}

bool metal_save_compiled(const KernelSource *source, const char *path)
{
    @autoreleasepool {
        NSURL *url = url_of(path);
        id<MTLBinaryArchive> archive = url ? open_archive(nil) : nil;
        MTLComputePipelineDescriptor *descriptor = archive ? describe_pipeline(source) : nil;
        if (!descriptor)
            return false;
        NSError *error;
        if (![archive addComputePipelineFunctionsWithDescriptor:descriptor error:&error] ||
            ![archive serializeToURL:url error:&error])
            return metal_failure("cannot save a binary archive", error);
        return true;
    }
}

/* An archive holds machine code, and is searched by function: the source is still needed for that,
 * and comes out of Metal's own cache. */
Kernel *metal_load_compiled(const KernelSource *source, const char *path)
{
    @autoreleasepool {
        NSURL *url = url_of(path);
        id<MTLBinaryArchive> archive = url ? open_archive(url) : nil;
        MTLComputePipelineDescriptor *descriptor = archive ? describe_pipeline(source) : nil;
        if (!descriptor)
            return NULL;
        [descriptor setBinaryArchives:[NSArray arrayWithObject:archive]];
        return new_pipeline(descriptor, MTLPipelineOptionFailOnBinaryArchiveMiss);
    }
}

void metal_free_kernel(Kernel *kernel)
{
    @autoreleasepool {
        (void)(__bridge_transfer id)(void *)kernel;
    }
}
