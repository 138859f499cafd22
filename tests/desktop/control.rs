//! The window calls, checked against what the X server then says.

use crate::game::{self, Game};
use crate::neighbour::Neighbour;
use crate::support::cases::require;
use crate::support::{Desktop, Driver, Session, on_time, sleep_ms, wait_for, wait_until};
use allegretto::{Cursor, Named};
use serde_json::json;
use std::time::Instant;
use x11rb::protocol::screensaver::ConnectionExt as _;
use x11rb::protocol::xfixes::ConnectionExt as _;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt as _, InputFocus, PropMode, ScreenSaver};
use x11rb::wrapper::ConnectionExt as _;

#[track_caller]
fn wait_property(game: &Session, name: &str, part: &str) {
    wait_until(&format!("{name} to hold {part}"), || game.property(name).contains(part));
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn full_screen_toggles_once_on_a_fixed_window_and_keeps_held_keys() {
    let mut game = game::start(&[]);
    game.set_repeat(100, 30);
    let before = game.area();
    // Through macroquad, and through the queue.
    for key in ["F", "G"] {
        game.by_hand(&format!("+W +{key}"));
        game.wait_size(1600, 1200);
        sleep_ms(600);
        game.wait_state("fullscreen", true);
        game.by_hand(&format!("-{key} {key}"));
        wait_until("the place and size of before", || game.area() == before);
        wait_property(&game, "WM_NORMAL_HINTS", "maximum size: 400 by 300");
        game.by_hand("-W");
        let lines = game.settle();
        assert_eq!(lines.presses(), format!("+W +{key} -{key} +{key} -{key} -W"));
        assert_eq!(lines.of("switch_out").len() + lines.of("hidden").len(), 0);
    }
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn with_no_manager_full_screen_works_and_minimising_says_no() {
    let mut game = game::start_on(Desktop::without_manager(), &[]);
    game.call("fullscreen on");
    game.wait_size(1600, 1200);
    game.call("fullscreen off");
    game.wait_size(400, 300);
    assert_eq!([game.ask("minimised on"), game.ask("maximised on")], [false, false]);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_fixed_window_is_sized_moved_and_maximised() {
    let mut game = game::start(&[]);
    game.call("size 500 320");
    game.log().wait("the resize", |line| line["size"] == json!([500.0, 320.0]));
    game.call("position 120 90");
    wait_until("the move", || (game.area().x, game.area().y) == (120, 90));
    game.call("maximised on");
    wait_until("the full width", || game.area().width == 1600);
    wait_property(&game, "_NET_WM_STATE", "MAXIMIZED_VERT");
    game.call("maximised off");
    game.wait_size(500, 320);
    game.call("fullscreen on");
    game.wait_size(1600, 1200);
    game.call("size 640 400");
    game.call("fullscreen off");
    game.wait_size(640, 400);
    assert_eq!(game.ask("position 70000 0"), false);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn the_state_follows_what_the_player_does() {
    let mut game = game::start(&["--resizable"]);
    game.call("min_size 450 200");
    game.wait_size(450, 300);
    game.resize(100, 100);
    game.wait_size(450, 200);
    game.window_command("windowmove", &["210", "160"]);
    wait_until("the move", || game.area().x < 300);
    let area = game.area();
    game.wait_state("position", json!([area.x, area.y]));
    let window = format!("{:#x}", game.window);
    for (state, field) in
        [("maximized_vert,maximized_horz", "maximised"), ("fullscreen", "fullscreen")]
    {
        game.desktop.run("wmctrl", &["-i", "-r", &window, "-b", &format!("add,{state}")]);
        game.wait_state(field, true);
    }
    game.window_command("windowminimize", &[]);
    game.wait_state("minimised", true);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn minimising_and_coming_back_are_one_event_each() {
    let mut game = game::start(&[]);
    game.call("minimised on");
    game.log().wait_type("hidden");
    wait_until("the window to go", || game.desktop.x.area(game.window).is_none());
    game.call("minimised off");
    game.log().wait_type("shown");
    game.set_focus(true);
    let lines = game.settle();
    assert_eq!((lines.of("hidden").len(), lines.of("shown").len()), (1, 1));
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_window_that_is_hidden_but_left_mapped_gets_no_frames() {
    let mut game = game::start_on(Desktop::without_manager(), &[]);
    let manager = Neighbour::on(&game.desktop);
    let (window, state) = (game.window as u32, manager.atom("_NET_WM_STATE"));
    let set_state = |atoms: &[u32]| {
        let set =
            manager.conn.change_property32(PropMode::REPLACE, window, state, AtomEnum::ATOM, atoms);
        set.unwrap().check().unwrap();
    };
    set_state(&[manager.atom("_NET_WM_STATE_HIDDEN")]);
    game.log().take_through("hidden", |line| line["type"] == "hidden");
    for _ in 0..5 {
        game.wait_state("minimised", true);
        sleep_ms(30);
    }
    assert_eq!(game.log().take().of("redraw").len(), 0);
    set_state(&[]);
    game.log().take_through("shown", |line| line["type"] == "shown");
    game.log().wait_type("redraw");
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn the_title_icon_and_frame_change() {
    let mut game = game::start(&[]);
    game.call("title Dvořák *");
    wait_property(&game, "_NET_WM_NAME", "Dvořák *");
    game.call("borderless on");
    wait_property(&game, "_NET_FRAME_EXTENTS", "0, 0, 0, 0");
    game.call("borderless off");
    wait_until("the frame", || !game.property("_NET_FRAME_EXTENTS").contains("0, 0, 0, 0"));
    game.call("icon");
    let pager = Neighbour::on(&game.desktop);
    let (window, name) = (game.window as u32, pager.atom("_NET_WM_ICON"));
    wait_until("the icon", || {
        let icon = pager.conn.get_property(false, window, name, AtomEnum::CARDINAL, 0, 3);
        icon.unwrap().reply().unwrap().value32().unwrap().eq([24, 16, 0xff0077f2])
    });
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn each_cursor_shows_and_survives_being_hidden() {
    let mut game = game::start(&[]);
    game.move_to(50, 50);
    let viewer = Neighbour::on(&game.desktop);
    viewer.conn.xfixes_query_version(2, 0).unwrap();
    let shown = || viewer.conn.xfixes_get_cursor_image().unwrap().reply().unwrap();
    for shape in Cursor::ALL.iter().rev() {
        let before = shown().cursor_serial;
        game.call(&format!("cursor {}", shape.name()));
        wait_until(shape.name(), || shown().cursor_serial != before);
    }
    game.call("cursor_image");
    let image =
        wait_for("the image", || Some(shown()).filter(|it| (it.width, it.height) == (24, 16)));
    assert_eq!((image.xhot, image.yhot, image.cursor_image[0]), (3, 5, 0xff0077f2));
    game.call("show_cursor off");
    wait_until("no cursor", || !game.desktop.x.cursor_is_visible());
    game.call("show_cursor on");
    wait_until("the image again", || shown().cursor_image == image.cursor_image);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_gamepad_ends_the_screen_saver() {
    let mut game = game::start(&[]);
    let saver = Neighbour::on(&game.desktop);
    let is_on =
        || saver.conn.screensaver_query_info(saver.root).unwrap().reply().unwrap().state == 1;
    saver.conn.force_screen_saver(ScreenSaver::ACTIVE).unwrap();
    assert!(is_on());
    game.call("pad");
    wait_until("the screen saver to end", || !is_on());
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn the_portable_backend_does_what_miniquad_can_and_says_so() {
    let mut game = game::start(&["--portable", "--resizable"]);
    game.call("size 500 320");
    game.wait_size(500, 320);
    game.call("fullscreen on");
    game.wait_size(1600, 1200);
    assert_eq!(game.ask("icon"), false);
    let mut fixed = game::start(&["--portable"]);
    assert_eq!([fixed.ask("size 500 320"), fixed.ask("fullscreen on")], [false, false]);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_fixed_window_can_start_in_full_screen() {
    let mut game = game::start(&["--fullscreen"]);
    game.wait_size(1600, 1200);
    game.call("fullscreen off");
    game.wait_size(400, 300);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_manager_that_remaps_the_window_to_change_its_frame_disturbs_no_key() {
    let mut game = game::start_on(Desktop::without_manager(), &[]);
    let (manager, window) = (Neighbour::on(&game.desktop), game.window as u32);
    game.call("relative");
    on_time(|| {
        game.set_focus(true);
        game.settle();
        game.key("W", true);
        let start = Instant::now();
        game.call("borderless on");
        // As mutter does.
        manager.conn.unmap_window(window).unwrap();
        manager.conn.map_window(window).unwrap();
        manager.conn.set_input_focus(InputFocus::NONE, window, 0u32).unwrap().check().unwrap();
        let lines = game.settle();
        game.key("W", false);
        require(start.elapsed().as_millis() < 500, "the manager was too slow".into())?;
        assert_eq!(lines.presses(), "+W");
        assert_eq!(lines.of("switch_out").len() + lines.of("hidden").len(), 0);
        Ok(())
    });
    wait_until("the grab again", || game.desktop.x.pointer_is_grabbed());
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_size_that_is_set_on_the_way_to_full_screen_holds_on_the_way_back() {
    let mut game = game::start(&["--resizable"]);
    game.call("apply 640 400");
    game.wait_size(1600, 1200);
    game.call("fullscreen off");
    game.wait_size(640, 400);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn restating_the_window_in_each_frame_keeps_no_game_awake() {
    game::start(&["--restate"]).program.assert_falls_asleep();
}
