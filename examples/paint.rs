//! Drag to draw. Every motion is an event, so a fast stroke keeps its shape, and no clock runs.

use allegretto::prelude::*;
use macroquad::prelude::*;

const INKS: [Color; 5] = [GOLD, SKYBLUE, PINK, GREEN, ORANGE];

fn main() -> Result<(), allegretto::Error> {
    allegretto::run(Window::new("paint", 640, 480), async |events| {
        play(events, &mut Vec::new()).await
    })
}

/// The whole program. Tests run it too, with no window.
pub async fn play(mut events: Events, strokes: &mut Vec<Vec<Vec2>>) -> GameResult {
    events.set_touch_emulation(TouchEmulation::FingerAsMouse);
    loop {
        match events.next().await {
            Event::MouseDown(click) if click.button == Button::Left => {
                strokes.push(vec![vec2(click.x, click.y)]);
            }
            // The button as it was at this motion, however late the event is read.
            Event::MouseAxes(mouse) if events.mouse().held(Button::Left) => {
                match strokes.last_mut() {
                    Some(stroke) => stroke.push(vec2(mouse.x, mouse.y)),
                    None => strokes.push(vec![vec2(mouse.x, mouse.y)]),
                }
            }
            Event::Redraw(_) => {
                clear_background(Color::from_hex(0x14141c));
                for (stroke, &ink) in strokes.iter().zip(INKS.iter().cycle()) {
                    let mut from = stroke[0];
                    for &to in stroke {
                        draw_line(from.x, from.y, to.x, to.y, 6.0, ink);
                        draw_poly(to.x, to.y, 8, 3.0, 0.0, ink);
                        from = to;
                    }
                }
                draw_text("Drag: draw   C: clear   Esc: quit", 10.0, 470.0, 20.0, GRAY);
            }
            Event::KeyDown(down) if down.key == Key::C => strokes.clear(),
            Event::KeyDown(down) if down.key == Key::Escape => return Ok(()),
            Event::Close => return Ok(()),
            _ => {}
        }
    }
}
