/* What each column of a table is for, judged from its title and its cells. */
#pragma once

#include "input/input.h"
#include "input/table/grid.h"
#include "input/table/title.h"
#include "model/date.h"

/* Our own columns, of which a table has one each at most. */
typedef enum {
    ROLE_METRIC,
    ROLE_UNIT,
    ROLE_RUN,
    ROLE_PAIR,
    ROLE_SAMPLE,
    ROLE_BETTER,
    ROLE_GATE,
    ROLE_FLOPS,
    ROLE_BYTES,
    ROLE_ERROR,
    ROLE_JOB,
    ROLE_COMMIT,
    ROLE_DATE,
    ROLE_N,
    ROLE_COUNT,
} Role;

typedef enum {
    USE_UNDECIDED,
    USE_NOTHING,
    USE_ROLE,
    USE_NAME,      /* a part of the name */
    USE_PARAMETER, /* a key=value part of the name */
    USE_VALUE,
    USE_SUCCESS, /* true or false, or an exit status */
    USE_FACT,
    USE_EFFORT, /* a fact, which the odd row may contradict */
} Use;

typedef struct Column Column;
struct Column {
    size_t index;
    const char *text; /* the title as written */
    Title title;
    Use use;

    /* Its cells. */
    size_t filled, numbers, fractions, round_numbers;
    size_t clocks, short_numbers; /* 10:30:05 and 4K, which may be text */
    bool varies;
    bool has_units;
    Quantity quantity;     /* by the title, or else by the first cell with a unit */
    char mark;             /* the decimal mark that they prove, or 0 */
    const CsvRow *unclear; /* a row with 1,234, which is a number with either mark */

    /* For USE_VALUE. */
    const char *metric;
    char *benchmark; /* if the column is a benchmark of its own */
    const Column *deviation;
    bool is_derived;
};

typedef struct {
    const Grid *grid;
    const InputOptions *options;
    Builder *builder;
    bool is_ours; /* the file declares our format */

    Column *columns;
    size_t width;
    Column *roles[ROLE_COUNT];
    GPtrArray *values, *names; /* Column; the names in their order in a benchmark's name */
    const Column *label;       /* its cells end in _r1, _r2...; it is the run column too */
    Column *section;           /* the heading above each row's table; or NULL */
    DateOrder date_order;
    bool dates_tell_jobs;    /* apart, for want of a job or a commit */
    bool rests_on_last_date; /* as to whether they do */
    bool row_is_run;         /* of the samples across its columns */

    /* More rows could not change it, unless likeness.c would doubt them. A rule that looks at cells
     * must clear this, or be mirrored there. */
    bool by_titles;
} Layout;

Layout *layout_new(const Grid *grid, const InputOptions *options, bool is_ours, Builder *builder,
                   GError **error);
void layout_free(Layout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Layout, layout_free)

/* For a layout that rests on it: would this last date, beyond the grid, have led to the same? */
bool layout_fits_last_date(const Layout *layout, const char *date);

// NOLINTBEGIN(bugprone-macro-parentheses): it declares the name
#define FOR_EACH_COLUMN(column, layout)                                                       \
    for (Column * (column) = (layout)->columns; column < (layout)->columns + (layout)->width; \
         column++)
// NOLINTEND(bugprone-macro-parentheses)

static inline const char *column_cell(const Layout *layout, const Column *column, size_t row)
{
    return row_cell(grid_row(layout->grid, row), column->index);
}

/* "" if there is no such column. */
static inline const char *cell_of(const CsvRow *row, const Column *column)
{
    return column ? row_cell(row, column->index) : "";
}

/* A point, unless its cells prove a comma. */
static inline char column_mark(const Column *column)
{
    return column->mark == ',' ? ',' : '.';
}

/* Among semicolons, while no cell has proved the decimal mark. */
static inline bool column_may_group_by_point(const Layout *layout, const Column *column)
{
    return column->use == USE_VALUE && !column->mark && layout->grid->delimiter == ';';
}

static inline bool fail_at_header(const Layout *layout, GError **error)
{
    return fail_at(error, layout->grid->file, MAX(layout->grid->titles.line, 1));
}

/* The steps, a file each. */

/* profile.c: what the cells are like. */
void profile_columns(const Layout *layout);
bool settle_decimal_mark(const Layout *layout, Column *column, GError **error);
double column_number(const Layout *layout, const Column *column, size_t row);
bool column_is_numeric(const Column *column);
bool column_is_round(const Column *column);
char *series_cells(const Layout *layout, const CsvRow *row, const Column *except);
bool column_divides_series(const Layout *layout, const Column *column);
/* The length of a cell without its _r1; the whole length if it has none. */
size_t label_stem_length(const char *cell);

/* How a column behaves among rows that the names so far do not tell apart. */
typedef struct {
    bool differs;
    bool counts; /* 0, 1, 2... or 1, 2, 3... */
    bool rises;
    bool balanced;  /* each value occurs equally often, and more than once */
    bool alike;     /* the measurements could be repeats of one thing */
    size_t largest; /* rows of the largest such group */
} Behaviour;

Behaviour behaviour_of(const Layout *layout, const Column *column);

/* roles.c: our own columns, by our titles or by other people's. */
void give_role(Layout *layout, Column *column, Role role);
bool assign_roles(Layout *layout, GError **error);
void assign_count(Layout *layout);

/* measures.c */
bool choose_values(Layout *layout, GError **error);
void describe_values(Layout *layout);
/* What its unit alone would call a column's metric. */
const char *implied_metric(const Column *column);

/* names.c */
bool choose_names(Layout *layout, GError **error);
bool is_run_label(const char *cell);
bool is_yes_or_no(const char *cell);
bool says_failed(const Column *success, const char *cell);

/* clashes.c: where tables of one file name the same series, their headings join the names. */
bool keep_tables_apart(const GPtrArray *layouts, GError **error);

/* ending.c: for a last row with no line ending. */
bool check_ending(const Layout *layout, const CsvRow *row, GError **error);
