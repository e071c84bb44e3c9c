#include "input/input.h"

#include "input/files.h"
#include "input/format.h"

/* Tried in order; anything that none of them recognises is read as a table. */
static const Format *const formats[] = {
    &table_format,
};

static const Format *format_of(const Source *source)
{
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (formats[i]->recognises(source_peek(source)))
            return formats[i];
    return &table_format;
}

bool input_read_file(const char *path, const InputOptions *options, Builder *builder,
                     GError **error)
{
    g_autoptr(Source) source = source_open(path, error);
    if (!source)
        return false;
    if (source_peek(source).length == 0)
        return fail(error, "%s:1: the file is empty", source_name(source));

    builder_begin_file(builder, source_name(source));
    if (!format_of(source)->read(source, options, builder, error))
        return false;
    if (builder_count_in_file(builder) > 0)
        return true;
    fail(error, "the file ends without a single measurement");
    return fail_at(error, source_name(source), source_line(source));
}

Results *input_read(const char *input, const InputOptions *options, GError **error)
{
    g_autoptr(GPtrArray) files = files_of_input(input, error);
    if (!files)
        return NULL;
    g_autoptr(Builder) builder = builder_new(g_str_equal(input, "-") ? "standard input" : input);
    for (guint i = 0; i < files->len; i++)
        if (!input_read_file(files->pdata[i], options, builder, error))
            return NULL;
    return builder_finish(builder);
}
