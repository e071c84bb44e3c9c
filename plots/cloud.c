#include "plots/cloud.h"

#include <math.h>

struct Cloud {
    Box box;
    double radius; /* of a dot, and the side of a cell */
    int columns, rows;
    bool *cells; /* column by column */
};

Cloud *cloud_new(Box box, double radius)
{
    Cloud *cloud = g_new(Cloud, 1);
    int columns = (int)(box.width / radius) + 2, rows = (int)(box.height / radius) + 2;
    *cloud = (Cloud){box, radius, columns, rows, g_new0(bool, (size_t)columns * rows)};
    return cloud;
}

void cloud_free(Cloud *cloud)
{
    g_free(cloud->cells);
    g_free(cloud);
}

void cloud_add(Cloud *cloud, Point point)
{
    long column = lrint((point.x - cloud->box.x) / cloud->radius);
    long row = lrint((point.y - cloud->box.y) / cloud->radius);
    cloud->cells[CLAMP(column, 0, cloud->columns - 1) * cloud->rows +
                 CLAMP(row, 0, cloud->rows - 1)] = true;
}

/* Each unbroken stack of cells is one stroke with round ends, far smaller than circles. */
void cloud_draw(Canvas *canvas, const Cloud *cloud, Colour colour)
{
    cairo_t *cairo = canvas->cairo;
    cairo_save(cairo);
    cairo_translate(cairo, cloud->box.x, cloud->box.y);
    cairo_scale(cairo, cloud->radius, cloud->radius);
    for (int column = 0; column < cloud->columns; column++) {
        const bool *cells = cloud->cells + (size_t)column * cloud->rows;
        for (int row = 0; row < cloud->rows; row++) {
            if (!cells[row])
                continue;
            cairo_move_to(cairo, column, row);
            while (row + 1 < cloud->rows && cells[row + 1])
                row++;
            cairo_line_to(cairo, column, row);
        }
    }
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    canvas_stroke(canvas, (Pen){colour, 2, false});
    cairo_restore(cairo);
}
