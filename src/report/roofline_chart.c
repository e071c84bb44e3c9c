/* The log-log picture: arithmetic rate against intensity, under the roofs. */
#include "report/roofline_report.h"

#include "model/name.h"
#include "report/survey_document.h"

#include <string.h>

/* A chart in the making, and what its roofs must span. */
typedef struct {
    Document *document;
    Chart *chart;
    const Roofs *roofs;
    bool roof_used[ROOF_COUNT];
    double least_intensity, most_intensity;
} Picture;

static Picture start_picture(Document *document, const Roofs *roofs, const char *title,
                             const char *caption)
{
    Chart *chart = document_add_chart(document, CHART_XY, title);
    chart->caption = caption;
    chart->x = (ChartAxis){.label = "intensity (FLOP/B)", .unit = "", .logarithmic = true};
    chart->y = (ChartAxis){.label = "arithmetic", .unit = "FLOP/s", .logarithmic = true};
    return (Picture){document, chart, roofs, {false}, INFINITY, 0};
}

static void add_kernel(Picture *picture, ChartLayer *layer, const Kernel *kernel, const char *label,
                       Tone tone)
{
    double rate = kernel->flops_per_s;
    layer_add_point(layer, (ChartPoint){kernel->intensity, rate, rate * kernel->least,
                                        rate * kernel->most, label, tone});
    picture->roof_used[roofs_kind_for(picture->roofs, kernel->benchmark)] = true;
    picture->least_intensity = fmin(picture->least_intensity, kernel->intensity);
    picture->most_intensity = fmax(picture->most_intensity, kernel->intensity);
}

static const char *roof_label(const Picture *picture, RoofKind kind)
{
    const Peak *peak = &picture->roofs->peaks[kind];
    Cell value = cell_amount(peak->value, roof_unit(kind));
    return document_text(picture->document, "%s %s, %s", roof_name(kind),
                         document_cell_text(picture->document, value),
                         peak_source_name(peak->source));
}

static void add_guide_point(ChartLayer *layer, double x, double y, const char *label)
{
    layer_add_point(layer, (ChartPoint){x, y, NAN, NAN, label, TONE_PLAIN});
}

static void add_roofs(Picture *picture)
{
    const Peak *peaks = picture->roofs->peaks;
    double bandwidth = peaks[ROOF_BANDWIDTH].value;
    double lowest = NAN;
    double highest = NAN;
    for (RoofKind kind = ROOF_F32; kind < ROOF_COUNT; kind++) {
        lowest = picture->roof_used[kind] ? fmin(lowest, peaks[kind].value) : lowest;
        highest = picture->roof_used[kind] ? fmax(highest, peaks[kind].value) : highest;
    }
    if (isnan(highest / bandwidth))
        return;
    double left = fmin(picture->least_intensity / 2, lowest / bandwidth / 8);
    double right = fmax(picture->most_intensity * 2, highest / bandwidth * 8);

    ChartLayer *slope = chart_add_layer(picture->chart, LAYER_GUIDE, NULL, TONE_MUTED);
    add_guide_point(slope, left, left * bandwidth, roof_label(picture, ROOF_BANDWIDTH));
    add_guide_point(slope, highest / bandwidth, highest, NULL);
    for (RoofKind kind = ROOF_F32; kind < ROOF_COUNT; kind++) {
        double peak = peaks[kind].value;
        if (!picture->roof_used[kind] || isnan(peak))
            continue;
        ChartLayer *flat = chart_add_layer(picture->chart, LAYER_GUIDE, NULL, TONE_MUTED);
        add_guide_point(flat, peak / bandwidth, peak, NULL);
        add_guide_point(flat, right, peak, roof_label(picture, kind));
    }
}

/* One size of a kernel. */
typedef struct {
    const Placement *placement;
    const char *family;
    double work;
} Size;

static int by_family_then_work(const void *first, const void *second)
{
    const Size *a = first;
    const Size *b = second;
    int order = strcmp(a->family, b->family);
    return order ? order : (a->work > b->work) - (a->work < b->work);
}

static Size size_of(Document *document, const Placement *placement)
{
    const Kernel *kernel = &placement->kernel;
    g_autofree char *parameter = name_size_parameter(kernel->benchmark, NULL);
    g_autofree char *family = name_without(kernel->benchmark, parameter, NULL);
    double work = kernel->flops_per_s * (isnan(kernel->time) ? 1 : kernel->time);
    return (Size){placement, document_text(document, "%s", family), work};
}

/* The title gives the precision, and an unnamed size needs no mark. */
static const char *family_label(Document *document, const char *family)
{
    g_autofree char *label = name_without(family, "dtype", NULL);
    if (g_str_has_suffix(label, "/*"))
        label[strlen(label) - 2] = '\0';
    return document_text(document, "%s", label);
}

static void add_families(Picture *picture, GArray *sizes)
{
    g_array_sort(sizes, by_family_then_work);
    ChartLayer *layer = NULL;
    for (guint i = 0; i < sizes->len; i++) {
        const Size *size = &g_array_index(sizes, Size, i);
        bool last = i + 1 == sizes->len || !g_str_equal(size->family, size[1].family);
        layer = layer ? layer : chart_add_layer(picture->chart, LAYER_LINE, NULL, TONE_PLAIN);
        add_kernel(picture, layer, &size->placement->kernel,
                   last ? family_label(picture->document, size->family) : NULL, TONE_PLAIN);
        layer = last ? NULL : layer;
    }
}

/* Matrix kernels are drawn beside the others of their precision. */
static RoofKind chart_of(const Placement *placement)
{
    if (placement->roof != ROOF_MATRIX)
        return placement->roof;
    return precision_named_in(placement->kernel.benchmark) == PRECISION_F32 ? ROOF_F32 : ROOF_F16;
}

void roofline_add_charts(Document *document, const Roofline *roofline)
{
    for (RoofKind kind = ROOF_F32; kind < ROOF_MATRIX; kind++) {
        g_autoptr(GArray) sizes = g_array_new(FALSE, FALSE, sizeof(Size));
        for (guint i = 0; i < roofline->placements->len; i++) {
            const Placement *placement = &g_array_index(roofline->placements, Placement, i);
            if (chart_of(placement) != kind || !(placement->kernel.intensity > 0))
                continue;
            Size size = size_of(document, placement);
            g_array_append_val(sizes, size);
        }
        if (sizes->len == 0)
            continue;
        Picture picture = start_picture(
            document, roofline->roofs, document_text(document, "Roofline, %s", roof_name(kind)),
            "A line joins the sizes of one kernel, and its label marks the largest.");
        add_families(&picture, sizes);
        add_roofs(&picture);
    }
}

static bool find_move(const Comparison *comparison, Kernel *before, Kernel *after)
{
    return (comparison->status == STATUS_REGRESSED || comparison->status == STATUS_IMPROVED) &&
           kernel_from_time(&comparison->baseline.estimate, before) &&
           kernel_from_time(&comparison->candidate.estimate, after) && before->intensity > 0 &&
           after->intensity > 0;
}

void roofline_add_moves(Document *document, const CompareFindings *findings)
{
    g_autoptr(Roofs) roofs = NULL;
    Picture picture = {0};
    for (guint i = 0; i < findings->comparisons->len; i++) {
        const Comparison *comparison = findings->comparisons->pdata[i];
        Kernel before;
        Kernel after;
        if (!find_move(comparison, &before, &after))
            continue;
        if (!roofs) {
            roofs = roofs_new(findings->candidate, &(RoofOptions){0}, NULL);
            picture =
                start_picture(document, roofs, "Moves under the roofline",
                              "Each line leads from the baseline, in grey, to the new result.");
        }
        Tone tone = comparison->status == STATUS_REGRESSED ? TONE_BAD : TONE_GOOD;
        ChartLayer *layer = chart_add_layer(picture.chart, LAYER_LINE, NULL, tone);
        add_kernel(&picture, layer, &before, NULL, TONE_MUTED);
        add_kernel(&picture, layer, &after, comparison->benchmark, tone);
    }
    if (roofs)
        add_roofs(&picture);
}
