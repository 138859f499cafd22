//! Input by asking, once a tick: is this key down, and how often was it pressed?

use allegretto::prelude::*;
use macroquad::prelude::*;

const SIDE: f32 = 25.0;
/// How far the square's corner can go in the 640×480 window.
const ROOM: Vec2 = vec2(640.0 - SIDE, 480.0 - SIDE);

fn main() -> Result<(), allegretto::Error> {
    allegretto::run(Window::new("polling", 640, 480), async |events| {
        play(events, &mut vec2(300.0, 220.0), &mut Vec::new()).await
    })
}

/// The whole game. Tests run it too, on a virtual clock.
pub async fn play(mut events: Events, square: &mut Vec2, circles: &mut Vec<Vec2>) -> GameResult {
    events.clock().start(Rate::hz(60)?);
    loop {
        match events.next().await {
            Event::Tick(_) => {
                let keys = events.keyboard();
                let (x, y) =
                    (keys.direction(Key::Left, Key::Right), keys.direction(Key::Up, Key::Down));
                *square = (*square + vec2(x, y) * 5.0).clamp(Vec2::ZERO, ROOM);
                if keys.pressed(Key::C) {
                    circles.clear();
                }
                for _ in 0..keys.presses(Key::Space) {
                    circles.push(*square + SIDE / 2.0);
                }
                if keys.pressed(Key::Escape) {
                    return Ok(());
                }
            }
            Event::Redraw(_) => {
                clear_background(Color::from_hex(0x14141c));
                for circle in circles.iter() {
                    draw_poly_lines(circle.x, circle.y, 40, 22.0, 0.0, 4.0, SKYBLUE);
                }
                draw_rectangle(square.x, square.y, SIDE, SIDE, GOLD);
                draw_text(format!("Circles: {}", circles.len()), 10.0, 28.0, 32.0, WHITE);
                let help = "Arrows: move   Space: add a circle   C: clear   Esc: quit";
                draw_text(help, 10.0, 470.0, 20.0, GRAY);
            }
            Event::Close => return Ok(()),
            _ => {}
        }
    }
}
