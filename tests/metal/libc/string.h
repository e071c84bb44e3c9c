#include <stddef.h>

void *memcpy(void *to, const void *from, size_t size);
char *strstr(const char *text, const char *part);
