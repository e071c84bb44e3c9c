/* Tables that programs print: aligned by spaces or ruled with "|", among banners and prose. */
#pragma once

#include "input/table/grid.h"

/* Returns an array of Grid: one for each different header. */
GPtrArray *aligned_read(Source *source, Builder *builder, GError **error);
