/* Members of a JSON object, with null for what is unknown. Keys must be string literals. */
#pragma once

#include "analysis/estimate.h"

#include <glib.h>
#include <json.h>

void json_put(json_object *object, const char *key, json_object *value);
void json_put_text(json_object *object, const char *key, const char *text);
void json_put_number(json_object *object, const char *key, double number);
void json_put_count(json_object *object, const char *key, size_t count);
void json_put_texts(json_object *object, const char *key, const GPtrArray *texts);

/* The median with its interval, the counts, and the description of the samples. */
void json_put_statistics(json_object *object, const Estimate *estimate,
                         const Description *description);

/* Adds an empty object or array, and returns it. */
json_object *json_put_object(json_object *object, const char *key);
json_object *json_put_array(json_object *object, const char *key);

/* NULL, which json-c writes as null, for NULL. */
json_object *json_text(const char *text);
