/* Libraries loaded at run time, so that the binary starts on machines that lack them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *name;
    void *slot; /* the address of a function pointer */
} Symbol;

/* Opens the first of the files, a list that ends in NULL, that the system finds, and fills every
 * slot from it. It stays loaded. */
bool library_load(const char *const *files, const Symbol *symbols, size_t count);
