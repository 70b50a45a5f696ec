//! The names under which a solution finds its input, and the file that is taken for its output.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use olymp_base::files::{entries, name_of};
use olymp_problem::{Kind, Problem};

/// The file system minds letter case, so where the problem does not, the input is there in each usual spelling.
pub fn inputs(problem: &Problem) -> BTreeSet<String> {
    let Some(name) = problem.kind.input_file() else { return BTreeSet::new() };
    if !problem.ignores_file_case {
        return [name.into()].into();
    }
    let spellings = |part: &str| [part.to_owned(), part.to_lowercase(), part.to_uppercase()];
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    spellings(stem).into_iter().flat_map(|stem| spellings(extension).map(|end| stem.clone() + &end)).collect()
}

/// It may not be there.
pub fn output(problem: &Problem, kind: &Kind, folder: &Path, stdout: &Path) -> PathBuf {
    let Some(name) = kind.output_file() else { return stdout.into() };
    let named = folder.join(name);
    if named.symlink_metadata().is_ok() {
        return named;
    }
    let is_meant = |file: &PathBuf| problem.ignores_file_case && name_of(file).eq_ignore_ascii_case(name);
    let respelled = entries(folder).unwrap_or_default().into_iter().find(is_meant);
    respelled.unwrap_or(if problem.takes_printed_output { stdout.into() } else { named })
}
