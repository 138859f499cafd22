//! The example `shooter`, with no window and in a real one.

// The game's modules find each other at the root of their crate.
#[path = "../../examples/shooter"]
#[allow(dead_code, reason = "drawing needs a window")]
mod shooter {
    pub mod art;
    pub mod controls;
    pub mod enemies;
    pub mod game;
    pub mod menu;
    pub mod profile;
    pub mod scenery;
    pub mod sounds;
    pub mod world;
}
use shooter::*;

#[cfg(target_os = "linux")]
#[path = "../support/mod.rs"]
mod support;

mod attract;
mod options;
mod pilot;
mod playback;
mod scores;
mod screens;
#[cfg(target_os = "linux")]
mod window;

use std::cell::{Ref, RefCell, RefMut};
use std::ops::{Deref, DerefMut};
use std::path::Path;
use std::rc::Rc;

use allegretto::testing::Script;
use allegretto::{FingerPhase, Input, Point, Storage, WindowState};
use game::{Game, Screen};
use menu::Item;
use tempfile::TempDir;

/// A script at the whole game, with a look at its state between steps.
struct Player {
    script: Script<'static, ()>,
    game: Rc<RefCell<Option<Game>>>,
    window: Rc<RefCell<WindowState>>,
}

impl Player {
    fn new(folder: impl AsRef<Path>) -> Player {
        let (game, storage) = (Rc::new(RefCell::new(None)), Storage::in_folder(folder.as_ref()));
        let window = Rc::new(RefCell::default());
        let (shared, seen) = (Rc::clone(&game), Rc::clone(&window));
        let mut script = Script::new(async move |mut events| {
            shared.replace(Some(Game::new(&mut events, storage).unwrap()));
            while shared.borrow().as_ref().is_some_and(|game| !game.quit) {
                let event = events.next().await;
                shared.borrow_mut().as_mut().unwrap().handle(&event, &mut events);
                seen.replace(events.window().clone());
            }
        });
        script.input(Input::Resize(allegretto::Size { width: 480.0, height: 640.0 }));
        Player { script, game, window }
    }

    fn game(&self) -> Ref<'_, Game> {
        Ref::map(self.game.borrow(), |game| game.as_ref().unwrap())
    }

    fn game_mut(&self) -> RefMut<'_, Game> {
        RefMut::map(self.game.borrow_mut(), |game| game.as_mut().unwrap())
    }

    fn world(&self) -> RefMut<'_, world::World> {
        RefMut::map(self.game_mut(), |game| &mut game.world)
    }

    fn screen(&self) -> Screen {
        self.game().screen
    }

    fn ship(&self) -> (f32, f32) {
        self.game().world.ship.unwrap().at.into()
    }

    fn touch_item(&mut self, wanted: Item) -> &mut Player {
        let button = self.game().menu.buttons.iter().copied().find(|&(item, _)| item == wanted);
        let centre = button.unwrap_or_else(|| panic!("no {wanted:?} is shown")).1.center();
        self.touch(centre.x, centre.y);
        self
    }
}

fn at_the_title() -> (TempDir, Player) {
    let folder = tempfile::tempdir().unwrap();
    let player = Player::new(&folder);
    (folder, player)
}

fn finger(id: u64, phase: FingerPhase, x: f32, y: f32) -> Input {
    Input::Touch(id, phase, Point { x, y })
}

fn saved_scores(folder: &TempDir) -> String {
    std::fs::read_to_string(folder.path().join("scores.txt")).unwrap()
}

impl Deref for Player {
    type Target = Script<'static, ()>;
    fn deref(&self) -> &Self::Target {
        &self.script
    }
}

impl DerefMut for Player {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.script
    }
}
