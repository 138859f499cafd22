//! A plot of the recent frames, drawn over the game.

use std::fmt::Write;
use std::time::Duration;

use macroquad::prelude::*;

use super::history::{FRAMES, History};
use crate::event_loop::FrameTiming;

const LEFT: f32 = 16.0;
const COLUMN: f32 = 2.0;
const WIDTH: f32 = FRAMES as f32 * COLUMN;
const FLOOR: f32 = 138.0;
/// The plot goes up to this many milliseconds, at `SCALE` pixels each.
const TOP: f32 = 40.0;
const SCALE: f32 = 2.0;
/// Told apart with any kind of colour vision.
const FRAME: Color = Color::from_hex(0x70747c);
const WORK: Color = Color::from_hex(0x56b4e9);
const MISSED: Color = Color::from_hex(0xe8601c);
const PRESS: Color = Color::from_hex(0xf0e442);

#[derive(Default)]
pub(in crate::event_loop) struct Overlay {
    pub(super) history: History,
    text: String,
}

fn millis(time: Duration) -> f32 {
    time.as_secs_f32() * 1e3
}

fn height(time: Duration) -> f32 {
    (millis(time).min(TOP) * SCALE).ceil()
}

impl Overlay {
    pub fn draw(&mut self, timing: FrameTiming) {
        push_camera_state();
        set_default_camera();
        draw_rectangle(LEFT - 8.0, 8.0, WIDTH + 60.0, 180.0, Color::new(0.0, 0.0, 0.0, 0.85));
        self.plot();
        self.label(timing);
        pop_camera_state();
    }

    fn plot(&self) {
        let first = FRAMES - self.history.columns.len();
        let columns = (first..).map(|at| LEFT + at as f32 * COLUMN).zip(&self.history.columns);
        for (x, column) in columns.clone() {
            let bar = |time, colour| {
                draw_rectangle(x, FLOOR - height(time), COLUMN, height(time), colour)
            };
            bar(column.gap, if column.missed { MISSED } else { FRAME });
            bar(column.cost, WORK);
            draw_rectangle(x, FLOOR + 4.0, COLUMN, 4.0 * column.ticks.min(3) as f32, WHITE);
            if column.input {
                draw_rectangle(x, FLOOR + 18.0, COLUMN, 6.0, PRESS);
            }
        }
        for (x, column) in columns {
            if let Some(time) = column.key_to_picture {
                draw_rectangle(x - 1.0, FLOOR - height(time) - 2.0, 4.0, 4.0, PRESS);
            }
        }
    }

    fn label(&mut self, timing: FrameTiming) {
        let key_to_picture = self.history.key_to_picture().map(millis);
        let mut write = |x, y, colour, text: std::fmt::Arguments<'_>| {
            self.text.clear();
            let _ = self.text.write_fmt(text);
            x + draw_text(&self.text, x, y, 16.0, colour).width + 14.0
        };
        let (state, end) = match (timing.shows_at, timing.following) {
            (None, _) => ("refresh unknown", "swap"),
            (_, true) => ("following", "picture"),
            (_, false) => ("exact ticks", "picture"),
        };
        let hz = 1.0 / timing.period.as_secs_f64();
        write(LEFT, 26.0, WHITE, format_args!("{hz:.2} Hz, {state}, {} missed", timing.missed));
        match key_to_picture {
            Some(mean) => write(LEFT, 44.0, PRESS, format_args!("key to {end}: {mean:.1} ms")),
            None => write(LEFT, 44.0, PRESS, format_args!("key to {end}: press one")),
        };
        let right = LEFT + WIDTH + 6.0;
        for mark in [20.0, TOP] {
            draw_rectangle(LEFT, FLOOR - mark * SCALE, WIDTH, 1.0, Color::new(1.0, 1.0, 1.0, 0.25));
            write(right, FLOOR - mark * SCALE + 4.0, LIGHTGRAY, format_args!("{mark} ms"));
        }
        write(right, FLOOR + 11.0, WHITE, format_args!("ticks"));
        write(right, FLOOR + 25.0, PRESS, format_args!("input"));
        let legend = [("frame", LIGHTGRAY), ("work", WORK), ("missed", MISSED), ("key", PRESS)];
        legend
            .iter()
            .fold(LEFT, |x, (name, colour)| write(x, 180.0, *colour, format_args!("{name}")));
    }
}
