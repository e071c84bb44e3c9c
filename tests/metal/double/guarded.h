/* Memory that ends where an unmapped page begins, so that a kernel cannot run over it unnoticed. */
#pragma once

#include <stddef.h>

/* Every byte of POISON makes a NaN, in half and in float. */
enum { GUARDED_ALIGNMENT = 16, POISON = 0xFF };

/* Filled with POISON. The guard begins at the next multiple of GUARDED_ALIGNMENT. */
void *guarded_new(size_t bytes);

/* Rejects a write to the few bytes before the guard. */
void guarded_free(void *memory, size_t bytes);
