#include "plots/cloud.h"

#include <math.h>

/* The side of a cell: too small for the snapping to pass for noise. */
static const double CELL = 0.5;

struct Cloud {
    Box box;
    double radius;
    int columns, rows;
    bool *cells; /* column by column */
};

Cloud *cloud_new(Box box, double radius)
{
    Cloud *cloud = g_new(Cloud, 1);
    int columns = (int)(box.width / CELL) + 2, rows = (int)(box.height / CELL) + 2;
    size_t cells = (size_t)columns * rows;
    *cloud = (Cloud){box, radius, columns, rows, g_new0(bool, cells)};
    return cloud;
}

void cloud_free(Cloud *cloud)
{
    g_free(cloud->cells);
    g_free(cloud);
}

void cloud_add(Cloud *cloud, Point point)
{
    long column = lrint((point.x - cloud->box.x) / CELL);
    long row = lrint((point.y - cloud->box.y) / CELL);
    cloud->cells[CLAMP(column, 0, cloud->columns - 1) * cloud->rows +
                 CLAMP(row, 0, cloud->rows - 1)] = true;
}

/* The last of the dots from `row` down that overlap enough to look like a line. */
static int end_of_stack(const Cloud *cloud, const bool *cells, int row)
{
    for (int next = row + 1; next < cloud->rows && (next - row) * CELL <= 1.5 * cloud->radius;
         next++)
        row = cells[next] ? next : row;
    return row;
}

/* Each stack is one stroke with round ends, which takes far less room than circles. */
void cloud_draw(Canvas *canvas, const Cloud *cloud, Colour colour)
{
    cairo_t *cairo = canvas->cairo;
    cairo_save(cairo);
    cairo_translate(cairo, cloud->box.x, cloud->box.y);
    cairo_scale(cairo, CELL, CELL);
    for (int column = 0; column < cloud->columns; column++) {
        const bool *cells = cloud->cells + (size_t)column * cloud->rows;
        for (int row = 0; row < cloud->rows; row++) {
            if (!cells[row])
                continue;
            cairo_move_to(cairo, column, row);
            row = end_of_stack(cloud, cells, row);
            cairo_line_to(cairo, column, row);
        }
    }
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    canvas_stroke(canvas, (Pen){colour, 2 * cloud->radius / CELL, false});
    cairo_restore(cairo);
}
