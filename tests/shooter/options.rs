//! The options, and the device that the hints name.

use allegretto::prelude::*;
use allegretto::{FingerPhase, KeyInput};

use crate::controls::{Act, Device};
use crate::profile::Setting;
use crate::{Item, Player, Screen, at_the_title, finger};

/// A tap of `key` on a layout that makes `logical` of it.
fn remapped(key: Key, logical: Key) -> [Input; 2] {
    [true, false].map(|down| {
        Input::Key(KeyInput { logical: Some(logical), modifier: None, ..KeyInput::new(key, down) })
    })
}

#[test]
fn full_screen_is_set_in_the_options_or_by_alt_enter_and_remembered() {
    let (folder, mut player) = at_the_title();
    let full = |player: &Player| player.window.borrow().fullscreen;
    player.press(Key::LeftAlt).press(Key::Enter).press(Key::Enter);
    player.release(Key::Enter).release(Key::LeftAlt);
    assert!(full(&player) && player.screen() == Screen::Title);

    let mut player = Player::new(&folder);
    assert!(full(&player));
    player.touch_item(Item::Options).touch_item(Item::FullScreen);
    assert!(!full(&player) && !full(&Player::new(&folder)));
    player.touch_item(Item::Back).touch_item(Item::Play).chord(&[Key::LeftAlt, Key::KpEnter]);
    assert!(full(&player) && player.screen() == Screen::Play);
}

#[test]
fn a_tap_or_a_drag_on_a_bar_sets_that_level_and_one_on_its_label_does_not() {
    let (folder, mut player) = at_the_title();
    player.touch_item(Item::Options);
    for (x, level) in [(455.0, 5), (210.0, 1), (60.0, 1), (150.0, 0), (320.0, 3), (320.0, 3)] {
        player.touch(x, 391.0);
        assert_eq!(player.game().profile.get(Setting::Volume), level);
    }
    player.input(finger(1, FingerPhase::Begin, 440.0, 433.0));
    player.inputs([FingerPhase::Move, FingerPhase::End].map(|it| finger(1, it, 260.0, 391.0)));
    let next = Player::new(&folder);
    assert_eq!([Setting::Volume, Setting::Music].map(|it| next.game().profile.get(it)), [3, 2]);
}

#[test]
fn a_key_that_the_browser_keeps_is_refused_and_the_next_one_taken() {
    use Key::*;
    let (_folder, mut player) = at_the_title();
    player.game_mut().in_browser = true;
    player.touch_item(Item::Options).touch_item(Item::Bind(Act::Fire));
    for keys in [&[F5][..], &[VolumeMute], &[LeftControl], &[RightAlt], &[LeftControl, R], &[Tab]] {
        player.chord(keys);
        assert!(player.game().refused, "{keys:?}");
        assert_eq!(player.game().profile.bindings, Default::default());
    }
    player.tap(LeftShift);
    assert_eq!(player.game().profile.bindings.get(Act::Fire)[0], LeftShift.into());

    player.game_mut().in_browser = false;
    player.touch_item(Item::Bind(Act::Fire)).chord(&[LeftAlt, Enter]).tap(LeftControl);
    assert_eq!(player.game().profile.bindings.get(Act::Fire)[0], LeftControl.into());
}

#[test]
fn menus_go_by_what_the_layout_makes_of_a_key() {
    let (_folder, mut player) = at_the_title();
    let escape = remapped(Key::CapsLock, Key::Escape);
    player.tap(Key::Enter).inputs(escape).inputs(remapped(Key::Kp2, Key::Down));
    player.tap(Key::Enter).tap(Key::Enter).inputs(escape);
    assert_eq!(player.screen(), Screen::Options { paused: true });
    assert_eq!(player.game().profile.bindings, Default::default());
    player.inputs(escape).inputs(escape);
    assert_eq!(player.screen(), Screen::Play);
}

#[test]
fn the_hints_follow_the_first_sign_of_a_device_even_in_the_demo() {
    type Sign = fn(&mut Player);
    let signs: [(Sign, Device); 4] = [
        (|player| _ = player.tap(Key::Q), Device::Keys),
        (|player| _ = player.touch(9.0, 9.0), Device::Finger),
        (|player| _ = player.move_to(9.0, 9.0).click(Button::Left), Device::Mouse),
        (|player| _ = player.tap_pad(PadButton::North), Device::Pad(0)),
    ];
    for (sign, device) in signs {
        for idle in [0, 9000] {
            let (_folder, mut player) = at_the_title();
            player.wait_ms(idle);
            assert_eq!(player.game().device, Device::Unknown);
            sign(&mut player);
            assert_eq!((player.screen(), player.game().device), (Screen::Title, device));
        }
    }
    let (_folder, mut player) = at_the_title();
    player.input(Input::Pad(7, true));
    assert_eq!(player.game().device, Device::Pad(0));
}
