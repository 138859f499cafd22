//! The state of each action, from the edges of controls.

use super::capture::Listener;
use super::devices::Devices;
use super::{Action, Binding, Bindings, Change, Control, MAX_ACTIONS};
use crate::Buttons;

/// Gives `false` to be removed.
pub(super) type Observer<A> = Box<dyn FnMut(Change<A>) -> bool>;

struct Link<A> {
    action: A,
    binding: Binding,
    /// It holds its action down.
    active: bool,
}

#[derive(Clone, Copy, Default)]
struct Extra {
    /// The value that game code holds it at.
    manual: f32,
    /// The value that it last went down with.
    struck: f32,
    /// The number of its last press, among those of all actions.
    order: u64,
}

pub(super) struct State<A> {
    pub buttons: Buttons<A, MAX_ACTIONS>,
    /// A bit for each action that the event last taken pressed, and for each that it repeated.
    pub fresh: (u128, u128),
    pub listener: Option<Listener<A>>,
    pub captured: Option<(A, Binding)>,
    pub observers: Vec<Observer<A>>,
    /// In the order of their actions.
    links: Vec<Link<A>>,
    extras: Vec<Extra>,
    presses: u64,
}

impl<A: Action> State<A> {
    pub fn new() -> State<A> {
        State {
            buttons: Buttons::IDLE,
            fresh: (0, 0),
            listener: None,
            captured: None,
            observers: Vec::new(),
            links: Vec::new(),
            extras: vec![Extra::default(); A::ALL.len()],
            presses: 0,
        }
    }

    /// What is held stays held if its binding stays. New bindings wait for their next press.
    pub fn bind(&mut self, bindings: &Bindings<A>, devices: &Devices) {
        let link = |(action, binding)| {
            let same = |old: &Link<A>| (old.action, old.binding) == (action, binding);
            Link { action, binding, active: self.links.iter().any(|old| old.active && same(old)) }
        };
        self.links = bindings.iter().map(link).collect();
        A::ALL.iter().for_each(|&action| self.update(action, devices));
    }

    pub fn edge(&mut self, devices: &Devices, control: Control, down: bool) {
        if let Some(listener) = &mut self.listener {
            if let Some(binding) = listener.hear(control, down, devices.mods()) {
                (self.captured, self.listener) = (Some((listener.action, binding)), None);
            }
        } else if down {
            self.press(devices, control);
        } else {
            self.release(devices, |binding| binding.has(control));
        }
    }

    fn press(&mut self, devices: &Devices, control: Control) {
        let completed = |binding: Binding| {
            binding.ends_with(control)
                && binding.controls().all(|part| part == control || devices.held(part))
        };
        for at in 0..self.links.len() {
            let Link { action, binding, .. } = self.links[at];
            let longer =
                |link: &Link<A>| completed(link.binding) && binding.is_part_of(link.binding);
            if completed(binding) && !self.links.iter().any(longer) {
                self.links[at].active = true;
                self.update(action, devices);
            }
        }
    }

    /// Lets up the bindings that pass `test`.
    pub fn release(&mut self, devices: &Devices, test: impl Fn(Binding) -> bool) {
        for at in 0..self.links.len() {
            let link = &mut self.links[at];
            if link.active && test(link.binding) {
                link.active = false;
                self.update(self.links[at].action, devices);
            }
        }
    }

    pub fn repeat(&mut self, control: Control) {
        for link in self.links.iter().filter(|link| link.active && link.binding.has(control)) {
            self.fresh.1 |= 1 << link.action.index();
        }
    }

    pub fn set_manual(&mut self, action: A, value: f32, devices: &Devices) {
        self.extras[action.index()].manual = if value > 0.0 { value.min(1.0) } else { 0.0 };
        self.update(action, devices);
    }

    pub fn manual(&self, action: A) -> f32 {
        self.extras[action.index()].manual
    }

    /// Makes the action's key byte agree with what holds it.
    fn update(&mut self, action: A, devices: &Devices) {
        let held = self.manual(action) >= 0.5 || self.links_of(action).any(|link| link.active);
        if held == self.buttons.held(action) {
            return;
        }
        self.buttons.set(action, held);
        if held {
            self.presses += 1;
            self.fresh.0 |= 1 << action.index();
            let struck = self.level(action, devices);
            let extra = &mut self.extras[action.index()];
            (extra.struck, extra.order) = (struck, self.presses);
        }
        self.tell(if held { Change::Pressed(action) } else { Change::Released(action) });
    }

    fn links_of(&self, action: A) -> impl Iterator<Item = &Link<A>> {
        let first = self.links.partition_point(|link| link.action.index() < action.index());
        self.links[first..].iter().take_while(move |link| link.action == action)
    }

    /// How far the action is pushed at this moment.
    fn level(&self, action: A, devices: &Devices) -> f32 {
        if !self.buttons.held(action) && devices.axes_rest() {
            return self.manual(action);
        }
        let level = |link: &Link<A>| {
            let travel = link.binding.controls().filter_map(|part| devices.travel(part));
            match travel.reduce(f32::min) {
                travel if link.active => travel.unwrap_or(1.0),
                // A stick has a value before it is far enough to be down.
                Some(travel) if self.listener.is_none() && self.leans(link.binding, devices) => {
                    travel
                }
                _ => 0.0,
            }
        };
        self.links_of(action).map(level).fold(self.manual(action), f32::max)
    }

    /// Whether all of `binding` is off its rest, and no longer chord that includes it is.
    fn leans(&self, binding: Binding, devices: &Devices) -> bool {
        let moved = |binding: Binding| {
            binding.controls().all(|part| devices.held(part) || devices.travel(part).is_some())
        };
        moved(binding)
            && !self
                .links
                .iter()
                .any(|link| binding.is_part_of(link.binding) && moved(link.binding))
    }

    pub fn value(&self, action: A, devices: &Devices) -> f32 {
        let tapped = self.buttons.pressed(action) && !self.buttons.held(action);
        let struck = if tapped { self.extras[action.index()].struck } else { 0.0 };
        self.level(action, devices).max(struck)
    }

    pub fn axis(&self, negative: A, positive: A, devices: &Devices) -> f32 {
        // A stick that only drifts is not down, so it loses to any key.
        let claim = |action: A| {
            let order = self.buttons.down(action).then(|| self.extras[action.index()].order);
            (order, self.value(action, devices))
        };
        let (negative, positive) = (claim(negative), claim(positive));
        if negative > positive { -negative.1 } else { positive.1 }
    }

    /// Ends a tick, or with 0 only clears the latches.
    pub fn age(&mut self, ticks: u32) {
        self.buttons.age(ticks);
        self.tell(if ticks == 0 { Change::Cleared } else { Change::Aged });
    }

    /// Starts again from what the devices' own key bytes remember, oldest press first.
    pub fn restore(&mut self, devices: &Devices) {
        let listener = self.listener.take();
        self.release(devices, |_| true);
        let mut pasts: Vec<_> = Control::all().map(|part| (part, devices.past(part))).collect();
        pasts.retain(|_| listener.is_none());
        pasts.sort_by_key(|(_, past)| std::cmp::Reverse(past.before));
        let mut since = None;
        for (control, before) in pasts.iter().filter_map(|(part, past)| Some((*part, past.before?)))
        {
            self.buttons.age(since.replace(before).map_or(0, |since| since - before));
            self.edge(devices, control, true);
        }
        self.buttons.age(since.unwrap_or(0));
        self.tell(Change::Cleared);
        for (control, past) in pasts {
            for _ in 0..past.presses {
                self.edge(devices, control, false);
                self.edge(devices, control, true);
            }
            if !past.held {
                self.edge(devices, control, false);
            }
        }
        (self.listener, self.fresh) = (listener, (0, 0));
    }

    fn tell(&mut self, change: Change<A>) {
        self.observers.retain_mut(|observer| observer(change));
    }
}
