#include "base/parallel.h"

#include <glib.h>
#include <stdatomic.h>

/* The work is bound by memory, and more threads only cost their start-up. */
enum { MAX_THREADS = 8 };

typedef struct {
    atomic_size_t next;
    size_t count;
    ParallelTask *task;
    void *data;
} Work;

static void *take_tasks(void *shared)
{
    Work *work = shared;
    size_t batch = work->count / 256 + 1; /* keeps tiny tasks from fighting over the counter */
    for (size_t first; (first = atomic_fetch_add(&work->next, batch)) < work->count;)
        for (size_t index = first; index < MIN(first + batch, work->count); index++)
            work->task(index, work->data);
    return NULL;
}

void parallel_for(size_t count, ParallelTask *task, void *data)
{
    Work work = {.count = count, .task = task, .data = data};
    size_t threads = MIN(MIN(count, MAX_THREADS), g_get_num_processors());
    GThread *helpers[MAX_THREADS] = {0};

    /* A thread that cannot start only leaves more for the others. */
    for (size_t i = 1; i < threads; i++)
        helpers[i] = g_thread_try_new("worker", take_tasks, &work, NULL);
    take_tasks(&work);
    for (size_t i = 1; i < threads; i++)
        if (helpers[i])
            g_thread_join(helpers[i]);
}
