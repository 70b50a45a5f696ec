//! The geometry of a plot: a bar for each test, under a line at the limit.
//!
//! The scale is logarithmic, as most tests take a thousandth of the limit and a linear one would hide them.

use olymp_base::text::{cut, one_line};
use olymp_judge::{SolutionResult, TestResult};

use super::badge::Badge;
use crate::report::texts::Texts;

// The area of the bars, within the `viewBox` of `templates/plot.html`.
const LEFT: f64 = 48.0;
const WIDTH: f64 = 468.0;
const BOTTOM: f64 = 160.0;
const HEIGHT: f64 = 140.0;
/// The value at the axis: below 1, so that 1 has a bar.
const FLOOR: f64 = 0.5;
const LOWEST_BAR: f64 = 2.0;
const WIDEST_BAR: f64 = 24.0;
const LETTER_WIDTH: f64 = 6.5;

pub(super) struct Plot {
    pub title: &'static str,
    /// It names the test with the highest bar.
    pub peak: String,
    pub limit: Level,
    pub ticks: Vec<Level>,
    pub bands: Vec<Band>,
    pub bar_width: f64,
    pub bars: Vec<Bar>,
}

pub(super) struct Level {
    pub y: f64,
    pub label: String,
}

/// The stretch of one group's tests.
pub(super) struct Band {
    pub x: f64,
    pub width: f64,
    pub label: String,
}

pub(super) struct Bar {
    pub x: f64,
    pub y: f64,
    pub height: f64,
    pub class: &'static str,
    pub tip: String,
}

impl Plot {
    pub fn of_time(solution: &SolutionResult, texts: &Texts) -> Plot {
        let limit = solution.time_limit.as_millis() as f64;
        let milliseconds = |test: &TestResult| test.cpu_ms.unwrap_or(0) as f64;
        let mut plot = Plot::new("CPU time, ms", "ms", limit, &solution.tests, milliseconds, texts);
        if let Some((name, cpu_ms)) = highest(&solution.tests, |test| test.cpu_ms) {
            plot.peak = format!("The slowest test is {name}, with {}.", texts.time(cpu_ms));
        }
        plot
    }

    pub fn of_memory(solution: &SolutionResult, limit_mib: u64, texts: &Texts) -> Plot {
        let mebibytes = |test: &TestResult| test.memory_kib.unwrap_or(0) as f64 / 1024.0;
        let mut plot = Plot::new("Memory, MiB", "MiB", limit_mib as f64, &solution.tests, mebibytes, texts);
        if let Some((name, kib)) = highest(&solution.tests, |test| test.memory_kib) {
            plot.peak = format!("Test {name} needs the most, {}.", texts.memory(kib));
        }
        plot
    }

    fn new(
        title: &'static str,
        unit: &str,
        limit: f64,
        tests: &[TestResult],
        measure: impl Fn(&TestResult) -> f64,
        texts: &Texts,
    ) -> Plot {
        let top = tests.iter().map(&measure).fold(limit.max(1.0), f64::max);
        let height = |value: f64| HEIGHT * (value.max(FLOOR) / FLOOR).ln() / (top / FLOOR).ln();
        let level = |value: f64, label| Level { y: rounded(BOTTOM - height(value)), label };
        let step = WIDTH / tests.len().max(1) as f64;
        let bar_width = (0.75 * step).min(WIDEST_BAR);
        let bar = |(index, test): (usize, &TestResult)| {
            let height = height(measure(test)).max(LOWEST_BAR);
            let badge = Badge::of_test(test, texts);
            Bar {
                x: rounded(LEFT + step * index as f64 + (step - bar_width) / 2.0),
                y: rounded(BOTTOM - height),
                height: rounded(height),
                class: badge.class,
                tip: format!("{}: {} {}", one_line(&test.name), badge.label, texts.usage(test)),
            }
        };
        let decades = (0..).map(|power| 10f64.powi(power)).take_while(|&value| value <= top);
        Plot {
            title,
            peak: String::new(),
            limit: level(limit, format!("limit {limit} {unit}")),
            ticks: decades.map(|value| level(value, value.to_string())).collect(),
            bands: bands(tests, step),
            // With thousands of tests bars overlap, rather than vanish.
            bar_width: rounded(bar_width.max(0.5)),
            bars: tests.iter().enumerate().map(bar).collect(),
        }
    }
}

/// Gives the name of the first test with the highest figure, and that figure.
fn highest(tests: &[TestResult], figure: fn(&TestResult) -> Option<u64>) -> Option<(String, u64)> {
    let most = tests.iter().filter_map(figure).max()?;
    let test = tests.iter().find(|test| figure(test) == Some(most))?;
    Some((one_line(&test.name), most))
}

fn bands(tests: &[TestResult], step: f64) -> Vec<Band> {
    fn group(test: &TestResult) -> &str {
        test.name.rsplit('/').nth(1).unwrap_or_default()
    }
    let mut x = LEFT;
    let band = |tests: &[TestResult]| {
        let (name, width) = (one_line(group(&tests[0])), step * tests.len() as f64);
        let fits = cut(&name, (width / LETTER_WIDTH) as usize) == name;
        x += width;
        Band { x: rounded(x - width), width: rounded(width), label: if fits { name } else { String::new() } }
    };
    tests.chunk_by(|left, right| group(left) == group(right)).map(band).collect()
}

fn rounded(coordinate: f64) -> f64 {
    (coordinate * 100.0).round() / 100.0
}
