/* The Allegro 5 peer: one queue, a timer, and a draw once the queue is empty. */
#include <allegro5/allegro.h>
#include <allegro5/allegro_font.h>

#include "peer.h"

static ALLEGRO_EVENT_QUEUE *queue;
static ALLEGRO_EVENT_SOURCE source;
static long user_events;

static void emit(long number) {
    ALLEGRO_EVENT event = {.user = {.type = ALLEGRO_GET_EVENT_TYPE('u', 's', 'e', 'r'), .data1 = number}};
    REQUIRE(al_emit_user_event(&source, &event, NULL));
}

static void *produce(ALLEGRO_THREAD *thread, void *unused) {
    for (long i = 0; i < user_events; i++) emit(i);
    return NULL;
}

static void pass_user_events(void) {
    ALLEGRO_EVENT event;
    al_init_user_event_source(&source);
    al_register_event_source(queue, &source);

    double start = seconds(CLOCK_MONOTONIC);
    for (long i = 0; i < user_events; i += BATCH) {
        for (long j = i; j < i + BATCH; j++) emit(j);
        for (long j = i; j < i + BATCH; j++) REQUIRE(al_get_next_event(queue, &event) && event.user.data1 == j);
    }
    FIGURE("one thread", user_events / (seconds(CLOCK_MONOTONIC) - start));

    start = seconds(CLOCK_MONOTONIC);
    ALLEGRO_THREAD *thread = al_create_thread(produce, NULL);
    al_start_thread(thread);
    for (long i = 0; i < user_events; i++) {
        al_wait_for_event(queue, &event);
        REQUIRE(event.user.data1 == i);
    }
    FIGURE("two threads", user_events / (seconds(CLOCK_MONOTONIC) - start));
    al_destroy_thread(thread);
}

static ALLEGRO_TIMER *start_timer(double period) {
    ALLEGRO_TIMER *timer = al_create_timer(period);
    al_register_event_source(queue, al_get_timer_event_source(timer));
    al_start_timer(timer);
    return timer;
}

static double events_per_second(double span) {
    ALLEGRO_EVENT event;
    long count = 0;
    double end = al_get_time() + span;
    do {
        al_wait_for_event(queue, &event);
        count++;
    } while (event.any.timestamp < end);
    return count / span;
}

static void run_timers(int timers) {
    for (int i = 0; i < timers; i++) start_timer(mixed_period(i, timers));
    /* After a second every timer has fired, and the start's backlog is gone. */
    events_per_second(1);
    double span = option("--seconds", 1), cpu = seconds(CLOCK_PROCESS_CPUTIME_ID);
    FIGURE("events", events_per_second(span));
    FIGURE("cpu", (seconds(CLOCK_PROCESS_CPUTIME_ID) - cpu) / span);
}

static void log_events(void) {
    double hz = option("--hz", 60);
    ALLEGRO_DISPLAY *display = NULL;
    ALLEGRO_FONT *font = NULL;
    if (!find_option("--no-window")) {
        REQUIRE(al_install_keyboard() && al_install_mouse() && al_init_font_addon());
        al_set_new_display_flags(ALLEGRO_GENERATE_EXPOSE_EVENTS);
        al_set_new_window_title("event_log");
        REQUIRE(display = al_create_display(WIDTH, HEIGHT));
        REQUIRE(font = al_create_builtin_font());
        al_register_event_source(queue, al_get_keyboard_event_source());
        al_register_event_source(queue, al_get_mouse_event_source());
        al_register_event_source(queue, al_get_display_event_source(display));
    }
    if (hz > 0) start_timer(1 / hz);
    LINE(now_us(), "ready", "");

    for (bool redraw = true;;) {
        if (display && redraw && al_is_event_queue_empty(queue)) {
            LINE(now_us(), "redraw", "");
            double drawing = draw_seconds();
            if (drawing > 0) al_rest(drawing);
            al_clear_to_color(al_map_rgb(20, 20, 30));
            al_draw_text(font, al_map_rgb(255, 255, 255), 20, 20, 0, "Events go to standard output.");
            al_flip_display();
            redraw = false;
        }
        ALLEGRO_EVENT event;
        al_wait_for_event(queue, &event);
        long long now = now_us();
        switch (event.type) {
        case ALLEGRO_EVENT_TIMER:
            LINE(now, "tick", ",\"count\":%lld,\"skipped\":0", (long long)event.timer.count);
            redraw = true;
            break;
        case ALLEGRO_EVENT_DISPLAY_EXPOSE:
            redraw = true;
            break;
        case ALLEGRO_EVENT_KEY_DOWN:
        case ALLEGRO_EVENT_KEY_UP:
            LINE(now, event.type == ALLEGRO_EVENT_KEY_DOWN ? "key_down" : "key_up", ",\"key\":\"%s\"",
                 al_keycode_to_name(event.keyboard.keycode));
            break;
        case ALLEGRO_EVENT_KEY_CHAR:
            LINE(now, "key_char", "");
            break;
        case ALLEGRO_EVENT_MOUSE_AXES:
            LINE(now, "mouse_axes", ",\"x\":%d,\"y\":%d,\"dx\":%d,\"dy\":%d", event.mouse.x, event.mouse.y,
                 event.mouse.dx, event.mouse.dy);
            break;
        case ALLEGRO_EVENT_MOUSE_BUTTON_DOWN:
            LINE(now, "mouse_button_down", "");
            break;
        case ALLEGRO_EVENT_MOUSE_BUTTON_UP:
            LINE(now, "mouse_button_up", "");
            break;
        case ALLEGRO_EVENT_DISPLAY_CLOSE:
            LINE(now, "close", "");
            return;
        }
    }
}

int main(int argc, char **argv) {
    arg_count = argc, args = argv;
    /* No exit handler: tearing down 10,000 timers is slow, and no part of any measure. */
    REQUIRE(al_install_system(ALLEGRO_VERSION_INT, NULL));
    REQUIRE(queue = al_create_event_queue());
    if ((user_events = option("--user-events", 0)))
        pass_user_events();
    else if (find_option("--timers"))
        run_timers(option("--timers", 0));
    else
        log_events();
    return 0;
}
