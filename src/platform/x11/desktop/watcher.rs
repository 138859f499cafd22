//! The thread that follows what the desktop does to the window, so that the game never has to ask.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::randr::{ConnectionExt, NotifyMask};
use x11rb::protocol::xproto::ConnectionExt as _;
use x11rb::protocol::xproto::{Atom, AtomEnum, EventMask, Window};

use super::drag::Drag;
use super::geometry::{Geometry, States, read_area};
use super::monitors;
use super::settings::Settings;
use crate::event::port::Sink;
use crate::event::{Input, Monitor};
use crate::platform::clipboard::worker::Worker;
use crate::platform::x11::hang_up;
use crate::platform::x11::link::{Link, Result};
use crate::sync::lock;

/// What a desktop that says nothing of double clicks gets, as on any other system.
const USUAL_CLICKS: (Duration, f32) = (Duration::from_millis(500), 4.0);

static DROPS: Worker = Worker::new();

/// What the watcher shares with the game's thread. The watcher holds it for no round trip.
pub(super) struct Known {
    pub geometry: Geometry,
    pub monitors: Vec<Monitor>,
    /// The last drop's files, until macroquad is told of them.
    pub dropped: Vec<PathBuf>,
    /// Until then the manager may unmap the window for a moment, to change its frame.
    pub reframing_until: Instant,
}

impl Known {
    pub fn current_monitor(&self) -> Option<usize> {
        monitors::showing(&self.monitors, self.geometry.area.0, self.geometry.area.1)
    }
}

struct Watcher {
    link: Arc<Link>,
    window: Window,
    sink: Arc<dyn Sink>,
    known: Arc<Mutex<Known>>,
    /// Pixels to one of macroquad's units, which stays as it was at the start.
    unit: f32,
    settings: Settings,
    mapped: bool,
    visible: bool,
    drag: Option<Drag>,
}

/// The thread ends when the link's mailbox is destroyed.
pub(super) fn start(
    link: Arc<Link>,
    window: Window,
    sink: Arc<dyn Sink>,
    unit: f32,
) -> Result<Arc<Mutex<Known>>> {
    for watched in [window, link.root] {
        link.watch(watched, EventMask::STRUCTURE_NOTIFY | EventMask::PROPERTY_CHANGE)?;
    }
    if link.conn.randr_query_version(1, 5).is_ok() {
        let changes =
            NotifyMask::SCREEN_CHANGE | NotifyMask::CRTC_CHANGE | NotifyMask::OUTPUT_CHANGE;
        link.conn.randr_select_input(link.root, changes)?;
    }
    let geometry = Geometry::new(&link, window)?;
    let (monitors, dropped, reframing_until) = (Vec::new(), Vec::new(), Instant::now());
    let known = Arc::new(Mutex::new(Known { geometry, monitors, dropped, reframing_until }));
    let mut watcher = Watcher {
        link,
        window,
        sink,
        known: known.clone(),
        unit,
        settings: Settings { scale: unit, click_interval: None, click_distance: None },
        // A window that the manager has yet to show does not count as hidden.
        mapped: true,
        visible: true,
        drag: None,
    };
    watcher.read_settings()?;
    watcher.read_states()?;
    std::thread::Builder::new().name("allegretto-desk".into()).spawn(move || watcher.run())?;
    Ok(known)
}

impl Watcher {
    fn run(&mut self) {
        while let Ok(event) = self.link.conn.flush().and_then(|()| self.link.conn.wait_for_event())
        {
            if matches!(event, Event::DestroyNotify(gone) if gone.window == self.link.mailbox) {
                return;
            }
            // A window that an event names may be gone by now.
            let _ = self.handle(event);
        }
    }

    fn handle(&mut self, event: Event) -> Result<()> {
        let (atoms, ours, root) = (self.link.atoms, self.window, self.link.root);
        let settings = [AtomEnum::RESOURCE_MANAGER.into(), atoms._XSETTINGS_SETTINGS];
        match event {
            Event::ConfigureNotify(moved) if moved.window == ours => self.read_area()?,
            Event::ReparentNotify(moved) if moved.window == ours => self.read_area()?,
            Event::MapNotify(shown) if shown.window == ours => self.set_mapped(true),
            Event::UnmapNotify(_) if Instant::now() < lock(&self.known).reframing_until => {}
            Event::UnmapNotify(hidden) if hidden.window == ours => self.set_mapped(false),
            // A server that shuts down destroys the windows first, but answers nothing more.
            Event::DestroyNotify(gone) if gone.window == ours => {
                match self.link.conn.get_input_focus().map(|request| request.reply()) {
                    Ok(Ok(_)) => hang_up::announce_destroyed(),
                    _ => hang_up::announce(),
                }
            }
            Event::DestroyNotify(gone) => self.end_drag(gone.window),
            Event::PropertyNotify(change) if change.atom == atoms._NET_WM_STATE => {
                self.read_states()?
            }
            Event::PropertyNotify(change) if settings.contains(&change.atom) => {
                self.read_settings()?
            }
            Event::ClientMessage(new) if new.type_ == atoms.MANAGER => self.read_settings()?,
            Event::ClientMessage(drag) if drag.window == self.link.mailbox => {
                self.follow_drag(drag.type_, drag.data.as_data32())?;
            }
            Event::ConfigureNotify(changed) if changed.window == root => self.read_monitors()?,
            Event::RandrNotify(_) | Event::RandrScreenChangeNotify(_) => self.read_monitors()?,
            _ => {}
        }
        Ok(())
    }

    fn read_area(&mut self) -> Result<()> {
        let area = read_area(&self.link, self.window)?;
        lock(&self.known).geometry.area = area;
        Ok(())
    }

    fn read_monitors(&mut self) -> Result<()> {
        let monitors = monitors::list(&self.link, self.settings.scale)?;
        lock(&self.known).monitors = monitors;
        Ok(())
    }

    fn read_states(&mut self) -> Result<()> {
        let states = States::read(&self.link, self.window);
        lock(&self.known).geometry.follow(&self.link, states)?;
        self.set_mapped(self.mapped);
        Ok(())
    }

    /// GNOME leaves a minimised window mapped.
    fn set_mapped(&mut self, mapped: bool) {
        self.mapped = mapped;
        let visible = mapped && !lock(&self.known).geometry.states.minimised;
        if std::mem::replace(&mut self.visible, visible) != visible {
            self.sink.push(Input::Visible(visible));
        }
    }

    fn read_settings(&mut self) -> Result<()> {
        let new = Settings::read(&self.link);
        let old = std::mem::replace(&mut self.settings, new);
        self.read_monitors()?;
        if new != old {
            let distance = new.click_distance.map_or(USUAL_CLICKS.1, |it| it as f32 / self.unit);
            let interval = new.click_interval.unwrap_or(USUAL_CLICKS.0);
            self.sink.push(Input::DoubleClickLimits(interval, distance));
        }
        if new.scale != old.scale {
            self.sink.push(Input::Scale(new.scale));
        }
        Ok(())
    }

    fn follow_drag(&mut self, kind: Atom, data: [u32; 5]) -> Result<()> {
        let (link, source, window) = (self.link.clone(), data[0], self.window);
        let current = |drag: &mut Drag| drag.source == source;
        if kind == link.atoms.XdndEnter {
            if self.drag.replace(Drag::enter(&link, data)).is_some() {
                self.sink.push(Input::DragLeft);
            }
        } else if kind == link.atoms.XdndLeave {
            self.end_drag(source);
        } else if let Some(drag) =
            self.drag.take_if(|it| kind == link.atoms.XdndDrop && current(it))
        {
            let (sink, known) = (self.sink.clone(), self.known.clone());
            DROPS.start(move || match drag.finish(window, data[2]) {
                Some(dropped) => {
                    lock(&known).dropped = dropped.files.iter().map(|it| it.path.clone()).collect();
                    sink.push_raw(sink.now(), dropped.into());
                }
                None => sink.push(Input::DragLeft),
            });
        } else if let Some(drag) = self.drag.as_mut().filter(|drag| drag.source == source)
            && let Some(place) = drag.moved(&link, window, data[2], self.unit)?
        {
            self.sink.push(Input::DragOver(place));
        }
        Ok(())
    }

    fn end_drag(&mut self, source: Window) {
        if self.drag.take_if(|drag| drag.source == source).is_some() {
            self.sink.push(Input::DragLeft);
        }
    }
}
