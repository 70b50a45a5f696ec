//! Times, sizes, tolerances and points: read from flags and settings, and printed.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

pub fn time_limit(seconds: f64) -> Result<Duration> {
    ensure!((0.001..=86_400.0).contains(&seconds), "a time limit of {seconds} s is not from 1 ms to a day");
    Ok(Duration::from_secs_f64(seconds))
}

pub fn size_limit(mib: f64) -> Result<u64> {
    ensure!(mib > 0.0 && mib <= f64::from(1 << 20), "a limit of {mib} MiB is not from 1 MiB to 1 TiB");
    Ok(mib.ceil() as u64)
}

pub fn parse_duration(text: &str) -> Result<Duration> {
    let (number, unit) = match text.strip_suffix("ms") {
        Some(number) => (number, 1e-3),
        None => (text.strip_suffix('s').unwrap_or(text), 1.0),
    };
    let duration = number.trim().parse::<f64>().ok().and_then(|number| time_limit(number * unit).ok());
    duration.context("expected a time from 1ms to a day, such as `2`, `1.5s` or `500ms`")
}

pub fn parse_mebibytes(text: &str) -> Result<u64> {
    let digits = text.find(|character: char| !character.is_ascii_digit()).unwrap_or(text.len());
    let (number, unit) = text.split_at(digits);
    let factor = match unit.trim().to_lowercase().as_str() {
        "" | "m" | "mb" | "mib" => 1.0,
        "g" | "gb" | "gib" => 1024.0,
        _ => 0.0,
    };
    let mib = number.parse::<f64>().ok().and_then(|number| size_limit(number * factor).ok());
    mib.context("expected 1 to 1048576 MiB, such as `256`, `256MB` or `1GB`")
}

pub fn parse_tolerance(text: &str) -> Result<f64> {
    let tolerance = text.parse().ok().filter(|error: &f64| error.is_finite() && *error >= 0.0);
    tolerance.context("expected a number from 0, such as `1e-6`")
}

pub fn parse_file_name(text: &str) -> Result<String> {
    ensure!(
        Path::new(text).file_name().is_some_and(|name| name == text),
        "expected a file's name without a folder, such as `input.txt`"
    );
    Ok(text.into())
}

/// For printing: 1547 ms is 1.547, where `as_secs_f64` has a long tail.
pub fn seconds(duration: Duration) -> f64 {
    duration.as_micros() as f64 / 1e6
}

/// Without the noise of summed fractions.
pub fn round_points(points: f64) -> f64 {
    if points.abs() < 1e9 { (points * 1e6).round() / 1e6 + 0.0 } else { points }
}

/// For a person: at most three decimals.
pub fn points(points: f64) -> String {
    round_points((points * 1e3).round() / 1e3).to_string()
}

/// For writing a whole number without a point.
pub fn whole(value: f64) -> Option<i64> {
    (value.fract() == 0.0 && value.abs() < 1e15).then_some(value as i64)
}

/// For a table of standings: at most two decimals.
pub fn marks(score: f64) -> String {
    points((score * 1e2).round() / 1e2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seconds_print_as_they_were_written() {
        assert_eq!(seconds(parse_duration("1547ms").unwrap()).to_string(), "1.547");
    }

    #[test]
    fn sizes_are_mebibytes_with_any_usual_unit() {
        assert_eq!(
            ["256", "256MB", "256 MiB", "1g"].map(|text| parse_mebibytes(text).unwrap()),
            [256, 256, 256, 1024]
        );
        assert!(["0", "1.5GB", "256KB", "", "9999999"].iter().all(|text| parse_mebibytes(text).is_err()));
    }
}
