#include "input/tools/record.h"

#include "base/parse.h"

#include <math.h>
#include <string.h>

json_object *record_field(json_object *record, const char *key)
{
    return json_object_object_get(record, key);
}

const char *record_text(json_object *record, const char *key)
{
    json_object *field = record_field(record, key);
    return field ? json_object_get_string(field) : "";
}

const char *record_required_text(ToolReader *reader, json_object *record, const char *key)
{
    const char *text = record_text(record, key);
    if (!*text)
        tool_fail(reader, "this result has no '%s'", key);
    return text;
}

bool record_flag(json_object *record, const char *key)
{
    return is_one_of(record_text(record, key), "true");
}

static double number_of(ToolReader *reader, json_object *value)
{
    if (json_object_is_type(value, json_type_double) || json_object_is_type(value, json_type_int))
        return json_object_get_double(value);
    const char *text = value ? json_object_get_string(value) : "";
    double number = NAN;
    if (!*text || parse_number(text, &number))
        return number;
    /* JMH and spreadsheets follow the locale. Only "1,234" could be read in two ways. */
    const char *comma = strchr(text, ',');
    g_autofree char *pointed = g_strdelimit(g_strdup(text), ",", '.');
    if (!comma || !parse_number(pointed, &number))
        tool_fail(reader, "'%.40s' is not a number", text);
    else if (strlen(comma) == 4 && comma - text <= 3 && *text != '0')
        tool_fail(reader, "the comma in '%s' could mark decimals or thousands", text);
    return number;
}

double record_number(ToolReader *reader, json_object *record, const char *key)
{
    return number_of(reader, record_field(record, key));
}

double record_required_number(ToolReader *reader, json_object *record, const char *key)
{
    json_object *value;
    if (!json_object_object_get_ex(record, key, &value))
        tool_fail(reader, "this result has no '%s'", key);
    return number_of(reader, value);
}

size_t list_length(json_object *list)
{
    return json_object_is_type(list, json_type_array) ? json_object_array_length(list) : 0;
}

json_object *list_item(json_object *list, size_t index)
{
    return index < list_length(list) ? json_object_array_get_idx(list, index) : NULL;
}

double list_number(ToolReader *reader, json_object *list, size_t index)
{
    return number_of(reader, list_item(list, index));
}

void list_add_samples(ToolReader *reader, json_object *list, Observation observation)
{
    for (size_t i = 0; i < list_length(list); i++) {
        observation.value = list_number(reader, list, i);
        tool_add(reader, observation);
    }
}

static Field field_at(struct lh_entry *entry)
{
    return entry ? (Field){lh_entry_k(entry), lh_entry_v(entry), entry->next} : (Field){0};
}

Field record_first(json_object *record)
{
    struct lh_table *fields = json_object_get_object(record);
    return field_at(fields ? fields->head : NULL);
}

Field record_next(Field field)
{
    return field_at(field.next);
}

void record_add_parameters(ToolReader *reader, json_object *record)
{
    for (Field field = record_first(record); field.key; field = record_next(field))
        tool_parameter(reader, field.key, record_text(record, field.key));
}
