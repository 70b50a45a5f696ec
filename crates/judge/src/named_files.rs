//! The names under which a solution finds its input, and the file that is taken for its output.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use olymp_base::files::{entries, name_of};
use olymp_problem::{Kind, Problem, TestData};

/// What a solution finds in its folder: the name there, and the file.
pub fn for_solution(problem: &Problem, data: &TestData, input: &Path) -> Vec<(PathBuf, PathBuf)> {
    let named_input = inputs(problem).into_iter().map(|name| (name.into(), input.into()));
    data.files.iter().cloned().chain(named_input).collect()
}

/// The file system minds letter case, so where the problem does not, the input is there in each usual spelling.
fn inputs(problem: &Problem) -> BTreeSet<String> {
    let names =
        problem.kind.input_file().into_iter().chain(problem.also_named.iter().map(|(input, _)| &input[..]));
    if !problem.ignores_file_case {
        return names.map(Into::into).collect();
    }
    let spellings = |part: &str| [part.to_owned(), part.to_lowercase(), part.to_uppercase()];
    let respelled = |name: &str| {
        let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        let ends = spellings(extension);
        spellings(stem).into_iter().flat_map(move |stem| ends.clone().map(|end| stem.clone() + &end))
    };
    names.flat_map(respelled).collect()
}

/// It may not be there.
pub fn output(problem: &Problem, kind: &Kind, folder: &Path, stdout: &Path) -> PathBuf {
    let Some(name) = kind.output_file() else {
        return also_named_output(problem, folder).unwrap_or(stdout.into());
    };
    let named = folder.join(name);
    if named.symlink_metadata().is_ok() {
        return named;
    }
    let is_meant = |file: &PathBuf| problem.ignores_file_case && name_of(file).eq_ignore_ascii_case(name);
    let respelled = entries(folder).unwrap_or_default().into_iter().find(is_meant);
    respelled.unwrap_or(if problem.takes_printed_output { stdout.into() } else { named })
}

/// A template may open the file and then print after all, so an empty one does not count.
fn also_named_output(problem: &Problem, folder: &Path) -> Option<PathBuf> {
    problem.also_named.first()?;
    let is_output = |file: &PathBuf| {
        problem.also_named.iter().any(|(_, output)| output.to_lowercase() == name_of(file).to_lowercase())
            && file.symlink_metadata().is_ok_and(|file| file.len() > 0)
    };
    entries(folder).ok()?.into_iter().find(is_output)
}
