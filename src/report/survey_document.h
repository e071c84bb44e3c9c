/* What the documents of one input share. */
#pragma once

#include "analysis/survey.h"
#include "report/document.h"

/* A document with the survey's facts, notes and basis. */
Document *survey_document(const char *command, const Survey *survey);

/* The name, with the metric after it if the survey has several. */
const char *survey_label(Document *document, const Survey *survey, const char *name,
                         const char *metric);

/* Puts "benchmark", "metric" and "unit". */
void json_put_series(json_object *object, const char *benchmark, const Series *series);

/* Adds an empty object to an array, and returns it. */
json_object *json_add_object(json_object *array);

/* A quantity in the prefix that suits it. */
static inline Cell cell_amount(double value, const char *unit)
{
    return cell_quantity(value, unit, value);
}

static inline Cell cell_median(const Estimate *estimate)
{
    return cell_amount(estimate->median, estimate->series->unit);
}

static inline Cell cell_interval(const Estimate *estimate)
{
    return cell_quantity_range(estimate->low, estimate->high, estimate->series->unit,
                               estimate->median);
}
