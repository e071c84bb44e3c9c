/* The layers of an XY chart, on axes that are already in place. */
#pragma once

#include "plots/axis.h"

/* How the layer at `index` is marked. */
Mark layer_mark(const Chart *chart, size_t index);

/* A sample of the layer for the legend, across `box`. */
void layer_draw_key(Canvas *canvas, const ChartLayer *layer, Mark mark, Box box);

/* Returns the number of labels that found no room. */
size_t layers_draw(Canvas *canvas, const Chart *chart, const Axis *x, const Axis *y, Box plot);

static inline const ChartPoint *layer_point(const ChartLayer *layer, size_t index)
{
    return &g_array_index(layer->points, ChartPoint, index);
}
