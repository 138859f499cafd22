//! Yielding to macroquad, which clears the window and shows a frame whenever the game's future is
//! pending.

use std::cell::Cell;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use macroquad::prelude::*;

/// Who is to show the next frame.
#[derive(Clone, Copy, PartialEq)]
enum Owner {
    /// The queue has shown none, or the game draws frames of its own.
    Game,
    Queue,
    /// A handler is running, so a frame now means that it awaits something else.
    Nobody,
}

thread_local! {
    static OWNER: Cell<Owner> = const { Cell::new(Owner::Game) };
    static POLLING: Cell<bool> = const { Cell::new(false) };
}

/// Whether a game that `run` started is running now, and so is inside miniquad's frame.
#[cfg(windows)]
pub(super) fn game_is_running() -> bool {
    POLLING.get()
}

/// Shows the frame that has been drawn, and starts the next.
pub(crate) async fn next_frame() {
    // macroquad keeps typed text until it is read, which a game on the queue never does.
    clear_input_queue();
    OWNER.set(Owner::Queue);
    macroquad::window::next_frame().await;
    OWNER.set(Owner::Nobody);
}

/// Runs a game so that its last picture stays while a handler awaits another future.
pub(super) async fn keeping_the_picture(game: impl Future<Output = ()>) {
    let (mut game, mut picture) = (pin!(game), None);
    std::future::poll_fn(|_| {
        POLLING.set(true);
        // macroquad's waker panics when it is woken, and it polls in every frame anyway.
        let poll = game.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        if poll == Poll::Pending && OWNER.get() == Owner::Nobody && can_read_back() {
            if is_blank(&get_screen_data()) {
                draw_over_window(picture.get_or_insert_with(shown_picture));
            } else {
                OWNER.set(Owner::Game);
            }
        } else {
            picture = None;
        }
        POLLING.set(false);
        poll
    })
    .await;
}

/// Only desktop OpenGL lets a program read what is on the screen.
fn can_read_back() -> bool {
    cfg!(any(target_os = "linux", target_os = "macos", windows))
        // SAFETY: the context is used for this one call, on the main thread.
        && unsafe { get_internal_gl() }.quad_context.info().backend == miniquad::Backend::OpenGl
}

fn is_blank(frame: &Image) -> bool {
    frame.get_image_data().iter().all(|pixel| pixel[..3] == [0; 3])
}

fn shown_picture() -> Texture2D {
    use miniquad::gl::{GL_BACK, GL_FRONT, glReadBuffer};
    #[cfg(target_os = "linux")]
    if let Some(image) = super::x11::screenshot::screenshot() {
        return Texture2D::from_image(&image);
    }
    // SAFETY: miniquad's OpenGL context is current on this thread, with the window's buffers bound.
    let read_from = |buffer| unsafe { glReadBuffer(buffer) };
    read_from(GL_FRONT);
    let mut image = get_screen_data();
    read_from(GL_BACK);
    // A window shows its pixels whatever their alpha is.
    image.get_image_data_mut().iter_mut().for_each(|pixel| pixel[3] = 255);
    Texture2D::from_image(&image)
}

fn draw_over_window(picture: &Texture2D) {
    let dest_size = Some(picture.size() / screen_dpi_scale());
    push_camera_state();
    set_default_camera();
    let placed = DrawTextureParams { dest_size, flip_y: true, ..Default::default() };
    draw_texture_ex(picture, 0.0, 0.0, WHITE, placed);
    pop_camera_state();
}
