//! The game beside other things: in a portal's frame, and on a page with a margin.

use serde_json::json;

use crate::harness::{Page, Site, Tab, Windowed};
use crate::support::{Driver, Lines};

const STATUS: &str = "document.getElementById('status').textContent";

/// [`Driver::settle`] for the game in a frame.
fn settle(user: &mut Windowed, game: &Tab) -> Lines {
    user.tap("F9");
    let lines = game
        .log()
        .take_through("the marker", |line| line["type"] == "key_up" && line["key"] == "F9");
    lines.filter(|line| line["key"] != "F9")
}

/// Scrolls until the frame is at the top of the window, and has drawn there.
fn scroll_to(user: &Windowed, game: &Tab) {
    user.tab.eval("scrollTo(0, 2000)");
    game.log().wait_type("redraw");
    user.wait_picture("the game", |picture| {
        (picture.at(390, 290) == [0x14, 0x14, 0x1c]).then_some(())
    });
}

fn open() -> (Windowed, Tab) {
    let user = Windowed::open(Site::portal(Site::event_log(&[])), &["--disable-smooth-scrolling"]);
    let game = user.tab.frame();
    game.wait_status("Click the game to play.");
    user.tab.wait("document.hasFocus() && document.activeElement == search");
    (user, game)
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn a_portal_is_left_alone_until_the_player_clicks_the_game() {
    let (mut user, game) = open();
    user.slowly("H I");
    user.tab.wait("search.value == 'hi'");
    assert_eq!(user.tab.eval("scrollY"), 0);

    scroll_to(&user, &game);
    assert_eq!(game.eval("canvas.style.touchAction"), "");
    user.move_to(100, 100);
    game.log().wait_type("mouse_enter");
    user.wheel(-1, 0);
    user.tab.wait("scrollY > 2000");

    scroll_to(&user, &game);
    user.click("Left");
    game.log().wait_type("mouse_button_up");
    user.slowly("+W Down Space Tab -W");
    user.wheel(-1, 0);
    game.log().wait("the wheel", |line| line["dz"] == -1.0);
    let lines = settle(&mut user, &game);
    assert_eq!(lines.presses(), "+Left -Left +W +Down -Down +Space -Space +Tab -Tab -W");
    assert_eq!(lines.moved("dz"), -1.0);
    assert_eq!(user.tab.eval("[scrollY, search.value]"), json!([2000, "hi"]));
    assert_eq!(game.eval(&format!("[{STATUS}, canvas.style.touchAction]")), json!(["", "none"]));

    // A click on the portal takes the keys, and the game says how to get them back.
    user.key("W", true);
    game.log().wait_type("key_down");
    user.move_to(500, 100);
    user.click("Left");
    game.log().wait_type("key_up");
    game.wait_status("Click the game");
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn tab_goes_through_a_game_that_is_not_being_played() {
    let (mut user, game) = open();
    user.key("Tab", true);
    game.wait("document.hasFocus() && document.activeElement == canvas");
    user.slowly("-Tab Tab");
    user.tab.wait("document.activeElement == comment");
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn a_click_on_the_margin_keeps_the_keys() {
    let mut user = Windowed::open(Site::probe(), &[]).ready();
    user.key("W", true);
    user.move_to(20, 20);
    user.click("Left");
    user.slowly("D");
    assert_eq!(user.settle().presses(), "+W +D -D");
}
