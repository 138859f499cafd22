//! kira's output on a desktop, through cpal. It goes back to the default device whenever there is
//! one, where kira's own backend gives up for good once there is none.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, bounded};
use kira::backend::cpal::cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use kira::backend::cpal::cpal::{self, ErrorKind};
use kira::backend::{Backend, Renderer};
use kira::{AudioManager, AudioManagerSettings};

use crate::sync::lock;

/// How often a missing device is looked for.
const RETRY: Duration = Duration::from_millis(500);
/// With no device, sounds keep time at this sample rate, which costs little.
const SILENT_RATE: u32 = 1000;

type Outage = Arc<Mutex<Option<&'static str>>>;

pub(super) fn open(outage: Outage) -> Result<AudioManager<Device>, String> {
    AudioManager::new(AudioManagerSettings { backend_settings: outage, ..Default::default() })
}

pub(super) struct Device {
    outage: Outage,
    /// Nothing is sent: dropping it ends the thread.
    alive: Option<Sender<()>>,
}

impl Backend for Device {
    type Settings = Outage;
    type Error = String;

    fn setup(outage: Outage, _: usize) -> Result<(Device, u32), String> {
        Ok((Device { outage, alive: None }, SILENT_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), String> {
        let ((alive, dropped), (trying, tried)) = (bounded(0), bounded::<()>(0));
        let (renderer, outage) = (Arc::new(Mutex::new(renderer)), self.outage.clone());
        std::thread::Builder::new()
            .name("allegretto-sound".into())
            .spawn(move || keep_playing(&renderer, &outage, &dropped, trying))
            .map_err(|error| format!("cannot start its thread ({error})"))?;
        self.alive = Some(alive);
        let _ = tried.recv();
        Ok(())
    }
}

/// Drops `trying` once the first attempt has set `outage`.
fn keep_playing(
    renderer: &Arc<Mutex<Renderer>>,
    outage: &Outage,
    dropped: &Receiver<()>,
    trying: Sender<()>,
) {
    #[cfg(target_os = "linux")]
    let _quiet = super::alsa::Quiet::new();
    let mut trying = Some(trying);
    loop {
        let (errors, failed) = bounded(1);
        let mut silent_since = Instant::now();
        let cause = match play(renderer.clone(), errors) {
            Ok(_stream) => {
                *lock(outage) = None;
                trying.take();
                let error = crossbeam_channel::select! {
                    recv(dropped) -> _ => return,
                    recv(failed) -> error => error.unwrap_or(ErrorKind::DeviceNotAvailable.into()),
                };
                silent_since = Instant::now();
                format!("the output device has stopped ({error})")
            }
            Err(error) => format!("cannot open the default output device ({error})"),
        };
        *lock(outage) = Some(intern(cause));
        trying.take();
        if dropped.recv_timeout(RETRY).is_err_and(|error| error.is_disconnected()) {
            return;
        }
        pass_silently(&mut lock(renderer), silent_since.elapsed());
    }
}

fn play(
    renderer: Arc<Mutex<Renderer>>,
    errors: Sender<cpal::Error>,
) -> Result<cpal::Stream, cpal::Error> {
    let device = cpal::default_host().default_output_device();
    let device = device.ok_or(ErrorKind::DeviceNotAvailable)?;
    let config = device.default_output_config()?.config();
    lock(&renderer).on_change_sample_rate(config.sample_rate);
    let fill = move |samples: &mut [f32], _: &_| {
        // Nobody else takes the lock while a stream lives.
        let mut renderer = lock(&renderer);
        renderer.on_start_processing();
        renderer.process(samples, config.channels);
    };
    let report = move |error: cpal::Error| {
        use ErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
        if !matches!(error.kind(), DeviceChanged | RealtimeDenied | Xrun) {
            let _ = errors.try_send(error);
        }
    };
    let stream = device.build_output_stream(config, fill, report, None)?;
    stream.play()?;
    Ok(stream)
}

/// Without this, every sound that was started meanwhile would play at once on the next device.
fn pass_silently(renderer: &mut Renderer, duration: Duration) {
    renderer.on_change_sample_rate(SILENT_RATE);
    renderer.on_start_processing();
    let frames = duration.min(4 * RETRY).as_secs_f64() * f64::from(SILENT_RATE);
    renderer.process(&mut vec![0.0; frames as usize], 1);
}

/// `why_silent` lends a cause for as long as the output lives. There are only a few of them.
fn intern(cause: String) -> &'static str {
    static CAUSES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut causes = lock(&CAUSES);
    let cause = causes.get(&*cause).copied().unwrap_or_else(|| cause.leak());
    causes.insert(cause);
    cause
}
