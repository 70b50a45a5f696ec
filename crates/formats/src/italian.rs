//! Reads tasks in CMS's Italian format, with what task-maker adds to it.

mod jury;
mod plan;

use std::fs;
use std::num::NonZeroU8;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use olymp_base::files::{entries, files_under, name_of};
use olymp_base::units::parse_file_name;
use olymp_problem::{
    Aggregate, Answer, Checker, Content, Group, Input, InputRules, Kind, Node, Pipes, Problem, Unsettled,
    Validator,
};
use plan::GenFile;
use serde::{Deserialize, Deserializer};

use crate::cms::ScoreMode;
use crate::keys::{Keys, Others};
use crate::subtasks::{self, Scoring};
use crate::yaml::{self, Value};
use crate::{cms, parts};

/// task-maker writes `task.yaml` from `task.yaml.orig`.
pub const SETTINGS: [&str; 3] = ["task.yaml", "task.yml", "task.yaml.orig"];

/// These are all the keys that CMS's loader and task-maker read. Both skip any other.
const KEYS: Keys = Keys {
    followed: "name nome_breve title nome time_limit timeout memory_limit memlimit infile outfile output_only \
        num_processes user_io n_input total_value score_type score_precision score_mode \
        score_type_parameters/max_score|testcases",
    // A task with a controller is refused, and so is the type of score that has a threshold.
    harmless: "version primary_language feedback_level public_testcases risultati token_* difficulty syllabuslevel \
        max_submission_number max_user_test_number min_submission_interval min_user_test_interval \
        controller_* interactive_concurrent score_type_parameters/always_show_testcases|threshold",
    harmless_if_off: "output_only_testcases output_optional_testcases",
    others: Others::SkippedByJudge,
};

#[derive(Default, Deserialize)]
struct Settings {
    #[serde(alias = "nome_breve")]
    name: Option<String>,
    #[serde(alias = "nome")]
    title: Option<String>,
    #[serde(alias = "timeout")]
    time_limit: Option<f64>,
    #[serde(alias = "memlimit")]
    memory_limit: Option<f64>,
    #[serde(default, deserialize_with = "text_or_empty")]
    infile: Option<String>,
    #[serde(default, deserialize_with = "text_or_empty")]
    outfile: Option<String>,
    #[serde(default)]
    output_only: bool,
    num_processes: Option<NonZeroU8>,
    user_io: Option<UserIo>,
    n_input: Option<usize>,
    total_value: Option<f64>,
    score_type: Option<String>,
    score_type_parameters: Option<Value>,
    score_precision: Option<u8>,
    score_mode: Option<ScoreMode>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
enum UserIo {
    StdIo,
    FifoIo,
}

/// A key without a value is not an absent key.
fn text_or_empty<'de, D: Deserializer<'de>>(value: D) -> Result<Option<String>, D::Error> {
    Ok(Some(Option::deserialize(value)?.unwrap_or_default()))
}

pub fn is_used(path: &Path) -> bool {
    parts::is_among(path, "task.yaml task.yml task.yaml.orig check cor gen input output sol")
}

pub fn read(root: &Path) -> Result<Problem> {
    let path = SETTINGS.iter().map(|name| root.join(name)).find(|path| path.is_file());
    let path = path.with_context(|| format!("there is no file {}", root.join(SETTINGS[0]).display()))?;
    let in_settings = || path.display().to_string();
    let (mut settings, warnings): (Settings, _) = yaml::read_settings(&path, &KEYS)?;
    if path.ends_with(SETTINGS[2]) {
        // This file has defaults of its own.
        settings.name.get_or_insert(name_of(&root.canonicalize()?));
        settings.user_io.get_or_insert(UserIo::StdIo);
        settings.score_mode = Some(ScoreMode::MaxSubtask);
        settings.infile.get_or_insert_default();
        settings.outfile.get_or_insert_default();
    }
    let mut problem = task(root, &settings).with_context(in_settings)?;
    problem.warnings.extend(warnings);
    let mut plan = GenFile::read(root)?;
    // Unless CMS counts the tests in gen/GEN, it takes the first `n_input` of them.
    let states_scores = settings.score_type.is_some() && settings.score_type_parameters.is_some();
    if let Some(count @ 1..) = settings.n_input.filter(|_| states_scores || !root.join("gen/GEN").exists()) {
        plan.inputs.truncate(count);
    }
    let mut groups = groups(&settings, &plan, &mut problem).with_context(in_settings)?;
    if let Some(source) = plan::program(root, &["gen/validator", "gen/valida"])? {
        problem.validators.push(Validator { source, legal_codes: &[0] });
        for (group, number) in groups.iter_mut().zip(1..) {
            let arguments = vec![vec![InputRules::INPUT_FILE.into(), number.to_string()]];
            let rules = Arc::new(InputRules { arguments, ..InputRules::default() });
            subtasks::set_rules(group, &rules);
        }
    }
    // The type of score `Sum` has no subtasks to round.
    let has_subtasks = groups.iter().all(|group| group.aggregate != Aggregate::Sum);
    let mode = settings.score_mode.filter(|_| has_subtasks).unwrap_or(ScoreMode::Other);
    problem.rounding = cms::rounding(settings.score_precision.unwrap_or(0), mode);
    problem.root = subtasks::total(groups);
    problem.root.take_rules_from_last_tests();
    problem.solutions = jury::read(root, &problem.root, &plan.subtasks)?;
    problem.unsettled.whether_printing_counts =
        settings.outfile.is_none() && problem.kind.output_file().is_some();
    let can_answer = problem.has_reference() && !matches!(problem.kind, Kind::Managed { .. });
    let made_answer = if can_answer { Answer::FromReference } else { Answer::Absent };
    for (input, number) in plan.inputs.into_iter().zip(0..) {
        let answer = parts::stored(root.join(format!("output/output{number}.txt")));
        let answer = answer.map_or(made_answer.clone(), Answer::Stored);
        problem.data.push(cms::test_data(&problem.kind, input, answer));
    }
    mark_samples(root, &mut problem)?;
    Ok(problem)
}

/// The layout has no mark for a sample. So a test without points is one if the contestants get its input as a file.
fn mark_samples(root: &Path, problem: &mut Problem) -> Result<()> {
    let mut public = Vec::new();
    for folder in ["att", "statement", "testo"] {
        public.extend(files_under(&root.join(folder))?);
    }
    let is_public = |input: &Input| match input {
        Input::Stored(Content::File(input)) => public.iter().any(|file| have_same_bytes(file, input)),
        _ => false,
    };
    if let Some(Node::Group(first)) = problem.root.children.first_mut()
        && first.is_extra
    {
        for test in first.tests_mut() {
            test.is_sample |= is_public(&problem.data[test.data].input);
        }
    }
    Ok(())
}

fn have_same_bytes(one: &Path, other: &Path) -> bool {
    let size = |file: &Path| file.metadata().ok().map(|metadata| metadata.len());
    size(one) == size(other)
        && matches!((fs::read(one), fs::read(other)), (Ok(one), Ok(other)) if one == other)
}

fn task(root: &Path, settings: &Settings) -> Result<Problem> {
    let name = settings.name.as_deref().context("the key `name` is missing")?;
    ensure!(
        parts::program(root, &["check/controller", "cor/controller"])?.is_none(),
        "olymp does not judge a task whose controller starts the solutions"
    );
    let manager = parts::program(root, &["check/manager", "cor/manager"])?;
    let graders = graders(root, if manager.is_some() { "stub" } else { "grader" })?;
    let checker = parts::program(root, &["check/checker", "cor/correttore"])?.filter(|_| manager.is_none());
    let file = |name: &Option<String>, usual| match name.as_deref().unwrap_or(usual) {
        "" => Ok(None),
        name => parse_file_name(name).map(Some),
    };
    let (kind, unsettled) = match manager {
        _ if settings.output_only => (Kind::OutputOnly, Unsettled::default()),
        Some(manager) => {
            let has_stub = graders.iter().any(|file| !jury::is_header(&file.file_name()));
            let uses_named_pipes = settings.user_io.map_or(has_stub, |io| io == UserIo::FifoIo);
            let ways = if uses_named_pipes { cms::NAMED_PIPES } else { &[Pipes::Standard] };
            cms::managed(manager, settings.num_processes, ways)
        }
        None => (
            Kind::Batch {
                input_file: file(&settings.infile, "input.txt").context("infile")?,
                output_file: file(&settings.outfile, "output.txt").context("outfile")?,
            },
            Unsettled::default(),
        ),
    };
    Ok(Problem {
        title: settings.title.clone(),
        texts: parts::statement(root, &["statement/statement.md", "testo/testo.md"]),
        kind,
        unsettled,
        limits: cms::limits(settings.time_limit, settings.memory_limit)?,
        ..cms::problem(name, checker, &graders)?
    })
}

/// Gives the sources with this stem, and the headers beside them. A task with a manager has its headers even without a
/// stub.
fn graders(root: &Path, stem: &str) -> Result<Vec<Content>> {
    let folder = root.join("sol");
    let mut files: Vec<_> =
        parts::sources(&folder)?.into_iter().filter(|path| parts::stem(path) == stem).collect();
    if !files.is_empty() || stem == "stub" {
        files.extend(entries(&folder)?.into_iter().filter(|path| jury::is_header(&name_of(path))));
    }
    Ok(files.into_iter().map(Content::File).collect())
}

fn groups(settings: &Settings, plan: &GenFile, problem: &mut Problem) -> Result<Vec<Group>> {
    let count = plan.inputs.len();
    if let Some(stated) = settings.n_input {
        ensure!(stated == count, "`n_input` is {stated}, but the task has {count} tests");
    }
    let width = (count - 1).to_string().len().max(3);
    let tests: Vec<String> = (0..count).map(|number| format!("{number:0width$}")).collect();
    let score_type = settings.score_type.as_deref();
    if let (Some(name), Some(parameters), Some(_)) =
        (score_type, &settings.score_type_parameters, settings.n_input)
    {
        let gives_shares =
            !matches!(problem.checker, Checker::Tokens(_)) || matches!(problem.kind, Kind::Managed { .. });
        let each = || parameters.as_f64().context("score_type_parameters: expected the points of a test");
        let subtasks = || cms::subtasks_of(parameters, &tests).context("score_type_parameters");
        return match name {
            "Sum" => cms::sum(each()? * count as f64, &tests),
            "GroupMin" => cms::groups(&subtasks()?, &tests, Scoring::Min),
            // Of zeros and ones, the product is the least.
            "GroupMul" if !gives_shares => cms::groups(&subtasks()?, &tests, Scoring::Min),
            _ => bail!("olymp scores by Sum and GroupMin, not by `{name}`"),
        };
    }
    // These two words are task-maker's.
    if !matches!(score_type, None | Some("min" | "sum")) || settings.score_type_parameters.is_some() {
        let warning =
            "as on CMS, `score_type` has no effect without both `score_type_parameters` and `n_input`";
        problem.warnings.push(warning.into());
    }
    if plan.subtasks.is_empty() {
        return cms::sum(settings.total_value.unwrap_or(100.0), &tests);
    }
    let scoring = if score_type == Some("sum") { Scoring::Sum } else { Scoring::Min };
    cms::groups(&plan.subtasks, &tests, scoring).context("gen/GEN")
}
