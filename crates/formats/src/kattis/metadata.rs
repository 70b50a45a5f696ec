//! Reads `problem.yaml`: the kind of problem, its limits and its constants.

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use olymp_base::units::{size_limit, time_limit};
use olymp_problem::{Derivation, Limits, Origin, Source};
use serde::Deserialize;

use super::programs::Constants;
use crate::keys::{Keys, Others};
use crate::yaml::{self, Map, Value};
use crate::{domjudge, parts};

/// A version of the format fixes its keys. DOMjudge skips any other.
const KEYS: Keys = Keys {
    followed: "problem_format_version type name constants validation validator_flags \
        grading|scoring/objective|on_reject|accept_score|reject_score|range|grader_flags|grading \
        limits/time_limit|time_resolution|time_multiplier|memory|output|validation_passes \
        limits/time_multipliers/ac_to_time_limit",
    harmless: "uuid version author credits source source_url license rights_owner embargo_until keywords languages \
        allow_file_writing limits/time_safety_margin|code|compilation_time|compilation_memory \
        limits/validation_time|validation_memory|validation_output limits/time_multipliers/time_limit_to_tle \
        grading|scoring/show_test_data_groups",
    harmless_if_off: "",
    others: Others::SkippedByJudge,
};

pub struct Metadata {
    pub title: Option<String>,
    pub is_legacy: bool,
    pub is_scored: bool,
    pub is_interactive: bool,
    pub is_output_only: bool,
    /// The most runs of a multi-pass problem.
    pub passes: Option<u32>,
    /// The legacy key `validation` says whether there is a custom validator, and whether it gives scores.
    pub has_custom_validator: bool,
    pub validator_scores: bool,
    /// It says `default` in so many words, so an output validator is a template's leftover.
    pub asks_for_default_validator: bool,
    pub is_lower_better: bool,
    /// Old packages set the root group's keys here.
    pub grading: Map<String, Value>,
    pub validator_flags: Vec<String>,
    pub limits: Limits,
    pub constants: Constants,
    pub warnings: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Written {
    problem_format_version: Value,
    name: Value,
    r#type: Value,
    validation: Value,
    validator_flags: Value,
    limits: Option<WrittenLimits>,
    #[serde(alias = "scoring")]
    grading: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct WrittenLimits {
    time_limit: Option<f64>,
    time_resolution: Option<f64>,
    time_multiplier: Option<f64>,
    time_multipliers: Option<HashMap<String, f64>>,
    memory: Option<f64>,
    output: Option<f64>,
    validation_passes: Option<u32>,
}

impl Metadata {
    /// A program is a file, a folder of sources, or a folder with `build` and `run` scripts.
    pub fn program(&self, path: &Path) -> Source {
        let is_python_2 =
            if self.is_legacy { parts::is_python_2(path) } else { parts::has_python_2_shebang(path) };
        Source { language: is_python_2.then(|| "python2".into()), ..self.constants.source(path) }
    }

    pub fn read(root: &Path) -> Result<Metadata> {
        let path = root.join("problem.yaml");
        let file = yaml::read(&path)?;
        let keys = yaml::verbatim(&file);
        let has_validator =
            ["output_validators", "output_validator"].iter().any(|folder| root.join(folder).exists());
        let domjudge::Settings { time_limit, server_program, warnings, .. } = domjudge::Settings::read(root)?;
        if let Some(reason) = &server_program {
            ensure!(has_validator, "{reason}");
        }
        let mut metadata = file
            .to()
            .and_then(|written| Self::of(written, time_limit))
            .with_context(|| path.display().to_string())?;
        let section = |key: &str| keys.get(key).and_then(Value::as_object).cloned().unwrap_or_default();
        metadata.constants = Constants::new(&section("constants"));
        metadata.grading = section("grading");
        metadata.has_custom_validator |= server_program.is_some();
        metadata.warnings = [KEYS.check(&keys.into(), &path)?, warnings].concat();
        ensure!(
            !root.join("static_validator").exists(),
            "{}: static validators are not supported",
            root.display()
        );
        Ok(metadata)
    }

    fn of(written: Written, domjudge_limit: Option<Duration>) -> Result<Metadata> {
        let is_legacy = match yaml::words(&written.problem_format_version).join(" ").as_str() {
            "" | "legacy" | "legacy-icpc" => true,
            "2023-07-draft" | "2023-07" | "2025-09-draft" | "2025-09" => false,
            other => bail!(
                "format version `{other}` is not supported; olymp reads legacy, 2023-07-draft and 2025-09"
            ),
        };
        // An early draft wrote `validation` as a map of switches.
        let validation = match written.validation.as_object() {
            Some(switches) => {
                switches.iter().filter(|(_, on)| **on == true).map(|(key, _)| key.clone()).collect()
            }
            None => yaml::words(&written.validation),
        };
        let kinds = yaml::words(&written.r#type);
        for word in kinds.iter().chain(&validation) {
            match word.as_str() {
                "pass-fail" | "scoring" | "interactive" | "default" | "custom" | "score" => {}
                "multi-pass" | "multipass" | "submit-answer" => {}
                _ => bail!("`{word}` is no type of problem or of validation"),
            }
        }
        let says = |word: &str| kinds.iter().chain(&validation).any(|said| said == word);
        let limits = written.limits.unwrap_or_default();
        let time =
            limits.time_limit.map(time_limit).transpose().context("limits.time_limit")?.or(domjudge_limit);
        let multiplier = limits
            .time_multipliers
            .and_then(|map| map.get("ac_to_time_limit").copied())
            .or(limits.time_multiplier);
        let multiplier = multiplier.unwrap_or(if is_legacy { 5.0 } else { 2.0 });
        ensure!(
            (1.0..=1000.0).contains(&multiplier),
            "a time multiplier of {multiplier} is not from 1 to 1000"
        );
        let resolution =
            time_limit(limits.time_resolution.unwrap_or(1.0)).context("limits.time_resolution")?;
        let title =
            written.name.get("en").or(written.name.as_object().and_then(|names| names.values().next()));
        Ok(Metadata {
            title: title.unwrap_or(&written.name).as_str().map(Into::into),
            is_legacy,
            is_output_only: says("submit-answer"),
            passes: (says("multi-pass") || says("multipass"))
                .then_some(limits.validation_passes.unwrap_or(2)),
            is_scored: says("scoring"),
            is_interactive: says("interactive"),
            has_custom_validator: says("custom") || says("interactive"),
            validator_scores: says("score"),
            asks_for_default_validator: says("default"),
            is_lower_better: written.grading["objective"] == "min",
            validator_flags: yaml::words(&written.validator_flags),
            limits: Limits {
                time: time.unwrap_or(resolution),
                time_origin: if time.is_some() { Origin::Stated } else { Origin::Derived },
                memory_origin: Origin::Stated,
                derivation: time.is_none().then_some(Derivation { multiplier, resolution }),
                memory_mib: size_limit(limits.memory.unwrap_or(2048.0)).context("limits.memory")?,
                output_mib: size_limit(limits.output.unwrap_or(8.0)).context("limits.output")?,
            },
            constants: Constants::default(),
            grading: Map::new(),
            warnings: Vec::new(),
        })
    }
}
