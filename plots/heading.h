/* The title and caption above a chart or a table. */
#pragma once

#include "plots/typeset.h"

typedef struct {
    const char *title, *caption; /* either may be NULL */
    Tone tone;
    bool small;
} Heading;

double heading_height(Canvas *canvas, const Heading *heading, double width);
void heading_draw(Canvas *canvas, const Heading *heading, Box box);
