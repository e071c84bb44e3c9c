#include "bench_runners/base/library.h"

#include "bench_runners/base/failure.h"

#include <dlfcn.h>
#include <string.h>

bool library_load(const char *const *files, const Symbol *symbols, size_t count)
{
    void *library = NULL;
    for (const char *const *file = files; *file && !library; file++) {
        library = dlopen(*file, RTLD_NOW | RTLD_LOCAL);
        if (!library && file == files)
            failure("%s", dlerror());
    }
    if (!library)
        return false;

    for (size_t i = 0; i < count; i++) {
        void *address = dlsym(library, symbols[i].name);
        if (!address)
            return failure("%s", dlerror());
        memcpy(symbols[i].slot, &address, sizeof address);
    }
    return true;
}
