//! Loads that allegretto runs on itself. Each prints its figures as JSON lines.

mod allocations;
mod breadth;
#[path = "../driver/cpu.rs"]
mod cpu;
mod rewinding;
mod timers;
mod user;

use allegretto::GameResult;

fn figure(name: &str, value: f64) {
    println!("{}", serde_json::json!({"type": "figure", "name": name, "value": value}));
}

fn main() -> GameResult {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["--user-events", count] => user::pass(count.parse()?),
        ["--timers", count, "--seconds", span] => timers::run(count.parse()?, span.parse()?),
        ["--restarts", count] => figure(count, timers::restart_time(count.parse()?)),
        ["--allocations"] => allocations::headless()?,
        ["--allocations-in-window"] => allocations::in_window()?,
        ["--rewinding"] => rewinding::run(),
        ["--breadth"] => breadth::run(""),
        ["--breadth", only] => breadth::run(only),
        _ => return Err(format!("unknown load {arguments:?}").into()),
    }
    Ok(())
}
