//! The settings that both `problem.toml` and the command line can give. The flags are applied last, so they win.

use std::time::Duration;

use anyhow::{Result, bail, ensure};

use crate::check::Scale;
use crate::checker::{Checker, Comparison};
use crate::kind::Kind;
use crate::problem::Problem;
use crate::protocol::Protocol;
use crate::self_test::SelfTest;
use crate::source::Source;
use crate::test::TestData;

#[derive(Clone, Default)]
pub struct Overrides {
    pub time_limit: Option<Duration>,
    pub memory_mib: Option<u64>,
    pub jobs: Option<usize>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub float_tolerance: Option<f64>,
    pub ignore_case: bool,
    pub checker: Option<Source>,
    pub interactor: Option<Source>,
    pub checker_protocol: Option<Protocol>,
    pub checker_points: Option<Scale>,
}

impl Overrides {
    /// A setting that could have no effect on this problem is an error.
    pub fn apply(self, problem: &mut Problem) -> Result<()> {
        problem.limits = problem.limits.stating(self.time_limit, self.memory_mib);
        problem.jobs = self.jobs.or(problem.jobs);
        let of_tests = problem.data.iter_mut().map(|data| (&mut data.time_limit, &mut data.memory_mib));
        let of_languages =
            problem.language_limits.values_mut().map(|own| (&mut own.time, &mut own.memory_mib));
        for (time, memory_mib) in of_tests.chain(of_languages) {
            time.take_if(|_| self.time_limit.is_some());
            memory_mib.take_if(|_| self.memory_mib.is_some());
        }
        self.replace_programs(problem)?;
        self.set_protocol(problem)?;
        self.loosen_comparison(problem)?;
        if self.input_file.is_some() || self.output_file.is_some() {
            let Kind::Batch { input_file, output_file } = &mut problem.kind else {
                bail!("the problem is {}, so a solution has no input or output file", problem.kind.name());
            };
            *input_file = self.input_file.or(input_file.take());
            *output_file = self.output_file.or(output_file.take());
        }
        Ok(())
    }

    fn replace_programs(&self, problem: &mut Problem) -> Result<()> {
        // A protocol that the user has named stays with its role. One that a layout implies goes with the program.
        let (of_checker, of_interactor) = match (&problem.checker, &problem.kind) {
            _ if !problem.has_named_protocol => (None, None),
            (Checker::Programs(_, protocol), _) => (Some(*protocol), None),
            (_, Kind::Interactive { protocol, .. }) => (None, Some(*protocol)),
            _ => (None, None),
        };
        if let Some(interactor) = self.interactor.clone() {
            problem.kind = Kind::Interactive { interactor, protocol: of_interactor.unwrap_or_default() };
            problem.unsettled.interactor_protocol = of_interactor.is_none();
            problem.unsettled.pipes.clear();
        }
        if let Some(checker) = self.checker.clone() {
            let interactor_decides =
                matches!(problem.kind, Kind::Interactive { protocol: Protocol::Kattis, .. });
            ensure!(
                !interactor_decides,
                "the problem's interactor gives the verdict, so a checker would not run"
            );
            problem.checker = Checker::Programs(vec![checker], of_checker.unwrap_or_default());
            problem.unsettled.checker_protocol = of_checker.is_none();
            all_data(problem).for_each(|data| data.checker_arguments.clear());
        }
        if self.checker.is_some() || self.interactor.is_some() {
            problem.unused_programs.clear();
            problem.missing_checker = None;
        }
        Ok(())
    }

    fn set_protocol(&self, problem: &mut Problem) -> Result<()> {
        match (&mut problem.checker, &mut problem.kind, self.checker_protocol) {
            (Checker::Programs(_, protocol), _, Some(named)) => {
                *protocol = named;
                problem.unsettled.checker_protocol = false;
            }
            (_, Kind::Interactive { protocol, .. }, Some(named)) => {
                ensure!(
                    !named.convention().interactor_arguments.is_empty(),
                    "an interactor's protocol is `testlib`, `kattis`, `cms` or `ejudge`"
                );
                *protocol = named;
                problem.unsettled.interactor_protocol = false;
            }
            (Checker::Programs(..), _, None) | (_, Kind::Interactive { .. }, None) => {}
            (_, _, named) => ensure!(
                named.is_none() && self.checker_points.is_none(),
                "a checker's protocol or points are given, but the problem has no checker program"
            ),
        }
        problem.has_named_protocol |= self.checker_protocol.is_some();
        if let Some(scale) = self.checker_points {
            problem.data.iter_mut().for_each(|data| data.scale = scale);
        }
        Ok(())
    }

    fn loosen_comparison(&self, problem: &mut Problem) -> Result<()> {
        if self.float_tolerance.is_none() && !self.ignore_case {
            return Ok(());
        }
        ensure!(
            self.checker.is_none() && !problem.kind.has_dialogue(),
            "a tolerance and letter case are for comparing tokens, but a checker or an interactor decides here"
        );
        if let Some(tolerance) = self.float_tolerance.filter(|&tolerance| tolerance >= 1.0) {
            problem
                .warnings
                .push(format!("a tolerance of {tolerance:e} accepts almost any number; is a minus missing?"));
        }
        if !matches!(problem.checker, Checker::Tokens(_)) {
            problem
                .warnings
                .push("tokens are compared as asked, so the problem's own checker is not used".into());
            problem.checker = Checker::default();
        }
        let loosen = |comparison: &mut Comparison| {
            comparison.ignores_case |= self.ignore_case;
            comparison.absolute_tolerance = self.float_tolerance.or(comparison.absolute_tolerance);
            comparison.relative_tolerance = self.float_tolerance.or(comparison.relative_tolerance);
        };
        if let Checker::Tokens(comparison) = &mut problem.checker {
            loosen(comparison);
        }
        all_data(problem).filter_map(|data| data.comparison.as_mut()).for_each(loosen);
        Ok(())
    }
}

fn all_data(problem: &mut Problem) -> impl Iterator<Item = &mut TestData> {
    problem.data.iter_mut().chain(problem.self_tests.iter_mut().filter_map(SelfTest::data_mut))
}
