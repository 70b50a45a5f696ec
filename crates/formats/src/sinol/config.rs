//! Reads a sinol package's `config.yml`, and the limits that it sets. Times are in milliseconds, and sizes in KiB.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use anyhow::{Result, bail};
use olymp_base::files::read_text;

use olymp_problem::{LanguageLimits, Limits};
use serde::Deserialize;

use crate::keys::{Keys, Others};
use crate::listed::Stated;
use crate::yaml::Value;

/// These are all the keys that OIOIOI and sinol-make read. Both skip any other.
pub const KEYS: Keys = Keys {
    followed: "title sinol_task_id sinol_contest_type sinol_expected_scores scores subtask_dependencies \
        time_limit memory_limit time_limits memory_limits override_limits/*/time_limit|memory_limit \
        extra_compilation_files extra_compilation_args extra_execution_files",
    // A package with an interactor is refused.
    harmless: "title_* library no_outgen num_processes testrun_soc sinol_latex_compiler sinol_static_tests \
        sinol_total_score sinol_undocumented_*",
    harmless_if_off: "extra_execution_args/* fake_time override_limits/*/time_limits|memory_limits",
    others: Others::SkippedByJudge,
};

/// sinol names a language by its extension. Each is here with olymp's name for it.
pub const LANGUAGES: [(&str, &str); 6] =
    [("c", "c"), ("cpp", "cpp"), ("java", "java"), ("pas", "pascal"), ("py", "python"), ("rs", "rust")];

/// These are OIOIOI's defaults.
const TIME_MS: f64 = 10_000.0;
const MEMORY_KIB: f64 = 66_000.0;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Config {
    pub title: Option<String>,
    pub sinol_task_id: Option<String>,
    sinol_contest_type: Option<String>,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    /// A key names a test or a group.
    time_limits: HashMap<String, f64>,
    memory_limits: HashMap<String, f64>,
    /// A key is the extension of a language.
    override_limits: BTreeMap<String, Override>,
    pub scores: BTreeMap<u32, u32>,
    pub subtask_dependencies: HashMap<u32, Vec<u32>>,
    pub extra_compilation_files: Vec<String>,
    pub extra_compilation_args: BTreeMap<String, Value>,
    pub extra_execution_files: BTreeMap<String, Value>,
    /// A key is the name of a solution.
    pub sinol_expected_scores: BTreeMap<String, Value>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ContestType {
    Usual,
    /// A slow test loses points.
    Oi,
    /// There are no points.
    Icpc,
}

#[derive(Deserialize)]
struct Override {
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
}

impl Config {
    pub fn contest_type(&self) -> Result<ContestType> {
        match self.sinol_contest_type.as_deref().unwrap_or("default").to_lowercase().as_str() {
            "default" | "oij" => Ok(ContestType::Usual),
            "oi" => Ok(ContestType::Oi),
            "icpc" => Ok(ContestType::Icpc),
            other => bail!("`sinol_contest_type` is `{other}`, not `default`, `oi`, `oij` or `icpc`"),
        }
    }

    /// An old package has its memory limit only in the statement, as `\RAM{64}`.
    pub fn limits(&self, statement: &Path) -> Result<Limits> {
        let text = read_text(statement)?.unwrap_or_default();
        let in_line =
            |line: &str| line.split('%').next()?.split_once("\\RAM{")?.1.split_once('}')?.0.parse().ok();
        let in_statement = text.lines().find_map(in_line).map(|mb: f64| (mb + (mb / 32.0).ceil()) * 1000.0);
        let kib = self.memory_limit.or(in_statement).unwrap_or(MEMORY_KIB);
        let Stated { time, memory_mib } = converted(self.time_limit.or(Some(TIME_MS)), Some(kib))?;
        Ok(Limits::default().stating(time, memory_mib))
    }

    pub fn limits_of(&self, test: &str, group: &str) -> Result<Stated> {
        let own = |limits: &HashMap<String, f64>| limits.get(test).or(limits.get(group)).copied();
        converted(own(&self.time_limits), own(&self.memory_limits))
    }

    pub fn language_limits(&self) -> Result<BTreeMap<String, LanguageLimits>> {
        let mut limits = BTreeMap::new();
        for (extension, own) in &self.override_limits {
            let known = LANGUAGES.iter().find(|(known, _)| known == extension);
            let language = known.map_or(extension.as_str(), |(_, language)| language);
            let Stated { time, memory_mib } = converted(own.time_limit, own.memory_limit)?;
            limits.insert(language.into(), LanguageLimits { time, memory_mib });
        }
        Ok(limits)
    }
}

fn converted(ms: Option<f64>, kib: Option<f64>) -> Result<Stated> {
    Stated::new(ms.map(|ms| ms / 1000.0), kib.map(|kib| kib / 1024.0))
}
