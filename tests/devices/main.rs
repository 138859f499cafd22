//! Touch and gamepads from raw input up, and the examples that use them and sound.

#[cfg(target_os = "linux")]
mod examples;
mod pads;
mod properties;
#[cfg(target_os = "linux")]
#[path = "../support/mod.rs"]
mod support;
mod touch;

use std::time::Duration;

use allegretto::prelude::*;

fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

fn simulated() -> Events {
    Events::simulated().0
}

/// Injects the inputs, and takes all that waits.
fn feed(events: &mut Events, inputs: impl IntoIterator<Item = Input>) -> Vec<Event> {
    inputs.into_iter().for_each(|input| events.inject(input).unwrap());
    std::iter::from_fn(|| events.poll()).collect()
}

/// As [`feed`], in short: `+` is down, `-` up, `!` cancelled or forced up, `~` moved, `*` repeated.
fn brief(events: &mut Events, inputs: impl IntoIterator<Item = Input>) -> String {
    let word = |event| match event {
        Event::TouchBegin(finger) => format!("+{}", finger.slot),
        Event::TouchMove(finger) => format!("~{}({},{})", finger.slot, finger.dx, finger.dy),
        Event::TouchEnd(finger) => format!("-{}", finger.slot),
        Event::TouchCancel(finger) => format!("!{}", finger.slot),
        Event::MouseAxes(mouse) => format!("~({},{})", mouse.dx, mouse.dy),
        Event::MouseDown(click) => format!("+{}", click.button),
        Event::MouseUp(click) => {
            format!("{}{}", if click.forced { '!' } else { '-' }, click.button)
        }
        Event::MouseWarped(_) => "warp".into(),
        Event::PadConnected(pad) => format!("in{pad}"),
        Event::PadDisconnected(pad) => format!("out{pad}"),
        Event::PadDown(click) => format!("+{}{}", click.button, click.pad),
        Event::PadUp(click) => format!("-{}{}", click.button, click.pad),
        Event::PadRepeat(click) => format!("*{}{}", click.button, click.pad),
        Event::PadStick(to) => format!("{}{}({},{})", to.side, to.pad, to.x, to.y),
        Event::PadTrigger(to) => format!("{}{}({:.1})", to.side, to.pad, to.value),
        other => format!("{other:?}"),
    };
    feed(events, inputs).into_iter().map(word).collect::<Vec<_>>().join(" ")
}
