//! Says what each of tps's verdicts declares about a solution.

use std::path::Path;

use anyhow::{Result, bail};
use olymp_base::files::name_of;
use olymp_problem::Verdict::{MemoryLimit, OutputLimit, RuntimeError, TimeLimit, WrongAnswer};
use olymp_problem::{Group, JurySolution};

use crate::expected::Expected;
use crate::parts;

/// `verdict` is about the whole task, and each exception about a subtask.
pub fn solution(
    path: &Path,
    verdict: &str,
    exceptions: &[(&Group, &str)],
    root: &Group,
) -> Result<JurySolution> {
    let mut demands = Vec::new();
    for (group, verdict) in exceptions {
        demands.extend(expected(verdict)?.of(group));
    }
    let is_right = expected(verdict)? == Expected::Right;
    if is_right && !exceptions.is_empty() {
        let is_left = |group: &&Group| exceptions.iter().all(|(other, _)| other.name != group.name);
        demands.extend(
            root.groups().into_iter().skip(1).filter(is_left).flat_map(|group| Expected::Right.of(group)),
        );
    } else {
        // Tasks do not list every subtask that a wrong solution passes.
        demands.extend(expected(verdict)?.of(root));
    }
    Ok(JurySolution {
        name: name_of(path),
        source: parts::source(path),
        declared: verdict.into(),
        is_reference: verdict == "model_solution",
        demands,
        ..JurySolution::default()
    })
}

fn expected(verdict: &str) -> Result<Expected> {
    Ok(match verdict {
        "model_solution" | "correct" => Expected::Right,
        "partially_correct" => Expected::Partial,
        "failed" => Expected::NotRight,
        "incorrect" => Expected::Gets(&[WrongAnswer]),
        "protocol_violation" => Expected::Gets(&[WrongAnswer, RuntimeError]),
        "time_limit" => Expected::Gets(&[TimeLimit]),
        // tps itself cannot tell these apart.
        "memory_limit" | "runtime_error" => Expected::Gets(&[RuntimeError, MemoryLimit, OutputLimit]),
        "time_limit_and_runtime_error" => {
            Expected::Gets(&[TimeLimit, RuntimeError, MemoryLimit, OutputLimit])
        }
        _ => bail!("`{verdict}` is no verdict of tps"),
    })
}
