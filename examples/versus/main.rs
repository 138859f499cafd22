//! A fighting game for two: at one keyboard, with pads, against a bot, or online with rollback.
//! `world.rs` is the logic, `game.rs` takes the events, and `online.rs` is all that the network needs.
//!
//! ```sh
//! cargo run --example versus
//! cargo run --example versus --features netplay -- --player 1 --port 7001 --peer 127.0.0.1:7002
//! ```

mod args;
mod attacks;
mod bot;
mod bout;
mod controls;
mod fighter;
mod figure;
mod game;
mod hud;
#[cfg_attr(not(all(feature = "netplay", not(target_arch = "wasm32"))), path = "no_network.rs")]
mod online;
mod paint;
mod picture;
mod poses;
mod replay;
mod rounds;
mod stage;
mod world;

use std::process::ExitCode;

use allegretto::RateError;
use allegretto::prelude::*;

use args::{Mode, USAGE};
use game::Game;

fn main() -> ExitCode {
    let (error, code) = match args::parse(lexopt::Parser::from_env()).map(start) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => (error.to_string(), 1),
        Err(error) => (format!("{error}\n{USAGE}"), 2),
    };
    eprintln!("versus: {error}");
    ExitCode::from(code)
}

fn start(mode: Mode) -> GameResult {
    match mode {
        Mode::Help => println!("{USAGE}"),
        Mode::Local { seed } => in_window(move |events| Game::local(events, seed))?,
        Mode::Online { peer, bot } => {
            let bout = online::connect(&peer, bot)?;
            in_window(|events| Game::online(events, bout))?;
        }
        Mode::Headless { peer, bot, ticks } => online::headless(&peer, bot, ticks)?,
    }
    Ok(())
}

fn in_window(
    new_game: impl FnOnce(&mut Events) -> Result<Game, RateError> + 'static,
) -> Result<(), allegretto::Error> {
    let size = paint::SIZE.as_uvec2();
    let window = Window::new("versus", size.x, size.y).resizable();
    allegretto::run(
        window.configure(|conf| conf.miniquad_conf.sample_count = 4),
        async |mut events| {
            events.clock().follow_display(true);
            let paint = paint::Paint::new()?;
            let mut game = new_game(&mut events)?;
            while !game.quit {
                match events.next().await {
                    Event::Redraw(_) => picture::draw(&game, &paint, &events),
                    event => game.handle(&event, &mut events),
                }
            }
            Ok(())
        },
    )
}
