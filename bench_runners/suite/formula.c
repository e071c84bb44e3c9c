#include "bench_runners/suite/formula.h"

#include "bench_runners/base/failure.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 32 };

typedef struct {
    const char *text;
    double n;
    int depth;
} Reader;

static const char *after_spaces(const char *text)
{
    return text + strspn(text, " \t");
}

bool text_take(const char **text, const char *word)
{
    size_t length = strlen(word);
    if (strncmp(*text, word, length) != 0 ||
        (isalpha((unsigned char)*word) && isalnum((unsigned char)(*text)[length])))
        return false;
    *text = after_spaces(*text + length);
    return true;
}

bool text_unexpected(const char *text, const char *expected)
{
    if (!*text)
        return failure("expected %s, but the line ends", expected);
    return failure("expected %s at '%s'", expected, text);
}

static bool read_sum(Reader *reader, double *value);

static bool read_parentheses(Reader *reader, double *value)
{
    if (!text_take(&reader->text, "("))
        return text_unexpected(reader->text, "a number, n or '('");
    if (++reader->depth > MAX_DEPTH)
        return failure("too many parentheses");
    if (!read_sum(reader, value))
        return false;
    reader->depth--;
    return text_take(&reader->text, ")") || text_unexpected(reader->text, "')'");
}

static bool read_factor(Reader *reader, double *value)
{
    double sign = text_take(&reader->text, "-") ? -1 : 1;
    if (text_take(&reader->text, "n")) {
        *value = reader->n;
    } else if (isdigit((unsigned char)*reader->text) || *reader->text == '.') {
        if (*reader->text == '0' && isdigit((unsigned char)reader->text[1]))
            return failure("'%.3s' starts with 0; numbers take no thousands separator",
                           reader->text);
        char *end;
        *value = strtod(reader->text, &end);
        if (end == reader->text)
            return text_unexpected(end, "a number");
        reader->text = after_spaces(end);
    } else {
        bool up = text_take(&reader->text, "ceil");
        bool down = !up && text_take(&reader->text, "floor");
        if (!read_parentheses(reader, value))
            return false;
        *value = up ? ceil(*value) : down ? floor(*value) : *value;
    }
    *value *= sign;
    return true;
}

static bool read_product(Reader *reader, double *value)
{
    if (!read_factor(reader, value))
        return false;
    for (;;) {
        bool divides = text_take(&reader->text, "/");
        if (!divides && !text_take(&reader->text, "*"))
            return true;
        double factor = 0;
        if (!read_factor(reader, &factor))
            return false;
        *value = divides ? *value / factor : *value * factor;
    }
}

static bool read_sum(Reader *reader, double *value)
{
    *value = 0;
    /* A minus sign is left for the next factor. */
    do {
        double term = 0;
        if (!read_product(reader, &term))
            return false;
        *value += term;
    } while (text_take(&reader->text, "+") || *reader->text == '-');
    return true;
}

bool formula_read(const char **text, double n, double *value)
{
    Reader reader = {*text, n, 0};
    if (!read_sum(&reader, value))
        return false;
    *text = reader.text;
    return isfinite(*value) || failure("the formula has no finite value");
}
