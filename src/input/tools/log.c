#include "input/tools/log.h"

#include <string.h>

#define COLOUR "\\e\\[[\\d;]*[mK]"
#define TIMESTAMP "(\\d{4}-\\d\\d-\\d\\d[T ])?\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?Z?"
/* `gh run view --log` puts the job and the step before the time, and GitLab a stream after it. */
#define CI_PREFIX "^([^\\t\\n]*\\t[^\\t\\n]*\\t)?(\uFEFF)?\\[?" TIMESTAMP "\\]?( \\d\\d[OE]\\+?)? +"

enum { MAX_LINES = 10000000 };

static char *undecorated(const char *text)
{
    static GRegex *decoration;
    if (g_once_init_enter(&decoration))
        g_once_init_leave(&decoration, g_regex_new(COLOUR "|" CI_PREFIX,
                                                   G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL));
    g_autofree char *plain = strpbrk(text, ":\033")
                                 ? g_regex_replace_literal(decoration, text, -1, 0, "", 0, NULL)
                                 : NULL;
    GString *spaced = g_string_new(plain ? plain : text);
    g_string_replace(spaced, "\u00A0", " ", 0); /* as copied from a web page */
    return g_string_free(spaced, FALSE);
}

void log_add_line(GPtrArray *lines, Bytes bytes, size_t number, bool (*matters)(const char *text))
{
    g_autofree char *printed = g_strndup(bytes.start, bytes.length);
    g_autofree char *text = undecorated(printed);
    if (!*g_strstrip(text) || (matters && !matters(text)))
        return;
    size_t size = strlen(text) + 1;
    LogLine *line = g_malloc(sizeof *line + size);
    line->number = number;
    line->unended = bytes.start[bytes.length - 1] != '\n';
    memcpy(line->text, text, size);
    g_ptr_array_add(lines, line);
}

GPtrArray *log_read(ToolReader *reader, bool (*matters)(const char *text))
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    Bytes bytes;
    while (source_read_line(reader->source, &bytes, &reader->failure) && bytes.length > 0) {
        reader->line = source_line(reader->source);
        log_add_line(lines, bytes, reader->line, matters);
        if (lines->len > MAX_LINES) {
            tool_fail(reader, "a log may have %d lines that bear on its results", MAX_LINES);
            break;
        }
    }
    return lines;
}

bool log_head_matches(Bytes head, const char *hints, const char *pattern)
{
    g_auto(GStrv) texts = g_strsplit(hints, "|", -1);
    char **hint = texts;
    while (*hint && !strstr(head.start, *hint))
        hint++;
    g_autofree char *plain = *hint ? undecorated(head.start) : NULL;
    return plain && g_regex_match_simple(pattern, plain, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

GRegex *log_regex_new(const char *pattern)
{
    return g_regex_new(pattern, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
}

GStrv log_match(const GRegex *regex, const char *text)
{
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch_all(match) : NULL;
}
