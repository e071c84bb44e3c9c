/* Source to kernel, through NVRTC. */
#include "bench_runners/base/numbers.h"
#include "bench_runners/cuda/parts.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

enum { HOPPER = 90 };

static int target;

void cuda_set_target(int capability)
{
    target = capability;
}

/* Code built for Hopper alone (sm_90a) may declare all of a multiprocessor's shared memory. */
size_t cuda_group_memory(void)
{
    return target == HOPPER ? 227 * KIB : 48 * KIB;
}

static void fail_with_log(NvrtcProgram *program, const KernelSource *source, int error)
{
    size_t size = 0;
    nvrtc.log_size(program, &size);
    char *log = allocate_or_abort(size + 1, 1);
    nvrtc.log(program, log);
    failure("cannot compile %s: %s", source->entry, *log ? log : nvrtc.error_text(error));
    free(log);
}

/* Machine code, to be freed. The include path is for users' kernels that need cuda_fp16.h. */
static char *build(const KernelSource *source, size_t *size)
{
    NvrtcProgram *program;
    int error = nvrtc.create(&program, source->text, source->entry, 0, NULL, NULL);
    if (error) {
        failure("cannot compile %s: %s", source->entry, nvrtc.error_text(error));
        return NULL;
    }

    char architecture[32];
    snprintf(architecture, sizeof architecture, "-arch=sm_%d%s", target,
             target == HOPPER ? "a" : "");
    const char *options[] = {architecture, "-w", "-I/usr/local/cuda/include"};
    char *binary = NULL;
    error = nvrtc.compile(program, COUNT_OF(options), options);
    if (!error && nvrtc.binary_size(program, size) == 0) {
        binary = allocate_or_abort(*size, 1);
        nvrtc.binary(program, binary);
    } else {
        fail_with_log(program, source, error);
    }
    nvrtc.destroy(&program);
    return binary;
}

static Kernel *find_entry(CuModule *module, const char *entry)
{
    CuFunction *function;
    if (!cuda_succeeded(cuda.get_function(&function, module, entry), entry)) {
        failure("no extern \"C\" kernel named %s", failure_reason());
        cuda.unload(module);
        return NULL;
    }
    Kernel *kernel = allocate_or_abort(1, sizeof *kernel);
    *kernel = (Kernel){module, function};
    return kernel;
}

Kernel *cuda_compile(const KernelSource *source)
{
    size_t size;
    char *binary = build(source, &size);
    CuModule *module;
    bool loaded =
        binary && cuda_succeeded(cuda.load_image(&module, binary), "cannot load a kernel");
    free(binary);
    return loaded ? find_entry(module, source->entry) : NULL;
}

void cuda_free_kernel(Kernel *kernel)
{
    cuda.unload(kernel->module);
    free(kernel);
}

bool cuda_save_compiled(const KernelSource *source, const char *path)
{
    size_t size;
    char *binary = build(source, &size);
    if (!binary)
        return false;
    FILE *file = fopen(path, "wb");
    bool written = file && fwrite(binary, 1, size, file) == size;
    written = file && fclose(file) == 0 && written;
    if (!written)
        failure("%s: cannot write: %s", path, strerror(errno));
    free(binary);
    return written;
}

Kernel *cuda_load_compiled(const KernelSource *source, const char *path)
{
    CuModule *module;
    return cuda_succeeded(cuda.load_file(&module, path), path) ? find_entry(module, source->entry)
                                                               : NULL;
}
