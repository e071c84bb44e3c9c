/* Any number of dots in bounded time and space. Dots snap to a fine grid and each cell is drawn
 * once, so a crowd is thinned while a lone outlier always shows. */
#pragma once

#include "plots/canvas.h"

typedef struct Cloud Cloud;

Cloud *cloud_new(Box box, double radius);
void cloud_free(Cloud *cloud);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cloud, cloud_free)

void cloud_add(Cloud *cloud, Point point);
void cloud_draw(Canvas *canvas, const Cloud *cloud, Colour colour);
