//! Finds the problem of a solution that is named without one.

use std::path::{Path, PathBuf};

use olymp_base::files::{entries, folder_of, name_of};

use crate::layouts::recognise;
use crate::{editors, folder};

/// Any of these makes a folder a problem's, as a test in it does.
const PARTS: [&str; 7] = ["samples", "tests", "test", "in", "input", "input.spec", "statement.md"];

/// Gives what to open: a folder, or the solution itself if an editor keeps its tests. A folder with settings is
/// preferred to bare tests.
pub fn problem_of(solution: &Path) -> Option<PathBuf> {
    let (here, beside) = (Path::new("."), folder_of(solution));
    if let Some(folder) = [here, beside].into_iter().find(|folder| has_settings(folder)) {
        return Some(folder.into());
    }
    if !editors::kept_for(solution).is_empty() {
        return Some(solution.into());
    }
    [beside, here].into_iter().find(|folder| has_parts(folder)).map(Into::into)
}

/// Says whether a folder is a problem itself, and no folder of problems.
pub fn is_one_problem(folder: &Path) -> bool {
    has_settings(folder) || has_parts(folder)
}

/// Says whether a folder is a problem by its own settings. Any other folder only looks like one.
pub fn has_settings(folder: &Path) -> bool {
    recognise(folder).is_some()
}

fn has_parts(folder: &Path) -> bool {
    let is_part = |path: &PathBuf| {
        let name = name_of(path);
        // What `stress` saved for one source of a contest says nothing of the others.
        PARTS.contains(&name.as_str())
            || (folder::is_surely_input(&name) && !name.starts_with("counterexample"))
    };
    entries(folder).is_ok_and(|paths| paths.iter().any(is_part))
}
