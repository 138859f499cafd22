//! Building the game, and learning from cargo where its parts are.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

const TARGET: &str = "wasm32-unknown-unknown";

pub struct Game {
    pub wasm: PathBuf,
    /// The folder of its `Cargo.toml`.
    pub package: PathBuf,
    name: String,
    /// Cargo's report of each library that it made.
    libraries: Vec<Value>,
}

pub fn build(arguments: &[OsString]) -> Result<Game> {
    let has_profile = (arguments.iter().filter_map(|argument| argument.to_str()))
        .any(|text| text.starts_with("--profile") || text == "--release" || text == "-r");
    let output = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["build", "--target", TARGET, "--message-format=json-render-diagnostics"])
        .args((!has_profile).then_some("--release"))
        .args(arguments)
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo")?;
    ensure!(output.status.success(), "cargo could not build the game");
    let (libraries, programs): (Vec<_>, Vec<_>) = String::from_utf8_lossy(&output.stdout)
        .lines()
        .filter_map(|line| serde_json::from_str::<Value>(line).ok())
        .filter(|message| message["reason"] == "compiler-artifact")
        .partition(|artifact| artifact["executable"].is_null());
    let [game] = &programs[..] else {
        bail!("cargo made {} programs; choose one with --example or --bin", programs.len());
    };
    let (wasm, name) = (text(&game["executable"]).into(), text(&game["target"]["name"]).into());
    Ok(Game { wasm, package: package_of(game), name, libraries })
}

impl Game {
    /// The folder of the library with this name, which the game was built with.
    pub fn dependency(&self, name: &str) -> Result<PathBuf> {
        let found = self.libraries.iter().find(|library| library["target"]["name"] == name);
        found.map(package_of).with_context(|| format!("the game does not depend on {name}"))
    }

    /// `web/NAME` in cargo's target folder.
    pub fn default_out(&self) -> PathBuf {
        let built = self.wasm.ancestors().find(|folder| folder.ends_with(TARGET));
        built.unwrap_or(&self.wasm).with_file_name("web").join(&self.name)
    }
}

fn package_of(artifact: &Value) -> PathBuf {
    Path::new(text(&artifact["manifest_path"])).with_file_name("")
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
