#include "bench_runners/base/threads.h"

#include <pthread.h>
#include <sched.h>
#include <stdbool.h>
#include <unistd.h>

enum { MAX_THREADS = 64 };

typedef struct {
    RangeTask *task;
    void *context;
    size_t begin, end;
    pthread_t thread;
    bool started;
} Part;

/* A container or taskset may allow fewer than the machine has. */
static long usable_processors(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return sysconf(_SC_NPROCESSORS_ONLN);
}

unsigned threads_count(void)
{
    static long count;
    if (!count)
        count = usable_processors();
    return count < 1 ? 1 : count > MAX_THREADS ? MAX_THREADS : (unsigned)count;
}

static void *run_part(void *data)
{
    Part *part = data;
    part->task(part->context, part->begin, part->end);
    return NULL;
}

void threads_run(size_t count, size_t grain, RangeTask *task, void *context)
{
    size_t used = count / grain < threads_count() ? count / grain : threads_count();
    if (used <= 1) {
        task(context, 0, count);
        return;
    }
    Part parts[MAX_THREADS];
    for (size_t i = 0; i < used; i++) {
        parts[i] = (Part){task, context, .begin = count * i / used, .end = count * (i + 1) / used};
        parts[i].started =
            i > 0 && pthread_create(&parts[i].thread, NULL, run_part, &parts[i]) == 0;
    }
    for (size_t i = 0; i < used; i++) {
        if (parts[i].started)
            pthread_join(parts[i].thread, NULL);
        else
            run_part(&parts[i]);
    }
}
