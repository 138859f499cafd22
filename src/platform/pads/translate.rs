//! From gilrs's events to raw input.

use gilrs::{Axis, Button, EventType};

use crate::event::{Input, PadAxis, PadButton};

pub(super) fn translate(device: u32, event: EventType) -> Option<Input> {
    let axis = |axis, value| Input::PadAxis(device, axis, value);
    Some(match event {
        EventType::Connected => Input::Pad(device, true),
        EventType::Disconnected => Input::Pad(device, false),
        EventType::ButtonPressed(which, _) => Input::PadButton(device, button(which)?, true),
        EventType::ButtonReleased(which, _) => Input::PadButton(device, button(which)?, false),
        // Every trigger gives these, a digital one as 0 and 1. Its button is worked out later.
        EventType::ButtonChanged(Button::LeftTrigger2, to, _) => axis(PadAxis::LeftTrigger, to),
        EventType::ButtonChanged(Button::RightTrigger2, to, _) => axis(PadAxis::RightTrigger, to),
        EventType::AxisChanged(Axis::LeftStickX, to, _) => axis(PadAxis::LeftX, to),
        EventType::AxisChanged(Axis::RightStickX, to, _) => axis(PadAxis::RightX, to),
        // gilrs has y up on every system. Subtracting keeps 0 from becoming -0.
        EventType::AxisChanged(Axis::LeftStickY, to, _) => axis(PadAxis::LeftY, 0.0 - to),
        EventType::AxisChanged(Axis::RightStickY, to, _) => axis(PadAxis::RightY, 0.0 - to),
        _ => return None,
    })
}

fn button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        // gilrs's first "trigger" is the shoulder button.
        Button::LeftTrigger => PadButton::LeftShoulder,
        Button::RightTrigger => PadButton::RightShoulder,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::Mode => PadButton::Mode,
        Button::LeftThumb => PadButton::LeftStick,
        Button::RightThumb => PadButton::RightStick,
        Button::DPadUp => PadButton::DPadUp,
        Button::DPadDown => PadButton::DPadDown,
        Button::DPadLeft => PadButton::DPadLeft,
        Button::DPadRight => PadButton::DPadRight,
        Button::LeftTrigger2 | Button::RightTrigger2 => return None,
        Button::C | Button::Z | Button::Unknown => return None,
    })
}

#[cfg(test)]
mod tests {
    use gilrs::Button::*;
    use gilrs::EventType::*;

    use super::*;
    use crate::event::Named;

    fn translated(events: impl IntoIterator<Item = EventType>) -> Vec<Input> {
        events.into_iter().filter_map(|event| translate(7, event)).collect()
    }

    /// What gilrs gives when a button goes to one end of its travel.
    fn click(button: Button, down: bool) -> Vec<Input> {
        let code = South.to_nec().unwrap();
        let edge = if down { ButtonPressed(button, code) } else { ButtonReleased(button, code) };
        translated([edge, ButtonChanged(button, f32::from(down), code)])
    }

    #[test]
    fn every_standard_button_gives_one_input() {
        let face = [South, East, West, North, LeftTrigger, RightTrigger];
        let rest = [Select, Start, Mode, LeftThumb, RightThumb, DPadUp, DPadDown, DPadLeft];
        let theirs: Vec<_> = [&face[..], &rest, &[DPadRight]].concat();
        let triggers = [PadButton::LeftTrigger, PadButton::RightTrigger];
        let ours: Vec<_> = PadButton::ALL.iter().filter(|ours| !triggers.contains(ours)).collect();
        assert_eq!(theirs.len(), ours.len());
        for (theirs, &ours) in theirs.into_iter().zip(ours) {
            for down in [true, false] {
                assert_eq!(click(theirs, down), [Input::PadButton(7, ours, down)]);
            }
        }
    }

    #[test]
    fn a_trigger_is_only_an_axis() {
        assert_eq!(click(LeftTrigger2, true), [Input::PadAxis(7, PadAxis::LeftTrigger, 1.0)]);
        assert_eq!(click(RightTrigger2, false), [Input::PadAxis(7, PadAxis::RightTrigger, 0.0)]);
    }

    #[test]
    fn sticks_have_y_down() {
        let theirs = [Axis::LeftStickX, Axis::LeftStickY, Axis::RightStickX, Axis::RightStickY];
        let moves = theirs.map(|axis| AxisChanged(axis, 0.5, South.to_nec().unwrap()));
        let ours = PadAxis::ALL.iter().zip([0.5, -0.5, 0.5, -0.5]);
        let ours: Vec<_> = ours.map(|(&axis, value)| Input::PadAxis(7, axis, value)).collect();
        assert_eq!(translated(moves), ours);
    }

    #[test]
    fn plugging_is_passed_on_and_the_rest_is_not() {
        let unknown = AxisChanged(Axis::Unknown, 1.0, South.to_nec().unwrap());
        let events = [Connected, Dropped, unknown, ForceFeedbackEffectCompleted, Disconnected];
        assert_eq!(translated(events), [Input::Pad(7, true), Input::Pad(7, false)]);
        assert_eq!([click(C, true), click(Unknown, true)], [[], []]);
    }
}
