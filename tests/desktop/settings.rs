//! What the game learns of the desktop: its monitors, scale and double click.

use crate::game::{self, Game};
use crate::neighbour::Neighbour;
use crate::support::{Desktop, Driver, Session, sleep_ms, wait_until};
use serde_json::json;
use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt as _, EventMask, PropMode};
use x11rb::wrapper::ConnectionExt as _;

fn shell(desktop: &Desktop, script: &str) {
    desktop.run("sh", &["-ec", script]);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn monitors_follow_randr_and_the_window() {
    let mut game = game::start(&[]);
    assert_eq!(game.ask("monitors")[0]["size"], json!([1600, 1200]));
    shell(
        &game.desktop,
        "xrandr --newmode fast 150 1600 1600 1600 1600 1200 1200 1200 1250
         xrandr --addmode screen fast
         xrandr --output screen --mode fast",
    );
    wait_until("the new rate", || game.ask("monitor")["hz"] == 75.0);
    shell(
        &game.desktop,
        "xrandr --setmonitor left 1000/100x1200/100+0+0 screen
         xrandr --setmonitor right 600/100x800/100+1000+0 none",
    );
    wait_until("two monitors", || game.ask("monitors")[1]["name"] == "right");
    let right =
        json!({ "name": "right", "at": [1000, 0], "size": [600, 800], "scale": 1.0, "hz": null });
    assert_eq!(game.ask("monitors")[1], right);
    for (x, name) in [(850, "right"), (750, "left")] {
        game.call(&format!("position {x} 100"));
        wait_until(name, || game.ask("monitor")["name"] == name);
    }
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_change_of_dpi_is_an_event() {
    let mut game = game::start(&[]);
    shell(&game.desktop, "echo 'Xft.dpi: 144' | xrdb -nocpp -merge");
    assert_eq!(game.log().wait_type("rescale")["scale"], 1.5);
    assert_eq!(game.ask("monitor")["scale"], 1.5);
}

/// The counts of two clicks that are further apart than the usual limit of half a second.
fn slow_clicks(game: &mut Session) -> Vec<f64> {
    game.move_to(50, 50);
    game.click("Left");
    game.log().wait_type("click");
    sleep_ms(700);
    game.click("Left");
    game.settle().of("click").numbers("clicks")
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn the_double_click_follows_the_resources_and_then_xsettings() {
    let desktop = Desktop::start();
    shell(&desktop, "echo '*multiClickTime: 60000' | xrdb -nocpp -merge");
    let mut game = game::start_on(desktop, &[]);
    assert_eq!(slow_clicks(&mut game), [1.0, 2.0]);

    let daemon = Neighbour::on(&game.desktop);
    let table = b"\0\0\0\0\0\0\0\0\x01\0\0\0\0\0\x13\0Net/DoubleClickTime\0\0\0\0\0\xc8\0\0\0";
    let name = daemon.atom("_XSETTINGS_SETTINGS");
    daemon.conn.change_property8(PropMode::REPLACE, daemon.window, name, name, table).unwrap();
    daemon.own("_XSETTINGS_S0");
    let news = ClientMessageEvent::new(32, daemon.root, daemon.atom("MANAGER"), [0; 5]);
    daemon
        .conn
        .send_event(false, daemon.root, EventMask::STRUCTURE_NOTIFY, news)
        .unwrap()
        .check()
        .unwrap();
    // The game follows the desktop in order, so by this event it has read the table.
    shell(&game.desktop, "echo 'Xft.dpi: 144' | xrdb -nocpp -merge");
    game.log().wait_type("rescale");
    sleep_ms(300);
    assert_eq!(slow_clicks(&mut game), [1.0, 1.0]);
}
