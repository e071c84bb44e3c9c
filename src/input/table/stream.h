/* The rest of a long table, row by row, once its first rows have shown how to read it.
 *
 * In a file that is not in our format that is a guess, which later rows may put in doubt (see
 * likeness.h). The stream then fails with input_ask_to_read_again(). */
#pragma once

#include "input/table/layout.h"

typedef struct TableStream TableStream;

/* Takes over the layout. Nothing is added before table_stream_start(). */
TableStream *table_stream_new(Layout *layout);
void table_stream_free(TableStream *stream);

/* Adds the rows of the layout's grid. */
bool table_stream_start(TableStream *stream, GError **error);

/* Takes a row as csv_read_rows() gives it. Errors give only the cause. */
bool table_stream_add(TableStream *stream, const CsvRow *row, GError **error);

bool table_stream_finish(const TableStream *stream, GError **error);
