//! Finds the programs that give a problem's verdicts, its checker and its interactor, and what their points mean.

use anyhow::{Result, bail, ensure};
use olymp_problem::{Checker, Comparison, Kind, Problem, Protocol, Scale, Source, Test, TestData};

use super::adapter::{Adapter, Calling, Row};
use super::comparer::comparer_source;
use super::program::Program;

pub struct Judges {
    /// This is `None` if tokens are compared, or if the interactor or the manager gives the verdict.
    pub checker: Option<Judge>,
    pub interactor: Option<Judge>,
    /// This says how tokens are compared, where no program decides.
    pub comparison: Option<Comparison>,
    /// An output may earn a part of a test's points.
    pub give_points: bool,
}

#[derive(Clone)]
pub struct Judge {
    pub program: Program,
    pub protocol: Protocol,
    /// This is what it gets after the files of its protocol.
    pub arguments: Vec<String>,
    /// This is the number by which it would mean all the points, if all tests agree on one.
    pub full_points: Option<f64>,
    pub gives_points: bool,

    pub is_interactor: bool,
}

/// This says whether a program whose verdict is its exit code is taken to give points. One that prints its verdict
/// always is.
#[derive(Clone, Copy, PartialEq)]
pub enum PartialPoints {
    Expected,
    NotExpected,
}

#[derive(PartialEq)]
enum Role {
    Checker,
    Interactor,
}

impl Judges {
    pub fn of(
        problem: &Problem,
        partial_points: PartialPoints,
        load: &dyn Fn(&Source) -> Result<Program>,
    ) -> Result<Judges> {
        let used: Vec<&TestData> = problem.root.tests().iter().map(|test| &problem.data[test.data]).collect();
        let judge = |source: &Source, protocol: Protocol, role: Role| {
            let is_interactor = role == Role::Interactor;
            let program = load(source)?;
            let gets_arguments = !is_interactor || protocol == Protocol::Kattis;
            let of_tests = used.iter().filter(|_| gets_arguments);
            let arguments = of_tests.map(|data| data.checker_arguments.first().cloned().unwrap_or_default());
            let arguments = common_value(arguments, "a checker's arguments that differ between tests")?;
            let is_expected = protocol.is_printed() || partial_points == PartialPoints::Expected;
            let full_points = if is_expected {
                full_points(problem, &program)?
            } else {
                full_points(problem, &program).ok().flatten()
            };
            let gives_points = is_expected && full_points.is_some();
            anyhow::Ok(Judge {
                program,
                protocol,
                arguments: arguments.unwrap_or_default(),
                full_points,
                gives_points,
                is_interactor,
            })
        };
        let interactor = match each_pass(&problem.kind) {
            Kind::Interactive { interactor, protocol } => {
                Some(judge(interactor, *protocol, Role::Interactor)?)
            }
            _ => None,
        };
        let is_managed = matches!(problem.kind, Kind::Managed { .. });
        let (checker, comparison) = match &problem.checker {
            _ if is_managed => (None, None),
            Checker::Programs(checkers, protocol) => {
                (Some(judge(&checkers[0], *protocol, Role::Checker)?), None)
            }
            _ if interactor.is_some() => (None, None),
            Checker::Builtin(builtin) => (Some(Judge::written(builtin.checker_source(false))), None),
            Checker::Tokens(usual) => {
                let all = used.iter().map(|data| data.comparison.as_ref().unwrap_or(usual));
                (
                    None,
                    Some(
                        common_value(all, "tests that are compared in different ways")?
                            .unwrap_or(usual)
                            .clone(),
                    ),
                )
            }
        };
        let give_points = is_managed || checker.iter().chain(&interactor).any(|judge| judge.gives_points);
        Ok(Judges { checker, interactor, comparison, give_points })
    }

    /// Gives the checker, or one that compares tokens as the problem does.
    pub fn checker_or_comparer(&self) -> Option<Judge> {
        self.checker.clone().or_else(|| self.comparison.as_ref().map(comparer_source).map(Judge::written))
    }
}

impl Judge {
    /// Makes a checker of olymp's own.
    pub fn written(code: String) -> Judge {
        let program = Program::written("check.cpp", code);
        Judge {
            program,
            protocol: Protocol::Testlib,
            arguments: Vec::new(),
            full_points: None,
            gives_points: false,
            is_interactor: false,
        }
    }

    pub fn inlined(&self) -> Judge {
        Judge { program: self.program.clone().inlined(), ..self.clone() }
    }

    pub fn calling(&self, protocol: Protocol) -> Calling {
        if self.is_interactor { Calling::interactor(protocol) } else { Calling::checker(protocol) }
    }

    /// Adapts the program to a judge that calls it in the `outer` way.
    pub fn adapted(&self, outer: Calling, mut rows: Vec<Row>) -> Result<Program> {
        rows.iter_mut().for_each(|row| row.arguments.clone_from(&self.arguments));
        let (inner, is_interactor, full_points) =
            (self.calling(self.protocol), self.is_interactor, self.full_points);
        Adapter { inner, outer, is_interactor, full_points, rows }.apply(self.program.clone())
    }
}

/// Gives the kind of one run of a solution.
pub fn each_pass(kind: &Kind) -> &Kind {
    if let Kind::Passes { each, .. } = kind { each } else { kind }
}

/// Says whether a checker's or an interactor's part of the points would count on any test.
pub fn could_count_points(problem: &Problem) -> bool {
    let has_program =
        matches!(problem.checker, Checker::Programs(..)) || each_pass(&problem.kind).is_interactive();
    let counts = |test: &&Test| {
        test.takes_partial && !matches!(problem.data[test.data].scale, Scale::Forbidden | Scale::Failing)
    };
    has_program && problem.is_scored && problem.root.tests().iter().any(counts)
}

/// Gives the number by which the program means all the points, or `None` if no test lets it give points.
fn full_points(problem: &Problem, program: &Program) -> Result<Option<f64>> {
    let (mut of_tests, title) = (Vec::new(), &program.title);
    for test in problem.root.tests() {
        match problem.data[test.data].scale {
            Scale::Share => of_tests.push(1.0),
            Scale::Percent => of_tests.push(100.0),
            Scale::Absolute { most: Some(most), .. } => of_tests.push(most),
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
    common_value(of_tests.into_iter(), "a checker's points on scales that differ between tests")
}

/// Gives the one value that all have.
fn common_value<T: PartialEq>(mut values: impl Iterator<Item = T>, differing: &str) -> Result<Option<T>> {
    let first = values.next();
    ensure!(
        values.all(|value| Some(value) == first),
        "{differing} are not exported; make them the same for all tests"
    );
    Ok(first)
}
