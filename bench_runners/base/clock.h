#pragma once

#include <time.h>

/* Seconds on the host's clock. macOS counts CLOCK_MONOTONIC only in microseconds. */
static inline double clock_seconds(void)
{
    struct timespec now;
#ifdef __APPLE__
    clock_gettime(CLOCK_UPTIME_RAW, &now);
#else
    clock_gettime(CLOCK_MONOTONIC, &now);
#endif
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
