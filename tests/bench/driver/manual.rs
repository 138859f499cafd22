//! Writes results into docs/performance.md.

use std::error::Error;
use std::fs;
use std::path::Path;

use crate::measure::Report;
use crate::rows::ROWS;
use crate::subject::PACKAGE;

const START: &str = "<!-- tests/bench/run --write fills in from here -->\n";
const END: &str = "<!-- to here -->\n";

/// Replaces one row's lines in the table, and its plot. The other rows stay as they are.
pub fn write(name: &str, report: &Report, machine: &str) -> Result<(), Box<dyn Error>> {
    let docs = format!("{PACKAGE}/../../docs");
    let path = format!("{docs}/performance.md");
    let page = fs::read_to_string(&path).map_err(|error| format!("{path}: {error}"))?;
    let no_markers = || format!("{path} lacks the lines {START:?} and {END:?}");
    let (before, rest) = page.split_once(START).ok_or_else(no_markers)?;
    let (old, after) = rest.split_once(END).ok_or_else(no_markers)?;

    let heading = Report::heading();
    let mut table = format!("| row | {} |\n", heading.join(" | "));
    table += &format!("|{}\n", "---|".repeat(heading.len() + 1));
    for row in ROWS {
        let first_cell = format!("| `{}` |", row.name);
        if row.name == name {
            table.extend(
                report.lines().map(|cells| format!("{first_cell} {} |\n", cells.join(" | "))),
            );
        } else {
            table.extend(old.split_inclusive('\n').filter(|line| line.starts_with(&first_cell)));
        }
    }
    if let Some(plot) = &report.plot {
        fs::write(format!("{docs}/performance-{name}.svg"), plot)?;
    }
    for row in ROWS {
        let plot = format!("performance-{}.svg", row.name);
        if Path::new(&docs).join(&plot).exists() {
            table += &format!("\n![Distribution: {}]({plot})\n", row.about);
        }
    }
    Ok(fs::write(
        &path,
        format!("{before}{START}\nMeasured on {machine}\n\n{table}\n{END}{after}"),
    )?)
}
