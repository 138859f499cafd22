//! Writes results into docs/performance.md.

use std::error::Error;
use std::fs;

use crate::measure::Report;
use crate::subject::PACKAGE;

const END: &str = "<!-- end -->\n";

/// Replaces one row's table and plot, if the page has a place for that row.
pub fn write(name: &str, report: &Report, machine: &str) -> Result<(), Box<dyn Error>> {
    let docs = format!("{PACKAGE}/../../docs");
    let path = format!("{docs}/performance.md");
    let mut page = fs::read_to_string(&path).map_err(|error| format!("{path}: {error}"))?;
    let mut table = report.markdown();
    if let Some(plot) = &report.plot {
        fs::write(format!("{docs}/performance-{name}.svg"), plot)?;
        table += &format!("\n![The distribution of these times](performance-{name}.svg)\n");
    }
    for (place, text) in [("machine", format!("Measured on {machine}\n")), (name, table)] {
        let start = format!("<!-- tests/bench/run --write: {place} -->\n");
        if let Some((before, rest)) = page.split_once(&start) {
            let (_, after) = rest.split_once(END).ok_or(format!("{path} lacks {END:?}"))?;
            page = format!("{before}{start}\n{text}\n{END}{after}");
        }
    }
    Ok(fs::write(&path, page)?)
}
