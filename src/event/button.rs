//! The parts of mice and gamepads.

use super::named::named;

named! {
    /// A mouse button.
    #[non_exhaustive]
    Button { Left Right Middle Back Forward }
}

named! {
    /// A gamepad button, by its place on a standard pad.
    #[non_exhaustive]
    PadButton {
        /// A on an Xbox pad, Cross on a PlayStation pad.
        South
        East West North
        LeftShoulder RightShoulder
        /// Down while the trigger is more than about half pulled.
        LeftTrigger
        RightTrigger
        Select Start
        /// The maker's logo.
        Mode
        /// The left stick, pressed in.
        LeftStick
        RightStick
        DPadUp DPadDown DPadLeft DPadRight
    }
}

named! {
    /// A gamepad axis. Sticks run from -1 to 1, with right and down positive as on the screen;
    /// triggers from 0 to 1.
    #[non_exhaustive]
    PadAxis { LeftX LeftY RightX RightY LeftTrigger RightTrigger }
}

named! {
    /// Which of a gamepad's two sticks or triggers.
    Side { Left Right }
}

/// How far the pointer may go. A window without the focus holds no grab; the mode comes back with
/// the focus.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PointerMode {
    /// Anywhere on the desktop.
    #[default]
    Free,
    /// Inside the window. Deltas stop at its edges.
    Confined,
    /// Inside the window, with the device's own deltas, which go on at its edges.
    Relative,
}
