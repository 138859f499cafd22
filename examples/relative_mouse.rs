//! The mouse as a place, which stops at the window's edges, and as a distance, which does not.

use allegretto::prelude::*;
use macroquad::prelude::*;

const SIDE: f32 = 24.0;

fn main() -> Result<(), allegretto::Error> {
    allegretto::run(Window::new("relative_mouse", 640, 480).resizable(), async |events| {
        play(events, &mut vec2(320.0, 240.0)).await
    })
}

/// The whole program. Tests run it too, with no window, and then look at the square's `centre`.
pub async fn play(mut events: Events, centre: &mut Vec2) -> GameResult {
    let mut cursor = true;
    loop {
        let relative = events.pointer_mode() == PointerMode::Relative;
        let size = vec2(events.size().width, events.size().height);
        match events.next().await {
            // Neither a grab nor a resize adds to the deltas, so nothing here has to undo a jump.
            Event::MouseAxes(mouse) if relative => {
                *centre = (*centre + vec2(mouse.dx, mouse.dy)).rem_euclid(size);
            }
            Event::MouseAxes(mouse) => *centre = vec2(mouse.x, mouse.y).rem_euclid(size),
            Event::Resize(new) => *centre = centre.min(vec2(new.width, new.height) - 1.0),
            Event::KeyDown(down) => match down.key {
                Key::Space if relative => events.set_pointer_mode(PointerMode::Free),
                Key::Space => events.set_pointer_mode(PointerMode::Relative),
                Key::C => {
                    cursor = !cursor;
                    events.show_cursor(cursor);
                }
                Key::Escape => return Ok(()),
                _ => {}
            },
            Event::Redraw(_) => {
                clear_background(Color::from_hex(0x14141c));
                let (mode, colour) =
                    if relative { ("Relative", GOLD) } else { ("Absolute", SKYBLUE) };
                // What sticks out past one edge comes in at the other.
                let Vec2 { x, y } = (*centre - SIDE / 2.0).rem_euclid(size);
                for (x, y) in [(x, y), (x - size.x, y), (x, y - size.y), (x - size.x, y - size.y)] {
                    draw_rectangle(x, y, SIDE, SIDE, colour);
                }
                let status =
                    format!("{mode} motion, cursor {}", if cursor { "shown" } else { "hidden" });
                draw_text(status, 10.0, 28.0, 32.0, WHITE);
                let help = "Space: absolute or relative   C: show or hide the cursor   Esc: quit";
                draw_text(help, 10.0, size.y - 10.0, 20.0, GRAY);
            }
            Event::Close => return Ok(()),
            _ => {}
        }
    }
}
