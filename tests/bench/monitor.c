/* A model of a monitor with vsync, which Xvfb lacks. Loaded in place of libGL, it makes a program's
 * swaps wait as a driver's would, and adds a line to its output that says when each frame shows.
 *
 * MONITOR_HZ is the rate. Refreshes are the multiples of its period, in whole microseconds of the
 * monotonic clock: the same ones that Xvfb reports when it is given that rate.
 * With MONITOR_STRICT set, a swap waits for its own frame to show; otherwise for the one before.
 *
 * With no MONITOR_HZ a compositor is the monitor. Nothing waits, and each frame gets its number in its
 * line and in its lower left pixel, by which the composed picture tells which frame it shows. */
#define _GNU_SOURCE
#include <GL/gl.h>
#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef void (*Function)(void);

static void *from_glx(const char *name) {
    return dlsym(dlopen("libGLX.so.0", RTLD_NOW), name);
}

static long long micros(clockid_t clock) {
    struct timespec t;
    clock_gettime(clock, &t);
    return t.tv_sec * 1000000LL + t.tv_nsec / 1000;
}

static void sleep_until(long long time) {
    struct timespec t = {.tv_sec = time / 1000000, .tv_nsec = time % 1000000 * 1000};
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &t, NULL) == EINTR) continue;
}

static void number_frame(void) {
    static int count;
    count++;
    glPushAttrib(GL_SCISSOR_BIT | GL_COLOR_BUFFER_BIT);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 1, 1);
    glClearColor((count >> 16 & 255) / 255.0, (count >> 8 & 255) / 255.0, (count & 255) / 255.0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glPopAttrib();
    dprintf(1, "{\"type\":\"picture\",\"count\":%d}\n", count);
}

void glXSwapBuffers(void *display, unsigned long window) {
    static void (*real_swap)(void *, unsigned long);
    /* The number of the refresh that shows the newest frame. */
    static long long newest;
    if (!real_swap) real_swap = from_glx("glXSwapBuffers");
    if (!getenv("MONITOR_HZ")) {
        number_frame();
        real_swap(display, window);
        return;
    }
    long long period = 1000000 / atoi(getenv("MONITOR_HZ")), previous = newest;

    /* A frame can show only once it is rendered. */
    glFinish();
    long long now = micros(CLOCK_MONOTONIC), wall = micros(CLOCK_REALTIME);
    newest = 1 + (now / period > previous ? now / period : previous);
    dprintf(1, "{\"type\":\"picture\",\"now_us\":%lld}\n", wall + newest * period - now);
    real_swap(display, window);
    sleep_until((getenv("MONITOR_STRICT") ? newest : previous) * period);
}

Function glXGetProcAddressARB(const char *name) {
    Function (*look_up)(const char *) = from_glx("glXGetProcAddressARB");
    return strcmp(name, "glXSwapBuffers") == 0 ? (Function)glXSwapBuffers : look_up(name);
}

Function glXGetProcAddress(const char *name) __attribute__((alias("glXGetProcAddressARB")));
