//! Records of version 1, which is only read. No tag or field here may change.

use serde::Deserialize;

use super::{Record, Times};
use crate::input::{ButtonCell, keypad_legend};
use crate::{
    Button, Buttons, Event, InputState, Key, KeyChar, Mods, MouseAxes, MouseClick, PadButton, Size,
    Slot, Step,
};

const CLIPBOARD: u32 = 34;

/// The next value in `bytes`.
fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Option<T> {
    let value;
    (value, *bytes) = postcard::take_from_bytes(bytes).ok()?;
    Some(value)
}

/// `pasted` gathers the pieces of a clipboard's text, which may lie in several blocks.
pub(super) fn read<'a>(
    mut bytes: &'a [u8],
    times: &mut Times,
    pasted: &mut String,
) -> Option<(Record, &'a [u8])> {
    let from = &mut bytes;
    let record = match take(from)? {
        0 => Record::Seed(take(from)?),
        1 => times.jump(take(from)?),
        2 => Record::Step(Step::Restore(state(take(from)?)?.into())),
        3 => Record::Step(Step::Age),
        4 => Record::Step(Step::Clear),
        5 => Record::End,
        6 => times.next_tick_off(take(from)?),
        CLIPBOARD => match take(from)? {
            "" => Record::Step(Step::Clipboard(std::mem::take(pasted))),
            piece => {
                pasted.push_str(piece);
                Record::Unknown
            }
        },
        tag => times.event_after(take(from)?, event(tag, from)?),
    };
    Some((record, bytes))
}

fn event(tag: u32, from: &mut &[u8]) -> Option<Event> {
    macro_rules! events {
        ($($tag:literal $name:ident $(($payload:expr))?),*) => {
            match tag {
                $($tag => Event::$name$(($payload(from)?))?,)*
                _ => return None,
            }
        };
    }
    Some(events! {
        7 Tick(take), 8 Timer(take), 9 KeyDown(take), 10 KeyUp(take), 11 KeyChar(key_char),
        12 MouseAxes(axes), 13 MouseDown(click), 14 MouseUp(click),
        15 MouseEnter(take), 16 MouseLeave(take), 17 MouseWarped(take), 18 PointerLock(take),
        19 TouchBegin(take), 20 TouchMove(take), 21 TouchEnd(take), 22 TouchCancel(take),
        23 PadConnected(take), 24 PadDisconnected(take), 25 PadDown(take), 26 PadUp(take),
        27 PadRepeat(take), 28 PadStick(take), 29 PadTrigger(take),
        30 Resize(take), 31 SwitchIn, 32 SwitchOut, 33 Close
    })
}

fn key_char(from: &mut &[u8]) -> Option<KeyChar> {
    let (key, char, base, repeat, mods): (Key, Option<char>, _, _, Mods) = take(from)?;
    Some(KeyChar { key, char, base, repeat, mods, logical: keypad_legend(key, char, mods) })
}

fn axes(from: &mut &[u8]) -> Option<MouseAxes> {
    let [x, y, dx, dy, dz, dw] = take(from)?;
    Some(MouseAxes { x, y, dx, dy, dz, dw, ..MouseAxes::default() })
}

fn click(from: &mut &[u8]) -> Option<MouseClick> {
    let (button, x, y, forced) = take(from)?;
    Some(MouseClick { forced, ..MouseClick::new(button, x, y) })
}

type Pair = (f32, f32);
/// Each button with its `held`, `released`, `presses` and `ticks_held`.
type Held<B> = Vec<(B, bool, bool, u16, u32)>;

#[derive(Deserialize)]
struct State {
    size: Size,
    focused: bool,
    keys: Held<Key>,
    mouse: (Held<Button>, Pair, Pair, Pair, bool),
    fingers: (Held<usize>, Vec<(usize, Pair, Pair)>),
    pads: Vec<PadState>,
}

type PadState = (usize, bool, Held<PadButton>, [Pair; 2], [f32; 2]);

fn restore<B: Slot, const N: usize>(buttons: &mut Buttons<B, N>, list: Held<B>) -> Option<()> {
    list.into_iter().try_for_each(|(button, held, released, presses, ticks_held)| {
        let aged = ticks_held.saturating_sub((held || presses > 0).into());
        buttons.restore(button, ButtonCell { held, released, presses, aged, order: 0 })
    })
}

fn state(old: State) -> Option<InputState> {
    let mut state = InputState { size: old.size, focused: old.focused, ..InputState::default() };
    let InputState { keyboard, mouse, fingers, pads, .. } = &mut state;
    restore(keyboard, old.keys)?;
    let buttons;
    (buttons, mouse.position, mouse.motion, (mouse.wheel.1, mouse.wheel.0), mouse.inside) =
        old.mouse;
    restore(&mut mouse.buttons, buttons)?;
    restore(&mut fingers.buttons, old.fingers.0)?;
    for (slot, position, motion) in old.fingers.1 {
        *fingers.positions.get_mut(slot)? = position;
        fingers.motions[slot] = motion;
    }
    for (slot, connected, buttons, sticks, triggers) in old.pads {
        let pad = pads.get_mut(slot)?;
        (pad.connected, pad.sticks, pad.triggers) = (connected, sticks, triggers);
        restore(&mut pad.buttons, buttons)?;
    }
    Some(state)
}
