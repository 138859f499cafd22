//! A child process that ends with the test, and shows its output if the test fails.

use super::log::Log;
use super::wait::{wait_for, wait_until};
use serde_json::Value;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Instant;

pub struct Program {
    /// The JSON objects on standard output.
    pub log: Log,
    child: Child,
    command: String,
    quiet: bool,
    stdout: Arc<Mutex<String>>,
    stderr: Arc<Mutex<String>>,
    readers: [JoinHandle<()>; 2],
}

impl Program {
    pub fn start(command: &mut Command) -> Self {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap_or_else(|error| cannot_start(command, error));
        let (log, stdout, stderr) = (Log::default(), Arc::default(), Arc::default());
        let readers = [
            read(child.stdout.take().unwrap(), log.clone(), &stdout),
            read(child.stderr.take().unwrap(), Log::default(), &stderr),
        ];
        Self {
            log,
            child,
            command: format!(
                "{:?} {:?}",
                command.get_program(),
                command.get_args().collect::<Vec<_>>()
            ),
            quiet: false,
            stdout,
            stderr,
            readers,
        }
    }

    /// Keeps the output of a supporting program out of the report of a failed test.
    pub fn quiet(mut self) -> Self {
        self.quiet = true;
        self
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Standard output so far, without the lines that went to the log.
    pub fn stdout(&self) -> String {
        self.stdout.lock().unwrap().clone()
    }

    pub fn stderr(&self) -> String {
        self.stderr.lock().unwrap().clone()
    }

    /// Writes a line to standard input.
    pub fn tell(&mut self, line: &str) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
    }

    /// Sends a signal, such as `libc::SIGSTOP`, unless the program has ended.
    pub fn signal(&mut self, signal: i32) {
        if self.is_running() {
            // SAFETY: no memory is involved, and the id is ours until the child is waited for.
            unsafe { libc::kill(self.id() as i32, signal) };
        }
    }

    /// Stops it, and returns once none of its threads runs. `SIGCONT` lets it go on.
    pub fn freeze(&mut self) {
        self.signal(libc::SIGSTOP);
        self.wait_all_threads("stopped");
    }

    /// Waits until every thread is in this state of the kernel's, such as `sleeping`.
    #[track_caller]
    pub fn wait_all_threads(&self, state: &str) {
        wait_until(&format!("all threads to be {state}"), || {
            let statuses = self.thread_statuses();
            let mut states = statuses.lines().filter(|line| line.starts_with("State:"));
            states.all(|line| line.contains(state))
        });
    }

    pub fn is_running(&mut self) -> bool {
        self.child.try_wait().unwrap().is_none()
    }

    fn thread_statuses(&self) -> String {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.id())).unwrap();
        let status =
            |thread: std::fs::DirEntry| std::fs::read_to_string(thread.path().join("status"));
        threads.flatten().flat_map(status).collect()
    }

    /// How often its threads have been switched out, and so woken.
    pub fn context_switches(&self) -> u64 {
        let statuses = self.thread_statuses();
        let counts = statuses.lines().filter_map(|line| line.split_once("ctxt_switches:"));
        counts.map(|(_, count)| count.trim().parse::<u64>().unwrap()).sum()
    }

    /// Waits for two whole seconds in which no thread runs. A loop that polls never has them.
    #[track_caller]
    pub fn assert_falls_asleep(&self) {
        let (mut count, mut since) = (0, Instant::now());
        wait_until("two seconds without a wake-up", || {
            let now = self.context_switches();
            if now != count {
                (count, since) = (now, Instant::now());
            }
            since.elapsed().as_secs() >= 2
        });
    }

    /// Waits until the program has ended and all its output is read.
    #[track_caller]
    pub fn wait_exit(&mut self) -> ExitStatus {
        let status = wait_for("the program to end", || self.child.try_wait().unwrap());
        wait_until("the end of the output", || self.readers.iter().all(JoinHandle::is_finished));
        status
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        if std::thread::panicking() && !self.quiet {
            let status = self.child.try_wait().ok().flatten();
            let status = status.map_or("still running".into(), |status| status.to_string());
            eprintln!("--- {} ({status})", self.command);
            let history = self.log.history();
            if !history.is_empty() {
                eprint!("{history:?}");
            }
            eprint!("{}{}", self.stdout(), self.stderr());
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Sorts a pipe's lines into JSON objects and other text.
fn read(pipe: impl Read + Send + 'static, log: Log, rest: &Arc<Mutex<String>>) -> JoinHandle<()> {
    let rest = Arc::clone(rest);
    std::thread::spawn(move || {
        for line in BufReader::new(pipe).split(b'\n').map_while(Result::ok) {
            match serde_json::from_slice(&line) {
                Ok(object @ Value::Object(_)) => log.push(object),
                _ => *rest.lock().unwrap() += &(String::from_utf8_lossy(&line) + "\n"),
            }
        }
        log.end();
    })
}

/// Runs a command that has to succeed, and returns its standard output.
pub fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| cannot_start(command, error));
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?} failed: {errors}");
    String::from_utf8_lossy(&output.stdout).into_owned()
}

fn cannot_start(command: &Command, error: std::io::Error) -> ! {
    panic!("cannot start {command:?}: {error}; tests/run installs what the tests need")
}
