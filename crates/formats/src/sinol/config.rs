//! A sinol package's `config.yml`, and the limits that it sets. Times are in milliseconds, and sizes in KiB.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use olymp_base::files::read_text;
use olymp_base::units::{size_limit, time_limit};
use olymp_problem::{LanguageLimits, Limits};
use serde::Deserialize;

use crate::yaml::Value;

/// OIOIOI's defaults.
const TIME_MS: f64 = 10_000.0;
const MEMORY_KIB: f64 = 66_000.0;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Config {
    pub title: Option<String>,
    pub sinol_task_id: Option<String>,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    /// By test or by group.
    time_limits: BTreeMap<String, f64>,
    memory_limits: BTreeMap<String, f64>,
    /// By extension.
    override_limits: BTreeMap<String, Override>,
    pub scores: BTreeMap<u32, u32>,
    pub subtask_dependencies: BTreeMap<u32, Vec<u32>>,
    pub extra_compilation_files: Vec<String>,
    pub extra_compilation_args: BTreeMap<String, Value>,
    pub extra_execution_files: BTreeMap<String, Vec<String>>,
    /// By solution.
    pub sinol_expected_scores: BTreeMap<String, Value>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Override {
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
}

impl Config {
    /// An old package has its memory limit only in the statement, as `\RAM{64}`.
    pub fn limits(&self, statement: &Path) -> Result<Limits> {
        let text = read_text(statement)?.unwrap_or_default();
        let in_line =
            |line: &str| line.split('%').next()?.split_once("\\RAM{")?.1.split_once('}')?.0.parse().ok();
        let in_statement = text.lines().find_map(in_line).map(|mb: f64| (mb + (mb / 32.0).ceil()) * 1000.0);
        let kib = self.memory_limit.or(in_statement).unwrap_or(MEMORY_KIB);
        let (time, memory_mib) = converted(self.time_limit.or(Some(TIME_MS)), Some(kib))?;
        Ok(Limits::default().stating(time, memory_mib))
    }

    pub fn limits_of(&self, test: &str, group: &str) -> Result<(Option<Duration>, Option<u64>)> {
        let own = |limits: &BTreeMap<String, f64>| limits.get(test).or(limits.get(group)).copied();
        converted(own(&self.time_limits), own(&self.memory_limits))
    }

    pub fn language_limits(&self) -> Result<BTreeMap<String, LanguageLimits>> {
        let limits = |(extension, own): (&String, &Override)| {
            let language = match extension.as_str() {
                "py" => "python",
                "pas" => "pascal",
                "rs" => "rust",
                same => same,
            };
            let (time, memory_mib) = converted(own.time_limit, own.memory_limit)?;
            Ok((language.into(), LanguageLimits { time, memory_mib }))
        };
        self.override_limits.iter().map(limits).collect()
    }
}

fn converted(ms: Option<f64>, kib: Option<f64>) -> Result<(Option<Duration>, Option<u64>)> {
    Ok((
        ms.map(|ms| time_limit(ms / 1000.0)).transpose()?,
        kib.map(|kib| size_limit(kib / 1024.0)).transpose()?,
    ))
}
