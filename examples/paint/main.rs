//! A small paint program. Every motion is an event, so a fast stroke keeps its shape, and no clock
//! runs. `tool.rs` takes the events; start there.
//!
//! It keeps `painting.png` in the working directory, or in a browser in the page's storage.
//! Work that was neither saved nor discarded is kept with the user's settings, and comes back. Of two
//! copies in one folder, the last to close keeps its work.

mod canvas;
mod files;
mod picture;
mod tool;

use allegretto::Storage;
use allegretto::prelude::*;

/// Each folder has a painting of its own, and so a draft of its own.
fn drafts() -> Storage {
    let folder = std::env::current_dir().unwrap_or_default();
    let bytes = folder.as_os_str().as_encoded_bytes().iter();
    let key = bytes.fold(0_u32, |sum, &byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
    Storage::new(&format!("allegretto-paint-{key:08x}"))
}

fn main() -> Result<(), allegretto::Error> {
    allegretto::run(Window::new("paint", 640, 480), async |mut events| {
        let mut picture = picture::Picture::new()?;
        let (here, drafts) = (Storage::in_folder(""), drafts());
        let mut tool = tool::Tool::new(&mut events, here, drafts);
        while !tool.quit {
            match events.next().await {
                Event::Redraw(_) => picture.draw(&tool, &events),
                event => tool.handle(&event, &mut events),
            }
        }
        Ok(())
    })
}
