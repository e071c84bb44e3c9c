#include "bench_runners/runner.h"

const Backend *const backends[] = {
#ifdef HAVE_METAL
    &metal_backend,
#endif
#ifndef __APPLE__
    &cuda_backend,
#endif
    &cpu_backend,
    NULL,
};
