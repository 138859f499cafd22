//! Draws each screen. It reads the game and never changes it.

use allegretto::prelude::*;
use macroquad::prelude::*;

use crate::bout::Connection;
use crate::controls::{Act, Nav};
use crate::fighter::{Fighter, State};
use crate::figure::{self, Figure};
use crate::game::{Game, Screen};
use crate::hud::{self, SIDES};
use crate::paint::{
    CENTRE, GOLD, INK, LEFT, MIDDLE, MIST, PAPER, Paint, RIGHT, SIZE, TEAM, VIEW, arrow, band, slab,
};
use crate::stage;
use crate::world::{Phase, World};

const HINTS: Vec2 = vec2(MIDDLE, 521.0);

struct Picture<'a> {
    game: &'a Game,
    paint: &'a Paint,
    events: &'a Events,
}

pub fn draw(game: &Game, paint: &Paint, events: &Events) {
    let picture = Picture { game, paint, events };
    set_camera(&VIEW.camera());
    match &game.screen {
        Screen::Join => picture.join(),
        Screen::Fight => picture.fight(),
        Screen::Pause => picture.pause(),
        Screen::Replay(replay) => {
            picture.scene(replay.timeline.world());
            hud::timeline(replay, paint);
            picture.hints(&[
                (Nav::Play, "play"),
                (Nav::Earlier, "back"),
                (Nav::Later, "on"),
                (Nav::LastHit, "last hit"),
                (Nav::NextHit, "next hit"),
                (Nav::Back, "close"),
            ]);
        }
    }
}

fn dim(share: f32) {
    draw_rectangle(0.0, 0.0, SIZE.x, SIZE.y, INK.with_alpha(share));
}

impl Picture<'_> {
    /// The replay's hint is left out while there is none to see.
    fn hints(&self, hints: &[(Nav, &str)]) {
        let shown = hints.iter().filter(|hint| hint.0 != Nav::Replay || self.game.may_replay());
        let label = |&(action, what)| (self.game.nav.label(action, self.events), what);
        self.paint.hints(&shown.map(label).collect::<Vec<_>>(), HINTS);
    }

    fn scene(&self, world: &World) {
        let mut camera = VIEW.camera();
        if world.spark.is_some_and(|spark| !spark.guarded) {
            camera.target.y +=
                (world.tick as f32 * 2.1).sin() * world.hit_stop.min(12) as f32 / 3.0;
        }
        set_camera(&camera);
        stage::draw(self.paint, world.tick as f32);
        figure::draw_all(world, self.paint);
        set_camera(&VIEW.camera());
        band((460.0, INK.with_alpha(0.0)), (SIZE.y, INK.with_alpha(0.9)));
        hud::status(world, self.game.bout.names(), self.paint);
    }

    fn fight(&self) {
        let (bout, paint) = (&self.game.bout, self.paint);
        let world = bout.world();
        self.scene(world);
        paint.text(&bout.footnote(), vec2(SIZE.x - 16.0, HINTS.y), 14.0, RIGHT, MIST);
        let notice = |title, line| {
            dim(0.6);
            paint.title(title, vec2(MIDDLE, 180.0), 60.0, PAPER);
            paint.text(line, vec2(MIDDLE, 240.0), 22.0, CENTRE, GOLD);
        };
        match bout.connection() {
            Some(Connection::Waiting) => {
                notice("CONNECTING", "the match starts when the other player does");
                self.controls(0, vec2(MIDDLE, 400.0));
                self.specials(470.0);
            }
            Some(Connection::Silent) => notice("WAITING", "the other player is silent"),
            Some(Connection::Ended(cause)) => notice("MATCH ENDED", cause),
            _ => {
                hud::announcer(world, bout.names(), paint);
                if let Phase::Over { ready, .. } = world.phase {
                    let count = ready.into_iter().filter(|&ready| ready).count();
                    let line = format!("Punch for a rematch: {count} of 2 ready");
                    paint.text(&line, vec2(MIDDLE, 488.0), 20.0, CENTRE, PAPER);
                }
            }
        }
        let hints = [(Nav::Replay, "replay the last round"), (Nav::Back, "pause and moves")];
        self.hints(&hints[..if bout.connection().is_some() { 1 } else { 2 }]);
    }

    fn pause(&self) {
        self.scene(self.game.bout.world());
        dim(0.85);
        self.paint.title("PAUSED", vec2(MIDDLE, 160.0), 76.0, PAPER);
        for (player, side) in SIDES.into_iter().enumerate().filter(|it| self.game.joined()[it.0]) {
            let at = vec2(MIDDLE + side * 200.0, 270.0);
            self.paint.text(self.game.bout.names()[player], at, 24.0, CENTRE, TEAM[player]);
            self.controls(player, at + vec2(0.0, 36.0));
        }
        self.specials(400.0);
        self.hints(&[(Nav::Start, "go on"), (Nav::Replay, "replay"), (Nav::Leave, "leave")]);
    }

    fn join(&self) {
        let (paint, time) = (self.paint, self.events.time().as_secs_f64() as f32 * 60.0);
        stage::draw(paint, time);
        band((300.0, INK.with_alpha(0.0)), (SIZE.y, INK));
        paint.title("VERSUS", vec2(MIDDLE, 64.0), 92.0, GOLD);
        for (player, side) in SIDES.into_iter().enumerate() {
            let (joined, x) = (self.game.joined()[player], MIDDLE + side * 262.0);
            let card = Rect::new(x - 135.0, 128.0, 270.0, 306.0);
            slab(card, 24.0, INK.with_alpha(0.72));
            let colour = if joined { TEAM[player] } else { MIST };
            slab(Rect::new(card.x + 10.7, card.y, card.w, 34.0), 2.7, colour);
            paint.text(&format!("PLAYER {}", player + 1), vec2(x + 10.0, 145.0), 22.0, CENTRE, INK);

            let mut fighter = Fighter::new(0, -side as i32);
            let mut tint = (MIST, 0.0);
            if joined {
                paint.glow(vec2(x, 270.0), Vec2::splat(130.0), colour.with_alpha(0.6));
                self.controls(player, vec2(x - 10.0, 388.0));
            } else {
                (fighter.state, tint) = (State::Crouching, (Color::from_hex(0x40305c), 1.0));
                let key = self.game.players[player].label(Act::Punch, self.events);
                let pulse = PAPER.with_alpha(0.75 + 0.25 * (time / 10.0).sin());
                paint.text(
                    &format!("Press {key} to join"),
                    vec2(x - 10.0, 388.0),
                    20.0,
                    CENTRE,
                    pulse,
                );
                paint.text("or a button on a pad", vec2(x - 10.0, 412.0), 15.0, CENTRE, MIST);
            }
            Figure { player, feet: vec2(x, 362.0), scale: 1.0, tint }.draw(&fighter, time);
        }
        self.specials(464.0);
        match self.game.joined() {
            [false, false] => {}
            [true, true] => self.hints(&[(Nav::Start, "fight"), (Nav::Leave, "leave")]),
            _ => self.hints(&[(Nav::Start, "fight the bot"), (Nav::Leave, "leave")]),
        }
    }

    /// A player's keys or buttons, in two lines.
    fn controls(&self, player: usize, at: Vec2) {
        let label = |action| self.game.players[player].label(action, self.events);
        let moving = match self.game.players.pad(player) {
            Some(_) => "Stick or d-pad".into(),
            None => [Act::Up, Act::Left, Act::Down, Act::Right].map(label).join(" "),
        };
        self.paint.hints(&[(moving, "move")], at);
        let buttons = [(label(Act::Punch), "punch"), (label(Act::Kick), "kick")];
        self.paint.hints(&buttons, at + vec2(0.0, 24.0));
    }

    /// The motions, for a fighter who faces right.
    fn specials(&self, y: f32) {
        let (back, forward, down) = (Vec2::NEG_X, Vec2::X, Vec2::Y);
        let list: [(_, &[_], _); 5] = [
            ("FIREBALL", &[down, down + forward, forward], "punch"),
            ("UPPERCUT", &[forward, down, down + forward], "punch"),
            ("RUSH (hold back)", &[back, forward], "kick"),
            ("DASH", &[forward, forward], ""),
            ("GUARD", &[back], ""),
        ];
        for (place, (name, directions, button)) in list.into_iter().enumerate() {
            let x = MIDDLE + (place as f32 - 2.0) * 165.0;
            self.paint.text(name, vec2(x, y), 15.0, CENTRE, MIST);
            let width = directions.len() as f32 * 22.0 + button.len() as f32 * 9.0;
            let mut at = vec2(x - width / 2.0 + 11.0, y + 23.0);
            for &direction in directions {
                arrow(at, direction, PAPER);
                at.x += 22.0;
            }
            self.paint.text(button, at - vec2(6.0, 0.0), 15.0, LEFT, GOLD);
        }
    }
}
