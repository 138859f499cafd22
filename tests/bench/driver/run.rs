//! One run of a program: what it prints, and what it costs.

use std::fs::{self, File, Permissions};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, UNIX_EPOCH};

use serde_json::Value;

use crate::cpu;
use crate::samples::Samples;
use crate::subject::{SCRATCH, Subject};
use crate::support::{Desktop, Driver, Program, Session, wait_until};

/// The Unix time in seconds, on the clock of the lines.
pub fn now() -> f64 {
    UNIX_EPOCH.elapsed().unwrap().as_secs_f64()
}

pub fn rest(seconds: f64) {
    sleep(Duration::from_secs_f64(seconds.max(0.0)));
}

/// The fields of `event_log`'s lines that the rows read. Those that a line lacks are empty.
pub struct Line {
    pub kind: String,
    pub time: f64,
    pub key: String,
    pub count: f64,
    pub skipped: f64,
    pub dx: f64,
}

impl Line {
    fn parse(text: &str) -> Self {
        let line: Value = serde_json::from_str(text).unwrap_or_else(|_| panic!("not JSON: {text}"));
        let number = |field| line[field].as_f64().unwrap_or(0.0);
        let word = |field| line[field].as_str().unwrap_or_default();
        Self {
            kind: word("type").into(),
            time: number("now_us") / 1e6,
            key: word("key").to_uppercase(),
            count: number("count"),
            skipped: number("skipped"),
            dx: number("dx"),
        }
    }
}

pub fn of_kind<'a>(lines: &'a [Line], kind: &'a str) -> impl Iterator<Item = &'a Line> + Clone {
    lines.iter().filter(move |line| line.kind == kind)
}

enum Host {
    Window(Box<Session>),
    Bare(Program),
}

/// A logging program. It prints to a file: through a pipe, every line would wake the driver.
pub struct Run {
    host: Host,
    path: PathBuf,
    output: BufReader<File>,
    unfinished_line: String,
}

impl Run {
    /// Starts the subject's logger, and returns once it has settled.
    pub fn start(subject: Subject, options: &[&str]) -> Self {
        Self::start_on(|_| Desktop::start(), subject, options)
    }

    /// `desktop` may change the command, too.
    pub fn start_on(
        desktop: impl FnOnce(&mut Command) -> Desktop,
        subject: Subject,
        options: &[&str],
    ) -> Self {
        let path = Path::new(SCRATCH).join(format!("log-{}", std::process::id()));
        // The program may run as another user.
        File::create(&path).unwrap().set_permissions(Permissions::from_mode(0o622)).unwrap();
        let mut command = Command::new("sh");
        command.args(["-c", r#"exec "$@" > "$0""#]).arg(&path);
        command.arg(subject.logger()).args(options);
        let host = if options.contains(&"--no-window") {
            Host::Bare(Program::start(&mut command))
        } else {
            Host::Window(Box::new(open_window(desktop(&mut command), &mut command)))
        };
        let output = BufReader::new(File::open(&path).unwrap());
        let mut run = Self { host, path, output, unfinished_line: String::new() };
        run.take_through(|line| line.kind == "ready");
        // The first frames compile shaders.
        rest(0.4);
        run.take();
        run
    }

    pub fn window(&self) -> &Session {
        match &self.host {
            Host::Window(session) => session,
            Host::Bare(_) => panic!("this run has no window"),
        }
    }

    /// The lines since the last call.
    pub fn take(&mut self) -> Vec<Line> {
        let mut lines = Vec::new();
        let text = &mut self.unfinished_line;
        while self.output.read_line(text).unwrap() > 0 && text.ends_with('\n') {
            lines.push(Line::parse(text));
            text.clear();
        }
        lines
    }

    /// The lines since the last call, once one of them `matches`.
    pub fn take_through(&mut self, matches: impl Fn(&Line) -> bool) -> Vec<Line> {
        let mut lines = Vec::new();
        loop {
            // Patience runs out only if the program falls silent.
            let old = lines.len();
            wait_until("another line", || {
                rest(0.05);
                lines.extend(self.take());
                lines.len() > old
            });
            if lines[old..].iter().any(&matches) {
                return lines;
            }
        }
    }

    /// Waits, and returns the share of one core that the program used meanwhile.
    pub fn cpu_over(&self, seconds: f64) -> f64 {
        self.cpu_during(|_| rest(seconds)).1
    }

    pub fn cpu_during<T>(&self, work: impl FnOnce(&Self) -> T) -> (T, f64) {
        let (start, used) = (now(), cpu::seconds(self.id()));
        (work(self), (cpu::seconds(self.id()) - used) / (now() - start))
    }

    /// How often the program's threads have gone to sleep, and so been woken.
    pub fn wake_ups(&self) -> f64 {
        let threads = fs::read_dir(format!("/proc/{}/task", self.id())).unwrap();
        let of_thread = |folder: PathBuf| status(&folder, "voluntary_ctxt_switches:");
        threads.filter_map(|thread| of_thread(thread.ok()?.path())).sum()
    }

    /// Leaves out mapped files, whose pages come and go with the system's cache.
    pub fn resident_bytes(&self) -> f64 {
        let folder = format!("/proc/{}", self.id());
        status(folder.as_ref(), "RssAnon:").expect("the program has ended") * 1024.0
    }

    fn id(&self) -> u32 {
        match &self.host {
            Host::Window(session) => session.program.id(),
            Host::Bare(program) => program.id(),
        }
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

fn status(folder: &Path, field: &str) -> Option<f64> {
    let status = fs::read_to_string(folder.join("status")).ok()?;
    let value = status.lines().find_map(|line| line.strip_prefix(field))?;
    value.split_whitespace().next()?.parse().ok()
}

/// Runs a program with the pointer near the left edge of its window.
pub fn open_window(desktop: Desktop, command: &mut Command) -> Session {
    let mut session = Session::start(desktop, command, "event_log");
    session.set_focus(true);
    // Some libraries take a first motion as the origin of their deltas.
    session.move_to(90, 240);
    session.move_to(100, 240);
    session
}

/// Runs one of the subject's loads to its end, and adds the figures that it prints.
pub fn run_load(subject: Subject, options: &[&str], samples: &mut Samples) {
    collect_figures(&mut Program::start(Command::new(subject.loads()).args(options)), samples);
}

pub fn collect_figures(program: &mut Program, samples: &mut Samples) {
    while program.is_running() {
        rest(0.1);
    }
    assert!(program.wait_exit().success(), "a load failed");
    for line in program.log.take().of("figure").iter() {
        let value = line["value"].as_f64().unwrap_or(f64::NAN);
        samples.add(line["name"].as_str().unwrap(), value);
    }
}
