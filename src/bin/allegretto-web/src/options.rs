//! The command line. What it does not know is cargo's.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result};

pub const USAGE: &str = "\
usage: allegretto-web [options] [options of cargo build]
  --serve      serve the game to this machine, at http://127.0.0.1:8000
  --port N     serve it at this port; 0 takes a free one
  --zip FILE   also write the game as a zip, for a portal
  --out DIR    the folder to fill (default: web/NAME in cargo's target folder)
  --with PATH  also copy this file or folder; a folder `assets` beside Cargo.toml always is
Choose the game with --example NAME, --bin NAME or -p NAME. The default profile is release.";

const DEFAULT_PORT: u16 = 8000;

#[derive(Default)]
pub struct Options {
    /// Where to serve the game, if at all.
    pub port: Option<u16>,
    pub zip: Option<PathBuf>,
    pub out: Option<PathBuf>,
    pub with: Vec<PathBuf>,
    pub cargo: Vec<OsString>,
}

impl Options {
    /// `None` asks for the usage.
    pub fn parse(mut arguments: impl Iterator<Item = OsString>) -> Result<Option<Options>> {
        let mut options = Options::default();
        while let Some(argument) = arguments.next() {
            let text = argument.to_str().unwrap_or_default();
            let (name, joined) = text.split_once('=').map_or((text, None), |(a, b)| (a, Some(b)));
            let mut value = |what| {
                let next =
                    || arguments.next().filter(|next| !next.as_encoded_bytes().starts_with(b"--"));
                let value = joined.map(OsString::from).or_else(next);
                value.with_context(|| format!("{name} needs {what}"))
            };
            match name {
                "--serve" => options.port = options.port.or(Some(DEFAULT_PORT)),
                "--port" => {
                    let port = value("a number")?.to_string_lossy().parse();
                    options.port = Some(port.context("--port needs a number from 0 to 65535")?);
                }
                "--zip" => options.zip = Some(value("a path")?.into()),
                "--out" => options.out = Some(value("a path")?.into()),
                "--with" => options.with.push(value("a path")?.into()),
                "--help" | "-h" => return Ok(None),
                _ => options.cargo.push(argument),
            }
        }
        Ok(Some(options))
    }
}
