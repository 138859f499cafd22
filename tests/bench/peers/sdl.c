/* The SDL 3 peer: a timer pushes ticks, the loop waits for events and draws once the queue is empty. */
#include <SDL3/SDL.h>

#include "peer.h"

static Uint32 user_type;
static long user_events;

static bool push(long number) {
    SDL_Event event = {.user = {.type = user_type, .code = number}};
    return SDL_PushEvent(&event);
}

static int produce(void *unused) {
    for (long i = 0; i < user_events; i++)
        while (!push(i)) SDL_DelayNS(50000); /* The queue is full. */
    return 0;
}

static void pass_user_events(void) {
    SDL_Event event;
    double start = seconds(CLOCK_MONOTONIC);
    for (long i = 0; i < user_events;) {
        for (long j = i; j < i + BATCH; j++) REQUIRE(push(j));
        while (SDL_PollEvent(&event)) REQUIRE(event.user.code == i++);
    }
    FIGURE("one thread", user_events / (seconds(CLOCK_MONOTONIC) - start));

    start = seconds(CLOCK_MONOTONIC);
    SDL_Thread *thread = SDL_CreateThread(produce, "producer", NULL);
    for (long i = 0; i < user_events; i++) REQUIRE(SDL_WaitEvent(&event) && event.user.code == i);
    FIGURE("two threads", user_events / (seconds(CLOCK_MONOTONIC) - start));
    SDL_WaitThread(thread, NULL);
}

static double period_ns;
static Uint64 start_ns;

/* SDL counts an interval from the callback, which drifts, so aim each one at the grid. */
static Uint64 tick(void *unused, SDL_TimerID id, Uint64 interval) {
    static long count;
    Uint64 now = SDL_GetTicksNS();
    do push(++count);
    while (start_ns + (Uint64)((count + 1) * period_ns) <= now);
    return start_ns + (Uint64)((count + 1) * period_ns) - now;
}

static bool is_earlier(const SDL_Event *a, const SDL_Event *b) {
    return a->common.timestamp < b->common.timestamp;
}

/* Takes all that waits, and hands it out in the order of the time stamps. */
static bool next_event(SDL_Event *event) {
    enum { MOST = 4096 };
    static SDL_Event sorted[MOST];
    static int count, next;
    if (next == count) {
        for (count = next = 0; count < MOST && SDL_PollEvent(event); count++) {
            int at = count;
            for (; at > 0 && is_earlier(event, &sorted[at - 1]); at--) sorted[at] = sorted[at - 1];
            sorted[at] = *event;
        }
    }
    if (next == count) return false;
    *event = sorted[next++];
    return true;
}

static void log_events(void) {
    double hz = option("--hz", 60);
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    if (!find_option("--no-window")) {
        REQUIRE(SDL_InitSubSystem(SDL_INIT_VIDEO));
        REQUIRE(SDL_CreateWindowAndRenderer("event_log", WIDTH, HEIGHT, 0, &window, &renderer));
    }
    if (hz > 0) {
        period_ns = 1e9 / hz, start_ns = SDL_GetTicksNS();
        REQUIRE(SDL_AddTimerNS(period_ns, tick, NULL));
    }
    LINE(now_us(), "ready", "");

    for (bool redraw = true;;) {
        SDL_Event event;
        if (!next_event(&event)) {
            if (window && redraw && !(SDL_GetWindowFlags(window) & SDL_WINDOW_MINIMIZED)) {
                LINE(now_us(), "redraw", "");
                double drawing = draw_seconds();
                if (drawing > 0) SDL_DelayNS(drawing * 1e9);
                SDL_SetRenderDrawColor(renderer, 20, 20, 30, 255);
                SDL_RenderClear(renderer);
                SDL_SetRenderDrawColor(renderer, 255, 255, 255, 255);
                SDL_RenderDebugText(renderer, 20, 20, "Events go to standard output.");
                SDL_RenderPresent(renderer);
            }
            redraw = false;
            REQUIRE(SDL_WaitEvent(NULL));
            continue;
        }
        long long now = now_us();
        if (event.type == user_type) {
            LINE(now, "tick", ",\"count\":%d,\"skipped\":0", event.user.code);
            redraw = true;
        }
        switch (event.type) {
        case SDL_EVENT_WINDOW_EXPOSED:
            redraw = true;
            break;
        case SDL_EVENT_KEY_DOWN:
        case SDL_EVENT_KEY_UP:
            if (!event.key.repeat)
                LINE(now, event.key.down ? "key_down" : "key_up", ",\"key\":\"%s\"",
                     SDL_GetScancodeName(event.key.scancode));
            if (event.key.down) LINE(now, "key_char", "");
            break;
        case SDL_EVENT_MOUSE_MOTION:
            LINE(now, "mouse_axes", ",\"x\":%g,\"y\":%g,\"dx\":%g,\"dy\":%g", event.motion.x, event.motion.y,
                 event.motion.xrel, event.motion.yrel);
            break;
        case SDL_EVENT_MOUSE_BUTTON_DOWN:
            LINE(now, "mouse_button_down", "");
            break;
        case SDL_EVENT_MOUSE_BUTTON_UP:
            LINE(now, "mouse_button_up", "");
            break;
        case SDL_EVENT_QUIT:
            LINE(now, "close", "");
            return;
        }
    }
}

int main(int argc, char **argv) {
    arg_count = argc, args = argv;
    REQUIRE(SDL_Init(SDL_INIT_EVENTS));
    REQUIRE(user_type = SDL_RegisterEvents(1));
    if ((user_events = option("--user-events", 0)))
        pass_user_events();
    else
        log_events();
    SDL_Quit();
    return 0;
}
