//! Several players on one machine.

use allegretto::actions::Bindings;
use allegretto::players::{PlayerBindings, PlayerEvent::*, Players};
use allegretto::prelude::*;

allegretto::actions! {
    enum Act {
        Left = [Key::A, LeftStick::Left],
        Jump = [Key::W, PadButton::South],
        Pause = [Key::Escape, PadButton::Start],
    }
}

fn defaults() -> PlayerBindings<Act> {
    let keys = [(Act::Left, Key::Left), (Act::Jump, Key::Up), (Act::Pause, Key::Escape)];
    [Bindings::default(), Bindings::default().with_keys(keys)].into()
}

struct Sofa {
    events: Events,
    players: Players<Act>,
}

impl Sofa {
    fn new() -> Sofa {
        let (mut events, _) = Events::simulated();
        Sofa { players: Players::new(&mut events, defaults()), events }
    }

    /// The first player has joined with pad 10, and the second with pad 20.
    fn with_pads() -> Sofa {
        let mut sofa = Sofa::new();
        assert_eq!(sofa.south(10).south(20).news(), [Joined(0), Joined(1)]);
        sofa.players.set_joining(false);
        sofa
    }

    fn input(&mut self, input: Input) -> &mut Sofa {
        self.events.inject(input).unwrap();
        while self.events.drop_next() {}
        self
    }

    fn tap(&mut self, key: Key) -> &mut Sofa {
        self.input(Input::key(key, true)).input(Input::key(key, false))
    }

    fn south(&mut self, pad: u32) -> &mut Sofa {
        let south = |down| Input::PadButton(pad, PadButton::South, down);
        self.input(south(true)).input(south(false))
    }

    /// Who has done what since the last call.
    fn done(&mut self) -> Vec<(usize, Act)> {
        let all = (0..2).flat_map(|player| Act::ALL.iter().map(move |&act| (player, act)));
        let done = all.filter(|&(player, act)| self.players[player].value(act) > 0.0).collect();
        self.events.age_input();
        done
    }

    fn news(&mut self) -> Vec<allegretto::players::PlayerEvent> {
        std::iter::from_fn(|| self.players.poll()).collect()
    }
}

#[test]
fn a_key_joins_its_player_and_does_nothing_else() {
    let mut sofa = Sofa::new();
    assert_eq!(sofa.tap(Key::X).tap(Key::Up).done(), []);
    assert_eq!(sofa.news(), [Joined(1)]);
    assert_eq!(sofa.tap(Key::Up).tap(Key::Escape).done(), [(1, Act::Jump), (1, Act::Pause)]);
    assert_eq!(sofa.players.joined().map(|(player, _)| player).collect::<Vec<_>>(), [1]);
    sofa.players.set_joining(false);
    assert_eq!(sofa.tap(Key::W).tap(Key::W).south(1).done(), []);
    sofa.players.join(0);
    assert_eq!(sofa.tap(Key::W).done(), [(0, Act::Jump)]);
    assert_eq!(sofa.news(), []);
}

#[test]
fn each_pad_moves_its_own_player() {
    let mut sofa = Sofa::with_pads();
    assert_eq!(sofa.south(30).done(), []);
    sofa.input(Input::PadAxis(10, PadAxis::LeftX, -0.3));
    assert_eq!(sofa.south(20).done(), [(0, Act::Left), (1, Act::Jump)]);
    sofa.players.set_pad(0, Some(1));
    assert_eq!(sofa.south(20).done(), [(0, Act::Jump), (1, Act::Left)]);
    sofa.players.leave(1);
    assert_eq!((sofa.south(10).done(), sofa.players.pad(1)), (vec![], None));
}

#[test]
fn a_pad_joins_a_new_player_before_it_goes_to_one_on_the_keyboard() {
    let mut sofa = Sofa::new();
    assert_eq!(sofa.tap(Key::W).south(10).south(20).news(), [Joined(0), Joined(1), PadFound(0)]);
    assert_eq!((sofa.players.pad(0), sofa.players.pad(1)), (Some(1), Some(0)));
}

#[test]
fn pads_go_back_to_their_players_in_any_order() {
    let mut sofa = Sofa::with_pads();
    sofa.input(Input::Pad(10, false)).input(Input::Pad(20, false));
    assert_eq!(sofa.news(), [PadLost(0), PadLost(1)]);
    sofa.input(Input::Pad(20, true)).input(Input::Pad(30, true)).input(Input::Pad(10, true));
    assert_eq!(sofa.news(), [PadFound(1), PadFound(0)]);
    assert_eq!((sofa.players.pad(0), sofa.players.pad(1)), (Some(2), Some(0)));
    assert_eq!(sofa.south(20).done(), [(1, Act::Jump)]);
}

#[test]
fn pads_that_change_slots_while_the_game_is_busy_are_told_apart() {
    let mut sofa = Sofa::with_pads();
    for (pad, there) in [(10, false), (20, false), (20, true), (20, false), (10, true), (20, true)]
    {
        sofa.events.inject(Input::Pad(pad, there)).unwrap();
    }
    sofa.events.flush();
    let news = sofa.south(10).news();
    assert_eq!(news, [PadLost(0), PadLost(1), PadFound(1), PadLost(1), PadFound(0), PadFound(1)]);
    assert_eq!(sofa.done(), [(0, Act::Jump)]);
}

#[test]
fn another_pad_can_replace_one_that_is_lost() {
    let mut sofa = Sofa::with_pads();
    assert_eq!(sofa.input(Input::Pad(20, false)).south(30).news(), [PadLost(1), PadFound(1)]);
    assert_eq!(sofa.south(20).done(), []);
    assert_eq!(sofa.south(30).done(), [(1, Act::Jump)]);
}

#[test]
fn rebinding_sees_the_others_keys_and_fires_nothing_for_anyone() {
    let mut sofa = Sofa::with_pads();
    sofa.input(Input::key(Key::Left, true)).done();
    sofa.players.listen(0, Act::Jump);
    assert_eq!(sofa.south(20).done(), []);
    assert_eq!(sofa.players.listening(), Some((0, Act::Jump)));
    assert_eq!(sofa.tap(Key::Up).done(), []);
    let heard = sofa.players.captured().unwrap();
    assert_eq!((heard.player, heard.conflicts), (0, vec![(1, Act::Jump)]));
    sofa.players.rebind(heard.player, heard.action, heard.binding);
    assert_eq!(sofa.tap(Key::Up).done(), [(0, Act::Jump)]);
    assert_eq!(sofa.tap(Key::W).done(), [(1, Act::Jump)]);

    sofa.players.listen(1, Act::Left);
    assert_eq!(sofa.south(20).players.captured().unwrap().conflicts, [(1, Act::Jump)]);
    sofa.players.rebind(1, Act::Left, PadButton::South);
    assert_eq!(sofa.south(10).south(20).done(), [(0, Act::Jump), (1, Act::Left)]);
}

#[test]
fn one_who_has_not_joined_can_rebind_and_nobody_joins_by_it() {
    let mut sofa = Sofa::new();
    sofa.players.listen(1, Act::Left);
    assert_eq!(sofa.south(10).players.captured().unwrap().binding, PadButton::South.into());
    assert_eq!(sofa.news(), []);
}

#[cfg(feature = "replay")]
#[test]
fn a_replay_seats_its_own_players_and_gives_the_real_ones_their_pads_back() {
    let mut recorded = Sofa::new();
    recorded.south(20).south(10);
    let recorder = allegretto::replay::Recorder::in_memory(&mut recorded.events, 0);
    recorded.south(20).input(Input::Pad(10, false));

    let mut sofa = Sofa::with_pads();
    recorder.finish().replay().speed(f64::INFINITY).start(&mut sofa.events);
    assert!(matches!(sofa.events.poll(), Some(Event::PadDown(_))));
    assert!(sofa.players[0].pressed(Act::Jump));
    while sofa.events.drop_next() {}
    assert_eq!((sofa.news(), sofa.done()), (vec![], vec![]));
    assert_eq!(sofa.south(20).done(), [(1, Act::Jump)]);
}

#[cfg(feature = "bindings")]
mod file {
    use super::*;

    /// Every later release must read this as this one does.
    const VERSION_2: &str = r#"version = 2

[player1]
Left = ["A", "LeftStickLeft"]
Jump = ["MouseLeft", "PadSouth"]
Pause = ["Escape", "PadStart"]

[player2]
Left = ["Left", "LeftStickLeft"]
Jump = ["Up", "PadEast"]
Pause = ["Escape", "PadStart"]
"#;

    fn sample() -> PlayerBindings<Act> {
        let mut bindings = defaults();
        bindings.rebind(0, Act::Jump, Button::Left);
        bindings.rebind(1, Act::Jump, PadButton::East);
        bindings
    }

    fn read(text: &str) -> Result<PlayerBindings<Act>, String> {
        PlayerBindings::from_toml(text, defaults()).map_err(|error| error.to_string())
    }

    #[test]
    fn version_2_reads_and_is_what_is_written() {
        assert_eq!(read(VERSION_2), Ok(sample()));
        assert_eq!(read(&VERSION_2.to_uppercase().replace("PLAYER", "Player_")), Ok(sample()));
        assert!(sample().to_toml().ends_with(VERSION_2));
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("controls.toml");
        assert_eq!(PlayerBindings::load_or_default(&path, defaults()).unwrap(), defaults());
        sample().save(&path).unwrap();
        assert_eq!(PlayerBindings::load_or_default(&path, defaults()).unwrap(), sample());
    }

    #[test]
    fn version_1_is_the_first_players_and_no_key_of_it_moves_two() {
        let mut single = Bindings::default();
        single.rebind(Act::Jump, Key::Up);
        let players = read(&single.to_toml()).unwrap();
        assert_eq!(players[0], single);
        assert_eq!(players[1].get(Act::Jump), [PadButton::South.into()]);
        assert_eq!(players[1].get(Act::Pause), defaults()[1].get(Act::Pause));
    }

    #[test]
    fn a_mistake_gives_its_line_and_what_to_write() {
        for (text, message) in [
            (
                "\n[player3]\nJump = 'J'",
                "line 2: unknown setting \"player3\"; the nearest is \"player",
            ),
            ("[Player 2]\nJump = 'J'", "line 1: this is not TOML: the heading has a space"),
            ("player2 = 'J'", "write [player2] on a line of its own"),
            ("[actions]\nJump = 'J'\n[player1]\njump = 'K'", "line 4: \"Jump\" is given twice"),
            ("version = 3", "the file has version 3, but this game reads only up to 2"),
        ] {
            assert!(read(text).unwrap_err().contains(message), "{:?}", read(text));
        }
    }
}

#[test]
fn a_key_that_is_bound_as_a_modifier_joins() {
    let mut sofa = Sofa::new();
    sofa.players.rebind(1, Act::Jump, Modifier::Ctrl);
    assert_eq!(sofa.tap(Key::LeftControl).news(), [Joined(1)]);
}

#[test]
fn a_swap_gives_nobody_a_key_that_they_use_already() {
    let mut bindings = defaults();
    bindings.rebind(0, Act::Pause, Key::Left);
    assert!(!bindings[1].get(Act::Left).contains(&Key::Escape.into()));
}
