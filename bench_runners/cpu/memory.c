/* Buffers. A virtual machine can take longer to hand out fresh pages than a benchmark takes to run,
 * so the large buffers of one case are kept for the next. */
#include "bench_runners/cpu/parts.h"

#include <stdlib.h>
#include <sys/mman.h>

enum { ALIGNMENT = 256, HUGE_PAGE = 2 * MIB, KEEP_FROM_BYTES = 16 * MIB, MAX_KEPT = 8 };

typedef struct {
    void *start;
    size_t size;
    bool in_use;
} Area;

static Area areas[MAX_KEPT];

static void *fresh_memory(size_t size)
{
    void *start;
    if (posix_memalign(&start, size >= KEEP_FROM_BYTES ? HUGE_PAGE : ALIGNMENT, size) != 0)
        return NULL;
#ifdef MADV_HUGEPAGE
    if (size >= KEEP_FROM_BYTES)
        madvise(start, size, MADV_HUGEPAGE);
#endif
    return start;
}

/* The smallest idle area that is large enough, or else the largest, to be replaced. */
static Area *choose_area(size_t size)
{
    Area *best = NULL;
    for (Area *area = areas; area < areas + MAX_KEPT; area++) {
        if (area->in_use)
            continue;
        if (!best || (best->size < size ? area->size > best->size
                                        : area->size >= size && area->size < best->size))
            best = area;
    }
    return best;
}

static void *kept_memory(size_t size)
{
    Area *area = choose_area(size);
    if (!area)
        return fresh_memory(size);
    if (area->size < size) {
        free(area->start);
        area->start = fresh_memory(size);
        area->size = area->start ? size : 0;
    }
    area->in_use = area->start != NULL;
    return area->start;
}

bool cpu_allocate(Buffer *buffer)
{
    buffer->handle =
        buffer->size >= KEEP_FROM_BYTES ? kept_memory(buffer->size) : fresh_memory(buffer->size);
    buffer->host = buffer->memory == MEMORY_SHARED ? buffer->handle : NULL;
    return buffer->handle || failure("cannot allocate %zu bytes", buffer->size);
}

void cpu_release(Buffer *buffer)
{
    for (Area *area = areas; area < areas + MAX_KEPT; area++) {
        if (area->start == buffer->handle) {
            area->in_use = false;
            return;
        }
    }
    free(buffer->handle);
}

void cpu_free_kept(void)
{
    for (Area *area = areas; area < areas + MAX_KEPT; area++) {
        free(area->start);
        *area = (Area){0};
    }
}
