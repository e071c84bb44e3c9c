#pragma once

#include "store/store.h"

/* Writes a file for each job of `input`, with what `stored` does not hold already. `stored` is
 * the store's contents, or NULL if it is new; `filters` may be NULL too. Jobs gain a name and a
 * date if they lack them. Returns the paths of the new files. */
GPtrArray *store_add(const char *path, const Results *stored, Results *input, char **filters,
                     GError **error);
