//! A row's figures, their goals, and the table that shows them.

use crate::samples::{Figures, Pool};
use crate::subject::Subject::{self, Allegretto};

/// "Level with" allows this much, which is about the noise between two runs of one program.
pub const LEVEL: f64 = 0.1;

#[derive(Clone, Copy)]
pub enum Unit {
    Seconds,
    /// A fraction, shown as a percentage.
    Share,
    PerSecond,
    PerMinute,
    Bytes,
    Count,
    Factor,
}

impl Unit {
    pub fn show(self, value: f64) -> String {
        let (scale, suffix) = match (self, value.abs()) {
            (Self::Seconds, ..1e-6) => (1e9, " ns"),
            (Self::Seconds, ..1e-3) => (1e6, " µs"),
            (Self::Seconds, ..1.0) => (1e3, " ms"),
            (Self::Seconds, _) => (1.0, " s"),
            (Self::Share, _) => (100.0, "%"),
            (Self::PerSecond, 1e6..) => (1e-6, " M/s"),
            (Self::PerSecond, _) => (1.0, "/s"),
            (Self::PerMinute, _) => return format!("{value:.0}/min"),
            (Self::Bytes, 1e6..) => (1e-6, " MB"),
            (Self::Bytes, _) => (1e-3, " kB"),
            (Self::Count, _) => (1.0, ""),
            (Self::Factor, _) => (1.0, "×"),
        };
        // Three significant digits, but never more than three decimals.
        let value = value * scale;
        let decimals = (2.0 - value.abs().log10().floor()).clamp(0.0, 3.0);
        let step = 10f64.powf(decimals);
        format!("{}{suffix}", (value * step).round() / step + 0.0)
    }
}

/// What allegretto's figure is held against.
#[derive(Clone, Copy)]
pub enum Bound {
    Fixed(f64),
    /// So many times a peer's figure.
    Times(f64, Subject),
    /// So many times the lowest of the peers' figures.
    TimesLowest(f64),
}

pub struct Measure {
    what: String,
    unit: Unit,
    figures: Figures,
    /// What allegretto's figure was worked out from.
    detail: Option<String>,
    /// Whose figure the next goal is for.
    subject: Subject,
    goals: Vec<String>,
    results: Vec<String>,
    missed: bool,
}

impl Measure {
    pub fn of(&mut self, subject: Subject) -> &mut Self {
        self.subject = subject;
        self
    }

    pub fn at_most(&mut self, bound: Bound) -> &mut Self {
        self.goal("≤", bound, f64::le)
    }

    pub fn at_least(&mut self, bound: Bound) -> &mut Self {
        self.goal("≥", bound, f64::ge)
    }

    pub fn none(&mut self) -> &mut Self {
        self.goal("=", Bound::Fixed(0.0), f64::eq)
    }

    fn goal(&mut self, sign: &str, bound: Bound, holds: fn(&f64, &f64) -> bool) -> &mut Self {
        let peers = self.figures.iter().filter(|(subject, _)| subject.is_peer());
        let (limit, base, goal) = match bound {
            Bound::Fixed(limit) => (limit, Some(1.0), self.unit.show(limit)),
            Bound::Times(limit, peer) => {
                (limit, self.figures.get(&peer).copied(), format!("{limit}× {}", peer.name()))
            }
            Bound::TimesLowest(limit) => {
                let lowest = peers.map(|(_, &value)| value).reduce(f64::min);
                (limit, lowest, format!("{limit}× the best"))
            }
        };
        let whose = if self.subject == Allegretto { "" } else { "following " };
        self.goals.push(format!("{whose}{sign} {goal}"));
        let Some(base) = base else {
            self.results.push("no peer".into());
            return self;
        };
        // A figure that could not be taken misses its goal.
        let ours = self.figures.get(&self.subject).map_or(f64::NAN, |ours| ours / base);
        let met = holds(&ours, &limit);
        self.missed |= !met;
        let verdict = if met { "met" } else { "**missed**" };
        self.results.push(match bound {
            Bound::Fixed(_) => verdict.into(),
            _ => format!("{} {verdict}", Unit::Factor.show(ours)),
        });
        self
    }

    fn cells(&self) -> Vec<String> {
        let figure = |subject| self.figures.get(&subject).map(|&value| self.unit.show(value));
        let mut cells = vec![self.what.clone()];
        cells.extend(Subject::WITH_FOLLOWING.map(|subject| figure(subject).unwrap_or_default()));
        if let Some(detail) = &self.detail {
            cells[1] = format!("{detail} ({})", cells[1]);
        }
        cells.extend([self.goals.join("; "), self.results.join("; ")]);
        cells
    }
}

#[derive(Default)]
pub struct Report {
    measures: Vec<Measure>,
    /// An SVG picture.
    pub plot: Option<String>,
}

impl Report {
    pub fn add(&mut self, what: &str, unit: Unit, figures: Figures) -> &mut Measure {
        self.measures.push(Measure {
            what: what.into(),
            unit,
            figures,
            detail: None,
            subject: Allegretto,
            goals: Vec::new(),
            results: Vec::new(),
            missed: false,
        });
        self.measures.last_mut().unwrap()
    }

    /// Adds how many times allegretto's time grows from a small load to a large one.
    pub fn add_growth(&mut self, what: &str, pool: &Pool, loads: [&str; 2]) -> &mut Measure {
        let [small, large] = loads.map(|name| pool.median(name)[&Allegretto]);
        let measure = self.add(what, Unit::Factor, Figures::from([(Allegretto, large / small)]));
        measure.detail = Some([small, large].map(|time| Unit::Seconds.show(time)).join(" → "));
        measure
    }

    pub fn missed(&self) -> bool {
        self.measures.iter().any(|measure| measure.missed)
    }

    /// Each column that is not empty, with its heading.
    fn columns(&self) -> Vec<Vec<String>> {
        let names = Subject::WITH_FOLLOWING.map(Subject::name);
        let headings = [&["measure"][..], &names, &["goal", "result"]].concat();
        let columns = headings.into_iter().enumerate().filter_map(|(column, heading)| {
            let cells = self.measures.iter().map(|measure| measure.cells().remove(column));
            let cells: Vec<_> = [heading.to_owned()].into_iter().chain(cells).collect();
            cells[1..].iter().any(|cell| !cell.is_empty()).then_some(cells)
        });
        columns.collect()
    }

    pub fn markdown(&self) -> String {
        let columns = self.columns();
        let line = |at: usize| columns.iter().map(|cells| format!("| {} ", cells[at])).collect();
        let mut lines: Vec<String> = (0..=self.measures.len()).map(line).collect();
        lines.insert(1, "|---".repeat(columns.len()));
        lines.join("|\n") + "|\n"
    }

    /// The table for a terminal.
    pub fn text(&self) -> String {
        let mut text = vec![String::new(); self.measures.len() + 1];
        for cells in self.columns() {
            let width = cells.iter().map(|cell| cell.chars().count()).max().unwrap();
            for (line, cell) in text.iter_mut().zip(cells) {
                *line += &format!("  {cell:width$}");
            }
        }
        text.iter().map(|line| format!("{}\n", line.trim_end())).collect()
    }
}
