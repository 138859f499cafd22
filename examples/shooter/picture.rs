//! Draws a frame. It reads the game and never changes it.

use allegretto::prelude::*;
use allegretto::text::Layout;
use macroquad::prelude::*;

use crate::art::Align::{Centre, Left, Right};
use crate::art::{AMBER, Art, CYAN, LIME, NIGHT, PALE, ROSE, SLATE, colour_of, sprite};
use crate::controls::{Act, BOMB_BUTTON, Device, PAUSE_BUTTON, VIEW, in_window, on_field};
use crate::enemies::Kind;
use crate::game::{Game, Screen};
use crate::menu::{BAR_LEFT, BAR_STEP, Item};
use crate::profile::MAX_VOLUME;
use crate::world::{CHAIN_TICKS, FIELD, Gift};

const NAME_BOX: Rect = Rect::new(70.0, 192.0, 340.0, 52.0);
const NAME_SIZE: f32 = 38.0;

struct Painter<'a> {
    game: &'a Game,
    art: &'a Art,
    events: &'a Events,
    /// How far to blend from the last tick but one to the last.
    fraction: f32,
    fullscreen: bool,
}

pub fn draw(game: &Game, art: &Art, events: &mut Events, fraction: f32) {
    // The field works in the window's units, since it tells the input method where its caret is.
    let (area, zoom) = (in_window(events, NAME_BOX), VIEW.scale(events.size()));
    let name = (game.screen == Screen::Name)
        .then(|| game.name.layout(events, area, |text| zoom * art.name_width(text, NAME_SIZE)));
    let fullscreen = events.window().fullscreen;
    let painter = Painter { game, art, events, fraction, fullscreen };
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
        Screen::Attract => painter.attract(),
        Screen::Play => painter.play(),
        Screen::Pause => {
            fill(Rect::new(0.0, 0.0, FIELD.x, FIELD.y), NIGHT.with_alpha(0.7));
            painter.heading("Paused", 210.0, 6.0);
            painter.hint("Esc: resume", "Start: resume", "");
        }
        Screen::Options { .. } => painter.options(),
        Screen::Name => name.iter().for_each(|name| painter.name(name)),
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

    /// In the hint for a finger, "Tap" becomes "Click" for a mouse.
    fn hint(&self, keys: &str, pad: &str, finger: &str) {
        let text = match self.game.device {
            Device::Unknown if self.game.screen == Screen::Title => "Enter, click or tap to pick",
            Device::Unknown | Device::Keys => keys,
            Device::Pad(_) => pad,
            Device::Mouse => &finger.replace("Tap", "Click"),
            Device::Finger => finger,
        };
        self.line(text, if self.game.screen == Screen::Play { 500.0 } else { 596.0 }, 2.0, SLATE);
    }

    fn attract(&self) {
        let what = match self.game.device {
            Device::Unknown => "press or tap",
            Device::Keys => "press any key",
            Device::Pad(_) => "press any button",
            Device::Mouse => "click to go on",
            Device::Finger => "tap to go on",
        };
        self.line(&format!("Demo - {what}"), 596.0, 2.0, self.pulse(AMBER));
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
        if matches!(self.game.device, Device::Finger | Device::Mouse) {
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
            art.text(&(place + 1).to_string(), vec2(104.0, y), 2.0, Left, SLATE);
            art.name(name, vec2(128.0, y), 19.0, PALE);
            art.text(&score.to_string(), vec2(376.0, y), 2.0, Right, CYAN);
        }
        self.hint("Arrows: choose  Enter: pick", "D-pad: choose  South: pick", "Tap to pick");
    }

    fn options(&self) {
        self.heading("Options", 54.0, 6.0);
        self.art.text("Keys", vec2(BAR_LEFT, 106.0), 2.0, Left, SLATE);
        self.art.text("Pad", vec2(450.0, 106.0), 2.0, Right, SLATE);
        if self.game.controls.actions.listening().is_some() {
            self.hint("Esc: cancel", "Start: cancel", "Tap to cancel");
        } else {
            self.hint("Enter: change  Esc: back", "South: change  East: back", "Tap to change");
        }
    }

    fn name(&self, name: &Layout) {
        self.heading("High score!", 70.0, 6.0);
        self.line(&self.game.world.score.to_string(), 140.0, 4.0, AMBER);
        let x = |in_window| on_field(self.events, in_window, 0.0).x;
        let span = |from, to| Rect { x: x(from), w: x(to) - x(from), ..NAME_BOX };
        fill(span(name.selection.start, name.selection.end), CYAN.with_alpha(0.3));
        fill(Rect { y: NAME_BOX.bottom() + 2.0, h: 4.0, ..NAME_BOX }, SLATE);
        let preedit = span(name.preedit.start, name.preedit.end);
        fill(Rect { y: NAME_BOX.bottom() - 6.0, h: 3.0, ..preedit }, LIME);
        fill(Rect { x: x(name.caret), w: 3.0, ..NAME_BOX }, self.pulse(CYAN));
        self.art.name(&name.text, vec2(NAME_BOX.x, NAME_BOX.center().y), NAME_SIZE, PALE);
        self.hint("Type your name  Enter: done", "East: erase  Start: done", "Tap OK when done");
    }

    fn button(&self, item: Item, frame: Rect) {
        let Painter { game, art, .. } = *self;
        let typing = game.screen == Screen::Name && self.game.device == Device::Keys;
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
                    let (text, colour) = match (game.refused, game.in_browser) {
                        (false, _) => ("Press a key or button", LIME),
                        (true, true) => ("The browser keeps that key", ROSE),
                        (true, false) => ("That is for full screen", ROSE),
                    };
                    art.text(text, at(130.0), 2.0, Left, colour);
                } else {
                    art.text(&self.label(action, false), at(130.0), 2.0, Left, CYAN);
                    art.text(&self.label(action, true), at(450.0), 2.0, Right, CYAN);
                }
            }
            Item::Bar(setting) => {
                art.text(&format!("{setting:?}"), at(34.0), 2.0, Left, colour);
                let level = game.profile.get(setting);
                art.text("Off", at(BAR_LEFT), 2.0, Left, if level == 0 { CYAN } else { SLATE });
                for step in 1..=MAX_VOLUME {
                    let lit = CYAN.with_alpha(if step <= level { 1.0 } else { 0.2 });
                    let corner = at(BAR_LEFT + BAR_STEP * step as f32);
                    draw_rectangle(corner.x, corner.y - 6.0, BAR_STEP - 4.0, 12.0, lit);
                }
            }
            Item::FullScreen => {
                art.text("Full screen", at(34.0), 2.0, Left, colour);
                if self.game.device == Device::Keys {
                    art.text("Alt+Enter", at(238.0), 2.0, Left, SLATE);
                }
                art.text(if self.fullscreen { "On" } else { "Off" }, at(450.0), 2.0, Right, CYAN);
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
