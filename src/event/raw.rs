//! Input as a device reports it, before cleaning.

use std::time::Duration;

use super::{Button, Dropped, Key, Mods, PadAxis, PadButton, Point, Preedit, Size};

/// What a backend reports, and what a game may [inject](crate::Events::inject).
///
/// It needs no care: ups without downs are dropped, a second down is a repeat, deltas are worked
/// out from positions, and input with a number that is not finite is ignored.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// A key went down, repeated or went up.
    Key(KeyInput),
    /// Text from no key, as an input method commits it.
    Text(char),
    /// The hand moved the pointer to this place.
    PointerMoved(Point),
    /// The hand moved this far, wherever the pointer is.
    PointerNudged(Point),
    /// The pointer is at this place, and the way there is no distance. It gives no event.
    PointerPlaced(Point),
    /// A warp put the pointer here.
    PointerWarped(Point),
    /// The pointer came into the window here.
    PointerEntered(Point),
    /// The pointer left the window.
    PointerLeft,
    /// The system ended or restored the pointer mode.
    PointerLock(bool),
    /// The wheels turned this many notches: `x` right, and `y` up.
    Wheel(Point),
    /// A mouse button went down (`true`) or up.
    Button(Button, bool),
    /// The finger with this number, which is the system's own, did something at this place.
    Touch(u64, FingerPhase, Point),
    /// The gamepad with this number, which is the system's own, came (`true`) or went.
    Pad(u32, bool),
    /// A button of that gamepad went down (`true`) or up. A new number connects a pad.
    PadButton(u32, PadButton, bool),
    /// An axis of that gamepad has this value, with no dead zone applied.
    PadAxis(u32, PadAxis, f32),
    /// The window has this size.
    Resize(Size),
    /// The window gained (`true`) or lost the focus.
    Focus(bool),
    /// The window is shown (`true`), or minimised or otherwise out of sight.
    Visible(bool),
    /// The window needs a frame.
    Expose,
    /// The player asked to close the window.
    Close,
    /// The system has these modifiers now, for the clicks and the wheel that follow. It gives no
    /// event. Keys carry their own.
    Mods(Mods),
    /// A pen drives the pointer, with this pressure from 0 to 1; or with `None`, a mouse does again.
    Pen(Option<f32>),
    /// The most time and distance between the clicks of a double click. It gives no event. At first
    /// they are 500 ms and 4 units.
    DoubleClickLimits(Duration, f32),
    /// Files or text are being dragged over this place.
    DragOver(Point),
    /// The drag left the window, or was given up.
    DragLeft,
    /// The window has this many pixels to a unit.
    Scale(f32),
    /// An input method gave back a stroke that was [`composing`](KeyInput::composing), or made one
    /// up. It gives a `KeyChar`, and no `KeyDown`.
    KeyChar(KeyInput),
}

/// All that can be [injected](crate::Events::inject): an [`Input`], a [`Preedit`] or a [`Dropped`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum RawEvent {
    /// Input that carries no text or files.
    Input(Input),
    /// An input method has composed this so far.
    Preedit(Box<Preedit>),
    /// This was dropped on the window.
    Drop(Box<Dropped>),
}

impl From<Input> for RawEvent {
    fn from(input: Input) -> RawEvent {
        RawEvent::Input(input)
    }
}

impl From<Preedit> for RawEvent {
    fn from(preedit: Preedit) -> RawEvent {
        RawEvent::Preedit(Box::new(Preedit::new(preedit.text, preedit.cursor)))
    }
}

impl From<Dropped> for RawEvent {
    fn from(dropped: Dropped) -> RawEvent {
        RawEvent::Drop(Box::new(dropped))
    }
}

impl RawEvent {
    pub(crate) fn is_finite(&self) -> bool {
        match self {
            RawEvent::Input(input) => input.is_finite(),
            RawEvent::Preedit(_) => true,
            RawEvent::Drop(dropped) => Input::DragOver(dropped.position).is_finite(),
        }
    }
}

/// What a finger did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FingerPhase {
    /// It landed.
    Begin,
    /// It moved.
    Move,
    /// It lifted.
    End,
    /// The system lost it.
    Cancel,
}

/// A key as the system reports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyInput {
    /// The place on the keyboard.
    pub key: Key,
    /// The system's own number for the key, which tells two [`Key::Unknown`] apart.
    pub code: u32,
    /// Down or repeating, rather than up.
    pub down: bool,
    /// What it types.
    pub text: Option<char>,
    /// What the layout puts on it with no modifier.
    pub base: Option<char>,
    /// The system's modifiers, from before or after this event.
    pub mods: Mods,
    /// What it holds under the user's layout, as [`Key::modifier`].
    pub modifier: Option<Mods>,
    /// What the layout makes of it, where that is another key; see
    /// [`KeyChar::logical`](crate::KeyChar::logical). The keypad with Num Lock off needs none.
    pub logical: Option<Key>,
    /// An input method took this stroke, so it gives `KeyDown` and `KeyUp` but no `KeyChar`.
    pub composing: bool,
}

impl KeyInput {
    /// A key of a US keyboard that types nothing.
    pub fn new(key: Key, down: bool) -> KeyInput {
        KeyInput {
            key,
            code: 0,
            down,
            text: None,
            base: key.us_char(),
            mods: Mods::empty(),
            modifier: key.modifier(),
            logical: None,
            composing: false,
        }
    }
}

impl Input {
    /// A key going down or up. It types what it has on a US keyboard with no modifier.
    pub fn key(key: Key, down: bool) -> Input {
        let text = key.us_char();
        Input::Key(KeyInput { text, ..KeyInput::new(key, down) })
    }

    /// Whether this is part of a stream in which only the latest place and the distance matter.
    pub(crate) fn is_motion(&self) -> bool {
        matches!(
            self,
            Input::PointerMoved(_)
                | Input::PointerNudged(_)
                | Input::PointerPlaced(_)
                | Input::DragOver(_)
                | Input::Touch(_, FingerPhase::Move, _)
        )
    }

    /// Takes in the motion that follows this one, keeping its distance. False if it cannot.
    pub(crate) fn absorb(&mut self, next: &Input) -> bool {
        use {FingerPhase::Move, Input::*};
        match (&mut *self, next) {
            (PointerNudged(sum), PointerNudged(by)) => {
                (sum.x, sum.y) = (sum.x + by.x, sum.y + by.y)
            }
            // A nudge implies a place, and a click brings the exact one.
            (PointerNudged(_), PointerPlaced(_)) => {}
            (PointerMoved(at), PointerMoved(to))
            | (DragOver(at), DragOver(to))
            | (PointerPlaced(at), PointerPlaced(to)) => *at = *to,
            (Touch(a, Move, at), Touch(b, Move, to)) if a == b => *at = *to,
            _ => return false,
        }
        true
    }

    fn is_finite(&self) -> bool {
        use Input::*;
        match *self {
            PointerMoved(p)
            | PointerNudged(p)
            | PointerPlaced(p)
            | PointerWarped(p)
            | PointerEntered(p)
            | Wheel(p)
            | DragOver(p)
            | Touch(_, _, p) => p.x.is_finite() && p.y.is_finite(),
            Resize(size) => size.width.is_finite() && size.height.is_finite(),
            PadAxis(_, _, value) | Pen(Some(value)) | DoubleClickLimits(_, value) => {
                value.is_finite()
            }
            Scale(scale) => scale.is_finite() && scale > 0.0,
            _ => true,
        }
    }
}
