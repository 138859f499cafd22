//! The screens, and what each event does on them. Nothing here needs a window.

use std::error::Error;
use std::time::Duration;

use allegretto::actions::Bindings;
use allegretto::prelude::*;
use allegretto::replay::Recording;
use allegretto::text::{Motion, TextField};
use allegretto::{PadRepeat, Storage};

use crate::controls::{Controls, Device, Nav, PAUSE_BUTTON, on_field};
use crate::menu::{Item, Menu};
use crate::profile::{MAX_NAME, MAX_VOLUME, Profile};
use crate::scenery::Scenery;
use crate::sounds::Sounds;
use crate::world::{Cue, World};

/// It holds input, so a change to the rules or the default bindings calls for a new one:
/// `RECORD_ATTRACT=1 cargo test --test shooter pilot -- --nocapture`
pub const ATTRACT: &[u8] = include_bytes!("attract.rec");
pub const TICKS_PER_SECOND: u32 = 60;
/// How long the title waits for a player.
const IDLE_TICKS: u32 = 8 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Screen {
    Title,
    Attract,
    Play,
    Pause,
    Options { paused: bool },
    Name,
}

pub struct Game {
    pub screen: Screen,
    pub menu: Menu,
    pub world: World,
    pub scenery: Scenery,
    pub controls: Controls,
    pub profile: Profile,
    pub name: TextField,
    pub device: Device,
    pub quit: bool,
    nav: Actions<Nav>,
    sounds: Sounds,
    attract: Recording,
    idle: u32,
    /// A key has gone down on this screen. One that is held from the last must not type.
    typing: bool,
}

impl Game {
    pub fn new(events: &mut Events, storage: Storage) -> Result<Game, Box<dyn Error>> {
        let profile = Profile::load(storage);
        let mut game = Game {
            screen: Screen::Title,
            menu: Menu::title(),
            world: World::default(),
            scenery: Scenery::default(),
            controls: Controls::new(events, profile.bindings.clone()),
            name: TextField::new(MAX_NAME),
            device: Device::Keys,
            quit: false,
            nav: Actions::new(events),
            sounds: Sounds::new(profile.volume, events.has_window())?,
            attract: Recording::from_bytes(ATTRACT)?,
            idle: 0,
            typing: false,
            profile,
        };
        events.set_touch_emulation(TouchEmulation::MouseAsFinger);
        events.set_pad_repeat(Some(PadRepeat::default()));
        events.clock().start(Rate::hz(TICKS_PER_SECOND)?);
        game.run_or_rest(events);
        Ok(game)
    }

    /// Takes every event but `Redraw`.
    pub fn handle(&mut self, event: &Event, events: &mut Events) {
        if self.screen != Screen::Attract {
            self.device = Device::of(event).unwrap_or(self.device);
        }
        match (self.screen, event) {
            (_, Event::Close) => {
                self.keep_score();
                self.quit = true;
            }
            (_, Event::Tick(_)) => self.tick(events),
            (Screen::Attract, Event::ReplayEnd) => self.show(Screen::Title),
            (Screen::Attract, _) => {}
            (Screen::Play, _) if self.pauses(event, events) => self.show(Screen::Pause),
            (Screen::Play, _) => self.controls.touch(event, events),
            _ => self.in_menu(event, events),
        }
        self.run_or_rest(events);
    }

    pub fn is_paused(&self) -> bool {
        matches!(self.screen, Screen::Pause | Screen::Options { paused: true })
    }

    /// With the clock stopped and no frames asked for, the game sleeps until the next input.
    fn run_or_rest(&mut self, events: &mut Events) {
        let running = events.is_focused() && !self.is_paused();
        if running {
            events.clock().resume();
        } else {
            events.clock().stop();
        }
        events.set_continuous(running);
        self.sounds.set_music(running && self.screen == Screen::Play);
    }

    fn show(&mut self, screen: Screen) {
        (self.screen, self.idle, self.typing) = (screen, 0, false);
        self.controls.let_go();
        // The recording was played with the default keys.
        let own = Some(self.profile.bindings.clone()).filter(|_| screen != Screen::Attract);
        self.controls.actions.set_bindings(own.unwrap_or_default());
        self.menu = match screen {
            Screen::Title => Menu::title(),
            Screen::Pause => Menu::pause(),
            Screen::Options { .. } => Menu::options(),
            Screen::Name => Menu::letters(),
            Screen::Play | Screen::Attract => Menu::default(),
        };
        if matches!(screen, Screen::Title | Screen::Name) {
            self.scenery.clear();
        }
    }

    fn tick(&mut self, events: &mut Events) {
        self.scenery.tick();
        self.idle = self.idle.saturating_add(1);
        if self.screen == Screen::Title && self.idle > IDLE_TICKS {
            self.world = World::new(self.attract.seed());
            self.show(Screen::Attract);
            let replay = self.attract.replay().until_input().on_live(|event, playback| {
                if *event == Event::SwitchOut {
                    playback.stop();
                }
            });
            replay.start(events);
        } else if matches!(self.screen, Screen::Play | Screen::Attract) {
            for cue in self.world.tick(&self.controls.intent()) {
                self.scenery.show(cue);
                if self.screen == Screen::Play {
                    self.sounds.play(cue);
                    if let (Cue::Death(_) | Cue::Bomb(_), Device::Pad(slot)) = (cue, self.device) {
                        events.rumble(slot, 0.8, 0.4, Duration::from_millis(300));
                    }
                }
            }
            if self.screen == Screen::Play && self.world.is_over() {
                self.end_run();
            }
        }
    }

    fn pauses(&self, event: &Event, events: &Events) -> bool {
        match *event {
            Event::SwitchOut => true,
            Event::PadDisconnected(slot) => self.device == Device::Pad(slot),
            Event::TouchBegin(at) => PAUSE_BUTTON.contains(on_field(events, at.x, at.y)),
            _ => self.nav.pressed_by(Nav::Pause, event),
        }
    }

    fn in_menu(&mut self, event: &Event, events: &mut Events) {
        self.idle = 0;
        if self.rebinds(event) {
            return;
        }
        let pressed = |action| self.nav.pressed_by(action, event);
        let (back, pause, before) = (pressed(Nav::Back), pressed(Nav::Pause), self.menu.chosen());
        let picked = match (self.screen, *event) {
            // Here the keyboard types, and only pads and fingers use the buttons.
            (Screen::Name, Event::KeyDown(down)) => {
                self.typing = true;
                matches!(down.key, Key::Enter | Key::KpEnter | Key::Escape).then_some(Item::Done)
            }
            (Screen::Name, Event::KeyChar(typed)) => {
                // Text from an input method has no key.
                if self.typing || typed.key == Key::Unknown {
                    self.name.handle(typed, events);
                }
                None
            }
            (Screen::Name, _) if pause => Some(Item::Done),
            (Screen::Name, _) if back => Some(Item::Erase),
            (Screen::Pause, _) if back || pause => Some(Item::Resume),
            (Screen::Options { .. }, _) if back => Some(Item::Back),
            _ => self.menu.handle(event, &self.nav, events),
        };
        if before == Some(Item::Volume) {
            let turned = |way| u32::from(self.nav.repeated_by(way, event));
            let volume =
                (self.profile.volume + turned(Nav::Right)).saturating_sub(turned(Nav::Left));
            self.set_volume(volume.min(MAX_VOLUME));
        }
        if picked.is_some() || self.menu.chosen() != before {
            self.sounds.click();
        }
        if let Some(item) = picked {
            self.pick(item, events);
        }
    }

    /// Whether `event` belongs to the wait for a new binding.
    fn rebinds(&mut self, event: &Event) -> bool {
        let actions = &mut self.controls.actions;
        let Some(heard) = actions.captured() else {
            let listening = actions.listening().is_some();
            if matches!(event, Event::TouchBegin(_) | Event::SwitchOut) {
                actions.stop_listening();
            }
            return listening;
        };
        if heard.binding == Button::Left.into() {
            // The finger that this click turns into is still to come, and cancels.
            actions.listen(heard.action);
        } else if !self.nav.bindings().get(Nav::Pause).contains(&heard.binding) {
            self.profile.bindings.rebind(heard.action, heard.binding);
            self.apply_bindings();
        }
        true
    }

    fn apply_bindings(&mut self) {
        self.controls.actions.set_bindings(self.profile.bindings.clone());
        self.profile.save_options();
    }

    fn set_volume(&mut self, volume: u32) {
        if std::mem::replace(&mut self.profile.volume, volume) != volume {
            self.sounds.set_volume(volume);
            self.sounds.click();
            self.profile.save_options();
        }
    }

    fn pick(&mut self, item: Item, events: &mut Events) {
        match item {
            Item::Play => {
                self.world = World::new(events.time().as_secs_f64().to_bits());
                self.show(Screen::Play);
                // So that the press that picked this is not one in the game.
                events.age_input();
            }
            Item::Options => self.show(Screen::Options { paused: self.is_paused() }),
            Item::Quit => self.quit = true,
            Item::Resume => self.show(Screen::Play),
            Item::GiveUp => self.end_run(),
            Item::Bind(action) => self.controls.actions.listen(action),
            Item::Volume => self.set_volume((self.profile.volume + 1) % (MAX_VOLUME + 1)),
            Item::Defaults => {
                self.profile.bindings = Bindings::default();
                self.apply_bindings();
            }
            Item::Back => {
                self.show(if self.is_paused() { Screen::Pause } else { Screen::Title });
                self.menu.choose(Item::Options);
            }
            Item::Letter(letter) => self.name.insert(&letter.to_string()),
            Item::Erase => self.name.delete(Motion::Left),
            Item::Done => {
                self.keep_score();
                self.show(Screen::Title);
            }
        }
    }

    fn end_run(&mut self) {
        let ranks = self.profile.place(self.world.score).is_some();
        self.show(if ranks { Screen::Name } else { Screen::Title });
        self.name.select_all();
    }

    /// Puts the player's own run in the table, also if the window closes on it.
    fn keep_score(&mut self) {
        let own = self.is_paused() || matches!(self.screen, Screen::Play | Screen::Name);
        if own && self.profile.place(self.world.score).is_some() {
            self.profile.add_score(self.world.score, self.name.text());
            self.profile.save_scores();
        }
    }
}
