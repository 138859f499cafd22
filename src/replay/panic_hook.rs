//! Writing recordings out when a panic begins.
//!
//! Unwinding would drop the recorder, but many games build with `panic = "abort"`, and a panic
//! inside a system's callback aborts too. A panic hook is the process's own, so this list is as well.

use std::sync::{Arc, Mutex, Once, Weak};
use std::time::Duration;

use super::log::SharedLog;
use crate::sync::lock;

/// A stuck disk holds a panic up no longer than this.
const PATIENCE: Duration = Duration::from_secs(2);

static LOGS: Mutex<Vec<Weak<SharedLog>>> = Mutex::new(Vec::new());

pub(super) fn on_panic(shared: &Arc<SharedLog>) {
    static HOOK: Once = Once::new();
    // Hooks cannot be changed during a panic.
    if !std::thread::panicking() {
        HOOK.call_once(|| {
            let earlier = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                write_all();
                earlier(panic);
            }));
        });
    }
    let mut logs = lock(&LOGS);
    logs.retain(|shared| shared.strong_count() > 0);
    logs.push(Arc::downgrade(shared));
}

fn write_all() {
    let logs: Vec<_> = lock(&LOGS).iter().filter_map(Weak::upgrade).collect();
    for shared in logs {
        let mut log = shared.lock();
        log.hurry = true;
        shared.changed.notify_all();
        drop(shared.changed.wait_timeout_while(log, PATIENCE, |log| log.hurry && !log.closed));
    }
}
