//! From the feed as miniquad's source gives it on each system, up to the game's events.

use std::cell::Cell;

use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

use super::Quirks;
use super::subscriber::{Frame, Subscriber};
use crate::event::{Event, Input, PointerMode, Size, Time};
use crate::input::Cleaner;

const NONE: KeyMods = KeyMods { shift: false, ctrl: false, alt: false, logo: false };

thread_local!(static IS_KEY_WINDOW: Cell<bool> = const { Cell::new(true) });

/// A window of 640×480 on a display with two pixels to the unit.
struct Game {
    feed: Subscriber,
    cleaner: Cleaner,
}

impl Game {
    fn new(quirks: Quirks) -> Game {
        let mut cleaner = Cleaner::default();
        cleaner.clean(Time::ZERO, Input::Resize(Size { width: 640.0, height: 480.0 }).into());
        cleaner.out.clear();
        Game { feed: Subscriber::new(quirks), cleaner }
    }

    fn on_macos() -> Game {
        IS_KEY_WINDOW.set(true);
        Game::new(Quirks::macos(|| IS_KEY_WINDOW.get()))
    }

    /// The events of one frame, in short.
    fn frame(&mut self, system: impl FnOnce(&mut Subscriber)) -> String {
        system(&mut self.feed);
        for input in self.feed.drain(&Frame { scale: 2.0, held: |_| false }) {
            self.cleaner.clean(Time::ZERO, input.into());
        }
        let words = self.cleaner.out.drain(..).map(|(_, event)| match event {
            Event::KeyDown(down) => format!("+{:?}", down.key),
            Event::KeyUp(up) => format!("-{:?}", up.key),
            Event::KeyChar(c) => format!("'{}'", String::from_iter(c.char)),
            Event::MouseDown(down) => format!("+{:?}@{},{}", down.button, down.x, down.y),
            Event::MouseAxes(m) if (m.dw, m.dz) != (0.0, 0.0) => format!("wheel{},{}", m.dw, m.dz),
            Event::MouseAxes(m) => format!("by{},{}@{},{}", m.dx, m.dy, m.x, m.y),
            other => format!("{other:?}"),
        });
        words.collect::<Vec<_>>().join(" ")
    }
}

fn press(key: KeyCode, text: char, mods: KeyMods) -> impl Fn(&mut Subscriber) {
    move |feed| {
        feed.key_down_event(key, mods, false);
        feed.char_event(text, mods, false);
    }
}

#[test]
fn moving_a_mac_window_keeps_the_focus_the_keys_and_the_grab() {
    let mut game = Game::on_macos();
    assert_eq!(game.frame(press(KeyCode::W, 'w', NONE)), "+W 'w'");
    let moved = game.frame(|feed| {
        feed.window_minimized_event();
        press(KeyCode::A, 'a', NONE)(feed);
        feed.window_minimized_event();
    });
    assert_eq!(moved, "+A 'a'");
    assert_eq!(game.feed.mode_in_force(PointerMode::Relative), PointerMode::Relative);
    assert_eq!(game.frame(|feed| feed.key_up_event(KeyCode::W, NONE)), "-W");
}

#[test]
fn a_real_loss_of_focus_on_a_mac_lets_everything_go() {
    let mut game = Game::on_macos();
    game.frame(press(KeyCode::W, 'w', NONE));
    IS_KEY_WINDOW.set(false);
    assert_eq!(game.frame(Subscriber::window_minimized_event), "-W SwitchOut");
    assert_eq!(game.feed.mode_in_force(PointerMode::Relative), PointerMode::Free);
    IS_KEY_WINDOW.set(true);
    // Dragging the title bar of a window in the background.
    let back = game.frame(|feed| {
        feed.window_restored_event();
        feed.window_minimized_event();
    });
    assert_eq!(back, "SwitchIn");
}

#[test]
fn a_trip_to_another_window_within_a_frame_is_real() {
    let mut game = Game::on_macos();
    game.frame(press(KeyCode::W, 'w', NONE));
    let trip = game.frame(|feed| {
        feed.window_minimized_event();
        feed.window_restored_event();
        feed.window_minimized_event();
    });
    assert_eq!(trip, "-W SwitchOut SwitchIn");
}

#[test]
fn mac_arrows_and_shortcuts_type_nothing_but_option_does() {
    let mut game = Game::on_macos();
    assert_eq!(game.frame(press(KeyCode::Up, '\u{f700}', NONE)), "+Up ''");
    assert_eq!(game.frame(press(KeyCode::Backspace, '\u{7f}', NONE)), "+Backspace ''");
    assert_eq!(game.frame(press(KeyCode::C, 'c', KeyMods { logo: true, ..NONE })), "+C ''");
    let option = KeyMods { alt: true, ..NONE };
    assert_eq!(game.frame(press(KeyCode::L, '@', option)), "+L '@'");
    assert_eq!(game.frame(press(KeyCode::K, '\u{f8ff}', option)), "+K '\u{f8ff}'");
}

#[test]
fn a_key_that_miniquad_drops_still_types_after_shift() {
    let shift = KeyMods { shift: true, ..NONE };
    let typed = Game::on_macos().frame(|feed| {
        feed.key_down_event(KeyCode::LeftShift, shift, false);
        feed.char_event('±', shift, false);
    });
    assert_eq!(typed, "+LeftShift '±'");
}

#[test]
fn a_mac_wheel_turns_in_notches_with_right_positive() {
    assert_eq!(Game::on_macos().frame(|feed| feed.mouse_wheel_event(-20.0, 10.0)), "wheel2,1");
}

#[test]
fn a_confined_mac_pointer_moves_by_its_deltas_and_clicks_where_it_got_to() {
    let mut game = Game::on_macos();
    assert_eq!(game.frame(|feed| feed.mouse_motion_event(200.0, 100.0)), "by0,0@100,50");
    assert_eq!(game.feed.mode_in_force(PointerMode::Confined), PointerMode::Relative);
    game.feed.set_summing(Some((200.0, 100.0)));
    let lines = game.frame(|feed| {
        feed.mouse_motion_event(230.0, 90.0);
        // The real pointer is pinned to the middle.
        feed.mouse_button_down_event(MouseButton::Left, 640.0, 480.0);
    });
    assert_eq!(lines, "by30,-10@130,40 +Left@130,40");
}

#[test]
fn elsewhere_deltas_are_pixels_and_a_loss_of_focus_is_believed() {
    let mut game = Game::new(Quirks::PLAIN);
    assert_eq!(game.feed.mode_in_force(PointerMode::Confined), PointerMode::Confined);
    game.feed.set_summing(Some((0.0, 0.0)));
    assert_eq!(game.frame(|feed| feed.mouse_motion_event(30.0, 10.0)), "by15,5@15,5");
    assert_eq!(game.frame(Subscriber::window_minimized_event), "SwitchOut");
}
