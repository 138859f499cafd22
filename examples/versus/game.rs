//! The screens, and which event leads from one to the next.

use allegretto::RateError;
use allegretto::players::{PlayerEvent, Players};
use allegretto::prelude::*;

use crate::bout::{Bout, Connection, Local};
use crate::controls::{Act, Nav, bindings};
use crate::replay::Replay;
use crate::world::{HZ, Phase};

pub enum Screen {
    Join,
    Fight,
    Pause,
    Replay(Box<Replay>),
}

pub struct Game {
    pub screen: Screen,
    pub bout: Box<dyn Bout>,
    pub players: Players<Act>,
    pub nav: Actions<Nav>,
    pub quit: bool,
    rate: Rate,
    seed: u64,
}

impl Game {
    /// At the join screen. `seed` is the bot's.
    pub fn local(events: &mut Events, seed: u64) -> Result<Game, RateError> {
        let (players, bout) = (Players::new(events, bindings()), Local::new([true; 2], seed));
        Ok(Game { screen: Screen::Join, seed, ..Game::new(events, players, Box::new(bout))? })
    }

    /// In an online `bout`, with one player at this machine, who has player 1's keys or any pad.
    pub fn online(events: &mut Events, bout: Box<dyn Bout>) -> Result<Game, RateError> {
        let [first, _] = bindings();
        let mut players = Players::new(events, [first]);
        players.join(0);
        Game::new(events, players, bout)
    }

    fn new(
        events: &mut Events,
        players: Players<Act>,
        bout: Box<dyn Bout>,
    ) -> Result<Game, RateError> {
        let (nav, rate) = (Actions::new(events), Rate::hz(HZ)?);
        events.clock().start(rate);
        Ok(Game { screen: Screen::Fight, bout, players, nav, quit: false, rate, seed: 0 })
    }

    pub fn joined(&self) -> [bool; 2] {
        [0, 1].map(|player| player < self.players.len() && self.players.has_joined(player))
    }

    /// Not in mid-fight, where a finger could slip onto its key. Online there is no pause, so it has
    /// to wait for the end of the match.
    pub fn may_replay(&self) -> bool {
        let phase = self.bout.world().phase;
        let at_rest = match self.bout.connection() {
            None => phase != Phase::Fight || matches!(self.screen, Screen::Pause),
            Some(Connection::Ended(_)) => true,
            Some(_) => matches!(phase, Phase::Over { .. }),
        };
        at_rest && self.bout.last_round().is_some()
    }

    pub fn handle(&mut self, event: &Event, events: &mut Events) {
        let online = self.bout.connection().is_some();
        if let Event::Tick(_) = event
            && (online || matches!(self.screen, Screen::Fight))
        {
            let intent = |i| (i < self.players.len()).then(|| self.players[i].tick_input());
            self.bout.tick(&events.clock(), [0, 1].map(|i| intent(i).unwrap_or_default()));
        }
        let (mut interrupted, mut has_just_joined) = (*event == Event::SwitchOut, false);
        while let Some(news) = self.players.poll() {
            interrupted |= matches!(news, PlayerEvent::PadLost(_));
            has_just_joined |= matches!(news, PlayerEvent::Joined(_));
        }

        let pressed = |action| self.nav.pressed_by(action, event);
        let (toggled, may_replay) = (pressed(Nav::Start) || pressed(Nav::Back), self.may_replay());
        let joined = self.joined();
        let next = match &mut self.screen {
            // The press of Start that joins does not also start.
            Screen::Join if pressed(Nav::Start) && joined.contains(&true) && !has_just_joined => {
                self.seed = self.seed.wrapping_add(1);
                self.bout = Box::new(Local::new(joined, self.seed));
                Some(Screen::Fight)
            }
            Screen::Join if pressed(Nav::Leave) => {
                (0..2).for_each(|player| self.players.leave(player));
                None
            }
            Screen::Fight | Screen::Pause if pressed(Nav::Replay) && may_replay => {
                let round = self.bout.last_round().cloned();
                round.map(|round| Screen::Replay(Replay::new(round, self.rate).into()))
            }
            Screen::Fight if !online && (toggled || interrupted) => Some(Screen::Pause),
            Screen::Pause if toggled => Some(Screen::Fight),
            Screen::Pause if pressed(Nav::Leave) => Some(Screen::Join),
            Screen::Replay(_) if toggled || pressed(Nav::Replay) => {
                let fighting = self.bout.world().phase == Phase::Fight;
                Some(if fighting && !online { Screen::Pause } else { Screen::Fight })
            }
            Screen::Replay(replay) => {
                replay.handle(event, &self.nav, events);
                None
            }
            _ => None,
        };
        if let Some(screen) = next {
            self.show(screen, events);
        }
        self.quit |= *event == Event::Close;
    }

    fn show(&mut self, screen: Screen, events: &mut Events) {
        // The replay's keys are the fighters' too.
        self.players.set_enabled(matches!(screen, Screen::Join | Screen::Fight));
        if self.bout.connection().is_none() {
            self.players.set_joining(matches!(screen, Screen::Join));
        }
        match screen {
            Screen::Pause => events.clock().stop(),
            _ => events.clock().resume(),
        }
        events.request_redraw();
        self.screen = screen;
    }
}
