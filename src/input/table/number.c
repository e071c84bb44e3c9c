#include "input/table/number.h"

#include "base/parse.h"
#include "model/unit.h"

#include <math.h>
#include <string.h>

static const char digits[] = "0123456789";

bool cell_is_blank(const char *cell)
{
    return !g_ascii_isdigit(*cell) &&
           (!*cell || is_one_of(cell, "NA N/A NaN -NaN null none nil - -- – — #N/A #DIV/0! "
                                      "#VALUE! #NUM! #REF! #NAME? #NULL!"));
}

bool text_is_unit(const char *text)
{
    if (g_str_equal(text, "%"))
        return true;
    if (!*text || g_ascii_isdigit(*text) || strlen(text) > 20)
        return false;
    return unit_parse(text).quantity != QUANTITY_OTHER;
}

/* The bytes of a thousands separator, if one stands here before exactly three digits. */
static size_t separator_at(const char *at, char mark)
{
    const char *const separators[] = {mark == '.' ? "," : ".", " ", "'", "\u00A0", "\u202F"};
    for (size_t i = 0; i < G_N_ELEMENTS(separators); i++) {
        size_t length = strlen(separators[i]);
        if (strncmp(at, separators[i], length) == 0 && strspn(at + length, digits) == 3)
            return length;
    }
    return 0;
}

/* Appends the number in C's spelling, and returns what follows it. */
static const char *respell(const char *at, char mark, GString *out)
{
    if (*at == '-' || *at == '+')
        g_string_append_c(out, *at++);
    size_t count = strspn(at, digits);
    bool may_group = count >= 1 && count <= 3 && *at != '0';
    g_string_append_len(out, at, (gssize)count);
    at += count;
    for (size_t skip; may_group && (skip = separator_at(at, mark)); at += skip + 3)
        g_string_append_len(out, at + skip, 3);
    if (*at == mark) {
        count = strspn(++at, digits);
        g_string_append_len(g_string_append_c(out, '.'), at, (gssize)count);
        at += count;
    }
    count = g_ascii_tolower(*at) == 'e' ? 1 + (at[1] == '-' || at[1] == '+') : 0;
    count = count && g_ascii_isdigit(at[count]) ? count + strspn(at + count, digits) : 0;
    g_string_append_len(out, at, (gssize)count);
    return at + count;
}

double deviation_in_unit(double deviation, const char *own_unit, double value, const char *unit)
{
    if (!own_unit || !*own_unit || (unit && g_str_equal(own_unit, unit)))
        return deviation;
    if (g_str_equal(own_unit, "%"))
        return deviation * value / 100;
    Unit from = unit_parse(own_unit);
    Unit to = unit_parse(unit ? unit : own_unit);
    return unit_to_base(&from, deviation) / unit_to_base(&to, 1);
}

/* "10.2 ± 0.3 ms", "1.2 s ± 30 ms" or "5 +/- 2%". */
static bool parse_with_spread(const char *cell, const char *sign, const char *after, char mark,
                              CellNumber *number)
{
    g_autofree char *centre = g_strchomp(g_strndup(cell, (size_t)(sign - cell)));
    CellNumber spread;
    if (strstr(after, "±") || strstr(after, "+/-") ||
        !cell_number_parse(after + strspn(after, " "), mark, &spread) ||
        !cell_number_parse(centre, mark, number))
        return false;
    if (!*number->unit && !g_str_equal(spread.unit, "%"))
        g_strlcpy(number->unit, spread.unit, sizeof number->unit);
    number->spread = deviation_in_unit(spread.value, spread.unit, number->value, number->unit);
    return true;
}

bool cell_number_parse(const char *cell, char mark, CellNumber *number)
{
    *number = (CellNumber){NAN, "", NAN};
    if ((mark == '.' && parse_number(cell, &number->value)) || cell_is_blank(cell)) {
        number->value = *cell && !cell_is_blank(cell) ? number->value : NAN;
        return true;
    }
    g_autoptr(GString) plain = g_string_new(NULL);
    const char *rest = respell(cell, mark, plain);
    if (!parse_number(plain->str, &number->value))
        return false;
    if (!*rest)
        return true;

    const char *sign = strstr(rest, "±") ? "±" : "+/-";
    const char *at = strstr(cell, sign);
    if (at)
        return parse_with_spread(cell, at, at + strlen(sign), mark, number);

    /* "1:22.6", and "1m22.6s" as the shell's time prints it. */
    CellNumber seconds;
    if (*rest == 'm' && g_ascii_isdigit(rest[1]) && cell_number_parse(rest + 1, mark, &seconds) &&
        g_str_equal(seconds.unit, "s")) {
        *number = (CellNumber){60 * number->value + seconds.value, "s", NAN};
        return true;
    }
    if (*rest == ':' && strspn(rest + 1, digits) == 2 && rest[3] == mark &&
        cell_number_parse(rest + 1, mark, &seconds) && !*seconds.unit) {
        *number = (CellNumber){60 * number->value + seconds.value, "s", NAN};
        return true;
    }
    rest += strspn(rest, " ");
    g_strlcpy(number->unit, rest, sizeof number->unit);
    return text_is_unit(rest);
}

bool cell_is_number(const char *cell)
{
    CellNumber number;
    return strpbrk(cell, digits) && !cell_is_blank(cell) &&
           (cell_number_parse(cell, '.', &number) || cell_number_parse(cell, ',', &number));
}
