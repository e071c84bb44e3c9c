/* Logs of time(1): GNU's and macOS's, plain or verbose, and the shell's. Each report is a run,
 * and the file's name is the benchmark's. */
#include "input/tools/log.h"

#include "base/parse.h"

#include <math.h>
#include <string.h>

#define CLOCK "(\\d[\\d:.,]*(?:[hm] ?[\\d.,]+)*)s?"

typedef struct {
    const char *pattern; /* its first group that matches holds the value */
    const char *metric, *unit;
    Gating gate;
} Figure;

static const Figure figures[] = {
    /* GNU's -v, GNU's, macOS's, POSIX's and bash's, zsh's. */
    {"^Elapsed \\(wall clock\\).*: " CLOCK "$|" CLOCK "elapsed |" CLOCK
     " real\\s+\\S+ user|^real\\s+" CLOCK "$|% cpu " CLOCK " total$",
     NULL, "s", GATE_UNSTATED},
    {"^User time \\(seconds\\): " CLOCK "|" CLOCK "user | real\\s+" CLOCK " user|^user\\s+" CLOCK
     "$| " CLOCK " user [\\d.,]+s system",
     "user_time", "s", GATE_NO},
    {"^System time \\(seconds\\): " CLOCK "|user " CLOCK "system | user\\s+" CLOCK
     " sys|^sys\\s+" CLOCK "$",
     "system_time", "s", GATE_NO},
    {"^Maximum resident set size \\(kbytes\\): (\\d+)|(\\d+)maxresident", "max_rss", "KiB",
     GATE_UNSTATED},
    {"^(\\d+) +maximum resident set size", "max_rss", "B", GATE_UNSTATED},
    {"^(\\d+) +peak memory footprint", "peak_footprint", "B", GATE_UNSTATED},
    {"^(\\d+) +instructions retired", NULL, "instructions", GATE_NO},
    {"^(\\d+) +cycles elapsed", NULL, "cycles", GATE_NO},
};

enum { WALL_CLOCK = 0, FIGURES = G_N_ELEMENTS(figures) };

typedef struct {
    double values[FIGURES];
    const char *command, *own_figures, *failure; /* lines of the log, or NULL */
    size_t line;
} Report;

static GRegex *const *figure_patterns(void)
{
    static GRegex *patterns[FIGURES];
    static gsize compiled;
    if (g_once_init_enter(&compiled)) {
        for (size_t i = 0; i < FIGURES; i++)
            patterns[i] = log_regex_new(figures[i].pattern);
        g_once_init_leave(&compiled, 1);
    }
    return patterns;
}

/* "12.5", "1:08.15", "1:02:03", "1h2.5" or the shell's "1m8,150". */
static double parse_clock(ToolReader *reader, char *text)
{
    double total = 0;
    for (char *at = g_strdelimit(text, ",", '.'), *end; *at; at = *end ? end + 1 : end) {
        double number = g_ascii_strtod(at, &end);
        if (end == at || !strchr(":hm", *end))
            tool_fail(reader, "'%s' is not a time", text);
        if (*end == ':')
            total = 60 * (total + number);
        else
            total += number * (*end == 'h' ? 3600 : *end == 'm' ? 60 : 1);
    }
    return total;
}

static double find_figure(ToolReader *reader, size_t figure, const char *text)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(figure_patterns()[figure], text, 0, &match))
        return NAN;
    g_autofree char *value = g_match_info_fetch(match, g_match_info_get_match_count(match) - 1);
    return parse_clock(reader, value);
}

/* "fit_bs32_r1_20260301_111500.txt" is a run of "fit_bs32". A bare number could be a size, so it
 * is dropped only from names that say nothing else, such as "old-2". */
static char *name_from_file(const char *path)
{
    static const char pattern[] =
        "(\\.(txt|log|time|out|err|gz))+$|[-_.]?\\d{4}-?\\d\\d-?\\d\\d[-_T]?[-\\d:]{4,8}|"
        "(^|[-_.])(r|run|rep|trial)[-_]?\\d+(?=$|[-_.])|"
        "^(|time|log|out|old|new|base|baseline|before|after)\\K[-_.]?\\d+(?=$|\\.)";
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
    g_autofree char *file = g_path_get_basename(path);
    return g_regex_replace_literal(regex, file, -1, 0, "", 0, NULL);
}

/* The unit in a name such as MEASURED_SEC or IMGS_PER_SEC, or NULL. */
static char *unit_in_key(const char *key)
{
    g_auto(GStrv) words = g_strsplit(key, "_", -1);
    guint count = g_strv_length(words);
    if (count < 2 || unit_parse(words[count - 1]).quantity == QUANTITY_OTHER)
        return NULL;
    bool is_rate = count > 2 && g_str_equal(words[count - 2], "per");
    return is_rate ? g_strconcat(words[count - 3], "/", words[count - 1], NULL)
                   : g_strdup(words[count - 1]);
}

/* The timed program may print a line of KEY=value: its settings, and its own figures. */
static void take_pairs(ToolReader *reader, const char *line, bool settings)
{
    g_auto(GStrv) pairs = g_strsplit(line ? line : "", " ", -1);
    for (char **pair = pairs; *pair; pair++) {
        const char *value = strchr(*pair, '=');
        if (!value)
            continue;
        g_autofree char *key = g_ascii_strdown(*pair, value++ - *pair);
        g_autofree char *unit = unit_in_key(key);
        double number;
        bool is_figure = parse_number(value, &number) && (unit || strchr(value, '.'));
        if (settings && !is_figure && !is_one_of(key, "run rep trial seed pid"))
            tool_parameter(reader, key, value);
        if (!settings && is_figure)
            tool_add_counter(reader, key, unit, number);
    }
}

static void add_report(ToolReader *reader, const Report *report, const char *name)
{
    reader->line = report->line;
    tool_name(reader, name);
    take_pairs(reader, report->own_figures, true);
    tool_start_run(reader);
    if (report->failure) {
        tool_add_error(reader, report->failure);
        return;
    }
    if (isnan(report->values[WALL_CLOCK]))
        tool_fail(reader, "the report is cut off: it has no elapsed time");
    for (size_t i = 0; i < FIGURES; i++)
        if (!isnan(report->values[i]))
            tool_add(reader, (Observation){.metric = figures[i].metric,
                                           .unit = figures[i].unit,
                                           .value = report->values[i],
                                           .gate = figures[i].gate});
    take_pairs(reader, report->own_figures, false);
}

static Report *start_report(GArray *reports, const LogLine *line)
{
    Report report = {.line = line->number};
    for (size_t i = 0; i < FIGURES; i++)
        report.values[i] = NAN;
    g_array_append_val(reports, report);
    return &g_array_index(reports, Report, reports->len - 1);
}

/* The report that a line belongs to, given whether it can only come before the elapsed time. */
static Report *report_for(GArray *reports, const LogLine *line, bool comes_early)
{
    Report *last = reports->len ? &g_array_index(reports, Report, reports->len - 1) : NULL;
    return !last || (comes_early && !isnan(last->values[WALL_CLOCK])) ? start_report(reports, line)
                                                                      : last;
}

static bool is_pairs(const char *text)
{
    size_t key = strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
    return key > 0 && text[key] == '=';
}

/* "make all  1.20s user 0.10s system 98% cpu 1.318 total" */
static void take_zsh_command(GArray *reports, const LogLine *line)
{
    const char *gap = g_strrstr(line->text, "  ");
    if (!gap || !strstr(gap, "% cpu ") || !g_str_has_suffix(gap, " total"))
        return;
    g_autofree char *command = g_strndup(line->text, (size_t)(gap - line->text));
    report_for(reports, line, false)->command = g_intern_string(command);
}

static void take_line(ToolReader *reader, GArray *reports, const LogLine *line)
{
    const char *text = line->text;
    reader->line = line->number;
    if (g_str_has_prefix(text, "Command being timed: ")) {
        report_for(reports, line, true)->command = text + strlen("Command being timed: ");
    } else if (g_str_has_prefix(text, "Command exited with non-zero") ||
               g_str_has_prefix(text, "Command terminated by signal") ||
               strstr(text, "time: command terminated abnormally")) {
        report_for(reports, line, true)->failure = text;
    } else if (g_str_has_prefix(text, "Exit status: ") && !g_str_has_suffix(text, ": 0")) {
        report_for(reports, line, false)->failure = text;
    } else if (is_pairs(text)) {
        report_for(reports, line, true)->own_figures = text;
    } else {
        for (size_t i = 0; i < FIGURES; i++) {
            double value = find_figure(reader, i, text);
            if (!isnan(value))
                report_for(reports, line, i == WALL_CLOCK)->values[i] = value;
        }
        take_zsh_command(reports, line);
    }
}

static void read_file(ToolReader *reader)
{
    g_autoptr(GPtrArray) lines = log_read(reader, NULL);
    g_autoptr(GArray) reports = g_array_new(FALSE, FALSE, sizeof(Report));
    for (guint i = 0; i < lines->len; i++)
        take_line(reader, reports, lines->pdata[i]);

    const Report *all = (const Report *)(void *)reports->data;
    bool several_commands = false;
    for (guint i = 1; i < reports->len; i++)
        several_commands |= g_strcmp0(all[i].command, all[0].command) != 0;
    g_autofree char *name = name_from_file(source_name(reader->source));
    for (guint i = 0; i < reports->len; i++)
        add_report(reader, &all[i], several_commands && all[i].command ? all[i].command : name);
}

static bool recognises(Bytes head)
{
    static const char pattern[] = "^\\s*Command being timed: |\\dsystem [\\d:.]+elapsed |"
                                  "\\ds? real\\s+" CLOCK " user\\s|^real\\s+" CLOCK "\\s+user\\s|"
                                  "s system \\d+% cpu [\\d:.,]+ total";
    return log_head_matches(head, "being timed|elapsed |real |real\t|% cpu ", pattern);
}

const Tool time_tool = {"time", recognises, .read = read_file};
