bin_PROGRAMS += perfcheck
perfcheck_LDADD = libperfcheck.a $(CORE_LIBS) -lm
perfcheck_SOURCES =

noinst_LIBRARIES += libperfcheck.a
libperfcheck_a_SOURCES =

libperfcheck_a_SOURCES += src/base/error.c src/base/error.h
libperfcheck_a_SOURCES += src/base/file.c src/base/file.h
libperfcheck_a_SOURCES += src/base/parallel.c src/base/parallel.h
libperfcheck_a_SOURCES += src/base/parse.c src/base/parse.h
libperfcheck_a_SOURCES += src/base/text.c src/base/text.h

libperfcheck_a_SOURCES += src/model/amount.c src/model/amount.h
libperfcheck_a_SOURCES += src/model/builder.c src/model/builder.h
libperfcheck_a_SOURCES += src/model/date.c src/model/date.h
libperfcheck_a_SOURCES += src/model/job.c src/model/job.h
libperfcheck_a_SOURCES += src/model/name.c src/model/name.h
libperfcheck_a_SOURCES += src/model/results.c src/model/results.h
libperfcheck_a_SOURCES += src/model/runs.c src/model/runs.h
libperfcheck_a_SOURCES += src/model/unit.c src/model/unit.h

libperfcheck_a_SOURCES += src/input/csv.c src/input/csv.h
libperfcheck_a_SOURCES += src/input/files.c src/input/files.h
libperfcheck_a_SOURCES += src/input/format.h
libperfcheck_a_SOURCES += src/input/header.c src/input/header.h
libperfcheck_a_SOURCES += src/input/ini.c src/input/ini.h
libperfcheck_a_SOURCES += src/input/input.c src/input/input.h
libperfcheck_a_SOURCES += src/input/source.c src/input/source.h
libperfcheck_a_SOURCES += src/input/table.c

libperfcheck_a_SOURCES += src/stats/describe.c src/stats/describe.h
libperfcheck_a_SOURCES += src/stats/moments.c src/stats/moments.h
libperfcheck_a_SOURCES += src/stats/order.c src/stats/order.h
libperfcheck_a_SOURCES += src/stats/serial.c src/stats/serial.h
libperfcheck_a_SOURCES += src/stats/student.c src/stats/student.h

libperfcheck_a_SOURCES += src/analysis/advice.c src/analysis/advice.h
libperfcheck_a_SOURCES += src/analysis/compare.c src/analysis/compare.h
libperfcheck_a_SOURCES += src/analysis/comparison.c src/analysis/comparison.h
libperfcheck_a_SOURCES += src/analysis/context.c src/analysis/context.h
libperfcheck_a_SOURCES += src/analysis/devices.c src/analysis/devices.h baselines/peaks.def
libperfcheck_a_SOURCES += src/analysis/difference.c src/analysis/difference.h
libperfcheck_a_SOURCES += src/analysis/estimate.c src/analysis/estimate.h
libperfcheck_a_SOURCES += src/analysis/gate.c src/analysis/gate.h
libperfcheck_a_SOURCES += src/analysis/kernel.c src/analysis/kernel.h
libperfcheck_a_SOURCES += src/analysis/matching.c src/analysis/matching.h
libperfcheck_a_SOURCES += src/analysis/movement.c src/analysis/movement.h
libperfcheck_a_SOURCES += src/analysis/one_process.c src/analysis/one_process.h
libperfcheck_a_SOURCES += src/analysis/outcome.h
libperfcheck_a_SOURCES += src/analysis/roofline.c src/analysis/roofline.h
libperfcheck_a_SOURCES += src/analysis/roofs.c src/analysis/roofs.h
libperfcheck_a_SOURCES += src/analysis/rules.c src/analysis/rules.h
libperfcheck_a_SOURCES += src/analysis/survey.c src/analysis/survey.h
libperfcheck_a_SOURCES += src/analysis/textbook.c src/analysis/textbook.h

libperfcheck_a_SOURCES += src/report/cell.c src/report/cell.h
libperfcheck_a_SOURCES += src/report/chart.c src/report/chart.h
libperfcheck_a_SOURCES += src/report/compare_document.c
libperfcheck_a_SOURCES += src/report/compare_json.c
libperfcheck_a_SOURCES += src/report/compare_report.h
libperfcheck_a_SOURCES += src/report/csv.c
libperfcheck_a_SOURCES += src/report/data_csv.c src/report/data_csv.h
libperfcheck_a_SOURCES += src/report/document.c src/report/document.h
libperfcheck_a_SOURCES += src/report/exact_number.c src/report/exact_number.h
libperfcheck_a_SOURCES += src/report/json.c src/report/json.h
libperfcheck_a_SOURCES += src/report/junit.c
libperfcheck_a_SOURCES += src/report/markdown.c
libperfcheck_a_SOURCES += src/report/render.h
libperfcheck_a_SOURCES += src/report/roofline_chart.c
libperfcheck_a_SOURCES += src/report/roofline_document.c
libperfcheck_a_SOURCES += src/report/roofline_json.c
libperfcheck_a_SOURCES += src/report/roofline_report.h
libperfcheck_a_SOURCES += src/report/survey_document.c src/report/survey_document.h
libperfcheck_a_SOURCES += src/report/text.c

perfcheck_SOURCES += src/cli/command.h
perfcheck_SOURCES += src/cli/compare.c
perfcheck_SOURCES += src/cli/convert.c
perfcheck_SOURCES += src/cli/gate_options.c src/cli/gate_options.h
perfcheck_SOURCES += src/cli/inputs.c src/cli/inputs.h
perfcheck_SOURCES += src/cli/main.c
perfcheck_SOURCES += src/cli/options.c src/cli/options.h
perfcheck_SOURCES += src/cli/outputs.c src/cli/outputs.h
perfcheck_SOURCES += src/cli/roof_options.c src/cli/roof_options.h
perfcheck_SOURCES += src/cli/roofline.c
