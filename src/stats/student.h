/* Student's t and Welch's test. Infinite degrees of freedom give the normal distribution. */
#pragma once

#include "stats/moments.h"

/* P(T > t). NaN unless df > 0. */
double student_tail(double t, double df);

/* The t for which P(T > t) is `tail`. NaN unless df > 0. */
double student_critical(double tail, double df);

/* The same for a tail of 0.025, as in a 95% interval. */
double student_critical_95(double df);

/* An estimate of a variance, and how well it is known. */
typedef struct {
    double variance;
    double df;
} Uncertainty;

/* The sum, with Satterthwaite's degrees of freedom. */
Uncertainty uncertainty_add(Uncertainty a, Uncertainty b);

typedef struct {
    double t, df, p;
} Welch;

/* Two-sided; t is positive when `a` has the larger mean. All NaN without any variance. */
Welch welch_test(Moments a, Moments b);
