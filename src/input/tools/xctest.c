/* XCTest's log, from xcodebuild or swift test. A test's iterations are one run. */
#include "input/tools/log.h"

#include "base/parse.h"

#include <string.h>

/* The lines of one test, from after the last one's verdict to its own. */
typedef struct {
    LogLine *const *lines;
    size_t count;
} Test;

/* The text between two marks, or NULL. */
static char *between(const char *text, const char *open, const char *close)
{
    const char *start = strstr(text, open);
    const char *end = start ? strstr(start += strlen(open), close) : NULL;
    return end ? g_strndup(start, (size_t)(end - start)) : NULL;
}

/* "-[Module.Class test]" becomes "Module.Class.test", the form used off Apple's systems. Tests
 * run in parallel are written "Test case 'Class.test()'". NULL if the line names no test. */
static char *name_of(const char *text)
{
    char *name = between(text, "Test Case '-[", "]'");
    if (name)
        return g_strdelimit(name, " ", '.');
    name = between(text, "Test Case '", "'");
    return name ? name : between(text, "Test case '", "()'");
}

static bool is_measurement(const char *text)
{
    return strstr(text, "' measured [");
}

static bool is_wall_clock(const char *text)
{
    return strstr(text, "measured [Time,") || strstr(text, "measured [Clock Monotonic Time,");
}

static Gating gating_of(const char *metric, bool has_wall_clock)
{
    /* In UI tests the application's name follows the metric's. */
    bool repeats =
        g_str_has_prefix(metric, "CPU Time") ? has_wall_clock : g_str_has_prefix(metric, "CPU ");
    /* "Memory Physical" is a difference, and lies around zero. */
    return repeats || g_str_has_prefix(metric, "Memory Physical") ? GATE_NO : GATE_UNSTATED;
}

static Direction direction_of(const char *text)
{
    if (strstr(text, "prefers larger"))
        return BETTER_HIGHER;
    return strstr(text, "prefers smaller") ? BETTER_LOWER : BETTER_UNKNOWN;
}

/* "... measured [Time, seconds] average: 0.316, ..., values: [0.320914, 0.317904], ..." */
static void add_measurement(ToolReader *reader, const char *text, bool has_wall_clock)
{
    g_autofree char *metric = between(text, "' measured [", "] average");
    g_autofree char *list = between(text, "values: [", "]");
    char *comma = metric ? strrchr(metric, ',') : NULL;
    if (!comma || !list) {
        tool_fail(reader, "the measurement is cut off, or has no values");
        return;
    }
    *comma = '\0';
    const char *unit = g_strstrip(comma + 1);
    Observation sample = {
        .metric = is_wall_clock(text) ? NULL : metric,
        .unit = g_str_equal(unit, "KB") ? "KiB" : unit, /* but "kB" is 1,000 */
        .better = direction_of(text),
        .gate = strstr(text, "polarity: unspecified") ? GATE_NO : gating_of(metric, has_wall_clock),
    };
    g_auto(GStrv) values = g_strsplit(list, ", ", -1);
    for (char **value = values; *value; value++) {
        if (!parse_number(*value, &sample.value))
            tool_fail(reader, "'%s' is not a number", *value);
        tool_add(reader, sample);
    }
}

/* XCTest's own verdicts on the numbers fail a test too, and leave the numbers sound. */
static bool is_own_verdict(const char *text)
{
    return strstr(text, "standard deviation") || strstr(text, "average is");
}

static void add_test(ToolReader *reader, Test test)
{
    bool has_wall_clock = false;
    bool failed = false;
    bool excused = false;
    for (size_t i = 0; i < test.count; i++) {
        const char *text = test.lines[i]->text;
        has_wall_clock |= is_wall_clock(text);
        failed |= strstr(text, "' failed (") || strstr(text, "' failed on ");
        excused |= strstr(text, ": error: ") && is_own_verdict(text);
    }
    tool_start_run(reader);
    for (size_t i = 0; i < test.count; i++) {
        reader->line = test.lines[i]->number;
        if (is_measurement(test.lines[i]->text))
            add_measurement(reader, test.lines[i]->text, has_wall_clock);
    }
    if (failed && !excused)
        tool_add_error(reader, "the test failed");
}

static bool matters(const char *text)
{
    return strstr(text, "Test Case '") || strstr(text, "Test case '") ||
           (strstr(text, ": error: ") && is_own_verdict(text));
}

static bool same_metric(const char *a, const char *b)
{
    g_autofree char *first = between(a, "' measured [", "]");
    g_autofree char *second = between(b, "' measured [", "]");
    return first && g_strcmp0(first, second) == 0;
}

/* A log may have been cut down to its measurements, so a repeated metric also starts a run. */
static bool continues(const ToolReader *reader, Test test, const char *text)
{
    g_autofree char *name = name_of(text);
    if (name && (!g_str_equal(name, reader->name->str) || strstr(text, "' started")))
        return false;
    for (size_t i = 0; i < test.count; i++)
        if (same_metric(text, test.lines[i]->text))
            return false;
    return true;
}

static void read_file(ToolReader *reader)
{
    g_autoptr(GPtrArray) lines = log_read(reader, matters);
    for (guint first = 0; first < lines->len;) {
        Test test = {(LogLine *const *)lines->pdata + first, 1};
        g_autofree char *name = name_of(test.lines[0]->text);
        tool_name(reader, name ? name : "");
        while (first + test.count < lines->len &&
               continues(reader, test, test.lines[test.count]->text))
            test.count++;
        add_test(reader, test);
        first += test.count;
    }
}

/* A build's output can come first, and fill the head. */
static bool recognises(Bytes head)
{
    return log_head_matches(head, "Test |xcodebuild |Building for ",
                            "Test ([Cc]ase|[Ss]uite) '|/usr/bin/xcodebuild |"
                            "Building for (debugging|production)\\.\\.\\.");
}

const Tool xctest_tool = {"XCTest", recognises, read_file, .result_mark = "' measured ["};
