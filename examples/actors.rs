//! A stage of actors: each acts on a tick and paints on a redraw.
//!
//! To hear the ball, run it with `--features audio`.

use allegretto::audio::{Audio, Play, Sound};
use allegretto::prelude::*;
use macroquad::prelude::*;

const STAGE: Vec2 = vec2(640.0, 480.0);

trait Actor {
    fn act(&mut self, events: &Events, stage: &mut Stage);
    fn paint(&self);
}

/// What the actors share.
struct Stage {
    paddle: Rect,
    audio: Audio,
}

struct Paddle(Rect);

impl Actor for Paddle {
    fn act(&mut self, events: &Events, stage: &mut Stage) {
        let down = |key| f32::from(events.keyboard().down(key));
        let x = self.0.x + 8.0 * (down(Key::Right) - down(Key::Left));
        self.0.x = x.clamp(0.0, STAGE.x - self.0.w);
        stage.paddle = self.0;
    }

    fn paint(&self) {
        draw_rectangle(self.0.x, self.0.y, self.0.w, self.0.h, SKYBLUE);
    }
}

struct Ball {
    body: Circle,
    velocity: Vec2,
    bump: Sound,
}

impl Actor for Ball {
    fn act(&mut self, _: &Events, stage: &mut Stage) {
        let (before, radius) = (self.velocity, Vec2::splat(self.body.r));
        let free = self.body.point() + before;
        let at = free.clamp(radius, STAGE - radius);
        self.body.move_to(at);
        self.velocity = Vec2::select(at.cmpeq(free), before, -before);
        let hit = before.y > 0.0 && self.body.overlaps_rect(&stage.paddle);
        if hit {
            self.velocity = vec2((at.x - stage.paddle.center().x) / 10.0, -before.y);
        }
        if self.velocity != before {
            let (speed, pan) = (if hit { 1.5 } else { 1.0 }, at.x / STAGE.x - 0.5);
            stage.audio.play_with(&self.bump, Play { speed, pan, ..Play::ONCE });
        }
    }

    fn paint(&self) {
        draw_circle(self.body.x, self.body.y, self.body.r, ORANGE);
    }
}

struct Eye {
    centre: Vec2,
    gaze: Vec2,
}

impl Actor for Eye {
    fn act(&mut self, events: &Events, _: &mut Stage) {
        self.gaze = (Vec2::from(events.mouse().position()) - self.centre).clamp_length_max(18.0);
    }

    fn paint(&self) {
        let pupil = self.centre + self.gaze;
        draw_poly(self.centre.x, self.centre.y, 48, 32.0, 0.0, WHITE);
        draw_circle(pupil.x, pupil.y, 11.0, DARKBLUE);
    }
}

fn main() -> Result<(), allegretto::Error> {
    allegretto::run(Window::new("actors", 640, 480), async |mut events| {
        let bump = Sound::from_fn(0.15, |t| 0.5 * (t * 2000.0).sin() * (-40.0 * t).exp())?;
        let mut stage = Stage { paddle: Rect::new(270.0, 420.0, 100.0, 12.0), audio: Audio::new() };
        let mut actors: Vec<Box<dyn Actor>> = vec![
            Box::new(Eye { centre: vec2(280.0, 120.0), gaze: Vec2::ZERO }),
            Box::new(Eye { centre: vec2(360.0, 120.0), gaze: Vec2::ZERO }),
            Box::new(Paddle(stage.paddle)),
            Box::new(Ball {
                body: Circle::new(170.0, 210.0, 10.0),
                velocity: vec2(4.0, 5.0),
                bump,
            }),
        ];
        events.clock().start(Rate::hz(60)?);
        loop {
            match events.next().await {
                Event::Tick(_) => {
                    actors.iter_mut().for_each(|actor| actor.act(&events, &mut stage))
                }
                Event::Redraw(_) => {
                    clear_background(Color::from_hex(0x14141c));
                    let help = "Left, Right: move the paddle   Mouse: lead the eyes   Esc: quit";
                    draw_text(help, 10.0, 470.0, 20.0, GRAY);
                    actors.iter().for_each(|actor| actor.paint());
                }
                Event::KeyDown(down) if down.key == Key::Escape => return Ok(()),
                Event::Close => return Ok(()),
                _ => {}
            }
        }
    })
}
