//! The programs that give a problem's verdicts, its checker and its interactor, and what their points mean.

use anyhow::{Result, bail, ensure};
use olymp_problem::{Checker, Comparison, Kind, Problem, Protocol, Scale, Source, Test, TestData};

use super::adapter::{Adapter, Calling, Row};
use super::comparer::comparer_source;
use super::program::Program;

pub struct Judges {
    /// `None` where tokens are compared, or where the interactor or the manager has the last word.
    pub checker: Option<Judge>,
    pub interactor: Option<Judge>,
    /// How tokens are compared, where no program decides.
    pub comparison: Option<Comparison>,
    /// An output may earn a part of a test's points.
    pub give_points: bool,
}

#[derive(Clone)]
pub struct Judge {
    pub program: Program,
    pub protocol: Protocol,
    /// What it gets after the files of its protocol.
    pub arguments: Vec<String>,
    /// The number by which it would mean all the points, if all tests agree on one.
    pub whole: Option<f64>,
    pub gives_points: bool,
    /// It is an interactor.
    pub talks: bool,
}

/// Whether a program whose verdict is its exit code is taken to give points. One that prints its verdict always is.
#[derive(Clone, Copy, PartialEq)]
pub enum PartialPoints {
    Expected,
    NotExpected,
}

impl Judges {
    pub fn of(
        problem: &Problem,
        partial_points: PartialPoints,
        load: &dyn Fn(&Source) -> Result<Program>,
    ) -> Result<Judges> {
        let used: Vec<&TestData> = problem.root.tests().iter().map(|test| &problem.data[test.data]).collect();
        let judge = |source: &Source, protocol: Protocol, talks: bool| {
            let program = load(source)?;
            let gets_arguments = !talks || protocol == Protocol::Kattis;
            let of_tests = used.iter().filter(|_| gets_arguments);
            let arguments = of_tests.map(|data| data.checker_arguments.first().cloned().unwrap_or_default());
            let arguments = alike(arguments, "a checker's arguments that differ between tests")?;
            let is_expected = protocol.is_printed() || partial_points == PartialPoints::Expected;
            let whole =
                if is_expected { whole(problem, &program)? } else { whole(problem, &program).ok().flatten() };
            let gives_points = is_expected && whole.is_some();
            anyhow::Ok(Judge {
                program,
                protocol,
                arguments: arguments.unwrap_or_default(),
                whole,
                gives_points,
                talks,
            })
        };
        let interactor = match each_pass(&problem.kind) {
            Kind::Interactive { interactor, protocol } => Some(judge(interactor, *protocol, true)?),
            _ => None,
        };
        let is_managed = matches!(problem.kind, Kind::Managed { .. });
        let (checker, comparison) = match &problem.checker {
            _ if is_managed => (None, None),
            Checker::Programs(checkers, protocol) => (Some(judge(&checkers[0], *protocol, false)?), None),
            _ if interactor.is_some() => (None, None),
            Checker::Builtin(builtin) => (Some(Judge::written(builtin.checker_source(false))), None),
            Checker::Tokens(usual) => {
                let all = used.iter().map(|data| data.comparison.as_ref().unwrap_or(usual));
                (
                    None,
                    Some(alike(all, "tests that are compared in different ways")?.unwrap_or(usual).clone()),
                )
            }
        };
        let give_points = is_managed || checker.iter().chain(&interactor).any(|judge| judge.gives_points);
        Ok(Judges { checker, interactor, comparison, give_points })
    }

    /// The checker, or one that compares tokens as the problem does.
    pub fn checker_or_comparer(&self) -> Option<Judge> {
        self.checker.clone().or_else(|| self.comparison.as_ref().map(comparer_source).map(Judge::written))
    }
}

impl Judge {
    /// A checker of olymp's own.
    pub fn written(code: String) -> Judge {
        let program = Program::written("check.cpp", code);
        Judge {
            program,
            protocol: Protocol::Testlib,
            arguments: Vec::new(),
            whole: None,
            gives_points: false,
            talks: false,
        }
    }

    pub fn inlined(&self) -> Judge {
        Judge { program: self.program.clone().inlined(), ..self.clone() }
    }

    pub fn calling(&self, protocol: Protocol) -> Calling {
        if self.talks { Calling::interactor(protocol) } else { Calling::checker(protocol) }
    }

    /// The program as a judge that calls it in the `outer` way needs it.
    pub fn adapted(&self, outer: Calling, mut rows: Vec<Row>) -> Result<Program> {
        rows.iter_mut().for_each(|row| row.arguments.clone_from(&self.arguments));
        let (inner, talks, whole) = (self.calling(self.protocol), self.talks, self.whole);
        Adapter { inner, outer, talks, whole, rows }.apply(self.program.clone())
    }
}

/// How a solution runs once.
pub fn each_pass(kind: &Kind) -> &Kind {
    if let Kind::Passes { each, .. } = kind { each } else { kind }
}

/// Whether a checker's or an interactor's part of the points would count on any test.
pub fn could_count_points(problem: &Problem) -> bool {
    let has_program =
        matches!(problem.checker, Checker::Programs(..)) || each_pass(&problem.kind).is_interactive();
    let counts = |test: &&Test| {
        test.takes_partial && !matches!(problem.data[test.data].scale, Scale::Forbidden | Scale::Failing)
    };
    has_program && problem.is_scored && problem.root.tests().iter().any(counts)
}

/// `None` if no test lets it give points.
fn whole(problem: &Problem, program: &Program) -> Result<Option<f64>> {
    let (mut wholes, title) = (Vec::new(), &program.title);
    for test in problem.root.tests() {
        match problem.data[test.data].scale {
            Scale::Share => wholes.push(1.0),
            Scale::Percent => wholes.push(100.0),
            Scale::Absolute { most: Some(most), .. } => wholes.push(most),
            Scale::Forbidden | Scale::Failing => {}
            Scale::Ignored if test.is_sample => {}
            Scale::Absolute { most: None, .. } => {
                bail!(
                    "{title} gives each test's score, which is not exported; make it give a share from 0 to 1, in a problem folder with subtasks"
                )
            }
            Scale::ShareOrPercent => bail!(
                "{title} may give a share or a percentage, which is not exported; put it and the tests into a problem folder, and say which in `checker_points`"
            ),
            Scale::Positive | Scale::Ignored => {
                bail!(
                    "{title} gives points on test {}, which is worth none, and that is not exported; give that test some points, or make the checker's points a percentage",
                    test.name
                )
            }
        }
    }
    alike(wholes.into_iter(), "a checker's points on scales that differ between tests")
}

/// The one value that all have.
fn alike<T: PartialEq>(mut values: impl Iterator<Item = T>, differing: &str) -> Result<Option<T>> {
    let first = values.next();
    ensure!(
        values.all(|value| Some(value) == first),
        "{differing} are not exported; make them the same for all tests"
    );
    Ok(first)
}
