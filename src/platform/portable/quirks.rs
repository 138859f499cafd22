//! What is particular to each system's feed.

/// How one system's feed differs from another's.
#[derive(Clone, Copy)]
pub(in crate::platform) struct Quirks {
    /// A key's text comes before its down.
    pub char_first: bool,
    /// What one notch of the wheel reads, right and up.
    pub notch: (f32, f32),
    /// How many times each raw motion is reported under a grab.
    pub raw_copies: u8,
    /// Entering the window reports an up for the button that is held.
    pub up_on_enter: bool,
    /// The loop may sleep inside a frame.
    pub can_sleep: bool,
    /// A grab pins and hides the pointer, so that only deltas come, in the units of drawing.
    pub grab_pins: bool,
    /// Command shortcuts come with their letter, and keys that type nothing with a private code.
    pub false_text: bool,
    /// Asks the system whether the window has the focus, where the feed reports false losses.
    pub has_focus: Option<fn() -> bool>,
}

impl Quirks {
    pub const PLAIN: Quirks = Quirks {
        char_first: false,
        notch: (1.0, 1.0),
        raw_copies: 1,
        up_on_enter: false,
        can_sleep: true,
        grab_pins: false,
        false_text: false,
        has_focus: None,
    };

    #[cfg(target_os = "linux")]
    pub const X11: Quirks = Quirks {
        char_first: true,
        notch: (-1.0, 1.0),
        raw_copies: 3,
        up_on_enter: true,
        ..Quirks::PLAIN
    };

    /// Compositors count a notch as 10 or 15; wlroots and KDE as 15.
    #[cfg(target_os = "linux")]
    pub const WAYLAND: Quirks = Quirks { notch: (15.0, 15.0), grab_pins: true, ..Quirks::PLAIN };

    /// macOS, where every move of the window reads as a loss of the focus.
    #[cfg(any(target_os = "macos", test))]
    pub const fn macos(has_focus: fn() -> bool) -> Quirks {
        Quirks {
            notch: (-10.0, 10.0),
            // The display's own clock starts each frame, at whatever rate it has.
            can_sleep: false,
            grab_pins: true,
            false_text: true,
            has_focus: Some(has_focus),
            ..Quirks::PLAIN
        }
    }
}
