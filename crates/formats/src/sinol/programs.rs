//! Reads the jury's solutions in a sinol package's `prog`.

use std::path::Path;

use anyhow::Result;
use olymp_base::files::name_of;
use olymp_problem::{Demand, Group, JurySolution, Verdict};
use regex_lite::Regex;

use super::config::{Config, ContestType};
use crate::expected::Expected;
use crate::parts;
use crate::sorting::put_first;
use crate::yaml::Value;

/// `abc.cpp` is the model solution, and `abc2`, `abcs1` and `abcb1` are others.
pub fn solutions(root: &Path, id: &str, config: &Config, tree: &Group) -> Result<Vec<JurySolution>> {
    let pattern = Regex::new(&format!("^{id}[0-9]*[bs]?[0-9]*(_.*)?$"))?;
    let mut solutions = Vec::new();
    for path in parts::sources(&root.join("prog"))?.iter().filter(|path| pattern.is_match(&parts::stem(path)))
    {
        let (name, is_reference) = (name_of(path), parts::stem(path) == id);
        let scores = config.sinol_expected_scores.get(&name).unwrap_or(&Value::Null);
        let is_scored = config.contest_type()? != ContestType::Icpc;
        let (declared, mut demands) = match scores["points"].as_f64() {
            Some(0.0) if !is_scored => ("rejected".into(), Expected::FAILS.of(tree)),
            Some(_) if !is_scored => ("accepted".into(), vec![Demand::First(vec![Verdict::Accepted])]),
            Some(points) => (format!("{points} points"), Expected::Points(points).of(tree)),
            None if is_reference => ("model".into(), Expected::Right.of(tree)),
            None => ("nothing".into(), Vec::new()),
        };
        for group in tree.groups() {
            if is_scored && let Some(points) = scores["expected"][&group.name]["points"].as_f64() {
                demands.extend(Expected::Points(points).of(group));
            }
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
    put_first(&mut solutions, |solution| solution.is_reference);
    Ok(solutions)
}
