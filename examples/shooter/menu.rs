//! The buttons of each screen, and choosing among them with any device.

use allegretto::prelude::*;
use macroquad::math::Rect;

use crate::controls::{Act, Nav, on_field};
use crate::profile::{MAX_VOLUME, Setting};

/// Where a volume's bar starts, and the width of each level on it. The first is "off".
pub const BAR_LEFT: f32 = 130.0;
pub const BAR_STEP: f32 = 54.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    Play,
    Options,
    Quit,
    Resume,
    GiveUp,
    Bind(Act),
    Bar(Setting),
    FullScreen,
    Defaults,
    Back,
    Letter(char),
    Erase,
    Done,
}

#[derive(Default)]
pub struct Menu {
    pub buttons: Vec<(Item, Rect)>,
    chosen: usize,
    columns: usize,
    /// The finger that is on the chosen button.
    finger: Option<usize>,
}

impl Menu {
    pub fn title() -> Menu {
        let items = [Item::Play, Item::Options, Item::Quit];
        Menu::grid(items, 1, Rect::new(130.0, 220.0, 220.0, 50.0))
    }

    pub fn pause() -> Menu {
        let items = [Item::Resume, Item::Options, Item::GiveUp];
        Menu::grid(items, 1, Rect::new(130.0, 270.0, 220.0, 50.0))
    }

    pub fn options() -> Menu {
        let binds = Act::ALL.iter().map(|&action| Item::Bind(action));
        let bars = [Setting::Volume, Setting::Music].map(Item::Bar);
        let items = binds.chain(bars).chain([Item::FullScreen, Item::Defaults, Item::Back]);
        Menu::grid(items, 1, Rect::new(16.0, 118.0, 448.0, 42.0))
    }

    pub fn letters() -> Menu {
        let letters = ('A'..='Z').chain('0'..='9').chain(['-', ' ']).map(Item::Letter);
        Menu::grid(letters.chain([Item::Erase, Item::Done]), 8, Rect::new(24.0, 290.0, 54.0, 54.0))
    }

    fn grid(items: impl IntoIterator<Item = Item>, columns: usize, first: Rect) -> Menu {
        let Rect { x, y, w, h } = first;
        let cell = |i| Rect::new(x + w * (i % columns) as f32, y + h * (i / columns) as f32, w, h);
        let buttons = items.into_iter().zip((0..).map(cell)).collect();
        Menu { buttons, columns, ..Menu::default() }
    }

    pub fn chosen(&self) -> Option<Item> {
        self.buttons.get(self.chosen).map(|&(item, _)| item)
    }

    pub fn choose(&mut self, wanted: Item) {
        self.chosen = self.buttons.iter().position(|&(item, _)| item == wanted).unwrap_or(0);
    }

    /// The level that `event` puts a finger on, if the chosen button is a bar.
    pub fn touched_level(&self, event: &Event, events: &Events) -> Option<u32> {
        let (Event::TouchBegin(finger) | Event::TouchMove(finger)) = event else { return None };
        let level = (on_field(events, finger.x, finger.y).x - BAR_LEFT) / BAR_STEP;
        (self.finger == Some(finger.slot) && level >= 0.0).then_some((level as u32).min(MAX_VOLUME))
    }

    /// Gives the item that `event` picks, if any.
    pub fn handle(&mut self, event: &Event, nav: Option<Nav>, events: &Events) -> Option<Item> {
        let under = |x, y| {
            self.buttons.iter().position(|(_, frame)| frame.contains(on_field(events, x, y)))
        };
        match event {
            Event::MouseAxes(mouse) if self.finger.is_none() => {
                self.chosen = under(mouse.x, mouse.y)?;
            }
            Event::TouchBegin(finger) => {
                (self.chosen, self.finger) = (under(finger.x, finger.y)?, Some(finger.slot));
            }
            Event::TouchEnd(finger) | Event::TouchCancel(finger) => {
                let stayed = under(finger.x, finger.y) == Some(self.chosen);
                self.finger.take_if(|slot| *slot == finger.slot)?;
                return self.chosen().filter(|_| stayed && matches!(event, Event::TouchEnd(_)));
            }
            _ if nav == Some(Nav::Pick) => return self.chosen(),
            _ => {
                let step = |back, on| isize::from(nav == Some(on)) - isize::from(nav == Some(back));
                let wrap =
                    |at: usize, by, count: usize| (at + count).wrapping_add_signed(by) % count;
                let (columns, rows) = (self.columns, self.buttons.len() / self.columns);
                self.chosen = wrap(self.chosen / columns, step(Nav::Up, Nav::Down), rows) * columns
                    + wrap(self.chosen % columns, step(Nav::Left, Nav::Right), columns);
            }
        }
        None
    }
}
