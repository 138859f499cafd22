//! Four ways to read the same arrow keys at 30 Hz. Only the key byte both sees every tap and moves
//! evenly while a key is held.

use allegretto::Time;
use allegretto::prelude::*;
use macroquad::prelude::*;

const ARROWS: [(Key, Vec2); 4] =
    [(Key::Left, Vec2::NEG_X), (Key::Right, Vec2::X), (Key::Up, Vec2::NEG_Y), (Key::Down, Vec2::Y)];
const MODES: [(&str, &str, Color); 4] = [
    ("sampled", "misses short taps", PINK),
    ("KeyDown", "ignores holding", SKYBLUE),
    ("KeyChar", "waits, then repeats", GOLD),
    ("key byte", "taps and holds", GREEN),
];
/// The timeline's speed, in pixels a second.
const SCROLL: f32 = 270.0;

/// The box of one way of reading keys.
#[derive(Default)]
pub struct Mover {
    /// From the middle of its panel.
    pub at: Vec2,
    /// How many presses it noticed.
    pub taps: u32,
    steps: Vec<Time>,
}

impl Mover {
    fn step(&mut self, key: Key, time: Time, taps: u32) {
        if let Some((_, way)) = ARROWS.iter().find(|(arrow, _)| *arrow == key) {
            self.at = (self.at + *way * 4.0).clamp(Vec2::splat(-64.0), Vec2::splat(64.0));
            self.taps += taps;
            self.steps.push(time);
        }
    }
}

/// One stretch of time for which an arrow was held.
struct Press {
    key: Key,
    down: Time,
    up: Time,
}

fn main() -> Result<(), allegretto::Error> {
    allegretto::run(Window::new("key_modes", 640, 480), async |events| {
        play(events, &mut Default::default()).await
    })
}

/// The whole program. Tests run it too, on a virtual clock.
pub async fn play(mut events: Events, movers: &mut [Mover; 4]) -> GameResult {
    let (mut ticks, mut presses) = (Vec::new(), Vec::new());
    let mut before = *events.keyboard();
    events.clock().start(Rate::hz(30)?);
    loop {
        let event = events.next().await;
        let (keys, time) = (events.keyboard(), events.time());
        let [sampled, key_down, key_char, key_byte] = movers;
        match event {
            Event::Tick(_) => {
                for key in keys.all(Keyboard::held) {
                    sampled.step(key, time, u32::from(!before.held(key)));
                }
                before = *keys;
                for key in keys.all(Keyboard::down) {
                    key_byte.step(key, time, keys.presses(key));
                }

                let recent = |then: &Time| (time - *then).as_secs() < 3;
                ticks.push(time);
                ticks.retain(recent);
                presses.retain(|press: &Press| recent(&press.up));
                movers.iter_mut().for_each(|mover| mover.steps.retain(recent));
            }
            Event::KeyDown(down) if down.key == Key::Escape => return Ok(()),
            Event::KeyDown(down) if ARROWS.iter().any(|&(key, _)| key == down.key) => {
                key_down.step(down.key, time, 1);
                presses.push(Press { key: down.key, down: time, up: Time::NEVER });
            }
            Event::KeyChar(typed) => key_char.step(typed.key, time, u32::from(!typed.repeat)),
            Event::KeyUp(up) => {
                if let Some(press) = presses.iter_mut().rfind(|press| press.key == up.key) {
                    press.up = time;
                }
            }
            Event::Redraw(_) => draw(movers, &ticks, &presses, time),
            Event::Close => return Ok(()),
            _ => {}
        }
    }
}

fn draw(movers: &[Mover; 4], ticks: &[Time], presses: &[Press], now: Time) {
    clear_background(Color::from_hex(0x14141c));
    let x = |time: Time| (628.0 - (now - time).as_secs_f32() * SCROLL).round();
    let bar = |from: Time, to: Time, y: f32, colour: Color| {
        let left = x(from).max(92.0);
        draw_rectangle(left, y, (x(to) + 2.0 - left).max(0.0), 16.0, colour);
    };
    for &tick in ticks.iter().filter(|&&tick| x(tick) >= 92.0) {
        draw_rectangle(x(tick), 290.0, 1.0, 146.0, Color::from_hex(0x34344a));
    }
    draw_text("The last two seconds, with a line at each tick", 92.0, 282.0, 16.0, GRAY);
    draw_text("presses", 10.0, 313.0, 20.0, WHITE);
    presses.iter().for_each(|press| bar(press.down, press.up, 300.0, WHITE));

    for (index, (mover, (name, habit, colour))) in movers.iter().zip(MODES).enumerate() {
        let (left, row) = (10.0 + 157.0 * index as f32, 328.0 + 28.0 * index as f32);
        draw_text(name, left, 30.0, 32.0, colour);
        draw_text(habit, left, 52.0, 16.0, LIGHTGRAY);
        draw_rectangle(left, 62.0, 148.0, 148.0, Color::from_hex(0x22222e));
        draw_rectangle(left + 66.0 + mover.at.x, 128.0 + mover.at.y, 16.0, 16.0, colour);
        draw_text(format!("{} taps", mover.taps), left, 240.0, 32.0, WHITE);
        draw_text(name, 10.0, row + 13.0, 20.0, colour);
        mover.steps.iter().for_each(|&step| bar(step, step, row, colour));
    }
    draw_text(
        "Arrows: tap them as briefly as you can, then hold one   Esc: quit",
        10.0,
        470.0,
        20.0,
        GRAY,
    );
}
