#include "bench_runners/suite/suite.h"

#include "bench_runners/suite/formula.h"
#include "bench_runners/suite/settings.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    Suite *suite;
    const char *path;
    const Line *heading, *end;
    const char *source;
} Section;

static void *own(Suite *suite, void *memory)
{
    suite->owned = realloc(suite->owned, (suite->owned_count + 1) * sizeof *suite->owned);
    if (!suite->owned)
        abort();
    return suite->owned[suite->owned_count++] = memory;
}

static bool blame(const Section *section, const Line *line)
{
    if (line->key)
        return failure("%s:%zu: %s: %s", section->path, line->number, line->key, failure_reason());
    return failure("%s:%zu: [%s] %s", section->path, line->number, line->value, failure_reason());
}

static const Line *find(const Section *section, const char *key)
{
    for (const Line *line = section->heading + 1; line < section->end; line++)
        if (strcmp(line->key, key) == 0)
            return line;
    return NULL;
}

static const Line *require(const Section *section, const char *key, const char *what)
{
    const Line *line = find(section, key);
    if (!line) {
        failure("needs %s = %s", key, what);
        blame(section, section->heading);
    }
    return line;
}

static bool check_repeats(const Section *section)
{
    for (const Line *line = section->heading + 1; line < section->end; line++) {
        const Line *first = find(section, line->key);
        if (first != line && strcmp(line->key, "buffer") != 0) {
            failure("already set on line %zu", first->number);
            return blame(section, line);
        }
    }
    return true;
}

/* The key is the back end's name, and the file is found from the suite's directory. */
static bool load_source(Section *section, const Backend *backend)
{
    const Line *line = require(section, backend->name, "FILE to run on this device");
    if (!line)
        return false;
    const char *slash = strrchr(section->path, '/');
    int directory = slash && *line->value != '/' ? (int)(slash + 1 - section->path) : 0;
    char *path = format_text("%.*s%s", directory, section->path, line->value);
    section->source = own(section->suite, read_text_file(path));
    free(path);
    return section->source || blame(section, line);
}

static bool is_about_plan(const char *key)
{
    return strcmp(key, "metal") != 0 && strcmp(key, "cuda") != 0 && strcmp(key, "sizes") != 0;
}

static void copy_plan(Plan *plan, const Case *benchmark, const Device *device)
{
    (void)device;
    *plan = *(const Plan *)benchmark->detail;
}

static bool is_last_unique(const Catalogue *catalogue)
{
    const char *name = catalogue->cases[catalogue->count - 1].name;
    for (size_t i = 0; i + 1 < catalogue->count; i++)
        if (strcmp(catalogue->cases[i].name, name) == 0)
            return failure("gives %s a second time", name);
    return true;
}

static bool add_case(const Section *section, unsigned n, Catalogue *catalogue)
{
    Plan *plan = own(section->suite, allocate_or_abort(1, sizeof *plan));
    plan->steps[plan->step_count++].text = section->source;
    for (const Line *line = section->heading + 1; line < section->end; line++) {
        if (is_about_plan(line->key) && !setting_apply(plan, line->key, line->value, n)) {
            blame(section, line);
            return failure("%s (n = %u)", failure_reason(), n);
        }
    }
    Case benchmark = {.selections = IN_BOTH | IN_TEST, .plan = copy_plan, .detail = plan};
    catalogue_add(catalogue, benchmark, "%s/n=%u", section->heading->value, n);
    return (settings_finish(plan) && is_last_unique(catalogue)) || blame(section, section->heading);
}

static bool add_cases(const Section *section, Catalogue *catalogue)
{
    const Line *sizes = require(section, "sizes", "N, N...");
    if (!sizes)
        return false;
    const char *text = sizes->value;
    do {
        unsigned n;
        if (!read_count(&text, NAN, &n) ||
            (*text && *text != ',' && !text_unexpected(text, "a comma")))
            return blame(section, sizes);
        if (*text == ',' && strspn(text + 1, "0123456789") == 3 && n < 1000) {
            failure("is '%u%.4s' one size or two? Drop the comma, or put a space after it", n,
                    text);
            return blame(section, sizes);
        }
        if (!add_case(section, n, catalogue))
            return false;
    } while (text_take(&text, ","));
    return true;
}

bool suite_load(Suite *suite, const char *path, const Backend *backend, Catalogue *catalogue)
{
    if (!backend->prelude)
        return failure("--suite needs Metal or CUDA, and this run is on the CPU");
    if (!sections_read(&suite->sections, path))
        return false;
    const Line *end = suite->sections.lines + suite->sections.count;
    for (const Line *heading = suite->sections.lines; heading < end;) {
        Section section = {suite, path, heading, heading + 1, NULL};
        while (section.end < end && section.end->key)
            section.end++;
        if (!check_repeats(&section) || !load_source(&section, backend) ||
            !add_cases(&section, catalogue))
            return false;
        heading = section.end;
    }
    return true;
}

void suite_clear(Suite *suite)
{
    for (size_t i = 0; i < suite->owned_count; i++)
        free(suite->owned[i]);
    free(suite->owned);
    sections_clear(&suite->sections);
}
