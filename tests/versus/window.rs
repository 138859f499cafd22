//! The game in a real window, judged by what it shows.

use macroquad::color::Color;

use crate::paint::{GOLD, TEAM};
use crate::support::{Driver, Session, wait_until};

#[track_caller]
fn see(user: &Session, what: &str, (x, y): (i32, i32), colour: Color) {
    let wanted: [u8; 4] = colour.into();
    user.wait_picture(what, |picture| {
        let found = picture.at(x, y).into_iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 2);
        found.then_some(())
    });
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn two_players_join_and_one_hurts_the_other() {
    let features: &[_] = if cfg!(feature = "netplay") { &["netplay"] } else { &[] };
    let mut user = Session::example("versus", features, &[]);
    user.wait_picture("the title", |picture| picture.find(GOLD));
    user.keys("F K");
    see(&user, "player 1's card", (110, 145), TEAM[0]);
    see(&user, "player 2's card", (635, 145), TEAM[1]);
    user.keys("Enter +D");
    let end_of_health = (910, 37);
    see(&user, "full health", end_of_health, GOLD);
    wait_until("a kick to land", || {
        user.keys("G");
        user.screenshot().at(end_of_health.0, end_of_health.1)[1] < 100
    });
    user.keys("-D");
    assert_eq!(user.close(), Some(0));
}
