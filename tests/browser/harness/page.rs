//! What a test can do with a page in any browser.

use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Log, wait_until};

pub trait Page {
    /// The console's lines of JSON. Its other lines have the type `console`, and its errors `error`.
    fn log(&self) -> &Log;

    /// The value of some JavaScript, once it has settled, or what it threw.
    fn try_eval(&self, script: &str) -> Result<Value, String>;

    #[track_caller]
    fn eval(&self, script: &str) -> Value {
        self.try_eval(script).unwrap_or_else(|error| panic!("{script}: {error}"))
    }

    #[track_caller]
    fn wait(&self, condition: &str) {
        // A page that is being replaced answers with an error, which only means "not yet".
        let script = format!("!!({condition})");
        wait_until(condition, || self.try_eval(&script) == Ok(true.into()));
    }

    /// Waits until `event_log` has drawn, with the focus.
    fn wait_ready(&self) {
        for kind in ["ready", "redraw"] {
            let line =
                self.log().wait(kind, |line| line["type"] == kind || line["type"] == "error");
            assert!(line["type"] == kind, "{}", line["text"].as_str().unwrap_or_default());
        }
        self.wait("document.hasFocus()");
    }

    /// Waits until a game that prints nothing has had its first frames.
    fn wait_running(&self) {
        self.wait("document.querySelector('#glcanvas[tabindex]')");
        self.wait_frames(2);
    }

    fn wait_frames(&self, count: u32) {
        let frames =
            format!("for (let i = 0; i < {count}; i++) await new Promise(requestAnimationFrame)");
        self.eval(&format!("(async () => {{ {frames} }})()"));
    }

    /// Waits until the page tells the player this.
    #[track_caller]
    fn wait_status(&self, text: &str) {
        self.wait(&format!(
            "document.getElementById('status').innerText.includes({})",
            json!(text)
        ));
    }

    /// Keeps the page's one thread busy.
    fn stall(&self, time: Duration) {
        let millis = time.as_millis();
        self.eval(&format!("for (const end = Date.now() + {millis}; Date.now() < end; );"));
    }

    /// Goes to the site's blank page.
    fn go_away(&self) {
        self.wait(
            "location.pathname == '/blank.html' || void (window.going ??= location = 'blank.html')",
        );
    }

    /// Leaves the page. The status is 0 if `event_log` then ends with no error.
    fn leave(&self) -> Option<i32> {
        // The console is cut off before the page's last moments, so its lines go by way of storage.
        self.eval("sessionStorage.last = ''; void (console.info = line => sessionStorage.last += line + '\\n')");
        self.go_away();
        for line in self.eval("sessionStorage.last").as_str().unwrap().lines() {
            self.log().push(serde_json::from_str(line).unwrap());
        }
        self.log().wait_type("exit");
        Some(self.log().history().of("error").len() as i32)
    }
}

/// The line of the log for this call of the console.
pub fn console_line(is_error: bool, text: &str) -> Value {
    let line = serde_json::from_str(text).ok().filter(Value::is_object);
    line.unwrap_or_else(
        || json!({ "type": if is_error { "error" } else { "console" }, "text": text }),
    )
}

/// Fails the test for an error that it has not taken, or shows the log if it has failed already.
pub fn check_at_end(log: &Log) {
    if std::thread::panicking() {
        eprint!("{:?}", log.history());
    } else {
        let errors = log.take().of("error");
        assert!(errors.is_empty(), "the page had errors: {errors:?}");
    }
}
