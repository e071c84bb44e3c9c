/* For ab.py and bisection.py. "workload N" computes for N steps. "workload load THREADS" keeps
 * that many cores busy on and off, for 0.05 to 1 s at a time, until it is killed. */

#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static atomic_bool busy;
static volatile uint64_t sink;

static uint64_t compute(uint64_t state, long steps)
{
    for (long i = 0; i < steps; i++) {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
    }
    return state;
}

static void rest(long milliseconds)
{
    nanosleep(&(struct timespec){.tv_nsec = milliseconds * 1000000}, NULL);
}

static void *load_one_core(void *unused)
{
    for (;;) {
        if (busy)
            sink = compute(sink | 1, 100000);
        else
            rest(10);
    }
    return unused;
}

int main(int argc, char **argv)
{
    if (argc == 2) {
        sink = compute(1, strtol(argv[1], NULL, 10));
        return EXIT_SUCCESS;
    }
    if (argc != 3 || strcmp(argv[1], "load") != 0)
        return EXIT_FAILURE;
    pthread_t thread;
    for (long threads = strtol(argv[2], NULL, 10); threads > 0; threads--)
        pthread_create(&thread, NULL, load_one_core, NULL);
    for (uint64_t random = 1;; busy = !busy) {
        random = compute(random, 10);
        rest(50 + (long)(random % 950));
    }
}
