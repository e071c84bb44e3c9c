#include "cli/gate_options.h"
#include "cli/inputs.h"
#include "cli/options.h"
#include "cli/outputs.h"
#include "report/compare_report.h"
#include "report/roofline_report.h"

static const Usage usage = {
    "BASELINE NEW",
    "Pass or fail new results against a baseline. Each is a file, a directory,\n"
    "a quoted glob or '-'.",
    "  perfcheck compare baseline.csv new.csv\n"
    "  perfcheck compare baseline.csv new.csv --threshold 5% --filter 'matmul*'\n"
    "  perfcheck compare baselines/ new.csv --report report.pdf --report comment.md\n",
};

ExitStatus command_compare(char **arguments, GError **error)
{
    g_auto(GateArguments) gate = {0};
    g_auto(Inputs) inputs = {0};
    g_auto(Outputs) outputs = {0};
    g_autoptr(GOptionContext) options = options_new(&usage);
    gate_add_options(&gate, options);
    outputs_add_strict_option(&outputs, options);
    outputs_add_options(&outputs, options);
    inputs_add_options(&inputs, options);

    CompareOptions settings;
    g_auto(GStrv) names = options_parse(options, arguments, 2, 2, error);
    if (!names || !gate_arguments_parse(&gate, &settings, error) ||
        !outputs_check(&outputs, names, error) || !inputs_prepare(&inputs, error))
        return EXIT_ERROR;
    settings.rules = inputs.rules;
    settings.describe = outputs_include_json(&outputs);

    g_autoptr(GPtrArray) sides = inputs_read(&inputs, names, error);
    g_autoptr(CompareFindings) findings =
        sides ? compare_results(sides->pdata[0], sides->pdata[1], &settings, error) : NULL;
    if (!findings)
        return EXIT_ERROR;

    g_autoptr(Document) document = compare_document(findings);
    roofline_add_moves(document, findings);
    inputs_annotate(&inputs, document);
    return outputs_write(&outputs, document, error);
}
