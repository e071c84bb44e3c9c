#include "input/source.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { CHUNK_SIZE = 64 * 1024 };

struct Source {
    char *name;
    FILE *stream;
    GString *buffer;
    size_t consumed;
    size_t line;
};

static bool read_more(Source *source, GError **error)
{
    GString *buffer = g_string_erase(source->buffer, 0, (gssize)source->consumed);
    source->consumed = 0;
    size_t kept = buffer->len;
    g_string_set_size(buffer, kept + CHUNK_SIZE);
    g_string_truncate(buffer, kept + fread(buffer->str + kept, 1, CHUNK_SIZE, source->stream));
    return !ferror(source->stream) ||
           fail(error, "%s: cannot read: %s", source->name, g_strerror(errno));
}

Source *source_open(const char *path, GError **error)
{
    bool is_stdin = g_str_equal(path, "-");
    FILE *stream = is_stdin ? stdin : fopen(path, "rb");
    if (!stream) {
        fail(error, "%s: cannot read: %s", path, g_strerror(errno));
        return NULL;
    }
    g_autoptr(Source) source = g_new0(Source, 1);
    source->name = g_strdup(is_stdin ? "standard input" : path);
    source->stream = stream;
    source->buffer = g_string_new(NULL);
    if (!read_more(source, error))
        return NULL;

    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    if (g_str_has_prefix(source->buffer->str, byte_order_mark))
        source->consumed = strlen(byte_order_mark);
    return g_steal_pointer(&source);
}

void source_free(Source *source)
{
    if (source->stream != stdin)
        fclose(source->stream);
    g_string_free(source->buffer, TRUE);
    g_free(source->name);
    g_free(source);
}

const char *source_name(const Source *source)
{
    return source->name;
}

Bytes source_peek(const Source *source)
{
    return (Bytes){source->buffer->str + source->consumed, source->buffer->len - source->consumed};
}

bool source_read_line(Source *source, Bytes *line, GError **error)
{
    for (size_t searched = 0;; searched = line->length) {
        *line = source_peek(source);
        const char *end = memchr(line->start + searched, '\n', line->length - searched);
        if (end)
            line->length = (size_t)(end - line->start) + 1;
        if (end || feof(source->stream))
            break;
        if (!read_more(source, error))
            return false;
    }
    source->consumed += line->length;
    source->line += line->length > 0;
    return true;
}

size_t source_line(const Source *source)
{
    return source->line;
}

bool source_read_block(Source *source, Bytes *block, GError **error)
{
    if (source_peek(source).length == 0 && !read_more(source, error))
        return false;
    *block = source_peek(source);
    source->consumed += block->length;
    return true;
}

void source_count_lines(Source *source, size_t lines)
{
    source->line += lines;
}
