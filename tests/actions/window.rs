//! Actions in a real window.

use macroquad::color::{Color, GOLD, ORANGE, SKYBLUE};

use crate::support::{self, Area, Desktop, Driver, Session, wait_until};

#[track_caller]
fn see(session: &Session, colour: Color, test: impl Fn(Area) -> bool) -> Area {
    session.wait_picture("the picture", |picture| picture.find(colour).filter(|&area| test(area)))
}

#[test]
#[ignore = "needs a window"]
fn the_platformer_is_played_rebound_and_haunted() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("allegretto-platformer/controls.toml");
    let mut command = std::process::Command::new(support::example("platformer", &[]));
    command.env("XDG_CONFIG_HOME", folder.path());
    let mut session = Session::start(Desktop::start(), &mut command, "platformer");
    see(&session, SKYBLUE, |player| (player.x, player.y) == (40, 416));
    session.key("A", true);
    see(&session, SKYBLUE, |player| player.x == 0);
    session.keys("-A R");
    see(&session, SKYBLUE, |player| player.x == 40);
    see(&session, Color::from_rgba(102, 102, 128, 255), |ghost| ghost.x == 0);

    session.tap("Tab");
    see(&session, GOLD, |row| row.y == 90);
    session.tap("Enter");
    see(&session, ORANGE, |_| true);
    session.tap("W");
    wait_until("the file", || {
        std::fs::read_to_string(&file).is_ok_and(|text| text.contains("Left = [\"W\", "))
    });
    session.keys("Escape +W");
    see(&session, SKYBLUE, |player| (player.x, player.y) == (0, 416));
    session.keys("-W Escape");
    assert!(session.program.wait_exit().success());
}

#[test]
#[ignore = "needs a window"]
fn a_label_follows_the_layout() {
    // The screen that lists `name` as the only binding of the first action.
    let screen = |layout: &str, name: &str| {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("controls.toml");
        std::fs::write(&file, format!("Left = '{name}'\nRight = []\nJump = []")).unwrap();
        let desktop = Desktop::start();
        desktop.run("setxkbmap", &[layout]);
        let mut command = desktop.command(support::example("platformer", &[]));
        let mut session = Session::start(desktop, command.arg(&file), "platformer");
        see(&session, SKYBLUE, |_| true);
        session.tap("Tab");
        see(&session, GOLD, |_| true);
        let picture = session.screenshot();
        let label = (150..170).flat_map(|x| (100..130).map(move |y| (x, y)));
        label.map(|(x, y)| picture.at(x, y)).collect::<Vec<_>>()
    };
    let french = screen("fr", "W");
    assert!(french == screen("us", "Z") && french != screen("us", "W"));
}
