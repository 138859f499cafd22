//! The examples `actors` and `gamepad`, in a real window.

use std::process::Command;

use macroquad::color::{Color, DARKBLUE, GREEN, ORANGE, SKYBLUE};

use crate::support::{Desktop, Driver, Session, example, wait_until};

/// Waits until the middle of what has this colour is somewhere that `fits`.
#[track_caller]
fn wait_at(session: &Session, colour: Color, fits: impl Fn(i32, i32) -> bool) {
    session.wait_picture("a shape to get to its place", |picture| {
        let area = picture.find(colour)?;
        fits(area.x + area.width / 2, area.y + area.height / 2).then_some(())
    });
}

#[track_caller]
fn wait_near(session: &Session, colour: Color, (x, y): (i32, i32)) {
    wait_at(session, colour, |at_x, at_y| at_x.abs_diff(x) <= 2 && at_y.abs_diff(y) <= 2);
}

/// Runs `actors` with sound, on an ALSA that knows only this configuration.
fn actors_on(alsa: &str, folder: &tempfile::TempDir) -> Session {
    let config = folder.path().join("alsa.conf");
    std::fs::write(&config, alsa).unwrap();
    let mut command = Command::new(example("actors", &["audio"]));
    Session::start(Desktop::start(), command.env("ALSA_CONFIG_PATH", config), "actors")
}

/// Quits, and checks that standard error has just one line.
#[track_caller]
fn assert_one_warning(mut session: Session, cause: &str) {
    session.tap("Escape");
    assert!(session.program.wait_exit().success());
    let errors = session.program.stderr();
    assert!(errors.lines().count() == 1 && errors.contains(cause), "{errors}");
}

#[test]
#[ignore = "needs a window"]
fn actors_bounce_slide_and_stare() {
    let mut session = Session::example("actors", &[], &[]);
    wait_near(&session, SKYBLUE, (320, 426));
    wait_at(&session, ORANGE, |_, y| y > 300);
    wait_at(&session, ORANGE, |_, y| y < 200);
    for (key, x) in [("Left", 50), ("Right", 590)] {
        session.key(key, true);
        wait_near(&session, SKYBLUE, (x, 426));
        session.key(key, false);
    }
    for (pointer, pupils) in [((630, 120), (338, 120)), ((320, 470), (320, 138))] {
        session.move_to(pointer.0, pointer.1);
        wait_near(&session, DARKBLUE, pupils);
    }
    assert_one_warning(session, "feature `audio`");
}

#[test]
#[ignore = "needs a window"]
fn actors_play_on_with_one_warning_and_no_sound_card() {
    let folder = tempfile::tempdir().unwrap();
    let session = actors_on("pcm.default { type hw card absent }", &folder);
    wait_at(&session, ORANGE, |_, y| y < 200);
    assert_one_warning(session, "no sound: cannot open the default output device");
}

#[test]
#[ignore = "needs a window"]
fn the_bump_reaches_alsa() {
    use std::io::Read;
    let folder = tempfile::tempdir().unwrap();
    // ALSA's null device takes samples as fast as they come, so a pipe sets the pace.
    let pipe = folder.path().join("samples");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let alsa =
        format!("pcm.default {{ type file file {pipe:?} format raw slave.pcm {{ type null }} }}");
    let session = actors_on(&alsa, &folder);
    let listener = std::thread::spawn(move || {
        let (mut pipe, mut block) = (std::fs::File::open(pipe).unwrap(), [0; 8 * 4096]);
        let mut heard = Vec::new();
        while heard.len() < 4096 {
            pipe.read_exact(&mut block).unwrap();
            let left =
                block.chunks(8).map(|frame| f32::from_ne_bytes(frame[..4].try_into().unwrap()));
            heard.extend(left.filter(|&sample| sample != 0.0));
            crate::support::sleep_ms(20);
        }
        (heard, pipe)
    });
    wait_until("a bump", || listener.is_finished());
    let (heard, _pipe) = listener.join().unwrap();
    let peak = |part: &[f32]| part.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
    let (start, end) = (peak(&heard[..500]), peak(&heard[3500..4000]));
    assert!((0.3..0.7).contains(&start) && end < start / 10.0, "{start} {end}");
    assert_eq!(session.program.stderr(), "");
}

#[test]
#[ignore = "needs a window"]
fn the_keyboard_drives_an_injected_pad() {
    let dark = |session: &Session| {
        session.wait_picture("no lit button", |picture| picture.find(GREEN).is_none().then_some(()))
    };
    for features in [&[][..], &["gamepad"]] {
        let mut session = Session::example("gamepad", features, &[]);
        wait_near(&session, SKYBLUE, (236, 315));
        session.keys("+Right");
        wait_near(&session, SKYBLUE, (288, 315));
        // A diagonal is no longer than a side.
        session.keys("+Up +Space");
        wait_near(&session, SKYBLUE, (273, 278));
        wait_near(&session, GREEN, (530, 249));
        session.keys("-Space +Enter");
        wait_near(&session, GREEN, (540, 101));
        session.set_focus(false);
        wait_near(&session, SKYBLUE, (236, 315));
        dark(&session);
        assert_eq!((session.close(), session.program.stderr()), (Some(0), String::new()));
    }
}
