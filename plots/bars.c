/* Amounts as bars from zero, or as dots on a logarithmic axis, which has no zero. */
#include "plots/charts.h"

enum { BAR_HEIGHT = 12 };

static bool shows_shares(const Chart *chart)
{
    return g_strcmp0(chart->x.unit, "%") == 0;
}

static Axis axis_of(const Chart *chart, size_t rows)
{
    Scale scale = chart->x.logarithmic ? SCALE_LOG : SCALE_LINEAR;
    Range range = scale == SCALE_LOG ? RANGE_EMPTY : (Range){0, 0};
    for (size_t i = 0; i < rows; i++) {
        const ChartRow *row = chart_row(chart, i);
        if (!scale_can_show(scale, row->value))
            continue;
        range_include(&range, row->value);
        range_include(&range, row->high > row->value ? fmin(row->high, 2 * row->value) : NAN);
    }
    if (shows_shares(chart) && range.high > 0.5)
        range_include(&range, 1);
    return axis_new(scale, range, chart->x.unit, 0.03);
}

static void draw_bar(Canvas *canvas, const Graphic *graphic, size_t index, Box box)
{
    const ChartRow *row = chart_row(graphic->chart, index);
    const Axis *axis = &graphic->axis;
    if (!scale_can_show(axis->scale, row->value))
        return;
    Mark mark = row->tone == TONE_PLAIN ? mark_of_palette(0) : mark_of_tone(row->tone);
    Point end = {axis_position(axis, row->value), box.y + box.height / 2};
    if (axis->scale == SCALE_LOG) {
        canvas_mark(canvas, end, mark, 4);
    } else {
        double zero = axis_position(axis, 0);
        canvas_fill(canvas, (Box){zero, end.y - BAR_HEIGHT / 2.0, end.x - zero, BAR_HEIGHT},
                    colour_tint(mark.colour, 0.7));
    }
    if (row->low < row->high)
        canvas_line(canvas, (Point){axis_position(axis, row->low), end.y},
                    (Point){axis_position(axis, row->high), end.y}, (Pen){COLOUR_INK, 1.2, false});
}

static Cell amount_of(const Chart *chart, const ChartRow *row)
{
    if (shows_shares(chart))
        return cell_value(CELL_SHARE, row->value);
    return cell_quantity(row->value, chart->x.unit, row->value);
}

void bars_add(Sheet *sheet, const Chart *chart)
{
    Axis axis = axis_of(chart, sheet_quota(sheet, chart->rows->len, IMAGE_ROWS));
    rows_add(sheet, &(Graphic){chart, .axis = axis, .draw_row = draw_bar}, "", amount_of);
}
