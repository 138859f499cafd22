//! The clipboard, by the selection protocol of the ICCCM.
//!
//! `arboard` serves the other desktops. On X11 it cannot hand out more than one request holds, which
//! is 16 MB, and drops a transfer that pauses for 10 ms.

mod fetch;
mod owner;

use std::sync::{Arc, Mutex};

use x11rb::CURRENT_TIME;
use x11rb::protocol::xproto::AtomEnum;

use super::link::Link;
use crate::sync::lock;
pub(super) use fetch::{decode, fetch};
use owner::Owner;

static OWNER: Mutex<Option<Arc<Owner>>> = Mutex::new(None);

fn own_text() -> Option<String> {
    let owner = lock(&OWNER).clone()?;
    owner.text()
}

/// It waits for as long as the owner may still answer.
pub(in crate::platform) fn read() -> Option<String> {
    own_text().or_else(|| {
        let link = Link::open().ok()?;
        let atoms = &link.atoms;
        for target in [atoms.UTF8_STRING, atoms.UTF8_TEXT, AtomEnum::STRING.into()] {
            if let Some(data) = fetch(&link, atoms.CLIPBOARD, target, CURRENT_TIME).ok()? {
                return decode(&link, data);
            }
        }
        None
    })
}

pub(in crate::platform) fn write(text: String) {
    let owner = lock(&OWNER).clone();
    if let Some(owner) = owner.or_else(|| Owner::start().ok()) {
        let _ = owner.offer(text);
        *lock(&OWNER) = Some(owner);
    }
}

/// Lets the desktop's clipboard manager copy our text, which would otherwise end with the process.
pub(in crate::platform) fn hand_over() -> Option<()> {
    own_text()?;
    let link = Link::open().ok()?;
    fetch(&link, link.atoms.CLIPBOARD_MANAGER, link.atoms.SAVE_TARGETS, CURRENT_TIME).ok().map(drop)
}
