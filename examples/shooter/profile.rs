//! What is kept from run to run: bindings, options and high scores.

use std::io;

use allegretto::Storage;
use allegretto::actions::Bindings;

use crate::controls::Act;

pub const MAX_VOLUME: u32 = 5;
pub const MAX_NAME: usize = 8;
const PLACES: usize = 5;
const BINDINGS: &str = "bindings.toml";
const SCORES: &str = "scores.txt";

/// A whole number in a file of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    Volume,
    Music,
    FullScreen,
}

/// Each setting's file, its default and its greatest value.
const SETTINGS: [(&str, u32, u32); 3] = [
    ("volume.txt", 3, MAX_VOLUME),
    ("music.txt", MAX_VOLUME, MAX_VOLUME),
    ("fullscreen.txt", 0, 1),
];

pub type Score = (u32, String);

pub struct Profile {
    pub bindings: Bindings<Act>,
    /// The best first.
    pub scores: Vec<Score>,
    /// Why something is not being saved.
    pub trouble: Option<String>,
    settings: [u32; 3],
    /// A score could not be saved, so reading the file again would lose it.
    unsaved: bool,
    /// Files that failed to load. One with a typo in it must not be overwritten.
    broken: Vec<&'static str>,
    storage: Storage,
}

impl Profile {
    pub fn load(storage: Storage) -> Profile {
        let mut profile = Profile {
            bindings: Bindings::default(),
            scores: Vec::new(),
            trouble: None,
            settings: [0; 3],
            unsaved: false,
            broken: Vec::new(),
            storage,
        };
        profile.load_scores();
        profile.settings = SETTINGS.map(|(name, default, most)| {
            let parse = |text: &str| {
                let value = text.trim().parse().ok().filter(|&value| value <= most);
                value.ok_or(format!("not a number up to {most}"))
            };
            profile.read(name, parse).unwrap_or(default)
        });
        let parse = |text: &str| Bindings::from_toml(text).map_err(|error| error.to_string());
        profile.bindings = profile.read(BINDINGS, parse).unwrap_or_default();
        profile
    }

    /// Another copy of the game, or another tab, may have added to them.
    pub fn load_scores(&mut self) {
        if !self.unsaved
            && let Some(scores) = self.read(SCORES, parse_scores)
        {
            self.scores = scores;
        }
    }

    fn read<T>(
        &mut self,
        name: &'static str,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Option<T> {
        let cause = match self.storage.read(name).transpose()?.map(|text| parse(&text)) {
            Ok(Ok(value)) => return Some(value),
            Ok(Err(cause)) => format!("{name}: {cause}"),
            Err(error) => error.to_string(),
        };
        self.trouble = Some(cause);
        if !self.broken.contains(&name) {
            self.broken.push(name);
        }
        None
    }

    fn write(&mut self, name: &str, text: &str) {
        if !self.broken.contains(&name)
            && let Err(error) = self.storage.write(name, text)
        {
            self.trouble = Some(error.to_string());
        }
    }

    pub fn get(&self, setting: Setting) -> u32 {
        self.settings[setting as usize]
    }

    /// Saves it, and gives whether it has changed.
    pub fn set(&mut self, setting: Setting, value: u32) -> bool {
        let (name, _, most) = SETTINGS[setting as usize];
        let value = value.min(most);
        let changed = std::mem::replace(&mut self.settings[setting as usize], value) != value;
        if changed {
            self.write(name, &format!("{value}\n"));
        }
        changed
    }

    pub fn save_bindings(&mut self) {
        self.write(BINDINGS, &self.bindings.to_toml());
    }

    /// Whether `score` would get into the table.
    pub fn ranks(&self, score: u32) -> bool {
        score > 0 && self.scores.get(PLACES - 1).is_none_or(|&(last, _)| score > last)
    }

    /// Adds a score to the table as it is saved now, in place of `earlier` from the same run.
    pub fn keep_score(&mut self, score: &Score, earlier: Option<&Score>) {
        let change = |scores: &mut Vec<Score>| {
            if let Some(place) = scores.iter().rposition(|other| Some(other) == earlier) {
                scores.remove(place);
            }
            insert(scores, score.clone());
        };
        // If it cannot be saved, it still shows until the game ends.
        change(&mut self.scores);
        let saved = self.storage.update(SCORES, |text| {
            let mut scores = parse_scores(&text.unwrap_or_default()).map_err(io::Error::other)?;
            change(&mut scores);
            self.scores = scores;
            Ok(self.scores.iter().map(|(score, name)| format!("{score} {name}\n")).collect())
        });
        if let Err(error) = saved {
            (self.trouble, self.unsaved) = (Some(error.to_string()), true);
        }
    }
}

pub fn signed(score: u32, name: &str) -> Score {
    (score, Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or("PILOT").into())
}

fn insert(scores: &mut Vec<Score>, score: Score) {
    if score.0 > 0 {
        scores.insert(scores.partition_point(|other| other.0 >= score.0), score);
        scores.truncate(PLACES);
    }
}

fn parse_scores(text: &str) -> Result<Vec<Score>, String> {
    let mut scores = Vec::new();
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let (score, name) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let score = score.parse().map_err(|_| format!("{score:?} is no score"))?;
        insert(&mut scores, signed(score, name));
    }
    Ok(scores)
}
