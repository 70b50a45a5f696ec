//! What a sinol package has in `prog` for solutions: the libraries that they get, and the jury's own.

use std::path::Path;

use anyhow::Result;
use olymp_base::files::name_of;
use olymp_problem::{Content, Group, JurySolution, Problem};
use regex_lite::Regex;

use super::config::Config;
use crate::expected::Expected;
use crate::yaml::{self, Value};
use crate::{graders, parts};

pub fn add_libraries(root: &Path, config: &Config, problem: &mut Problem) -> Result<()> {
    for names in [&config.extra_compilation_files].into_iter().chain(config.extra_execution_files.values()) {
        let files: Vec<Content> =
            names.iter().map(|name| parts::named(root, &format!("prog/{name}"))).collect::<Result<_>>()?;
        problem.additions.extend(graders::additions(&files, None));
    }
    for argument in config.extra_compilation_args.values().flat_map(yaml::words) {
        match argument.strip_prefix("-D") {
            Some(define) if problem.defines.iter().any(|known| known == define) => {}
            Some(define) => problem.defines.push(define.into()),
            None if config.extra_compilation_files.contains(&argument) => {}
            None => problem.warnings.push(format!("the compiler is not given `{argument}` of config.yml")),
        }
    }
    Ok(())
}

/// `abc.cpp` is the model solution, and `abc2`, `abcs1` and `abcb1` are others.
pub fn jury(root: &Path, id: &str, config: &Config, tree: &Group) -> Result<Vec<JurySolution>> {
    let pattern = Regex::new(&format!("^{id}[0-9]*[bs]?[0-9]*(_.*)?$"))?;
    let mut solutions = Vec::new();
    for path in parts::sources(&root.join("prog"))?.iter().filter(|path| pattern.is_match(&parts::stem(path)))
    {
        let (name, is_reference) = (name_of(path), parts::stem(path) == id);
        let scores = config.sinol_expected_scores.get(&name).unwrap_or(&Value::Null);
        let (declared, mut demands) = match scores["points"].as_f64() {
            Some(points) => (format!("{points} points"), Expected::Points(points).of(tree)),
            None if is_reference => ("model".into(), Expected::Right.of(tree)),
            None => ("nothing".into(), Vec::new()),
        };
        for group in tree.groups() {
            let points = scores["expected"][&group.name]["points"].as_f64();
            demands.extend(points.into_iter().flat_map(|points| Expected::Points(points).of(group)));
        }
        let source = parts::source(path);
        solutions.push(JurySolution {
            name,
            source,
            declared,
            is_reference,
            demands,
            ..JurySolution::default()
        });
    }
    solutions.sort_by_key(|solution| !solution.is_reference);
    Ok(solutions)
}
