//! A whole game: menus, pause, rebinding, high scores and an attract mode, for keyboard, gamepad,
//! mouse and touch. `game.rs` takes the events; start there.

mod art;
mod controls;
mod enemies;
mod game;
mod menu;
mod picture;
mod profile;
mod scenery;
mod sounds;
mod world;

use allegretto::Storage;
use allegretto::prelude::*;

fn main() -> Result<(), allegretto::Error> {
    let size = world::FIELD.as_uvec2();
    allegretto::run(Window::new("shooter", size.x, size.y).resizable(), async |mut events| {
        let art = art::Art::new();
        let mut game = game::Game::new(&mut events, Storage::new("allegretto-shooter"))?;
        while !game.quit {
            match events.next().await {
                Event::Redraw(frame) => picture::draw(&game, &art, &mut events, frame.fraction),
                event => game.handle(&event, &mut events),
            }
        }
        Ok(())
    })
}
