//! Reads `contest.toml`, which names a contest's problems and its pupils, and holds the coach's corrections.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use olymp_base::files::{folder_of, read_text};
use olymp_base::locale::Locale;
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use toml::Value;

use crate::parsed::{Item, Parsed, line_and_column};
use crate::toml_file;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Contest {
    format: i64,
    pub name: Option<String>,
    #[serde(deserialize_with = "locale")]
    pub locale: Option<Locale>,
    /// This says how hand-ins are named, as for `--pattern`.
    pub pattern: Option<String>,
    pub roster: Option<Roster>,
    #[serde(rename = "problem")]
    pub problems: Vec<ContestProblem>,
    #[serde(rename = "handin")]
    pub handins: Vec<Placed<HandinEntry>>,
    #[serde(rename = "mark")]
    pub marks: Vec<Placed<MarkEntry>>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a list of names, or the name of a file with one on each line")]
pub enum Roster {
    Names(Vec<String>),
    File(PathBuf),
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ContestProblem {
    /// This is a path from the folder of `contest.toml`, or the name of a built-in problem.
    pub path: PathBuf,
    pub name: Option<String>,
    pub letter: Option<String>,
    pub weight: Option<f64>,
}

/// This is an entry of the file, with its place for an error message.
#[derive(Clone, Deserialize)]
#[serde(transparent)]
pub struct Placed<T> {
    pub entry: T,
    /// This names the file and the line, such as `contest.toml: line 12`.
    #[serde(skip)]
    pub place: String,
}

/// The coach says which problem a file is for.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HandinEntry {
    /// This is the path among the hand-ins.
    pub path: String,
    #[serde(deserialize_with = "name_or_number")]
    pub problem: String,
}

/// The coach sets a pupil's points for a problem.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MarkEntry {
    #[serde(deserialize_with = "name_or_number")]
    pub pupil: String,
    #[serde(deserialize_with = "name_or_number")]
    pub problem: String,
    /// These are the problem's own points, which its weight then multiplies.
    #[serde(deserialize_with = "points")]
    pub points: f64,
    #[serde(deserialize_with = "reason")]
    pub reason: String,
}

/// Gives the place of each table that has this name.
fn places(parsed: &Parsed, name: &str, file: &Path) -> Vec<String> {
    let mut places = Vec::new();
    if let Some(Item::List(tables)) = parsed.get(name) {
        for table in tables {
            let (line, _) = line_and_column(&parsed.text, table.offset);
            places.push(format!("{}: line {line}", file.display()));
        }
    }
    places
}

fn name_or_number<'de, D: Deserializer<'de>>(value: D) -> Result<String, D::Error> {
    match Value::deserialize(value)? {
        Value::String(name) => Ok(name),
        Value::Integer(number) => Ok(number.to_string()),
        _ => Err(Error::custom("expected a name in quotes")),
    }
}

fn points<'de, D: Deserializer<'de>>(value: D) -> Result<f64, D::Error> {
    match Value::deserialize(value)? {
        Value::Integer(points) if points >= 0 => Ok(points as f64),
        Value::Float(points) if (0.0..1e15).contains(&points) => Ok(points.abs()),
        _ => Err(Error::custom("`points` must be a number from 0, without quotes, such as 70 or 12.5")),
    }
}

fn reason<'de, D: Deserializer<'de>>(value: D) -> Result<String, D::Error> {
    match String::deserialize(value)?.trim() {
        "" => {
            Err(Error::custom("the `reason` is empty; the pupil will read it, so say why you set this mark"))
        }
        reason => Ok(reason.into()),
    }
}

fn locale<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Locale>, D::Error> {
    let code = String::deserialize(deserializer)?;
    code.parse().map(Some).map_err(Error::custom)
}

impl Contest {
    pub fn read(file: &Path) -> Result<Contest> {
        let text = read_text(file)?.with_context(|| format!("there is no {}", file.display()))?;
        let in_file = || file.display().to_string();
        let parsed = toml_file::parse_own(&text).with_context(in_file)?;
        let mut contest: Contest = parsed.to().with_context(in_file)?;
        for ContestProblem { path, weight, .. } in &contest.problems {
            let is_in_range = weight.is_none_or(|weight| (0.0..=1e6).contains(&weight));
            ensure!(
                is_in_range,
                "{}: the weight of {} is not from 0 to a million",
                file.display(),
                path.display()
            );
        }
        for (handin, place) in contest.handins.iter_mut().zip(places(&parsed, "handin", file)) {
            handin.place = place;
        }
        for (mark, place) in contest.marks.iter_mut().zip(places(&parsed, "mark", file)) {
            mark.place = place;
        }
        if let Some(Roster::File(name)) = &mut contest.roster {
            *name = folder_of(file).join(&name);
        }
        Ok(contest)
    }
}
