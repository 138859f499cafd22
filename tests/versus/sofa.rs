//! A script at the whole game, with a look at its state between steps.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use allegretto::prelude::*;
use allegretto::testing::Script;

use crate::game::Game;
use crate::world::{INTRO_TICKS, World};

pub struct Sofa {
    pub script: Script<'static, ()>,
    game: Rc<RefCell<Option<Game>>>,
}

impl Sofa {
    /// At the join screen.
    pub fn new() -> Sofa {
        Sofa::at(|events| Game::local(events, 1).unwrap())
    }

    pub fn at(new_game: impl FnOnce(&mut Events) -> Game + 'static) -> Sofa {
        let game = Rc::new(RefCell::new(None));
        let shared = game.clone();
        let mut script = Script::new(async move |mut events| {
            *shared.borrow_mut() = Some(new_game(&mut events));
            loop {
                let event = events.next().await;
                shared.borrow_mut().as_mut().unwrap().handle(&event, &mut events);
            }
        });
        script.input(Input::Resize(allegretto::Size { width: 960.0, height: 540.0 }));
        Sofa { script, game }
    }

    /// Two players at the keyboard, as the first round starts.
    pub fn fighting() -> Sofa {
        let mut sofa = Sofa::new();
        sofa.script.tap(Key::F).tap(Key::K).tap(Key::Enter).ticks(INTRO_TICKS.into());
        sofa
    }

    /// As `fighting`, once player 1 has walked up to player 2.
    pub fn close_in() -> Sofa {
        let mut sofa = Sofa::fighting();
        sofa.script.hold(Key::D, 80).ticks(30);
        sofa
    }

    pub fn game(&self) -> Ref<'_, Game> {
        Ref::map(self.game.borrow(), |game| game.as_ref().unwrap())
    }

    pub fn world(&self) -> World {
        self.game().bout.world().clone()
    }

    #[track_caller]
    pub fn until(&mut self, done: impl Fn(&World) -> bool) {
        for _ in 0..20_000 {
            if done(self.game().bout.world()) {
                return;
            }
            self.script.ticks(1);
        }
        panic!("it did not happen: {:?}", self.world());
    }
}
