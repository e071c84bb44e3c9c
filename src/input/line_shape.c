#include "input/line_shape.h"

#include <string.h>

/* Text that must repeat, and then a cell that is one word. The last piece has only the text. */
typedef struct {
    Bytes fixed;
    Octet head, head_mask; /* its first bytes */
    char *cell;
    size_t last_step; /* the furthest place in the cell at which an Octet fits */
    guint64 column_bit;
} Piece;

LineShape line_shape_new(char delimiter)
{
    return (LineShape){.delimiter = delimiter, .pieces = g_array_new(FALSE, FALSE, sizeof(Piece))};
}

void line_shape_clear(LineShape *shape)
{
    g_array_unref(shape->pieces);
}

void line_shape_forget(LineShape *shape)
{
    if (shape->pieces->len > 0)
        g_array_set_size(shape->pieces, 0);
}

void line_shape_restart(LineShape *shape)
{
    line_shape_forget(shape);
    shape->varying = 0;
}

static const char *skip(const LineShape *shape, const char *at, bool word)
{
    while (*at && ((guchar)*at > '"' && *at != shape->delimiter) == word)
        at++;
    return at;
}

static bool is_word(const LineShape *shape, const char *text)
{
    return *text && !*skip(shape, text, true);
}

static Piece *add_piece(LineShape *shape, const char *fixed, const char *end)
{
    size_t length = (size_t)(end - fixed);
    Octet mask = length < sizeof(Octet) ? ((Octet)1 << 8 * length) - 1 : G_MAXUINT64;
    Piece piece = {.fixed = {fixed, length}, .head = octet_load(fixed) & mask, .head_mask = mask};
    g_array_append_val(shape->pieces, piece);
    return &g_array_index(shape->pieces, Piece, shape->pieces->len - 1);
}

void line_shape_learn(LineShape *shape, Bytes line, const Cells *cells)
{
    /* Other text that has just changed is likely to change again. */
    for (size_t column = 0; column < cells->count; column++)
        if (cells->changed & csv_column_bit(column) && !is_word(shape, cells->texts[column]))
            return;
    shape->varying |= cells->changed;

    /* The line has the words of its cells, in the same order. */
    const char *fixed = line.start;
    const char *at = line.start;
    for (size_t column = 0; column < cells->count; column++) {
        const char *text = cells->texts[column];
        const char *word = at;
        for (const char *rest = text; *(rest = skip(shape, rest, false));) {
            rest = skip(shape, rest, true);
            word = skip(shape, at, false);
            at = skip(shape, word, true);
        }
        if (shape->varying & csv_column_bit(column) && is_word(shape, text)) {
            Piece *piece = add_piece(shape, fixed, word);
            piece->cell = cells->texts[column];
            piece->last_step = cells->capacities[column] - sizeof(Octet);
            piece->column_bit = csv_column_bit(column);
            fixed = at;
        }
    }
    add_piece(shape, fixed, line.start + line.length);
}

/* Returns the word's length, or 0 if it does not fit. */
static size_t copy_word(const char *word, Octet delimiters, const Piece *piece, guint64 *changed)
{
    char *cell = piece->cell;
    for (size_t done = 0; done <= piece->last_step; done += sizeof(Octet)) {
        Octet bytes = octet_load(word + done);
        Octet ends = octet_find_below(bytes, '"' + 1) | octet_find(bytes, delimiters);
        if (ends)
            bytes &= octet_mask_before(ends);
        if (bytes != octet_load(cell + done)) {
            *changed |= piece->column_bit;
            octet_store(cell + done, bytes);
        }
        if (ends)
            return done + octet_count_before(ends);
    }
    return 0;
}

static bool starts_with(const char *at, const char *end, const Piece *piece)
{
    const Bytes *fixed = &piece->fixed;
    return (octet_load(at) & piece->head_mask) == piece->head &&
           (fixed->length <= sizeof(Octet) ||
            (fixed->length <= (size_t)(end - at) && !memcmp(at, fixed->start, fixed->length)));
}

size_t line_shape_fill(const LineShape *shape, Bytes text, Cells *cells)
{
    if (shape->pieces->len == 0)
        return 0;
    Octet delimiters = octet_of((guchar)shape->delimiter);
    const char *at = text.start;
    for (const Piece *piece = (const Piece *)shape->pieces->data;
         starts_with(at, text.start + text.length, piece); piece++) {
        at += piece->fixed.length;
        if (!piece->cell)
            return (size_t)(at - text.start);
        size_t length = copy_word(at, delimiters, piece, &cells->changed);
        if (length == 0)
            break;
        at += length;
    }
    return 0;
}
