#include "plots/columns.h"

enum { CELL_LINES = 4, SMALLEST_TEXT = 9, COMFORTABLE_COLUMN = 260 };

static TextStyle style_in(const PlacedColumn *column, int size, Colour colour)
{
    return (TextStyle){size, colour, .alignment = column->is_text ? ALIGN_LEFT : ALIGN_RIGHT,
                       .width = column->width, .lines = CELL_LINES};
}

TextStyle columns_title_style(const Columns *columns, const PlacedColumn *column)
{
    return style_in(column, columns->text_size * SIZE_SMALL / SIZE_BODY, COLOUR_MUTED);
}

TextStyle columns_cell_style(const Columns *columns, const PlacedColumn *column)
{
    return style_in(column, columns->text_size, COLOUR_INK);
}

static double widest_cell(Canvas *canvas, const Table *table, size_t rows, size_t column)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    double widest = 0;
    for (size_t row = 0; row < rows; row++) {
        Cell cell = table_cell(table, row, column);
        char *text = cell_to_text(cell);
        /* Digits are all as wide, so most numbers need no measuring. */
        if (!cell_is_text(&cell))
            g_strdelimit(text, "123456789", '0');
        if (g_hash_table_add(seen, text))
            widest =
                fmax(widest, typeset_measure(canvas, text, (TextStyle){.size = SIZE_BODY}).width);
    }
    return widest;
}

/* The width of all the columns, in type of `size` and with none wider than `cap`. */
static double total_width(const GArray *placed, int size, double cap)
{
    double total = 0;
    for (guint i = 0; i < placed->len; i++)
        total += fmin(g_array_index(placed, PlacedColumn, i).width * size / SIZE_BODY + 1, cap) +
                 2 * CELL_PADDING;
    return total;
}

Columns columns_fit(Canvas *canvas, const Table *table, size_t rows, double width)
{
    GArray *placed = g_array_new(FALSE, FALSE, sizeof(PlacedColumn));
    for (guint i = 0; i < table->columns->len; i++) {
        if (!table_shows_column(table, i))
            continue;
        const char *title = g_array_index(table->columns, Column, i).title;
        double title_width = typeset_measure(canvas, title, style_small(ALIGN_LEFT, 0)).width;
        PlacedColumn column = {i, table_column_is_text(table, i),
                               .width = fmax(title_width, widest_cell(canvas, table, rows, i))};
        g_array_append_val(placed, column);
    }

    int size = SIZE_BODY;
    while (size > SMALLEST_TEXT && total_width(placed, size, COMFORTABLE_COLUMN) > width)
        size--;
    double cap = width;
    while (cap > size && total_width(placed, size, cap) > width)
        cap--;

    Columns columns = {placed, size, width - total_width(placed, size, cap)};
    for (guint i = 0; i < placed->len; i++) {
        PlacedColumn *column = &g_array_index(placed, PlacedColumn, i);
        double wanted = column->width * size / SIZE_BODY + 1;
        column->wraps = wanted > cap;
        column->width = fmin(wanted, cap);
    }
    return columns;
}
