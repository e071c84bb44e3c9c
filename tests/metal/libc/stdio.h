/* Stands in for macOS's header in the compile check, as its neighbours do. */
#include <stddef.h>

int snprintf(char *text, size_t size, const char *format, ...);
