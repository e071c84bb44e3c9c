#include "measure/rig.h"

#include "measure/capture.h"
#include "measure/command_line.h"
#include "measure/launcher.h"
#include "measure/printed.h"
#include "measure/scratch.h"

#include <glib/gstdio.h>
#include <string.h>

#define NOWHERE "/dev/null"

struct Rig {
    const RigOptions *options;
    Launcher *launcher;
    char *scratch;
    char *output_path, *error_path;
    char *results_directory, *results_path; /* for {output} */
};

Rig *rig_new(const RigOptions *options, GError **error)
{
    g_autoptr(Rig) rig = g_new0(Rig, 1);
    rig->options = options;
    if (!(rig->launcher = launcher_new(error)) || !(rig->scratch = scratch_new(error)))
        return NULL;
    rig->output_path = g_build_filename(rig->scratch, "stdout", NULL);
    rig->error_path = g_build_filename(rig->scratch, "stderr", NULL);
    rig->results_directory = g_build_filename(rig->scratch, "results", NULL);
    rig->results_path = g_build_filename(rig->results_directory, "output", NULL);
    return g_steal_pointer(&rig);
}

void rig_free(Rig *rig)
{
    if (rig->scratch)
        scratch_remove(rig->scratch);
    g_clear_pointer(&rig->launcher, launcher_free);
    g_free(rig->scratch);
    g_free(rig->output_path);
    g_free(rig->error_path);
    g_free(rig->results_directory);
    g_free(rig->results_path);
    g_free(rig);
}

void rig_show_progress(const Rig *rig, double seconds_left, const char *format, ...)
{
    if (!rig->options->show_progress)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *activity = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    rig->options->show_progress(activity, seconds_left);
}

static GStrv arguments_of(const Rig *rig, const Subject *subject, const char *command,
                          bool through_shell, GError **error)
{
    GHashTable *values = subject->combination->values;
    g_hash_table_insert(values, g_strdup("output"), g_strdup(rig->results_path));
    g_autofree char *line = command_line_substitute(command, values);
    g_hash_table_remove(values, "output");
    return command_line_arguments(line, through_shell, error);
}

/* Found here, so that searching PATH is not timed. NULL if it is not there. */
static char *locate(const char *program, const char *directory)
{
    if (!strchr(program, '/'))
        return g_find_program_in_path(program);
    g_autofree char *path =
        g_build_filename(g_path_is_absolute(program) ? "" : directory, program, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS) ? g_steal_pointer(&path) : NULL;
}

static bool check_startable(const Rig *rig, const Subject *subject, GError **error)
{
    g_auto(GStrv) arguments =
        arguments_of(rig, subject, subject->command, subject->through_shell, error);
    if (!arguments)
        return false;
    g_autofree char *path = locate(arguments[0], subject->directory);
    if (path || rig->options->prepare) /* which may be what builds it */
        return true;
    const char *hint = "";
    if (strchr(arguments[0], ' '))
        hint = "; after '--', leave out the quotes around the whole command";
    else if (!strchr(arguments[0], '/') && g_file_test(arguments[0], G_FILE_TEST_EXISTS))
        hint = "; put ./ before a program in this directory";
    return fail(error, "%s: no such program%s", arguments[0], hint);
}

GPtrArray *rig_subjects(const Rig *rig, const char *command, const char *directory, GError **error)
{
    const RigOptions *options = rig->options;
    g_autoptr(GPtrArray) subjects = g_ptr_array_new_with_free_func((GDestroyNotify)subject_free);
    for (guint i = 0; i < options->matrix->len; i++) {
        Subject *subject = subject_new(command, directory, options->matrix->pdata[i]);
        g_ptr_array_add(subjects, subject);
        if (options->name) {
            g_free(subject->name);
            subject->name = g_utf8_make_valid(options->name, -1);
            subject->name_is_given = true;
        }
        if (!options->wall_time &&
            (options->prints_results || command_line_mentions(command, "output")))
            subject->timing = TIMING_OWN;
        else if (options->wall_time || options->captures->len > 0)
            subject->timing = TIMING_OUTSIDE;
        if (!check_startable(rig, subject, error))
            return NULL;
    }
    return g_steal_pointer(&subjects);
}

static char *describe_ending(const ProcessRequest *request, const ProcessReport *report)
{
    switch (report->ending) {
    case ENDING_EXITED:
        return g_strdup_printf("exit status %d", report->code);
    case ENDING_KILLED:
        return g_strdup_printf("killed by signal %d (%s)", report->code, g_strsignal(report->code));
    case ENDING_NOT_STARTED:
        return g_strdup_printf("cannot start %s: %s", request->arguments[0],
                               g_strerror(report->code));
    case ENDING_TIMED_OUT:
        return g_strdup_printf("timed out after %g s", request->timeout);
    case ENDING_WANTED_TERMINAL:
        return g_strdup("it tried to use the terminal");
    default:
        return g_strdup("interrupted");
    }
}

static bool execute(Rig *rig, ProcessRequest request, ProcessReport *report, GError **error)
{
    g_autofree char *path = locate(request.arguments[0], request.directory);
    request.program = path ? path : "";
    request.error_path = rig->error_path;
    *report = launcher_run(rig->launcher, &request);
    if (report->ending == ENDING_EXITED && report->code == 0)
        return true;
    g_autofree char *ending = describe_ending(&request, report);
    g_autofree char *tail = scratch_tail(rig->error_path);
    return fail(error, "%s%s%s", ending, *tail ? ": " : "", tail);
}

static bool run_unmeasured(Rig *rig, char **arguments, const char *directory, double timeout,
                           GError **error)
{
    ProcessRequest request = {
        .arguments = arguments,
        .directory = directory,
        .output_path = rig->error_path,
        .timeout = timeout,
    };
    ProcessReport report;
    return execute(rig, request, &report, error);
}

bool rig_run_shell(Rig *rig, const char *command, const char *directory, GError **error)
{
    g_auto(GStrv) arguments = command_line_arguments(command, true, NULL);
    return run_unmeasured(rig, arguments, directory, 0, error);
}

static bool prepare(Rig *rig, const Subject *subject, GError **error)
{
    if (command_line_mentions(subject->command, "output")) {
        scratch_remove(rig->results_directory);
        g_mkdir(rig->results_directory, 0700);
    }
    if (!rig->options->prepare)
        return true;
    g_auto(GStrv) arguments = arguments_of(rig, subject, rig->options->prepare, true, NULL);
    return run_unmeasured(rig, arguments, subject->directory, rig->options->timeout, error) ||
           fail_at(error, "--prepare", 0);
}

/* A tool that goes by extension is given {output}.json, so take whichever file appeared. */
static Results *read_written(const Rig *rig, GError **error)
{
    g_autoptr(GDir) directory = g_dir_open(rig->results_directory, 0, NULL);
    const char *name = directory ? g_dir_read_name(directory) : NULL;
    if (!name) {
        fail(error, "it wrote nothing to {output}");
        return NULL;
    }
    g_autofree char *first = g_build_filename(rig->results_directory, name, NULL);
    const char *path = g_dir_read_name(directory) ? rig->results_directory : first;
    return input_read(g_file_test(rig->results_path, G_FILE_TEST_EXISTS) ? rig->results_path : path,
                      rig->options->input, error);
}

/* Returns NULL without an error if the subject is, or turns out to be, timed from outside. */
static Results *read_results(const Rig *rig, const Subject *subject, GError **error)
{
    if (subject->timing == TIMING_OUTSIDE)
        return NULL;
    if (command_line_mentions(subject->command, "output"))
        return read_written(rig, error);
    if (subject->timing == TIMING_OWN)
        return input_read(rig->output_path, rig->options->input, error);
    return printed_results(rig->output_path, rig->options->input, error);
}

static bool find_figures(const Rig *rig, const Capture *capture, GArray *values, GError **error)
{
    const char *const paths[] = {rig->output_path, rig->error_path};
    for (size_t i = 0; i < G_N_ELEMENTS(paths) && values->len == 0; i++) {
        g_autoptr(GMappedFile) file = g_mapped_file_new(paths[i], FALSE, NULL);
        size_t size = file ? g_mapped_file_get_length(file) : 0;
        if (size > 0 &&
            !capture_find(capture, g_mapped_file_get_contents(file), size, values, error))
            return false;
    }
    return values->len > 0 || fail(error, "not found in the output");
}

static bool add_figures(const Rig *rig, const Capture *capture, Builder *builder, GError **error)
{
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
    Observation figure = {.metric = capture->metric,
                          .unit = unit_parse(capture->unit ? capture->unit : "").base,
                          .run = "0"};
    bool added = find_figures(rig, capture, values, error);
    for (guint i = 0; added && i < values->len; i++) {
        figure.value = g_array_index(values, double, i);
        added = builder_add(builder, &figure, error);
    }
    if (!added)
        g_prefix_error(error, "--capture '%s': ", capture->pattern);
    return added;
}

static bool capture_figures(const Rig *rig, Take *take, GError **error)
{
    const GPtrArray *captures = rig->options->captures;
    if (captures->len == 0)
        return true;
    g_autoptr(Builder) builder = builder_new("--capture");
    for (guint i = 0; i < captures->len; i++)
        if (!add_figures(rig, captures->pdata[i], builder, error))
            return false;
    take->captured = builder_finish(builder);
    return true;
}

static bool fill_take(Rig *rig, Subject *subject, Take *take, GError **error)
{
    g_auto(GStrv) arguments =
        arguments_of(rig, subject, subject->command, subject->through_shell, error);
    if (!arguments || !prepare(rig, subject, error))
        return false;
    bool wants_output = subject->timing != TIMING_OUTSIDE || rig->options->captures->len > 0;
    ProcessRequest request = {
        .arguments = arguments,
        .directory = subject->directory,
        .output_path = wants_output ? rig->output_path : NOWHERE,
        .timeout = rig->options->timeout,
        .measured = true,
    };
    if (execute(rig, request, &take->report, error)) {
        take->results = read_results(rig, subject, error);
        return !*error && capture_figures(rig, take, error);
    }
    /* A suite may exit with a failure because one of its benchmarks did, and say which. */
    take->results = take->report.ending == ENDING_EXITED ? read_results(rig, subject, NULL) : NULL;
    return take_broken_series(take);
}

/* The paths differ from one call to the next, and mean nothing to the user. */
static char *without_scratch_paths(const Rig *rig, const char *message)
{
    g_autoptr(GString) text = g_string_new(message);
    g_string_replace(text, rig->output_path, "standard output", 0);
    g_string_replace(text, rig->results_path, "{output}", 0);
    return g_utf8_make_valid(text->str, -1);
}

static Take make_take(Rig *rig, Subject *subject)
{
    g_autoptr(GError) error = NULL;
    Take take = {0};
    if (fill_take(rig, subject, &take, &error)) {
        subject->timing = take.results ? TIMING_OWN : TIMING_OUTSIDE;
    } else {
        take_clear(&take);
        take.error = without_scratch_paths(rig, error->message);
    }
    return take;
}

/* Later runs print to nowhere, so one that had to store this much took longer than they will. */
static bool was_slowed_by_its_output(const Rig *rig, const Subject *subject)
{
    enum { MUCH = 256 * 1024 };
    GStatBuf status;
    return subject->timing == TIMING_OUTSIDE && g_stat(rig->output_path, &status) == 0 &&
           status.st_size > MUCH;
}

bool rig_measure(Rig *rig, Subject *subject)
{
    for (size_t warmups = subject->takes->len == 0 ? rig->options->warmup : 0;;) {
        bool probing = subject->timing == TIMING_UNKNOWN;
        Take take = make_take(rig, subject);
        bool counts = warmups == 0 && !(probing && was_slowed_by_its_output(rig, subject));
        bool interrupted = launcher_interruption();
        if (!interrupted && (counts || take.error)) {
            subject_add_take(subject, &take);
            return true;
        }
        take_clear(&take);
        if (interrupted)
            return false;
        warmups -= warmups > 0;
    }
}
