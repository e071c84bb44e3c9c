/* A libFuzzer target: each input goes to every reader of results, and to perfcheck.ini's. */
#include "analysis/rules.h"
#include "input/ini.h"
#include "input/input.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char path[] = "input"; /* run.sh works in a scratch directory */
    if (!g_file_set_contents_full(path, (const char *)data, (gssize)size, 0, 0600, NULL))
        g_error("cannot write the input");

    g_autoptr(GError) error = NULL;
    g_autoptr(Results) results = input_read(path, &(InputOptions){0}, &error);
    g_assert((results != NULL) == (error == NULL));

    g_autoptr(Ini) ini = ini_load(path, NULL);
    Rules *rules = ini ? rules_from_ini(ini, NULL) : NULL;
    g_clear_pointer(&rules, rules_free);
    return 0;
}
