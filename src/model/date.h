/* Dates as people and tools spell them. One without a zone is taken as UTC. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Microseconds since 1970, from ISO 8601, 2027/01/05, 05.01.2027, 25/01/2027, a date with an
 * English month name (git, date(1), mail) or Unix time; each may have a time of day.
 * False for 01/02/2027, which could be either of two days. */
bool date_parse(const char *text, gint64 *microseconds);

typedef enum { DATE_ORDER_UNKNOWN, DATE_DAY_FIRST, DATE_MONTH_FIRST } DateOrder;

/* The order that this date proves for its neighbours, as 25/01/2027 does. */
DateOrder date_order_of(const char *text);

/* Like date_parse(), but reads 01/02/2027 in the given order. */
bool date_parse_in_order(const char *text, DateOrder order, gint64 *microseconds);
