/* What a table's header says about its columns. */
#pragma once

#include "input/csv.h"

typedef enum {
    COLUMN_BENCHMARK,
    COLUMN_METRIC,
    COLUMN_UNIT,
    COLUMN_RUN,
    COLUMN_PAIR,
    COLUMN_SAMPLE,
    COLUMN_BETTER,
    COLUMN_GATE,
    COLUMN_FLOPS,
    COLUMN_BYTES,
    COLUMN_STDDEV,
    COLUMN_N,
    COLUMN_ERROR,
    COLUMN_JOB,
    COLUMN_COMMIT,
    COLUMN_DATE,
    COLUMN_ROLES,
} ColumnRole;

enum { NO_COLUMN = -1 };

/* A column of measurements. */
typedef struct {
    size_t index;
    char *metric; /* NULL if the title names none */
    char *unit;   /* likewise */
} ValueColumn;

typedef struct {
    size_t width;
    int roles[COLUMN_ROLES]; /* the column that has each role, or NO_COLUMN */
    GArray *values;          /* ValueColumn */
} Header;

Header *header_parse(const CsvRow *titles, GError **error);
void header_free(Header *header);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Header, header_free)
