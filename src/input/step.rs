//! The steps by which all state changes.

use super::InputState;
use crate::event::{Dropped, Event, Preedit, Time};

/// One thing that a game learnt, or one change to its input state. The same steps always give the
/// same state, whether they come from devices or from a recording.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Step {
    // Recordings store the variants by their order, so a new one goes last.
    /// An event was taken, and had this time. A user event shows without its payload. Redraws are
    /// not steps.
    Event(Time, Event),
    /// The game is done with a tick, so the state ages. The queue makes one after each `Tick`; a
    /// [`Feed`](crate::Feed) need not.
    TickEnd,
    /// The game aged the state by hand.
    Age,
    /// What went down, went up or moved since the last tick is forgotten, as when the clock starts.
    Clear,
    /// The whole input state became this.
    Restore(Box<InputState>),
    /// A [`Layer`](crate::Layer) has this state.
    Layer(Box<SavedLayer>),
    /// The game read this from the clipboard.
    Clipboard(String),
    /// The text of the [`Event::Preedit`] that follows.
    Preedit(Preedit),
    /// The files or text of the [`Event::Drop`] that follows.
    Dropped(Box<Dropped>),
    /// The serialised payload of the [`Event::User`] that follows.
    User(Vec<u8>),
    /// A password is being typed (`true`), or no longer is.
    Secret(bool),
    /// A recorder starts or resumes, and will store every layer. One that remembers what was typed
    /// forgets it now.
    RecordingStart,
    /// The gamepad in this slot has this number of the system's, by which it is known when it comes
    /// back. It is told before the [`Event::PadConnected`].
    PadDevice(usize, u32),
}

impl Step {
    /// Whether this belongs to the event that follows it.
    pub(crate) fn is_content(&self) -> bool {
        matches!(self, Step::Preedit(_) | Step::Dropped(_) | Step::User(_))
    }
}

/// What [`Layer::save`](crate::Layer::save) gave.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SavedLayer {
    /// The layer's [name](crate::Layer::name).
    pub name: String,
    /// Tells layers of one name apart: they are numbered from 0, oldest first.
    pub index: u32,
    /// Its state.
    pub bytes: Vec<u8>,
}
