//! Gathers the tests that a config lists by their files, and makes a problem of them.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use olymp_base::units::{size_limit, time_limit};
use olymp_problem::{
    Answer, Compilers, Content, Demand, Group, Input, JurySolution, Limits, Problem, Scope, Source, Test,
    TestData, Verdict,
};

use crate::subtasks::{self, Scoring};

pub const MAX_TESTS: usize = 100_000;
/// This limit is for a format that states none.
pub const OUTPUT_MIB: u64 = 256;

/// These are the limits that a config states for a problem, a group or a test.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Stated {
    pub time: Option<Duration>,
    pub memory_mib: Option<u64>,
}

impl Stated {
    pub fn new(seconds: Option<f64>, mib: Option<f64>) -> Result<Stated> {
        Ok(Stated {
            time: seconds.map(time_limit).transpose()?,
            memory_mib: mib.map(size_limit).transpose()?,
        })
    }

    /// Takes from `outer` each limit that is not stated here.
    pub fn or(self, outer: Stated) -> Stated {
        Stated { time: self.time.or(outer.time), memory_mib: self.memory_mib.or(outer.memory_mib) }
    }
}

pub struct Listed {
    limits: Limits,
    data: Vec<TestData>,
    /// A test that is listed twice runs once.
    known: HashMap<(PathBuf, Option<PathBuf>, Stated), usize>,
}

impl Listed {
    pub fn new(Stated { time, memory_mib }: Stated) -> Listed {
        let limits = Limits { output_mib: OUTPUT_MIB, ..Limits::default() }.stating(time, memory_mib);
        Listed { limits, data: Vec::new(), known: HashMap::new() }
    }

    pub fn add(&mut self, name: &str, input: Content, answer: Option<Content>, own: Stated) -> Test {
        let time_limit = own.time.filter(|&time| time != self.limits.time);
        let memory_mib = own.memory_mib.filter(|&mib| mib != self.limits.memory_mib);
        let key = (
            input.path().into(),
            answer.as_ref().map(|file| file.path().into()),
            Stated { time: time_limit, memory_mib },
        );
        let data = *self.known.entry(key).or_insert(self.data.len());
        if data == self.data.len() {
            let (input, answer) = (Input::Stored(input), answer.map_or(Answer::Absent, Answer::Stored));
            self.data.push(TestData { input, answer, time_limit, memory_mib, ..TestData::default() });
        }
        Test { name: name.into(), data, ..Test::default() }
    }

    /// It is scored if `root` has a maximum.
    pub fn into_problem(self, root: Group) -> Result<Problem> {
        ensure!(!root.tests().is_empty(), "it has no tests");
        let mut names = HashSet::new();
        for Group { name, children, .. } in root.groups() {
            ensure!(!children.is_empty(), "group `{name}` has no tests");
            ensure!(names.insert(name), "two groups are called `{name}`");
        }
        let mut problem = Problem { limits: self.limits, data: self.data, root, ..Problem::default() };
        problem.is_scored = problem.root.max_score.is_some();
        problem.root.order_by_needs()?;
        Ok(problem)
    }
}

pub fn points(points: f64) -> Result<f64> {
    ensure!((0.0..=1e9).contains(&points), "{points} is no number of points");
    Ok(points)
}

/// UOJ and DMOJ define `ONLINE_JUDGE` only for C and C++.
pub fn online_judge_in_c() -> Compilers {
    let mut compilers = Compilers::plain();
    for language in ["c", "cpp"] {
        compilers.defines.insert(language.into(), vec!["ONLINE_JUDGE".into()]);
    }
    compilers
}

/// This stands for a file that a test does not name.
pub fn empty_file() -> Content {
    Content::Memory { name: "empty".into(), bytes: b"".into() }
}

/// Makes a group in which each test earns its own `worth`.
pub fn sum_of_tests(name: &str, tests: Vec<Test>) -> Group {
    let points = tests.iter().map(|test| test.worth).sum();
    subtask_keeping_worths(name, tests, points, Scoring::Sum)
}

/// Makes a subtask whose tests keep the `worth` that they have.
pub fn subtask_keeping_worths(name: &str, tests: Vec<Test>, points: f64, scoring: Scoring) -> Group {
    let worths: Vec<f64> = tests.iter().map(|test| test.worth).collect();
    let mut group = subtasks::subtask(name, tests, points, scoring);
    for (test, worth) in group.tests_mut().into_iter().zip(worths) {
        test.worth = worth;
    }
    group
}

/// Some judges give `full` points for passing every test, even if the groups add up to less. A last group gets the
/// rest.
pub fn with_rest_for_all_tests(mut groups: Vec<Group>, tests: Vec<Test>, full: f64) -> Vec<Group> {
    let rest = full - groups.iter().filter_map(|group| group.max_score).sum::<f64>();
    if rest > 1e-6 {
        groups.push(subtasks::subtask("all", tests, rest, Scoring::All));
    }
    groups
}

/// Makes the solution that makes the answers, and must pass every test.
pub fn model_solution(source: Source) -> JurySolution {
    JurySolution {
        name: source.content.file_name(),
        source,
        declared: "accepted".into(),
        is_reference: true,
        demands: vec![Demand::Permitted(Scope(None), vec![Verdict::Accepted])],
        ..JurySolution::default()
    }
}
