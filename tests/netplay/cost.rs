//! What a session costs on top of ggrs itself.

use allegretto::netplay::Link;
use ggrs::{GgrsRequest, Message, P2PSession, PlayerType, SessionBuilder};

use crate::allocator::allocations;
use crate::network::{End, Pair, update};

struct Types;

impl ggrs::Config for Types {
    type Input = u8;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = u64;
    type Address = ();
}

impl ggrs::NonBlockingSocket<()> for End {
    fn send_to(&mut self, message: &Message, (): &()) {
        self.send(postcard::to_slice(message, &mut [0; 256]).unwrap());
    }

    fn receive_all_messages(&mut self) -> Vec<((), Message)> {
        let (mut buffer, mut messages) = ([0; 256], Vec::new());
        while let Some(length) = self.receive(&mut buffer) {
            messages.push(((), postcard::from_bytes(&buffer[..length]).unwrap()));
        }
        messages
    }
}

/// ggrs with the least that a game must write around it.
struct Bare {
    session: P2PSession<Types>,
    player: usize,
    world: u64,
}

impl Bare {
    fn new(end: End, player: usize) -> Bare {
        let builder = SessionBuilder::new()
            .with_max_prediction_window(12)
            .with_input_delay(2)
            .with_disconnect_timeout(std::time::Duration::from_secs(3600))
            .with_desync_detection_mode(ggrs::DesyncDetection::On { interval: 30 })
            .add_player(PlayerType::Local, player)
            .and_then(|builder| builder.add_player(PlayerType::Remote(()), 1 - player));
        Bare { session: builder.unwrap().start_p2p_session(end).unwrap(), player, world: 1 }
    }

    fn tick(&mut self, input: u8) {
        self.session.add_local_input(self.player, input).unwrap();
        for request in self.session.advance_frame().unwrap_or_default() {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(self.world), Some(0));
                }
                GgrsRequest::LoadGameState { cell, .. } => self.world = cell.load().unwrap(),
                GgrsRequest::AdvanceFrame { inputs } => {
                    update(&mut self.world, [inputs[0].0, inputs[1].0]);
                }
            }
        }
    }
}

/// The fewest allocations in 30 ticks. ggrs adds some by the real clock, to time the round trip.
fn steady_allocations(mut tick: impl FnMut(u8)) -> u64 {
    let round = |_| allocations(|| (0..30).for_each(|n| tick(n / 3))).0;
    (0..60).map(round).skip(10).min().unwrap()
}

#[test]
fn a_tick_with_rollbacks_allocates_no_more_than_ggrs_does_alone() {
    let (network, [a, b]) = End::pair(0);
    let mut bare = [Bare::new(a, 0), Bare::new(b, 1)];
    while bare.iter().any(|side| side.session.current_state() != ggrs::SessionState::Running) {
        bare.iter_mut().for_each(|side| side.session.poll_remote_clients());
    }
    network.borrow_mut().delay = (5, 5);
    let alone = steady_allocations(|input| {
        network.borrow_mut().now += 1;
        bare.iter_mut().for_each(|side| side.tick(input));
    });

    let mut pair = Pair::connected(0, [2, 2]);
    pair.network.borrow_mut().delay = (5, 5);
    pair.sides.iter_mut().for_each(|side| side.confirmed.reserve(2000));
    let ours = steady_allocations(|input| pair.tick([input; 2]));
    assert!(pair.sides[0].session.rollbacks() > 500);
    assert!(ours <= alone, "{ours} allocations against {alone}");
}
