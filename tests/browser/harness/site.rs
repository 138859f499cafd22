//! A packed game, and a web server for it on a free port of localhost.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};

use crate::support::{cargo, example};

/// The packing command, for a quick build in this test's target folder.
pub fn pack() -> Command {
    let mut command = Command::new(example("allegretto-web", &[]));
    command
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap())
        .args(["--profile", "dev"]);
    command
}

pub struct Site {
    folder: PathBuf,
    files: BTreeMap<String, Vec<u8>>,
}

impl Site {
    pub fn of(folder: &Path) -> Site {
        Site { folder: folder.into(), files: BTreeMap::new() }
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
        self.files.insert(name.into(), content.into());
        self
    }

    /// Puts HTML at the start of the page's body.
    pub fn with_html(self, html: &str) -> Site {
        let page = std::fs::read_to_string(self.folder.join("index.html")).unwrap();
        self.with("index.html", page.replace("<body>", &format!("<body>{html}")))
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
        let lines = BufReader::new(&stream).lines().map_while(Result::ok);
        let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        let name = request.first()?.split(' ').nth(1)?.trim_start_matches('/');
        let kind = match name.rsplit('.').next()? {
            "html" => "text/html",
            "js" => "text/javascript",
            "wasm" => "application/wasm",
            _ => "application/octet-stream",
        };
        let body = self.files.get(name).cloned();
        let body = body.or_else(|| std::fs::read(self.folder.join(name)).ok());
        let status = if body.is_some() { "200 OK" } else { "404 Not Found" };
        write!(stream, "HTTP/1.0 {status}\r\nContent-Type: {kind}\r\n\r\n").ok()?;
        stream.write_all(&body?).ok()
    }
}
