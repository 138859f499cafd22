//! The refresh rate of the monitor that the window is on.

use std::time::Duration;

use x11_dl::xrandr::Xrandr;

use super::connection::{Connection, slice};
use crate::event::Time;

/// A window that is being dragged moves at every frame, and asking takes several round trips.
const ASK_EVERY: Duration = Duration::from_millis(500);

pub(super) struct Refresh {
    randr: Option<Xrandr>,
    period: Option<Duration>,
    stale: bool,
    ask_after: Time,
}

impl Refresh {
    pub fn new() -> Refresh {
        Refresh { randr: Xrandr::open().ok(), period: None, stale: true, ask_after: Time::ZERO }
    }

    pub fn period(&mut self, x: &Connection, moved: bool, now: Time) -> Option<Duration> {
        self.stale |= moved;
        if self.stale && now >= self.ask_after {
            (self.stale, self.ask_after) = (false, now + ASK_EVERY);
            self.period = self.randr.as_ref().and_then(|randr| ask(randr, x));
        }
        self.period
    }
}

fn ask(randr: &Xrandr, x: &Connection) -> Option<Duration> {
    let (window, pointer) = (x.attributes(x.window), x.pointer());
    let centre_x = pointer.root.0 - pointer.window.0 + window.width / 2;
    let centre_y = pointer.root.1 - pointer.window.1 + window.height / 2;
    // SAFETY: the display is open. Each reply is checked for null, read within the counts that it
    // states, and not used after it is freed.
    let (clock, dots) = unsafe {
        if (randr.XRRQueryExtension)(x.display, &mut 0, &mut 0) == 0 {
            return None;
        }
        let screen = (randr.XRRGetScreenResourcesCurrent)(x.display, x.root).as_mut()?;
        let mode = slice(screen.crtcs, screen.ncrtc).iter().find_map(|&crtc| {
            let crtc = (randr.XRRGetCrtcInfo)(x.display, screen, crtc).as_mut()?;
            let shows = (crtc.x..crtc.x + crtc.width as i32).contains(&centre_x)
                && (crtc.y..crtc.y + crtc.height as i32).contains(&centre_y);
            let mode = shows.then_some(crtc.mode);
            (randr.XRRFreeCrtcInfo)(crtc);
            mode
        });
        let mode = slice(screen.modes, screen.nmode).iter().find(|info| Some(info.id) == mode);
        let timing = mode
            .map(|mode| (mode.dotClock as f64, f64::from(mode.hTotal) * f64::from(mode.vTotal)));
        (randr.XRRFreeScreenResources)(screen);
        timing?
    };
    // Virtual displays report zeroes.
    (20.0..=1000.0).contains(&(clock / dots)).then(|| Duration::from_secs_f64(dots / clock))
}
