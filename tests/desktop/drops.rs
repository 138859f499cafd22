//! Drags from another program onto an idle window.

use crate::game;
use crate::neighbour::Neighbour;
use crate::support::{Desktop, Driver, Session};
use serde_json::{Value, json};
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt as _, EventMask, PropMode, SELECTION_NOTIFY_EVENT,
    SelectionNotifyEvent,
};
use x11rb::wrapper::ConnectionExt as _;

/// The source's side of XDND.
struct Drag<'a> {
    source: Neighbour,
    game: &'a Session,
}

impl Drag<'_> {
    fn enter<'a>(game: &'a Session, kinds: &[&str]) -> Drag<'a> {
        let drag = Drag { source: Neighbour::on(&game.desktop), game };
        let Neighbour { conn, window, .. } = &drag.source;
        drag.source.own("XdndSelection");
        let mut kinds = Vec::from_iter(kinds.iter().map(|kind| drag.source.atom(kind)));
        let list = drag.source.atom("XdndTypeList");
        conn.change_property32(PropMode::REPLACE, *window, list, AtomEnum::ATOM, &kinds).unwrap();
        let flags = 5 << 24 | u32::from(kinds.len() > 3);
        kinds.resize(3, 0);
        drag.send("XdndEnter", [flags, kinds[0], kinds[1], kinds[2]]);
        drag
    }

    fn send(&self, kind: &str, [a, b, c, d]: [u32; 4]) {
        let (target, data) = (self.game.window as u32, [self.source.window, a, b, c, d]);
        let message = ClientMessageEvent::new(32, target, self.source.atom(kind), data);
        self.source
            .conn
            .send_event(false, target, EventMask::NO_EVENT, message)
            .unwrap()
            .check()
            .unwrap();
    }

    /// Whether the window's answer says yes.
    fn answer(&self, kind: &str) -> bool {
        let atom = self.source.atom(kind);
        self.source.wait(kind, |event| match event {
            Event::ClientMessage(it) if it.type_ == atom => Some(it.data.as_data32()[1] & 1 == 1),
            _ => None,
        })
    }

    /// Whether the window would take a drop at this pixel of it.
    fn move_to(&self, x: i32, y: i32) -> bool {
        let area = self.game.area();
        let place = ((area.x + x) << 16 | (area.y + y)) as u32;
        self.send("XdndPosition", [0, place, 0, self.source.atom("XdndActionCopy")]);
        self.answer("XdndStatus")
    }

    /// Lets go, and hands over `data`, which the window has to ask for as this kind.
    fn let_go(&self, kind: &str, data: &str) {
        self.send("XdndDrop", [0; 4]);
        let asked = self.source.wait("a request for the data", |event| match event {
            Event::SelectionRequest(request) => Some(request),
            _ => None,
        });
        assert_eq!(asked.target, self.source.atom(kind));
        let (conn, requestor, property) = (&self.source.conn, asked.requestor, asked.property);
        conn.change_property8(
            PropMode::REPLACE,
            requestor,
            property,
            asked.target,
            data.as_bytes(),
        )
        .unwrap();
        let answer = SelectionNotifyEvent {
            response_type: SELECTION_NOTIFY_EVENT,
            sequence: 0,
            time: asked.time,
            requestor,
            selection: asked.selection,
            target: asked.target,
            property,
        };
        conn.send_event(false, requestor, EventMask::NO_EVENT, answer).unwrap().check().unwrap();
    }
}

fn through(game: &Session, kind: &str) -> Vec<Value> {
    game.log().take_through(kind, |line| line["type"] == kind).of("dr").0
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn files_arrive_at_once_with_their_place_and_reach_macroquad_too() {
    let desktop = Desktop::start();
    desktop.run("sh", &["-c", "echo 'Xft.dpi: 192' | xrdb -nocpp -merge"]);
    let game = game::start_on(desktop, &[]);
    let folder = tempfile::tempdir().unwrap();
    let (file, folder) = (folder.path().join("a é.png"), folder.path().display());
    std::fs::write(&file, "picture").unwrap();
    let drag = Drag::enter(&game, &["a", "UTF8_STRING", "c", "text/uri-list"]);
    assert!(drag.move_to(20, 40) && drag.move_to(100, 60));
    drag.let_go("text/uri-list", &format!("file://{folder}/a%20%C3%A9.png\r\nfile://{folder}\r\n"));
    assert!(drag.answer("XdndFinished"));
    let paths = json!([file, folder.to_string()]);
    let expected = [
        json!({ "type": "drag_enter", "at": [10.0, 20.0] }),
        json!({ "type": "drag_move", "at": [50.0, 30.0] }),
        json!({ "type": "drop", "at": [50.0, 30.0], "paths": paths, "text": null }),
    ];
    assert_eq!(through(&game, "drop"), expected);
    game.log().wait("macroquad's files", |line| line["files"] == json!([file]));
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn text_and_links_arrive_as_text() {
    let game = game::start(&[]);
    for (kind, data, text) in
        [("UTF8_STRING", "Gęś\n", "Gęś\n"), ("text/uri-list", "about:blank\r\n", "about:blank")]
    {
        let drag = Drag::enter(&game, &[kind]);
        assert!(drag.move_to(5, 5));
        drag.let_go(kind, data);
        assert_eq!(through(&game, "drop")[1]["text"], text);
    }
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn a_drag_ends_when_it_leaves_or_its_source_dies() {
    let game = game::start(&[]);
    assert!(!Drag::enter(&game, &["image/x-unknown"]).move_to(5, 5));
    for last_message in [Some("XdndLeave"), Some("XdndDrop"), None] {
        let drag = Drag::enter(&game, &["text/uri-list"]);
        assert!(drag.move_to(5, 5));
        last_message.inspect(|kind| drag.send(kind, [0; 4]));
        // Only the one that leaves lives on.
        let _source = (last_message == Some("XdndLeave")).then_some(drag);
        assert_eq!(through(&game, "drag_leave").len(), 2, "{last_message:?}");
    }
}

#[test]
#[ignore = "needs Xvfb: run tests/run"]
fn the_portable_backend_reports_dropped_files() {
    let game = game::start(&["--portable"]);
    let file = tempfile::NamedTempFile::new().unwrap();
    let drag = Drag::enter(&game, &["UTF8_STRING"]);
    assert!(drag.move_to(5, 5));
    drag.let_go("UTF8_STRING", file.path().to_str().unwrap());
    assert_eq!(game.log().wait_type("drop")["paths"], json!([file.path()]));
}
