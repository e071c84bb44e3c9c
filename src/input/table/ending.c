/* A last row with no line ending: typed or exported so, or cut off inside its last cell? */
#include "input/table/layout.h"

#include "input/table/number.h"

#include <math.h>
#include <string.h>

/* Of the cells above. */
typedef struct {
    size_t count, shortest;
    double least, most;
    double coarsest; /* last place */
    bool are_plain;  /* no exponent, unit or thousands separator, which a cut could take too */
} Peers;

static bool has_same_name(const Layout *layout, const CsvRow *a, const CsvRow *b)
{
    FOR_EACH_COLUMN (column, layout)
        if (column_divides_series(layout, column) &&
            !g_str_equal(row_cell(a, column->index), row_cell(b, column->index)))
            return false;
    return true;
}

static Peers peers_of(const Layout *layout, const Column *column, const CsvRow *row, bool by_name)
{
    Peers peers = {.shortest = SIZE_MAX, .least = INFINITY, .most = -INFINITY, .are_plain = true};
    for (guint i = 0; i < layout->grid->rows->len; i++) {
        const CsvRow *other = grid_row(layout->grid, i);
        const char *cell = column_cell(layout, column, i);
        if (other->line == row->line || cell_is_blank(cell) ||
            (by_name && !has_same_name(layout, row, other)))
            continue;
        peers.count++;
        peers.are_plain &= !cell[strspn(cell, column->mark == ',' ? "0123456789," : "0123456789.")];
        peers.shortest = MIN(peers.shortest, strlen(cell));
        peers.least = fmin(peers.least, cell_value(cell));
        peers.most = fmax(peers.most, cell_value(cell));
        peers.coarsest = fmax(peers.coarsest, cell_last_place(cell));
    }
    return peers;
}

static const double margin = 1.25;

/* Whether more digits could bring it near the others: 15 near 1523, but neither 80 nor 1.7. */
static bool could_grow_to(const char *cell, Peers peers)
{
    double low = cell_value(cell);
    double high = low + cell_last_place(cell);
    while (!strpbrk(cell, ".,") && low > 0 && high <= peers.least / margin) {
        low *= 10;
        high *= 10;
    }
    return high > peers.least / margin && low <= peers.most * margin;
}

static bool falls_short(const char *cell, Peers peers)
{
    double value = cell_value(cell);
    return strlen(cell) < peers.shortest &&
           (value * margin < peers.least || value > peers.most * margin) &&
           (!peers.are_plain || could_grow_to(cell, peers));
}

static bool is_stump_of_number(const Layout *layout, const Column *column, const CsvRow *row)
{
    const char *cell = cell_of(row, column);
    Peers all = peers_of(layout, column, row, false);
    if (!*cell || (cell[strlen(cell) - 1] == '.' && cell_is_number(cell)))
        return all.count > 1;
    Peers own = peers_of(layout, column, row, true);
    bool lost_decimals = all.count > 2 && all.coarsest < 0.005 && !cell[strspn(cell, "0123456789")];
    return lost_decimals || (own.count > 1 && falls_short(cell, own)) ||
           (all.count >= 20 && falls_short(cell, all));
}

bool check_ending(const Layout *layout, const CsvRow *row, GError **error)
{
    if (layout->is_ours)
        return fail(error, "the file is cut off: its last row has no line ending");
    const Column *last = &layout->columns[layout->width - 1];
    last -= last == layout->section && layout->width > 1;
    const char *cell = row_cell(row, last->index);
    const char *first = column_cell(layout, last, 0);
    bool is_stump =
        last == layout->roles[ROLE_UNIT]
            ? !g_str_equal(cell, first) && !text_is_unit(cell) && g_str_has_prefix(first, cell)
            : last->use == USE_VALUE && is_stump_of_number(layout, last, row);
    return !is_stump || row->count != layout->width ||
           fail(error, "the file seems cut off at '%s'; if it is whole, end it with a line break",
                cell);
}
