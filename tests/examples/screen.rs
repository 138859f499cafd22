//! Reading an example's state from what it draws.

use macroquad::color::Color;

use crate::support::{Area, Driver, Session};

/// Runs an example until it has drawn something of this colour.
pub fn open(name: &str, colour: Color) -> Session {
    let session = Session::example(name, &[], &[]);
    session.wait_picture("the first frame", |picture| picture.find(colour));
    session
}

/// Waits until the area that holds all of a colour passes `test`.
#[track_caller]
pub fn see(session: &Session, colour: Color, test: impl Fn(Area) -> bool) -> Area {
    session.wait_picture("a shape to be in its place", |picture| {
        picture.find(colour).filter(|&area| test(area))
    })
}

/// Waits until all of a colour is centred on this place, to within a pixel.
#[track_caller]
pub fn see_at(session: &Session, colour: Color, x: i32, y: i32) -> Area {
    let near = |start: i32, length: i32, centre: i32| (start + length / 2).abs_diff(centre) <= 1;
    see(session, colour, |area| near(area.x, area.width, x) && near(area.y, area.height, y))
}

#[track_caller]
pub fn see_none(session: &Session, colour: Color) {
    session.wait_picture("a colour to go", |picture| picture.find(colour).is_none().then_some(()));
}

/// Checks that Escape ends the example cleanly.
#[track_caller]
pub fn escape(mut session: Session) {
    session.tap("Escape");
    assert!(session.program.wait_exit().success());
    assert!(!session.program.stderr().contains("panicked"));
}
