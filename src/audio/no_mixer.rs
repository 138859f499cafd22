//! The mixer of a build without the feature `audio`: it cannot be opened, so nothing plays.

use super::{Change, Play, Sound};

pub(super) struct Frame {
    pub left: f32,
    pub right: f32,
}

/// With no decoder, every file is a sound of no length.
pub(super) fn decode(_: &[u8]) -> Result<Sound, String> {
    Sound::new(44_100, [].into())
}

pub(super) enum Mixer {}

impl Mixer {
    pub fn open() -> Result<Mixer, String> {
        Err("allegretto was built without its feature `audio`".into())
    }

    pub fn play(&self, _: &Sound, _: Play) -> Option<Playing> {
        match *self {}
    }

    pub fn set_volume(&self, _: f32) {}

    pub fn change_all(&self, _: Change) {}
}

#[derive(Clone)]
pub(super) enum Playing {}

impl Playing {
    pub fn is_playing(&self) -> bool {
        match *self {}
    }

    pub fn change(&self, _: Change) {}
}
