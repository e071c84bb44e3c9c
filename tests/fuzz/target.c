/* The libFuzzer target. run.sh builds it once for each reader, in a scratch directory. */
#include "promises.h"

#include "input/tools/tool.h"

#include <gsl/gsl_errno.h>
#include <sanitizer/lsan_interface.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* GLib leaks its table of interned strings on purpose as it grows. This takes its place. */
const char *g_intern_string(const char *text)
{
    __lsan_disable();
    const char *interned = g_quark_to_string(g_quark_from_string(text));
    __lsan_enable();
    return interned;
}

static bool keeps_promises(const char *path, GError **error)
{
#ifdef CONFIG
    return config_keeps_promises(path, error);
#else
    return results_keep_promises(path, "converted", error);
#endif
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GString) input = g_string_new_len((const char *)data, (gssize)size);
#ifdef TOOL
    /* Anything else would go to the table reader, and spend this reader's time there. */
    if (!TOOL.recognises((Bytes){input->str, input->len}))
        return 0;
#endif
    gsl_set_error_handler_off();
    g_autoptr(GError) error = NULL;
    if (!write_afresh("input", input, &error) ||
        !keeps_promises("input", &error)) {
        fprintf(stderr, "broken promise: %s\n", error->message);
        abort();
    }
    return 0;
}
