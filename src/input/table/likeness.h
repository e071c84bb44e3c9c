/* Whether a table's later rows are so like its first that, held whole, it would get the same
 * layout and lose no row. Doubt costs only a second reading, so it is raised readily. */
#pragma once

#include "input/table/layout.h"

typedef struct Likeness Likeness;

/* From the rows of the layout's grid. */
Likeness *likeness_new(const Layout *layout);
void likeness_free(Likeness *likeness);

/* Looks at the cells of `columns`, a set of csv_column_bit(). */
bool likeness_holds(Likeness *likeness, const CsvRow *row, guint64 columns);
bool likeness_holds_at_end(const Likeness *likeness, size_t last_line);
