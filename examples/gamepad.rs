//! Every gamepad's sticks and buttons, live. With no pad, the keyboard drives an injected one.
//!
//! For real pads on a desktop, run it with `--features gamepad`.

use std::time::Duration;

use allegretto::PadButton::*;
use allegretto::prelude::*;
use allegretto::{InjectError, Pad};
use macroquad::prelude::*;

/// The device number of the injected pad, which no real one has.
const KEYS: u32 = 1000;
const REST: Color = Color::from_hex(0x3c3c50);

/// Where each round button is, from the middle of its pad.
#[rustfmt::skip]
const BUTTONS: [(PadButton, f32, f32); 13] = [
    (North, 105.0, -32.0), (West, 83.0, -10.0), (East, 127.0, -10.0), (South, 105.0, 12.0),
    (DPadUp, -105.0, -32.0), (DPadLeft, -127.0, -10.0), (DPadRight, -83.0, -10.0),
    (DPadDown, -105.0, 12.0), (Select, -30.0, -30.0), (Mode, 0.0, -30.0), (Start, 30.0, -30.0),
    (LeftShoulder, -60.0, -62.0), (RightShoulder, 60.0, -62.0),
];

fn main() -> Result<(), allegretto::Error> {
    allegretto::run(Window::new("gamepad", 640, 480), async |mut events| {
        events.inject(Input::Pad(KEYS, true))?;
        loop {
            match events.next().await {
                Event::KeyDown(down) if down.key == Key::Escape => return Ok(()),
                Event::KeyDown(_) | Event::KeyUp(_) if real_pads(&events) == 0 => drive(&events)?,
                Event::PadConnected(_) | Event::PadDisconnected(_) => {
                    events.inject(Input::Pad(KEYS, real_pads(&events) == 0))?;
                }
                Event::PadDown(down) if down.button == South => {
                    events.rumble(down.pad, 0.8, 0.4, Duration::from_millis(200));
                }
                Event::Redraw(_) => draw(&events),
                Event::Close => return Ok(()),
                _ => {}
            }
        }
    })
}

/// Only a real pad has a name.
fn real_pads(events: &Events) -> usize {
    events.input().pads().filter_map(|(slot, _)| events.pad_name(slot)).count()
}

/// States the whole injected pad. What has not changed gives no event.
fn drive(events: &Events) -> Result<(), InjectError> {
    let held = |key| events.keyboard().held(key);
    let axis = |less, more| f32::from(held(more)) - f32::from(held(less));
    events.inject(Input::PadAxis(KEYS, PadAxis::LeftX, axis(Key::Left, Key::Right)))?;
    events.inject(Input::PadAxis(KEYS, PadAxis::LeftY, axis(Key::Up, Key::Down)))?;
    events.inject(Input::PadAxis(KEYS, PadAxis::RightTrigger, held(Key::Enter).into()))?;
    events.inject(Input::PadButton(KEYS, South, held(Key::Space)))
}

fn draw(events: &Events) {
    clear_background(Color::from_hex(0x14141c));
    let help = match real_pads(events) {
        0 => "Arrows: stick   Space: button   Enter: trigger   Esc: quit",
        _ => "South (A or Cross): rumble   Esc: quit",
    };
    draw_text(help, 10.0, 470.0, 20.0, GRAY);
    // One pad fills the window; more share it in a grid.
    let across = (events.input().pads().count() as f32).sqrt().ceil();
    let (cell, scale) = (vec2(640.0, 450.0) / across, 2.0 / across);
    for (place, (slot, pad)) in events.input().pads().enumerate() {
        let corner = cell * vec2(place as f32 % across, (place as f32 / across).floor());
        let name = events.pad_name(slot).unwrap_or("the keyboard, until a pad comes".into());
        draw_text(format!("{slot}: {name}"), corner.x + 10.0, corner.y + 24.0, 20.0, LIGHTGRAY);
        draw_pad(pad, corner + cell / 2.0, scale);
    }
}

fn draw_pad(pad: &Pad, middle: Vec2, scale: f32) {
    let lit = |button| if pad.held(button) { GREEN } else { REST };
    let disc = |at: Vec2, radius: f32, colour| {
        let at = middle + at * scale;
        draw_poly(at.x, at.y, 40, radius * scale, 0.0, colour);
    };
    for (button, x, y) in BUTTONS {
        disc(vec2(x, y), 11.0, lit(button));
    }
    let sides =
        [(Side::Left, -1.0, LeftStick, LeftTrigger), (Side::Right, 1.0, RightStick, RightTrigger)];
    for (side, sign, stick, trigger) in sides {
        let centre = vec2(42.0 * sign, 45.0);
        disc(centre, 36.0, lit(stick));
        let knob = if side == Side::Left { SKYBLUE } else { ORANGE };
        disc(centre + Vec2::from(pad.stick(side)) * 26.0, 10.0, knob);
        let bar = middle + vec2(110.0 * sign - 28.0, -69.0) * scale;
        let pulled = if pad.held(trigger) { GREEN } else { LIGHTGRAY };
        for (part, colour) in [(1.0, REST), (pad.trigger(side), pulled)] {
            draw_rectangle(bar.x, bar.y, 56.0 * part * scale, 14.0 * scale, colour);
        }
    }
}
