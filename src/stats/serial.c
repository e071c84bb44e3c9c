#include "stats/serial.h"

#include <glib.h>
#include <gsl/gsl_statistics_double.h>

double serial_rank_correlation(const double *values, size_t n, size_t max_pairs)
{
    size_t stride = (n - 2) / max_pairs + 1;
    size_t pairs = (n - 2) / stride + 1;
    g_autofree double *work = g_new(double, 2 * pairs);
    return gsl_stats_spearman(values, stride, values + 1, stride, pairs, work);
}
