/* What a tool printed, as a terminal or a CI service kept it. Colours, and the timestamps in
 * front of lines, are taken off. */
#pragma once

#include "input/tools/tool.h"

typedef struct {
    size_t number;
    bool unended; /* the file ends here, without a line ending */
    char text[];  /* without white space at either end */
} LogLine;

/* The rest of the file, as LogLine: the lines that have text and, unless it is NULL, `matters`. */
GPtrArray *log_read(ToolReader *reader, bool (*matters)(const char *text));

/* Adds one line, of at least a byte, on the same terms. */
void log_add_line(GPtrArray *lines, Bytes bytes, size_t number, bool (*matters)(const char *text));

/* Whether a line of the head matches the regular expression. To spare other files that cost, it
 * is tried only if the head holds one of the `hints`, which "|" separates. */
bool log_head_matches(Bytes head, const char *hints, const char *pattern);

/* For one line, which need not be UTF-8. */
GRegex *log_regex_new(const char *pattern);

/* The whole match and then its groups, of which unmatched ones at the end are left out; or NULL. */
GStrv log_match(const GRegex *regex, const char *text);
