//! The X11 backend under XWayland, on a sway that has no screen.
#![cfg(target_os = "linux")]

#[path = "../support/mod.rs"]
mod support;

mod seat;
mod sway;

use support::Driver;
use support::cases::{input_cases, take_frames};
use sway::Sway;

input_cases!("needs sway: run tests/run", Sway::event_log);

#[test]
#[ignore = "needs sway: run tests/run"]
fn a_warp_moves_the_compositors_pointer_and_leaves_the_cursor_visible() {
    let mut user = Sway::event_log(&["--recentre"]);
    user.move_to(100, 100);
    user.log().wait_type("mouse_warped");
    take_frames(&user, 3);
    user.settle();
    // Twice the way to the edge, which a pointer that stayed put would cross.
    for _ in 0..32 {
        user.move_by(-20, 0);
        user.log().take_through("the warp", |line| line["type"] == "mouse_warped");
    }
    assert_eq!(user.log().history().of("mouse_leave").len(), 0);
    assert!(user.session.desktop.x.cursor_is_visible());
}

#[test]
#[ignore = "needs sway: run tests/run"]
fn relative_mode_takes_pixels_from_a_pointer_that_gives_only_places() {
    let mut user = Sway::event_log(&["--mouse", "relative"]);
    take_frames(&user, 3);
    user.place_pointer(300, 200);
    user.settle();
    user.place_pointer(340, 190);
    let lines = user.settle();
    assert_eq!(["dx", "dy"].map(|axis| lines.moved(axis).round()), [40.0, -10.0]);
}

#[test]
#[ignore = "needs sway: run tests/run"]
fn a_touchpad_scrolls_by_fractions() {
    let mut user = Sway::event_log(&["--hz", "0"]);
    user.settle();
    // XWayland makes a notch of ten pixels.
    (0..10).for_each(|_| user.seat.scroll(2.5));
    assert_eq!(user.settle().of("mouse_axes").numbers("dz"), [-0.25; 10]);
}
