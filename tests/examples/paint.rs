use std::cell::RefCell;
use std::fs;
use std::path::Path;
use std::process::Command;

use allegretto::prelude::*;
use allegretto::testing::Script;
use allegretto::{Cursor, Dropped, Point, Storage, WindowState};
use image::{Rgba, RgbaImage};
use macroquad::color::{Color, GOLD, GRAY, PINK, RED, SKYBLUE};
use tempfile::tempdir;

use crate::canvas::PAPER;
use crate::screen::see;
use crate::support::{Desktop, Driver, Session, example, wait_until};
use crate::tool::Tool;

/// A script at the program, with a look at its state between steps.
struct Painter<'a> {
    script: Script<'a, ()>,
    state: &'a RefCell<Option<(Tool, WindowState)>>,
}

fn paint(folder: impl AsRef<Path>, steps: impl FnOnce(&mut Painter)) {
    let state = RefCell::new(None);
    let script = Script::new(async |mut events| {
        let [here, drafts] = ["", "drafts"].map(|it| Storage::in_folder(folder.as_ref().join(it)));
        let tool = Tool::new(&mut events, here, drafts);
        state.replace(Some((tool, events.window().clone())));
        loop {
            let event = events.next().await;
            let mut state = state.borrow_mut();
            let (tool, window) = state.as_mut().unwrap();
            tool.handle(&event, &mut events);
            *window = events.window().clone();
            if tool.quit {
                return;
            }
        }
    });
    steps(&mut Painter { script, state: &state });
}

impl Painter<'_> {
    fn tool<T>(&self, look: impl FnOnce(&Tool) -> T) -> T {
        look(&self.state.borrow().as_ref().unwrap().0)
    }

    fn window(&self) -> WindowState {
        self.state.borrow().as_ref().unwrap().1.clone()
    }

    fn is(&self, x: u32, y: u32, colour: Color) -> bool {
        self.tool(|tool| tool.canvas.pixels[(x, y)] == Rgba(colour.into()))
    }

    fn drag(&mut self, places: &[(f32, f32)]) {
        let script = self.script.wait_ms(1000).move_to(places[0].0, places[0].1);
        script.input(Input::Button(Button::Left, true));
        places[1..].iter().for_each(|&(x, y)| _ = script.move_to(x, y));
        script.input(Input::Button(Button::Left, false));
    }

    fn drop_file(&mut self, path: &Path) {
        self.script.input(Dropped::files(Point { x: 100.0, y: 100.0 }, [path]));
    }
}

const SAVE: &[Key] = &[Key::LeftControl, Key::S];
const UNDO: &[Key] = &[Key::LeftControl, Key::Z];

#[test]
fn a_release_breaks_the_line_and_the_toolbar_sets_the_ink() {
    paint(tempdir().unwrap(), |user| {
        user.drag(&[(10.0, 10.0), (100.0, 10.0)]);
        assert!(user.is(10, 12, GOLD), "a mouse presses fully from the start");
        user.drag(&[(60.0, 440.0), (60.0, 300.0)]);
        user.drag(&[(200.0, 10.0), (9000.0, 10.0), (-50.0, -50.0)]);
        assert!(user.is(50, 10, GOLD) && user.is(150, 10, PAPER) && user.is(639, 10, SKYBLUE));
        assert!(user.is(60, 350, PAPER), "a drag from a button draws nothing");
    });
}

#[test]
fn a_pen_draws_as_wide_as_it_presses() {
    paint(tempdir().unwrap(), |user| {
        user.script.scroll(6.0);
        for (y, pressure, width) in [(100, 0.25, 6), (200, 1.0, 22)] {
            let at = |x| Point { x, y: y as f32 };
            let pen = |x| [Input::Pen(Some(pressure)), Input::PointerMoved(at(x))];
            user.script.inputs(pen(50.0)).input(Input::Button(Button::Left, true));
            user.script.inputs(pen(150.0)).input(Input::Button(Button::Left, false));
            for x in [50, 100] {
                assert_eq!((y - 30..y + 30).filter(|&y| user.is(x, y, GOLD)).count(), width);
            }
        }
    });
}

#[test]
fn a_double_click_fills_and_is_undone_as_one() {
    paint(tempdir().unwrap(), |user| {
        user.drag(&[(300.0, 0.0), (300.0, 416.0)]);
        user.drag(&[(100.0, 440.0)]);
        user.script.move_to(50.0, 50.0).click(Button::Left).wait_ms(150).click(Button::Left);
        assert!(user.is(0, 415, PINK) && user.is(300, 9, GOLD) && user.is(400, 9, PAPER));
        user.script.chord(UNDO);
        assert!(user.is(50, 50, PAPER) && user.is(300, 9, GOLD));
    });
}

#[test]
fn the_cursor_shows_what_a_click_would_do() {
    paint(tempdir().unwrap(), |user| {
        let places = [(9.0, Cursor::Crosshair), (440.0, Cursor::Hand), (470.0, Cursor::Arrow)];
        for (y, cursor) in places {
            user.script.move_to(20.0, y);
            assert_eq!(user.window().cursor, Some(cursor));
        }
    });
}

#[test]
fn the_title_marks_unsaved_work_and_what_is_saved_opens_again() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("painting.png"), "someone else's").unwrap();
    paint(&folder, |user| {
        assert_eq!(user.window().title, "painting-2.png - paint");
        user.drag(&[(10.0, 10.0)]);
        assert_eq!(user.window().title, "*painting-2.png - paint");
        user.script.chord(SAVE).tap(Key::C);
        assert!(user.is(10, 10, PAPER) && user.window().title.starts_with('*'));
        user.script.chord(UNDO);
        assert!(!user.script.input(Input::Close).is_running(), "it is as it was saved");
    });
    paint(&folder, |user| assert!(user.is(10, 10, GOLD)));
    assert_eq!(fs::read(folder.path().join("painting.png")).unwrap(), b"someone else's");
}

#[test]
fn closing_on_unsaved_work_asks_and_loses_nothing_unless_told_to() {
    type Answer = fn(&mut Painter);
    const DOWN: Input = Input::Button(Button::Left, true);
    // Whether the work is there at the next start, and the title then.
    let answers: [(Answer, bool, &str); 5] = [
        (|user| _ = user.script.tap(Key::Enter), true, "painting"),
        (|user| _ = user.script.move_to(200.0, 230.0).input(DOWN), true, "painting"),
        (|user| _ = user.script.tap(Key::D), false, "painting"),
        (|user| _ = user.script.input(Input::Close), true, "*painting"),
        (|user| assert!(user.script.is_running(), "it is killed here"), true, "*painting"),
    ];
    for (answer, kept, title) in answers {
        let folder = tempdir().unwrap();
        paint(&folder, |user| {
            user.script.move_to(9.0, 9.0).click(Button::Left).input(Input::Close).tap(Key::Escape);
            assert!(!user.tool(|tool| tool.asking) && user.script.input(Input::Close).is_running());
            answer(user);
        });
        paint(&folder, |user| {
            assert!(user.is(9, 9, GOLD) == kept && user.window().title.starts_with(title));
        });
    }
}

#[test]
fn work_on_a_page_that_never_comes_back_is_there_the_next_time() {
    let folder = tempdir().unwrap();
    paint(&folder, |user| {
        user.script.move_to(9.0, 9.0).click(Button::Left).input(Input::Visible(false));
    });
    paint(&folder, |user| {
        assert!(user.is(9, 9, GOLD));
        assert!(!user.script.chord(UNDO).tap(Key::Escape).is_running());
    });
    paint(&folder, |user| assert!(user.is(9, 9, PAPER)));
}

#[test]
fn a_save_that_fails_says_why_and_does_not_quit() {
    let folder = tempdir().unwrap();
    paint(&folder, |user| {
        fs::create_dir(folder.path().join("painting.png")).unwrap();
        user.drag(&[(10.0, 10.0)]);
        assert!(user.script.input(Input::Close).tap(Key::Enter).is_running());
        assert!(user.tool(|tool| tool.asking && tool.message.starts_with("cannot save")));
    });
}

#[test]
fn a_dropped_image_lands_where_it_is_let_go_and_a_large_one_is_made_to_fit() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("Bild ä.png");
    paint(&folder, |user| {
        for (size, inside, outside) in
            [((20, 20), (90, 109), (89, 110)), ((2560, 80), (639, 90), (0, 89))]
        {
            RgbaImage::from_pixel(size.0, size.1, Rgba(RED.into())).save(&path).unwrap();
            user.drop_file(&path);
            assert!(user.is(inside.0, inside.1, RED) && user.is(outside.0, outside.1, PAPER));
        }
        // 16 by 16 pixels of pure blue.
        user.drop_file(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/examples/blue.jpg"));
        let Rgba([red, _, blue, _]) = user.tool(|tool| tool.canvas.pixels[(93, 107)]);
        assert!(red < 8 && blue > 247, "{red} {blue}");
    });
}

#[test]
fn a_bad_or_huge_drop_gives_its_cause_and_changes_nothing() {
    let folder = tempdir().unwrap();
    let file = |name: &str, bytes: &[u8]| {
        fs::write(folder.path().join(name), bytes).unwrap();
        folder.path().join(name)
    };
    let (png, mut vast) = (include_bytes!("../../docs/img/paint.png"), *include_bytes!("blue.jpg"));
    let frame = vast.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    vast[frame + 5..frame + 9].fill(0xff);
    let huge = file("huge.png", png);
    fs::File::options().write(true).open(&huge).unwrap().set_len(65 << 20).unwrap();
    let cases = [
        (file("text.png", b"hello"), "not a PNG or JPEG"),
        (file("half.png", &png[..png.len() / 2]), "half.png"),
        (file("vast.jpg", &vast), "65535 × 65535"),
        (huge, "64 MiB"),
        (folder.path().into(), "not a file"),
        (folder.path().join("gone.png"), "os error 2"),
    ];
    paint(&folder, |user| {
        for (path, cause) in cases {
            user.drop_file(&path);
            let message = user.tool(|tool| tool.message.clone());
            assert!(message.contains(cause), "{message}");
        }
        user.script.input(Dropped::text(Point { x: 1.0, y: 1.0 }, "words"));
        assert!(
            user.tool(|tool| tool.message.starts_with("Drop a PNG") && tool.canvas.version == 0)
        );
    });
}

#[test]
#[ignore = "needs a window"]
fn it_draws_asks_and_saves_in_a_window() {
    let (folder, mut command) = (tempdir().unwrap(), Command::new(example("paint", &[])));
    command.current_dir(&folder).env("XDG_CONFIG_HOME", folder.path());
    let title = "painting.png - paint";
    let mut session = Session::start(Desktop::start(), &mut command, title);
    see(&session, GRAY, |_| true);
    session.move_to(100, 100);
    session.button("Left", true);
    session.move_to(300, 100);
    session.button("Left", false);
    see(&session, GOLD, |line| (line.y, line.x + line.width) == (97, 303));
    wait_until("the mark", || session.desktop.find_window(&format!("\\*{title}")).is_some());
    session.tap("Escape");
    session.wait_picture("the question", |picture| picture.find(GOLD).is_none().then_some(()));
    session.tap("Enter");
    assert!(session.program.wait_exit().success());
    let saved = image::open(folder.path().join("painting.png")).unwrap().into_rgba8();
    assert_eq!(saved[(200, 100)], Rgba(GOLD.into()));
}
