//! A match across the network, in a window or with none.

use std::error::Error;
use std::io::Write;
use std::time::Duration;

use allegretto::block_on;
use allegretto::netplay::{Options, PeerEvent, Session, UdpLink, checksum};
use allegretto::prelude::*;

use crate::args::Peer;
use crate::bot::Bot;
use crate::bout::{Bout, Connection};
use crate::controls::Intent;
use crate::rounds::{Round, Rounds};
use crate::world::{HZ, World};

struct Online {
    session: Session<World, Intent>,
    player: usize,
    connection: Connection,
    rounds: Rounds,
    bot: Option<Bot>,
    /// How many ticks the bot has played, and what it did in the last.
    bot_played: (u64, Intent),
}

impl Online {
    fn new(peer: &Peer, bot: Option<u64>, patience: Duration) -> Result<Online, Box<dyn Error>> {
        let options = Options::new(peer.player, Rate::hz(HZ)?).connect_timeout(patience);
        let link = UdpLink::open(peer.port, &peer.address)?;
        Ok(Online {
            session: Session::new(link, options, World::new())?,
            player: peer.player,
            connection: Connection::Waiting,
            rounds: Rounds::new(),
            bot: bot.map(|seed| Bot::new(peer.player, seed)),
            bot_played: Default::default(),
        })
    }

    fn play(&mut self, clock: &Timer, mut intent: Intent) -> Option<PeerEvent> {
        if let Some(bot) = &mut self.bot {
            // The bot waits with the world, so that a seed always gives the same match.
            let (ticks, last) = &mut self.bot_played;
            if self.connection != Connection::Waiting && *ticks == self.session.world().tick {
                (*ticks, *last) = (*ticks + 1, bot.play());
            } else {
                *last = last.predict();
            }
            intent = *last;
        }
        let event = self.session.tick(clock, intent, World::tick);
        for confirmed in self.session.confirmed() {
            self.rounds.note(confirmed.inputs, confirmed.world);
            self.bot.iter_mut().for_each(|bot| bot.see(confirmed.world));
        }
        match event {
            _ if matches!(self.connection, Connection::Ended(_)) => {}
            Some(PeerEvent::Connected | PeerEvent::Resumed) => {
                self.connection = Connection::Playing
            }
            Some(PeerEvent::Silent) => self.connection = Connection::Silent,
            Some(event) => self.connection = Connection::Ended(event.to_string()),
            None => {}
        }
        event
    }
}

impl Bout for Online {
    fn tick(&mut self, clock: &Timer, [intent, _]: [Intent; 2]) {
        if !matches!(self.connection, Connection::Ended(_)) {
            self.play(clock, intent);
        }
    }

    fn world(&self) -> &World {
        self.session.world()
    }

    fn last_round(&self) -> Option<&Round> {
        self.rounds.last.as_ref()
    }

    fn names(&self) -> [&'static str; 2] {
        [0, 1].map(|player| if player == self.player { "YOU" } else { "RIVAL" })
    }

    fn connection(&self) -> Option<&Connection> {
        Some(&self.connection)
    }

    fn footnote(&self) -> String {
        let rollbacks = self.session.rollbacks();
        let line = |trip: Duration| format!("{} ms   {rollbacks} rollbacks", trip.as_millis());
        self.session.round_trip().map(line).unwrap_or_default()
    }
}

/// A match for a window. It waits for the other side for as long as the player does.
pub fn connect(peer: &Peer, bot: Option<u64>) -> Result<Box<dyn Bout>, Box<dyn Error>> {
    Ok(Box::new(Online::new(peer, bot, Duration::MAX)?))
}

/// Lets a bot play until both sides have confirmed `ticks`, and prints the result.
pub fn headless(peer: &Peer, bot: u64, ticks: u64) -> GameResult {
    let mut online = Online::new(peer, Some(bot), Duration::from_secs(30))?;
    let mut events: Events = Events::headless();
    events.clock().start(Rate::hz(HZ)?);
    let mut sum = checksum(online.world());
    let mut confirmed = 0;
    while online.session.confirmed_by_both() < ticks {
        let event = match block_on(events.next()) {
            Event::Tick(_) => online.play(&events.clock(), Intent::default()),
            Event::Close => return Err("stopped before the last tick".into()),
            _ => continue,
        };
        for tick in online.session.confirmed().filter(|tick| tick.tick <= ticks) {
            confirmed = tick.tick;
            if confirmed == ticks {
                sum = checksum(tick.world);
            }
        }
        match event {
            // It finished first, and its last acknowledgement was lost.
            Some(PeerEvent::Gone(_)) if confirmed == ticks => break,
            Some(event @ (PeerEvent::Gone(_) | PeerEvent::OutOfSync { .. })) => {
                return Err(event.to_string().into());
            }
            Some(event) => eprintln!("versus: {event}"),
            None => {}
        }
    }
    let rollbacks = online.session.rollbacks();
    let line = format!(r#"{{"ticks":{ticks},"checksum":{sum},"rollbacks":{rollbacks}}}"#);
    Ok(writeln!(std::io::stdout(), "{line}")?)
}
