#include "model/amount.h"

#include "model/unit.h"

#include <math.h>
#include <string.h>

bool amount_parse(const char *text, Amount *amount, GError **error)
{
    char *rest;
    double number = g_ascii_strtod(text, &rest);
    /* What follows the 1 of "1,5 ms" or "1 000 ms" is no unit. */
    char next = rest[strspn(rest, " ")];
    if (rest == text || !isfinite(number) || g_ascii_isdigit(next) || next == ',' || next == '.')
        return fail(error, "'%s' is not an amount such as 1.5 ms or 8 GB", text);
    Unit unit = unit_parse(rest);
    *amount = (Amount){unit_to_base(&unit, number), unit.base};
    return true;
}
