/* Which tool wrote a file. Each tool has one source file, listed in catalogue.c. */
#pragma once

#include "input/tools/tool.h"

/* NULL if no tool recognises the first bytes. */
const Tool *catalogue_recognise(Bytes head);

/* Likewise, but first skips what other programs printed before a tool's results. */
bool catalogue_find(Source *source, const Tool **tool, GError **error);

/* Whether a file only repeats or decorates others in `paths`. */
bool catalogue_is_spare(const char *path, GHashTable *paths);
