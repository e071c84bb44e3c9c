#include "unit.h"

#include "model/date.h"

/* 2027-01-25, at midnight and at 14:30:05 UTC. */
static const gint64 midnight = 1800835200;
static const gint64 afternoon = 1800887405;

static void assert_means(const char *text, DateOrder order, gint64 seconds)
{
    gint64 time;
    ck_assert_msg(date_parse_in_order(text, order, &time), "'%s' is not read", text);
    ck_assert_msg(time == seconds * G_USEC_PER_SEC, "'%s' is off by %g s", text,
                  (double)time / G_USEC_PER_SEC - (double)seconds);
}

TEST(a_day_has_many_spellings)
{
    const char *const texts[] = {
        "2027-01-25", "20270125",    "2027/01/25", "2027.1.25",        "25.01.2027",
        "25/01/2027", "1/25/2027",   "25-Jan-27",  "25 January 2027",  "Jan 25th, 2027",
        "25-01-2027", "2027 Jan 25", "1800835200", "Mon, 25 Jan 2027",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        assert_means(texts[i], DATE_ORDER_UNKNOWN, midnight);
}

TEST(a_moment_has_many_spellings_and_zones)
{
    const char *const texts[] = {
        "2027-01-25T14:30:05Z",
        "2027-01-25 14:30:05",
        "20270125T143005Z",
        "2027-01-25T20:00:05+05:30",
        "2027-01-25 15:30:05 +0100",
        "2027-01-26 00:30:05 +10",
        "1/25/2027 2:30:05 PM",
        "25.01.2027 14:30:05",
        "Mon Jan 25 14:30:05 UTC 2027",
        "Mon Jan 25 06:30:05 2027 -0800",
        "Mon, 25 Jan 2027 14:30:05 GMT",
        "2027-01-25_14-30-05",
        "20270125_143005",
        "20270125-143005",
        "1800887405000",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        assert_means(texts[i], DATE_ORDER_UNKNOWN, afternoon);
}

TEST(twelve_o_clock_starts_its_half_of_the_day)
{
    assert_means("1/25/2027 12:00 AM", DATE_ORDER_UNKNOWN, midnight);
    assert_means("1/25/2027 12:00 PM", DATE_ORDER_UNKNOWN, midnight + 12 * 3600);
}

TEST(fractions_of_a_second_are_kept)
{
    gint64 time;
    ck_assert(date_parse("2027/01/25 14:30:05.25", &time));
    ck_assert_int_eq(time, afternoon * G_USEC_PER_SEC + 250000);
}

TEST(an_unclear_date_needs_the_order_of_its_neighbours)
{
    gint64 time;
    ck_assert(!date_parse("01/02/2027", &time));
    assert_means("01/02/2027", DATE_DAY_FIRST, midnight + 7 * 86400);
    assert_means("01/02/27", DATE_MONTH_FIRST, midnight - 23 * 86400);
    assert_means("01/01/2027", DATE_ORDER_UNKNOWN, midnight - 24 * 86400);
    assert_means("25/01/2027", DATE_MONTH_FIRST, midnight);
}

TEST(only_some_dates_prove_an_order)
{
    ck_assert_int_eq(date_order_of("25/01/2027"), DATE_DAY_FIRST);
    ck_assert_int_eq(date_order_of("01.02.2027"), DATE_DAY_FIRST);
    ck_assert_int_eq(date_order_of("1/25/2027 9:00"), DATE_MONTH_FIRST);
    ck_assert_int_eq(date_order_of("01/02/2027"), DATE_ORDER_UNKNOWN);
    ck_assert_int_eq(date_order_of("2027-01-25"), DATE_ORDER_UNKNOWN);
    ck_assert_int_eq(date_order_of("25 Jan 2027"), DATE_ORDER_UNKNOWN);
    ck_assert_int_eq(date_order_of("sort"), DATE_ORDER_UNKNOWN);
}

TEST(lookalikes_are_no_dates)
{
    const char *const texts[] = {
        NULL,         "",           "1.2.10",     "27-01-05",         "10.0.0.1",
        "14:30:05",   "2027-02-30", "2027-13-01", "2027-01-25 25:00", "9fceb02",
        "12345678",   "1234.5",     "may",        "2027-01-25 pm",    "99999999999999999999/1/1",
        "64x64x2027",
    };
    gint64 time;
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        ck_assert_msg(!date_parse(texts[i], &time), "'%s' is read as a date", texts[i]);
}
