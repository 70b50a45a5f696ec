//! Reads tasks made with IOI's Task Preparation System, as their source or as its export for CMS.

mod data;
mod export;
mod source;
mod task;
mod verdicts;

use std::path::Path;

use anyhow::Result;
use olymp_problem::Problem;

use crate::parts;

pub fn read(root: &Path) -> Result<Problem> {
    if root.join("subtasks.json").exists() { source::read(root) } else { export::read(root) }
}

pub fn is_used(path: &Path) -> bool {
    let used = "problem.json subtasks.json solutions.json checker gen grader graders solution solutions subtasks \
                tests validator";
    parts::is_among(path, used)
}
