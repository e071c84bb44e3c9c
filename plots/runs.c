/* One benchmark in two panels on one axis: a box a run, and every sample in time order. */
#include "plots/charts.h"

#include "base/text.h"
#include "plots/cloud.h"
#include "plots/ticks.h"
#include "stats/order.h"

enum {
    MOST_BOXES = 12, /* a side; further runs share boxes */
    PANEL_GAP = 14,
    TITLE_HEIGHT = 17,
    NAMES_HEIGHT = 30,
};

static const double BOXES_SHARE = 0.36;

typedef struct {
    double least, lower, median, upper, most;
} Spread;

typedef struct {
    const ChartSide *side;
    const Runs *runs;
    Colour colour;
    Spread boxes[MOST_BOXES];
    size_t box_count, runs_per_box;
} Drawn;

static Spread spread_of(const double *samples, size_t count)
{
    g_autofree double *copy = g_memdup2(samples, count * sizeof *samples);
    double at[5];
    order_quantiles(copy, count, (double[]){0, 0.25, 0.5, 0.75, 1}, G_N_ELEMENTS(at), at);
    return (Spread){at[0], at[1], at[2], at[3], at[4]};
}

static Drawn prepare(const ChartSide *side, Colour colour)
{
    const Runs *runs = &side->series->runs;
    Drawn drawn = {side, runs, colour, .runs_per_box = (runs->count + MOST_BOXES - 1) / MOST_BOXES};
    /* A run of one sample has no spread of its own. */
    if (runs->sample_count == runs->count)
        drawn.runs_per_box = runs->count;
    for (size_t run = 0; run < runs->count; run += drawn.runs_per_box) {
        const double *first = runs_at(runs, run).samples;
        Run last = runs_at(runs, MIN(run + drawn.runs_per_box, runs->count) - 1);
        drawn.boxes[drawn.box_count++] =
            spread_of(first, (size_t)(last.samples + last.count - first));
    }
    return drawn;
}

/* Covers the boxes, and as much of the tails as leaves them readable. */
static Axis axis_of(const Chart *chart, const Drawn *sides, size_t count)
{
    Range bulk = RANGE_EMPTY, all = RANGE_EMPTY;
    for (const Drawn *drawn = sides; drawn < sides + count; drawn++) {
        for (const Spread *box = drawn->boxes; box < drawn->boxes + drawn->box_count; box++) {
            range_include(&bulk, box->lower);
            range_include(&bulk, box->upper);
            range_include(&all, box->least);
            range_include(&all, box->most);
        }
    }
    double reach = bulk.high > bulk.low ? 3 * (bulk.high - bulk.low) : INFINITY;
    Range range = {fmax(all.low, bulk.low - reach), fmin(all.high, bulk.high + reach)};
    bool logarithmic = range.low > 0 && (chart->y.logarithmic || range.high > 20 * range.low);
    return axis_new(logarithmic ? SCALE_LOG : SCALE_LINEAR, range, chart->y.unit, 0.07);
}

static void draw_boxes(Canvas *canvas, const Drawn *drawn, const Axis *axis, Box area)
{
    double slot = area.width / (double)drawn->box_count;
    double width = fmin(0.7 * slot, 18);
    for (size_t i = 0; i < drawn->box_count; i++) {
        const Spread *spread = &drawn->boxes[i];
        double x = area.x + slot * ((double)i + 0.5);
        canvas_line(canvas, (Point){x, axis_position(axis, spread->least)},
                    (Point){x, axis_position(axis, spread->most)},
                    (Pen){drawn->colour, 0.8, false});
        Box box = {x - width / 2, axis_position(axis, spread->upper), width, 0};
        box.height = axis_position(axis, spread->lower) - box.y;
        canvas_fill(canvas, box, colour_tint(drawn->colour, 0.45));
        canvas_across(canvas, box, axis_position(axis, spread->median),
                      (Pen){drawn->colour, 1.8, false});
    }
}

static double sample_x(const Drawn *drawn, Box area, double index)
{
    return area.x + area.width * index / (double)drawn->runs->sample_count;
}

static void draw_run_medians(Canvas *canvas, const Drawn *drawn, const Axis *axis, Box area)
{
    const Runs *runs = drawn->runs;
    if (!drawn->side->run_medians || runs->count == runs->sample_count ||
        (double)runs->count > area.width)
        return;
    for (size_t i = 0; i < runs->count; i++) {
        Run run = runs_at(runs, i);
        double first = (double)(run.samples - runs->samples);
        double y = axis_position(axis, drawn->side->run_medians[i]);
        cairo_move_to(canvas->cairo, sample_x(drawn, area, first), y);
        cairo_line_to(canvas->cairo, sample_x(drawn, area, first + (double)run.count), y);
    }
    canvas_stroke(canvas, (Pen){drawn->colour, 1.4, false});
}

/* Samples beyond the axis. */
typedef struct {
    size_t count;
    Range range;
} Strays;

/* A stray becomes an arrowhead at the edge. */
static void draw_samples(Canvas *canvas, const Drawn *drawn, const Axis *axis, Box area,
                         Strays *strays)
{
    size_t count = drawn->runs->sample_count;
    g_autoptr(Cloud) cloud = cloud_new(area, count <= 30 ? 2 : count <= 300 ? 1.2 : 0.9);
    double last_arrow[2] = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++) {
        double sample = drawn->runs->samples[i];
        Point at = {sample_x(drawn, area, (double)i + 0.5), axis_position(axis, sample)};
        bool above = sample > axis->range.high;
        if (!above && sample >= axis->range.low) {
            cloud_add(cloud, at);
            continue;
        }
        strays->count++;
        range_include(&strays->range, sample);
        if (at.x - last_arrow[above] >= 3) {
            last_arrow[above] = at.x;
            canvas_mark(canvas, at,
                        (Mark){drawn->colour, above ? SHAPE_TRIANGLE : SHAPE_TRIANGLE_DOWN}, 2.2);
        }
    }
    cloud_draw(canvas, cloud, colour_tint(drawn->colour, count <= 30 ? 0.8 : 0.5));
    draw_run_medians(canvas, drawn, axis, area);
}

/* One side's part of a panel, named underneath, with its median across it. */
static Box open_side(Canvas *canvas, const Drawn *drawn, const Axis *axis, Box panel, size_t index,
                     size_t sides, size_t amount, const char *noun)
{
    enum { INSET = 4 };
    double width = panel.width / (double)sides;
    Box area = {panel.x + width * (double)index + INSET, panel.y, width - 2 * INSET, panel.height};
    if (isfinite(drawn->side->median))
        canvas_across(canvas, area, axis_position(axis, drawn->side->median),
                      (Pen){colour_tint(drawn->colour, 0.6), 0.8, true});

    Point below = {area.x + area.width / 2, box_bottom(area) + 4};
    TextStyle style = {SIZE_SMALL, drawn->colour, .alignment = ALIGN_CENTRE, .width = width};
    below.y += typeset(canvas, below, drawn->side->name ? drawn->side->name : "", style).height;
    g_autofree char *tally = g_strdup_printf("%zu %s%s", amount, noun, text_plural(amount));
    typeset(canvas, below, tally, style_small(ALIGN_CENTRE, width));
    return area;
}

static void draw_panel_title(Canvas *canvas, Box panel, const char *title)
{
    typeset(canvas, (Point){panel.x, panel.y - TITLE_HEIGHT}, title,
            style_small(ALIGN_LEFT, panel.width));
    canvas_across(canvas, panel, box_bottom(panel), (Pen){COLOUR_RULE, 1, false});
}

static const char *boxes_title(const Drawn *sides, size_t count)
{
    const char *title = "each run";
    for (size_t i = 0; i < count; i++) {
        if (sides[i].runs_per_box > 1 && sides[i].box_count > 1)
            return "runs, in groups";
        title = sides[i].runs_per_box > 1 ? "all runs" : title;
    }
    return title;
}

static char *samples_title(const Axis *axis, const Strays *strays, const char *unit)
{
    if (strays->count == 0)
        return g_strdup("samples in time order");
    double furthest =
        strays->range.high > axis->range.high ? strays->range.high : strays->range.low;
    g_autofree char *amount = cell_to_text(cell_quantity(furthest, unit, furthest));
    return g_strdup_printf("in order; %zu off scale, to %s", strays->count, amount);
}

void runs_draw(Canvas *canvas, const Chart *chart, Box box)
{
    Colour own =
        chart->tone > TONE_MUTED ? mark_of_tone(chart->tone).colour : mark_of_palette(0).colour;
    Drawn sides[2];
    size_t count = 0;
    for (size_t i = 0; i < 2; i++) {
        const ChartSide *side = &chart->sides[i];
        bool is_reference = i == 0 && chart->sides[1].series;
        if (side->series && side->series->runs.count > 0)
            sides[count++] = prepare(side, is_reference ? mark_of_tone(TONE_PLAIN).colour : own);
    }

    Axis axis = axis_of(chart, sides, count);
    Box plot = axis_draw_y(
        canvas, &axis,
        (Box){box.x, box.y + TITLE_HEIGHT, box.width, box.height - TITLE_HEIGHT - NAMES_HEIGHT});
    Box left = {plot.x, plot.y, plot.width * BOXES_SHARE - PANEL_GAP, plot.height};
    Box right = {box_right(left) + PANEL_GAP, plot.y, plot.width * (1 - BOXES_SHARE), plot.height};
    canvas_fill(canvas, (Box){box_right(left), plot.y - 1, PANEL_GAP, plot.height + 2},
                COLOUR_PAPER);

    Strays strays = {0, RANGE_EMPTY};
    for (size_t i = 0; i < count; i++) {
        const Drawn *drawn = &sides[i];
        const char *noun = runs_have_reports(drawn->runs) ? "mean" : "sample";
        draw_boxes(canvas, drawn, &axis,
                   open_side(canvas, drawn, &axis, left, i, count, drawn->runs->count, "run"));
        draw_samples(
            canvas, drawn, &axis,
            open_side(canvas, drawn, &axis, right, i, count, drawn->runs->sample_count, noun),
            &strays);
    }
    g_autofree char *title = samples_title(&axis, &strays, chart->y.unit);
    draw_panel_title(canvas, left, boxes_title(sides, count));
    draw_panel_title(canvas, right, title);
    if (!ticks_carry_unit(axis.unit))
        typeset(canvas, (Point){box.x, box_bottom(box) - NAMES_HEIGHT / 2.0}, axis.unit,
                style_small(ALIGN_LEFT, plot.x - box.x));
}
