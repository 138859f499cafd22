//! Prints every event as a line of JSON. Attach its output to a bug report.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use allegretto::prelude::*;
use allegretto::replay::{Recorder, Recording};
use macroquad::miniquad::date;
use macroquad::prelude::{Color, LIGHTGRAY, Rect, clear_background, draw_text};
use serde_json::{Value, json};

const USAGE: &str = "\
usage: event_log [options]
  --hz N                          the logic clock's rate (default 60; 0 leaves it stopped)
  --follow-display                move each tick to just before a refresh of the display
  --tick-ms N, --draw-ms N        sleep this long in each tick, or in each redraw
  --spike-ms N                    sleep this much longer in one redraw each second
  --overlay                       plot frames, ticks and the time from key to picture
  --no-window                     the queue and its clock alone; runs until it is killed
  --mouse free|confined|relative  the pointer mode
  --recentre                      warp the pointer to (320, 240) after each motion
  --portable                      use the portable backend
  --text                          ask for text input, so that an input method may take the keys
  --record FILE                   record the run, and all that is typed, into a new file
  --replay FILE                   play a recording in place of live input, and exit at its end";

/// A page has a console in place of standard output, and may not sleep.
const IN_BROWSER: bool = matches!(std::env::consts::ARCH.as_bytes(), b"wasm32");

#[derive(Default)]
pub(crate) struct Options {
    rate: Option<Rate>,
    follow_display: bool,
    tick_sleep: Duration,
    draw_sleep: Duration,
    spike: Duration,
    overlay: bool,
    no_window: bool,
    mouse: PointerMode,
    recentre: bool,
    portable: bool,
    text: bool,
    record: Option<PathBuf>,
    replay: Option<PathBuf>,
    /// What `replay` names, read before any window opens.
    recording: Option<Recording>,
}

fn main() -> ExitCode {
    let (result, failure) = match options(lexopt::Parser::from_env()) {
        Ok(Some(options)) => (start(options), 1),
        Ok(None) => (writeln!(std::io::stdout(), "{USAGE}").map_err(Into::into), 1),
        Err(error) => (Err(format!("{error}\n{USAGE}").into()), 2),
    };
    let Err(error) = result else {
        return ExitCode::SUCCESS;
    };
    eprintln!("event_log: {error}");
    ExitCode::from(failure)
}

/// `None` asks for the usage.
pub(crate) fn options(
    mut parser: lexopt::Parser,
) -> Result<Option<Options>, Box<dyn std::error::Error>> {
    use lexopt::prelude::*;
    let mut options = Options { rate: Some(Rate::hz(60)?), ..Options::default() };
    let millis = |text: &str| -> Result<Duration, Box<dyn std::error::Error + Send + Sync>> {
        Ok(Duration::try_from_secs_f64(text.parse::<f64>()? / 1000.0)?)
    };
    while let Some(argument) = parser.next()? {
        match argument {
            Long("hz") => {
                let hz: f64 = parser.value()?.parse()?;
                options.rate = (hz != 0.0).then(|| Rate::hz(hz)).transpose()?;
            }
            Long("follow-display") => options.follow_display = true,
            Long("tick-ms") => options.tick_sleep = parser.value()?.parse_with(millis)?,
            Long("draw-ms") => options.draw_sleep = parser.value()?.parse_with(millis)?,
            Long("spike-ms") => options.spike = parser.value()?.parse_with(millis)?,
            Long("overlay") => options.overlay = true,
            Long("no-window") => options.no_window = true,
            Long("mouse") => {
                options.mouse = parser.value()?.parse_with(|mode| match &*mode.to_lowercase() {
                    "free" => Ok(PointerMode::Free),
                    "confined" => Ok(PointerMode::Confined),
                    "relative" => Ok(PointerMode::Relative),
                    _ => Err("--mouse takes free, confined or relative"),
                })?;
            }
            Long("recentre") => options.recentre = true,
            Long("portable") => options.portable = true,
            Long("text") => options.text = true,
            Long("record") => options.record = Some(parser.value()?.into()),
            Long("replay") => options.replay = Some(parser.value()?.into()),
            Long("help") | Short('h') => return Ok(None),
            _ => return Err(argument.unexpected().into()),
        }
    }
    Ok(Some(options))
}

fn start(mut options: Options) -> GameResult {
    options.recording = options.replay.as_ref().map(Recording::open).transpose()?;
    if options.no_window {
        return allegretto::block_on(log(Events::headless(), options));
    }
    let window = Window::new("event_log", 640, 480).resizable();
    let window = if options.portable { window.portable() } else { window };
    Ok(allegretto::run(window, async |events| log(events, options).await)?)
}

pub(crate) async fn log(mut events: Events, options: Options) -> GameResult {
    events.set_pointer_mode(options.mouse);
    if options.text {
        events.set_text_input(Some(allegretto::TextInput::at(Rect::new(10.0, 40.0, 2.0, 20.0))));
    }
    let record = options.record.map(|path| Recorder::create(&mut events, path, 0));
    let mut recorder = record.transpose()?;
    if let Some(recording) = options.recording {
        if !recording.is_complete() {
            eprintln!("event_log: the recording was cut short, and plays as far as it goes");
        }
        recording.replay().start(&mut events);
    }
    print("ready", date::now(), json!({ "backend": events.backend() }))?;
    events.clock().follow_display(options.follow_display);
    if let Some(rate) = options.rate {
        events.clock().start(rate);
    }
    let mut next_spike = events.now();
    loop {
        let event = events.next().await;
        let now = date::now();
        if event == Event::ReplayEnd {
            break;
        }
        let (kind, fields) = describe(&event, &events);
        print(kind, now, fields)?;
        if let Some(failed) = recorder.take_if(|recorder| recorder.error().is_some())
            && let Err(error) = failed.finish()
        {
            eprintln!("event_log: {error}; going on without it");
        }
        match event {
            Event::Tick(_) => stall(&events, options.tick_sleep),
            Event::Redraw(_) => {
                clear_background(Color::from_hex(0x14141c));
                if options.overlay {
                    events.draw_overlay();
                } else {
                    let help = "Events go to standard output. Close the window to quit.";
                    draw_text(help, 10.0, 24.0, 20.0, LIGHTGRAY);
                }
                stall(&events, options.draw_sleep);
                if events.now() >= next_spike {
                    next_spike = events.now() + Duration::from_secs(1);
                    stall(&events, options.spike);
                }
            }
            Event::MouseAxes(_) if options.recentre => drop(events.warp_pointer(320.0, 240.0)),
            Event::Close => break,
            _ => {}
        }
    }
    Ok(recorder.map_or(Ok(()), |recorder| recorder.finish())?)
}

fn stall(events: &Events, time: Duration) {
    if IN_BROWSER {
        let end = events.now() + time;
        while events.now() < end {}
    } else {
        std::thread::sleep(time);
    }
}

/// `now` is the Unix time in seconds.
pub(crate) fn print(kind: &str, now: f64, fields: Value) -> GameResult {
    let now_us = (now * 1e6).round() as u64;
    // By hand, so that these two come first.
    let fields = fields.to_string();
    let comma = if fields == "{}" { "" } else { "," };
    let line = format!("{{\"type\":\"{kind}\",\"now_us\":{now_us}{comma}{}\n", &fields[1..]);
    if IN_BROWSER {
        macroquad::logging::info!("{}", line.trim_end());
    }
    Ok(std::io::stdout().write_all(line.as_bytes())?)
}

pub(crate) fn describe(event: &Event, events: &Events) -> (&'static str, Value) {
    let keyboard = events.keyboard();
    let keys =
        |test: fn(&Keyboard, Key) -> bool| keyboard.all(test).map(Key::name).collect::<Vec<_>>();
    let key = |key: allegretto::KeyEvent| json!({ "key": key.key.name(), "mods": mods(key.mods) });
    let click = |click: allegretto::MouseClick| {
        json!({
            "button": click.button.name(), "x": click.x, "y": click.y,
            "clicks": click.clicks, "mods": mods(click.mods),
        })
    };
    let point = |at: allegretto::Point| json!({ "x": at.x, "y": at.y });
    let finger = |f: allegretto::Finger| json!({ "slot": f.slot, "x": f.x, "y": f.y, "dx": f.dx, "dy": f.dy });
    let pad =
        |click: allegretto::PadClick| json!({ "pad": click.pad, "button": click.button.name() });
    let stick = |s: allegretto::PadStick| json!({ "pad": s.pad, "side": s.side.name(), "x": s.x, "y": s.y });
    match *event {
        Event::Tick(tick) => (
            "tick",
            json!({
                "count": tick.count, "skipped": tick.skipped, "down": keys(Keyboard::down),
                "pressed": keys(Keyboard::pressed), "released": keys(Keyboard::released),
            }),
        ),
        Event::Timer(t) => ("timer", json!({ "id": t.id, "count": t.count, "skipped": t.skipped })),
        Event::KeyDown(down) => ("key_down", key(down)),
        Event::KeyUp(up) => ("key_up", key(up)),
        Event::KeyChar(c) => (
            "key_char",
            json!({
                "key": c.key.name(), "char": c.char, "repeat": c.repeat, "mods": mods(c.mods),
                "logical": c.logical.name(),
            }),
        ),
        Event::MouseAxes(m) => (
            "mouse_axes",
            json!({
                "x": m.x, "y": m.y, "dx": m.dx, "dy": m.dy, "dz": m.dz, "dw": m.dw,
                "pressure": m.pressure, "mods": mods(m.mods),
            }),
        ),
        Event::MouseDown(down) => ("mouse_button_down", click(down)),
        Event::MouseUp(up) => ("mouse_button_up", click(up)),
        Event::MouseEnter(at) => ("mouse_enter", point(at)),
        Event::MouseLeave(at) => ("mouse_leave", point(at)),
        Event::MouseWarped(at) => ("mouse_warped", point(at)),
        Event::PointerLock(locked) => ("pointer_lock", json!({ "locked": locked })),
        Event::TouchBegin(f) => ("touch_begin", finger(f)),
        Event::TouchMove(f) => ("touch_move", finger(f)),
        Event::TouchEnd(f) => ("touch_end", finger(f)),
        Event::TouchCancel(f) => ("touch_cancel", finger(f)),
        Event::PadConnected(pad) => ("pad_connected", json!({ "pad": pad })),
        Event::PadDisconnected(pad) => ("pad_disconnected", json!({ "pad": pad })),
        Event::PadDown(down) => ("pad_down", pad(down)),
        Event::PadUp(up) => ("pad_up", pad(up)),
        Event::PadRepeat(again) => ("pad_repeat", pad(again)),
        Event::PadStick(moved) => ("pad_stick", stick(moved)),
        Event::PadStickRepeat(again) => ("pad_stick_repeat", stick(again)),
        Event::PadTrigger(t) => {
            ("pad_trigger", json!({ "pad": t.pad, "side": t.side.name(), "value": t.value }))
        }
        Event::Resize(size) => ("resize", json!({ "width": size.width, "height": size.height })),
        Event::Preedit => {
            ("draft", json!({ "text": events.preedit().text, "cursor": events.preedit().cursor }))
        }
        Event::DragEnter(at) => ("drag_enter", point(at)),
        Event::DragMove(at) => ("drag_move", point(at)),
        Event::DragLeave => ("drag_leave", json!({})),
        Event::Drop(at) => {
            let dropped = events.dropped();
            let paths: Vec<_> =
                dropped.files.iter().map(|file| file.path.to_string_lossy()).collect();
            ("drop", json!({ "x": at.x, "y": at.y, "paths": paths, "text": dropped.text }))
        }
        Event::Rescale(scale) => ("rescale", json!({ "scale": scale })),
        Event::Hidden => ("hidden", json!({})),
        Event::Shown => ("shown", json!({})),
        Event::SwitchIn => ("switch_in", json!({})),
        Event::SwitchOut => ("switch_out", json!({})),
        Event::Redraw(_) => ("redraw", json!({})),
        Event::Close => ("close", json!({})),
        _ => ("other", json!({ "event": format!("{event:?}") })),
    }
}

fn mods(mods: Mods) -> Vec<&'static str> {
    let names = [
        (Mods::SHIFT, "Shift"),
        (Mods::CTRL, "Ctrl"),
        (Mods::ALT, "Alt"),
        (Mods::LOGO, "Logo"),
        (Mods::ALT_GR, "AltGr"),
        (Mods::CAPS_LOCK, "CapsLock"),
        (Mods::NUM_LOCK, "NumLock"),
    ];
    names.iter().filter(|(flag, _)| mods.contains(*flag)).map(|(_, name)| *name).collect()
}
