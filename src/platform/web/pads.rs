//! The browser's gamepads. It shows one to the page only once a button has been pressed.

use std::sync::Arc;
use std::time::Duration;

use super::inbox::Inbox;
use super::page;
use crate::event::port::Sink;
use crate::event::{Input, PadAxis, PadButton};

thread_local! {
    static PADS: Inbox = const { Inbox::new() };
}

pub(crate) struct Gamepads;

impl Gamepads {
    pub fn start(sink: Arc<dyn Sink>) -> Gamepads {
        PADS.with(|inbox| inbox.open(sink));
        page::allegretto_watch_pads(true);
        Gamepads
    }

    pub fn name(&self, device: u32) -> Option<String> {
        page::pad_name(device)
    }

    pub fn rumble(&self, device: u32, heavy: f32, light: f32, duration: Duration) -> bool {
        page::allegretto_rumble(device, heavy, light, duration.as_secs_f64() * 1e3)
    }
}

impl Drop for Gamepads {
    fn drop(&mut self) {
        page::allegretto_watch_pads(false);
        PADS.with(Inbox::close);
    }
}

fn push(stamp: f64, input: Input) {
    PADS.with(|inbox| inbox.push(stamp, input));
}

// SAFETY: this name and the two below start with the crate's, so no other symbol has them.
#[unsafe(no_mangle)]
extern "C" fn allegretto_pad(stamp: f64, pad: u32, connected: bool) {
    push(stamp, Input::Pad(pad, connected));
}

/// `index` is that of the Gamepad API's standard layout, in which triggers are analog buttons.
#[unsafe(no_mangle)]
extern "C" fn allegretto_pad_button(stamp: f64, pad: u32, index: usize, value: f32) {
    use PadButton::*;
    #[rustfmt::skip]
    const STANDARD: [PadButton; 17] = [
        South, East, West, North, LeftShoulder, RightShoulder, LeftTrigger, RightTrigger,
        Select, Start, LeftStick, RightStick, DPadUp, DPadDown, DPadLeft, DPadRight, Mode,
    ];
    match STANDARD.get(index) {
        Some(LeftTrigger) => push(stamp, Input::PadAxis(pad, PadAxis::LeftTrigger, value)),
        Some(RightTrigger) => push(stamp, Input::PadAxis(pad, PadAxis::RightTrigger, value)),
        Some(&button) => push(stamp, Input::PadButton(pad, button, value > 0.5)),
        None => {}
    }
}

#[unsafe(no_mangle)]
extern "C" fn allegretto_pad_axis(stamp: f64, pad: u32, index: usize, value: f32) {
    use PadAxis::*;
    if let Some(&axis) = [LeftX, LeftY, RightX, RightY].get(index) {
        push(stamp, Input::PadAxis(pad, axis, value));
    }
}
