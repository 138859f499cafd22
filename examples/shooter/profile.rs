//! What is kept from run to run: bindings, volume and high scores.

use allegretto::Storage;
use allegretto::actions::Bindings;
use allegretto::prelude::*;

use crate::controls::Act;

pub const MAX_VOLUME: u32 = 5;
pub const MAX_NAME: usize = 8;
const PLACES: usize = 5;

pub struct Profile {
    pub bindings: Bindings<Act>,
    pub volume: u32,
    /// The best first.
    pub scores: Vec<(u32, String)>,
    /// Why it is not being saved.
    pub trouble: Option<String>,
    /// `None` after a failed load, so that a file with a typo in it is not overwritten.
    storage: Option<Storage>,
}

impl Profile {
    pub fn load(storage: Storage) -> Profile {
        let (bindings, scores) = (Bindings::default(), Vec::new());
        let mut profile = Profile { bindings, volume: 3, scores, trouble: None, storage: None };
        match profile.read(&storage) {
            Ok(()) => profile.storage = Some(storage),
            Err(error) => profile.trouble = Some(error.to_string()),
        }
        profile
    }

    fn read(&mut self, storage: &Storage) -> GameResult {
        let scores = storage.read("scores.txt")?.unwrap_or_default();
        for line in scores.lines().map(str::trim).filter(|line| !line.is_empty()) {
            let (score, name) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            let score = score.parse().map_err(|_| format!("scores.txt: {score:?} is no score"))?;
            self.add_score(score, name);
        }
        if let Some(text) = storage.read("volume.txt")? {
            let volume = text.trim().parse().ok().filter(|&volume| volume <= MAX_VOLUME);
            self.volume = volume.ok_or(format!("volume.txt: not a number up to {MAX_VOLUME}"))?;
        }
        if let Some(text) = storage.read("bindings.toml")? {
            self.bindings =
                Bindings::from_toml(&text).map_err(|error| format!("bindings.toml: {error}"))?;
        }
        Ok(())
    }

    pub fn save_options(&mut self) {
        self.write("bindings.toml", &self.bindings.to_toml());
        self.write("volume.txt", &format!("{}\n", self.volume));
    }

    pub fn save_scores(&mut self) {
        let lines = self.scores.iter().map(|(score, name)| format!("{score} {name}\n"));
        self.write("scores.txt", &lines.collect::<String>());
    }

    fn write(&mut self, name: &str, text: &str) {
        if let Some(Err(error)) = self.storage.as_ref().map(|storage| storage.write(name, text)) {
            self.trouble = Some(error.to_string());
        }
    }

    /// The place that `score` would take in the table, from 0.
    pub fn place(&self, score: u32) -> Option<usize> {
        let place = self.scores.partition_point(|&(other, _)| other >= score);
        (score > 0 && place < PLACES).then_some(place)
    }

    pub fn add_score(&mut self, score: u32, name: &str) {
        if let Some(place) = self.place(score) {
            let name = Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or("PILOT");
            self.scores.insert(place, (score, name.into()));
            self.scores.truncate(PLACES);
        }
    }
}
