//! Draws distributions of times as cumulative curves on a logarithmic axis.

use std::collections::BTreeMap;

use crate::measure::Unit;
use crate::samples::percentile;
use crate::subject::Subject;

/// Told apart with any kind of colour vision.
const COLOURS: [&str; 5] = ["#d55e00", "#e69f00", "#0072b2", "#009e73", "#666666"];
const TIMES: [f64; 6] = [1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 1e-1];

fn x(seconds: f64) -> f64 {
    let seconds = seconds.clamp(TIMES[0], TIMES[5]);
    56.0 + 110.0 * (seconds / TIMES[0]).log10()
}

fn y(percent: usize) -> usize {
    244 - 2 * percent
}

fn label(x: f64, y: usize, anchor: &str, colour: &str, text: &str) -> String {
    format!(r#"<text x="{x:.0}" y="{y}" text-anchor="{anchor}" fill="{colour}">{text}</text>"#)
}

pub fn distributions(title: &str, sorted: &BTreeMap<Subject, Vec<f64>>) -> String {
    let (left, right) = (x(TIMES[0]), x(TIMES[5]));
    let grid = |path: String| format!(r#"<path d="{path}" stroke="gainsboro"/>"#);
    let mut svg = vec![
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="720" height="280" font-family="sans-serif" font-size="13">"#.into(),
        r#"<rect width="720" height="280" fill="white"/>"#.into(),
        label(left, 24, "start", "black", title),
    ];
    for time in TIMES {
        svg.push(grid(format!("M{:.0} {}V{}", x(time), y(0), y(100))));
        svg.push(label(x(time), y(0) + 20, "middle", "black", &Unit::Seconds.show(time)));
    }
    for percent in [0, 25, 50, 75, 100] {
        svg.push(grid(format!("M{left:.0} {}H{right:.0}", y(percent))));
        svg.push(label(left - 8.0, y(percent) + 4, "end", "black", &format!("{percent}%")));
    }
    for (line, (&subject, values)) in sorted.iter().enumerate() {
        let colour = COLOURS[subject as usize];
        let point = |percent| format!("{:.1},{}", x(percentile(values, percent)), y(percent));
        let points = (0..=100).map(point).collect::<Vec<_>>().join(" ");
        svg.push(format!(
            r#"<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>"#
        ));
        svg.push(label(right + 16.0, y(100) + 12 + 20 * line, "start", colour, subject.name()));
    }
    svg.join("\n") + "\n</svg>\n"
}
