#include "base/parse.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

static const char *take_digits(const char *at, uint64_t *digits)
{
    for (; *at >= '0' && *at <= '9'; at++)
        *digits = *digits * 10 + (uint64_t)(*at - '0');
    return at;
}

/* Every one is an exact double. */
static const double powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                       1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* digits / 10^decimals, rounded once: the quotient has bits to spare, and the remainder breaks
 * ties. */
static double divide_exactly(uint64_t digits, size_t decimals)
{
    double twos = (double)(1 << decimals);
    uint64_t fives = (uint64_t)(int64_t)(powers_of_ten[decimals] / twos);
    int spare = __builtin_clzll(digits);
    int shift = 63 - __builtin_clzll(fives);
    __uint128_t dividend = (__uint128_t)(digits << spare >> 1) << shift;
    uint64_t quotient = (uint64_t)(dividend / fives);
    bool inexact = quotient * fives != (uint64_t)dividend;
    return (double)(int64_t)(quotient | inexact) /
           (twos * (double)(INT64_C(1) << (spare - 1)) * (double)(INT64_C(1) << shift));
}

/* Up to 15 digits and their power of ten are both exact doubles, so one division rounds
 * correctly (Clinger 1990). That covers most timings at a fifth of strtod's cost. */
static bool parse_short_decimal(const char *text, double *number)
{
    const char *first = text;
    while (*first == '0' || *first == '.')
        first++;
    uint64_t digits = 0;
    const char *point = take_digits(text, &digits);
    const char *end = *point == '.' ? take_digits(point + 1, &digits) : point;
    size_t decimals = end > point ? (size_t)(end - point) - 1 : 0;
    if ((point == text && decimals == 0) || end - first > 18)
        return false;
    /* Small times are printed like 1.5e-05. */
    bool has_exponent = (*end == 'e' || *end == 'E') && end[1] == '-' && g_ascii_isdigit(end[2]) &&
                        g_ascii_isdigit(end[3]);
    if (has_exponent)
        decimals += (size_t)(10 * (end[2] - '0') + (end[3] - '0'));
    if (end[has_exponent ? 4 : 0] || decimals >= G_N_ELEMENTS(powers_of_ten))
        return false;
    *number = end - first <= 15 ? (double)(int64_t)digits / powers_of_ten[decimals]
                                : divide_exactly(digits, decimals);
    return true;
}

bool parse_number(const char *text, double *number)
{
    if (parse_short_decimal(text, number))
        return true;
    if (g_ascii_isdigit(*text) && text[strspn(text, "0123456789.eE+-")])
        return false; /* such as "12 ms", on every row of some tables */
    char *end;
    *number = g_ascii_strtod(text, &end);
    return end > text && !*end && !strpbrk(text, "xX");
}

bool parse_prefixed(const char *text, double *number)
{
    static const char prefixes[] = "KMGTP";
    g_autofree char *digits = g_strdup(text);
    char *last = digits + strlen(digits) - (*digits != 0);
    const char *prefix = *last ? strchr(prefixes, *last == 'k' ? 'K' : *last) : NULL;
    if (prefix)
        *last = '\0';
    if (!parse_number(g_strchomp(digits), number))
        return false;
    *number *= prefix ? pow(1000, (double)(prefix - prefixes + 1)) : 1;
    return isfinite(*number);
}

bool parse_percentage(const char *text, double *fraction, GError **error)
{
    g_autofree char *digits = g_strstrip(g_strdup(text));
    bool has_sign = g_str_has_suffix(digits, "%");
    if (has_sign)
        digits[strlen(digits) - 1] = '\0';

    double percent;
    if (!parse_number(g_strchomp(digits), &percent) || !isfinite(percent) || percent < 0)
        return fail(error, "'%s' is not a percentage such as 5%%", text);
    if (!has_sign && percent > 0 && percent < 1)
        return fail(error, "'%s' is ambiguous: write %g%% or %g%%", text, 100 * percent, percent);
    *fraction = percent / 100;
    return true;
}

bool is_one_of(const char *word, const char *list)
{
    size_t length = strlen(word);
    while (*list) {
        const char *end = list;
        while (*end && *end != ' ')
            end++;
        if ((size_t)(end - list) == length && g_ascii_strncasecmp(list, word, length) == 0)
            return true;
        list = end + (*end == ' ');
    }
    return false;
}
