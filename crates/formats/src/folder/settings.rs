//! Reads the keys of `problem.toml`.

use std::collections::BTreeMap;
use std::num::NonZeroU8;
use std::time::Duration;

use anyhow::Result;
use olymp_base::units::{parse_duration, parse_file_name, parse_mebibytes, parse_tolerance};
use olymp_problem::{Compilers, Protocol, Rounding, Scale};
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use toml::Value;

use crate::subtasks::Scoring;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    format: i64,
    pub name: Option<String>,
    pub source: Option<String>,
    pub url: Option<String>,
    pub authors: Vec<String>,
    pub license: Option<String>,
    pub rights_owner: Option<String>,
    pub aliases: Vec<String>,
    pub builtin: Option<String>,

    #[serde(deserialize_with = "duration")]
    pub time_limit: Option<Duration>,
    #[serde(deserialize_with = "mebibytes")]
    pub memory_limit: Option<u64>,
    #[serde(deserialize_with = "mebibytes")]
    pub output_limit: Option<u64>,
    #[serde(deserialize_with = "file_name")]
    pub input_file: Option<String>,
    #[serde(deserialize_with = "file_name")]
    pub output_file: Option<String>,
    pub language: Option<String>,
    pub jobs: Option<NonZeroU8>,
    /// The keys are the names of languages here, and patterns of tests below.
    pub languages: BTreeMap<String, OwnLimits>,
    pub test_limits: BTreeMap<String, OwnLimits>,

    pub kind: Option<KindName>,
    pub manager: Option<String>,
    pub processes: Option<NonZeroU8>,
    pub fifos: bool,
    pub passes: Option<NonZeroU8>,
    #[serde(deserialize_with = "file_name")]
    pub solution_name: Option<String>,
    pub defines: Vec<String>,
    pub compilers: Compilers,

    #[serde(deserialize_with = "tolerance")]
    pub float_tolerance: Option<f64>,
    pub ignore_case: bool,
    pub checker: Option<String>,
    #[serde(deserialize_with = "named")]
    pub checker_protocol: Option<Protocol>,
    #[serde(deserialize_with = "named")]
    pub checker_points: Option<Scale>,
    pub interactor: Option<String>,
    pub validator: Option<String>,
    pub generator: Option<String>,
    /// The jury's programs get these files as data.
    pub files: Vec<String>,

    pub raw_tests: bool,
    pub samples: Option<Vec<String>>,
    pub tests: Option<Vec<String>>,
    pub generate: Vec<String>,
    pub families: Vec<Batch>,
    pub subtask: Vec<Subtask>,
    pub rounding: Rounding,
    pub slow_tests_lose_points: bool,
    pub solutions: BTreeMap<String, Solution>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub enum KindName {
    Batch,
    Interactive,
    Communication,
    TwoSteps,
    MultiPass,
    OutputOnly,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct OwnLimits {
    #[serde(deserialize_with = "duration")]
    pub time_limit: Option<Duration>,
    #[serde(deserialize_with = "mebibytes")]
    pub memory_limit: Option<u64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Subtask {
    #[serde(deserialize_with = "points")]
    pub points: f64,
    #[serde(default)]
    pub scoring: Scoring,
    #[serde(default, deserialize_with = "words")]
    pub needs: Vec<String>,
    #[serde(default, deserialize_with = "duration")]
    pub time_limit: Option<Duration>,
    #[serde(default, deserialize_with = "mebibytes")]
    pub memory_limit: Option<u64>,
    pub require: Option<String>,
    pub validator_args: Option<Vec<String>>,
    pub tests: Option<Vec<String>>,
    #[serde(default)]
    pub generate: Vec<String>,
    #[serde(default)]
    pub families: Vec<Batch>,
}

/// A family gives a group one test for each size, with the seeds 1, 2 and so on.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Batch {
    pub name: String,
    /// Each is a number or `max`.
    #[serde(deserialize_with = "words")]
    pub sizes: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Solution {
    pub language: Option<String>,
    pub points: Option<f64>,
}

/// A number means what its digits in quotes would.
fn text(value: Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}

/// Reads a value as its flag would.
fn parsed<'de, D: Deserializer<'de>, T>(
    toml: D,
    parse: fn(&str) -> Result<T>,
) -> Result<Option<T>, D::Error> {
    parse(&text(Value::deserialize(toml)?)).map(Some).map_err(D::Error::custom)
}

fn duration<'de, D: Deserializer<'de>>(toml: D) -> Result<Option<Duration>, D::Error> {
    parsed(toml, parse_duration)
}

fn mebibytes<'de, D: Deserializer<'de>>(toml: D) -> Result<Option<u64>, D::Error> {
    parsed(toml, parse_mebibytes)
}

fn file_name<'de, D: Deserializer<'de>>(toml: D) -> Result<Option<String>, D::Error> {
    parsed(toml, parse_file_name)
}

fn tolerance<'de, D: Deserializer<'de>>(toml: D) -> Result<Option<f64>, D::Error> {
    parsed(toml, parse_tolerance)
}

fn named<'de, D: Deserializer<'de>, T: std::str::FromStr<Err = anyhow::Error>>(
    toml: D,
) -> Result<Option<T>, D::Error> {
    parsed(toml, str::parse)
}

fn points<'de, D: Deserializer<'de>>(toml: D) -> Result<f64, D::Error> {
    let points = f64::deserialize(toml)?;
    if points.is_finite() && points >= 0.0 {
        Ok(points)
    } else {
        Err(D::Error::custom("expected points from 0"))
    }
}

fn words<'de, D: Deserializer<'de>>(toml: D) -> Result<Vec<String>, D::Error> {
    Ok(Vec::<Value>::deserialize(toml)?.into_iter().map(text).collect())
}
