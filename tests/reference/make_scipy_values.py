"""Prints scipy_values.h, the reference values for tests/unit/stats.c. Needs SciPy."""
import numpy
import scipy
from scipy import stats

PAIRS = {
    "two each": ([1.0, 2.0], [1.5, 4.0]),
    "one side constant": ([5.0, 5.0, 5.0, 5.0], [5.1, 5.3, 4.9]),
    "large offset": ([1e9 + x for x in (0.25, 0.5, 1.5, 2.75)], [1e9 + x for x in (1, 2.25, 3.5, 3.25)]),
    "nanoseconds": ([1.1e-9, 1.2e-9, 1.15e-9, 1.3e-9], [1.4e-9, 1.35e-9, 1.5e-9]),
    "unequal variances": ([10.0, 10.001, 9.999, 10.002, 9.998, 10.0], [1.0, 300.0, 45.0]),
    "far apart": ([1 + i / 1000 for i in range(12)], [50 + i / 700 for i in range(12)]),
    "nearly equal": ([3.0, 1.0, 2.0, 7.0], [7.0, 2.0, 1.0, 3.0009765625]),
    "ties": ([1.0, 1.0, 1.0, 2.0, 2.0, 9.0, 9.0], [2.0, 2.0, 2.0, 2.0, 3.0]),
}
PROBABILITIES = (0, 0.01, 0.1, 0.25, 0.5, 0.75, 0.99, 1)
DEGREES = (1, 1.37, 2, 2.5, 4, 11.3, 29.9, 30.5, 35, 100, 1234.5, 2e6)


def numbers(values: object) -> str:
    return "{" + ", ".join(repr(float(value)) for value in numpy.ravel(values)) + "}"


def exact_critical(tail: float, df: float) -> float:
    """SciPy's isf stops at about 1e-9, so finish on its own tail function."""
    t = stats.t.isf(tail, df)
    return t + (stats.t.sf(t, df) - tail) / stats.t.pdf(t, df)


def main() -> None:
    print(f"/* Made by make_scipy_values.py with SciPy {scipy.__version__}. */")
    print("#pragma once\n\n#include <stddef.h>\n\n// clang-format off")
    print(f"static const double scipy_probabilities[] = {numbers(PROBABILITIES)};\n")
    print("static const struct {\n    size_t a_count, b_count;\n    double a[12], b[12];")
    print("    double welch[3]; /* t, df, p */\n    double quantiles_of_a[8];\n} scipy_pairs[] = {")
    for title, (a, b) in PAIRS.items():
        t, p = stats.ttest_ind(a, b, equal_var=False)
        errors = [numpy.var(side, ddof=1) / len(side) for side in (a, b)]
        df = sum(errors) ** 2 / sum(e**2 / (len(side) - 1) for e, side in zip(errors, (a, b)))
        print(f"    /* {title} */\n    {{{len(a)}, {len(b)}, {numbers(a)},\n     {numbers(b)},")
        print(f"     {numbers((t, df, p))},\n     {numbers(numpy.quantile(a, PROBABILITIES))}}},")
    print("};\n\n/* df, P(T > t), t */\nstatic const double scipy_student[][3] = {")
    for df in DEGREES:
        for tail in (0.4, 0.025, 1e-3, 2e-5, 1e-9):
            print(f"    {numbers((df, tail, exact_critical(tail, df)))},")
    print("};\n// clang-format on")


if __name__ == "__main__":
    main()
