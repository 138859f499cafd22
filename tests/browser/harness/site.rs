//! A packed game, and a web server for it on a free port of localhost.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{LazyLock, Mutex, PoisonError};

use super::Bridge;
use crate::support::cargo;

/// The packing command, for a quick build in this test's target folder.
pub fn pack() -> Command {
    static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
        let build =
            ["build", "--package=allegretto-web", "--message-format=json-render-diagnostics"];
        cargo::executable(in_this_project(env!("CARGO")).args(build))
    });
    let mut command = in_this_project(&*PROGRAM);
    command.args(["--profile", "dev"]);
    command
}

fn in_this_project(program: impl AsRef<Path>) -> Command {
    let mut command = Command::new(program.as_ref());
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    command.current_dir(env!("CARGO_MANIFEST_DIR")).env("CARGO_TARGET_DIR", target);
    command
}

const BLANK: &str = "<!doctype html><head><title>blank</title><link rel=icon href=data:,></head>";

pub struct Site {
    folder: PathBuf,
    /// In place of the folder's. `None` is a missing file.
    files: BTreeMap<String, Option<Vec<u8>>>,
    bridge: Option<Bridge>,
    /// The second half of `game.wasm` waits for this.
    gate: Option<Mutex<Receiver<()>>>,
}

impl Site {
    pub fn of(folder: &Path) -> Site {
        let site = Site { folder: folder.into(), files: BTreeMap::new(), bridge: None, gate: None };
        site.with("blank.html", BLANK)
    }

    pub fn blank() -> Site {
        Site::of(Path::new(env!("CARGO_TARGET_TMPDIR"))).with("index.html", BLANK)
    }

    /// A portal: a page with a search box that has the focus, and far below it this game, in a
    /// frame from another site.
    pub fn portal(game: Site) -> Site {
        let game = game.serve().replace("127.0.0.1", "localhost");
        let body = format!(
            "<body style='margin: 0; height: 5000px'><input id=search autofocus>
            <iframe id=frame src='{game}' allow=fullscreen width=400 height=300
                style='position: absolute; left: 0; top: 2000px; border: 0'></iframe>
            <input id=comment style='position: absolute; top: 2320px'>"
        );
        Site::blank().with("index.html", format!("{BLANK}{body}"))
    }

    pub fn probe() -> Site {
        Site::example("browser_probe", "")
    }

    pub fn example(name: &str, features: &str) -> Site {
        static PACKED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("web-{name}-{features}"));
        let mut packed = PACKED.lock().unwrap_or_else(PoisonError::into_inner);
        if !packed.contains(&folder) {
            let mut pack = pack();
            pack.args(cargo::selection(name)).args(["--features", features, "--out"]).arg(&folder);
            let output = pack.output().unwrap();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            packed.push(folder.clone());
        }
        Site::of(&folder)
    }

    pub fn event_log(options: &[&str]) -> Site {
        Site::example("browser_log", "").with("options", options.join(" "))
    }

    /// Serves this in place of the folder's file.
    pub fn with(mut self, name: &str, content: impl Into<Vec<u8>>) -> Site {
        self.files.insert(name.into(), Some(content.into()));
        self
    }

    pub fn without(mut self, name: &str) -> Site {
        self.files.insert(name.into(), None);
        self
    }

    /// Sends half of `game.wasm`, and the rest once the sender is dropped.
    pub fn gated(self) -> (Site, Sender<()>) {
        let (sender, receiver) = mpsc::channel();
        (Site { gate: Some(receiver.into()), ..self }, sender)
    }

    /// Puts HTML at the start of the page's body.
    pub fn with_html(self, html: &str) -> Site {
        let page = std::fs::read_to_string(self.folder.join("index.html")).unwrap();
        self.with("index.html", page.replace("<body>", &format!("<body>{html}")))
    }

    /// As [`serve`](Self::serve), with a way into each of its pages.
    pub fn serve_bridged(self) -> (Bridge, String) {
        let bridge = Bridge::default();
        (bridge.clone(), Site { bridge: Some(bridge), ..self }.serve())
    }

    /// Serves until the tests end, and returns the page's address.
    pub fn serve(self) -> String {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}/index.html", listener.local_addr().unwrap());
        std::thread::spawn(move || {
            // The browser opens connections that it never uses.
            std::thread::scope(|scope| {
                for stream in listener.incoming().flatten() {
                    scope.spawn(|| self.answer(stream));
                }
            });
        });
        address
    }

    fn answer(&self, mut stream: TcpStream) -> Option<()> {
        let mut reader = BufReader::new(&stream);
        let lines = (&mut reader).lines().map_while(Result::ok);
        let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        let name = request.first()?.split(' ').nth(1)?.trim_start_matches('/');
        let body = match (&self.bridge, name.strip_prefix("bridge/")) {
            (Some(bridge), Some(call)) => {
                let length = request.iter().find_map(|line| line.strip_prefix("Content-Length: "));
                let sent = serde_json::from_reader(reader.take(length?.parse().ok()?)).ok()?;
                Some(bridge.answer(call, sent).to_string().into())
            }
            _ => self.file(name),
        };
        let kind = match name.rsplit('.').next()? {
            "html" => "text/html; charset=utf-8",
            "js" => "text/javascript",
            // Even for `game.wasm`, as some hosts have it.
            _ => "application/octet-stream",
        };
        let status = if body.is_some() { "200 OK" } else { "404 Not Found" };
        let body = body.unwrap_or_default();
        let length = body.len();
        let head = format!(
            "HTTP/1.0 {status}\r\nConnection: close\r\nContent-Type: {kind}\r\nContent-Length: {length}\r\n\r\n"
        );
        let (first, second) = body.split_at(length.div_ceil(2));
        stream.set_nodelay(true).ok()?;
        stream.write_all(&[head.as_bytes(), first].concat()).ok()?;
        if let (Some(gate), "game.wasm") = (&self.gate, name) {
            let _ = gate.lock().unwrap().recv();
        }
        stream.write_all(second).ok()
    }

    fn file(&self, name: &str) -> Option<Vec<u8>> {
        let own = self.files.get(name).cloned();
        let file = own.unwrap_or_else(|| std::fs::read(self.folder.join(name)).ok())?;
        if self.bridge.is_none() || !name.ends_with(".html") {
            return Some(file);
        }
        let head = concat!("<head><script>", include_str!("bridge.js"), "</script>");
        Some(String::from_utf8_lossy(&file).replacen("<head>", head, 1).into())
    }
}
