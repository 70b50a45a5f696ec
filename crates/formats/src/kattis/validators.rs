//! Finds a Kattis package's validators and its grader, and reads the flags that its settings give them.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use olymp_base::files::{entries, is_compiled};
use olymp_problem::{Comparison, Source, Spacing, TestData, Validator};

use super::metadata::Metadata;
use super::settings::Settings;
use crate::folder::is_ready_to_run;
use crate::yaml::{self, Value};

/// Files with these extensions may be beside validators, but are not validators.
const NOT_PROGRAMS: [&str; 10] = ["h", "hpp", "md", "txt", "exe", "o", "class", "pdf", "yaml", "json"];

pub struct Validators {
    pub input: Vec<Validator>,
    pub answer: Vec<Validator>,
    /// None means the default one.
    pub output: Vec<Source>,
    pub grader: Option<Source>,
    pub warnings: Vec<String>,
}

impl Validators {
    pub fn find(root: &Path, metadata: &Metadata) -> Result<Validators> {
        let inside = |folder: &str| programs_in(&root.join(folder));
        let source = |path: &PathBuf| metadata.program(path);
        let input = [inside("input_validators")?, inside("input_format_validators")?].concat();
        // `output_validator` is itself the program, except in drafts, which put one inside it.
        let mut output = match &inside("output_validator")?[..] {
            [] => inside("output_validators")?,
            [only] if only.is_dir() => vec![only.clone()],
            _ => vec![root.join("output_validator")],
        };
        ensure!(
            !metadata.has_custom_validator || !output.is_empty(),
            "{}: problem.yaml asks for an output validator, and there is none",
            root.display()
        );
        let mut warnings = Vec::new();
        let is_leftover =
            metadata.is_legacy && !metadata.has_custom_validator && root.join("output_validators").is_dir();
        if is_leftover && !output.is_empty() {
            ensure!(
                metadata.asks_for_default_validator,
                "{}: there is an output validator, but problem.yaml lacks `validation: custom`; to skip it, \
                 say `validation: default`",
                root.display()
            );
            warnings.push("output_validators is not used, as problem.yaml says `validation: default`".into());
            output.clear();
        }
        let validator = |path: &PathBuf| Validator { source: source(path), legal_codes: &[42] };
        Ok(Validators {
            input: input.iter().map(validator).collect(),
            answer: inside("answer_validators")?.iter().map(validator).collect(),
            output: output.iter().map(source).collect(),
            grader: inside("graders")?.first().map(source),
            warnings,
        })
    }

    /// Gives test data that has only the flags of the output validators. `common` are those of the whole problem.
    pub fn checking(&self, common: &[String], settings: &Settings) -> Result<TestData> {
        let flags =
            |source: &Source| [common, &flags_for(source, settings.get("output_validator_args"))].concat();
        let mut data =
            TestData { checker_arguments: self.output.iter().map(flags).collect(), ..TestData::default() };
        if self.output.is_empty() {
            data.comparison = Some(default_validator(&flags(&Source::at("default")))?);
        }
        Ok(data)
    }
}

/// A binary counts only where there is no source, as it is otherwise what a compiler left there.
fn programs_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_program = |path: &PathBuf| match path.extension() {
        _ if path.is_dir() => true,
        Some(extension) => !NOT_PROGRAMS.iter().any(|other| extension.eq_ignore_ascii_case(other)),
        None => is_ready_to_run(path) || path.ends_with("run") || path.ends_with("build"),
    };
    let (binaries, sources): (Vec<_>, Vec<_>) =
        entries(folder)?.into_iter().filter(is_program).partition(|path| is_compiled(path));
    Ok(if sources.is_empty() { binaries } else { sources })
}

/// Gives the flags for one validator. A setting gives words for all, or a map that names those that it is for.
pub fn flags_for(validator: &Source, setting: &Value) -> Vec<String> {
    let name = validator.content.file_name();
    let stem = name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem);
    let own = match setting.as_object() {
        None => Some(setting),
        Some(map) if !map.contains_key("flags") => map.get(&name).or(map.get(stem)),
        Some(map) if map.get("name").is_none_or(|named| *named == name || named == stem) => map.get("flags"),
        Some(_) => None,
    };
    own.map(yaml::words).unwrap_or_default()
}

fn default_validator(flags: &[String]) -> Result<Comparison> {
    let mut comparison = Comparison { ignores_case: true, is_bytewise: true, ..Comparison::default() };
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let mut tolerance = || match flags.next().map(|text| text.parse()) {
            Some(Ok(number)) => Ok(Some(number)),
            _ => bail!("{flag} needs a number"),
        };
        match flag.as_str() {
            "case_sensitive" => comparison.ignores_case = false,
            "space_change_sensitive" => comparison.spacing = Spacing::Exact,
            "float_absolute_tolerance" => comparison.absolute_tolerance = tolerance()?,
            "float_relative_tolerance" => comparison.relative_tolerance = tolerance()?,
            "float_tolerance" => {
                [comparison.absolute_tolerance, comparison.relative_tolerance] = [tolerance()?; 2]
            }
            _ => bail!("the default validator has no flag `{flag}`"),
        }
    }
    Ok(comparison)
}
