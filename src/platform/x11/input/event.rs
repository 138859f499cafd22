//! The parts of the server's events that we use, copied out of Xlib's records.

use std::ffi::{c_int, c_uint, c_ulong};

use x11_dl::xinput2::{self as xi, XIDeviceEvent, XIRawEvent};
use x11_dl::xlib::{self, XEvent, XGenericEventCookie};

use crate::event::FingerPhase;
use crate::platform::x11::connection::{Place, slice};

/// Scroll and pressure are among a device's first axes.
const AXES: usize = 8;

/// A key going down, repeating or going up.
#[derive(Clone, Copy, Debug)]
pub(super) struct KeyEvent {
    pub code: u8,
    /// The modifiers and the layout, from before this event.
    pub state: c_uint,
    pub down: bool,
    pub time: u32,
}

#[derive(Clone, Copy)]
pub(super) struct ButtonEvent {
    pub number: c_uint,
    pub down: bool,
    pub place: Place,
    pub state: c_uint,
    pub time: u32,
}

/// What a device itself reported, as XInput 2 tells it ahead of the core event.
#[derive(Clone, Copy)]
pub(super) struct RawReport {
    pub device: c_int,
    pub time: u32,
    /// False for a button.
    pub motion: bool,
    /// As the driver gave them, with NaN for none: a flood of these must stay small.
    pub axes: [f32; AXES],
    /// The first two, after acceleration and a tablet's mapping.
    pub processed: [f64; 2],
}

#[derive(Clone, Copy)]
pub(super) struct TouchEvent {
    pub id: u32,
    pub phase: FingerPhase,
    /// In pixels of the window.
    pub at: (f64, f64),
    pub state: c_uint,
    /// The server moves the cursor with this finger.
    pub moves_cursor: bool,
}

/// Keys have been given another meaning.
#[derive(Clone, Copy)]
pub(super) struct KeymapChange {
    /// Of our last request before the change.
    pub serial: c_ulong,
    pub first: u8,
    pub count: u8,
}

#[derive(Clone, Copy)]
pub(super) enum ServerEvent {
    Key(KeyEvent),
    /// One bit for each key that is down. It follows a change of focus.
    KeysDown([u8; 32]),
    Keymap(KeymapChange),
    Button(ButtonEvent),
    Motion {
        place: Place,
        state: c_uint,
        serial: c_ulong,
    },
    Raw(RawReport),
    Touch(TouchEvent),
    /// A finger has landed somewhere on the screen.
    FingerLanded,
    /// A device was plugged in or taken out.
    DevicesChanged,
    Crossing {
        enter: bool,
        grab: bool,
        place: Place,
    },
    Focus {
        gained: bool,
        mode: c_int,
        detail: c_int,
    },
    Configure {
        width: c_int,
        height: c_int,
    },
    Message(xlib::Atom),
    /// The window needs drawing.
    NeedsFrame,
}

impl ServerEvent {
    #[allow(non_upper_case_globals, reason = "the protocol's own names")]
    pub fn of_core(event: &XEvent) -> Option<ServerEvent> {
        use xlib::*;
        macro_rules! place {
            ($event:ident) => {
                Place { window: ($event.x, $event.y), root: ($event.x_root, $event.y_root) }
            };
        }
        Some(match event.get_type() {
            kind @ (KeyPress | KeyRelease) => {
                let XKeyEvent { keycode, state, time, .. } = event.into();
                let (code, time) = (keycode as u8, time as u32);
                Self::Key(KeyEvent { code, state, down: kind == KeyPress, time })
            }
            KeymapNotify => Self::KeysDown(XKeymapEvent::from(event).key_vector.map(|b| b as u8)),
            kind @ (ButtonPress | ButtonRelease) => {
                let button = XButtonEvent::from(event);
                Self::Button(ButtonEvent {
                    number: button.button,
                    down: kind == ButtonPress,
                    place: place!(button),
                    state: button.state,
                    time: button.time as u32,
                })
            }
            MotionNotify => {
                let motion = XMotionEvent::from(event);
                Self::Motion { place: place!(motion), state: motion.state, serial: motion.serial }
            }
            kind @ (EnterNotify | LeaveNotify) => {
                let cross = XCrossingEvent::from(event);
                let (enter, grab) = (kind == EnterNotify, cross.mode == NotifyGrab);
                Self::Crossing { enter, grab, place: place!(cross) }
            }
            kind @ (FocusIn | FocusOut) => {
                let XFocusChangeEvent { mode, detail, .. } = event.into();
                Self::Focus { gained: kind == FocusIn, mode, detail }
            }
            ConfigureNotify => {
                let XConfigureEvent { width, height, .. } = event.into();
                Self::Configure { width, height }
            }
            ClientMessage => {
                Self::Message(XClientMessageEvent::from(event).data.get_long(0) as Atom)
            }
            MappingNotify => {
                let XMappingEvent { serial, first_keycode, count, .. } = event.into();
                let (first, count) = (first_keycode as u8, count as u8);
                Self::Keymap(KeymapChange { serial, first, count })
            }
            Expose | MapNotify => Self::NeedsFrame,
            _ => return None,
        })
    }

    /// `bytes` is the event as the server sent it.
    pub fn of_xkb(bytes: &[u8; 32], serial: c_ulong) -> Option<ServerEvent> {
        let (first, count) = match bytes[1] {
            // XkbNewKeyboardNotify
            0 => (0, u8::MAX),
            // XkbMapNotify, with its firstKeySym and nKeySyms
            1 => (bytes[16], bytes[17]),
            _ => return None,
        };
        Some(Self::Keymap(KeymapChange { serial, first, count }))
    }

    /// # Safety
    /// libXi has decoded `cookie`, and its data has not been freed.
    pub unsafe fn of_xinput(cookie: &XGenericEventCookie) -> Option<ServerEvent> {
        let phase = match cookie.evtype {
            xi::XI_HierarchyChanged => return Some(Self::DevicesChanged),
            xi::XI_RawTouchBegin => return Some(Self::FingerLanded),
            xi::XI_RawMotion | xi::XI_RawButtonPress | xi::XI_RawButtonRelease => {
                // SAFETY: the type says which record it is.
                return unsafe { RawReport::of(cookie.data.cast::<XIRawEvent>().as_ref()?) }
                    .map(Self::Raw);
            }
            xi::XI_TouchBegin => FingerPhase::Begin,
            xi::XI_TouchUpdate => FingerPhase::Move,
            xi::XI_TouchEnd => FingerPhase::End,
            _ => return None,
        };
        // SAFETY: the type says which record it is.
        let touch = unsafe { cookie.data.cast::<XIDeviceEvent>().as_ref()? };
        Some(Self::Touch(TouchEvent {
            id: touch.detail as u32,
            phase,
            at: (touch.event_x, touch.event_y),
            state: touch.mods.effective as c_uint,
            moves_cursor: touch.flags & xi::XITouchEmulatingPointer != 0,
        }))
    }
}

impl RawReport {
    pub fn axis(&self, number: usize) -> Option<f64> {
        self.axes.get(number).filter(|value| !value.is_nan()).map(|&value| value.into())
    }

    pub fn processed(&self) -> [Option<f64>; 2] {
        self.processed.map(|value| (!value.is_nan()).then_some(value))
    }

    /// # Safety
    /// `raw` comes from libXi, so it has one value of each kind for each bit set in its mask.
    unsafe fn of(raw: &XIRawEvent) -> Option<RawReport> {
        // The master device repeats what its source reported, and a grab repeats it again. The
        // server also makes scrolling from wheel clicks, clicks from scrolling, and motion from fingers.
        if raw.deviceid != raw.sourceid || raw.flags & xi::XIPointerEmulated != 0 {
            return None;
        }
        // SAFETY: the caller's promise.
        let mask = unsafe { slice(raw.valuators.mask, raw.valuators.mask_len) };
        let mask = mask.first().copied().unwrap_or(0);
        let by_axis = |values: *mut f64| -> [Option<f64>; AXES] {
            let mut next = 0..;
            std::array::from_fn(|axis| {
                let at = (mask >> axis & 1 != 0).then(|| next.next())??;
                // SAFETY: the caller's promise. libXi does not align them.
                Some(unsafe { values.add(at).read_unaligned() })
            })
        };
        let [x, y, ..] = by_axis(raw.valuators.values);
        Some(RawReport {
            device: raw.sourceid,
            time: raw.time as u32,
            motion: raw.evtype == xi::XI_RawMotion,
            axes: by_axis(raw.raw_values).map(|value| value.map_or(f32::NAN, |value| value as f32)),
            processed: [x, y].map(|value| value.unwrap_or(f64::NAN)),
        })
    }
}

impl TouchEvent {
    /// The core event that the server would have made of it, had we not asked for fingers.
    pub fn as_mouse(&self) -> XEvent {
        let mut event = XEvent { pad: [0; 24] };
        let type_ = match self.phase {
            FingerPhase::Begin => xlib::ButtonPress,
            FingerPhase::Move => xlib::MotionNotify,
            FingerPhase::End | FingerPhase::Cancel => xlib::ButtonRelease,
        };
        // A motion record has its place where a button record has.
        let (x, y, state) = (self.at.0 as c_int, self.at.1 as c_int, self.state);
        event.button = xlib::XButtonEvent { type_, x, y, state, button: 1, ..event.into() };
        event
    }
}
