//! The text field, fed through the queue as a game feeds it.
#![cfg(feature = "text")]

use allegretto::prelude::*;
use allegretto::text::{Motion, Outcome, TextField};
use allegretto::{KeyInput, Point, Preedit};
use macroquad::math::Rect;
use unicode_segmentation::UnicodeSegmentation;

const NONE: Mods = Mods::empty();
const SHIFT: Mods = Mods::SHIFT;
const CTRL: Mods = Mods::CTRL;
const FAMILY: &str = "👨‍👩‍👧";

struct Typist {
    field: TextField,
    events: Events,
}

impl Typist {
    fn new(limit: usize, text: &str) -> Typist {
        let (events, _) = Events::simulated();
        let mut field = TextField::new(limit);
        field.set_text(text);
        Typist { field, events }
    }

    /// Taps a key on which the layout has `base`, and which makes `text` under these modifiers.
    fn stroke(&mut self, key: Key, mods: Mods, base: Option<char>, text: Option<char>) -> Outcome {
        for down in [true, false] {
            let input = KeyInput { text, base, mods, ..KeyInput::new(key, down) };
            self.events.inject(Input::Key(input)).unwrap();
        }
        let mut outcome = Outcome::Ignored;
        while let Some(event) = self.events.poll() {
            if let Event::KeyChar(typed) = event {
                outcome = self.field.handle(typed, &mut self.events);
            }
        }
        outcome
    }

    fn tap(&mut self, key: Key, mods: Mods) -> Outcome {
        self.stroke(key, mods, key.us_char(), key.us_char())
    }

    fn paste(&mut self, text: &str) -> Outcome {
        self.events.set_clipboard(text);
        self.tap(Key::V, CTRL)
    }

    /// The text with `|` at the cursor, and `^` at the selection's other end.
    fn shown(&self) -> String {
        let (text, range) = (self.field.text(), self.field.selection());
        let marks = match self.field.cursor() {
            _ if range.is_empty() => ["|", ""],
            cursor if cursor == range.start => ["|", "^"],
            _ => ["^", "|"],
        };
        [&text[..range.start], marks[0], self.field.selected(), marks[1], &text[range.end..]]
            .concat()
    }

    #[track_caller]
    fn expect(&mut self, steps: &[(Key, Mods, &str)]) {
        for &(key, mods, shown) in steps {
            self.tap(key, mods);
            assert_eq!(self.shown(), shown, "after {key} with {mods:?}");
        }
    }
}

#[test]
fn keys_type_move_and_delete_at_the_cursor() {
    Typist::new(9, "ac").expect(&[
        (Key::Right, NONE, "ac|"),
        (Key::Delete, NONE, "ac|"),
        (Key::Left, NONE, "a|c"),
        (Key::B, NONE, "ab|c"),
        (Key::Home, NONE, "|abc"),
        (Key::Backspace, NONE, "|abc"),
        (Key::Delete, NONE, "|bc"),
        (Key::End, NONE, "bc|"),
        (Key::Backspace, SHIFT, "b|"),
    ]);
}

#[test]
fn shift_selects_and_an_edit_replaces_the_selection() {
    Typist::new(9, "abcd").expect(&[
        (Key::Left, NONE, "abc|d"),
        (Key::Home, SHIFT, "|abc^d"),
        (Key::Right, SHIFT, "a|bc^d"),
        (Key::Right, NONE, "abc|d"),
        (Key::End, SHIFT, "abc^d|"),
        (Key::Left, NONE, "abc|d"),
        (Key::Left, SHIFT, "ab|c^d"),
        (Key::X, NONE, "abx|d"),
        (Key::Left, SHIFT, "ab|x^d"),
        (Key::Backspace, CTRL, "ab|d"),
        (Key::A, CTRL, "^abd|"),
        (Key::Delete, NONE, "|"),
    ]);
}

#[test]
fn a_grapheme_is_one_step_and_one_deletion() {
    Typist::new(4, &format!("e\u{301}🇫🇷{FAMILY}🇯🇵")).expect(&[
        (Key::Backspace, NONE, &format!("e\u{301}🇫🇷{FAMILY}|")),
        (Key::Left, NONE, &format!("e\u{301}🇫🇷|{FAMILY}")),
        (Key::Delete, NONE, "e\u{301}🇫🇷|"),
        (Key::Home, NONE, "|e\u{301}🇫🇷"),
        (Key::Right, NONE, "e\u{301}|🇫🇷"),
    ]);
}

#[test]
fn words_go_by_ctrl_or_option_and_the_line_by_command() {
    Typist::new(40, "it's  déjà, vu").expect(&[
        (Key::Left, CTRL, "it's  déjà, |vu"),
        (Key::Left, Mods::ALT, "it's  |déjà, vu"),
        (Key::Left, CTRL | SHIFT, "|it's  ^déjà, vu"),
        (Key::Right, CTRL, "it's|  déjà, vu"),
        (Key::Delete, CTRL, "it's|, vu"),
        (Key::Right, Mods::LOGO, "it's, vu|"),
        (Key::Backspace, CTRL, "it's, |"),
        (Key::Backspace, Mods::LOGO, "|"),
    ]);
}

#[test]
fn the_keypad_edits_without_num_lock_and_types_with_it() {
    let mut typist = Typist::new(9, "ab");
    typist.expect(&[(Key::Kp4, NONE, "a|b"), (Key::KpDecimal, NONE, "a|")]);
    typist.stroke(Key::Kp4, Mods::NUM_LOCK, None, Some('4'));
    typist.expect(&[(Key::Kp7, CTRL | Mods::NUM_LOCK, "a4|")]);
}

#[test]
fn cut_copy_and_paste_use_the_clipboard() {
    let letters = |mods| [(Key::X, mods), (Key::C, mods), (Key::V, mods)];
    let old = [(Key::Delete, SHIFT), (Key::Insert, CTRL), (Key::Insert, SHIFT)];
    for [cut, copy, paste] in
        [letters(CTRL), letters(Mods::LOGO), letters(CTRL | Mods::CAPS_LOCK), old]
    {
        Typist::new(9, "ab").expect(&[
            (Key::Left, SHIFT, "a|b^"),
            (paste.0, paste.1, "a|b^"),
            (cut.0, cut.1, "a|"),
            (Key::Home, NONE, "|a"),
            // With no selection, the clipboard keeps what it has.
            (copy.0, copy.1, "|a"),
            (cut.0, cut.1, "|a"),
            (paste.0, paste.1, "b|a"),
            (Key::A, CTRL, "^ba|"),
            (copy.0, copy.1, "^ba|"),
            (Key::End, NONE, "ba|"),
            (paste.0, paste.1, "baba|"),
        ]);
    }
}

#[test]
fn shortcuts_follow_the_layout() {
    let selects_all = |key, base| {
        let mut typist = Typist::new(9, "ab");
        typist.stroke(key, CTRL, Some(base), Some(base));
        typist.shown() == "^ab|"
    };
    assert!(selects_all(Key::Q, 'a') && !selects_all(Key::A, 'q'), "French");
    assert!(selects_all(Key::A, 'ф'), "Russian");
    assert!(!selects_all(Key::A, 'ö'), "a Latin layout has its A elsewhere");
}

#[test]
fn alt_gr_types_and_shortcuts_do_not() {
    let mut typist = Typist::new(9, "");
    for mods in [Mods::ALT_GR, CTRL | Mods::ALT, Mods::ALT] {
        assert_eq!(typist.stroke(Key::A, mods, Some('a'), Some('ą')), Outcome::Edited);
    }
    for mods in [CTRL, Mods::ALT, Mods::LOGO, CTRL | Mods::ALT] {
        assert_eq!(typist.tap(Key::S, mods), Outcome::Ignored);
        assert_eq!(typist.stroke(Key::S, mods | SHIFT, Some('s'), Some('S')), Outcome::Ignored);
    }
    assert_eq!(typist.tap(Key::A, CTRL | Mods::ALT), Outcome::Ignored);
    assert_eq!(typist.shown(), "ąąą|");
}

#[test]
fn the_outcome_tells_the_game_what_is_left_to_it() {
    let mut typist = Typist::new(1, "");
    assert_eq!([Key::A, Key::B].map(|key| typist.tap(key, NONE)), [Outcome::Edited, Outcome::Used]);
    assert_eq!(typist.tap(Key::Left, NONE), Outcome::Used);
    for key in [Key::Enter, Key::Escape, Key::Tab, Key::Up, Key::Down, Key::F1] {
        assert_eq!(typist.tap(key, NONE), Outcome::Ignored);
    }
}

#[test]
fn the_limit_counts_graphemes_and_never_splits_one() {
    let mut typist = Typist::new(4, "ae");
    typist.tap(Key::Left, NONE);
    typist.paste(&FAMILY.repeat(3));
    assert_eq!(typist.shown(), format!("a{FAMILY}{FAMILY}|e"));
    typist.tap(Key::End, NONE);
    assert_eq!(typist.paste("\u{301}x"), Outcome::Edited, "an accent needs no room");
    assert_eq!(typist.shown(), format!("a{FAMILY}{FAMILY}e\u{301}|"));
    typist.expect(&[(Key::Left, SHIFT, &format!("a{FAMILY}{FAMILY}|e\u{301}^"))]);
    typist.expect(&[(Key::Z, NONE, &format!("a{FAMILY}{FAMILY}z|"))]);
    assert_eq!(Typist::new(0, "a").shown(), "|");
    assert_eq!(Typist::new(usize::MAX, "a").shown(), "a|");
}

#[test]
fn a_huge_paste_or_a_pile_of_accents_stays_small() {
    let mut typist = Typist::new(3, "");
    assert_eq!(typist.paste(&format!("a{}", "\u{301}".repeat(1_000_000))), Outcome::Used);
    typist.paste(&"xy".repeat(1_000_000));
    assert_eq!(typist.shown(), "xyx|");
    for _ in 0..200 {
        typist.field.insert("\u{301}");
    }
    assert_eq!(typist.field.text().len(), 3 * 64 - 1);
}

#[test]
fn pasted_lines_become_one() {
    let mut typist = Typist::new(40, "");
    typist.paste("\u{feff}\r\none\r\n\r\ntwo\tthree\u{2028}fo\u{1b}ur\r\n");
    assert_eq!(typist.shown(), "one two three four|");
}

#[test]
fn a_click_finds_the_nearest_gap() {
    let mut field = Typist::new(9, "ae\u{301}b").field;
    let width = |text: &str| 10.0 * text.graphemes(true).count() as f32;
    let offsets = [-5.0, 4.0, 6.0, 14.0, 16.0, 29.0, 99.0].map(|x| field.offset_at(x, width));
    assert_eq!(offsets, [0, 0, 1, 1, 4, 5, 5]);
    field.set_cursor(3, false);
    field.set_cursor(usize::MAX, true);
    assert_eq!(field.selected(), "e\u{301}b");
    assert_eq!(TextField::new(9).offset_at(f32::NAN, width), 0);
}

#[test]
fn no_editing_breaks_the_limit_or_leaves_the_cursor_inside_a_grapheme() {
    use Motion::*;
    let pieces: Vec<char> =
        "ab .'\n\0\u{301}\u{200d}\u{600}🇫🇷👩\u{1100}\u{1161}क\u{94d}ำ語".chars().collect();
    for seed in 0..300 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut field = TextField::new(random.usize(..10));
        for _ in 0..60 {
            let motion = random.choice([Left, Right, WordLeft, WordRight, Home, End]).unwrap();
            let text: String = (0..random.u8(..6)).filter_map(|_| random.choice(&pieces)).collect();
            match random.u8(..6) {
                0 => field.delete(motion),
                1 => field.set_cursor(random.usize(..30), random.bool()),
                2 | 3 => field.move_cursor(motion, random.bool()),
                _ => field.insert(&text),
            }
            let (text, selection) = (field.text(), field.selection());
            let starts: Vec<usize> = text.grapheme_indices(true).map(|(at, _)| at).collect();
            let is_stop = |at| at == text.len() || starts.contains(&at);
            assert!(is_stop(selection.start) && is_stop(selection.end), "seed {seed}: {field:?}");
            assert!(starts.len() <= field.limit(), "seed {seed}: {field:?}");
            assert!(!text.contains(char::is_control), "seed {seed}: {field:?}");
        }
    }
}

#[test]
fn undo_takes_back_a_word_a_paste_or_a_run_of_deletions() {
    let mut typist = Typist::new(40, "> ");
    for key in [Key::H, Key::I, Key::Space, Key::Y, Key::O] {
        typist.tap(key, NONE);
    }
    typist.paste("!?");
    typist.expect(&[
        (Key::Backspace, NONE, "> hi yo!|"),
        (Key::Backspace, NONE, "> hi yo|"),
        (Key::Z, CTRL, "> hi yo!?|"),
        (Key::Z, CTRL, "> hi yo|"),
        (Key::Z, CTRL, "> hi |"),
        (Key::Z, CTRL, "> |"),
        (Key::Z, CTRL, "> |"),
        (Key::Y, CTRL, "> hi |"),
        (Key::Z, CTRL | SHIFT, "> hi yo|"),
        (Key::A, CTRL, "^> hi yo|"),
        (Key::X, NONE, "x|"),
        (Key::X, NONE, "xx|"),
        (Key::Y, CTRL, "xx|"),
        (Key::Z, CTRL, "^> hi yo|"),
    ]);
}

#[test]
fn editing_goes_by_what_the_layout_makes_of_a_key() {
    let mut typist = Typist::new(9, "aa");
    let caps = KeyInput::new(Key::CapsLock, true);
    let colemak = KeyInput { modifier: None, logical: Some(Key::Backspace), ..caps };
    typist.events.inject(Input::Key(colemak)).unwrap();
    typist.tap(Key::F1, NONE);
    assert_eq!(typist.shown(), "a|");
}

/// In quadratic time this would take hours.
#[test]
fn a_field_full_of_flags_is_edited_in_linear_time() {
    let mut typist = Typist::new(100_000, &"🇵🇱".repeat(50_000));
    for (key, mods) in
        [(Key::Left, NONE), (Key::Backspace, NONE), (Key::A, NONE), (Key::Right, CTRL)]
    {
        typist.tap(key, mods);
    }
    typist.tap(Key::Backspace, CTRL);
    assert_eq!(typist.field.text().len(), 8 * 49_998);
    typist.tap(Key::Left, CTRL);
    assert_eq!(typist.field.cursor(), 0);
}

const AREA: Rect = Rect { x: 100.0, y: 50.0, w: 200.0, h: 20.0 };

fn width(text: &str) -> f32 {
    10.0 * text.chars().count() as f32
}

#[test]
fn a_preedit_shows_in_place_and_the_input_method_follows_the_caret() {
    let Typist { mut field, mut events } = Typist::new(20, "ab-cd");
    field.layout(&mut events, AREA, width);
    assert_eq!(events.window().text_input, None);
    field.focus(&mut events);
    field.set_cursor(2, false);
    field.set_cursor(3, true);
    events.inject(Preedit::new("你hao", 4)).unwrap();
    assert_eq!(events.poll(), Some(Event::Preedit));
    let layout = field.layout(&mut events, AREA, width);
    assert_eq!((&*layout.text, layout.caret, layout.preedit), ("ab你haocd", 140.0, 120.0..160.0));
    assert_eq!(events.window().text_input.unwrap().caret, Rect::new(140.0, 50.0, 1.0, 20.0));
    field.blur(&mut events);
    assert_eq!((events.poll(), &*events.preedit().text), (Some(Event::Preedit), ""));
    assert_eq!(events.window().text_input, None);
    assert_eq!(field.layout(&mut events, AREA, width).selection, 120.0..130.0);
}

#[test]
fn the_mouse_places_the_caret_and_selects() {
    let mut typist = Typist::new(20, "one two three");
    let to = |x| Input::PointerMoved(Point { x, y: 60.0 });
    let [down, up] = [true, false].map(|down| Input::Button(Button::Left, down));
    for (inputs, shown) in [
        (&[to(20.0), down, to(130.0), up][..], "one two three|"),
        (&[to(112.0), down, to(148.0), up, to(200.0)], "o^ne t|wo three"),
        (&[Input::Mods(SHIFT), down, up, Input::Mods(NONE)], "o^ne two th|ree"),
        (&[to(151.0), down, up, down, to(153.0), up], "one ^two| three"),
        (&[down, up], "^one two three|"),
    ] {
        inputs.iter().for_each(|&input| typist.events.inject(input).unwrap());
        while let Some(event) = typist.events.poll() {
            typist.field.handle_mouse(&event, AREA, width);
        }
        assert_eq!(typist.shown(), shown);
    }
}

#[test]
fn a_secret_shows_stars_and_cannot_be_copied() {
    let mut typist = Typist::new(20, "pé w");
    typist.field = typist.field.secret();
    typist.events.set_clipboard("mine");
    typist.expect(&[(Key::Left, CTRL | SHIFT, "|pé w^"), (Key::X, CTRL, "|pé w^")]);
    assert_eq!(typist.events.clipboard().unwrap(), "mine");
    assert_eq!(typist.field.layout(&mut typist.events, AREA, width).text, "****");
    assert!(!format!("{:?}", typist.field).contains("pé"));
}

#[cfg(feature = "replay")]
mod recorded {
    use super::*;
    use allegretto::replay::{Recorder, Recording};

    fn holds(recording: &Recording, text: &str) -> bool {
        recording.as_bytes().windows(text.len()).any(|part| part == text.as_bytes())
    }

    #[test]
    fn a_paste_leaves_no_more_than_the_field_kept() {
        let mut typist = Typist::new(4, "");
        let recorder = Recorder::in_memory(&mut typist.events, 0);
        typist.paste("name and-a-secret");
        let recording = recorder.finish();
        assert!(
            holds(&recording, "name")
                && !holds(&recording, "name ")
                && !holds(&recording, "secret")
        );
        let mut again = Typist { field: TextField::new(4), events: recording.events() };
        again.tap(Key::F1, NONE);
        assert_eq!(again.field.text(), "name");
    }

    #[test]
    fn a_recorder_that_starts_as_a_secret_ends_holds_none_of_it() {
        let mut typist = Typist::new(20, "");
        typist.events.clock().start(Rate::hz(1).unwrap());
        typist.field = typist.field.secret();
        typist.field.focus(&mut typist.events);
        typist.tap(Key::W, NONE);
        typist.field.blur(&mut typist.events);
        let recording = Recorder::in_memory(&mut typist.events, 0).finish();
        assert!(recording.events::<()>().keyboard().is_idle());
    }

    #[test]
    fn a_secret_leaves_only_the_keys_that_end_it() {
        let mut typist = Typist::new(20, "");
        typist.field = typist.field.secret();
        typist.field.focus(&mut typist.events);
        typist.events.inject(Input::key(Key::Q, true)).unwrap();
        typist.tap(Key::W, NONE);
        let recorder = Recorder::in_memory(&mut typist.events, 0);
        typist.tap(Key::E, NONE);
        typist.paste("hunter2");
        typist.events.inject(Input::key(Key::R, true)).unwrap();
        typist.tap(Key::Enter, NONE);
        typist.field.blur(&mut typist.events);
        for key in [Key::Q, Key::R] {
            typist.events.inject(Input::key(key, false)).unwrap();
        }
        typist.tap(Key::T, NONE);
        let recording = recorder.finish();
        assert!(typist.field.text().starts_with("qwehunter2r") && !holds(&recording, "hunter"));
        let (mut events, mut keys): (Events, Vec<_>) = (recording.events(), Vec::new());
        assert!(events.keyboard().is_idle());
        while let Some(event) = events.poll() {
            match event {
                Event::KeyDown(it) | Event::KeyUp(it) => keys.push(it.key),
                Event::KeyChar(it) => keys.push(it.key),
                _ => {}
            }
        }
        assert_eq!(keys, [[Key::Enter; 3], [Key::T; 3]].concat());
    }
}
