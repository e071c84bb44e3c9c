/* Heat and power policy, where Linux tells them. A virtual machine seldom has these files. */
#include "bench_runners/cpu/parts.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_WORD = 32 };

static bool read_word(const char *directory, const char *name, char word[MAX_WORD])
{
    char *path = format_text("%s/%s", directory, name);
    FILE *file = fopen(path, "r");
    free(path);
    if (!file)
        return false;
    bool found = fscanf(file, "%31s", word) == 1;
    fclose(file);
    return found;
}

void cpu_watch(CpuWatch *watch, Condition *condition)
{
    char word[MAX_WORD];
    if (read_word(watch->directory, "cpufreq/scaling_governor", word))
        snprintf(condition->power, sizeof condition->power, "%s governor", word);
    if (!read_word(watch->directory, "thermal_throttle/package_throttle_count", word))
        return;

    /* The count runs from boot, so only a rise is news. */
    unsigned long long throttles = strtoull(word, NULL, 10);
    condition->slowed = watch->has_looked && throttles > watch->throttles;
    snprintf(condition->thermal, sizeof condition->thermal, "%s",
             condition->slowed ? "throttled" : "nominal");
    watch->throttles = throttles;
    watch->has_looked = true;
}
