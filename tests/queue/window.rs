//! The window's calls and events, with no window.

use allegretto::{Closed, Cursor, Dropped, Point, Preedit, Size};
use macroquad::color::RED;
use macroquad::texture::Image;

use super::*;

const AT: Point = Point { x: 3.0, y: 4.0 };

#[test]
fn each_call_keeps_its_state() {
    let (mut events, _) = simulated();
    let image = Image::gen_image_color(16, 8, RED);
    assert!(events.set_title("a\0b") && events.set_fullscreen(true) && events.set_position(-5, 7));
    assert!(events.set_borderless(true) && events.set_maximised(true) && events.set_icon(&image));
    assert!(events.set_min_size(Some((200, 100))) && events.set_cursor(Cursor::Hand));
    let window = events.window().clone();
    assert!(window.fullscreen && window.borderless && window.maximised);
    assert_eq!(
        (&*window.title, window.position, window.icon),
        ("ab", Some((-5, 7)), Some((16, 8)))
    );
    assert_eq!(window.cursor, Some(Cursor::Hand));
    assert!(events.set_size(50, 300) && events.set_minimised(true));
    assert_eq!(
        drain(&mut events),
        [Event::Resize(Size { width: 200.0, height: 300.0 }), Event::Hidden]
    );
    assert!(events.set_cursor_image(&image, (15, 7)) && events.window().cursor.is_none());
}

#[test]
fn absurd_values_are_refused_and_change_nothing() {
    let (mut events, _) = simulated();
    let before = events.window().clone();
    let torn = Image { width: 4, height: 4, bytes: vec![0; 10] };
    assert!(!events.set_size(0, 5) && !events.set_min_size(Some((5, u32::MAX))));
    assert!(!events.set_icon(&torn) && !events.set_icon(&Image::empty()));
    assert!(!events.set_cursor_image(&Image::gen_image_color(8, 8, RED), (8, 0)));
    assert!(!events.set_cursor_image(&Image::gen_image_color(129, 8, RED), (0, 0)));
    assert_eq!((events.window().clone(), drain(&mut events)), (before, vec![]));
}

#[test]
fn each_drop_and_preedit_has_its_own_content_however_far_the_game_lags() {
    let (mut events, _) = simulated();
    inject(&events, [Input::DragLeft, Input::DragOver(AT), Input::DragOver(AT)]);
    events.inject(Dropped::files(AT, ["a.png"])).unwrap();
    events.inject(Preedit::new("é", 1)).unwrap();
    events.inject(Dropped::text(AT, "b")).unwrap();
    inject(&events, [Input::DragLeft, Input::Focus(false)]);
    events.flush();
    assert_eq!(
        [events.poll(), events.poll()],
        [Event::DragEnter(AT), Event::DragMove(AT)].map(Some)
    );
    assert_eq!(
        (events.poll(), events.dropped()),
        (Some(Event::Drop(AT)), &Dropped::files(AT, ["a.png"]))
    );
    assert_eq!((events.poll(), events.preedit()), (Some(Event::Preedit), &Preedit::new("é", 0)));
    assert_eq!((events.poll(), events.dropped()), (Some(Event::Drop(AT)), &Dropped::text(AT, "b")));
    assert_eq!((events.poll(), events.preedit()), (Some(Event::Preedit), &Preedit::default()));
    assert_eq!(drain(&mut events), [Event::SwitchOut]);
}

#[test]
fn clicks_count_within_the_systems_limits_and_carry_the_modifiers() {
    let (mut events, clock) = simulated();
    inject(&events, [Input::DoubleClickLimits(ms(300), 4.0), Input::Mods(Mods::SHIFT)]);
    let (left, right) = (Button::Left, Button::Right);
    let clicks = [
        (0, 0.0, left, 1),
        (300, 4.0, left, 2),
        (10, 4.0, left, 3),
        (301, 4.0, left, 1),
        (10, 9.0, left, 1),
        (10, 9.0, right, 1),
        (10, 9.0, left, 1),
    ];
    for (wait, x, button, count) in clicks {
        clock.advance(ms(wait));
        let place = Input::PointerPlaced(Point { x, y: 0.0 });
        inject(&events, [place, Input::Button(button, true), Input::Button(button, false)]);
        let [Event::MouseDown(down), Event::MouseUp(up)] = drain(&mut events)[..] else {
            panic!("no click");
        };
        assert_eq!((down.clicks, up.clicks, down.mods), (count, count, Mods::SHIFT));
    }
    inject(&events, [Input::Wheel(AT)]);
    assert!(matches!(events.poll(), Some(Event::MouseAxes(axes)) if axes.mods == Mods::SHIFT));
}

#[test]
fn errors_fit_into_anyhow() {
    let error = allegretto::run(Window::new("a", 0, 1), async |_| Err(Closed.into())).unwrap_err();
    assert!(anyhow::Error::from(error).to_string().contains("0x1"));
}
