#include "guarded.h"
#include "runtime.h"

#include <string.h>
#include <sys/mman.h>

/* A multiple of every page size, and wide enough that a row too many still lands in it. */
enum { GUARD_BYTES = 1 << 20 };

static size_t round_up(size_t bytes, size_t step)
{
    return (bytes + step - 1) / step * step;
}

void *guarded_new(size_t bytes)
{
    size_t usable = round_up(bytes, GUARD_BYTES), used = round_up(bytes, GUARDED_ALIGNMENT);
    char *area = mmap(NULL, usable + GUARD_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (area == MAP_FAILED || mprotect(area, usable, PROT_READ | PROT_WRITE) != 0)
        reject("out of memory");
    return memset(area + usable - used, POISON, used);
}

void guarded_free(void *memory, size_t bytes)
{
    size_t usable = round_up(bytes, GUARD_BYTES), used = round_up(bytes, GUARDED_ALIGNMENT);
    unsigned char *start = memory;
    for (size_t i = bytes; i < used; i++)
        if (start[i] != POISON)
            reject("something wrote beyond a buffer");
    munmap(start + used - usable, usable + GUARD_BYTES);
}
