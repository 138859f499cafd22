//! Draws a frame. It reads the game and never changes it.

use allegretto::prelude::*;
use macroquad::prelude::*;

use crate::art::Align::{Centre, Left, Right};
use crate::art::{AMBER, Art, CYAN, LIME, NIGHT, PALE, ROSE, SLATE, colour_of, sprite};
use crate::controls::{Act, BOMB_BUTTON, Device, PAUSE_BUTTON, VIEW};
use crate::enemies::Kind;
use crate::game::{Game, Screen};
use crate::menu::Item;
use crate::profile::{MAX_NAME, MAX_VOLUME};
use crate::world::{CHAIN_TICKS, FIELD, Gift};

struct Painter<'a> {
    game: &'a Game,
    art: &'a Art,
    events: &'a Events,
    /// How far to blend from the last tick but one to the last.
    fraction: f32,
}

pub fn draw(game: &Game, art: &Art, events: &Events, fraction: f32) {
    let painter = Painter { game, art, events, fraction };
    set_camera(&VIEW.camera());
    game.scenery.draw_sky(art, fraction);
    if matches!(game.screen, Screen::Play | Screen::Attract | Screen::Pause) {
        let mut shaken = VIEW.camera();
        shaken.target += game.scenery.shake();
        set_camera(&shaken);
        painter.world();
        game.scenery.draw_particles(art, fraction);
        painter.bullets();
        set_camera(&VIEW.camera());
        painter.status();
    }
    match game.screen {
        Screen::Title => painter.title(),
        Screen::Attract => painter.line("Demo - press any key", 596.0, 2.0, painter.pulse(AMBER)),
        Screen::Play => painter.play(),
        Screen::Pause => {
            fill(Rect::new(0.0, 0.0, FIELD.x, FIELD.y), NIGHT.with_alpha(0.7));
            painter.heading("Paused", 210.0, 6.0);
        }
        Screen::Options { .. } => painter.options(),
        Screen::Name => painter.name(),
    }
    game.menu.buttons.iter().for_each(|&(item, frame)| painter.button(item, frame));
    if let (Screen::Title | Screen::Options { .. }, Some(cause)) =
        (game.screen, &game.profile.trouble)
    {
        painter.trouble(cause);
    }
}

fn fill(Rect { x, y, w, h }: Rect, colour: Color) {
    draw_rectangle(x, y, w, h, colour);
}

impl Painter<'_> {
    fn line(&self, text: &str, y: f32, scale: f32, colour: Color) {
        self.art.text(text, vec2(FIELD.x / 2.0, y), scale, Centre, colour);
    }

    fn heading(&self, text: &str, y: f32, scale: f32) {
        self.line(text, y + scale, scale, ROSE);
        self.line(text, y, scale, PALE);
    }

    fn hint(&self, keys: &str, pad: &str, finger: &str) {
        let text = match self.game.device {
            Device::Keys => keys,
            Device::Pad(_) => pad,
            Device::Finger => finger,
        };
        self.line(text, if self.game.screen == Screen::Play { 500.0 } else { 596.0 }, 2.0, SLATE);
    }

    fn pulse(&self, colour: Color) -> Color {
        colour.with_alpha(0.7 + 0.3 * (self.game.scenery.ticks as f32 / 8.0).sin())
    }

    fn ship(&self, at: Vec2) {
        let flicker = (self.game.scenery.ticks % 3) as f32;
        let flame = |x, y| at + vec2(x, 19.0 + y);
        self.art.glow(flame(0.0, 4.0), 24.0 + 2.0 * flicker, AMBER.with_alpha(0.7));
        draw_triangle(flame(-4.0, 0.0), flame(4.0, 0.0), flame(0.0, 12.0 + 3.0 * flicker), AMBER);
        sprite(&self.art.ship, at, 3.0, WHITE);
    }

    fn world(&self) {
        let (world, art) = (&self.game.world, self.art);
        for at in world.shots.iter().map(|shot| shot.blend(self.fraction)) {
            draw_rectangle(at.x - 3.0, at.y - 9.0, 6.0, 26.0, CYAN.with_alpha(0.3));
            draw_rectangle(at.x - 1.0, at.y - 8.0, 2.0, 16.0, PALE);
        }
        for enemy in world.enemies.iter().filter(|enemy| enemy.age >= 0) {
            let (at, radius) = (enemy.body.blend(self.fraction), enemy.kind.radius());
            let scale = if enemy.kind == Kind::Boss { 4.0 } else { 3.0 };
            art.glow(at, radius * 2.8, colour_of(enemy.kind).with_alpha(0.4));
            sprite(&art.enemies[enemy.kind as usize], at, scale, WHITE);
            art.glow(at, radius * 1.6, WHITE.with_alpha(enemy.flash as f32 / 4.0));
        }
        for (gift, body) in &world.gifts {
            let at = body.blend(self.fraction);
            art.glow(at, 36.0, self.pulse(CYAN));
            draw_poly(at.x, at.y, 6, 15.0, 0.0, NIGHT);
            draw_poly_lines(at.x, at.y, 6, 15.0, 0.0, 2.0, PALE);
            match gift {
                Gift::Power => art.text("P", at, 2.0, Centre, AMBER),
                Gift::Bomb => sprite(&art.bomb, at, 2.0, WHITE),
                Gift::Life => sprite(&art.ship, at, 1.5, WHITE),
            }
        }
        if let Some(at) = world.ship.map(|ship| ship.blend(self.fraction)) {
            self.ship(at);
            let shield = CYAN.with_alpha((world.shield as f32 / 60.0).min(0.8));
            draw_poly_lines(at.x, at.y + 3.0, 32, 30.0, 0.0, 2.0, shield);
        }
    }

    /// These go over all else, so that no explosion hides one.
    fn bullets(&self) {
        let places = self.game.world.bullets.iter().map(|bullet| bullet.blend(self.fraction));
        places.clone().for_each(|at| self.art.glow(at, 18.0, ROSE));
        for at in places {
            draw_poly(at.x, at.y, 10, 5.5, 0.0, ROSE);
            draw_poly(at.x, at.y, 10, 3.5, 0.0, WHITE);
        }
    }

    fn status(&self) {
        let (world, art) = (&self.game.world, self.art);
        art.text(&format!("{:06}", world.score), vec2(14.0, 24.0), 3.0, Left, PALE);
        if world.multiplier() > 1 {
            art.text(&format!("x{}", world.multiplier()), vec2(14.0, 52.0), 2.0, Left, AMBER);
            let left = world.chain_left as f32 / CHAIN_TICKS as f32;
            draw_rectangle(44.0, 49.0, 75.0 * left, 6.0, AMBER);
        }
        for life in 0..world.lives {
            sprite(&art.ship, vec2(458.0 - 30.0 * life as f32, 620.0), 2.0, WHITE);
        }
        for bomb in 0..world.bombs {
            sprite(&art.bomb, vec2(20.0 + 20.0 * bomb as f32, 622.0), 2.0, WHITE);
        }
        for boss in world.enemies.iter().filter(|enemy| enemy.kind == Kind::Boss && enemy.age > 0) {
            let left = boss.health as f32 / boss.full_health as f32;
            draw_rectangle(160.0, 20.0, 240.0, 8.0, ROSE.with_alpha(0.25));
            draw_rectangle(160.0, 20.0, 240.0 * left, 8.0, ROSE);
        }
        if self.game.screen == Screen::Pause {
            return;
        }
        if world.lives == 0 {
            self.heading("Game over", 290.0, 6.0);
        } else if world.wave > 0 && world.wave_ticks < 90 {
            self.heading(&format!("Wave {}", world.wave), 290.0, 5.0);
        }
    }

    /// What `action` is bound to on the pad, or on the keyboard.
    fn label(&self, action: Act, pad: bool) -> String {
        let own = self.game.profile.bindings.get(action).iter().find(|one| one.is_pad() == pad);
        let label = own.map_or("-".into(), |binding| binding.label(self.events));
        label
            .replace("Pad ", "")
            .replace("Left Stick ", "Stick ")
            .replace("Right Stick ", "R-stick ")
    }

    fn play(&self) {
        if self.game.device == Device::Finger {
            let (pause, bomb) = (PAUSE_BUTTON.center(), BOMB_BUTTON.center());
            for x in [-9.0, 3.0] {
                draw_rectangle(pause.x + x, pause.y - 10.0, 6.0, 20.0, SLATE);
            }
            draw_poly_lines(pause.x, pause.y, 32, 21.0, 0.0, 2.0, SLATE);
            draw_poly_lines(bomb.x, bomb.y, 32, 30.0, 0.0, 2.0, SLATE);
            sprite(&self.art.bomb, bomb, 4.0, WHITE.with_alpha(0.6));
        }
        if self.game.world.wave == 1 && self.game.world.wave_ticks < 240 {
            let says = |pad| {
                format!(
                    "{}: fire  {}: bomb",
                    self.label(Act::Fire, pad),
                    self.label(Act::Bomb, pad)
                )
            };
            self.hint(&says(false), &says(true), "Drag to fly and fire");
        }
    }

    fn title(&self) {
        let (art, profile) = (self.art, &self.game.profile);
        let bob = ((self.game.scenery.ticks as f32 + self.fraction) / 30.0).sin();
        art.glow(vec2(240.0, 140.0), 220.0, ROSE.with_alpha(0.25));
        self.ship(vec2(240.0, 52.0 + 4.0 * bob));
        self.heading("Shooter", 144.0, 10.0);
        if profile.scores.is_empty() {
            for (row, kind) in [Kind::Weaver, Kind::Dart, Kind::Gunner].into_iter().enumerate() {
                let y = 430.0 + 50.0 * row as f32;
                sprite(&art.enemies[kind as usize], vec2(200.0, y), 3.0, WHITE);
                art.text(&kind.points().to_string(), vec2(296.0, y), 2.0, Right, PALE);
            }
        } else {
            self.line("High scores", 410.0, 2.0, AMBER);
        }
        for (place, (score, name)) in profile.scores.iter().enumerate() {
            let y = 444.0 + 26.0 * place as f32;
            art.text(&format!("{} {name}", place + 1), vec2(124.0, y), 2.0, Left, PALE);
            art.text(&score.to_string(), vec2(356.0, y), 2.0, Right, CYAN);
        }
        self.hint("Arrows: choose  Enter: pick", "D-pad: choose  South: pick", "");
    }

    fn options(&self) {
        self.heading("Options", 54.0, 6.0);
        self.art.text("Keys", vec2(130.0, 110.0), 2.0, Left, SLATE);
        self.art.text("Pad", vec2(450.0, 110.0), 2.0, Right, SLATE);
        if self.game.controls.actions.listening().is_some() {
            self.hint("Esc: cancel", "Start: cancel", "Tap to cancel");
        } else {
            self.hint("Enter: change  Esc: back", "South: change  East: back", "");
        }
    }

    fn name(&self) {
        let name = &self.game.name;
        self.heading("High score!", 70.0, 6.0);
        self.line(&self.game.world.score.to_string(), 140.0, 4.0, AMBER);
        let x = |offset| 120.0 + 30.0 * name.text()[..offset].chars().count() as f32;
        let (from, to) = (x(name.selection().start), x(name.selection().end));
        draw_rectangle(from - 2.0, 196.0, to - from, 48.0, CYAN.with_alpha(0.3));
        draw_rectangle(x(name.cursor()) - 4.0, 196.0, 3.0, 48.0, self.pulse(CYAN));
        self.art.text(name.text(), vec2(120.0, 220.0), 5.0, Left, PALE);
        self.art.text(&"_".repeat(MAX_NAME), vec2(120.0, 236.0), 5.0, Left, SLATE);
        self.hint("Type your name  Enter: done", "East: erase  Start: done", "");
    }

    fn button(&self, item: Item, frame: Rect) {
        let Painter { game, art, .. } = *self;
        let typing = game.screen == Screen::Name && game.device == Device::Keys;
        let chosen = game.menu.chosen() == Some(item) && !typing;
        let face = Rect::new(frame.x + 3.0, frame.y + 3.0, frame.w - 6.0, frame.h - 6.0);
        let colour = if chosen { AMBER } else { PALE };
        fill(face, SLATE.with_alpha(if chosen { 0.28 } else { 0.12 }));
        if chosen {
            draw_rectangle_lines(face.x, face.y, face.w, face.h, 4.0, AMBER);
        }
        let at = |x| vec2(x, frame.center().y);
        let centred = |text: &str, scale| art.text(text, frame.center(), scale, Centre, colour);
        match item {
            Item::Bind(action) => {
                art.text(action.name(), at(34.0), 2.0, Left, colour);
                if game.controls.actions.listening() == Some(action) {
                    art.text("Press a key or button", at(130.0), 2.0, Left, LIME);
                } else {
                    art.text(&self.label(action, false), at(130.0), 2.0, Left, CYAN);
                    art.text(&self.label(action, true), at(450.0), 2.0, Right, CYAN);
                }
            }
            Item::Volume => {
                art.text("Volume", at(34.0), 2.0, Left, colour);
                for step in 0..MAX_VOLUME {
                    let lit = if step < game.profile.volume { 1.0 } else { 0.2 };
                    let corner = at(130.0 + 65.0 * step as f32);
                    draw_rectangle(corner.x, corner.y - 6.0, 60.0, 12.0, CYAN.with_alpha(lit));
                }
            }
            Item::Letter(' ') => centred("_", 3.0),
            Item::Letter(letter) => centred(&letter.to_string(), 3.0),
            Item::Erase => centred("Del", 2.0),
            Item::Done => centred("OK", 3.0),
            Item::GiveUp => centred("Give up", 3.0),
            Item::Defaults => centred("Reset controls", 2.0),
            Item::Back => centred("Back", 2.0),
            Item::Play | Item::Options | Item::Quit | Item::Resume => {
                centred(&format!("{item:?}"), 3.0)
            }
        }
    }

    /// Why nothing is being saved, in small print along the bottom.
    fn trouble(&self, cause: &str) {
        let letters: Vec<_> = format!("Not saving: {cause}").chars().collect();
        for (row, line) in letters.chunks(76).enumerate() {
            self.line(&String::from_iter(line), 614.0 + 9.0 * row as f32, 1.0, AMBER);
        }
    }
}
