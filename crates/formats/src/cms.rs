//! This module has what the layouts for the judge CMS share: how it builds and checks solutions, and its types of
//! score.

use std::num::NonZeroU8;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use olymp_base::files::{entries, name_of, read_text};
use olymp_base::units::parse_file_name;
use olymp_problem::{
    Answer, Checker, Compilers, Content, Direction, Group, Input, Kind, Limits, Pipes, Problem, Protocol,
    Round, Rounding, Source, Test, TestData, Unsettled,
};
use regex_lite::Regex;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::comparators::Stock;
use crate::keys::Keys;
use crate::samples;
use crate::subtasks::{self, Scoring};
use crate::yaml::Value;
use crate::{graders, listed, parts, yaml};

const OUTPUT_MIB: u64 = 1024;
/// No setting tells whether a task is for an old CMS, which gave named pipes in the other order.
pub const NAMED_PIPES: &[Pipes] = &[Pipes::Named, Pipes::Reversed];

pub fn limits(seconds: Option<f64>, mib: Option<f64>) -> Result<Limits> {
    let limits = Limits { output_mib: OUTPUT_MIB, ..Limits::default() };
    let stated = listed::Stated::new(seconds, mib)?;
    Ok(limits.stating(stated.time, stated.memory_mib))
}

/// Makes a task without its tests. Its `graders` know a solution by the task's `name`.
pub fn problem(name: &str, checker: Option<Source>, graders: &[Content]) -> Result<Problem> {
    parse_file_name(name).with_context(|| format!("the task's name is `{name}`"))?;
    let additions = graders::additions(graders, Some(name));
    Ok(Problem {
        checker: match checker {
            Some(checker) => Checker::Programs(vec![checker], Protocol::Cms),
            None => Checker::Tokens(Stock::Cms.named("diff")?),
        },
        needs_addition: additions.iter().any(|addition| addition.entry.is_some()),
        additions,
        defines: vec!["EVAL".into()],
        compilers: compilers(),
        is_scored: true,
        ..Problem::default()
    })
}

/// CMS defines nothing but `EVAL`, which for Java is the property `eval`.
pub fn compilers() -> Compilers {
    let mut compilers = Compilers::plain();
    compilers.defines.insert("java".into(), vec!["eval=true".into()]);
    compilers
}

/// This says how CMS makes a contestant's score of their submissions.
#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum ScoreMode {
    MaxSubtask,
    #[serde(other)]
    Other,
}

/// CMS keeps `digits` of the total. If it takes the best of each subtask, it rounds those first.
pub fn rounding(digits: u8, mode: ScoreMode) -> Rounding {
    let round = Some(Round { direction: Direction::NearestEven, digits });
    Rounding { group: round.filter(|_| mode == ScoreMode::MaxSubtask), total: round, ..Rounding::default() }
}

/// `ways` are those in which the grader may want its pipes. The jury tries them, if there are several.
pub fn managed(manager: Source, processes: Option<NonZeroU8>, ways: &[Pipes]) -> (Kind, Unsettled) {
    let processes = processes.map_or(1, |count| count.get().into());
    let pipes = if ways.len() > 1 { ways.into() } else { Vec::new() };
    (Kind::Managed { manager, processes, pipes: ways[0] }, Unsettled { pipes, ..Unsettled::default() })
}

pub fn test_data(kind: &Kind, input: Input, answer: Answer) -> TestData {
    // Handed-in outputs are named after their tests, so an input must not keep the name that it was copied from.
    let input = if *kind == Kind::OutputOnly { Input::Joined(vec![input]) } else { input };
    TestData { input, answer, ..TestData::default() }
}

/// The `keys` must refuse every key that they do not list, since no warning is passed on.
pub fn read_json<T: DeserializeOwned>(path: &Path, keys: &Keys) -> Result<T> {
    let text = read_text(path)?;
    let text = text.with_context(|| format!("there is no file {}", path.display()))?;
    let in_file = || path.display().to_string();
    keys.check(&serde_json::from_str(&text).with_context(in_file)?, path)?;
    serde_json::from_str(&text).with_context(in_file)
}

/// This is a subtask before it becomes a group.
#[derive(Default)]
pub struct Subtask {
    /// This is empty if the subtask has only its number.
    pub name: String,
    pub points: f64,
    /// These are indexes into the task's tests.
    pub tests: Vec<usize>,
}

/// Makes a group for each subtask, in their order. A first one without points is called `sample`, and the rest count
/// from 1. Its tests are shown as samples only if its own name says that they are.
pub fn groups(subtasks: &[Subtask], tests: &[String], scoring: Scoring) -> Result<Vec<Group>> {
    let has_samples = matches!(subtasks, [first, _, ..] if first.points == 0.0);
    let mut groups = Vec::new();
    for (subtask, number) in subtasks.iter().zip(usize::from(!has_samples)..) {
        let name = match subtask.name.as_str() {
            _ if number == 0 => "sample".into(),
            "" => number.to_string(),
            name => format!("{number}-{name}"),
        };
        let points = listed::points(subtask.points).with_context(|| format!("subtask {name}"))?;
        ensure!(!subtask.tests.is_empty() || points == 0.0, "subtask {name} has no tests");
        let is_sample = number == 0 && samples::is_subtask_of_samples(&subtask.name);
        let test = |&data: &usize| Test { name: tests[data].clone(), data, is_sample, ..Test::default() };
        let group = subtasks::subtask(&name, subtask.tests.iter().map(test).collect(), points, scoring);
        groups.push(Group { is_extra: number == 0, ..group });
    }
    Ok(groups)
}

/// Makes the group for CMS's type of score `Sum`, in which the tests share the points.
pub fn sum(points: f64, tests: &[String]) -> Result<Vec<Group>> {
    groups(
        &[Subtask { points, tests: (0..tests.len()).collect(), ..Subtask::default() }],
        tests,
        Scoring::Sum,
    )
}

/// Reads the parameters of CMS's `Group` types of score. Each has the points, and then a count of the next tests, a
/// pattern for the start of their names, or the names.
pub fn subtasks_of(parameters: &Value, tests: &[String]) -> Result<Vec<Subtask>> {
    const EXPECTED: &str = "expected a list of [points, tests]";
    let (mut subtasks, mut counted) = (Vec::new(), 0);
    for parameter in parameters.as_array().filter(|list| !list.is_empty()).context(EXPECTED)? {
        let part = |index: usize, key: &str| parameter.get(index).or(parameter.get(key));
        let points = part(0, "max_score").and_then(Value::as_f64).context(EXPECTED)?;
        let tests = match part(1, "testcases").context(EXPECTED)? {
            Value::String(pattern) => {
                let regex = Regex::new(&format!("^(?:{pattern})")).with_context(|| format!("`{pattern}`"))?;
                (0..tests.len()).filter(|&index| regex.is_match(&tests[index])).collect()
            }
            Value::Array(names) => indexes(&names.iter().map(yaml::text).collect::<Vec<_>>(), tests)?,
            count => {
                let count = count.as_u64().context(EXPECTED)? as usize;
                ensure!(count <= tests.len() - counted, "they count more than the {} tests", tests.len());
                counted += count;
                (counted - count..counted).collect()
            }
        };
        subtasks.push(Subtask { points, tests, ..Subtask::default() });
    }
    Ok(subtasks)
}

/// Gives the indexes of these names among the sorted `tests`, in order and each once.
pub fn indexes(names: &[String], tests: &[String]) -> Result<Vec<usize>> {
    let mut indexes = Vec::new();
    for name in names {
        indexes.push(tests.binary_search(name).ok().with_context(|| format!("there is no test `{name}`"))?);
    }
    indexes.sort_unstable();
    indexes.dedup();
    Ok(indexes)
}

/// Gives the tests `NAME.in` of a folder by sorted name, each with its `NAME.out` if it has one.
pub fn stored_tests(folder: &Path) -> Result<(Vec<String>, Vec<TestData>)> {
    let files = entries(folder)?;
    let names = files.iter().map(|path| name_of(path));
    let mut names: Vec<String> = names.filter_map(|name| name.strip_suffix(".in").map(Into::into)).collect();
    names.sort();
    ensure!(!names.is_empty(), "{} has no tests, such as 01.in", folder.display());
    let data = |name: &String| TestData {
        input: Input::Stored(Content::File(folder.join(format!("{name}.in")))),
        answer: parts::stored(folder.join(format!("{name}.out"))).map_or(Answer::Absent, Answer::Stored),
        ..TestData::default()
    };
    let data = names.iter().map(data).collect();
    Ok((names, data))
}
