//! Plays the `tally` game through the X server, and knows what the game must have seen.

use crate::support::{
    Desktop, Driver, Input, Program, Session, button_number, example, key_code, sleep_ms,
};
use serde_json::{Value, json};
use std::fmt::Write;
use std::process::Command;
use std::time::Duration;

const KEYS: [&str; 4] = ["Q", "W", "Y", "A"];
/// What those keys type in each layout.
pub const LAYOUTS: [(&str, &str); 4] =
    [("us", "qwya"), ("fr", "azyq"), ("ru", "йцнф"), ("de", "qwza")];

pub fn tally() -> Command {
    Command::new(example("tally", &[]))
}

/// A number from the kernel's status of a process: `VmRSS` and `VmHWM` in kB, or `Threads`.
pub fn status(program: &Program, field: &str) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", program.id())).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix(field)).unwrap();
    line.split_whitespace().nth(1).unwrap().parse().unwrap()
}

pub struct Player {
    pub session: Session,
    /// Steps of input given to the server so far.
    pub steps: u64,
    pub random: fastrand::Rng,
    layout: usize,
    pub at: (i32, i32),
    /// Where the pointer was at the last check.
    checked_at: (i32, i32),
    transcript: String,
}

impl Player {
    /// With no window manager, which would hold clicks back and let keys overtake them.
    pub fn start(command: &mut Command) -> Player {
        let mut session = Session::start(Desktop::without_manager(), command, "tally");
        // The game's reports are too long to show, so `drop` shows its errors alone.
        session.program = session.program.quiet();
        session.log().wait_type("ready");
        session.desktop.run("xset", &["r", "off"]);
        let at = (200, 200);
        session.move_to(at.0, at.1);
        session.set_focus(true);
        let (random, transcript) = (fastrand::Rng::with_seed(1), String::new());
        let mut player =
            Player { session, steps: 0, random, layout: 0, at, checked_at: at, transcript };
        player.report();
        player
    }

    pub fn expect(&mut self, word: impl std::fmt::Display) {
        write!(self.transcript, "{word} ").unwrap();
    }

    pub fn expect_down(&mut self, name: &str) {
        let (x, y) = self.at;
        self.expect(format_args!("+{name}@{x},{y}"));
        if let Some(key) = KEYS.iter().position(|key| *key == name) {
            self.expect(LAYOUTS[self.layout].1.chars().nth(key).unwrap());
        }
    }

    fn step(&mut self) -> Input {
        let mut along = |at: &mut i32| {
            let by = self.random.i32(1..6) * if self.random.i32(100..300) > *at { 1 } else { -1 };
            *at += by;
            by
        };
        Input::MoveBy(along(&mut self.at.0), along(&mut self.at.1))
    }

    /// Sends about `count` steps at once. One gesture in `rarity` is a press or a notch, and the
    /// rest are motion.
    pub fn burst(&mut self, count: usize, rarity: u32) {
        let mut steps = Vec::new();
        while steps.len() < count {
            let (name, input): (_, Box<dyn Fn(bool) -> Input>) = match self.random.u32(..rarity * 8)
            {
                0..5 => {
                    let key = self.random.choice(KEYS).unwrap();
                    let code = key_code(key);
                    (key, Box::new(move |down| Input::Key(code, down)))
                }
                5..7 => {
                    let button = self.random.choice(["Left", "Right", "Back"]).unwrap();
                    (button, Box::new(|down| Input::Button(button_number(button), down)))
                }
                7 => {
                    steps.extend([true, false].map(|down| Input::Button(4, down)));
                    self.expect("wheel1");
                    continue;
                }
                _ => {
                    steps.push(self.step());
                    continue;
                }
            };
            self.expect_down(name);
            steps.extend([input(true), self.step(), input(false)]);
            self.expect(format_args!("-{name}"));
        }
        self.steps += steps.len() as u64;
        self.session.send(steps);
    }

    /// Leaves with a key held, types elsewhere, and comes back.
    pub fn look_away(&mut self, meanwhile: impl FnOnce(&Session)) {
        self.session.key("Q", true);
        self.expect_down("Q");
        self.session.set_focus(false);
        self.session.keys("-Q W");
        meanwhile(&self.session);
        self.session.set_focus(true);
        self.expect("-Q out in");
    }

    pub fn set_layout(&mut self, layout: usize) {
        self.layout = layout;
        self.session.set_layout(LAYOUTS[layout].0);
    }

    pub fn tell(&mut self, command: &str) {
        self.session.program.tell(command);
    }

    /// Waits for a line of this type, and takes it with all before it.
    #[track_caller]
    pub fn wait(&self, kind: &str) -> Value {
        self.session.log().take_through(kind, |line| line["type"] == kind).0.pop().unwrap()
    }

    fn report(&mut self) -> Value {
        self.session.tap("F12");
        self.wait("report")
    }

    /// Compares all that the game has seen since the last check with what was sent.
    #[track_caller]
    pub fn check(&mut self) -> Value {
        self.expect_down("F12");
        self.expect("-F12");
        let (report, expected) = (self.report(), std::mem::take(&mut self.transcript));
        let seen: Vec<_> = report["transcript"].as_str().unwrap().split(' ').collect();
        let sent: Vec<_> = expected.split(' ').collect();
        if let Some(at) = (0..seen.len().max(sent.len())).find(|&i| seen.get(i) != sent.get(i)) {
            let [seen, sent] = [seen, sent]
                .map(|words| words[at.saturating_sub(4)..words.len().min(at + 6)].join(" "));
            panic!("around word {at}, the game saw `{seen}` for `{sent}`");
        }
        let from = std::mem::replace(&mut self.checked_at, self.at);
        let distance = [self.at.0 - from.0, self.at.1 - from.1].map(f64::from);
        assert_eq!(report["distance"], json!(distance));
        assert_eq!(report["held"], json!([]), "stuck");
        report
    }

    /// Stops the game's loop while `bursts` of input come, and checks that all of it arrives
    /// afterwards. Returns how many kB the game grew by: while it stood, and at its peak.
    pub fn stall(&mut self, bursts: u32, steps: usize, pause: Duration) -> (u64, u64) {
        self.tell("stall now");
        self.wait("stalled");
        let before = status(&self.session.program, "VmRSS");
        let start = std::time::Instant::now();
        for burst in 1..=bursts {
            self.burst(steps, 100);
            // No mouse outruns the reader, but a test on a busy machine could.
            self.session.program.wait_all_threads("sleeping");
            sleep_ms((pause * burst).saturating_sub(start.elapsed()).as_millis() as u64);
        }
        let standing = status(&self.session.program, "VmRSS");
        self.tell("go");
        self.check();
        let peak = status(&self.session.program, "VmHWM");
        (standing.saturating_sub(before), peak.saturating_sub(before))
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprint!("{}", self.session.program.stderr());
        }
    }
}
