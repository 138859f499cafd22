//! The command line.

use std::error::Error;

use lexopt::prelude::*;

pub const USAGE: &str = "\
usage: versus [--bot SEED]
       versus --player 1|2 --port PORT --peer HOST:PORT [--bot SEED] [--no-window --ticks N]

  --player 1|2      which fighter this side plays; the other side takes the other
  --port PORT       the UDP port to listen on
  --peer HOST:PORT  the other side; this needs --features netplay
  --bot SEED        online, a bot plays this side; otherwise, the seed of the bot
  --no-window       with --bot and --ticks: play with no window, in real time
  --ticks N         when both sides have confirmed tick N, print a line of JSON and exit";

#[derive(Debug, PartialEq)]
pub struct Peer {
    /// This side's fighter: 0 or 1.
    pub player: usize,
    pub port: u16,
    pub address: String,
}

#[derive(Debug, PartialEq)]
pub enum Mode {
    Help,
    Local { seed: u64 },
    Online { peer: Peer, bot: Option<u64> },
    Headless { peer: Peer, bot: u64, ticks: u64 },
}

pub fn parse(mut parser: lexopt::Parser) -> Result<Mode, Box<dyn Error>> {
    let (mut player, mut port, mut address) = (None, None, None);
    let (mut bot, mut ticks, mut window) = (None, None, true);
    while let Some(argument) = parser.next()? {
        match argument {
            Long("player") => player = Some(parser.value()?.parse::<usize>()?),
            Long("port") => port = Some(parser.value()?.parse()?),
            Long("peer") => address = Some(parser.value()?.string()?),
            Long("bot") => bot = Some(parser.value()?.parse()?),
            Long("ticks") => ticks = Some(parser.value()?.parse()?),
            Long("no-window") => window = false,
            Long("help") | Short('h') => return Ok(Mode::Help),
            _ => return Err(argument.unexpected().into()),
        }
    }
    let peer = match (player, port, address) {
        (None, None, None) => None,
        (Some(number @ (1 | 2)), Some(port @ 1..), Some(address)) => {
            Some(Peer { player: number - 1, port, address })
        }
        (Some(0 | 3..), ..) => return Err("--player is 1 or 2".into()),
        (_, Some(0), _) => return Err("--port is from 1 to 65535".into()),
        _ => return Err("--player, --port and --peer go together".into()),
    };
    match (window, peer, bot, ticks) {
        (true, None, _, None) => Ok(Mode::Local { seed: bot.unwrap_or(1) }),
        (true, Some(peer), bot, None) => Ok(Mode::Online { peer, bot }),
        (true, ..) => Err("--ticks needs --no-window".into()),
        (false, Some(peer), Some(bot), Some(ticks)) => Ok(Mode::Headless { peer, bot, ticks }),
        (false, ..) => Err("--no-window needs --peer, --bot and --ticks".into()),
    }
}
