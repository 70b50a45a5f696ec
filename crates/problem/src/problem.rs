//! A whole problem, wherever it came from. Every part may be absent.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use crate::builtin::Builtin;
use crate::checker::Checker;
use crate::compilers::Compilers;
use crate::content::Content;
use crate::extras::Extras;
use crate::group::Group;
use crate::judge_rules::JudgeRules;
use crate::kind::{Kind, Pipes};
use crate::limits::{LanguageLimits, Limits};
use crate::rounding::Rounding;
use crate::self_test::SelfTest;
use crate::solution::JurySolution;
use crate::source::{Addition, Source};
use crate::test::{Answer, InputRules, Test, TestData};

#[derive(Default)]
pub struct Problem {
    /// What the user called it: a path, or the name of a built-in problem.
    pub name: String,
    pub title: Option<String>,
    /// The contest or archive that it is from.
    pub credit: Option<String>,
    pub url: Option<String>,
    /// Other names for it, such as its number in an archive.
    pub aliases: Vec<String>,
    pub texts: Vec<Text>,
    pub extras: Extras,

    pub kind: Kind,
    /// Its settings name the kind, so the statement has no say on it.
    pub has_stated_kind: bool,
    /// A solution may spell the input and output files in another letter case, as on Windows.
    pub ignores_file_case: bool,
    /// A solution that does not write the output file is judged by what it prints.
    pub takes_printed_output: bool,
    /// Input and output files that a solution may use in place of the standard streams.
    pub also_named: Vec<(String, String)>,
    pub limits: Limits,
    /// The key is olymp's name for a language or its family.
    pub language_limits: BTreeMap<String, LanguageLimits>,
    pub checker: Checker,
    /// The user has named a protocol, so it also holds for a program that a flag puts in place of the problem's own.
    pub has_named_protocol: bool,
    pub unsettled: Unsettled,
    pub additions: Vec<Addition>,
    /// A solution is no whole program, so a language without an addition cannot be judged.
    pub needs_addition: bool,
    /// Every solution gets these defines, as `NAME` or `NAME=VALUE`. CMS defines `EVAL`, for example.
    pub defines: Vec<String>,
    pub compilers: Compilers,
    /// Solutions of this language's family are run in it where it is installed, as Python is by PyPy on Kattis.
    pub preferred_language: Option<String>,
    /// The most programs to run at once.
    pub jobs: Option<usize>,
    pub judge_rules: JudgeRules,

    pub root: Group,
    pub data: Vec<TestData>,
    pub is_scored: bool,
    pub rounding: Rounding,
    /// Above half of the time limit, a test's points fall evenly to 1, as at the Polish olympiad.
    pub slow_tests_lose_points: bool,
    /// It is only a folder of tests, with no settings of its own.
    pub is_bare: bool,
    /// Nothing says whether it is pass-fail or has points, so `contest` shares points among its tests.
    pub has_unknown_scoring: bool,
    /// Stored tests are used byte for byte, whatever their line ends and encoding.
    pub has_raw_tests: bool,
    /// This is `None` unless `olymp build` made some of the tests, and recorded what it made them from.
    pub built: Option<BuiltTests>,

    pub validators: Vec<Validator>,
    /// Each gets an input's path and reads an answer. Only self-tests ask them.
    pub answer_validators: Vec<Validator>,
    pub self_tests: Vec<SelfTest>,
    /// The generator gets a seed as its argument, and prints an input.
    pub generator: Option<Source>,
    pub solutions: Vec<JurySolution>,
    /// A solution that is right, but need not keep to the time limit.
    pub brute_force: Option<Source>,
    pub builtin: Option<&'static dyn Builtin>,

    /// Where its files lie, if on a disk.
    pub folder: Option<PathBuf>,
    /// Where a new test is found by itself; `None` for a package, which olymp never changes.
    pub own_folder: Option<PathBuf>,

    /// What its reader passed over or had to assume.
    pub warnings: Vec<String>,
    /// Files that look like a checker or a grader, and that nothing runs.
    pub unused_programs: Vec<PathBuf>,
    /// Why it cannot be judged until it is given a checker or an interactor.
    pub missing_checker: Option<String>,
}

pub struct BuiltTests {
    /// These are indices into the problem's data.
    pub data: Vec<usize>,
    /// It has a line for each part of the problem that went into the tests.
    pub origin: BTreeSet<String>,
}

/// What a problem's files leave open. The jury finds it out by trying the problem's programs.
#[derive(Clone, Debug, Default)]
pub struct Unsettled {
    /// Nobody has declared the protocol, and testlib's only stands in for it.
    pub checker_protocol: bool,
    pub interactor_protocol: bool,
    /// The ways in which the grader of a task with a manager may want its pipes, if there is more than one.
    pub pipes: Vec<Pipes>,
    /// Polygon tells the checker a test's group in arguments, and an old testlib fails if it gets them.
    pub whether_checker_takes_arguments: bool,
    /// No test has a worth of its own. If the checker gives points, they add up with no maximum.
    pub whether_points_add_up: bool,
    /// The output file is only a default of the layout. If the jury's own solution prints instead, that counts too.
    pub whether_printing_counts: bool,
}

#[derive(Clone)]
pub struct Text {
    pub kind: TextKind,
    /// It is a code such as `en`, or `None` if the file does not say.
    pub locale: Option<String>,
    /// Its extension tells the markup.
    pub content: Content,
}

#[derive(Clone, Copy, PartialEq)]
pub enum TextKind {
    Statement,
    Editorial,
}

/// A program that reads an input and says whether it is legal.
#[derive(Clone)]
pub struct Validator {
    pub source: Source,
    pub legal_codes: &'static [i32],
}

impl Validator {
    /// A user's own, which may follow testlib or Kattis.
    pub fn of_any_protocol(source: Source) -> Validator {
        Validator { source, legal_codes: &[0, 42] }
    }
}

impl TextKind {
    pub fn name(self) -> &'static str {
        match self {
            TextKind::Statement => "statement",
            TextKind::Editorial => "editorial",
        }
    }
}

impl Text {
    /// The title in its Markdown or LaTeX, unless that has markup in it.
    pub fn heading(&self) -> Option<String> {
        let text = self.content.text().ok()?;
        let heading = if self.is_markdown() {
            text.trim_start().lines().next()?.strip_prefix("# ")?
        } else {
            let (_, rest) = text.split_once("\\problemname{").or(text.split_once("\\begin{problem}{"))?;
            rest.split_once('}').filter(|(title, _)| !title.contains(['\\', '{', '$']))?.0
        };
        Some(heading.trim().to_owned()).filter(|heading| !heading.is_empty())
    }

    pub fn is_markdown(&self) -> bool {
        self.content.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("md"))
    }
}

impl Problem {
    /// The statement to read the rules from: the first that is in English or names no locale, or else any.
    pub fn statement(&self) -> Option<&Text> {
        let statements = self.texts.iter().filter(|text| text.kind == TextKind::Statement);
        statements.min_by_key(|text| !matches!(text.locale.as_deref(), None | Some("en" | "english")))
    }

    /// The title in the language of this statement.
    pub fn title_of(&self, statement: &Text) -> Option<String> {
        let stated = self.extras.titles.get(statement.locale.as_deref().unwrap_or("en"));
        stated.cloned().or_else(|| statement.heading()).or_else(|| self.title.clone())
    }

    /// It comes from a judge, whose settings are complete, and is not a folder that a user is filling.
    pub fn is_package(&self) -> bool {
        self.folder.is_some() && self.own_folder.is_none() && !self.is_bare
    }

    /// Returns each sample once, though it may be in several groups.
    pub fn samples(&self) -> Vec<&Test> {
        let mut seen = HashSet::new();
        self.root.tests().into_iter().filter(|test| test.is_sample && seen.insert(test.data)).collect()
    }

    /// Whether anything can tell a right output for this test from a wrong one.
    pub fn can_check(&self, test: &Test) -> bool {
        let needs_answer = matches!(self.checker, Checker::Tokens(_)) && !self.kind.has_dialogue();
        !needs_answer || !matches!(self.data[test.data].answer, Answer::Absent)
    }

    pub fn require_answers(&self) -> Result<()> {
        match self.root.tests().into_iter().find(|test| !self.can_check(test)) {
            Some(Test { name: test, .. }) => bail!(
                "{}: test {test} has no answer; add {test}.ans or {test}.out, a checker, or a solution in solutions/accepted",
                self.name
            ),
            None => Ok(()),
        }
    }

    /// The innermost groups that give points, in the order in which they are numbered from 1.
    pub fn subtasks(&self) -> Vec<&Group> {
        let is_subtask = |group: &&Group| {
            self.is_scored && !group.has_subgroups() && !group.is_extra && !group.name.is_empty()
        };
        let mut subtasks: Vec<&Group> = self.root.groups().into_iter().filter(is_subtask).collect();
        subtasks.sort_by_cached_key(|group| olymp_base::text::natural_order(&group.name));
        subtasks
    }

    /// What earns points on its own: each subtask, or else the whole problem.
    pub fn parts(&self) -> Vec<&Group> {
        Some(self.subtasks()).filter(|subtasks| !subtasks.is_empty()).unwrap_or(vec![&self.root])
    }

    /// The rules of the subtask with this number, or else of the whole problem.
    pub fn rules(&self, subtask: Option<usize>) -> Result<&Arc<InputRules>> {
        let Some(number) = subtask else { return Ok(&self.root.rules) };
        let (name, subtasks) = (&self.name, self.subtasks());
        ensure!(!subtasks.is_empty(), "{name} has no subtasks");
        ensure!(
            (1..=subtasks.len()).contains(&number),
            "{name} has subtasks 1 to {}, not {number}",
            subtasks.len()
        );
        Ok(&subtasks[number - 1].rules)
    }

    /// Whether it has anything of its own that can give an answer. The jury chooses among them.
    pub fn has_reference(&self) -> bool {
        self.builtin.is_some() || self.references().next().is_some()
    }

    /// The accepted solutions, and then the brute force.
    pub fn references(&self) -> impl Iterator<Item = &Source> {
        let accepted = self.solutions.iter().filter(|solution| solution.is_reference);
        accepted.map(|solution| &solution.source).chain(&self.brute_force)
    }

    /// The data that an input which is none of the tests gets: the last test's, which has the widest limits.
    pub fn data_for_new_input(&self) -> TestData {
        self.root.tests().last().map(|test| self.data[test.data].clone()).unwrap_or_default()
    }
}
