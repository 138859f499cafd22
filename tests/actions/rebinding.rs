//! Capturing input, conflicts and labels.

use allegretto::actions::{Binding, Bindings, Captured};

use super::*;

fn capture(play: impl FnOnce(&mut Rig) -> &mut Rig) -> Option<String> {
    let mut rig = Rig::new();
    rig.actions.listen(Act::Jump);
    play(&mut rig).actions.captured().map(|captured| captured.binding.to_string())
}

fn names(bindings: &Bindings<Act>, action: Act) -> String {
    format!("{:?}", bindings.get(action))
}

#[test]
fn the_next_input_of_any_device_is_captured() {
    assert_eq!(capture(|rig| rig.press(Key::J).press(Key::K)).unwrap(), "J");
    assert_eq!(capture(|rig| rig.input(Input::Button(Button::Back, true))).unwrap(), "MouseBack");
    assert_eq!(capture(|rig| rig.scroll(-1.0)).unwrap(), "WheelDown");
    assert_eq!(capture(|rig| rig.pad(PadButton::North, true)).unwrap(), "PadNorth");
    assert_eq!(capture(|rig| rig.axis(PadAxis::RightY, -0.9)).unwrap(), "RightStickUp");
    assert_eq!(capture(|rig| rig.axis(PadAxis::LeftTrigger, 0.9)).unwrap(), "PadLeftTrigger");
    assert_eq!(capture(|rig| rig.axis(PadAxis::RightY, 0.3).tap(Key::Unknown)), None);
}

#[test]
fn a_modifier_starts_a_chord_or_counts_when_it_is_let_go() {
    let chord = capture(|rig| rig.press(Key::LeftShift).press(Key::RightControl).press(Key::J));
    assert_eq!(chord.unwrap(), "Ctrl+Shift+J");
    assert_eq!(capture(|rig| rig.tap(Key::LeftShift)).unwrap(), "LeftShift");
    assert_eq!(capture(|rig| rig.press(Key::LeftAlt).input(Input::Focus(false))), None);
}

#[test]
fn neither_the_key_that_asked_nor_the_key_that_answered_does_anything() {
    let mut rig = Rig::new();
    rig.press(Key::Space).tick();
    rig.actions.listen(Act::Jump);
    assert_eq!(rig.press(Key::Space).release(Key::Space).down(), []);
    assert_eq!(rig.axis(PadAxis::LeftX, 0.3).tick().value(Act::Right), 0.0);
    assert_eq!(rig.actions.listening(), Some(Act::Jump));

    let captured = rig.press(Key::A).actions.captured().unwrap();
    let expected =
        Captured { action: Act::Jump, binding: Key::A.into(), conflicts: vec![Act::Left] };
    assert_eq!(captured, expected);
    assert_eq!((rig.actions.listening(), rig.actions.captured()), (None, None));
    rig.actions.rebind(captured.action, captured.binding);
    assert_eq!(rig.press(Key::A).down(), []);
    assert_eq!(rig.release(Key::A).tap(Key::A).down(), [Act::Jump]);
}

#[test]
fn listening_can_be_given_up() {
    let mut rig = Rig::new();
    rig.actions.listen(Act::Jump);
    rig.actions.stop_listening();
    assert_eq!(rig.tap(Key::A).down(), [Act::Left]);
    assert_eq!(rig.actions.captured(), None);
}

#[test]
fn conflicts_are_the_other_actions_on_the_same_input() {
    let bindings = Bindings::<Act>::default();
    assert_eq!(bindings.conflicts(Act::Jump, Key::Space), []);
    assert_eq!(bindings.conflicts(Act::Jump, Key::S), [Act::Down]);
    assert_eq!(bindings.conflicts(Act::Jump, Key::E + Key::Q), [Act::Special]);
    assert_eq!(bindings.conflicts(Act::Jump, Key::RightShift), [Act::Sprint]);
    assert_eq!(bindings.conflicts(Act::Jump, Key::LeftControl + Key::S), [Act::Save]);
    assert_eq!(bindings.conflicts(Act::Jump, Modifier::Alt + Key::S), []);
}

#[test]
fn rebinding_keeps_the_other_device_and_leaves_no_action_bare() {
    let mut bindings = Bindings::default();
    bindings.rebind(Act::Jump, Key::W);
    assert_eq!(names(&bindings, Act::Jump), "[W, PadSouth]");
    assert_eq!(names(&bindings, Act::Up), "[Space, LeftStickUp, PadDPadUp]");
    bindings.rebind(Act::Jump, Key::A);
    assert_eq!(names(&bindings, Act::Left), "[Left, LeftStickLeft]");
    bindings.rebind(Act::Up, PadButton::North);
    assert_eq!(names(&bindings, Act::Up), "[Space, PadNorth]");
}

#[test]
fn a_change_of_bindings_lets_go_only_of_what_it_unbinds() {
    let mut rig = Rig::new();
    rig.press(Key::Space).press(Key::D).tick();
    rig.actions.rebind(Act::Jump, Key::J);
    assert_eq!(rig.down(), [Act::Right]);
    assert_eq!(rig.release(Key::D).down(), []);
}

#[test]
fn two_actions_can_share_a_key() {
    let (mut rig, mut bindings) = (Rig::new(), Bindings::default());
    bindings.add(Act::Jump, Key::W);
    bindings.remove(Act::Jump, Key::Space);
    rig.actions.set_bindings(bindings);
    assert_eq!(rig.tap(Key::W).down(), [Act::Up, Act::Jump]);
    assert_eq!(rig.tap(Key::Space).down(), []);
}

#[test]
fn labels_are_for_players() {
    let Rig { events, actions, .. } = Rig::new();
    let label = |binding: Binding| binding.label(&events);
    assert_eq!(actions.label(Act::Save, &events), "Ctrl+S");
    assert_eq!(label(Key::Key1 + Key::LeftShift), "Left Shift+1");
    assert_eq!(label(PadButton::DPadUp + RightStick::Left), "D-pad Up+Right Stick Left");
}
