//! A Wayland desktop: the window calls through XWayland, and miniquad's own Wayland window.

use crate::game::Game;
use crate::support::{Driver, Program, example, wait_for, wait_until};
use crate::sway::Sway;
use std::process::Command;

fn on_wayland(sway: &Sway, name: &str, options: &[&str]) -> Command {
    let mut command = sway.session.desktop.command(example(name, &[]));
    command.args(options).env("WAYLAND_DISPLAY", sway.compositor.socket());
    command
}

#[test]
#[ignore = "needs sway: run tests/run"]
fn through_xwayland_a_fixed_window_goes_full_screen_with_a_key_held() {
    let mut sway = Sway::event_log(&["--hz", "0"]);
    sway.session.program = Program::start(&mut on_wayland(&sway, "desktop_window", &[]));
    sway.session.window =
        wait_for("the window", || sway.session.desktop.find_window("desktop_window"));
    wait_until("the compositor to send keys", || {
        sway.tap("F8");
        sway.log().history().presses().contains("-F8")
    });
    sway.settle();
    assert_eq!(sway.session.ask("monitor")["size"], serde_json::json!([1200, 800]));
    sway.keys("+W G");
    sway.session.wait_size(1200, 800);
    sway.tap("F");
    sway.session.wait_size(400, 300);
    sway.keys("-W");
    let lines = sway.settle();
    assert_eq!(lines.presses(), "+W +G -G +F -F -W");
    assert_eq!(lines.of("switch_out").len(), 0);
}

#[test]
#[ignore = "needs sway: run tests/run"]
fn with_no_x_server_a_game_gets_keys_and_every_delta() {
    let mut sway = Sway::event_log(&["--hz", "0"]);
    let mut command = on_wayland(&sway, "event_log", &["--mouse", "relative"]);
    // From here on the driver reads this game's log.
    let game = Program::start(command.env_remove("DISPLAY"));
    let _on_x11 = std::mem::replace(&mut sway.session.program, game);
    wait_until("the compositor to send input", || {
        sway.tap("F8");
        sway.move_by(1, 0);
        sway.move_by(-1, 0);
        let lines = sway.log().history();
        lines.presses().contains("-F8") && lines.of("mouse_axes").len() > 2
    });
    sway.settle();
    sway.keys("H I");
    (1..=6).for_each(|step| sway.move_by(step, -2));
    sway.wheel(1, 0);
    let lines = sway.settle();
    assert_eq!(lines.text(), "hi");
    assert_eq!(["dx", "dy", "dz"].map(|axis| lines.moved(axis)), [21.0, -12.0, 1.0]);
}

#[test]
#[ignore = "needs sway: run tests/run"]
fn the_games_choice_of_backend_holds() {
    let sway = Sway::event_log(&["--hz", "0"]);
    for (options, backend) in [(&[][..], "x11"), (&["--wayland"], "portable")] {
        let game = Program::start(&mut on_wayland(&sway, "desktop_window", options));
        assert_eq!(game.log.wait_type("ready")["backend"], backend);
    }
    let mut only_x11 = on_wayland(&sway, "desktop_window", &["--x11"]);
    assert_refuses(only_x11.env_remove("DISPLAY"), "DISPLAY is not set");

    let mut with_no_devices = on_wayland(&sway, "desktop_window", &["--wayland"]);
    // The probe takes two round trips, by which time sway has seen the devices go.
    drop(sway.seat);
    assert_refuses(&mut with_no_devices, "has no keyboard");
}

#[track_caller]
fn assert_refuses(command: &mut Command, cause: &str) {
    let mut game = Program::start(command);
    assert_eq!(game.wait_exit().code(), Some(1));
    assert!(game.stderr().contains(cause));
}
