//! The last round, with a timeline to scrub.

use allegretto::prelude::*;
use allegretto::replay::{Recording, Timeline};
use macroquad::math::Rect;

use crate::controls::{Intent, Nav};
use crate::paint::VIEW;
use crate::rounds::Round;
use crate::world::World;

pub const BAR: Rect = Rect::new(130.0, 490.0, 700.0, 8.0);
/// A direction that is held this long starts to wind.
const WIND_AFTER: u32 = 15;
/// Ticks of the round for each tick of winding, with a key or a stick at its end.
const WIND_SPEED: f32 = 5.0;

pub struct Replay {
    pub timeline: Timeline<World, [Intent; 2]>,
    pub round: Round,
    pub playing: bool,
    dragging: bool,
}

impl Replay {
    pub fn new(round: Round, rate: Rate) -> Replay {
        let recording = Recording::from_inputs(0, rate, round.intents.iter().copied());
        let mut timeline = Timeline::with_user_events(&recording, round.start.clone());
        timeline.events().record_user_events();
        Replay { timeline, round, playing: true, dragging: false }
    }

    pub fn handle(&mut self, event: &Event, nav: &Actions<Nav>, events: &Events) {
        let now = self.timeline.tick();
        let mut hits = self.round.hits.iter().map(|&(tick, _)| tick);
        let (x, y) = VIEW.position(events.size(), events.mouse().position());
        let pointed = ((x - BAR.x) / BAR.w * self.timeline.ticks() as f32).round() as u64;
        let held = nav.ticks_held(Nav::Earlier).max(nav.ticks_held(Nav::Later));
        let target = match event {
            Event::MouseDown(click) if click.button == Button::Left => {
                self.dragging = (y - BAR.center().y).abs() < 24.0;
                self.dragging.then_some(pointed)
            }
            Event::MouseUp(click) if click.button == Button::Left => {
                self.dragging = false;
                None
            }
            Event::MouseAxes(_) if self.dragging => Some(pointed),
            Event::Tick(_) if !self.playing && held > WIND_AFTER => {
                let speed = nav.axis(Nav::Earlier, Nav::Later).powi(3) * WIND_SPEED;
                Some(now.saturating_add_signed(speed.round() as i64))
            }
            Event::Tick(_) if self.playing => {
                self.seek(now + 1);
                self.playing = self.timeline.tick() < self.timeline.ticks();
                None
            }
            _ if nav.pressed_by(Nav::Play, event) => {
                self.playing = !self.playing;
                if now == self.timeline.ticks() {
                    self.seek(0);
                }
                None
            }
            _ if nav.pressed_by(Nav::Earlier, event) => Some(now.saturating_sub(1)),
            _ if nav.pressed_by(Nav::Later, event) => Some(now + 1),
            _ if nav.pressed_by(Nav::LastHit, event) => hits.rfind(|&hit| hit < now).or(Some(0)),
            _ if nav.pressed_by(Nav::NextHit, event) => {
                hits.find(|&hit| hit > now).or(Some(u64::MAX))
            }
            _ => None,
        };
        if let Some(tick) = target {
            self.playing = false;
            self.seek(tick);
        }
    }

    fn seek(&mut self, tick: u64) {
        self.timeline.seek(tick, |world, event, _| {
            if let Event::User(intents) = event {
                world.tick(intents);
            }
        });
    }
}
