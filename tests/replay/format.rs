//! Version 1 of the format, pinned by a file that must never change.

use allegretto::{
    Finger, KeyEvent, MouseAxes, MouseClick, PadClick, PadStick, PadTrigger, Tick, TimerTick,
};

use super::*;

pub const SAMPLE: &[u8] = include_bytes!("version-1.rec");

fn with<T>(mut value: T, change: impl FnOnce(&mut T)) -> T {
    change(&mut value);
    value
}

/// A file with these blocks.
pub fn file(blocks: &[&[u8]]) -> Vec<u8> {
    let mut bytes = b"\x89ALGR\r\n\x1a\x01\0\0\0".to_vec();
    for block in blocks {
        bytes.extend((block.len() as u32).to_le_bytes());
        bytes.extend(crc32fast::hash(block).to_le_bytes());
        bytes.extend(*block);
    }
    bytes
}

/// The sample's records, made from the manual's tables with serde and postcard alone.
fn documented_records() -> Vec<u8> {
    let mut bytes = Vec::new();
    macro_rules! records {
        ($($record:expr;)*) => {
            $(bytes.extend(&*postcard::to_slice(&$record, &mut [0; 256]).unwrap());)*
        };
    }
    let buttons = |name, held: bool, presses: u16, ticks: u32| (name, held, !held, presses, ticks);
    let (one, two) = (1f32, 2f32);
    let keys = &[buttons("Space", true, 0, 300), buttons("W", false, 2, 1)][..];
    let mouse = (&[buttons("Right", true, 1, 1)][..], [one, two, 3.0, 4.0, 5.0, 6.0], true);
    let fingers = (&[(3u32, true, false, 0u16, 9u32)][..], &[(3u32, [7f32, 8.0, 9.0, 10.0])][..]);
    let axes = [0.1f32, 0.2, 0.3, 0.4, 0.5, 0.6];
    let south = [buttons("South", true, 0, 2)];
    let pads = &[(1u32, true, &south[..], axes)][..];
    records! {
        (0u32, 0xfeed_u64);
        (1u32, 1_000_000_u64);
        (2u32, [640f32, 480.0], true, keys, mouse, fingers, pads);
        (7u32, 1000i64, 5u64, 4u64);
        (7u32, 1000i64, 8u64, 2u64);
        (6u32, 1i64);
        (6u32, -1i64);
        (8u32, 10i64, 77u64, 3u64, 1u64);
        (9u32, 10i64, "Q", 0b101_0101_u32, false);
        (11u32, 0i64, "Q", Some('Ä'), Some('a'), true, 0b110_0110_u32);
        (34u32, "é");
        (34u32, "");
        3u32;
        (10u32, 10i64, "Q", 0b111_1000_u32, true);
        (12u32, 10i64, [one, two, 3.0, 4.0, 5.0, 6.0]);
        (13u32, 10i64, "Back", one, two, false);
        4u32;
        (14u32, 10i64, "Back", one, two, true);
        (16u32, 10i64, one, two);
        (15u32, 10i64, one, two);
        (17u32, 10i64, one, two);
        (18u32, 10i64, true);
        (19u32, 10i64, 0u32, [one, two, 3.0, 4.0]);
        (20u32, 10i64, 0u32, [one, two, 3.0, 4.0]);
        (21u32, 10i64, 0u32, [one, two, 3.0, 4.0]);
        (22u32, 10i64, 3u32, [one, two, 3.0, 4.0]);
        (23u32, 10i64, 2u32);
        (25u32, 10i64, 2u32, "DPadUp");
        (27u32, 10i64, 2u32, "DPadUp");
        (26u32, 10i64, 2u32, "DPadUp");
        (28u32, 10i64, 1u32, "Right", 0.5f32, -0.5f32);
        (29u32, 10i64, 1u32, "Left", one);
        (24u32, 10i64, 2u32);
        (30u32, 10i64, 800f32, 600f32);
        (32u32, 10i64);
        (31u32, 10i64);
        (33u32, 10i64);
        5u32;
    }
    bytes
}

#[test]
fn the_sample_is_what_the_manual_says() {
    assert_eq!(SAMPLE, file(&[&documented_records()]));
}

#[test]
fn the_sample_starts_in_its_state() {
    let events: Events = Recording::from_bytes(SAMPLE).unwrap().events();
    let (keys, mouse, fingers, pad) =
        (events.keyboard(), events.mouse(), events.fingers(), events.pad(1));
    assert_eq!((events.size().width, events.size().height), (640.0, 480.0));
    assert!(keys.held(Key::Space) && !keys.pressed(Key::Space) && events.is_focused());
    assert!(keys.down(Key::W) && keys.released(Key::W) && !keys.held(Key::W));
    assert_eq!((keys.ticks_held(Key::Space), keys.presses(Key::W)), (300, 2));
    assert!(mouse.pressed(Button::Right) && mouse.is_inside());
    assert_eq!((mouse.position(), mouse.motion()), ((1.0, 2.0), (3.0, 4.0)));
    assert_eq!((mouse.wheel(), mouse.wheel_x()), (5.0, 6.0));
    assert_eq!((fingers.position(3), fingers.motion(3)), (Some((7.0, 8.0)), (9.0, 10.0)));
    assert!(pad.is_connected() && pad.held(PadButton::South));
    assert_eq!((pad.stick(Side::Left), pad.stick(Side::Right)), ((0.1, 0.2), (0.3, 0.4)));
    assert_eq!((pad.trigger(Side::Left), pad.trigger(Side::Right)), (0.5, 0.6));
}

#[test]
fn the_sample_plays_its_events() {
    let recording = Recording::from_bytes(SAMPLE).unwrap();
    assert_eq!((recording.seed(), recording.ticks(), recording.is_complete()), (0xfeed, 4, true));
    let (key, x, y, dx, dy) = (Key::Q, 1.0, 2.0, 3.0, 4.0);
    let tick = |count, skipped| Event::Tick(Tick::new(count, skipped));
    let click = |forced| with(MouseClick::new(Button::Back, x, y), |it| it.forced = forced);
    let finger = |slot| with(Finger::new(slot, x, y), |it| (it.dx, it.dy) = (dx, dy));
    let up = PadClick::new(2, PadButton::DPadUp);
    let mods = |names: &str| names.split(' ').map(|name| Mods::from_name(name).unwrap()).collect();
    let expected = [
        tick(5, 4),
        tick(8, 2),
        tick(9, 0),
        tick(10, 0),
        Event::Timer(TimerTick::new(77, 3, 1)),
        Event::KeyDown(KeyEvent::new(key, mods("SHIFT ALT ALT_GR NUM_LOCK"))),
        Event::KeyChar(with(
            KeyChar::new(key, Some('Ä'), mods("CTRL ALT CAPS_LOCK NUM_LOCK")),
            |it| (it.base, it.repeat) = (Some('a'), true),
        )),
        Event::KeyUp(with(KeyEvent::new(key, mods("LOGO ALT_GR CAPS_LOCK NUM_LOCK")), |it| {
            it.forced = true
        })),
        Event::MouseAxes(with(MouseAxes::default(), |it| {
            (it.x, it.y, it.dx, it.dy, it.dz, it.dw) = (x, y, dx, dy, 5.0, 6.0)
        })),
        Event::MouseDown(click(false)),
        Event::MouseUp(click(true)),
        Event::MouseLeave(Point { x, y }),
        Event::MouseEnter(Point { x, y }),
        Event::MouseWarped(Point { x, y }),
        Event::PointerLock(true),
        Event::TouchBegin(finger(0)),
        Event::TouchMove(finger(0)),
        Event::TouchEnd(finger(0)),
        Event::TouchCancel(finger(3)),
        Event::PadConnected(2),
        Event::PadDown(up),
        Event::PadRepeat(up),
        Event::PadUp(up),
        Event::PadStick(PadStick::new(1, Side::Right, 0.5, -0.5)),
        Event::PadTrigger(PadTrigger::new(1, Side::Left, 1.0)),
        Event::PadDisconnected(2),
        Event::Resize(Size { width: 800.0, height: 600.0 }),
        Event::SwitchOut,
        Event::SwitchIn,
        Event::Close,
    ];
    let played = watch(&mut recording.events());
    assert_eq!(played.iter().map(|seen| seen.1).collect::<Vec<_>>(), expected);
    let times: Vec<_> = played.iter().map(|seen| seen.0.as_nanos() - 1_000_000).collect();
    assert_eq!(times[..7], [1000, 2000, 3001, 4001, 4011, 4021, 4021]);
    // Ticks and one ageing count for what is held, and the clearing does not.
    assert_eq!(played[29].2.keyboard().ticks_held(Key::Space), 305);
}

/// A name may be added, but recordings need each of these for ever.
#[test]
fn every_name_of_version_1_is_known() {
    let names = include_str!("version-1.names");
    for (kind, name) in names.lines().filter_map(|line| line.split_once(' ')) {
        let known = |name| match kind {
            "Key" => Key::from_name(name).is_some(),
            "Button" => Button::from_name(name).is_some(),
            _ => PadButton::from_name(name).is_some(),
        };
        assert_eq!(name.split(' ').find(|name| !known(name)), None);
    }
}
