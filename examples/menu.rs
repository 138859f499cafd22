//! A menu on `KeyChar`, so a held arrow repeats at the player's own rate. No clock runs, so it uses
//! no CPU while it waits.

use allegretto::prelude::*;
use allegretto::text::TextField;
use macroquad::prelude::*;

const MAIN: &[&str] = &["Play", "Name", "Options", "Credits", "Quit"];
const OPTIONS: &[&str] = &["Volume", "Reset", "Back"];
/// The volume's bar and the name's box, in the top row.
const VALUE: Rect = Rect::new(290.0, 128.0, 200.0, 32.0);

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
    /// The name from before the edit, while one is going on.
    pub editing: Option<TextField>,
    /// The answer to the last pick.
    pub message: String,
}

impl Default for Menu {
    fn default() -> Menu {
        let mut name = TextField::new(12);
        name.set_text("Player");
        Menu { page: MAIN, row: 0, volume: 50, name, editing: None, message: String::new() }
    }
}

fn main() -> Result<(), allegretto::Error> {
    allegretto::run(Window::new("menu", 640, 480), async |events| {
        play(events, &mut Menu::default()).await
    })
}

/// The whole menu. Tests run it too, with no window.
pub async fn play(mut events: Events, menu: &mut Menu) -> GameResult {
    events.set_touch_emulation(TouchEmulation::FingerAsMouse);
    loop {
        let picked = match events.next().await {
            // Arrows and letters repeat, but a held Enter or Escape acts once.
            Event::KeyChar(typed) => match typed.key {
                Key::Enter | Key::KpEnter | Key::Escape if typed.repeat => None,
                _ => menu.key(typed, &mut events),
            },
            Event::MouseAxes(mouse) if menu.editing.is_none() => {
                if menu.point_at(mouse.x, mouse.y, events.mouse().held(Button::Left)) {
                    menu.adjust((mouse.dz * 5.0).round() as i32);
                }
                None
            }
            Event::MouseDown(click) if click.button == Button::Left => {
                menu.editing = None;
                menu.point_at(click.x, click.y, true).then_some(menu.page[menu.row])
            }
            Event::Redraw(_) => {
                menu.draw();
                None
            }
            Event::Close => Some("Quit"),
            _ => None,
        };
        match picked {
            Some("Play") => menu.message = format!("Good luck, {}!", menu.name.text()),
            Some("Name") => {
                menu.editing = Some(menu.name.clone());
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
        match (typed.key, &self.editing) {
            (Key::Enter | Key::KpEnter, Some(_)) => self.editing = None,
            (Key::Escape, Some(_)) => self.name = self.editing.take()?,
            (_, Some(_)) => _ = self.name.handle(typed, events),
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
        if under.is_some() && dragging && x > VALUE.x - 20.0 {
            self.adjust(((x - VALUE.x) / VALUE.w * 100.0).round() as i32 - self.volume);
        }
        under.is_some()
    }

    fn adjust(&mut self, by: i32) {
        if self.page[self.row] == "Volume" {
            self.volume = (self.volume + by).clamp(0, 100);
        }
    }

    fn draw(&self) {
        clear_background(Color::from_hex(0x14141c));
        draw_text(
            if self.page == MAIN { "allegretto" } else { "options" },
            146.0,
            90.0,
            64.0,
            WHITE,
        );
        for (row, &entry) in self.page.iter().enumerate() {
            let Rect { x, y, w, h } = frame(row);
            draw_rectangle(x, y, w, h, Color::from_hex(0x22222e));
            if row == self.row {
                draw_rectangle_lines(x, y, w, h, 4.0, GOLD);
            }
            draw_text(entry, x + 16.0, y + 32.0, 32.0, WHITE);
            if entry == "Volume" {
                draw_rectangle(VALUE.x, y + 18.0, VALUE.w, 12.0, DARKGRAY);
                draw_rectangle(
                    VALUE.x,
                    y + 18.0,
                    VALUE.w * self.volume as f32 / 100.0,
                    12.0,
                    GREEN,
                );
            } else if entry == "Name" {
                self.draw_name(y + 8.0);
            }
        }
        draw_text(&self.message, 146.0, 420.0, 24.0, SKYBLUE);
        let help = match self.editing {
            Some(_) => "Shift: select   Ctrl+X, C, V: clipboard   Enter: keep   Esc: cancel",
            None => "Arrows, letters, mouse: choose and adjust   Enter: pick   Esc: back",
        };
        draw_text(help, 10.0, 470.0, 20.0, GRAY);
    }

    fn draw_name(&self, y: f32) {
        let (text, selection) = (self.name.text(), self.name.selection());
        let x = |offset| VALUE.x + measure_text(&text[..offset], None, 32, 1.0).width;
        if self.editing.is_some() {
            let (from, to) = (x(selection.start), x(selection.end));
            draw_rectangle(from, y, to - from, VALUE.h, DARKBLUE);
            draw_rectangle(x(self.name.cursor()), y, 2.0, VALUE.h, PINK);
        }
        draw_text(text, VALUE.x, y + 24.0, 32.0, LIGHTGRAY);
    }
}

fn frame(row: usize) -> Rect {
    Rect::new(130.0, 120.0 + 54.0 * row as f32, 380.0, 48.0)
}
