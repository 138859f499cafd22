//! The JavaScript that crates such as `web-sys` and `getrandom` need beside the game.

use std::fs;
use std::path::Path;

use anyhow::{Result, anyhow};
use tempfile::TempDir;
use wasm_bindgen_cli_support::Bindgen;

/// The module from which a game imports whatever wasm-bindgen has yet to supply.
const PLACEHOLDER: &[u8] = b"__wbindgen_placeholder__";

/// A folder with a new `game.wasm` and the modules that it imports, or `None` if it needs none.
pub fn generate(wasm: &Path) -> Result<Option<TempDir>> {
    let bytes = fs::read(wasm)?;
    if !bytes.windows(PLACEHOLDER.len()).any(|window| window == PLACEHOLDER) {
        return Ok(None);
    }
    let folder = tempfile::tempdir()?;
    // The bundler's form leaves the linking to the plugin, which has miniquad's imports to add.
    let mut bindgen = Bindgen::new();
    bindgen.input_bytes("game", bytes).bundler(true)?.generate(folder.path()).map_err(explain)?;
    fs::rename(folder.path().join("game_bg.wasm"), folder.path().join("game.wasm"))?;
    fs::remove_file(folder.path().join("game.js"))?;
    Ok(Some(folder))
}

/// The library's own advice is about a command that the user does not have.
fn explain(error: anyhow::Error) -> anyhow::Error {
    if !format!("{error:#}").contains("schema version") {
        return error.context("wasm-bindgen failed");
    }
    anyhow!(
        "the game and this command were built with different versions of wasm-bindgen. Bring both \
        up to date, with `cargo update` and `cargo install --force allegretto-web`"
    )
}
