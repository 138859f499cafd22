//! The clipboard. A queue with no window has one of its own.

use super::Events;

impl<U> Events<U> {
    /// The text on the system's clipboard, if there is any. It waits at most half a second for the
    /// program that has it, except in miniquad's Wayland window. A recording keeps the answer, and
    /// a replay gives it again.
    ///
    /// ```
    /// # use allegretto::prelude::*;
    /// let mut events: Events = Events::headless();
    /// events.set_clipboard("level 3");
    /// assert_eq!(events.clipboard().as_deref(), Some("level 3"));
    /// ```
    pub fn clipboard(&mut self) -> Option<String> {
        self.clipboard_with(|text| text)
    }

    /// What `keep` makes of the clipboard's text. A recording holds only that, so the rest of the
    /// clipboard stays private. In a replay `keep` is given its own earlier result.
    pub fn clipboard_with(&mut self, keep: impl FnOnce(String) -> String) -> Option<String> {
        let Events { screen, queue, clipboard, .. } = self;
        let read = || match screen.as_mut().filter(|screen| screen.backend.has_window()) {
            Some(screen) => screen.backend.clipboard().unwrap_or_default(),
            None => clipboard.clone().unwrap_or_default(),
        };
        Some(queue.clipboard(read, keep)).filter(|text| !text.is_empty())
    }

    /// Puts text on the system's clipboard, without its NUL characters. A replay leaves the
    /// player's clipboard alone.
    pub fn set_clipboard(&mut self, text: &str) {
        if self.is_playing() {
            return;
        }
        let text = text.replace('\0', "");
        match self.real_backend() {
            Some(backend) => backend.set_clipboard(&text),
            None => self.clipboard = Some(text),
        }
    }
}
