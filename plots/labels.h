/* Places labels where they cover neither one another nor what is drawn. */
#pragma once

#include "plots/typeset.h"

typedef struct Labels Labels;

Labels *labels_new(Canvas *canvas, Box bounds);
void labels_free(Labels *labels);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Labels, labels_free)

void labels_avoid_box(Labels *labels, Box box);
void labels_avoid_line(Labels *labels, Point from, Point to);

/* Each draws the label if it finds room, and else counts it. First come, first served. */
void labels_put_near(Labels *labels, Point point, const char *text, Colour colour);
void labels_put_along(Labels *labels, Point from, Point to, const char *text, Colour colour);
void labels_put_on_rule(Labels *labels, double x, const char *text, Colour colour);

size_t labels_left_out(const Labels *labels);
