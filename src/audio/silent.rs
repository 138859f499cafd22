//! The engine of a build without the feature `audio`: it cannot be opened, so nothing plays.

use std::sync::Arc;

use super::controls::Controls;
use crate::Time;
use crate::platform::sound::File;

pub(super) struct Frame {
    pub left: f32,
    pub right: f32,
}

#[derive(Clone)]
pub(super) enum Samples {
    Whole(Arc<[Frame]>),
}

impl Samples {
    pub fn len(&self) -> u64 {
        self.in_memory().map_or(0, |frames| frames.len() as u64)
    }

    pub fn in_memory(&self) -> Option<&[Frame]> {
        let Samples::Whole(frames) = self;
        Some(frames)
    }
}

/// With no decoder, every file is a sound of no length.
pub(super) fn load(_: Box<dyn File>, _: u64) -> Result<(u32, Samples), String> {
    Ok((44_100, Samples::Whole([].into())))
}

pub(super) enum Output {}

impl Output {
    pub fn open() -> Result<Output, String> {
        Err("allegretto was built without its feature `audio`".into())
    }

    pub fn outage(&self) -> Option<&'static str> {
        match *self {}
    }

    pub fn now(&self) -> f64 {
        match *self {}
    }

    pub fn position_of(&self, _: Time, _: impl Fn() -> Time) -> f64 {
        match *self {}
    }

    pub fn start(&mut self, _: &Samples, _: u32, _: bool, _: Controls, _: f64) -> Option<Handle> {
        match *self {}
    }
}

pub(super) enum Handle {}

impl Handle {
    pub fn has_ended(&self) -> bool {
        match *self {}
    }

    pub fn now(&self) -> f64 {
        match *self {}
    }

    pub fn send(&mut self, _: Controls) {}
}
