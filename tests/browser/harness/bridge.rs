//! A page in any browser, reached through the test's own web server. `bridge.js` is the other end.

use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use serde_json::{Value, json};

use super::page::{Page, console_line};
use crate::support::Log;

#[derive(Clone, Default)]
pub struct Bridge {
    log: Log,
    replies: Log,
    /// The latest job. Its script is null once it has been answered.
    job: Arc<(Mutex<Value>, Condvar)>,
}

impl Bridge {
    /// Has the page run a script, and does not wait for it. A page that replaces the one which took
    /// the script, before that has answered, runs it again.
    pub fn send(&self, script: &str) -> u64 {
        let mut job = self.job.0.lock().unwrap();
        let id = job["id"].as_u64().unwrap_or(0) + 1;
        *job = json!({ "id": id, "script": script });
        self.job.1.notify_all();
        id
    }

    /// The server's answer to a call from the page.
    pub fn answer(&self, call: &str, body: Value) -> Value {
        if call == "next" {
            let stale = |job: &mut Value| job["script"].is_null() || job["id"] == body;
            let job = self.job.0.lock().unwrap();
            let (job, wait) =
                self.job.1.wait_timeout_while(job, Duration::from_secs(1), stale).unwrap();
            return if wait.timed_out() { Value::Null } else { job.clone() };
        }
        for message in body.as_array().into_iter().flatten() {
            if let Some(text) = message["text"].as_str() {
                self.log.push(console_line(message["isError"] == true, text));
                continue;
            }
            let mut job = self.job.0.lock().unwrap();
            if job["id"] == message["id"] {
                job["script"] = Value::Null;
            }
            self.replies.push(message.clone());
        }
        Value::Null
    }
}

impl Page for Bridge {
    fn log(&self) -> &Log {
        &self.log
    }

    fn try_eval(&self, script: &str) -> Result<Value, String> {
        let id = self.send(script);
        let mut reply =
            self.replies.take_through(script, |reply| reply["id"] == id).0.pop().unwrap();
        reply["error"].as_str().map(String::from).map_or_else(|| Ok(reply["value"].take()), Err)
    }
}
