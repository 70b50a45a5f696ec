//! This module has what both forms of tps say alike: the kind of a task, its graders and its rounding.

use std::num::NonZeroU8;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use olymp_base::units::parse_file_name;
use olymp_problem::{Content, Kind, Pipes, Problem, Rounding, Source, Unsettled};
use serde::Deserialize;
use serde_json::Value;

use crate::cms::{self, ScoreMode};
use crate::extensions::language_of;
use crate::keys::{Keys, Others};
use crate::parts;

/// A contest often runs its own copy of tps and of CMS's loader, so a key that is not listed may mean anything.
pub const KEYS: Keys = Keys {
    followed: "name code title type task_type time_limit memory_limit score_precision score_mode score_type \
        has_grader grader_name has_manager has_checker ignore_checker num_processes user_io \
        type_params task_type_params task_type_parameters",
    harmless: "description tps_web_url protocol_version *_enabled feedback_level token_* \
        max_submission_number max_user_test_number min_submission_interval min_user_test_interval",
    harmless_if_off: "",
    others: Others::Refused,
};

const PARAMETER_KEYS: Keys = Keys {
    followed: "task_type_parameters_Batch_compilation task_type_parameters_Batch_io_0_inputfile \
        task_type_parameters_Batch_io_1_outputfile task_type_parameters_Communication_num_processes \
        task_type_parameters_Communication_user_io",
    harmless: "task_type_parameters_*_user_managers task_type_parameters_*_output_eval",
    harmless_if_off: "",
    others: Others::Refused,
};

/// These are the parameters of the task's type on CMS. Each is `None` where the task does not state it.
#[derive(Default)]
pub struct Parameters {
    pub has_grader: Option<bool>,
    pub has_checker: Option<bool>,
    pub processes: Option<NonZeroU8>,
    pub user_io: Option<String>,
    input_file: Option<String>,
    output_file: Option<String>,
}

impl Parameters {
    /// At first they were an object, which may be written in a string. Since protocol 2 they are a list.
    pub fn read(written: &Value, task_type: &str, file: &Path) -> Result<Parameters> {
        let in_file = || format!("{}: the parameters of the task's type", file.display());
        let parameters = match written {
            Value::String(text) if !text.is_empty() => serde_json::from_str(text).with_context(in_file)?,
            other => other.clone(),
        };
        PARAMETER_KEYS.check(&parameters, file)?;
        Parameters::of(&parameters, task_type).with_context(in_file)
    }

    fn of(parameters: &Value, task_type: &str) -> Result<Parameters> {
        let value = |key: &str, place: &str| {
            parameters.get(format!("task_type_parameters_{key}")).or(parameters.pointer(place))
        };
        let text = |key, place| value(key, place).and_then(Value::as_str).filter(|text| !text.is_empty());
        let file = |key, place| text(key, place).map(parse_file_name).transpose().context(key);
        let has_checker = |place| parameters.pointer(place).map(|way| way != "diff");
        Ok(match task_type.to_lowercase().as_str() {
            "batch" => Parameters {
                has_grader: text("Batch_compilation", "/0").map(|way| way != "alone"),
                has_checker: has_checker("/2"),
                input_file: file("Batch_io_0_inputfile", "/1/0")?,
                output_file: file("Batch_io_1_outputfile", "/1/1")?,
                ..Parameters::default()
            },
            "communication" => {
                let processes = value("Communication_num_processes", "/0").map(NonZeroU8::deserialize);
                Parameters {
                    has_grader: parameters.pointer("/1").map(|way| way != "alone"),
                    processes: processes.transpose().context("the number of processes")?,
                    user_io: text("Communication_user_io", "/2").map(Into::into),
                    ..Parameters::default()
                }
            }
            _ => Parameters { has_checker: has_checker("/0"), ..Parameters::default() },
        })
    }
}

pub fn kind(name: &str, manager: Option<Source>, parameters: &Parameters) -> Result<(Kind, Unsettled)> {
    let kind = match name.to_lowercase().as_str() {
        "batch" => Kind::Batch {
            input_file: parameters.input_file.clone(),
            output_file: parameters.output_file.clone(),
        },
        "twosteps" => Kind::TwoSteps,
        "outputonly" => Kind::OutputOnly,
        "communication" => {
            let manager = manager.context("a Communication task needs manager.cpp beside its graders")?;
            let ways = match parameters.user_io.as_deref() {
                Some("fifo_io") => cms::NAMED_PIPES,
                Some("std_io") => &[Pipes::Standard],
                Some(other) => bail!("`user_io` is `{other}`, not `fifo_io` or `std_io`"),
                // Versions of tps differ in their default.
                None => &[Pipes::Standard, Pipes::Named, Pipes::Reversed],
            };
            return Ok(cms::managed(manager, parameters.processes, ways));
        }
        _ => bail!("the task's type is `{name}`; olymp reads Batch, Communication, TwoSteps and OutputOnly"),
    };
    Ok((kind, Unsettled::default()))
}

/// Gives the first of these names that a source among `files` has, or else the name that all of the sources share.
pub fn grader_name(files: &[PathBuf], usual: &[&str]) -> Result<Option<String>> {
    let mut names: Vec<String> =
        files.iter().filter(|file| is_unit(file)).map(|file| parts::stem(file)).collect();
    names.sort();
    names.dedup();
    if let Some(name) = usual.iter().find(|name| names.iter().any(|own| own == *name)) {
        return Ok(Some(name.to_string()));
    }
    ensure!(names.len() < 2, "none of the graders ({}) is called `{}`", names.join(", "), usual[0]);
    Ok(names.pop())
}

/// Makes a task without its tests. Of the sources among `files`, only the grader is compiled with a solution.
pub fn problem(
    name: &str,
    checker: Option<Source>,
    mut files: Vec<PathBuf>,
    grader_name: Option<&str>,
) -> Result<Problem> {
    let is_grader = |file: &Path| is_unit(file) && Some(parts::stem(file).as_str()) == grader_name;
    files.retain(|file| !is_unit(file) || is_grader(file));
    let mut problem = cms::problem(name, checker, &files.into_iter().map(Content::File).collect::<Vec<_>>())?;
    for addition in &mut problem.additions {
        addition.entry = addition.files.iter().map(|(file, _)| file.clone()).find(|file| is_grader(file));
    }
    Ok(Problem { needs_addition: grader_name.is_some(), ..problem })
}

/// For CMS, a file such as `graderlib.pas` is a header.
fn is_unit(file: &Path) -> bool {
    language_of(file).is_some() && !file.to_string_lossy().ends_with("lib.pas")
}

/// These are the keys of `problem.json` that say how the points add up.
#[derive(Deserialize)]
pub struct Scores {
    score_precision: Option<u8>,
    score_mode: Option<ScoreMode>,
    score_type: Option<String>,
}

impl Scores {
    /// The defaults are those of CMS's loader.
    pub fn rounding(&self) -> Result<Rounding> {
        if let Some(name) = self.score_type.as_deref().filter(|name| *name != "GroupMin") {
            bail!("`score_type` is `{name}`, and olymp scores a task of tps only by GroupMin");
        }
        Ok(cms::rounding(self.score_precision.unwrap_or(2), self.score_mode.unwrap_or(ScoreMode::MaxSubtask)))
    }
}
