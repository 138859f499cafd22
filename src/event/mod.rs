//! The plain data: events, keys, buttons and times.

mod button;
mod key;
mod named;
mod payload;
pub(crate) mod port;
mod raw;
mod time;

pub use button::{Button, PadAxis, PadButton, PointerMode, Side};
pub use key::{Key, Mods};
pub use named::Named;
pub(crate) use named::named;
pub use payload::*;
pub use raw::{FingerPhase, Input, KeyInput};
pub use time::Time;

/// What a game takes from the queue. `U` is the type of the game's own events.
///
/// Downs and ups always pair up, for keys, buttons and fingers alike. The time of the event last
/// taken is [`Events::time`](crate::Events::time).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event<U = ()> {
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
            PadConnected PadDisconnected PadDown PadUp PadRepeat PadStick PadTrigger Resize;
            SwitchIn SwitchOut Close ReplayEnd
        )
    }
}
