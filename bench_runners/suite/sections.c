#include "bench_runners/suite/sections.h"

#include "bench_runners/base/failure.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

char *read_text_file(const char *path)
{
    FILE *file = fopen(path, "r");
    if (!file) {
        failure("%s: %s", path, strerror(errno));
        return NULL;
    }
    char *bytes = NULL, *text = NULL;
    size_t capacity = 0;
    ssize_t length = getdelim(&bytes, &capacity, '\0', file);
    if (length <= 0)
        failure("%s: %s", path, ferror(file) ? strerror(errno) : "the file is empty");
    else if (bytes[length - 1] == '\0')
        failure("%s: not UTF-8 text; if it is UTF-16, save it again as UTF-8", path);
    else
        text = format_text("%s", bytes + (strncmp(bytes, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0));
    free(bytes);
    fclose(file);
    return text;
}

static char *trim(char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    for (char *end = text + strlen(text); end > text && isspace((unsigned char)end[-1]); end--)
        end[-1] = '\0';
    return text;
}

static void cut_comment(char *line)
{
    for (char *at = line; *at; at++) {
        if (strchr("#;", *at) && (at == line || isspace((unsigned char)at[-1]))) {
            *at = '\0';
            return;
        }
    }
}

static bool add_line(Sections *sections, char *text, size_t number)
{
    char *last = text + strlen(text) - 1, *equals = strchr(text, '=');
    Line line = {.number = number};
    if (*text == '[' && *last == ']') {
        *last = '\0';
        line.value = trim(text + 1);
    } else if (*text != '[' && equals && sections->count > 0) {
        *equals = '\0';
        line.key = trim(text);
        line.value = trim(equals + 1);
    } else {
        return failure("expected %s", sections->count ? "[NAME] or KEY = VALUE" : "[NAME] first");
    }
    sections->lines[sections->count++] = line;
    return *line.value || failure("%s is empty", line.key ? line.key : "the name");
}

bool sections_read(Sections *sections, const char *path)
{
    *sections = (Sections){.text = read_text_file(path)};
    if (!sections->text)
        return false;
    sections->lines = allocate_or_abort(strlen(sections->text), sizeof(Line));
    char *rest = sections->text;
    for (size_t number = 1; rest; number++) {
        char *text = strsep(&rest, "\n");
        cut_comment(text);
        text = trim(text);
        if (*text && !add_line(sections, text, number))
            return failure("%s:%zu: %s", path, number, failure_reason());
    }
    return sections->count > 0 || failure("%s: names no kernel", path);
}

void sections_clear(Sections *sections)
{
    free(sections->lines);
    free(sections->text);
}
