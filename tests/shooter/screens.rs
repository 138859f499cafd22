//! Menus, play, pause, rebinding and name entry, with each device.

use std::fs;

use allegretto::prelude::*;
use allegretto::{FingerPhase, Size};
use tempfile::tempdir;

use crate::controls::Act;
use crate::profile::Setting;
use crate::{Item, Player, Screen, at_the_title, finger, saved_scores};

fn tap_pad(player: &mut Player, buttons: &[PadButton]) {
    buttons.iter().for_each(|&button| _ = player.tap_pad(button));
}

/// Leaves the ship to its fate.
fn lose_with(player: &mut Player, score: u32) {
    player.world().score = score;
    let over = (0..600).any(|_| {
        player.wait_ms(500);
        player.screen() != Screen::Play
    });
    assert!(over && player.world().lives == 0, "the ship outlived five minutes");
}

#[test]
fn the_title_wraps_round_and_quits_having_written_nothing() {
    let (folder, mut player) = at_the_title();
    player.tap(Key::Up);
    assert_eq!(player.game().menu.chosen(), Some(Item::Quit));
    assert!(!player.tap(Key::Enter).is_running());
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn the_press_that_starts_or_resumes_does_nothing_in_the_game() {
    let (_folder, mut player) = at_the_title();
    player.tap(Key::X).tap(Key::Space).ticks(1);
    player.tap_pad(PadButton::Start).tap_pad(PadButton::East).ticks(1);
    assert_eq!(player.screen(), Screen::Play);
    assert_eq!((player.game().world.shots.len(), player.game().world.bombs), (0, 2));
}

#[test]
fn keys_and_sticks_fly_and_the_briefest_tap_fires() {
    let (_folder, mut player) = at_the_title();
    player.tap(Key::Enter).hold(Key::Left, 10).tap(Key::Space).tap(Key::X).ticks(1);
    assert_eq!(player.ship(), (195.0, 560.0));
    assert_eq!((player.game().world.shots.len(), player.game().world.bombs), (2, 1));
    player.input(Input::PadAxis(1000, PadAxis::LeftY, -1.0)).ticks(10);
    assert_eq!(player.ship(), (195.0, 515.0));
}

#[test]
fn a_finger_drags_the_ship_by_the_same_distance_on_screen_at_any_size() {
    let (_folder, mut player) = at_the_title();
    player.input(Input::Resize(Size { width: 1000.0, height: 320.0 })).touch(500.0, 122.0);
    player.input(finger(1, FingerPhase::Begin, 100.0, 200.0));
    player.input(finger(1, FingerPhase::Move, 120.0, 190.0)).touch(900.0, 200.0).ticks(2);
    assert_eq!(player.ship(), (280.0, 540.0));
    assert_eq!((player.game().world.shots.len(), player.game().world.bombs), (2, 1));

    // It lifts during the pause, and the gun must not stick.
    player.touch(604.0, 16.0).input(finger(1, FingerPhase::End, 120.0, 190.0));
    assert_eq!(player.screen(), Screen::Pause);
    player.touch(500.0, 147.0).ticks(60);
    assert_eq!((player.screen(), player.world().shots.len()), (Screen::Play, 0));
}

#[test]
fn a_finger_that_slides_off_or_is_cancelled_picks_nothing() {
    let (_folder, mut player) = at_the_title();
    for (phase, x) in [(FingerPhase::End, 20.0), (FingerPhase::Cancel, 240.0)] {
        player.inputs([finger(1, FingerPhase::Begin, 240.0, 245.0), finger(1, phase, x, 245.0)]);
        assert_eq!(player.screen(), Screen::Title);
    }
    player.move_to(240.0, 245.0).click(Button::Left);
    assert_eq!(player.screen(), Screen::Play);
}

#[test]
fn each_way_to_pause_stops_the_clock_until_the_player_resumes() {
    let (_folder, mut player) = at_the_title();
    player.tap(Key::Enter);
    let ways: [fn(&mut Player); 6] = [
        |player| _ = player.tap(Key::Escape),
        |player| _ = player.inputs([Input::Visible(false), Input::Visible(true)]),
        |player| _ = player.tap_pad(PadButton::Start),
        |player| _ = player.touch(450.0, 30.0),
        |player| _ = player.inputs([Input::Focus(false), Input::Focus(true)]),
        |player| {
            player
                .inputs([Input::PadButton(1007, PadButton::North, true), Input::Pad(1007, false)]);
        },
    ];
    for pause in ways {
        pause(&mut player);
        let ticks = player.game().scenery.ticks;
        player.wait_ms(60_000);
        assert_eq!((player.screen(), player.game().scenery.ticks), (Screen::Pause, ticks));
        player.tap(Key::Enter).wait_ms(100);
        assert_eq!((player.screen(), player.game().scenery.ticks), (Screen::Play, ticks + 6));
    }
}

#[test]
fn a_key_rebound_in_a_pause_works_at_once_and_in_the_next_run() {
    let (folder, mut player) = at_the_title();
    player.tap(Key::Enter).tap(Key::Escape).tap(Key::Down).tap(Key::Enter);
    // Down is both the new key and a key of the menu.
    player.tap(Key::Enter).tap(Key::Down);
    assert_eq!(player.game().menu.chosen(), Some(Item::Bind(Act::Left)));
    player.tap(Key::Escape).tap(Key::Escape).hold(Key::Down, 2).hold(Key::Left, 2);
    assert_eq!(player.ship(), (231.0, 560.0));

    let mut player = Player::new(&folder);
    player.tap(Key::Enter).hold(Key::Down, 2);
    assert_eq!(player.ship(), (231.0, 560.0));
    player.tap(Key::Escape);
    player.touch_item(Item::Options).touch_item(Item::Defaults);
    assert_eq!(Player::new(&folder).game().profile.bindings, Default::default());
}

#[test]
fn every_device_can_cancel_a_rebinding() {
    let (_folder, mut player) = at_the_title();
    let ways: [fn(&mut Player); 4] = [
        |player| _ = player.tap(Key::Escape),
        |player| _ = player.tap_pad(PadButton::Start),
        |player| _ = player.touch_item(Item::Back),
        |player| _ = player.move_to(240.0, 150.0).click(Button::Left),
    ];
    player.touch_item(Item::Options);
    for cancel in ways {
        player.touch_item(Item::Bind(Act::Fire));
        cancel(&mut player);
        let game = player.game();
        assert_eq!(game.screen, Screen::Options { paused: false });
        assert_eq!(game.controls.actions.listening(), None);
        assert_eq!(game.profile.bindings, Default::default());
    }
}

#[test]
fn a_pad_alone_sets_the_options_plays_and_signs() {
    use PadButton::*;
    let (folder, mut player) = at_the_title();
    tap_pad(&mut player, &[DPadDown, South, DPadUp, DPadUp, DPadUp, DPadUp, DPadUp, DPadLeft]);
    tap_pad(&mut player, &[DPadUp, South, North, East, DPadUp, South, North]);
    player.ticks(1);
    assert_eq!(player.world().bombs, 1);
    lose_with(&mut player, 700);
    tap_pad(&mut player, &[DPadRight, South, South, East, DPadDown, South]);
    tap_pad(&mut player, &[DPadUp, DPadUp, DPadLeft, DPadLeft, South]);
    assert_eq!((player.screen(), saved_scores(&folder).as_str()), (Screen::Title, "700 BJ\n"));
    assert_eq!(Player::new(&folder).game().profile.get(Setting::Volume), 2);
}

#[test]
fn a_finger_alone_sets_the_volume_plays_and_signs() {
    let (folder, mut player) = at_the_title();
    player.touch_item(Item::Options).touch(370.0, 391.0);
    player.touch_item(Item::Back);
    lose_with(player.touch_item(Item::Play), 900);
    for item in [Item::Letter('Z'), Item::Letter('Q'), Item::Erase, Item::Letter('9'), Item::Done] {
        player.touch_item(item);
    }
    assert_eq!(player.game().profile.get(Setting::Volume), 4);
    assert_eq!(saved_scores(&folder), "900 Z9\n");
    assert!(!player.touch_item(Item::Quit).is_running());
}

#[test]
fn a_typed_name_takes_its_place_in_the_table() {
    let folder = tempdir().unwrap();
    let by_hand = "\u{feff}100 E\r\n\r\n500 A\r\n400 B\r\n 300\tC\r\n200 D";
    fs::write(folder.path().join("scores.txt"), by_hand).unwrap();
    let mut player = Player::new(&folder);
    lose_with(player.touch_item(Item::Play), 100);
    assert_eq!(player.screen(), Screen::Title, "a tie with the last is no high score");

    player.tap(Key::Enter).press(Key::S);
    lose_with(&mut player, 400);
    player.press(Key::S).release(Key::S).type_text("Zoë was here").tap(Key::Backspace);
    player.tap(Key::Enter).ticks(1);
    assert_eq!(player.screen(), Screen::Title);
    assert_eq!(saved_scores(&folder), "500 A\n400 B\n400 Zoë was\n300 C\n200 D\n");
}

#[test]
fn the_key_that_gives_up_neither_types_nor_signs() {
    let (folder, mut player) = at_the_title();
    for (key, typed) in [(Key::Enter, "Al"), (Key::Space, "")] {
        player.tap(Key::Enter).tap(Key::Escape).tap(Key::Up);
        player.world().score = 50;
        player.press(key).press(key).release(key);
        assert_eq!(player.screen(), Screen::Name);
        player.type_text(typed).tap(Key::Enter);
    }
    assert_eq!(saved_scores(&folder), "50 Al\n50 Al\n", "the last name is offered again");
}

#[test]
fn closing_in_the_middle_of_a_run_keeps_its_score() {
    let (folder, mut player) = at_the_title();
    player.tap(Key::Enter);
    player.world().score = 50;
    player.script.finish();
    assert_eq!(saved_scores(&folder), "50 PILOT\n");
}

#[test]
fn a_file_with_a_typo_is_named_and_left_alone() {
    let (folder, typo) = (tempdir().unwrap(), "[actions]\nFire = ['Spcae']");
    fs::write(folder.path().join("bindings.toml"), typo).unwrap();
    let mut player = Player::new(&folder);
    let trouble = player.game().profile.trouble.clone().unwrap();
    assert!(trouble.contains("bindings.toml") && trouble.contains("Spcae"), "{trouble}");
    player.touch_item(Item::Options).touch_item(Item::Defaults);
    assert_eq!(fs::read_to_string(folder.path().join("bindings.toml")).unwrap(), typo);
}
