//! The input state, stored as the answers that a game can get from it.

use super::wire::{In, Out, Wire};
use crate::{Buttons, InputState, Pad, Side, Slot};

fn put_list<T>(items: impl Iterator<Item = T>, out: &mut Out, mut put: impl FnMut(T, &mut Out)) {
    let items: Vec<T> = items.collect();
    out.put(items.len());
    items.into_iter().for_each(|item| put(item, out));
}

/// Each item takes a byte at least, so an absurd length fails at the end of the block.
fn take_list(from: &mut In, mut take: impl FnMut(&mut In) -> Option<()>) -> Option<()> {
    (0..from.take::<usize>()?).try_for_each(|_| take(from))
}

fn in_use<B: Slot, const N: usize>(buttons: &Buttons<B, N>) -> impl Iterator<Item = B> {
    buttons.all(|buttons, button| buttons.down(button) || buttons.released(button))
}

fn put_buttons<B: Slot + Wire, const N: usize>(buttons: &Buttons<B, N>, out: &mut Out) {
    put_list(in_use(buttons), out, |button, out| {
        out.put(button).put(buttons.held(button)).put(buttons.released(button));
        out.put(buttons.presses(button)).put(buttons.ticks_held(button));
    });
}

fn take_buttons<B: Slot + Wire, const N: usize>(
    buttons: &mut Buttons<B, N>,
    from: &mut In,
) -> Option<()> {
    take_list(from, |from| {
        let button = from.take().filter(|button: &B| button.slot() < N)?;
        buttons.restore(button, from.take()?, from.take()?, from.take()?, from.take()?);
        Some(())
    })
}

pub(super) fn put(state: &InputState, out: &mut Out) {
    let (mouse, fingers) = (state.mouse(), state.fingers());
    out.put(state.size()).put(state.is_focused());
    put_buttons(state.keyboard(), out);
    put_buttons(mouse, out);
    out.put(mouse.position()).put(mouse.motion());
    out.put(mouse.wheel()).put(mouse.wheel_x()).put(mouse.is_inside());
    put_buttons(fingers, out);
    put_list(in_use(fingers), out, |slot, out| {
        out.put(slot).put(fingers.positions[slot]).put(fingers.motion(slot));
    });
    // A pad that was unplugged since the last tick still shows its releases.
    let pads = state.pads.iter().enumerate().filter(|(_, pad)| **pad != Pad::IDLE);
    put_list(pads, out, |(slot, pad), out| {
        out.put(slot).put(pad.is_connected());
        put_buttons(pad, out);
        out.put(pad.stick(Side::Left)).put(pad.stick(Side::Right));
        out.put(pad.trigger(Side::Left)).put(pad.trigger(Side::Right));
    });
}

pub(super) fn take(from: &mut In) -> Option<Box<InputState>> {
    let mut state = Box::<InputState>::default();
    let InputState { keyboard, mouse, fingers, pads, size, focused } = &mut *state;
    (*size, *focused) = from.take()?;
    take_buttons(keyboard, from)?;
    take_buttons(&mut mouse.buttons, from)?;
    (mouse.position, mouse.motion) = from.take()?;
    (mouse.wheel.1, mouse.wheel.0) = from.take()?;
    mouse.inside = from.take()?;
    take_buttons(&mut fingers.buttons, from)?;
    take_list(from, |from| {
        let slot: usize = from.take()?;
        *fingers.positions.get_mut(slot)? = from.take()?;
        fingers.motions[slot] = from.take()?;
        Some(())
    })?;
    take_list(from, |from| {
        let pad = pads.get_mut(from.take::<usize>()?)?;
        pad.connected = from.take()?;
        take_buttons(&mut pad.buttons, from)?;
        let (left, right) = (Side::Left.slot(), Side::Right.slot());
        (pad.sticks[left], pad.sticks[right]) = from.take()?;
        (pad.triggers[left], pad.triggers[right]) = from.take()?;
        Some(())
    })?;
    Some(state)
}
