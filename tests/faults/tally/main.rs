//! A game that checks every event it takes, and panics at the first wrong one.
//!
//! It obeys lines on standard input, and prints a `report` when F12 goes up. Its options are
//! `--idle`, for no clock, `--late`, to make its queue only on `go`, `--stubborn`, to
//! ignore `Close`, and `--record FILE`.

mod checks;
mod workers;

use allegretto::prelude::*;
use allegretto::replay::Recorder;
use allegretto::{Injector, Sender};
use checks::Checks;
use macroquad::prelude::{RED, draw_rectangle, next_frame};
use serde_json::json;
use std::sync::mpsc;
use std::time::Duration;
use workers::Message;

type Handles = (Sender<Message>, Injector, Timer);

fn main() -> GameResult {
    let (keep, kept) = mpsc::channel();
    if has_option("--late") {
        macroquad::Window::new("tally", async {
            say("late");
            std::io::stdin().lines().next();
            play(Events::attach().unwrap(), keep).await.unwrap();
        });
        return Ok(());
    }
    let window = Window::new("tally", 480, 400).resizable();
    let result = allegretto::run_with(window, async move |events| play(events, keep).await);
    if let Ok((sender, injector, timer)) = kept.try_recv() {
        timer.start(Rate::hz(1000)?);
        let sent = sender.send(Message::Done).map_err(|error| error.to_string());
        let injected = injector.inject(Input::Close).map_err(|error| error.to_string());
        let (sent, injected) = (sent.err(), injected.err());
        println!("{}", json!({ "type": "outlived", "sent": sent, "injected": injected }));
    }
    say("returned");
    Ok(result?)
}

fn has_option(name: &str) -> bool {
    std::env::args().any(|argument| argument == name)
}

fn say(kind: &str) {
    println!("{}", json!({ "type": kind }));
}

/// Passes commands to the loop, except `go`, which is for a loop that is not reading.
fn listen(sender: Sender<Message>) -> impl Fn() {
    let (go, gone) = mpsc::channel();
    std::thread::spawn(move || {
        for line in std::io::stdin().lines().map_while(Result::ok) {
            match &*line {
                "go" => go.send(()).unwrap(),
                _ => workers::send(&sender, Message::Command(line)),
            }
        }
    });
    move || {
        say("stalled");
        gone.recv().unwrap();
    }
}

/// Looks at the oldest event and never takes it, while a million ticks a second come due.
fn peek_for_a_while(events: &mut Events<Message>) {
    events.inject(Input::Wheel(allegretto::Point { x: 0.0, y: 1.0 })).unwrap();
    let timers: Vec<_> = (0..100).map(|_| events.timer(0)).collect();
    timers.iter().for_each(|timer| timer.start(Rate::hz(10_000).unwrap()));
    for _ in 0..1000 {
        assert!(!events.is_empty());
        std::thread::sleep(Duration::from_millis(2));
    }
    say("peeked");
}

async fn play(mut events: Events<Message>, keep: mpsc::Sender<Handles>) -> GameResult {
    let path = std::env::args().skip_while(|argument| argument != "--record").nth(1);
    let recorder = path.map(|path| Recorder::create(&mut events, path, 0)).transpose()?;
    keep.send((events.sender(), events.injector(), events.timer(0))).unwrap();
    let stall = listen(events.sender());
    if !has_option("--idle") {
        events.clock().start(Rate::every(checks::PERIOD)?);
    }
    let (mut checks, mut working) = (Checks::default(), Vec::new());
    let (mut polling, mut stall_in_frame, mut busy) = (false, false, 0);
    say("ready");
    loop {
        let event = if polling { events.poll() } else { Some(events.next().await) };
        let Some(event) = event else {
            std::thread::sleep(Duration::from_millis(5));
            next_frame().await;
            continue;
        };
        checks.take(&event, &events);
        match event {
            Event::Redraw(_) => {
                draw_rectangle(10.0, 10.0, 50.0, 50.0, RED);
                if std::mem::take(&mut stall_in_frame) {
                    stall();
                }
            }
            Event::KeyUp(up) if up.key == Key::F12 => println!("{}", checks.report(&events)),
            Event::User(Message::Done) => {
                busy -= 1;
                if busy == 0 {
                    workers::join(&mut working);
                    say("worked");
                }
            }
            Event::User(Message::Command(line)) => match line.split_once(' ') {
                Some(("work", count)) => {
                    working = workers::start(&mut events, count.parse()?);
                    busy = working.len();
                }
                Some(("loop", style)) => {
                    polling = style == "polled";
                    events.set_continuous(style == "continuous");
                }
                Some(("stall", "now")) => stall(),
                Some(("stall", "in a frame")) => stall_in_frame = true,
                Some(("stall", "peeking")) => peek_for_a_while(&mut events),
                Some(("say", word)) => say(word),
                Some(("quit", "now")) => break,
                _ => panic!("no such command: {line}"),
            },
            Event::Close if has_option("--stubborn") => say("close"),
            Event::Close => break say("close"),
            _ => {}
        }
    }
    println!("{}", checks.report(&events));
    Ok(recorder.map_or(Ok(()), |recorder| recorder.finish())?)
}
