//! Finds a problem's own code that relies on a setting of the compilers which the target's judge does not share.

use anyhow::{Result, bail};
use olymp_problem::{Compilers, Content, Problem};

use crate::extensions::language_of;

/// A grader is built into every solution, so it is refused. A jury's solution gets a warning.
pub fn compare(problem: &Problem, target: &Compilers) -> Result<Vec<String>> {
    let own = &problem.compilers;
    let asks = |file: &Content| {
        let of_language =
            language_of(file.path()).map_or(own.defines.get("cpp"), |language| own.defines.get(language));
        let is_defined =
            own.online_judge || of_language.into_iter().flatten().any(|name| name == "ONLINE_JUDGE");
        is_defined != target.online_judge && file.text().is_ok_and(|code| code.contains("ONLINE_JUDGE"))
    };
    let there = if target.online_judge { "defines" } else { "does not define" };
    let added = problem.additions.iter().flat_map(|addition| &addition.files).map(|(_, file)| file);
    if let Some(file) = added.clone().find(|file| asks(file)) {
        bail!(
            "{} uses ONLINE_JUDGE, which this format's judge {there}; remove that name from it",
            file.file_name()
        );
    }
    let mut warnings = Vec::new();
    for file in added.chain(problem.solutions.iter().map(|solution| &solution.source.content)) {
        let name = file.file_name();
        if asks(file) {
            warnings.push(format!("{name} uses ONLINE_JUDGE, which this format's judge {there}"));
        }
        if own.delphi_mode != target.delphi_mode && language_of(file.path()) == Some("pascal") {
            let mode = if own.delphi_mode { "{$mode delphi}" } else { "{$mode fpc}" };
            if !file.text()?.to_lowercase().contains("{$mode") {
                warnings.push(format!(
                    "this format's judge compiles Pascal in another mode; add {mode} to {name}"
                ));
            }
        }
    }
    Ok(warnings)
}
