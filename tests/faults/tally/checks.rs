//! What must hold of every event, and a transcript of those that came from the X server.

use super::workers::Message;
use allegretto::Time;
use allegretto::prelude::*;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::time::Duration;

/// Of the logic clock.
pub const PERIOD: Duration = Duration::from_millis(20);

#[derive(Default)]
pub struct Checks {
    time: Time,
    /// The last tick's count and time.
    tick: Option<(u64, Time)>,
    timers: BTreeMap<u64, u64>,
    held: BTreeSet<String>,
    counts: BTreeMap<&'static str, u64>,
    // The rest starts afresh with each report.
    transcript: String,
    distance: (f64, f64),
    /// The last number from each sender, then from each injector.
    numbers: [u32; 4],
}

impl Checks {
    pub fn take(&mut self, event: &Event<Message>, events: &Events<Message>) {
        let time = events.time();
        assert!(self.time <= time && time <= events.now(), "{time:?} is out of order");
        self.time = time;
        let origin = match *event {
            Event::Tick(tick) => {
                let (count, last) = self.tick.unwrap_or((0, time - PERIOD * tick.count as u32));
                assert_eq!(tick.count, count + 1 + tick.skipped);
                assert_eq!(time - last, PERIOD * (tick.count - count) as u32, "a tick has drifted");
                self.tick = Some((tick.count, time));
                "timers"
            }
            Event::Timer(tick) => {
                let count = self.timers.insert(tick.id, tick.count).unwrap_or(0);
                assert_eq!(tick.count, count + 1 + tick.skipped, "{tick:?}");
                "timers"
            }
            Event::User(Message::Ended { id, count }) => {
                assert_eq!(self.timers.remove(&id).unwrap_or(0), count, "timer {id}");
                "senders"
            }
            Event::User(Message::Numbered { sender, number }) => {
                self.number(sender, number);
                "senders"
            }
            Event::User(_) => "senders",
            Event::MouseAxes(axes) if axes.dw != 0.0 => {
                self.number(2 + usize::from(axes.dw < 0.0), axes.dw.abs() as u32);
                "injectors"
            }
            Event::PadDown(click) | Event::PadUp(click) => {
                self.pair(&format!("pad {}", click.pad), matches!(event, Event::PadDown(_)));
                "injectors"
            }
            Event::PadConnected(_) => "injectors",
            Event::Redraw(_) => "redraws",
            _ => {
                self.transcribe(event, events);
                "server"
            }
        };
        *self.counts.entry(origin).or_default() += 1;
    }

    fn number(&mut self, thread: usize, number: u32) {
        self.numbers[thread] += 1;
        assert_eq!(number, self.numbers[thread], "from thread {thread}");
    }

    fn pair(&mut self, name: &str, down: bool) {
        let in_turn = if down { self.held.insert(name.into()) } else { self.held.remove(name) };
        assert!(in_turn, "{name} is out of turn");
    }

    /// A press is written with the pointer's place, which pins it among the motion.
    fn transcribe(&mut self, event: &Event<Message>, events: &Events<Message>) {
        let (x, y) = events.mouse().position();
        let mut press = |name, down, held| {
            assert_eq!(held, down, "the state of {name}");
            self.pair(name, down);
            if down { format!("+{name}@{x},{y}") } else { format!("-{name}") }
        };
        let down = matches!(event, Event::KeyDown(_) | Event::MouseDown(_));
        let word = match *event {
            Event::KeyDown(key) | Event::KeyUp(key) => {
                press(key.key.name(), down, events.keyboard().held(key.key))
            }
            Event::MouseDown(click) | Event::MouseUp(click) => {
                press(click.button.name(), down, events.mouse().held(click.button))
            }
            Event::KeyChar(allegretto::KeyChar { char: Some(char), .. }) => char.to_string(),
            Event::MouseAxes(axes) if axes.dz != 0.0 => format!("wheel{}", axes.dz),
            Event::MouseAxes(axes) => {
                self.distance.0 += f64::from(axes.dx);
                self.distance.1 += f64::from(axes.dy);
                return;
            }
            Event::Resize(size) => format!("{}x{}", size.width, size.height),
            Event::SwitchIn => "in".into(),
            Event::SwitchOut => "out".into(),
            _ => return,
        };
        write!(self.transcript, "{word} ").unwrap();
    }

    pub fn report(&mut self, events: &Events<Message>) -> Value {
        json!({
            "type": "report",
            "transcript": std::mem::take(&mut self.transcript),
            "distance": std::mem::take(&mut self.distance),
            "numbers": std::mem::take(&mut self.numbers),
            "held": self.held,
            "macroquad_pointer": macroquad::input::mouse_position(),
            "live_timers": self.timers.len(),
            "ticks": self.tick.map_or(0, |(count, _)| count),
            "counts": self.counts,
            "seconds": events.now().as_secs_f64(),
            "wall_clock": macroquad::miniquad::date::now(),
        })
    }
}
