#pragma once

#include <stddef.h>

typedef void ParallelTask(size_t index, void *data);

/* Calls task(0) to task(count - 1) on the available cores, in any order, and waits for them. */
void parallel_for(size_t count, ParallelTask *task, void *data);
