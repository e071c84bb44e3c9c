/* A chart's rows as a table. */
#include "plots/charts.h"

/* The columns of the chart's own table that hold amounts, which the graphic does not show. */
static GArray *amount_columns(const Table *source)
{
    GArray *indices = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; source && i < source->columns->len; i++)
        if (table_shows_column(source, i) && table_cell(source, 0, i).kind == CELL_QUANTITY)
            g_array_append_val(indices, i);
    return indices;
}

void rows_add(Sheet *sheet, Graphic *graphic, const char *title,
              Cell (*number)(const Chart *chart, const ChartRow *row))
{
    const Chart *chart = graphic->chart;
    const Table *source = chart->table;
    g_autoptr(GArray) amounts = amount_columns(source);
    graphic->column = 1 + amounts->len;

    size_t count = graphic->column + 2;
    g_autofree Column *columns = g_new(Column, count);
    columns[0] = columns[count - 1] = (Column){.title = ""};
    for (guint i = 0; i < amounts->len; i++)
        columns[1 + i] = g_array_index(source->columns, Column, g_array_index(amounts, guint, i));
    columns[graphic->column] = (Column){.title = title};

    g_autoptr(Document) scratch = document_new("");
    Table *table = document_add_table(scratch, NULL, columns, count);
    g_autofree Cell *cells = g_new(Cell, count);
    for (guint index = 0; index < chart->rows->len; index++) {
        const ChartRow *row = chart_row(chart, index);
        cells[0] = cell_name(row->label ? row->label : "");
        for (guint i = 0; i < amounts->len; i++)
            cells[1 + i] = table_cell(source, index, g_array_index(amounts, guint, i));
        cells[graphic->column] = number(chart, row);
        cells[count - 1] = cell_text(row->remark);
        const GPtrArray *notes = source ? g_array_index(source->rows, Row, index).notes : NULL;
        table_add_row(table, (Row){.tone = row->tone, .notes = notes}, cells);
    }
    listing_add(sheet, &(Heading){chart->title, chart->caption, chart->tone, false}, table,
                graphic);
}
