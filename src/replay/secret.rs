//! Keeping the keys of a password out of a recording.

use crate::{Event, Key, Keyboard, Step};

#[derive(Default)]
pub(super) struct SecretFilter {
    active: bool,
    /// Keys whose downs were left out. Their ups are too, even after the password has ended.
    hidden: Vec<Key>,
}

impl SecretFilter {
    /// The filter for a recording that starts with `snapshot`, from which it takes any secret.
    pub fn starting(snapshot: &mut [Step]) -> SecretFilter {
        let (active, mut hidden) = (snapshot.contains(&Step::Secret(true)), Vec::new());
        if active && let Some(Step::Restore(state)) = snapshot.first_mut() {
            hidden.extend(state.keyboard.all(Keyboard::held));
            (state.keyboard, state.preedit) = (Keyboard::IDLE, Default::default());
        }
        SecretFilter { active, hidden }
    }

    pub fn hides(&mut self, step: &Step) -> bool {
        match *step {
            Step::Secret(active) => self.active = active,
            Step::Event(_, Event::KeyDown(down)) if self.active && !down.key.leaves_field() => {
                self.hidden.push(down.key);
            }
            Step::Event(_, Event::KeyUp(up)) => {
                let at = self.hidden.iter().position(|&key| key == up.key);
                return at.map(|at| self.hidden.swap_remove(at)).is_some();
            }
            Step::Event(_, Event::KeyChar(typed)) => {
                return self.hidden.contains(&typed.key)
                    || (self.active && !typed.key.leaves_field());
            }
            Step::Event(_, Event::Preedit) | Step::Preedit(_) | Step::Clipboard(_) => {
                return self.active;
            }
            _ => return false,
        }
        true
    }
}
