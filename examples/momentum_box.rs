//! A box with momentum: flick the mouse to push it.

use allegretto::prelude::*;
use macroquad::prelude::*;

const SIDE: f32 = 10.0;
/// How far the box's corner can go in the 640×480 window.
const ROOM: Vec2 = vec2(640.0 - SIDE, 480.0 - SIDE);

fn main() -> Result<(), allegretto::Error> {
    allegretto::run(Window::new("momentum_box", 640, 480), async |events| {
        play(events, &mut vec2(100.0, 100.0)).await
    })
}

/// The whole game. Tests run it too, on a virtual clock, and then look at `position`.
pub async fn play(mut events: Events, position: &mut Vec2) -> GameResult {
    let mut velocity = Vec2::ZERO;
    grab(&mut events, true);
    events.clock().start(Rate::hz(30)?);
    loop {
        let grabbed = events.pointer_mode() == PointerMode::Relative;
        match events.next().await {
            Event::MouseAxes(mouse) => velocity += vec2(mouse.dx, mouse.dy) * 0.1,
            Event::Tick(_) => {
                // Mirrors at both edges repeat every two rooms, however hard the flick.
                let unfolded = (*position + velocity).rem_euclid(2.0 * ROOM);
                let mirrored = unfolded.cmpgt(ROOM);
                *position = Vec2::select(mirrored, 2.0 * ROOM - unfolded, unfolded);
                velocity = Vec2::select(mirrored, -velocity, velocity) * 0.9;
            }
            Event::Redraw(_) => {
                clear_background(Color::from_hex(0x14141c));
                let help = "Mouse: push the box   Tab: free or grab the pointer   Esc: quit";
                draw_text(help, 10.0, 470.0, 20.0, GRAY);
                draw_rectangle(position.x, position.y, SIDE, SIDE, Color::from_hex(0xff0000));
            }
            Event::KeyDown(down) if down.key == Key::Tab => grab(&mut events, !grabbed),
            Event::KeyDown(down) if down.key == Key::Escape => return Ok(()),
            Event::Close => return Ok(()),
            _ => {}
        }
    }
}

fn grab(events: &mut Events, on: bool) {
    events.set_pointer_mode(if on { PointerMode::Relative } else { PointerMode::Free });
    events.show_cursor(!on);
}
