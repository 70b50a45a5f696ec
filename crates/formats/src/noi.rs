//! Reads a folder of tests whose subtasks are a line of `cms.txt`, as Singapore's olympiad publishes them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use olymp_base::files::{name_of, read_text};
use olymp_problem::Problem;

use crate::subtasks::{self, Scoring};
use crate::{cms, parts};

/// Gives `cms.txt` and its line for this folder, which is `q1: [[0, "0-.*"], …]` for `q1` or `q1-name`.
pub fn line_for(root: &Path) -> Option<(PathBuf, String)> {
    let path = ["cms.txt", "../cms.txt", "../../cms.txt"].map(|name| root.join(name));
    let path = path.into_iter().find(|path| path.is_file())?;
    let (text, folder) = (read_text(&path).ok()??, name_of(&root.canonicalize().ok()?));
    let is_own =
        |key: &str| folder.strip_prefix(key).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric));
    let (_, line) =
        text.lines().filter_map(|line| line.split_once(':')).find(|(key, _)| is_own(key.trim()))?;
    Some((path, line.into()))
}

pub fn read(root: &Path) -> Result<Problem> {
    let (path, line) =
        line_for(root).with_context(|| format!("no cms.txt has a line for the folder {}", root.display()))?;
    let (tests, data) = cms::stored_tests(root)?;
    let groups =
        || cms::groups(&cms::subtasks_of(&serde_json::from_str(&line)?, &tests)?, &tests, Scoring::Min);
    Ok(Problem {
        root: subtasks::total(groups().with_context(|| format!("{}: `{}`", path.display(), line.trim()))?),
        data,
        ..cms::problem("solution", parts::program(root, &["checker"])?, &[])?
    })
}
