/* What the C peers share: options, the lines of event_log, and the loads' sizes. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { WIDTH = 640, HEIGHT = 480, BATCH = 100 };

static int arg_count;
static char **args;

static inline int find_option(const char *name) {
    for (int i = 1; i < arg_count; i++)
        if (strcmp(args[i], name) == 0) return i;
    return 0;
}

static inline double option(const char *name, double otherwise) {
    int i = find_option(name);
    return i && i + 1 < arg_count ? atof(args[i + 1]) : otherwise;
}

static inline double seconds(clockid_t clock) {
    struct timespec t;
    clock_gettime(clock, &t);
    return t.tv_sec + t.tv_nsec / 1e9;
}

static inline long long now_us(void) {
    struct timespec t;
    clock_gettime(CLOCK_REALTIME, &t);
    return t.tv_sec * 1000000LL + t.tv_nsec / 1000;
}

/* How long this redraw should take: --draw-ms, and --spike-ms more once a second. */
static inline double draw_seconds(void) {
    static double next_spike;
    double now = seconds(CLOCK_MONOTONIC), millis = option("--draw-ms", 0);
    if (now >= next_spike) next_spike = now + 1, millis += option("--spike-ms", 0);
    return millis / 1000;
}

#define LINE(now, type, format, ...) \
    (printf("{\"type\":\"%s\",\"now_us\":%lld" format "}\n", type, now, ##__VA_ARGS__), fflush(stdout))

#define FIGURE(name, value) LINE(now_us(), "figure", ",\"name\":\"%s\",\"value\":%f", name, (double)(value))

#define REQUIRE(ok) ((ok) ? (void)0 : (fprintf(stderr, "failed: %s\n", #ok), exit(1)))

/* Periods run evenly from a sixtieth of a second to one second. */
static inline double mixed_period(int i, int timers) {
    return 1.0 / 60 + (1 - 1.0 / 60) * i / timers;
}
