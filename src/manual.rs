//! Compiles and runs the snippets of the README and the manual, as doc tests.

macro_rules! pages {
    ($($(#[$only:meta])* $name:ident $path:literal)*) => {
        $($(#[$only])* #[doc = include_str!($path)] mod $name {})*
    };
}

pages! {
    readme "../README.md"
    actions "../docs/actions.md"
    #[cfg(feature = "bindings")] bindings_file "../docs/bindings-file.md"
    browser "../docs/browser.md"
    frames "../docs/frames.md"
    from_macroquad "../docs/from-macroquad.md"
    gamepads "../docs/gamepads.md"
    input "../docs/input.md"
    input_buffer "../docs/input-buffer.md"
    #[cfg(feature = "bindings")] players "../docs/players.md"
    #[cfg(feature = "netplay")] netplay "../docs/netplay.md"
    queue "../docs/queue.md"
    #[cfg(feature = "replay")] replay "../docs/replay.md"
    sound "../docs/sound.md"
    storage "../docs/storage.md"
    testing "../docs/testing.md"
    #[cfg(feature = "text")] text_field "../docs/text-field.md"
    timers "../docs/timers.md"
    touch "../docs/touch.md"
    tutorial "../docs/tutorial.md"
    window "../docs/window.md"
}
