//! A tab of Chromium's, over the DevTools protocol.

use std::cell::Cell;
use std::io::{BufRead, BufReader, Write};
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::rc::Rc;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::page::{Page, console_line};
use crate::support::{Log, wait_for};

const FLAGS: &str = "--use-angle=swiftshader --enable-unsafe-swiftshader --remote-debugging-pipe \
    --no-first-run --disable-background-networking --disable-component-update --disable-sync \
    --disable-quic --disable-extensions --disable-breakpad --disable-dev-shm-usage --test-type \
    --log-level=3 --password-store=basic \
    --disable-features=Translate --window-size=640,480";

/// The log of each session.
type Logs = Arc<Mutex<Vec<(Value, Log)>>>;

/// What all tabs share.
struct Connection {
    socket: UnixStream,
    sent: Cell<u64>,
    replies: Log,
    logs: Logs,
    _profile: TempDir,
}

pub struct Tab {
    connection: Rc<Connection>,
    session: Value,
    log: Log,
}

impl Tab {
    /// The command that starts Chromium, and the tab to [`attach`](Self::attach) once it has.
    pub fn with_command() -> (Tab, Command) {
        let profile = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        // With the window manager's frame, the X window holds the page and nothing else.
        let settings = profile.path().join("Default");
        std::fs::create_dir(&settings).unwrap();
        let frame = r#"{"browser":{"custom_chrome_frame":false}}"#;
        std::fs::write(settings.join("Preferences"), frame).unwrap();

        let mut command = Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()));
        command.args(FLAGS.split_whitespace());
        command.arg(format!("--user-data-dir={}", profile.path().display()));
        // It may resolve no other name, so it reaches nothing but the test's own server.
        command.arg("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost");
        let (socket, theirs) = UnixStream::pair().unwrap();
        // SAFETY: `geteuid` has no conditions, and `dup` and `dup2` may be called after a fork.
        unsafe {
            command.args((libc::geteuid() == 0).then_some("--no-sandbox"));
            command.pre_exec(move || {
                // Chromium reads the protocol from descriptor 3 and writes it to 4.
                let inherited = libc::dup(theirs.as_raw_fd());
                libc::dup2(inherited, 3);
                libc::dup2(inherited, 4);
                Ok(())
            });
        }
        let (logs, replies) = (Logs::default(), Log::default());
        let reader = (socket.try_clone().unwrap(), logs.clone(), replies.clone());
        std::thread::spawn(move || read(reader));
        let connection =
            Connection { socket, sent: Cell::new(0), replies, logs, _profile: profile };
        (Tab::of(connection.into()), command)
    }

    /// It speaks to the browser itself until it is attached.
    fn of(connection: Rc<Connection>) -> Tab {
        Tab { connection, session: Value::Null, log: Log::default() }
    }

    /// Attaches to the first target of this type: a `page`, or an `iframe` from another site.
    pub fn attach(&mut self, kind: &str) {
        let target = wait_for(kind, || {
            let targets = self.call("Target.getTargets", json!({}));
            let mut targets = targets["targetInfos"].as_array()?.iter();
            Some(targets.find(|target| target["type"] == kind)?["targetId"].clone())
        });
        self.attach_to(target);
    }

    fn attach_to(&mut self, target: Value) {
        let attach = json!({ "targetId": target, "flatten": true });
        self.session = self.call("Target.attachToTarget", attach)["sessionId"].take();
        self.connection.logs.lock().unwrap().push((self.session.clone(), self.log.clone()));
        self.call("Runtime.enable", json!({}));
    }

    /// The frame of a [`portal`](super::Site::portal).
    pub fn frame(&self) -> Tab {
        let mut frame = Tab::of(self.connection.clone());
        frame.attach("iframe");
        frame
    }

    /// Opens this address in a new tab, in front of this one.
    pub fn open_another(&self, address: &str) -> Tab {
        let mut tab = Tab::of(self.connection.clone());
        let mut target = tab.call("Target.createTarget", json!({ "url": "about:blank" }));
        tab.attach_to(target["targetId"].take());
        tab.go(address);
        tab
    }

    pub fn go(&self, address: &str) {
        self.call("Page.navigate", json!({ "url": address }));
        self.wait(&format!("location == new URL({}).href", json!(address)));
        self.call("Page.bringToFront", json!({}));
    }

    /// Sends a command without waiting for its reply, and returns its number.
    pub fn send(&self, method: &str, params: Value) -> u64 {
        let Connection { sent, socket, .. } = &*self.connection;
        let id = sent.replace(sent.get() + 1) + 1;
        let mut message = json!({ "id": id, "method": method, "params": params });
        if !self.session.is_null() {
            message["sessionId"] = self.session.clone();
        }
        (&*socket).write_all(format!("{message}\0").as_bytes()).unwrap();
        id
    }

    #[track_caller]
    fn reply(&self, method: &str, params: Value) -> Value {
        let id = self.send(method, params);
        self.connection
            .replies
            .take_through(method, |reply| reply["id"] == id)
            .last()
            .unwrap()
            .clone()
    }

    #[track_caller]
    pub fn call(&self, method: &str, params: Value) -> Value {
        let mut reply = self.reply(method, params);
        assert!(reply["error"].is_null(), "{method}: {reply}");
        reply["result"].take()
    }
}

impl Page for Tab {
    fn log(&self) -> &Log {
        &self.log
    }

    fn try_eval(&self, script: &str) -> Result<Value, String> {
        let params = json!({ "expression": script, "returnByValue": true, "awaitPromise": true });
        let mut reply = self.reply("Runtime.evaluate", params);
        match reply["error"].is_null() && reply["result"]["exceptionDetails"].is_null() {
            true => Ok(reply["result"]["result"]["value"].take()),
            false => Err(reply.to_string()),
        }
    }
}

fn read((socket, logs, replies): (UnixStream, Logs, Log)) {
    for message in BufReader::new(socket).split(0).map_while(Result::ok) {
        let message: Value = serde_json::from_slice(&message).unwrap();
        let params = &message["params"];
        let line = match message["method"].as_str() {
            None => {
                replies.push(message);
                continue;
            }
            Some("Runtime.exceptionThrown") => json!({ "type": "error", "text": params }),
            Some("Runtime.consoleAPICalled") => {
                let first = &params["args"][0];
                let text = first["value"].as_str().or(first["description"].as_str()).unwrap_or("");
                console_line(params["type"] == "error", text)
            }
            Some(_) => continue,
        };
        let logs = logs.lock().unwrap();
        if let Some((_, log)) = logs.iter().find(|(session, _)| *session == message["sessionId"]) {
            log.push(line);
        }
    }
    logs.lock().unwrap().iter().for_each(|(_, log)| log.end());
    replies.end();
}
