//! Draws a frame. It reads the tool and never changes it.
//!
//! A file can be called anything, so the font is DejaVu Sans. It is free under the Bitstream Vera
//! licence, whose text is in the crate `dejavu` and must ship with the font.

use allegretto::prelude::*;
use macroquad::prelude::*;

use crate::canvas::{HEIGHT, WIDTH, blank};
use crate::tool::{Command, PAGE, Tool};

const PANEL: Color = Color::from_hex(0x2a2a38);
const BUTTON: Color = Color::from_hex(0x44445a);
const HELP: &str =
    "Drag: draw   Double click: fill   Wheel: size   Drop an image   Ctrl+Z, Ctrl+S   C: clear";

pub struct Picture {
    texture: Texture2D,
    /// The canvas's version that is in the texture.
    version: Option<u64>,
}

fn fill(Rect { x, y, w, h }: Rect, colour: Color) {
    draw_rectangle(x, y, w, h, colour);
}

fn outline(Rect { x, y, w, h }: Rect, colour: Color) {
    draw_rectangle_lines(x - 3.0, y - 3.0, w + 6.0, h + 6.0, 4.0, colour);
}

/// In the middle of `frame`, and smaller than `size` if it has to be.
fn label(text: &str, frame: Rect, size: u16, colour: Color) {
    let width = |size| measure_text(text, None, size, 1.0).width;
    let size = (9..=size).rfind(|&size| width(size) <= frame.w).unwrap_or(9);
    let left = (frame.center().x - width(size) / 2.0).max(frame.x).round();
    let foot = (frame.center().y + 0.36 * f32::from(size)).round();
    draw_text(text, left, foot, size.into(), colour);
}

impl Picture {
    pub fn new() -> Result<Picture, macroquad::Error> {
        set_default_font(load_ttf_font_from_bytes(dejavu::sans::regular())?);
        let texture = Texture2D::from_rgba8(WIDTH as u16, HEIGHT as u16, &blank());
        Ok(Picture { texture, version: None })
    }

    pub fn draw(&mut self, tool: &Tool, events: &Events) {
        if self.version.replace(tool.canvas.version) != Some(tool.canvas.version) {
            self.texture.update_from_bytes(WIDTH, HEIGHT, &tool.canvas.pixels);
        }
        clear_background(PANEL);
        draw_texture(&self.texture, 0.0, 0.0, WHITE);
        let pointer = Vec2::from(events.mouse().position());
        let mut help = HELP;
        if tool.asking {
            fill(PAGE, BLACK.with_alpha(0.6));
            fill(Rect::new(140.0, 150.0, 360.0, 124.0), PANEL);
            let question = format!("Save the changes to {}?", tool.name);
            label(&question, Rect::new(150.0, 160.0, 340.0, 50.0), 18, WHITE);
            help = "Enter: save   D: discard   Esc: cancel";
        } else if tool.hovering {
            draw_rectangle_lines(PAGE.x, PAGE.y, PAGE.w, PAGE.h, 8.0, LIME);
            help = "Let go to put the image here";
        } else if events.mouse().is_inside() && PAGE.contains(pointer) && tool.radius > 5.0 {
            draw_poly_lines(pointer.x, pointer.y, 32, tool.radius, 0.0, 1.0, LIGHTGRAY);
        }
        for (command, frame) in tool.buttons() {
            if let Command::Ink(ink) = command {
                fill(frame, ink);
            } else {
                fill(frame, BUTTON);
                label(&format!("{command:?}"), frame, 16, WHITE);
            }
            if command == Command::Ink(tool.ink) {
                outline(frame, LIGHTGRAY);
            } else if frame.contains(pointer) {
                outline(frame, GRAY);
            }
        }
        if !tool.asking {
            let size = format!("Size {:.0}", 2.0 * tool.radius);
            label(&size, Rect::new(280.0, 424.0, 110.0, 30.0), 16, LIGHTGRAY);
        }
        let line = Rect::new(8.0, 458.0, 624.0, 20.0);
        match tool.message.is_empty() || tool.hovering {
            true => label(help, line, 13, GRAY),
            false => label(&tool.message, line, 14, YELLOW),
        }
    }
}
