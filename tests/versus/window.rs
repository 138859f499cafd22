//! The game in a real window, judged by what it shows.

use macroquad::color::Color;

use crate::paint::{GOLD, TEAM};
use crate::support::{Driver, Picture, Session, wait_until};

fn is(picture: &Picture, (x, y): (i32, i32), colour: Color) -> bool {
    let wanted: [u8; 4] = colour.into();
    picture.at(x, y).into_iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 2)
}

#[track_caller]
fn see(user: &Session, what: &str, place: (i32, i32), colour: Color) {
    user.wait_picture(what, |picture| is(picture, place, colour).then_some(()));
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
    user.wait_picture("player 2 to be pushed back", |picture| {
        (760..960).find(|&x| is(picture, (x, 350), TEAM[1]))
    });
    wait_until("a kick to land", || {
        user.keys("G");
        !is(&user.screenshot(), end_of_health, GOLD)
    });
    user.keys("-D");
    assert_eq!(user.close(), Some(0));
}
