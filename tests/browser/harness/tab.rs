//! Chromium's one tab, over the DevTools protocol.

use std::cell::Cell;
use std::io::{BufRead, BufReader, Write};
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Log, wait_for, wait_until};

const FLAGS: &str = "--use-angle=swiftshader --enable-unsafe-swiftshader --remote-debugging-pipe \
    --no-first-run --disable-background-networking --disable-component-update --disable-sync \
    --disable-quic --disable-extensions --disable-breakpad --disable-dev-shm-usage --test-type \
    --log-level=3 --password-store=basic \
    --disable-features=BackForwardCache,Translate --window-size=640,480";

pub struct Tab {
    /// The console's lines of JSON. Its other lines have the type `console`, and its errors `error`.
    pub log: Log,
    replies: Log,
    socket: UnixStream,
    sent: Cell<u64>,
    session: Value,
    _profile: TempDir,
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
        // It may resolve no name, so it reaches nothing but the test's own server.
        command.arg("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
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
        let (log, replies) = (Log::default(), Log::default());
        let reader = (socket.try_clone().unwrap(), log.clone(), replies.clone());
        std::thread::spawn(move || read(reader));
        let (sent, session) = (Cell::new(0), Value::Null);
        (Tab { log, replies, socket, sent, session, _profile: profile }, command)
    }

    pub fn attach(&mut self) {
        let target = wait_for("a tab", || {
            let targets = self.call("Target.getTargets", json!({}));
            let mut targets = targets["targetInfos"].as_array()?.iter();
            Some(targets.find(|target| target["type"] == "page")?["targetId"].clone())
        });
        let attach = json!({ "targetId": target, "flatten": true });
        self.session = self.call("Target.attachToTarget", attach)["sessionId"].take();
        self.call("Runtime.enable", json!({}));
    }

    pub fn go(&self, address: &str) {
        self.call("Page.navigate", json!({ "url": address }));
        self.call("Page.bringToFront", json!({}));
    }

    /// Waits until `event_log` has drawn, with the focus.
    pub fn wait_ready(&self) {
        self.log.wait_type("ready");
        self.log.wait_type("redraw");
        self.wait("document.hasFocus()");
    }

    /// Sends a command without waiting for its reply, and returns its number.
    pub fn send(&self, method: &str, params: Value) -> u64 {
        let id = self.sent.replace(self.sent.get() + 1) + 1;
        let mut message = json!({ "id": id, "method": method, "params": params });
        if !self.session.is_null() {
            message["sessionId"] = self.session.clone();
        }
        (&self.socket).write_all(format!("{message}\0").as_bytes()).unwrap();
        id
    }

    #[track_caller]
    fn reply(&self, method: &str, params: Value) -> Value {
        let id = self.send(method, params);
        self.replies.take_through(method, |reply| reply["id"] == id).last().unwrap().clone()
    }

    #[track_caller]
    pub fn call(&self, method: &str, params: Value) -> Value {
        let mut reply = self.reply(method, params);
        assert!(reply["error"].is_null(), "{method}: {reply}");
        reply["result"].take()
    }

    /// The value of some JavaScript, once it has settled.
    #[track_caller]
    pub fn eval(&self, script: &str) -> Value {
        let params = json!({ "expression": script, "returnByValue": true, "awaitPromise": true });
        let mut result = self.call("Runtime.evaluate", params);
        assert!(result["exceptionDetails"].is_null(), "{script}: {result}");
        result["result"]["value"].take()
    }

    #[track_caller]
    pub fn wait(&self, condition: &str) {
        // A page that is being replaced answers with an error, which only means "not yet".
        let params = json!({ "expression": format!("!!({condition})"), "returnByValue": true });
        wait_until(condition, || {
            self.reply("Runtime.evaluate", params.clone())["result"]["result"]["value"] == true
        });
    }

    /// Keeps the page's one thread busy.
    pub fn stall(&self, time: Duration) {
        let millis = time.as_millis();
        self.eval(&format!("for (const end = Date.now() + {millis}; Date.now() < end; );"));
    }

    /// Leaves the page. The status is 0 if `event_log` then ends with no error.
    pub fn leave(&self) -> Option<i32> {
        // The console is cut off before the page's last moments, so its lines go by way of storage.
        self.eval(
            "sessionStorage.last = ''; console.info = line => sessionStorage.last += line + '\\n'",
        );
        self.go(self.eval("new URL('gl.js', location).href").as_str().unwrap());
        self.wait("location.pathname == '/gl.js'");
        for line in self.eval("sessionStorage.last").as_str().unwrap().lines() {
            self.log.push(serde_json::from_str(line).unwrap());
        }
        self.log.wait_type("exit");
        Some(self.log.history().of("error").len() as i32)
    }
}

impl Drop for Tab {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprint!("{:?}", self.log.history());
        } else {
            let errors = self.log.take().of("error");
            assert!(errors.is_empty(), "the page had errors: {errors:?}");
        }
    }
}

fn read((socket, log, replies): (UnixStream, Log, Log)) {
    for message in BufReader::new(socket).split(0).map_while(Result::ok) {
        let message: Value = serde_json::from_slice(&message).unwrap();
        let params = &message["params"];
        match message["method"].as_str() {
            None => replies.push(message),
            Some("Runtime.exceptionThrown") => log.push(json!({ "type": "error", "text": params })),
            Some("Runtime.consoleAPICalled") => {
                let first = &params["args"][0];
                let text = first["value"].as_str().or(first["description"].as_str()).unwrap_or("");
                let kind = if params["type"] == "error" { "error" } else { "console" };
                let line = serde_json::from_str(text).ok().filter(Value::is_object);
                log.push(line.unwrap_or_else(|| json!({ "type": kind, "text": text })));
            }
            Some(_) => {}
        }
    }
    log.end();
    replies.end();
}
