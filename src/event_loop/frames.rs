//! What a game can learn of its frames.

mod timing;

pub use timing::FrameTiming;

use super::Events;

impl<U> Events<U> {
    /// The display's period, when the frame of the last `Redraw` should show, and how many
    /// refreshes have been missed. It is `None` with no window.
    ///
    /// ```
    /// # use allegretto::prelude::*;
    /// let (events, _) = Events::<()>::simulated_with_display(Rate::hz(125)?);
    /// assert_eq!(events.frame_timing().unwrap().period.as_millis(), 8);
    /// # GameResult::Ok(())
    /// ```
    pub fn frame_timing(&self) -> Option<FrameTiming> {
        let pacer = &self.screen.as_ref()?.pacer;
        Some(FrameTiming {
            period: pacer.period(self.now()),
            shows_at: pacer.drawn.target,
            missed: pacer.missed,
            following: pacer.followed.is_some(),
        })
    }

    /// Plots the recent frames, ticks, input and the time from key to picture in the window's top
    /// left corner. Call it last in each `Redraw`. With no window it draws nothing.
    ///
    /// ```no_run
    /// # use allegretto::prelude::*;
    /// # async fn play(mut events: Events) {
    /// if let Event::Redraw(_) = events.next().await {
    ///     events.draw_overlay();
    /// }
    /// # }
    /// ```
    pub fn draw_overlay(&mut self) {
        if let Some(timing) = self.frame_timing()
            && let Some(screen) = self.screen.as_mut().filter(|screen| screen.backend.has_window())
        {
            screen.overlay.get_or_insert_default().draw(timing);
        }
    }
}
