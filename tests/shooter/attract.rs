//! The recording, alone and as the attract mode.

use allegretto::prelude::*;
use tempfile::tempdir;

use crate::controls::Act;
use crate::game::{ATTRACT, Screen};
use crate::playback::{RESULT, play, result};
use crate::{Item, Player};

#[test]
fn the_recording_plays_to_a_known_score() {
    assert_eq!(play(ATTRACT), RESULT);
}

#[test]
fn an_idle_title_plays_it_alike_whatever_the_player_has_bound_or_holds() {
    let folder = tempdir().unwrap();
    let mut player = Player::new(&folder);
    player.touch_item(Item::Options).touch_item(Item::Bind(Act::Fire)).tap(Key::Left);
    player.tap(Key::Escape).press(Key::X).wait_ms(7_900);
    assert_eq!(player.screen(), Screen::Title);
    player.wait_ms(200);
    assert_eq!(player.screen(), Screen::Attract);
    player.wait_ms(61_000);
    assert_eq!((player.screen(), result(&player.world())), (Screen::Title, RESULT));
    assert_eq!(player.game().profile.scores, []);

    player.tap(Key::Enter).tap(Key::Left).ticks(1);
    assert_eq!(player.world().shots.len(), 2, "the player's own bindings are back");
}

#[test]
fn any_device_ends_it_and_picks_nothing() {
    let folder = tempdir().unwrap();
    let mut player = Player::new(&folder);
    let presses: [fn(&mut Player); 4] = [
        |player| _ = player.tap(Key::Enter),
        |player| _ = player.tap_pad(PadButton::South),
        |player| _ = player.touch(240.0, 245.0),
        |player| _ = player.move_to(240.0, 245.0).click(Button::Left),
    ];
    for press in presses {
        player.wait_ms(12_000);
        assert_eq!(player.screen(), Screen::Attract);
        press(&mut player);
        player.ticks(5);
        assert_eq!(player.screen(), Screen::Title);
    }
}

#[test]
fn losing_the_focus_ends_it_and_closing_keeps_no_score() {
    let folder = tempdir().unwrap();
    let mut player = Player::new(&folder);
    player.wait_ms(9_000).input(Input::Focus(false)).wait_ms(20_000);
    assert_eq!(player.screen(), Screen::Title);
    player.input(Input::Focus(true)).wait_ms(20_000);
    assert!(player.screen() == Screen::Attract && player.world().score > 0);
    player.script.finish();
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
