/* Uses the double badly, in the way that the first argument names, to show that it notices. With
 * "-" it runs kernel k of the source on standard input: 64 threads, and a buffer of 64 floats. */
#import <Metal/Metal.h>
#include <stdio.h>
#include <string.h>

enum { THREADS = 64, BYTES = THREADS * sizeof(float) };

static const char *misuse;

static bool is(const char *name)
{
    return strcmp(misuse, name) == 0;
}

static id<MTLComputePipelineState> compile(id<MTLDevice> device)
{
    char text[4096] = "#include <metal_stdlib>\nusing namespace metal;\n#line 1\n";
    if (is("-"))
        fread(text + strlen(text), 1, sizeof text / 2, stdin);
    else
        strcat(text, "kernel void k(device float *x [[buffer(0)]]) { x[0] = x[63] = 1; }");
    NSError *error;
    id<MTLLibrary> library = [device newLibraryWithSource:[NSString stringWithUTF8String:text]
                                                  options:nil
                                                    error:&error];
    if (!library) {
        puts([[error localizedDescription] UTF8String]);
        return nil;
    }
    MTLComputePipelineDescriptor *descriptor = [MTLComputePipelineDescriptor new];
    [descriptor setComputeFunction:[library newFunctionWithName:@"k"]];
    return [device newComputePipelineStateWithDescriptor:descriptor
                                                 options:MTLPipelineOptionNone
                                              reflection:NULL
                                                   error:&error];
}

static void encode(id<MTLCommandBuffer> commands, id<MTLComputePipelineState> pipeline,
                   id<MTLBuffer> buffer)
{
    if (is("odd-blit"))
        [[commands blitCommandEncoder] copyFromBuffer:buffer
                                         sourceOffset:0
                                             toBuffer:buffer
                                    destinationOffset:8
                                                 size:6];
    id<MTLComputeCommandEncoder> encoder = [commands computeCommandEncoder];
    if (is("two-encoders"))
        [commands blitCommandEncoder];
    [encoder setComputePipelineState:pipeline];
    if (!is("unbound"))
        [encoder setBuffer:buffer offset:is("misaligned") ? 2 : 0 atIndex:0];
    [encoder dispatchThreadgroups:MTLSizeMake(is("empty-grid") ? 0 : 1, 1, 1)
            threadsPerThreadgroup:MTLSizeMake(THREADS, is("large-group") ? 32 : 1, 1)];
    if (!is("open-encoder"))
        [encoder endEncoding];
}

static void run(id<MTLDevice> device, id<MTLComputePipelineState> pipeline)
{
    MTLResourceOptions storage =
        is("private-contents") ? MTLResourceStorageModePrivate : MTLResourceStorageModeShared;
    id<MTLBuffer> buffer = [device newBufferWithLength:is("empty-buffer") ? 0 : BYTES
                                               options:storage];
    id<MTLCommandQueue> queue = is("nil") ? nil : [device newCommandQueue];
    for (int i = 0; is("no-pool") && i < 100; i++)
        [queue commandBuffer];
    id<MTLCommandBuffer> commands = [queue commandBuffer];
    encode(commands, pipeline, buffer);
    [commands commit];
    if (is("second-commit"))
        [commands commit];
    if (!is("no-wait"))
        [commands waitUntilCompleted];
    if (is("leak"))
        (void)(__bridge_retained void *)buffer;
    const float *result = [buffer contents];
    printf("%g %g\n", result[0], result[THREADS - 1]);
}

int main(int count, char **arguments)
{
    misuse = arguments[1];
    @autoreleasepool {
        id<MTLDevice> device = MTLCreateSystemDefaultDevice();
        id<MTLComputePipelineState> pipeline = compile(device);
        if (pipeline)
            run(device, pipeline);
        return !pipeline;
    }
}
