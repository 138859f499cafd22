//! The plain macroquad peer: input once a frame, and an accumulator for the ticks.

use std::fmt::Display;
use std::thread::sleep;
use std::time::{Duration, Instant, UNIX_EPOCH};

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyMods};
use macroquad::prelude::*;

/// Unless it is told that there is vsync, the peer sleeps as a common monitor would make it.
const DISPLAY_HZ: f64 = 59.94;

fn line(kind: &str, fields: impl Display) {
    let now = UNIX_EPOCH.elapsed().unwrap().as_micros();
    println!(r#"{{"type":"{kind}","now_us":{now}{fields}}}"#);
}

fn option(name: &str, otherwise: f64) -> f64 {
    let value = std::env::args().skip_while(|arg| arg != name).nth(1);
    value.map_or(otherwise, |value| value.parse().expect("a number"))
}

/// Reads the subscriber's feed: unlike `is_key_pressed`, it keeps every tap of a frame.
struct Logger {
    pointer: Option<Vec2>,
}

impl EventHandler for Logger {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, _: KeyMods, repeat: bool) {
        if !repeat {
            line("key_down", format_args!(r#","key":"{key:?}""#));
        }
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        line("key_up", format_args!(r#","key":"{key:?}""#));
    }

    fn char_event(&mut self, _: char, _: KeyMods, _: bool) {
        line("key_char", "");
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        let at = vec2(x, y);
        let Vec2 { x: dx, y: dy } = at - self.pointer.replace(at).unwrap_or(at);
        line("mouse_axes", format_args!(r#","x":{x},"y":{y},"dx":{dx},"dy":{dy}"#));
    }

    fn mouse_button_down_event(&mut self, _: MouseButton, _: f32, _: f32) {
        line("mouse_button_down", "");
    }

    fn mouse_button_up_event(&mut self, _: MouseButton, _: f32, _: f32) {
        line("mouse_button_up", "");
    }
}

fn window() -> Conf {
    Conf {
        window_title: "event_log".into(),
        window_width: 640,
        window_height: 480,
        ..Conf::default()
    }
}

#[macroquad::main(window)]
async fn main() {
    let (hz, draw_ms) = (option("--hz", 60.0), option("--draw-ms", 0.0));
    let vsync = std::env::args().any(|argument| argument == "--vsync");
    let feed = register_input_subscriber();
    let mut logger = Logger { pointer: None };
    let (mut owed, mut count) = (0.0, 0u64);
    let start = Instant::now();
    line("ready", "");
    loop {
        repeat_all_miniquad_input(&mut logger, feed);
        clear_input_queue();
        owed += f64::from(get_frame_time()) * hz;
        while owed >= 1.0 {
            owed -= 1.0;
            count += 1;
            line("tick", format_args!(r#","count":{count},"skipped":0"#));
        }

        line("redraw", "");
        sleep(Duration::from_secs_f64(draw_ms / 1000.0));
        clear_background(Color::from_rgba(20, 20, 30, 255));
        draw_text("Events go to standard output.", 20.0, 30.0, 20.0, WHITE);

        if !vsync {
            let frames = start.elapsed().as_secs_f64() * DISPLAY_HZ;
            sleep(Duration::from_secs_f64((1.0 - frames.fract()) / DISPLAY_HZ));
        }
        next_frame().await;
    }
}
