#include "bench_runners/backend.h"

static bool open_device(Device *device)
{
    (void)device;
    return failure("not written yet");
}

const Backend cpu_backend = {.name = "cpu", .open = open_device};
