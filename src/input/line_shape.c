#include "input/line_shape.h"

#include <string.h>

/* Text that must repeat, and then a cell that is one word. The last piece has only the text. */
typedef struct {
    Bytes fixed;
    size_t column;
} Piece;

LineShape line_shape_new(char delimiter)
{
    return (LineShape){delimiter, g_array_new(FALSE, FALSE, sizeof(Piece))};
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

void line_shape_learn(LineShape *shape, Bytes line, const Cells *cells)
{
    /* Other text that has just changed is likely to change again. */
    for (size_t column = 0; column < cells->count; column++)
        if (cells->changed & csv_column_bit(column) && !is_word(shape, cells->texts[column]))
            return;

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
        if (is_word(shape, text)) {
            g_array_append_vals(shape->pieces, &(Piece){{fixed, (size_t)(word - fixed)}, column},
                                1);
            fixed = at;
        }
    }
    Piece last = {.fixed = {fixed, (size_t)(line.start + line.length - fixed)}};
    g_array_append_val(shape->pieces, last);
}

static guint64 load(const char *at)
{
    guint64 bytes;
    memcpy(&bytes, at, sizeof bytes);
    return GUINT64_FROM_LE(bytes);
}

/* The lowest bit set is the top bit of the first byte below `limit`. */
static guint64 bytes_below(guint64 bytes, guchar limit)
{
    const guint64 ones = 0x0101010101010101;
    return (bytes - ones * limit) & ~bytes & ones << 7;
}

/* Returns the word's length, or 0 if it does not end within `room`. Eight bytes at a time, so
 * that values of varying lengths cost no mispredicted branches. */
static size_t copy_word(const LineShape *shape, const char *word, size_t room, size_t column,
                        Cells *cells)
{
    guint64 delimiters = (guint64)0x0101010101010101 * (guchar)shape->delimiter;
    char *kept = cells->texts[column];
    for (size_t done = 0; done + WORD_STEP <= room; done += WORD_STEP) {
        guint64 bytes = load(word + done);
        guint64 ends = bytes_below(bytes, '"' + 1) | bytes_below(bytes ^ delimiters, 1);
        bytes &= ((ends & -ends) >> 7) - 1;
        if (bytes != load(kept + done)) {
            cells->changed |= csv_column_bit(column);
            memcpy(kept + done, &(guint64){GUINT64_TO_LE(bytes)}, WORD_STEP);
        }
        if (ends)
            return done + (size_t)__builtin_ctzll(ends) / 8;
    }
    return 0;
}

static bool starts_with(const char *text, size_t length, Bytes fixed)
{
    if (fixed.length == 1) /* a delimiter, nearly always */
        return length > 0 && *text == *fixed.start;
    return fixed.length == 0 ||
           (fixed.length <= length && !memcmp(text, fixed.start, fixed.length));
}

size_t line_shape_fill(const LineShape *shape, Bytes text, Cells *cells)
{
    const Piece *pieces = (const Piece *)shape->pieces->data;
    size_t count = shape->pieces->len;
    size_t done = 0;
    for (size_t i = 0; i < count; i++) {
        if (!starts_with(text.start + done, text.length - done, pieces[i].fixed))
            return 0;
        done += pieces[i].fixed.length;
        if (i == count - 1)
            break;
        size_t room = MIN(text.length - done, cells->capacities[pieces[i].column]);
        size_t length = copy_word(shape, text.start + done, room, pieces[i].column, cells);
        if (length == 0)
            return 0;
        done += length;
    }
    return done;
}
