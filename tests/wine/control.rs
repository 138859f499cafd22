//! The game's calls on its window. The probe ends if any of them reaches miniquad inside a frame.

use crate::Wine;
use crate::support::{Area, Driver, wait_for, wait_until};
use macroquad::color::RED;
use serde_json::json;

const SCREEN: Area = Area { x: 0, y: 0, width: 1600, height: 1200 };

/// Where on the screen the probe's red picture is.
fn picture(user: &Wine) -> Option<Area> {
    user.x.desktop.x.picture(SCREEN)?.find(RED)
}

/// Waits until the screen, the queue and macroquad all have the window there.
#[track_caller]
fn wait_area(user: &mut Wine, area: Area) {
    let size = [area.width, area.height];
    user.wait_state(json!({ "position": [area.x, area.y], "size": size, "macroquad_size": size }));
    wait_until(&format!("the picture to be at {area:?}"), || picture(user) == Some(area));
}

#[test]
#[ignore = "needs Wine: run tests/wine/run"]
fn a_fixed_window_goes_to_full_screen_and_back_with_a_key_held() {
    let mut user = Wine::unmanaged_probe(&[]);
    let before = wait_for("the picture", || {
        picture(&user).filter(|area| (area.width, area.height) == (640, 480))
    });
    user.key("W", true);
    user.log().wait_type("key_down");
    user.order(&["fullscreen on"]);
    wait_area(&mut user, SCREEN);
    user.order(&["fullscreen off"]);
    wait_area(&mut user, before);

    // The probe calls macroquad's own `set_fullscreen` on this key.
    for area in [SCREEN, before] {
        user.key("F11", true);
        wait_area(&mut user, area);
        user.wait_state(json!({ "fullscreen": area == SCREEN }));
        user.key("F11", false);
    }
    user.key("W", false);
    user.settle();
    let lines = user.log().history().filter(|line| line["key"] != "F9");
    assert_eq!(lines.presses(), "+W +F11 -F11 +F11 -F11 -W");
    assert!(lines.of("switch_").is_empty(), "{lines:?}");
}

#[test]
#[ignore = "needs Wine: run tests/wine/run"]
fn a_window_that_opens_in_full_screen_leaves_it_for_its_own_size() {
    let mut user = Wine::unmanaged_probe(&["fullscreen"]);
    user.wait_state(json!({ "fullscreen": true, "size": [1600, 1200] }));
    user.order(&["fullscreen off"]);
    user.wait_state(json!({ "fullscreen": false, "size": [640, 480] }));
}

#[test]
#[ignore = "needs Wine: run tests/wine/run"]
fn a_fixed_window_takes_every_change() {
    let mut user = Wine::unmanaged_probe(&[]);
    user.order(&["title Ćma 猫"]);
    wait_until("the title", || user.x.desktop.find_window("Ćma 猫").is_some());

    let mut area = Area { x: 200, y: 150, width: 500, height: 300 };
    user.order(&["size 500 300", "position 200 150"]);
    wait_area(&mut user, area);
    assert_eq!(user.ask("position 100000 0")["done"], false);
    user.order(&["min_size 600 200"]);
    area.width = 600;
    wait_area(&mut user, area);

    user.order(&["maximised on"]);
    wait_until("the window to fill the screen", || user.x.area().width > 1500);
    user.wait_state(json!({ "maximised": true }));
    user.order(&["maximised off"]);
    wait_area(&mut user, area);

    for (command, borderless) in [("borderless on", true), ("borderless off", false)] {
        assert_eq!(user.ask(command)["borderless"], borderless);
        wait_until(command, || (user.x.area() == area) == borderless);
        wait_area(&mut user, area);
    }

    user.ask("minimised on");
    user.log().wait_type("hidden");
    wait_until("the window to go", || picture(&user).is_none());
    // It waits until the window is back.
    assert_eq!(user.ask("size 700 400")["minimised"], true);
    user.ask("minimised off");
    user.log().wait_type("shown");
    user.wait_state(json!({ "minimised": false, "size": [700, 400] }));

    let monitor = json!([[0, 0], [1600, 1200], 1.0, true]);
    user.wait_state(json!({ "monitors": [monitor], "monitor": monitor }));
    user.ask("dpi 144");
    assert_eq!(user.log().wait_type("rescale")["scale"], 1.5);
    user.wait_state(json!({ "size": [700, 400] }));
}

#[test]
#[ignore = "needs Wine: run tests/wine/run"]
fn the_state_follows_the_player_who_must_keep_the_least_size() {
    let mut user = Wine::unmanaged_probe(&["resizable"]);
    user.order(&["min_size 400 300"]);
    user.order(&["macroquad_size 100 100"]);
    user.wait_state(json!({ "size": [400, 300] }));
    // `SC_MAXIMIZE`, `SC_RESTORE` and `SC_MINIMIZE`, as the title bar's buttons send them.
    user.ask("post 112 f030 0");
    user.wait_state(json!({ "maximised": true }));
    // Full screen goes back to the maximised window, and that to its size before.
    user.order(&["fullscreen on"]);
    wait_area(&mut user, SCREEN);
    user.order(&["fullscreen off"]);
    assert_eq!(user.ask("state")["size"][0], 1600);
    user.ask("post 112 f120 0");
    user.wait_state(json!({ "maximised": false, "size": [400, 300] }));
    user.ask("post 112 f020 0");
    user.log().wait_type("hidden");
    user.wait_state(json!({ "minimised": true }));
}

#[test]
#[ignore = "needs Wine: run tests/wine/run"]
fn cursors_and_the_icon_show_and_a_pad_keeps_the_screen_saver_off() {
    let mut user = Wine::probe(&[]);
    let blue = "ff2040c0";
    for (command, cursor) in [
        ("cursor Hand", json!(32_649)),
        ("cursor_image", json!([3, 5, blue])),
        ("cursor Text", json!(32_513)),
        ("cursor Arrow", json!(32_512)),
        ("macroquad_cursor", json!(32_515)),
    ] {
        user.order(&[command]);
        user.wait_state(json!({ "cursor": cursor }));
        // Each motion has the system ask for the cursor again.
        user.move_by(5, 0);
        user.log().wait_type("mouse_axes");
        assert_eq!(user.ask("state")["cursor"], cursor, "{command}");
    }
    for (command, shown) in [("show_cursor off", false), ("show_cursor on", true)] {
        user.order(&[command]);
        wait_until(command, || {
            user.move_by(if shown { 1 } else { -1 }, 0);
            user.x.desktop.x.cursor_is_visible() == shown
        });
    }
    assert_eq!(user.ask("icon")["icon"][2], blue);

    // `SC_SCREENSAVE`. The marker key is read only after it.
    let start_saver = "post 112 f140 0";
    user.order(&[start_saver]);
    user.wait_state(json!({ "screen_savers": 1 }));
    user.order(&["pad"]);
    user.order(&[start_saver]);
    assert_eq!(user.ask("state")["screen_savers"], 1);
}
