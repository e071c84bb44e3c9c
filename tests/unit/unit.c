#include "unit.h"

#include "input/input.h"

#include <glib/gstdio.h>
#include <gsl/gsl_errno.h>
#include <math.h>
#include <unistd.h>

enum { MAX_TESTS = 1024, TIMEOUT_SECONDS = 300 };

static struct {
    const char *file;
    const TTest *test;
} tests[MAX_TESTS];
static size_t test_count;

void unit_register(const char *file, const TTest *test)
{
    g_assert(test_count < MAX_TESTS);
    tests[test_count].file = strrchr(file, '/') + 1;
    tests[test_count++].test = test;
}

void unit_assert_close(double actual, double expected, double tolerance, const char *expression,
                       int line)
{
    ck_assert_msg(actual == expected || fabs(actual - expected) <= tolerance * fabs(expected),
                  "line %d: %s is %.17g, not %.17g", line, expression, actual, expected);
}

Results *results_from_text(const char *text)
{
    g_autofree char *path = NULL;
    int descriptor = g_file_open_tmp("perfcheck-XXXXXX", &path, NULL);
    ck_assert_int_eq(write(descriptor, text, strlen(text)), strlen(text));
    close(descriptor);

    g_autoptr(GError) error = NULL;
    Results *results = input_read(path, &(InputOptions){0}, &error);
    g_unlink(path);
    ck_assert_msg(results, "%s", error ? error->message : "");
    return results;
}

/* CK_RUN_CASE=stats.c runs the tests of one file. */
int main(void)
{
    gsl_set_error_handler_off();
    Suite *suite = suite_create("perfcheck");
    TCase *file = NULL;
    for (size_t i = 0; i < test_count; i++) {
        if (!file || !g_str_equal(tests[i].file, tests[i - 1].file)) {
            file = tcase_create(tests[i].file);
            tcase_set_timeout(file, TIMEOUT_SECONDS);
            suite_add_tcase(suite, file);
        }
        tcase_add_test(file, tests[i].test);
    }
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed > 0;
}
