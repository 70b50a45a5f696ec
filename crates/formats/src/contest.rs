//! Reads `contest.toml`, which names a contest's problems and its pupils.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use olymp_base::files::{folder_of, read_text};
use serde::Deserialize;

use crate::toml_file;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Contest {
    format: i64,
    pub name: Option<String>,
    /// How hand-ins are named, as for `--pattern`.
    pub pattern: Option<String>,
    roster: Option<Roster>,
    #[serde(rename = "problem")]
    pub problems: Vec<ContestProblem>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a list of names, or the name of a file with one on each line")]
enum Roster {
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

impl Contest {
    pub fn read(file: &Path) -> Result<Contest> {
        let text = read_text(file)?.with_context(|| format!("there is no {}", file.display()))?;
        let contest: Contest = toml_file::parse(&text).with_context(|| file.display().to_string())?;
        for ContestProblem { path, weight, .. } in &contest.problems {
            let is_sound = weight.is_none_or(|weight| (0.0..=1e6).contains(&weight));
            ensure!(
                is_sound,
                "{}: the weight of {} is not from 0 to a million",
                file.display(),
                path.display()
            );
        }
        Ok(contest)
    }

    /// `file` is the one that it was read from.
    pub fn roster(&self, file: &Path) -> Result<Vec<String>> {
        match &self.roster {
            None => Ok(Vec::new()),
            Some(Roster::Names(names)) => Ok(names.clone()),
            Some(Roster::File(name)) => read_roster(&folder_of(file).join(name)),
        }
    }
}

/// A name on each line.
pub fn read_roster(file: &Path) -> Result<Vec<String>> {
    let text = read_text(file)?.with_context(|| format!("there is no roster {}", file.display()))?;
    Ok(text
        .split(['\n', '\r', '\x1a'])
        .map(str::trim)
        .filter(|name| !name.is_empty())
        .map(Into::into)
        .collect())
}
