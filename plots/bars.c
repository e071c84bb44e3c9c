/* Amounts as bars from zero, or from the reference on a logarithmic axis, which has no zero. */
#include "plots/charts.h"

enum { BAR_HEIGHT = 12 };

static bool shows_shares(const Chart *chart)
{
    return g_strcmp0(chart->x.unit, "%") == 0;
}

static double origin_of(const Chart *chart)
{
    return chart->x.logarithmic ? chart->reference : 0;
}

static Axis axis_of(const Chart *chart, size_t rows)
{
    Scale scale = chart->x.logarithmic ? SCALE_LOG : SCALE_LINEAR;
    Range range = {origin_of(chart), origin_of(chart)};
    range_include(&range, chart->reference);
    for (size_t i = 0; i < rows; i++) {
        const ChartRow *row = chart_row(chart, i);
        if (!scale_can_show(scale, row->value))
            continue;
        range_include(&range, row->value);
        range_include(&range, row->low < row->value ? fmax(row->low, row->value / 2) : NAN);
        range_include(&range, row->high > row->value ? fmin(row->high, 2 * row->value) : NAN);
    }
    /* One wild amount must not squeeze the reference against zero. */
    if (scale == SCALE_LINEAR && chart->reference > 0)
        range.high = fmin(range.high, 3 * chart->reference);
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
    double start = axis_position(axis, origin_of(graphic->chart));
    canvas_fill(canvas, (Box){start, end.y - BAR_HEIGHT / 2.0, end.x - start, BAR_HEIGHT},
                colour_tint(mark.colour, 0.7));
    if (row->value > axis->range.high)
        canvas_mark(canvas, end, (Mark){mark.colour, SHAPE_TRIANGLE_RIGHT}, BAR_HEIGHT / 2.0);
    else if (row->low < row->high)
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
