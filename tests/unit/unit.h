/* Check tests that register themselves: TEST(name) { ... } in any file of this directory. */
#pragma once

#include "model/builder.h"

#include <check.h>

void unit_register(const char *file, const TTest *test);

#define TEST(name)                                                 \
    static void name##_body(void);                                 \
    START_TEST(name)                                               \
    {                                                              \
        name##_body();                                             \
    }                                                              \
    END_TEST                                                       \
    __attribute__((constructor)) static void name##_register(void) \
    {                                                              \
        unit_register(__FILE__, name);                             \
    }                                                              \
    static void name##_body(void)

/* Within a relative tolerance. */
#define assert_close(actual, expected, tolerance) \
    unit_assert_close(actual, expected, tolerance, #actual, __LINE__)

void unit_assert_close(double actual, double expected, double tolerance, const char *expression,
                       int line);

/* Reads the text as a file of results, which must succeed. */
Results *results_from_text(const char *text);
