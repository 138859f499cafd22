//! Builds a game for the browser, into a folder that is ready to serve.
//!
//! The page, the plugin and miniquad's loader come from the very packages that the game was built
//! with, so they always match it.

use std::error::Error;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use serde_json::Value;

const TARGET: &str = "wasm32-unknown-unknown";
const USAGE: &str = "\
usage: allegretto-web [options] [options of cargo build]
  --out DIR    the folder to fill (default: web/NAME in cargo's target folder)
  --with PATH  also copy this file or folder; a folder `assets` beside Cargo.toml always is
Choose the game with --example NAME, --bin NAME or -p NAME. The default profile is release.";

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

#[derive(Default)]
struct Options {
    out: Option<PathBuf>,
    with: Vec<PathBuf>,
    cargo: Vec<OsString>,
}

fn main() -> ExitCode {
    let done = options().and_then(|options| match options {
        Some(options) => pack(&options),
        None => Ok(USAGE.into()),
    });
    match &done {
        Ok(report) => println!("{report}"),
        Err(error) => eprintln!("allegretto-web: {error}"),
    }
    ExitCode::from(u8::from(done.is_err()))
}

/// `None` asks for the usage.
fn options() -> Outcome<Option<Options>> {
    let mut options = Options::default();
    let mut arguments = std::env::args_os().skip(1);
    while let Some(argument) = arguments.next() {
        let text = argument.to_str().unwrap_or_default();
        let (name, joined) = text.split_once('=').map_or((text, None), |(a, b)| (a, Some(b)));
        let mut path = || {
            let value = joined.map(OsString::from).or_else(|| arguments.next());
            value.map(PathBuf::from).ok_or_else(|| format!("{name} needs a path"))
        };
        match name {
            "--out" => options.out = Some(path()?),
            "--with" => options.with.push(path()?),
            "--help" | "-h" => return Ok(None),
            _ => options.cargo.push(argument),
        }
    }
    Ok(Some(options))
}

/// Runs cargo, and returns its report of each thing that it made.
fn build(arguments: &[OsString]) -> Outcome<Vec<Value>> {
    let has_profile = (arguments.iter().filter_map(|argument| argument.to_str()))
        .any(|text| text.starts_with("--profile") || text == "--release" || text == "-r");
    let output = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["build", "--target", TARGET, "--message-format=json-render-diagnostics"])
        .args((!has_profile).then_some("--release"))
        .args(arguments)
        .stderr(Stdio::inherit())
        .output()
        .map_err(|error| format!("cannot run cargo: {error}"))?;
    if !output.status.success() {
        return Err("cargo could not build the game".into());
    }
    let lines = String::from_utf8_lossy(&output.stdout);
    let messages = lines.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    Ok(messages.filter(|message| message["reason"] == "compiler-artifact").collect())
}

fn package_of(artifact: &Value) -> PathBuf {
    Path::new(artifact["manifest_path"].as_str().unwrap_or_default()).with_file_name("")
}

fn name_of(artifact: &Value) -> &str {
    artifact["target"]["name"].as_str().unwrap_or_default()
}

fn pack(options: &Options) -> Outcome<String> {
    let artifacts = build(&options.cargo)?;
    let games: Vec<_> = (artifacts.iter())
        .filter_map(|artifact| Some((artifact, Path::new(artifact["executable"].as_str()?))))
        .collect();
    let &[(game, wasm)] = &games[..] else {
        let count = games.len();
        return Err(
            format!("cargo made {count} programs; choose one with --example or --bin").into()
        );
    };
    let library = |name| {
        let found = artifacts.iter().find(|a| name_of(a) == name && a["executable"].is_null());
        found.map(package_of).ok_or_else(|| format!("the game does not depend on {name}"))
    };
    let (web, miniquad) = (library("allegretto")?.join("src/platform/web"), library("miniquad")?);
    let out = options.out.clone().unwrap_or_else(|| {
        let built = wasm.ancestors().find(|folder| folder.ends_with(TARGET)).unwrap_or(wasm);
        built.with_file_name("web").join(name_of(game))
    });

    fs::create_dir_all(&out).map_err(|error| format!("cannot make {}: {error}", out.display()))?;
    let out = out.canonicalize()?;
    copy(wasm, &out.join("game.wasm"))?;
    copy(&miniquad.join("js/gl.js"), &out.join("gl.js"))?;
    copy(&web.join("js"), &out.join("allegretto"))?;
    let assets = Some(package_of(game).join("assets")).filter(|assets| assets.is_dir());
    let own_page = options.with.iter().any(|path| path.ends_with("index.html"));
    let page = (!own_page).then(|| web.join("index.html"));
    for path in page.iter().chain(&assets).chain(&options.with) {
        let name = path.file_name().ok_or_else(|| format!("{} has no name", path.display()))?;
        copy(path, &out.join(name))?;
    }
    let out = out.display();
    Ok(format!("Built {out}\nServe it with any web server: python3 -m http.server -d \"{out}\""))
}

fn copy(from: &Path, to: &Path) -> Outcome {
    let failed = |error| format!("cannot copy {} to {}: {error}", from.display(), to.display());
    let source = from.canonicalize().map_err(failed)?;
    if to == source {
        // Copying a file onto itself would empty it.
        return Ok(());
    } else if to.starts_with(&source) {
        return Err(failed(std::io::Error::other("the one is inside the other")).into());
    }
    if source.is_dir() {
        fs::create_dir_all(to).map_err(failed)?;
        for entry in fs::read_dir(from).map_err(failed)? {
            let name = entry.map_err(failed)?.file_name();
            copy(&from.join(&name), &to.join(name))?;
        }
        return Ok(());
    }
    // Not `fs::copy`, which would carry a read-only source's permissions over to the next build.
    Ok(fs::read(from).and_then(|bytes| fs::write(to, bytes)).map_err(failed)?)
}
