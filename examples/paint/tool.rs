//! What each event does. Nothing here needs a window.

use allegretto::prelude::*;
use allegretto::{Cursor, KeyChar, MouseClick, Storage};
use macroquad::prelude::*;

use crate::canvas::{self, Canvas, HEIGHT, PAPER, WIDTH};
use crate::files;

pub const INKS: [Color; 7] = [GOLD, SKYBLUE, PINK, GREEN, ORANGE, WHITE, PAPER];
pub const PAGE: Rect = Rect::new(0.0, 0.0, WIDTH as f32, HEIGHT as f32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Ink(Color),
    Undo,
    Clear,
    Save,
    Quit,
    Discard,
    Cancel,
}

pub struct Tool {
    pub canvas: Canvas,
    pub ink: Color,
    /// Of the brush, at full pressure.
    pub radius: f32,
    pub message: String,
    /// The question about unsaved work is up.
    pub asking: bool,
    /// Something is being dragged over the window.
    pub hovering: bool,
    pub quit: bool,
    pub name: String,
    storage: Storage,
    drafts: Storage,
    /// The canvas's version that is in the draft.
    drafted: Option<u64>,
    /// The canvas's version that is in the file.
    saved: u64,
    /// Where the stroke has got to, and its radius there.
    stroke: Option<(Vec2, f32)>,
    /// Where the last edit was, if it was only a click. A double click takes that back.
    dot: Option<Vec2>,
}

impl Tool {
    pub fn new(events: &mut Events, storage: Storage, drafts: Storage) -> Tool {
        events.set_touch_emulation(TouchEmulation::FingerAsMouse);
        let (name, pixels) = files::open(&storage);
        let mut tool = Tool {
            canvas: Canvas::new(pixels.unwrap_or_else(canvas::blank)),
            ink: INKS[0],
            radius: 3.0,
            message: String::new(),
            asking: false,
            hovering: false,
            quit: false,
            name,
            storage,
            drafts,
            drafted: None,
            saved: 0,
            stroke: None,
            dot: None,
        };
        if let Some(draft) = files::read_draft(&tool.drafts) {
            tool.begin_edit();
            tool.canvas.stamp(draft, PAGE.center());
            tool.drafted = Some(tool.canvas.version);
            tool.message = "This is your unsaved work. Undo goes back to the file.".into();
        }
        tool.update_window(events);
        tool
    }

    /// The buttons that can be pressed now.
    pub fn buttons(&self) -> Vec<(Command, Rect)> {
        use Command::{Cancel, Clear, Discard, Ink, Save, Undo};
        let row = |commands: &[Command], first: Rect| -> Vec<_> {
            let frame = |place| Rect { x: first.x + (first.w + 8.0) * place as f32, ..first };
            commands.iter().copied().zip((0..).map(frame)).collect()
        };
        if self.asking {
            return row(&[Save, Discard, Cancel], Rect::new(162.0, 220.0, 100.0, 34.0));
        }
        let inks = row(&INKS.map(Ink), Rect::new(8.0, 424.0, 30.0, 30.0));
        [inks, row(&[Undo, Clear, Save], Rect::new(406.0, 424.0, 70.0, 30.0))].concat()
    }

    pub fn button_at(&self, at: Vec2) -> Option<Command> {
        self.buttons().into_iter().find(|(_, frame)| frame.contains(at)).map(|(command, _)| command)
    }

    /// Takes every event but `Redraw`.
    pub fn handle(&mut self, event: &Event, events: &mut Events) {
        match *event {
            // Nobody may be there to answer the question, and a hidden page may never come back.
            Event::Close | Event::Hidden => {
                let asked = self.asking;
                if *event == Event::Close {
                    self.run(Command::Quit);
                }
                let kept = self.set_draft(self.is_unsaved());
                self.quit |= asked && kept && *event == Event::Close;
            }
            Event::KeyChar(typed) => self.shortcut(typed).into_iter().for_each(|it| self.run(it)),
            Event::MouseDown(click) if click.button == Button::Left => {
                // It is that of the last motion, in which only a pen was already pressing.
                let pressure = events.mouse().pressure();
                self.press(click, if pressure > 0.0 { pressure } else { 1.0 });
            }
            Event::MouseUp(click) if click.button == Button::Left => self.stroke = None,
            Event::MouseAxes(mouse) => {
                self.radius = (self.radius * 1.25_f32.powf(mouse.dz)).clamp(1.0, 40.0);
                if self.stroke.is_some() {
                    let at = vec2(mouse.x, mouse.y);
                    self.dot.take_if(|dot| dot.distance(at) > 6.0);
                    self.draw_to(at, mouse.pressure);
                }
            }
            Event::DragEnter(_) => self.hovering = !self.asking,
            Event::DragLeave => self.hovering = false,
            Event::Drop(at) if !self.asking => self.take_drop(vec2(at.x, at.y), events),
            _ => {}
        }
        self.update_window(events);
    }

    /// Letters go by the layout, or in another alphabet by their place on a US keyboard.
    fn shortcut(&self, typed: KeyChar) -> Option<Command> {
        let letter = typed.base.filter(char::is_ascii).or(typed.key.us_char());
        let chord = typed.mods.is(Mods::CTRL) || typed.mods.is(Mods::LOGO);
        let plain = typed.mods.is(Mods::empty());
        match (self.asking, typed.logical, letter) {
            (false, _, Some('z')) if chord => Some(Command::Undo),
            _ if typed.repeat => None,
            (false, _, Some('s')) if chord => Some(Command::Save),
            (false, _, Some('c')) if plain => Some(Command::Clear),
            (false, Key::Escape, _) => Some(Command::Quit),
            (true, Key::Enter | Key::KpEnter, _) | (true, _, Some('s')) => Some(Command::Save),
            (true, _, Some('d')) => Some(Command::Discard),
            (true, Key::Escape, _) => Some(Command::Cancel),
            _ => None,
        }
    }

    fn press(&mut self, click: MouseClick, pressure: f32) {
        let at = vec2(click.x, click.y);
        let after_dot = self.dot.take().is_some();
        if let Some(command) = self.button_at(at) {
            self.run(command);
        } else if !self.asking && PAGE.contains(at) {
            if click.clicks == 2 && after_dot {
                self.canvas.undo();
                self.begin_edit();
                self.canvas.fill(at, self.ink);
            } else {
                self.begin_edit();
                self.draw_to(at, pressure);
                self.dot = Some(at);
            }
        }
    }

    fn begin_edit(&mut self) {
        self.message.clear();
        self.canvas.begin_edit();
    }

    fn draw_to(&mut self, at: Vec2, pressure: f32) {
        let to = (at, (self.radius * pressure).max(0.75));
        self.canvas.line(self.stroke.unwrap_or(to), to, self.ink);
        self.stroke = Some(to);
    }

    fn take_drop(&mut self, at: Vec2, events: &Events) {
        self.hovering = false;
        // Of several files the last would cover the others.
        let Some(file) = events.dropped().files.first() else {
            self.message = "Drop a PNG or JPEG file.".into();
            return;
        };
        match files::read_dropped(file) {
            Ok(image) => {
                self.begin_edit();
                self.canvas.stamp(image, at);
            }
            Err(cause) => {
                let name = file.path.file_name().unwrap_or_default();
                self.message = format!("Cannot open {}: {cause}", name.display());
            }
        }
    }

    fn run(&mut self, command: Command) {
        (self.stroke, self.dot) = (None, None);
        match command {
            Command::Ink(ink) => self.ink = ink,
            Command::Undo => self.canvas.undo(),
            Command::Clear => {
                self.begin_edit();
                self.canvas.clear();
            }
            Command::Save => match files::save(&self.storage, &self.name, &self.canvas.pixels) {
                Ok(()) => {
                    (self.saved, self.quit) = (self.canvas.version, self.asking);
                    self.message = format!("Saved {}", self.name);
                    self.set_draft(false);
                }
                Err(error) => self.message = error.to_string(),
            },
            Command::Quit if self.is_unsaved() => {
                (self.asking, self.message) = (true, String::new())
            }
            Command::Quit | Command::Discard => {
                self.set_draft(false);
                self.quit = true;
            }
            Command::Cancel => self.asking = false,
        }
    }

    /// Keeps the canvas as the draft, or drops the draft. False if that fails.
    fn set_draft(&mut self, keep: bool) -> bool {
        let version = keep.then_some(self.canvas.version);
        // Another copy may have replaced or dropped the draft since.
        if keep || self.drafted.is_some() {
            match files::write_draft(&self.drafts, keep.then_some(&self.canvas.pixels)) {
                Ok(()) => self.drafted = version,
                Err(error) => self.message = error.to_string(),
            }
        }
        self.drafted == version
    }

    fn is_unsaved(&self) -> bool {
        self.canvas.version != self.saved
    }

    fn update_window(&self, events: &mut Events) {
        let title = format!("{}{} - paint", if self.is_unsaved() { "*" } else { "" }, self.name);
        let at = events.mouse().position().into();
        let cursor = if self.stroke.is_some() || (!self.asking && PAGE.contains(at)) {
            Cursor::Crosshair
        } else if self.button_at(at).is_some() {
            Cursor::Hand
        } else {
            Cursor::Arrow
        };
        let window = events.window();
        let (new_title, new_cursor) = (window.title != title, window.cursor != Some(cursor));
        if new_title {
            events.set_title(&title);
        }
        if new_cursor {
            events.set_cursor(cursor);
        }
    }
}
