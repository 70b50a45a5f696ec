//! Turns a problem and the user's flags into a jury. No other code applies a flag to a problem.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use olymp_base::files::{is_same, read_text};
use olymp_problem::{Answer, Checker, Kind, Overrides, Problem, Source, Validator};
use olymp_run::BuildOptions;

use super::time_limit::Timing;
use super::{Jury, marking, stated};
use crate::event::Event;
use crate::host::Host;
use crate::once::Once;
use crate::reference::Solver;
use crate::sources::InputMakers;

/// So few tests beside a solution are the user's own examples.
const FEW_TESTS: usize = 10;

/// All that the user says about a problem on the command line.
#[derive(Clone, Default)]
pub struct Flags {
    pub overrides: Overrides,
    pub build: BuildOptions,
    /// Each of these four takes the place of the problem's own.
    pub generator: Option<Source>,
    pub validator: Option<Source>,
    pub reference: Option<Source>,
    pub statement: Option<PathBuf>,
    pub generator_arguments: Vec<String>,
    /// The jury's own solutions of this language's family are run in it.
    pub jury_language: Option<String>,
    /// The solutions under test, or their folders. None of them is taken for a program of the jury.
    pub solutions: Vec<PathBuf>,
}

/// What a jury is opened for. That decides what is checked and built before the work starts.
#[derive(Clone, PartialEq)]
pub enum Purpose {
    /// Making or validating inputs.
    Reading,
    /// Running a program with no verdict.
    Running,
    /// Checking or making one output.
    Checking,
    /// Running a solution on new inputs.
    Searching,
    /// Running solutions on the tests of a problem that the user named.
    Judging,
    /// Running a solution on the tests that are beside it.
    JudgingExamples,
    /// Giving marks. A solution may read and write files with these names, before the extension.
    Marking {
        file_stems: Vec<String>,
    },
    Verifying,
    Exporting,
}

impl<'a> Jury<'a> {
    pub fn open(
        mut problem: Problem,
        flags: &Flags,
        purpose: Purpose,
        host: &'a Host<'a>,
    ) -> Result<Jury<'a>> {
        let from_statement = apply_statement(&mut problem, flags, &purpose)?;
        // The report of `judge` has a line for these.
        if !from_statement.is_empty() && !matches!(purpose, Purpose::Judging | Purpose::JudgingExamples) {
            (host.events)(Event::Note(&format!(
                "from the statement of {}: {}",
                problem.name,
                from_statement.join(", ")
            )));
        }
        apply_flags(&mut problem, flags, host)?;
        problem.warnings.iter().for_each(|warning| host.warn(warning));
        let solver = choose_solver(&problem, flags, &purpose);
        let mut jury = Jury {
            input_makers: InputMakers::of(&problem, flags.generator.as_ref(), &flags.generator_arguments),
            named_validator: flags.validator.clone().map(Validator::of_any_protocol),
            inputs: problem.data.iter().map(|_| Once::default()).collect(),
            answers: problem.data.iter().map(|_| Once::default()).collect(),
            // The jury's own solutions may have to be timed first, and the flags do not apply to them.
            options: BuildOptions::default(),
            helpers: Default::default(),
            tried_protocols: Default::default(),
            from_statement,
            solver,
            problem,
            host,
        };
        jury.prepare(flags, purpose)?;
        jury.options = flags.build.clone();
        Ok(jury)
    }

    fn prepare(&mut self, flags: &Flags, purpose: Purpose) -> Result<()> {
        if !matches!(purpose, Purpose::Reading | Purpose::Running | Purpose::Checking) {
            self.set_aside_illegal_counterexamples();
        }
        match purpose {
            Purpose::Reading | Purpose::Running => return Ok(()),
            Purpose::Checking => return self.build_deciding_programs(),
            Purpose::Searching => self.leave_out_stale_tests()?,
            Purpose::Judging | Purpose::JudgingExamples if !self.problem.is_scored => {
                self.require_inputs()?
            }
            _ => self.require_tests()?,
        }
        self.warn_of_unused_programs(&flags.solutions);
        if purpose != Purpose::Exporting || self.problem.limits.derivation.is_some() {
            self.build_deciding_programs()?;
            self.check_machine()?;
        }
        self.settle(&flags.solutions)?;
        if purpose == Purpose::Exporting {
            self.settle_interactor()?;
        }
        self.derive_time_limit(if purpose == Purpose::Verifying { Timing::Afresh } else { Timing::Cached })?;
        let problem = &mut self.problem;
        match purpose {
            Purpose::Marking { file_stems } => {
                marking::give_points_to_bare_tests(problem);
                marking::allow_named_files(problem, &file_stems);
            }
            Purpose::JudgingExamples if !problem.is_scored && problem.root.tests().len() <= FEW_TESTS => {
                problem.root.tests_mut().into_iter().for_each(|test| test.is_sample = true);
            }
            _ => {}
        }
        Ok(())
    }

    /// Refuses a problem whose tests cannot give a verdict or a score.
    pub fn require_tests(&self) -> Result<()> {
        self.require_inputs()?;
        self.problem.require_answers()
    }

    /// The same as `require_tests`, but a test may lack its answer.
    fn require_inputs(&self) -> Result<()> {
        self.refuse_stale_tests()?;
        let Problem { name, root, data, kind, .. } = &self.problem;
        ensure!(
            !root.tests().is_empty(),
            "{name} has no tests: expected NAME.in with NAME.ans or NAME.out, NN with NN.a, or input1.txt with output1.txt"
        );
        if let Some(empty) = self.problem.subtasks().iter().find(|subtask| subtask.children.is_empty()) {
            bail!(
                "{name}: subtask {0} has no tests; put them in tests/{0}, give it `tests` or `generate`, or run `olymp build`",
                empty.name
            );
        }
        let unanswered =
            root.tests().into_iter().find(|test| matches!(data[test.data].answer, Answer::Absent));
        if let Some(test) = unanswered.filter(|test| self.problem.can_check(test))
            && !kind.has_dialogue()
            && data.iter().any(|data| !matches!(data.answer, Answer::Absent))
        {
            self.host.warn(&format!(
                "test {} has no answer, though others have, so the checker gets an empty one; a solution in solutions/accepted would give it",
                test.name
            ));
        }
        Ok(())
    }

    /// These programs are built before any solution runs, so that their faults show first.
    fn build_deciding_programs(&self) -> Result<()> {
        let (problem, programs) = (&self.problem, self.programs());
        if let Some(reason) = &problem.missing_checker {
            bail!("{reason}");
        }
        let mut needed =
            Vec::from_iter(problem.kind.partner().map(|partner| (partner.name(), partner.source())));
        if let Checker::Programs(checkers, _) = &problem.checker {
            needed.extend(checkers.iter().map(|checker| ("checker", checker)));
        }
        ensure!(
            !needed.is_empty() || !matches!(problem.kind, Kind::Passes { .. }),
            "{}: several passes need a checker or an interactor",
            problem.name
        );
        let graders = problem.root.groups().into_iter().filter_map(|group| group.grader.as_ref());
        needed.extend(graders.map(|grader| ("grader", &grader.source)));
        for (role, source) in needed {
            self.host.begin("compiling the jury's programs");
            programs.helper(role, source)?;
        }
        Ok(())
    }

    /// Checks the problem's languages and limits against what this machine has.
    fn check_machine(&self) -> Result<()> {
        let (problem, languages) = (&self.problem, &self.executor()?.languages);
        let name = &problem.name;
        if let Some(language) = &problem.preferred_language {
            languages
                .named(language)
                .with_context(|| format!("{name}: the key `language` of problem.toml"))?;
        }
        for language in problem.language_limits.keys() {
            languages.named(language).with_context(|| format!("{name}: a language's own limits"))?;
        }
        if let Some(mib) = olymp_run::stack_ceiling_mib().filter(|&mib| mib < problem.limits.memory_mib) {
            self.host.warn(&format!(
                "this shell's hard limit keeps the stack to {mib} MiB; deep recursion may crash"
            ));
        }
        Ok(())
    }

    /// Warns of a file that looks as if it should decide the verdict, unless it is one of the `solutions`.
    fn warn_of_unused_programs(&self, solutions: &[PathBuf]) {
        let is_under_test = |program: &Path| {
            program.ancestors().any(|part| solutions.iter().any(|solution| is_same(solution, part)))
        };
        if let Some(path) = self.problem.unused_programs.iter().find(|path| !is_under_test(path)) {
            self.host.warn(&format!(
                "{} looks like a checker or a grader, but is not used; --checker or --interactor names one",
                path.display()
            ));
        }
    }
}

fn apply_statement(problem: &mut Problem, flags: &Flags, purpose: &Purpose) -> Result<Vec<String>> {
    if *purpose == Purpose::Reading || problem.is_package() || problem.builtin.is_some() {
        return Ok(Vec::new());
    }
    let statement = match (&flags.statement, problem.statement()) {
        (Some(path), _) => read_text(path)?,
        // A statement that is no text, such as a large PDF, says nothing here.
        (None, own) => own.and_then(|own| own.content.text().ok()),
    };
    Ok(statement.map_or(Vec::new(), |text| stated::take_from_statement(problem, &text, &flags.overrides)))
}

fn apply_flags(problem: &mut Problem, flags: &Flags, host: &Host) -> Result<()> {
    // A solution that happens to be called check.py is not its own checker.
    if let Checker::Programs(checkers, _) = &problem.checker
        && flags.is_under_test(&checkers[0])
    {
        problem.checker = Checker::default();
    }
    flags.overrides.clone().apply(problem)?;
    if let Some(name) = &flags.jury_language {
        host.set_language_in_its_family(problem.solutions.iter_mut().map(|own| &mut own.source), name)?;
    }
    Ok(())
}

/// The order of trust is the same for every command: the reference that the user names, a built-in solver, the
/// accepted solutions, and a brute force.
fn choose_solver(problem: &Problem, flags: &Flags, purpose: &Purpose) -> Solver {
    if let Some(named) = &flags.reference {
        return Solver::programs(Vec::new(), Some(named.clone()));
    }
    if let Some(builtin) = problem.builtin {
        return Solver::Builtin(builtin);
    }
    let accepted = problem.solutions.iter().filter(|solution| solution.is_reference);
    let mut accepted: Vec<Source> = accepted.map(|solution| solution.source.clone()).collect();
    // A solution always agrees with itself, so a search compares it with another one if there is any.
    let has_other = problem.references().any(|source| !flags.is_under_test(source));
    if *purpose == Purpose::Searching && has_other {
        accepted.retain(|source| !flags.is_under_test(source));
    }
    Solver::programs(accepted, problem.brute_force.clone())
}

impl Flags {
    fn is_under_test(&self, source: &Source) -> bool {
        self.solutions.iter().any(|solution| is_same(solution, source.path()))
    }
}
