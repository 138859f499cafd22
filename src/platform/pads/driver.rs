//! The thread that waits on gilrs.

use std::collections::HashMap;
use std::io::Write;
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::Duration;

use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::{EventType, GamepadId, Gilrs, GilrsBuilder};

use super::motors::Motors;
use super::numbers::{Numbers, serial};
use super::translate::translate;
use crate::event::port::Sink;
use crate::sync::lock;

/// gilrs's wait cannot be woken, so this is how long the thread may outlive the queue.
const LINGER: Duration = Duration::from_secs(2);

struct Device {
    name: String,
    motors: Option<Motors>,
}

struct Shared {
    sink: Arc<dyn Sink>,
    devices: Mutex<HashMap<u32, Device>>,
}

/// Dropping it stops the motors, and the thread reports nothing further.
pub(crate) struct Gamepads(Arc<Shared>);

impl Gamepads {
    pub fn start(sink: Arc<dyn Sink>) -> Gamepads {
        let shared = Arc::new(Shared { sink, devices: Mutex::default() });
        let weak = Arc::downgrade(&shared);
        // Opening scans the devices and parses hundreds of mappings, which a game need not wait for.
        let spawned = thread::Builder::new().name("allegretto-pads".into()).spawn(move || {
            // Dead zones are the cleaning step's, and gilrs's jitter filter can lose a last step.
            match GilrsBuilder::new().with_default_filters(false).set_update_state(false).build() {
                Ok(gilrs) => listen(gilrs, &weak),
                Err(error) => warn(&error),
            }
        });
        if let Err(error) = spawned {
            warn(&error);
        }
        Gamepads(shared)
    }

    pub fn name(&self, device: u32) -> Option<String> {
        Some(lock(&self.0.devices).get(&device)?.name.clone())
    }

    pub fn rumble(&self, device: u32, heavy: f32, light: f32, duration: Duration) -> bool {
        let devices = lock(&self.0.devices);
        let motors = devices.get(&device).and_then(|device| device.motors.as_ref());
        motors.is_some_and(|motors| motors.run([heavy, light], duration).is_ok())
    }
}

fn warn(error: &dyn std::error::Error) {
    let _ = writeln!(
        std::io::stderr(),
        "allegretto: no gamepads: cannot watch the input devices ({error})"
    );
}

fn listen(mut gilrs: Gilrs, shared: &Weak<Shared>) {
    // gilrs announces only the pads that come later.
    let present: Vec<_> = gilrs.gamepads().map(|(id, _)| id).collect();
    for id in present {
        gilrs.insert_event(gilrs::Event::new(id, EventType::Connected));
    }
    let (mut misses, mut numbers) = (0_u8, Numbers::default());
    loop {
        let event = gilrs.next_event_blocking(Some(LINGER));
        let Some(shared) = shared.upgrade() else { return };
        if let Some(event) = axis_dpad_to_button(event, &mut gilrs) {
            misses = 0;
            // The filter reads what is held, so the state follows what it gives.
            gilrs.update(&event);
            shared.report(&mut gilrs, &mut numbers, event.id, event.event);
        } else {
            // A wait returns at once, and for good, when a device or gilrs's own thread has failed.
            misses = misses.saturating_add(1);
            if misses == u8::MAX {
                drop(shared);
                thread::sleep(Duration::from_millis(4));
            }
        }
    }
}

impl Shared {
    fn report(&self, gilrs: &mut Gilrs, numbers: &mut Numbers, id: GamepadId, event: EventType) {
        if let EventType::Connected = event {
            let pad = gilrs.gamepad(id);
            numbers.connect(id.into(), pad.uuid(), serial(&pad));
        }
        let Some(number) = numbers.get(id.into()) else { return };
        match event {
            EventType::Connected => {
                let name = gilrs.gamepad(id).name().to_owned();
                let device = Device { name, motors: Motors::new(gilrs, id) };
                lock(&self.devices).insert(number, device);
            }
            EventType::Disconnected => {
                lock(&self.devices).remove(&number);
                numbers.disconnect(id.into());
            }
            _ => {}
        }
        if let Some(input) = translate(number, event) {
            self.sink.push(input);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::event::Time;

    struct Nowhere;

    impl Sink for Nowhere {
        fn now(&self) -> Time {
            Time::ZERO
        }

        fn push_raw(&self, _: Time, _: crate::event::RawEvent) {}
    }

    #[test]
    fn a_pad_that_is_not_there_has_no_name_and_no_motors() {
        let pads = Gamepads::start(Arc::new(Nowhere));
        assert_eq!((pads.name(0), pads.rumble(0, 1.0, 1.0, LINGER)), (None, false));
    }

    #[test]
    fn listening_ends_once_the_queue_is_gone() {
        let (done, ended) = crossbeam_channel::bounded(1);
        thread::spawn(move || {
            listen(Gilrs::new().unwrap(), &Weak::new());
            done.send(()).unwrap();
        });
        ended.recv_timeout(Duration::from_secs(30)).unwrap();
    }
}
