#include "model/date.h"

#include "base/parse.h"

#include <string.h>

/* A date taken apart, before we know which number is the day. */
typedef struct {
    int numbers[3];
    size_t digits[3];
    size_t count;
    int named_month;
    bool dotted;
    bool has_time;
    int hour, minute;
    double seconds;
    int zone_minutes;
} DateParts;

static size_t count_digits(const char *text)
{
    return strspn(text, "0123456789");
}

static int take_integer(const char **at)
{
    int number = 0;
    for (; g_ascii_isdigit(**at); ++*at)
        number = MIN(number, 99999) * 10 + (**at - '0');
    return number;
}

static void take_time(const char **at, DateParts *parts)
{
    parts->has_time = true;
    parts->hour = take_integer(at);
    ++*at;
    parts->minute = take_integer(at);
    if (**at == ':' && g_ascii_isdigit((*at)[1])) {
        char *end;
        parts->seconds = g_ascii_strtod(*at + 1, &end);
        *at = end;
    }
}

static void take_zone(const char **at, DateParts *parts)
{
    int sign = *(*at)++ == '-' ? -1 : 1;
    bool joined = count_digits(*at) == 4;
    int number = take_integer(at);
    int minutes = joined ? number / 100 * 60 + number % 100 : number * 60;
    if (**at == ':') {
        ++*at;
        minutes += take_integer(at);
    }
    parts->zone_minutes = sign * minutes;
}

static bool take_word(const char **at, DateParts *parts)
{
    static const char *const months[] = {"jan january", "feb february", "mar march",
                                         "apr april",   "may",          "jun june",
                                         "jul july",    "aug august",   "sep sept september",
                                         "oct october", "nov november", "dec december"};
    const char *start = *at;
    while (g_ascii_isalpha(**at))
        ++*at;
    g_autofree char *word = g_strndup(start, (size_t)(*at - start));
    for (int month = 0; month < 12; month++) {
        if (is_one_of(word, months[month])) {
            parts->named_month = month + 1;
            return true;
        }
    }
    if (is_one_of(word, "am pm")) {
        parts->hour = parts->hour % 12 + (is_one_of(word, "pm") ? 12 : 0);
        return parts->has_time;
    }
    return is_one_of(word, "t z utc gmt at st nd rd th mon tue wed thu fri sat sun monday "
                           "tuesday wednesday thursday friday saturday sunday");
}

static bool take_part(const char **at, DateParts *parts)
{
    size_t digits = count_digits(*at);
    if (digits && (*at)[digits] == ':' && !parts->has_time) {
        take_time(at, parts);
    } else if (digits) {
        if (parts->count == G_N_ELEMENTS(parts->numbers))
            return false;
        parts->digits[parts->count] = digits;
        parts->numbers[parts->count++] = take_integer(at);
        parts->dotted |= parts->count == 1 && **at == '.';
    } else if (g_ascii_isalpha(**at)) {
        return take_word(at, parts);
    } else if (parts->has_time && (**at == '+' || **at == '-')) {
        take_zone(at, parts);
    } else {
        return strchr(" ,-./_", *(*at)++);
    }
    return true;
}

static bool take_apart(const char *text, DateParts *parts)
{
    *parts = (DateParts){0};
    while (*text)
        if (!take_part(&text, parts))
            return false;
    return parts->count + (parts->named_month > 0) == 3;
}

static DateOrder proven_order(const DateParts *parts)
{
    if (parts->named_month || parts->digits[0] == 4)
        return DATE_ORDER_UNKNOWN;
    if (parts->dotted || parts->numbers[0] > 12)
        return DATE_DAY_FIRST;
    return parts->numbers[1] > 12 ? DATE_MONTH_FIRST : DATE_ORDER_UNKNOWN;
}

static GDateTime *from_parts(const DateParts *parts, DateOrder order)
{
    size_t last = parts->count - 1;
    bool year_first = parts->digits[0] == 4;
    int year = parts->numbers[year_first ? 0 : last];
    int day = parts->numbers[year_first ? last : 0];
    int month = parts->named_month ? parts->named_month : parts->numbers[1];
    if (!year_first && parts->digits[last] != 4) {
        /* With dashes or dots, 27-01-05 and 1.2.10 are as likely something else. */
        if (parts->digits[last] != 2 || !(parts->named_month || order))
            return NULL;
        year += 2000;
    }
    if (!year_first && !parts->named_month) {
        order = proven_order(parts) ? proven_order(parts) : order;
        if (!order && day != month)
            return NULL;
        if (order == DATE_MONTH_FIRST) {
            day = parts->numbers[1];
            month = parts->numbers[0];
        }
    }
    return g_date_time_new_utc(year, month, day, parts->hour, parts->minute, parts->seconds);
}

/* Seconds or milliseconds, from 2001 on. */
static bool parse_unix_time(const char *text, gint64 *microseconds)
{
    size_t digits = count_digits(text);
    double number;
    if ((digits != 10 && digits != 13) || !parse_number(text, &number) || number >= 1e13)
        return false;
    *microseconds = (gint64)(number * (digits == 10 ? 1e6 : 1e3));
    return true;
}

/* With the forms that go into file names: 20270105, 20270105_101500, 2027-01-05_10-15-00. */
static GDateTime *from_iso8601(const char *text)
{
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    size_t day = count_digits(text) == 8 ? 8 : count_digits(text) == 4 ? 10 : 0;
    g_autoptr(GString) standard = g_string_new(text);
    if (day == 8 && standard->len == day) {
        g_string_append(standard, "T000000");
    } else if (day && standard->len == 2 * day - 1 && strchr("_-T ", text[day]) &&
               !strchr(text, ':')) {
        standard->str[day] = 'T';
        g_strdelimit(standard->str + day, "-", ':');
    }
    return g_date_time_new_from_iso8601(standard->str, utc);
}

bool date_parse_in_order(const char *text, DateOrder order, gint64 *microseconds)
{
    if (!text)
        return false;
    DateParts parts = {0};
    g_autoptr(GDateTime) date = from_iso8601(text);
    if (!date && take_apart(text, &parts))
        date = from_parts(&parts, order);
    if (!date)
        return parse_unix_time(text, microseconds);
    gint64 seconds = g_date_time_to_unix(date) - (gint64)60 * parts.zone_minutes;
    *microseconds = seconds * G_USEC_PER_SEC + g_date_time_get_microsecond(date);
    return true;
}

bool date_parse(const char *text, gint64 *microseconds)
{
    return date_parse_in_order(text, DATE_ORDER_UNKNOWN, microseconds);
}

DateOrder date_order_of(const char *text)
{
    DateParts parts;
    return take_apart(text, &parts) ? proven_order(&parts) : DATE_ORDER_UNKNOWN;
}
