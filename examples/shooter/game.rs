//! The screens, and what each event does on them. Nothing here needs a window.

use std::error::Error;
use std::time::Duration;

use allegretto::actions::Bindings;
use allegretto::prelude::*;
use allegretto::replay::{Playback, Recording};
use allegretto::text::{Motion, TextField};
use allegretto::{PadRepeat, Storage};

use crate::controls::{Controls, Device, Nav, PAUSE_BUTTON, is_browser_shortcut, on_field};
use crate::menu::{Item, Menu};
use crate::profile::{MAX_NAME, MAX_VOLUME, Profile, Score, Setting, signed};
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
    pub in_browser: bool,
    /// The last key that was offered for a binding could not be taken.
    pub refused: bool,
    pub quit: bool,
    pads: Actions<Nav>,
    sounds: Sounds,
    attract: Recording,
    playback: Option<Playback>,
    idle: u32,
    /// A key has gone down on this screen. One that is held from the last must not act.
    fresh_key: bool,
    was_fullscreen: bool,
    /// What has been saved of this run, in case the game never comes back.
    kept: Option<Score>,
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
            device: Device::Unknown,
            in_browser: events.backend() == "web",
            refused: false,
            quit: false,
            pads: Actions::new(events),
            sounds: Sounds::new(&profile, events.has_window())?,
            attract: Recording::from_bytes(ATTRACT)?,
            playback: None,
            idle: 0,
            fresh_key: false,
            was_fullscreen: false,
            kept: None,
            profile,
        };
        events.set_touch_emulation(TouchEmulation::MouseAsFinger);
        events.set_pad_repeat(Some(PadRepeat::default()));
        if game.profile.get(Setting::FullScreen) == 1 {
            events.set_fullscreen(true);
        }
        events.clock().follow_display(true);
        events.clock().start(Rate::hz(TICKS_PER_SECOND)?);
        game.run_or_rest(events);
        Ok(game)
    }

    /// Takes every event but `Redraw`.
    pub fn handle(&mut self, event: &Event, events: &mut Events) {
        let before = self.screen;
        match event {
            Event::Close | Event::Hidden => self.keep_score(),
            Event::SwitchIn | Event::Shown => self.profile.load_scores(),
            Event::KeyDown(_) => self.fresh_key = true,
            _ => {}
        }
        if matches!(event, Event::Resize(_) | Event::Close | Event::Hidden) {
            // The desktop can change it too, and in a browser Escape does.
            let on = events.window().fullscreen;
            if std::mem::replace(&mut self.was_fullscreen, on) != on {
                self.profile.set(Setting::FullScreen, on.into());
            }
        }
        match (self.screen, event) {
            (_, Event::Close) => self.quit = true,
            (_, Event::Tick(_)) => self.tick(events),
            (Screen::Attract, Event::ReplayEnd) => {
                let press = self.playback.take().and_then(|playback| playback.interruption());
                self.device = press.map_or(self.device, |press| self.device.after(&press, events));
                self.show(Screen::Title);
            }
            (Screen::Attract, _) => {}
            // Text from an input method has no key.
            (_, Event::KeyChar(typed)) if !self.fresh_key && typed.key != Key::Unknown => {}
            (_, Event::KeyChar(typed)) if is_enter(typed.logical) && typed.mods.is(Mods::ALT) => {
                if !typed.repeat {
                    self.toggle_fullscreen(events);
                }
            }
            (Screen::Play, _) if self.pauses(event, events) => self.show(Screen::Pause),
            (Screen::Play, _) => self.controls.touch(event, events),
            _ => self.in_menu(event, events),
        }
        if before != Screen::Attract {
            self.device = self.device.after(event, events);
        }
        // Only on this screen does an input method get the keys, or a phone show its keyboard.
        match self.screen {
            Screen::Name => self.name.focus(events),
            _ => self.name.blur(events),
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
        let tuning = events.is_focused() && self.menu.chosen() == Some(Item::Bar(Setting::Music));
        self.sounds.set_paused(!running, !running && !tuning);
    }

    fn show(&mut self, screen: Screen) {
        (self.screen, self.idle, self.fresh_key) = (screen, 0, false);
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
            self.playback = Some(replay.start(events));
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
            Event::SwitchOut | Event::Hidden => true,
            Event::PadDisconnected(slot) => self.device == Device::Pad(slot),
            Event::TouchBegin(at) => PAUSE_BUTTON.contains(on_field(events, at.x, at.y)),
            _ => Nav::of(event, &self.pads) == Some(Nav::Pause),
        }
    }

    fn in_menu(&mut self, event: &Event, events: &mut Events) {
        self.idle = 0;
        if self.rebinds(event, events) {
            return;
        }
        let (nav, before) = (Nav::of(event, &self.pads), self.menu.chosen());
        let picked = match (self.screen, *event, nav) {
            (Screen::Name, _, Some(Nav::Pause)) => Some(Item::Done),
            // Here the keyboard types, and only pads and fingers use the buttons.
            (Screen::Name, Event::KeyChar(typed), _) => {
                self.name.handle(typed, events);
                (is_enter(typed.logical) && !typed.repeat).then_some(Item::Done)
            }
            (Screen::Name, _, Some(Nav::Back)) => Some(Item::Erase),
            (Screen::Pause, _, Some(Nav::Back | Nav::Pause)) => Some(Item::Resume),
            (Screen::Options { .. }, _, Some(Nav::Back | Nav::Pause)) => Some(Item::Back),
            _ => self.menu.handle(event, nav, events),
        };
        if let Some(Item::Bar(setting)) = self.menu.chosen() {
            let level = self.profile.get(setting);
            let level = match nav {
                Some(Nav::Left) => level.saturating_sub(1),
                Some(Nav::Right) => level + 1,
                Some(Nav::Pick) => (level + 1) % (MAX_VOLUME + 1),
                _ => self.menu.touched_level(event, events).unwrap_or(level),
            };
            if self.profile.set(setting, level) {
                self.sounds.set_volumes(&self.profile);
                self.sounds.click();
                return;
            }
        }
        if picked.is_some() || self.menu.chosen() != before {
            self.sounds.click();
        }
        if let Some(item) = picked {
            self.pick(item, events);
        }
    }

    /// Whether `event` belongs to the wait for a new binding.
    fn rebinds(&mut self, event: &Event, events: &mut Events) -> bool {
        let actions = &mut self.controls.actions;
        let Some(heard) = actions.captured() else {
            let listening = actions.listening().is_some();
            if matches!(event, Event::TouchBegin(_) | Event::SwitchOut) {
                actions.stop_listening();
            }
            return listening;
        };
        // A key's `KeyChar` is next. It tells what the layout makes of the key, and must not act.
        self.fresh_key = false;
        let typed = match events.peek() {
            Some(Event::KeyChar(typed)) if matches!(event, Event::KeyDown(_)) => Some(typed),
            _ => None,
        };
        let cancels = heard.binding == PadButton::Start.into()
            || typed.is_some_and(|typed| typed.logical == Key::Escape);
        self.refused = (self.in_browser && is_browser_shortcut(heard.binding))
            || typed.is_some_and(|typed| is_enter(typed.logical) && typed.mods.is(Mods::ALT));
        // The finger that a click turns into is still to come, and cancels.
        if self.refused || heard.binding == Button::Left.into() {
            actions.listen(heard.action);
        } else if !cancels {
            self.profile.bindings.rebind(heard.action, heard.binding);
            self.apply_bindings();
        }
        true
    }

    fn apply_bindings(&mut self) {
        self.controls.actions.set_bindings(self.profile.bindings.clone());
        self.profile.save_bindings();
    }

    fn toggle_fullscreen(&mut self, events: &mut Events) {
        let on = !events.window().fullscreen;
        if events.set_fullscreen(on) {
            self.profile.set(Setting::FullScreen, on.into());
        }
    }

    fn pick(&mut self, item: Item, events: &mut Events) {
        match item {
            Item::Play => {
                self.world = World::new(events.time().as_secs_f64().to_bits());
                self.kept = None;
                self.sounds.start_run();
                self.show(Screen::Play);
                // So that the press that picked this is not one in the game.
                events.age_input();
            }
            Item::Options => self.show(Screen::Options { paused: self.is_paused() }),
            Item::Quit => self.quit = true,
            Item::Resume => self.show(Screen::Play),
            Item::GiveUp => self.end_run(),
            Item::Bind(action) => {
                self.refused = false;
                self.controls.actions.listen(action);
            }
            Item::Bar(_) => {}
            Item::FullScreen => self.toggle_fullscreen(events),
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
        self.sounds.end_run();
        self.show(if self.ranks() { Screen::Name } else { Screen::Title });
        self.name.select_all();
    }

    fn ranks(&self) -> bool {
        self.kept.is_some() || self.profile.ranks(self.world.score)
    }

    /// Puts the player's own run in the table as it stands, since the window may close on it or its
    /// page never come back. Each time replaces the last.
    fn keep_score(&mut self) {
        let own = self.is_paused() || matches!(self.screen, Screen::Play | Screen::Name);
        if own && self.ranks() {
            let score = signed(self.world.score, self.name.text());
            self.profile.keep_score(&score, self.kept.as_ref());
            self.kept = Some(score);
        }
    }
}

fn is_enter(key: Key) -> bool {
    matches!(key, Key::Enter | Key::KpEnter)
}
