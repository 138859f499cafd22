//! Runs allegretto and its peers in turn, and compares them with the goals.

#[path = "../../support/mod.rs"]
mod support;

mod bench;
mod camera;
mod cpu;
mod input;
mod manual;
mod measure;
mod monitor;
mod plot;
mod rows;
mod run;
mod samples;
mod subject;

use std::error::Error;
use std::process::ExitCode;
use std::time::Instant;

use lexopt::prelude::*;

use bench::Bench;
use rows::ROWS;

const USAGE: &str = "\
usage: tests/bench/run [--quick] [--alone] [--write] [ROW...]

  --quick  one short round, for tuning
  --alone  leave the peers out
  --write  put the rows that ran, and their plots, into docs/performance.md

The rows, all by default:";

fn main() -> ExitCode {
    if let Err(error) = run() {
        eprintln!("bench: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run() -> Result<(), Box<dyn Error>> {
    let (mut quick, mut alone, mut write) = (false, false, false);
    let mut rows = Vec::new();
    let mut arguments = lexopt::Parser::from_env();
    while let Some(argument) = arguments.next()? {
        match argument {
            Long("quick") => quick = true,
            Long("alone") => alone = true,
            Long("write") => write = true,
            // Cargo adds this one.
            Long("bench") => {}
            Long("help") | Short('h') => {
                println!("{USAGE}");
                for row in ROWS {
                    println!("  {:12} {}", row.name, row.about);
                }
                return Ok(());
            }
            Value(name) => {
                let row = ROWS.iter().find(|row| name == row.name);
                rows.push(row.ok_or(format!("no row is called {name:?}; see --help"))?);
            }
            _ => return Err(argument.unexpected().into()),
        }
    }
    if write && (quick || alone) {
        return Err("the manual takes full runs only: leave out --quick and --alone".into());
    }
    if rows.is_empty() {
        rows.extend(ROWS);
    }

    let bench = Bench::new(quick, alone)?;
    println!("{}", bench.machine());
    let start = Instant::now();
    let mut missed = Vec::new();
    for row in rows {
        println!("\n{}: {}", row.name, row.about);
        let report = (row.run)(&bench);
        print!("{}", report.text());
        if report.missed() {
            missed.push(row.name);
        }
        if write {
            manual::write(row.name, &report, &bench.machine())?;
        }
    }
    let seconds = start.elapsed().as_secs();
    match missed.join(", ").as_str() {
        "" => println!("\nNo goal missed, in {seconds} s."),
        rows => println!("\nGoals missed in {rows}, in {seconds} s."),
    }
    Ok(())
}
