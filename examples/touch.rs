//! Fingers, asked once a tick: all of them steer a ship, and each one can make a ball jump.

use allegretto::prelude::*;
use allegretto::{Buttons, Fingers};
use macroquad::prelude::*;

const GROUND: f32 = 440.0;
/// For this many ticks a finger that stays down keeps gravity off the ball.
const LIFT_TICKS: u32 = 20;

/// The ship and the ball.
#[derive(Default)]
pub struct World {
    /// From the middle of the sky.
    pub ship: Vec2,
    /// The ball's, above the ground.
    pub height: f32,
    /// The top of the last jump.
    pub peak: f32,
    speed: f32,
    /// The slot of the finger that began the jump, while it lifts.
    lifter: Option<usize>,
}

fn main() -> Result<(), allegretto::Error> {
    allegretto::run(Window::new("touch", 640, 480), async |events| {
        play(events, &mut World::default()).await
    })
}

/// The whole game. Tests run it too, on a virtual clock.
pub async fn play(mut events: Events, world: &mut World) -> GameResult {
    events.set_touch_emulation(TouchEmulation::MouseAsFinger);
    events.clock().start(Rate::hz(60)?);
    loop {
        match events.next().await {
            Event::Tick(_) => world.tick(events.fingers()),
            Event::Redraw(_) => world.draw(&events),
            Event::KeyDown(down) if down.key == Key::Escape => return Ok(()),
            Event::Close => return Ok(()),
            _ => {}
        }
    }
}

impl World {
    fn tick(&mut self, fingers: &Fingers) {
        let reach = vec2(300.0, 200.0);
        self.ship = (self.ship + Vec2::from(fingers.total_motion())).clamp(-reach, reach);

        let landed = fingers.all(Buttons::pressed).next();
        if self.height == 0.0 && landed.is_some() {
            (self.lifter, self.speed, self.peak) = (landed, 8.0, 0.0);
        }
        self.lifter = self
            .lifter
            .filter(|&slot| fingers.down(slot) && fingers.ticks_held(slot) <= LIFT_TICKS);
        if self.lifter.is_none() {
            self.speed = (self.speed - 0.8).max(-16.0);
        }
        self.height = (self.height + self.speed).max(0.0);
        self.peak = self.peak.max(self.height);
    }

    fn draw(&self, events: &Events) {
        clear_background(Color::from_hex(0x14141c));
        draw_rectangle(0.0, GROUND, 640.0, 40.0, Color::from_hex(0x22222e));
        draw_rectangle(56.0, GROUND - self.peak - 34.0, 48.0, 2.0, ORANGE);
        draw_poly(80.0, GROUND - self.height - 16.0, 40, 16.0, 0.0, GOLD);
        let ship = self.ship + vec2(320.0, 220.0);
        for wing in [-18.0, 18.0] {
            draw_triangle(
                ship - vec2(0.0, 20.0),
                ship + vec2(wing, 20.0),
                ship + vec2(0.0, 10.0),
                SKYBLUE,
            );
        }
        for slot in events.fingers().all(Buttons::down) {
            let (x, y) = events.fingers().position(slot).unwrap_or_default();
            let (right, up) = events.size().centred((x, y));
            draw_poly_lines(x, y, 40, 36.0, 0.0, 4.0, PINK);
            draw_text(
                format!("finger {slot} at {right:.0}, {up:.0}"),
                x - 80.0,
                y - 50.0,
                20.0,
                WHITE,
            );
        }
        let help = "Drag fingers or the mouse: steer   Hold: jump higher   Esc: quit";
        draw_text(help, 10.0, 470.0, 20.0, GRAY);
    }
}
