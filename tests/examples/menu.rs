#[path = "../../examples/menu.rs"]
#[allow(dead_code, reason = "its main needs a window")]
mod example;

use allegretto::KeyInput;
use allegretto::prelude::*;
use allegretto::testing::Script;
use macroquad::prelude::*;

use crate::screen::{escape, open, see, see_at, see_none};
use crate::support::{Driver, Session};
use example::Menu;

fn after(steps: impl FnOnce(&mut Script<GameResult>)) -> Menu {
    let mut menu = Menu { width: |text| 10.0 * text.chars().count() as f32, ..Menu::default() };
    let mut script = Script::new(async |events| example::play(events, &mut menu).await);
    steps(&mut script);
    script.finish().unwrap();
    menu
}

fn chosen(steps: impl FnOnce(&mut Script<GameResult>)) -> &'static str {
    let menu = after(steps);
    menu.page[menu.row]
}

#[test]
fn arrows_step_wrap_and_repeat() {
    assert_eq!(chosen(|script| _ = script.tap(Key::Down)), "Name");
    assert_eq!(chosen(|script| _ = script.tap(Key::Up)), "Quit");
    assert_eq!(chosen(|script| _ = script.tap(Key::Up).tap(Key::Down)), "Play");
    assert_eq!(chosen(|script| _ = script.press(Key::Down).press(Key::Down)), "Options");
}

#[test]
fn a_letter_jumps_to_its_entry() {
    assert_eq!(chosen(|script| _ = script.type_text("c")), "Credits");
    assert_eq!(chosen(|script| _ = script.type_text("Oz")), "Options");
    assert_eq!(chosen(|script| _ = script.chord(&[Key::LeftControl, Key::C])), "Play");
}

#[test]
fn enter_picks_and_escape_goes_back_once_however_long_it_is_held() {
    assert_eq!(chosen(|script| _ = script.type_text("o\n")), "Volume");
    let menu = after(|script| {
        script.type_text("o\n").press(Key::Escape).press(Key::Escape).release(Key::Escape);
        assert!(!script.tap(Key::Escape).is_running());
    });
    assert_eq!(menu.page[menu.row], "Options");
    after(|script| assert!(!script.type_text("q\n").is_running()));
}

#[test]
fn the_volume_changes_only_in_its_row_and_stays_in_range() {
    assert_eq!(
        after(|script| _ = script.tap(Key::Right).type_text("o\n").tap(Key::Left)).volume,
        45
    );
    let presses = [Input::key(Key::Right, true); 30];
    assert_eq!(after(|script| _ = script.type_text("o\n").inputs(presses)).volume, 100);
    assert_eq!(
        after(|script| _ = script.type_text("o\n").inputs(presses).type_text("r\n")).volume,
        50
    );
}

#[test]
fn the_mouse_chooses_picks_and_adjusts() {
    assert_eq!(chosen(|script| _ = script.move_to(300.0, 300.0).move_to(20.0, 20.0)), "Credits");
    assert_eq!(after(|script| _ = script.move_to(20.0, 20.0).click(Button::Left)).message, "");
    let menu = after(|script| {
        script.move_to(300.0, 250.0).click(Button::Left);
        script.move_to(450.0, 140.0).click(Button::Left).scroll(1.0);
    });
    assert_eq!(menu.volume, 85);
}

#[test]
fn enter_keeps_a_name_and_escape_drops_it() {
    let menu = after(|script| _ = script.type_text("n\nZoë quill the third\np\n"));
    assert_eq!(menu.message, "Good luck, Zoë quill th!");
    let menu = after(|script| _ = script.type_text("n\nAl").tap(Key::Escape).type_text("p\n"));
    assert_eq!(menu.message, "Good luck, Player!");
}

#[test]
fn the_mouse_edits_the_name_and_a_click_elsewhere_keeps_it() {
    let menu = after(|script| {
        script.type_text("n\nMichał gęś").move_to(256.0, 195.0).click(Button::Left).type_text("-");
        script.move_to(320.0, 195.0).click(Button::Left).click(Button::Left).type_text("Ж");
        script.move_to(300.0, 140.0).click(Button::Left);
    });
    assert_eq!(menu.message, "Good luck, Mi-chał Ж!");
    assert!(!menu.name.is_focused());
}

#[test]
fn keys_go_by_what_the_layout_makes_of_them() {
    let down = KeyInput { logical: Some(Key::Down), ..KeyInput::new(Key::Kp2, true) };
    assert_eq!(chosen(|script| _ = script.input(Input::Key(down))), "Name");
}

#[track_caller]
fn see_row(session: &Session, row: i32) {
    see_at(session, GOLD, 320, 144 + 54 * row);
}

#[test]
#[ignore = "needs a window"]
fn keys_and_the_mouse_work_in_a_window() {
    let mut session = open("menu", GOLD);
    session.move_to(300, 300);
    see_row(&session, 3);
    session.keys("P Down");
    see_row(&session, 1);
    session.move_to(300, 250);
    session.click("Left");
    see(&session, GREEN, |bar| bar.width == 100);
    // One press, and the system's repeat does the rest.
    session.key("Right", true);
    see(&session, GREEN, |bar| bar.width == 200);
    session.keys("-Right Left Left");
    see(&session, GREEN, |bar| bar.width == 180);
    session.tap("Escape");
    see_row(&session, 2);
    escape(session);
}

#[test]
#[ignore = "needs a window"]
fn the_name_takes_the_layout_and_the_clipboard_in_a_window() {
    let mut session = open("menu", GOLD);
    session.keys("N Enter");
    let whole = see(&session, DARKBLUE, |_| true).width;
    session.set_layout("fr");
    // "é@" with AltGr, then select all by the French A, cut, and paste four times.
    session.keys("Key2 +RightAlt Key0 -RightAlt +LeftControl Q -LeftControl");
    let pair = see(&session, DARKBLUE, |pair| (30..whole).contains(&pair.width)).width;
    session.keys("+LeftControl X V V V V -LeftControl");
    see(&session, PINK, |cursor| cursor.x.abs_diff(236 + 4 * pair) <= 4);
    session.tap("Enter");
    see_none(&session, PINK);
}

#[test]
#[ignore = "needs a window"]
fn polish_greek_and_russian_letters_each_have_a_shape_of_their_own() {
    let mut session = open("menu", GOLD);
    let mut shapes = Vec::new();
    for (layout, keys) in [("pl", "+RightAlt L -RightAlt"), ("gr", "L"), ("ru", "Semicolon")] {
        session.set_layout(layout);
        session.keys("Down Enter");
        see(&session, DARKBLUE, |_| true);
        session.keys(&format!("{keys} Enter Up"));
        see_row(&session, 0);
        let (picture, name) =
            (session.screenshot(), (236..300).flat_map(|x| (182..214).map(move |y| (x, y))));
        let shape: Vec<_> = name.map(|(x, y)| picture.at(x, y)).collect();
        assert!(!shapes.contains(&shape), "{layout} gives the box of a missing letter");
        shapes.push(shape);
    }
}

#[test]
#[ignore = "needs a window"]
fn it_never_wakes_while_it_waits() {
    let mut session = open("menu", GOLD);
    session.keys("C");
    see_row(&session, 3);
    session.program.assert_falls_asleep();
    let asleep = session.program.context_switches();
    session.keys("P");
    see_row(&session, 0);
    assert!(session.program.context_switches() > asleep);
}
