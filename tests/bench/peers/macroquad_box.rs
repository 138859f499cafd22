//! `momentum_box` on plain macroquad, for its build time and size.

use macroquad::prelude::*;

const TICK: f32 = 1.0 / 30.0;
const SIDE: f32 = 10.0;

#[macroquad::main("momentum_box")]
async fn main() {
    let (mut position, mut velocity) = (vec2(100.0, 100.0), Vec2::ZERO);
    let (mut owed, mut grabbed) = (0.0, true);
    while !is_key_pressed(KeyCode::Escape) {
        grabbed ^= is_key_pressed(KeyCode::Tab);
        set_cursor_grab(grabbed);
        show_mouse(!grabbed);
        let screen = vec2(screen_width(), screen_height());
        velocity -= mouse_delta_position() * screen / 20.0;

        owed += get_frame_time();
        while owed >= TICK {
            owed -= TICK;
            let free = position + velocity;
            let inside = free.clamp(Vec2::ZERO, screen - SIDE);
            position = (2.0 * inside - free).clamp(Vec2::ZERO, screen - SIDE);
            velocity = 0.9 * Vec2::select(free.cmpeq(inside), velocity, -velocity);
        }

        clear_background(BLACK);
        draw_rectangle(position.x, position.y, SIDE, SIDE, RED);
        draw_text("Move the mouse. Tab frees it, Escape quits.", 10.0, 20.0, 20.0, GRAY);
        next_frame().await;
    }
}
