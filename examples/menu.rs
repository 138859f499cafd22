//! A menu on `KeyChar`, so a held arrow repeats at the player's own rate. No clock runs, so it uses
//! no CPU while it waits.
//!
//! Its font is DejaVu Sans, which has all Latin, Greek and Cyrillic letters. It is free under the
//! Bitstream Vera licence, whose text is in the crate `dejavu` and must ship with the font.

use allegretto::prelude::*;
use allegretto::text::{Outcome::Ignored, TextField};
use macroquad::prelude::*;

const MAIN: &[&str] = &["Play", "Name", "Options", "Credits", "Quit"];
const OPTIONS: &[&str] = &["Volume", "Reset", "Back"];
/// The volume's bar, in the top row.
const BAR: Rect = Rect::new(290.0, 138.0, 200.0, 12.0);
/// The name's box, in the second row.
const NAME: Rect = Rect::new(236.0, 182.0, 266.0, 32.0);
const NAME_SIZE: u16 = 22;

/// All that the menu shows.
pub struct Menu {
    /// The entries on show.
    pub page: &'static [&'static str],
    /// The chosen one.
    pub row: usize,
    /// From 0 to 100.
    pub volume: i32,
    /// The player's name.
    pub name: TextField,
    /// The name from before the last edit.
    pub old_name: String,
    /// Measures a name. Tests have no font, and put their own here.
    pub width: fn(&str) -> f32,
    /// The answer to the last pick.
    pub message: String,
}

impl Default for Menu {
    fn default() -> Menu {
        let mut name = TextField::new(12);
        name.set_text("Player");
        let (old_name, message) = Default::default();
        let width = |text: &str| measure_text(text, None, NAME_SIZE, 1.0).width;
        Menu { page: MAIN, row: 0, volume: 50, name, old_name, width, message }
    }
}

fn main() -> Result<(), allegretto::Error> {
    allegretto::run(Window::new("menu", 640, 480), async |events| {
        set_default_font(load_ttf_font_from_bytes(dejavu::sans::regular())?);
        play(events, &mut Menu::default()).await
    })
}

/// The whole menu. Tests run it too, with no window.
pub async fn play(mut events: Events, menu: &mut Menu) -> GameResult {
    events.set_touch_emulation(TouchEmulation::FingerAsMouse);
    loop {
        let event = events.next().await;
        if menu.name.is_focused() && menu.name.handle_mouse(&event, NAME, menu.width) != Ignored {
            continue;
        }
        let picked = match event {
            // Arrows and letters repeat, but a held Enter or Escape acts once.
            Event::KeyChar(typed) => match typed.logical {
                Key::Enter | Key::KpEnter | Key::Escape if typed.repeat => None,
                _ => menu.key(typed, &mut events),
            },
            Event::MouseAxes(mouse) if !menu.name.is_focused() => {
                if menu.point_at(mouse.x, mouse.y, events.mouse().held(Button::Left)) {
                    menu.adjust((mouse.dz * 5.0).round() as i32);
                }
                None
            }
            Event::MouseDown(click) if click.button == Button::Left => {
                menu.name.blur(&mut events);
                menu.point_at(click.x, click.y, true).then_some(menu.page[menu.row])
            }
            Event::Redraw(_) => {
                menu.draw(&mut events);
                None
            }
            Event::Close => Some("Quit"),
            _ => None,
        };
        match picked {
            Some("Play") => menu.message = format!("Good luck, {}!", menu.name.text()),
            Some("Name") => {
                menu.old_name = menu.name.text().into();
                menu.name.focus(&mut events);
                menu.name.select_all();
            }
            Some("Options") => (menu.page, menu.row) = (OPTIONS, 0),
            Some("Credits") => menu.message = "Made with allegretto and macroquad".into(),
            Some("Reset") => menu.volume = 50,
            Some("Back") => (menu.page, menu.row) = (MAIN, 2),
            Some("Quit") => return Ok(()),
            _ => {}
        }
    }
}

impl Menu {
    /// Gives the entry that the key picks, if any.
    fn key(&mut self, typed: KeyChar, events: &mut Events) -> Option<&'static str> {
        let rows = self.page.len();
        // By what the layout makes of the key, so that Caps Lock as Escape and the keypad work.
        match (typed.logical, self.name.is_focused()) {
            (Key::Enter | Key::KpEnter, true) => self.name.blur(events),
            (Key::Escape, true) => {
                self.name.blur(events);
                self.name.set_text(&self.old_name);
            }
            (_, true) => _ = self.name.handle(typed, events),
            (Key::Enter | Key::KpEnter, _) => return Some(self.page[self.row]),
            // The last entry of each page is the way out.
            (Key::Escape, _) => return self.page.last().copied(),
            (Key::Up, _) => self.row = (self.row + rows - 1) % rows,
            (Key::Down, _) => self.row = (self.row + 1) % rows,
            (Key::Left, _) => self.adjust(-5),
            (Key::Right, _) => self.adjust(5),
            _ => {
                let letter = typed.char?.to_ascii_uppercase();
                self.row = self.page.iter().position(|entry| entry.starts_with(letter))?;
            }
        }
        None
    }

    /// Chooses the entry under the pointer, if there is one.
    fn point_at(&mut self, x: f32, y: f32, dragging: bool) -> bool {
        let under = (0..self.page.len()).find(|&row| frame(row).contains(vec2(x, y)));
        self.row = under.unwrap_or(self.row);
        if under.is_some() && dragging && x > BAR.x - 20.0 {
            self.adjust(((x - BAR.x) / BAR.w * 100.0).round() as i32 - self.volume);
        }
        under.is_some()
    }

    fn adjust(&mut self, by: i32) {
        if self.page[self.row] == "Volume" {
            self.volume = (self.volume + by).clamp(0, 100);
        }
    }

    fn draw(&self, events: &mut Events) {
        clear_background(Color::from_hex(0x14141c));
        let heading = if self.page == MAIN { "allegretto" } else { "options" };
        draw_text(heading, 146.0, 90.0, 52.0, WHITE);
        for (row, &entry) in self.page.iter().enumerate() {
            let Rect { x, y, w, h } = frame(row);
            draw_rectangle(x, y, w, h, Color::from_hex(0x22222e));
            if row == self.row {
                draw_rectangle_lines(x, y, w, h, 4.0, GOLD);
            }
            draw_text(entry, x + 16.0, y + 32.0, 24.0, WHITE);
            if entry == "Volume" {
                draw_rectangle(BAR.x, BAR.y, BAR.w, BAR.h, DARKGRAY);
                draw_rectangle(BAR.x, BAR.y, BAR.w * self.volume as f32 / 100.0, BAR.h, GREEN);
            } else if entry == "Name" {
                self.draw_name(events);
            }
        }
        draw_text(&self.message, 146.0, 420.0, 18.0, SKYBLUE);
        let help = match self.name.is_focused() {
            true => "Shift, mouse: select   Ctrl+X, C, V, Z: edit   Enter: keep   Esc: cancel",
            false => "Arrows, letters, mouse: choose and adjust   Enter: pick   Esc: back",
        };
        draw_text(help, 10.0, 468.0, 15.0, GRAY);
    }

    fn draw_name(&self, events: &mut Events) {
        let shown = self.name.layout(events, NAME, self.width);
        if self.name.is_focused() {
            let (selected, composed) = (shown.selection, shown.preedit);
            draw_rectangle(selected.start, NAME.y, selected.end - selected.start, NAME.h, DARKBLUE);
            draw_rectangle(composed.start, NAME.y + 28.0, composed.end - composed.start, 2.0, LIME);
            draw_rectangle(shown.caret, NAME.y, 2.0, NAME.h, PINK);
        }
        draw_text(&shown.text, NAME.x, NAME.y + 24.0, NAME_SIZE.into(), LIGHTGRAY);
    }
}

fn frame(row: usize) -> Rect {
    Rect::new(130.0, 120.0 + 54.0 * row as f32, 380.0, 48.0)
}
