//! Another program on the desktop, which speaks the X protocol itself.

use crate::support::{Desktop, wait_for};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{Atom, ConnectionExt, Window, WindowClass};
use x11rb::rust_connection::RustConnection;

pub struct Neighbour {
    pub conn: RustConnection,
    pub root: Window,
    pub window: Window,
}

impl Neighbour {
    pub fn on(desktop: &Desktop) -> Neighbour {
        let (conn, screen) = x11rb::connect(Some(desktop.display())).unwrap();
        let (root, window) = (conn.setup().roots[screen].root, conn.generate_id().unwrap());
        let plain = Default::default();
        conn.create_window(0, window, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &plain)
            .unwrap();
        Neighbour { conn, root, window }
    }

    pub fn atom(&self, name: &str) -> Atom {
        self.conn.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
    }

    pub fn own(&self, selection: &str) {
        let selection = self.atom(selection);
        self.conn.set_selection_owner(self.window, selection, 0u32).unwrap().check().unwrap();
    }

    pub fn owner(&self, selection: &str) -> Window {
        self.conn.get_selection_owner(self.atom(selection)).unwrap().reply().unwrap().owner
    }

    /// Waits for an event that `wanted` makes something of, and drops those before it.
    #[track_caller]
    pub fn wait<T>(&self, what: &str, wanted: impl Fn(Event) -> Option<T>) -> T {
        self.conn.flush().unwrap();
        wait_for(what, || {
            std::iter::from_fn(|| self.conn.poll_for_event().unwrap()).find_map(&wanted)
        })
    }
}
