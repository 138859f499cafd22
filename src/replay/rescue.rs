//! Writing recordings out when a panic begins.
//!
//! Unwinding would drop the recorder, but many games build with `panic = "abort"`, and a panic
//! inside a system's callback aborts too. A panic hook is the process's own, so this list is as well.

use std::sync::{Arc, Mutex, Once, Weak};
use std::time::Duration;

use super::tape::Tape;
use crate::sync::lock;

/// A stuck disk holds a panic up no longer than this.
const PATIENCE: Duration = Duration::from_secs(2);

static TAPES: Mutex<Vec<Weak<Tape>>> = Mutex::new(Vec::new());

pub(super) fn on_panic(tape: &Arc<Tape>) {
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
    let mut tapes = lock(&TAPES);
    tapes.retain(|tape| tape.strong_count() > 0);
    tapes.push(Arc::downgrade(tape));
}

fn write_all() {
    let tapes: Vec<_> = lock(&TAPES).iter().filter_map(Weak::upgrade).collect();
    for tape in tapes {
        let mut reel = tape.lock();
        reel.hurry = true;
        tape.changed.notify_all();
        drop(tape.changed.wait_timeout_while(reel, PATIENCE, |reel| reel.hurry && !reel.closed));
    }
}
