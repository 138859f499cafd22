//! The first example, judged by what it shows.

use crate::support::{Area, Driver, Session, red_box, sleep_ms, wait_until};

fn start() -> Session {
    let user = Session::example("momentum_box", &[], &[]);
    user.wait_picture("the box", red_box);
    wait_until("the grab", || user.desktop.x.pointer_is_grabbed());
    wait_until("the cursor to hide", || !user.desktop.x.cursor_is_visible());
    user
}

/// Waits until the box stands within a pixel of a place, and checks that it stays there.
#[track_caller]
fn assert_rests_at(user: &Session, x: i32, y: i32) {
    let there = |area: &Area| (area.x - x).abs() <= 1 && (area.y - y).abs() <= 1;
    let what = format!("the box to reach ({x}, {y})");
    user.wait_picture(&what, |picture| red_box(picture).filter(there));
    sleep_ms(500);
    let area = red_box(&user.screenshot()).unwrap();
    assert!(there(&area), "the box went on to {area:?}");
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn starts_as_a_red_box_on_a_dark_ground() {
    let user = start();
    let picture = user.screenshot();
    assert_eq!((picture.width, picture.height), (640, 480));
    let expected = Area { x: 100, y: 100, width: 10, height: 10 };
    assert_eq!(red_box(&picture), Some(expected));
    assert!(picture.at(320, 240).iter().all(|&channel| channel < 64));
    let text = picture.find_where(|pixel| pixel.iter().all(|&channel| channel > 90));
    assert!(text.is_some(), "the controls are not shown");
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn coasts_as_far_as_the_hand_moved_and_bounces() {
    // A tenth of the distance, kept at 0.9 a tick, adds up to the whole of it.
    let mut user = start();
    user.move_by(200, 120);
    assert_rests_at(&user, 300, 220);
    user.move_by(-350, 300);
    assert_rests_at(&user, 50, 420);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn stays_whole_in_every_frame_however_hard_the_flick() {
    let mut user = start();
    let mut random = fastrand::Rng::with_seed(1);
    let mut places = std::collections::HashSet::new();
    wait_until("forty different frames", || {
        user.move_by(random.i32(-30_000..30_000), random.i32(-30_000..30_000));
        let area = red_box(&user.screenshot()).expect("no box in this frame");
        assert_eq!((area.width, area.height), (10, 10), "{area:?}");
        assert!(user.area().contains(user.desktop.x.pointer()));
        places.insert((area.x, area.y));
        places.len() >= 40
    });
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn tab_frees_the_pointer_and_grabs_it_again() {
    let mut user = start();
    user.set_repeat(100, 30);
    // Held past the repeat delay, Tab still counts once.
    user.key("Tab", true);
    wait_until("the grab to end", || !user.desktop.x.pointer_is_grabbed());
    wait_until("the cursor to show", || user.desktop.x.cursor_is_visible());
    user.move_to(-100, -100);
    sleep_ms(400);
    user.key("Tab", false);
    assert!(!user.area().contains(user.desktop.x.pointer()));
    user.tap("Tab");
    wait_until("the pointer to return", || user.area().contains(user.desktop.x.pointer()));
    wait_until("the cursor to hide", || !user.desktop.x.cursor_is_visible());
    assert!(user.desktop.x.pointer_is_grabbed());
    user.move_by(100, 50);
    assert_rests_at(&user, 200, 150);
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn escape_quits() {
    let mut user = start();
    user.tap("Escape");
    assert_eq!(user.program.wait_exit().code(), Some(0));
    assert_eq!(user.program.stderr(), "");
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn closing_quits() {
    assert_eq!(start().close(), Some(0));
}
