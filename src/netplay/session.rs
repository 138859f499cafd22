//! One side of a match.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fmt;
use std::rc::Rc;
use std::time::Duration;

use ggrs::{DesyncDetection, GgrsEvent, P2PSession, PlayerType, SessionBuilder, SessionState};
use serde::Serialize;

use super::event::{Cause, PeerEvent};
use super::input::{Backlog, NetInput, Types};
use super::link::Link;
use super::options::{CHECK_INTERVAL, MAX_PREDICTION, Options, SetupError};
use super::socket::{Socket, Traffic};
use super::worlds::{Confirmed, Worlds};
use crate::replay::Recording;
use crate::{Rate, Timer};

const SILENCE: Duration = Duration::from_millis(500);
/// The clock slows by this share for each tick that this side is ahead, and the reverse.
const NUDGE: f64 = 0.01;
const MAX_NUDGES: i32 = 2;
/// Ticks of confirmed input that fit before their store grows: over an hour at 60 Hz.
const RESERVED: usize = 1 << 18;
/// ggrs's own timeouts are put out of reach. It can panic as it drops a player.
const NEVER: Duration = Duration::from_secs(366 * 24 * 3600);

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    Connecting,
    Playing,
    Silent,
    Gone,
}

/// One side of a match between two players, with the world `W` and a player's input `I`.
///
/// Dropping it tells the other side that this one has [left](Cause::Left).
pub struct Session<W, I: NetInput> {
    ggrs: P2PSession<Types<I>>,
    traffic: Rc<RefCell<Traffic>>,
    options: Options,
    state: State,
    worlds: Worlds<W, I>,
    backlog: Backlog<I>,
    /// For how many ticks of the clock the world has stood still.
    stalled: u32,
    /// By how many ticks the clock's rate takes this side to be ahead.
    ahead: i32,
    out_of_sync: bool,
    news: VecDeque<PeerEvent>,
    confirmed: Vec<[I; 2]>,
    /// How many ticks were confirmed before the last call of `tick`.
    confirmed_before: usize,
}

impl<W: Clone + Serialize, I: NetInput> Session<W, I> {
    /// Starts calling the other side, which must begin with an equal `world`. Either may start first.
    pub fn new(link: impl Link, options: Options, world: W) -> Result<Self, SetupError> {
        const { assert!(size_of::<I>() <= 64, "a tick's input may have at most 64 bytes") };
        options.check()?;
        let (socket, traffic) = Socket::new(link, options.player);
        let ggrs = SessionBuilder::new()
            .with_max_prediction_window(MAX_PREDICTION)
            .with_input_delay(options.delay)
            .with_desync_detection_mode(DesyncDetection::On { interval: CHECK_INTERVAL as u32 })
            .with_disconnect_timeout(NEVER)
            .with_disconnect_notify_delay(NEVER)
            .with_fps(options.rate.as_hz().round() as usize)
            .and_then(|builder| builder.add_player(PlayerType::Local, options.player))
            .and_then(|builder| builder.add_player(PlayerType::Remote(()), 1 - options.player))
            .and_then(|builder| builder.start_p2p_session(socket))
            .map_err(|error| SetupError(error.to_string()))?;
        Ok(Session {
            ggrs,
            traffic,
            options,
            state: State::Connecting,
            worlds: Worlds::new(world, CHECK_INTERVAL),
            backlog: Backlog::new(),
            stalled: 0,
            ahead: 0,
            out_of_sync: false,
            news: VecDeque::with_capacity(4),
            confirmed: Vec::with_capacity(RESERVED),
            confirmed_before: 0,
        })
    }

    /// Call this at every [`Tick`](crate::Event::Tick), with `&events.clock()` and this side's input.
    ///
    /// `update` plays one tick with the input of players 0 and 1. It is mostly called once, more
    /// often in a rollback, and not at all while the other side is 12 ticks behind. Input that comes
    /// meanwhile is kept; input from before [`Connected`](PeerEvent::Connected) is not.
    ///
    /// To keep the sides in step, it runs `clock` up to 2% fast or slow. If you drop the session
    /// before the other side is gone, set the clock's rate again.
    pub fn tick(
        &mut self,
        clock: &Timer,
        input: I,
        mut update: impl FnMut(&mut W, [I; 2]),
    ) -> Option<PeerEvent> {
        self.confirmed_before = self.confirmed.len();
        match self.state {
            State::Connecting => self.connect(),
            State::Playing | State::Silent => {
                self.advance(input, &mut update);
                self.watch_peer();
                self.steer(clock);
            }
            State::Gone => {}
        }
        self.news.pop_front()
    }

    /// The world to draw. Its last few ticks rest on guesses.
    pub fn world(&self) -> &W {
        self.worlds.now()
    }

    /// The ticks that the last call of [`tick`](Self::tick) confirmed, in order. Take from them what
    /// cannot be undone, such as who has won.
    pub fn confirmed(&self) -> impl Iterator<Item = Confirmed<'_, W, I>> {
        (self.confirmed_before + 1..=self.confirmed.len()).map(|tick| self.worlds.played(tick))
    }

    /// How many ticks are confirmed here, and known to have reached the other side. To end a match
    /// at some tick, go on until this has reached it or the other side is gone.
    pub fn confirmed_by_both(&self) -> u64 {
        let delivered = (self.traffic.borrow().acknowledged + 1) as usize;
        self.confirmed.len().min(delivered) as u64
    }

    /// All confirmed ticks so far, as [`Recording::from_inputs`] stores them, with an `[I; 2]` for
    /// each. Both sides get the same ticks.
    pub fn recording(&self, seed: u64) -> Recording {
        Recording::from_inputs(seed, self.options.rate, self.confirmed.iter().copied())
    }

    /// How many times a wrong guess has been mended.
    pub fn rollbacks(&self) -> u64 {
        self.worlds.rollbacks
    }

    /// The last round trip that was timed. It includes each side's wait for its next tick.
    pub fn round_trip(&self) -> Option<Duration> {
        self.traffic.borrow().round_trip
    }

    fn connect(&mut self) {
        self.ggrs.poll_remote_clients();
        self.stalled = self.stalled.saturating_add(1);
        if self.ggrs.current_state() == SessionState::Running {
            self.traffic.borrow_mut().connected = true;
            self.stalled = 0;
            self.change(State::Playing, PeerEvent::Connected);
        } else if self.stalled_for(self.options.connect_timeout) {
            self.change(State::Gone, PeerEvent::Gone(Cause::NoAnswer));
        }
    }

    fn advance(&mut self, input: I, update: &mut impl FnMut(&mut W, [I; 2])) {
        self.backlog.push(input);
        // ggrs takes a frame's input at the first try, even if it then stalls, and ignores the rest.
        let input = if self.stalled == 0 { self.backlog.pop() } else { I::default() };
        let added = self.ggrs.add_local_input(self.options.player, input);
        let requests = added.and_then(|()| self.ggrs.advance_frame());
        let before = self.worlds.tick();
        self.worlds.serve(requests.expect("the session runs and has its input"), update);
        self.stalled = if self.worlds.tick() > before { 0 } else { self.stalled.saturating_add(1) };

        let confirmed = self.worlds.tick().min((self.ggrs.confirmed_frame() + 1) as usize);
        let new = self.confirmed.len() + 1..=confirmed;
        self.confirmed.extend(new.map(|tick| self.worlds.played(tick).inputs));
    }

    fn watch_peer(&mut self) {
        for event in self.ggrs.events() {
            if let GgrsEvent::DesyncDetected { frame, local_checksum, remote_checksum, .. } = event
                && !std::mem::replace(&mut self.out_of_sync, true)
            {
                let (local, remote) = (local_checksum as u32, remote_checksum as u32);
                self.news.push_back(PeerEvent::OutOfSync { tick: frame as u64, local, remote });
            }
        }
        let Traffic { left, received, same_player, .. } = *self.traffic.borrow();
        let silent = self.stalled_for(SILENCE);
        if same_player && received < 0 && (silent || left) {
            self.change(State::Gone, PeerEvent::Gone(Cause::SamePlayer));
        } else if left && self.ggrs.current_frame() > received {
            // Only now, so that all the input that it sent is played.
            self.change(State::Gone, PeerEvent::Gone(Cause::Left));
        } else if self.stalled_for(self.options.timeout) {
            self.change(State::Gone, PeerEvent::Gone(Cause::TimedOut));
        } else if silent && self.state == State::Playing {
            self.change(State::Silent, PeerEvent::Silent);
        } else if !silent && self.state == State::Silent {
            self.change(State::Playing, PeerEvent::Resumed);
        }
    }

    /// The side that is ahead slows as much as the other speeds up, so the match keeps real time.
    fn steer(&mut self, clock: &Timer) {
        let ahead = match self.state {
            State::Playing => self.ggrs.frames_ahead().clamp(-MAX_NUDGES, MAX_NUDGES),
            _ => 0,
        };
        if std::mem::replace(&mut self.ahead, ahead) != ahead {
            let hz = self.options.rate.as_hz() * (1.0 - NUDGE * f64::from(ahead));
            let nudged = Rate::hz(hz).ok().filter(|_| ahead != 0);
            clock.set_rate(nudged.unwrap_or(self.options.rate));
        }
    }

    /// Counted in ticks, so that a freeze of this side is not blamed on the other.
    fn stalled_for(&self, time: Duration) -> bool {
        self.stalled > 0 && self.options.rate.period().saturating_mul(self.stalled) >= time
    }

    fn change(&mut self, state: State, event: PeerEvent) {
        self.state = state;
        self.news.push_back(event);
    }
}

impl<W, I: NetInput> fmt::Debug for Session<W, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session")
            .field("options", &self.options)
            .field("state", &self.state)
            .field("confirmed", &self.confirmed.len())
            .finish_non_exhaustive()
    }
}
