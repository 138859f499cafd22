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
mod pilot;
mod playback;
mod screens;
#[cfg(target_os = "linux")]
mod window;

use std::cell::{Ref, RefCell, RefMut};
use std::ops::{Deref, DerefMut};
use std::path::Path;
use std::rc::Rc;

use allegretto::Storage;
use allegretto::testing::Script;
use game::{Game, Screen};
use menu::Item;

/// A script at the whole game, with a look at its state between steps.
struct Player {
    script: Script<'static, ()>,
    game: Rc<RefCell<Option<Game>>>,
}

impl Player {
    fn new(folder: impl AsRef<Path>) -> Player {
        let (game, storage) = (Rc::new(RefCell::new(None)), Storage::in_folder(folder.as_ref()));
        let shared = Rc::clone(&game);
        let mut script = Script::new(async move |mut events| {
            shared.replace(Some(Game::new(&mut events, storage).unwrap()));
            while shared.borrow().as_ref().is_some_and(|game| !game.quit) {
                let event = events.next().await;
                shared.borrow_mut().as_mut().unwrap().handle(&event, &mut events);
            }
        });
        script.input(allegretto::Input::Resize(allegretto::Size { width: 480.0, height: 640.0 }));
        Player { script, game }
    }

    fn game(&self) -> Ref<'_, Game> {
        Ref::map(self.game.borrow(), |game| game.as_ref().unwrap())
    }

    fn world(&self) -> RefMut<'_, world::World> {
        RefMut::map(self.game.borrow_mut(), |game| &mut game.as_mut().unwrap().world)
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
