//! The plain data: events, keys, buttons and times.

mod button;
mod content;
mod key;
mod named;
mod payload;
pub(crate) mod port;
mod raw;
mod redraw;
mod time;
mod window;

pub use button::{Button, PadAxis, PadButton, PointerMode, Side};
pub use content::{Dropped, DroppedFile, Preedit};
pub use key::{Key, Mods};
pub use named::Named;
#[cfg(feature = "serde")]
pub use named::by_name;
pub(crate) use named::find_in_any_case;
pub(crate) use named::named;
pub use payload::*;
pub use raw::{FingerPhase, Input, KeyInput, RawEvent};
pub use redraw::Redraw;
pub use time::Time;
pub(crate) use window::WindowRequest;
pub use window::{Cursor, Monitor, TextInput, WindowState};

/// What a game takes from the queue. `U` is the type of the game's own events.
///
/// Downs and ups always pair up, for keys, buttons and fingers alike. The time of the event last
/// taken is [`Events::time`](crate::Events::time).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
// With a one-byte tag, each move of the payload is misaligned, and the queue a tenth slower.
#[repr(u64)]
pub enum Event<U = ()> {
    // Recordings store the variants by their order, so a new one goes last.
    /// One step of the logic clock. Input state ages after it.
    Tick(Tick),
    /// A [`Timer`](crate::Timer) came due.
    Timer(TimerTick),
    /// Draw the whole picture now. It is shown when the next event is asked for.
    Redraw(Redraw),
    /// A key went down: once per press.
    KeyDown(KeyEvent),
    /// A key went up.
    KeyUp(KeyEvent),
    /// A key typed: after its `KeyDown`, then at the system's repeat rate. Modifiers and locks give
    /// none.
    KeyChar(KeyChar),
    /// The mouse or one of its wheels moved.
    MouseAxes(MouseAxes),
    /// A mouse button went down.
    MouseDown(MouseClick),
    /// A mouse button went up, inside the window or not.
    MouseUp(MouseClick),
    /// The pointer came into the window.
    MouseEnter(Point),
    /// The pointer left the window.
    MouseLeave(Point),
    /// The pointer arrived where [`warp_pointer`](crate::Events::warp_pointer) sent it.
    MouseWarped(Point),
    /// The system ended (`false`) or restored (`true`) the pointer mode while the window kept the
    /// focus, as a browser does on Escape and on the next click.
    PointerLock(bool),
    /// A finger touched the screen.
    TouchBegin(Finger),
    /// A finger moved.
    TouchMove(Finger),
    /// A finger lifted.
    TouchEnd(Finger),
    /// The system lost track of a finger, or the window lost the focus.
    TouchCancel(Finger),
    /// A gamepad took this slot, the lowest that was free.
    PadConnected(usize),
    /// The gamepad in this slot is gone. Its buttons and sticks were let go first.
    PadDisconnected(usize),
    /// A gamepad button went down.
    PadDown(PadClick),
    /// A gamepad button went up.
    PadUp(PadClick),
    /// A d-pad button is still held; see [`set_pad_repeat`](crate::Events::set_pad_repeat).
    PadRepeat(PadClick),
    /// A stick moved outside its dead zone, or came to rest.
    PadStick(PadStick),
    /// A trigger moved.
    PadTrigger(PadTrigger),
    /// The window has a new size.
    Resize(Size),
    /// The window got the focus back.
    SwitchIn,
    /// The window lost the focus. All that was held was let go first.
    SwitchOut,
    /// The player asked to close the window. It stays open until the game returns.
    Close,
    /// A replay is over, and live input follows.
    ReplayEnd,
    /// An event of the game's own, from a [`Sender`](crate::Sender).
    User(U),
    /// An input method changed the text that it is composing; see
    /// [`preedit`](crate::Events::preedit). What it commits comes as `KeyChar`.
    Preedit,
    /// Files or text are being dragged over the window, and came in here.
    DragEnter(Point),
    /// The drag moved.
    DragMove(Point),
    /// The drag left the window, or was given up.
    DragLeave,
    /// Files or text were dropped here, which ends the drag; see [`dropped`](crate::Events::dropped).
    Drop(Point),
    /// The desktop gives the window this scale now; see [`WindowState::scale`].
    Rescale(f32),
    /// The window was minimised or its tab hidden, and gets no `Redraw`. In a browser the page may
    /// never come back, so save now.
    Hidden,
    /// The window can be seen again.
    Shown,
    /// A stick is still pushed over half way; see [`set_pad_repeat`](crate::Events::set_pad_repeat).
    PadStickRepeat(PadStick),
}

impl<U> Event<U> {
    /// The same event with `f` applied to the payload, if it is a user event.
    #[inline]
    pub fn map_user<V>(self, f: impl FnOnce(U) -> V) -> Event<V> {
        macro_rules! carry {
            ($($with:ident)* ; $($bare:ident)*) => {
                match self {
                    Event::User(user) => Event::User(f(user)),
                    $(Event::$with(payload) => Event::$with(payload),)*
                    $(Event::$bare => Event::$bare,)*
                }
            };
        }
        carry!(
            Tick Timer Redraw KeyDown KeyUp KeyChar
            MouseAxes MouseDown MouseUp MouseEnter MouseLeave MouseWarped PointerLock
            TouchBegin TouchMove TouchEnd TouchCancel
            PadConnected PadDisconnected PadDown PadUp PadRepeat PadStick PadTrigger Resize
            DragEnter DragMove Drop Rescale PadStickRepeat;
            SwitchIn SwitchOut Close ReplayEnd Preedit DragLeave Hidden Shown
        )
    }
}

impl Event {
    /// The same event for a game whose own events are `U`. A user event needs its `payload`.
    #[inline]
    pub(crate) fn with_user<U>(self, payload: Option<U>) -> Option<Event<U>> {
        match self {
            Event::User(()) => payload.map(Event::User),
            _ => Some(self.map_user(|()| unreachable!("matched above"))),
        }
    }
}
