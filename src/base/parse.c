#include "base/parse.h"

#include <math.h>
#include <string.h>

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
    const char initials[] = {g_ascii_tolower(*word), g_ascii_toupper(*word), '\0'};
    for (const char *at = list; (at = strpbrk(at, initials)); at++)
        if ((at == list || at[-1] == ' ') && strcspn(at, " ") == length &&
            g_ascii_strncasecmp(at, word, length) == 0)
            return true;
    return false;
}
