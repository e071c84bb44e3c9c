#include "base/error.h"

bool fail(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    GQuark domain = g_quark_from_static_string("perfcheck");
    g_propagate_error(error, g_error_new_valist(domain, 0, format, arguments));
    va_end(arguments);
    return false;
}

bool fail_at(GError **error, const char *file, size_t line)
{
    if (line > 0)
        g_prefix_error(error, "%s:%zu: ", file, line);
    else
        g_prefix_error(error, "%s: ", file);
    return false;
}
