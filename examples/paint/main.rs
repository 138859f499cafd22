//! A small paint program. Every motion is an event, so a fast stroke keeps its shape, and no clock
//! runs. `tool.rs` takes the events; start there.
//!
//! It keeps `painting.png` in the working directory, or in a browser in the page's storage.

mod canvas;
mod files;
mod picture;
mod tool;

use allegretto::Storage;
use allegretto::prelude::*;

fn main() -> Result<(), allegretto::Error> {
    allegretto::run(Window::new("paint", 640, 480), async |mut events| {
        let mut picture = picture::Picture::new()?;
        let mut tool = tool::Tool::new(&mut events, Storage::in_folder(""));
        while !tool.quit {
            match events.next().await {
                Event::Redraw(_) => picture.draw(&tool, &events),
                event => tool.handle(&event, &mut events)?,
            }
        }
        Ok(())
    })
}
