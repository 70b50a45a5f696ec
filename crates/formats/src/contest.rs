//! Reads `contest.toml`, which names a contest's problems and its pupils.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use olymp_base::files::{folder_of, read_text};
use olymp_base::locale::Locale;
use serde::{Deserialize, Deserializer};

use crate::toml_file;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Contest {
    format: i64,
    pub name: Option<String>,
    #[serde(deserialize_with = "locale")]
    pub locale: Option<Locale>,
    /// How hand-ins are named, as for `--pattern`.
    pub pattern: Option<String>,
    pub roster: Option<Roster>,
    #[serde(rename = "problem")]
    pub problems: Vec<ContestProblem>,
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
    /// From the file's own folder, or the name of a built-in problem.
    pub path: PathBuf,
    pub name: Option<String>,
    pub letter: Option<String>,
    pub weight: Option<f64>,
}

fn locale<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Locale>, D::Error> {
    let code = String::deserialize(deserializer)?;
    code.parse().map(Some).map_err(serde::de::Error::custom)
}

impl Contest {
    pub fn read(file: &Path) -> Result<Contest> {
        let text = read_text(file)?.with_context(|| format!("there is no {}", file.display()))?;
        let mut contest: Contest = toml_file::parse(&text).with_context(|| file.display().to_string())?;
        for ContestProblem { path, weight, .. } in &contest.problems {
            let is_sound = weight.is_none_or(|weight| (0.0..=1e6).contains(&weight));
            ensure!(
                is_sound,
                "{}: the weight of {} is not from 0 to a million",
                file.display(),
                path.display()
            );
        }
        if let Some(Roster::File(name)) = &mut contest.roster {
            *name = folder_of(file).join(&name);
        }
        Ok(contest)
    }
}

/// A name on each line, which a `.csv` may quote.
pub fn read_roster(file: &Path) -> Result<Vec<String>> {
    let text = read_text(file)?.with_context(|| format!("there is no roster {}", file.display()))?;
    ensure!(!text.contains('\0'), "the roster {} is no text; save it as CSV", file.display());
    let is_csv = file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv"));
    let mut lines = csv::ReaderBuilder::new();
    lines.has_headers(false).flexible(true).quoting(is_csv).delimiter(if is_csv { b',' } else { b';' });
    let mut names = Vec::new();
    for line in lines.from_reader(text.trim_end_matches('\x1a').as_bytes()).into_records() {
        let line = line?;
        let cells = line.iter().flat_map(|cell| cell.split([';', '\t'])).map(str::trim);
        match cells.filter(|cell| !cell.is_empty()).collect::<Vec<_>>()[..] {
            [] => {}
            [name] => names.push(name.into()),
            [name, other, ..] => bail!(
                "the roster {} has several columns, as in `{name}` and `{other}`; keep only the names",
                file.display()
            ),
        }
    }
    Ok(names)
}
