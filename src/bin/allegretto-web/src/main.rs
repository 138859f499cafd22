//! Builds a game for the browser into a folder, and serves that or zips it for a portal.

mod archive;
mod bindgen;
mod cargo;
mod folder;
mod options;
mod serve;

use std::process::ExitCode;

use anyhow::Result;

use folder::Folder;
use options::{Options, USAGE};

fn main() -> ExitCode {
    let Err(error) = run() else {
        return ExitCode::SUCCESS;
    };
    eprintln!("allegretto-web: {error:#}");
    ExitCode::FAILURE
}

fn run() -> Result<()> {
    let Some(options) = &Options::parse(std::env::args_os().skip(1))? else {
        println!("{USAGE}");
        return Ok(());
    };
    // A port that is taken should not cost a build.
    let listener = options.port.map(serve::listen).transpose()?;
    let game = cargo::build(&options.cargo)?;
    let mut folder = Folder::create(options.out.as_ref().unwrap_or(&game.default_out()))?;
    pack(&game, options, &mut folder)?;
    println!("Built {}", folder.path().display());
    if let Some(path) = &options.zip {
        archive::write(&folder, path)?;
        println!("Wrote {}", path.display());
    }
    listener.map_or(Ok(()), |listener| serve::run(listener, folder.path()))
}

/// The page, the plugin and miniquad's loader come from the very packages that the game was built
/// with, so they always match it.
fn pack(game: &cargo::Game, options: &Options, folder: &mut Folder) -> Result<()> {
    let web = game.dependency("allegretto")?.join("src/platform/web");
    match bindgen::generate(&game.wasm)? {
        Some(generated) => folder.copy(generated.path(), "")?,
        None => folder.copy(&game.wasm, "game.wasm")?,
    }
    folder.copy(&game.dependency("miniquad")?.join("js/gl.js"), "gl.js")?;
    folder.copy(&web.join("js"), "allegretto")?;
    let assets = Some(game.package.join("assets")).filter(|assets| assets.is_dir());
    // The game's own page may lie in the folder already, and must not be overwritten.
    let own_page = options.with.iter().any(|path| path.ends_with("index.html"));
    let page = (!own_page).then(|| web.join("index.html"));
    page.iter().chain(&assets).chain(&options.with).try_for_each(|path| folder.add(path))
}
