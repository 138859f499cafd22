//! Hold a key to charge, and let go to fire. The shortest tap counts as one tick of charge.

use allegretto::prelude::*;
use macroquad::prelude::*;

const GROUND: f32 = 440.0;
/// Ticks to a full charge.
const FULL: u32 = 60;
/// Where the barrel points.
const AIM: Vec2 = vec2(0.6, -0.8);

/// A cannonball. It stays where it lands.
pub struct Shot {
    /// Its centre.
    pub at: Vec2,
    velocity: Vec2,
}

fn main() -> Result<(), allegretto::Error> {
    allegretto::run(Window::new("cannon", 640, 480), async |events| {
        play(events, &mut vec2(60.0, 400.0), &mut Vec::new()).await
    })
}

/// The whole game. Tests run it too, on a virtual clock.
pub async fn play(mut events: Events, cannon: &mut Vec2, shots: &mut Vec<Shot>) -> GameResult {
    events.clock().start(Rate::hz(60)?);
    loop {
        let event = events.next().await;
        let keys = events.keyboard();
        let charge = keys.ticks_held(Key::X).min(FULL) as f32 / FULL as f32;
        match event {
            // An up is `forced` when the window loses the focus: the player did not mean to fire.
            Event::KeyUp(up) if up.key == Key::X && !up.forced => {
                shots.push(Shot { at: *cannon + AIM * 36.0, velocity: AIM * (4.0 + 7.0 * charge) });
            }
            Event::Tick(_) => {
                let (x, y) =
                    (keys.direction(Key::Left, Key::Right), keys.direction(Key::Up, Key::Down));
                *cannon = (*cannon + vec2(x, y) * 3.0).clamp(vec2(30.0, 60.0), vec2(610.0, 410.0));
                for shot in shots.iter_mut().filter(|shot| shot.at.y < GROUND) {
                    shot.velocity.y += 0.25;
                    shot.at = (shot.at + shot.velocity).min(vec2(f32::MAX, GROUND));
                }
                shots.drain(..shots.len().saturating_sub(100));
            }
            Event::Redraw(_) => {
                clear_background(Color::from_hex(0x14141c));
                draw_rectangle(0.0, GROUND + 6.0, 640.0, 34.0, Color::from_hex(0x22222e));
                let (Vec2 { x, y }, muzzle) = (*cannon, *cannon + AIM * 36.0);
                draw_line(x, y, muzzle.x, muzzle.y, 14.0, LIGHTGRAY);
                draw_poly(x, y, 40, 18.0, 0.0, SKYBLUE);
                draw_rectangle(x - 25.0, y + 24.0, 50.0, 6.0, DARKGRAY);
                draw_rectangle(x - 25.0, y + 24.0, 50.0 * charge, 6.0, RED);
                for shot in shots.iter() {
                    draw_circle(shot.at.x, shot.at.y, 6.0, GOLD);
                }
                let help = "Arrows: move   Hold X: charge   Release X: fire   Esc: quit";
                draw_text(help, 10.0, 470.0, 20.0, GRAY);
            }
            Event::KeyDown(down) if down.key == Key::Escape => return Ok(()),
            Event::Close => return Ok(()),
            _ => {}
        }
    }
}
