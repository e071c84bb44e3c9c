#include "report/compare_report.h"

#include "report/json.h"

static void put_side(json_object *result, const char *key, const Side *side)
{
    json_put_statistics(json_put_object(result, key), &side->estimate, &side->description);
}

static json_object *result_json(const void *data, size_t index)
{
    const Comparison *comparison = ((const CompareFindings *)data)->comparisons->pdata[index];
    json_object *result = json_object_new_object();
    json_put_text(result, "benchmark", comparison->benchmark);
    json_put_text(result, "metric", *comparison->metric ? comparison->metric : NULL);
    json_put_text(result, "unit", *comparison->unit ? comparison->unit : NULL);
    json_put_text(result, "better", direction_name(comparison->better));
    json_put_text(result, "status", status_name(comparison->status));
    put_side(result, "baseline", &comparison->baseline);
    put_side(result, "candidate", &comparison->candidate);
    json_put_number(result, "change", comparison->change.value);
    json_put_number(result, "change_low", comparison->change.low);
    json_put_number(result, "change_high", comparison->change.high);
    json_put_number(result, "threshold", comparison->threshold);
    json_put_number(result, "p", comparison->p);

    json_object *welch = json_put_object(result, "welch");
    json_put_number(welch, "t", comparison->welch.t);
    json_put_number(welch, "df", comparison->welch.df);
    json_put_number(welch, "p", comparison->welch.p);
    json_put_texts(result, "notes", comparison->notes);
    return result;
}

static void add_members(const void *data, json_object *top)
{
    const CompareFindings *findings = data;
    json_put_number(top, "detectable", findings->detectable);
    json_object *counts = json_put_object(top, "counts");
    for (Status status = 0; status < STATUS_COUNT; status++)
        json_put_count(counts, status_name(status), findings->counts[status]);

    json_object *facts = json_put_array(top, "facts");
    for (guint i = 0; i < findings->facts->len; i++) {
        const FactPair *pair = &g_array_index(findings->facts, FactPair, i);
        json_object *fact = json_object_new_object();
        json_put_text(fact, "key", pair->key);
        json_put_text(fact, "baseline", pair->baseline);
        json_put_text(fact, "candidate", pair->candidate);
        json_object_array_add(facts, fact);
    }
}

JsonSource compare_json(const CompareFindings *findings)
{
    return (JsonSource){findings, findings->comparisons->len, result_json, add_members};
}
