//! Who gives the answer to an input: nobody, a built-in function or a program.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use olymp_base::files;
use olymp_problem::{Builtin, Kind, Source, TestData, Verdict};
use olymp_run::{BuildOptions, Call, Helper, Key, Shelf};

use crate::decider::Decider;
use crate::once::Once;
use crate::programs::Programs;
use crate::runner::Submission;
use crate::test_files::TestFiles;
use crate::trial::Trial;
use crate::{fingerprint, named_files};

/// These are the limits of a reference that is run as a solution is.
const GENEROUS_TIME: Duration = Duration::from_secs(60);
const GENEROUS_MIB: u64 = 2048;

#[derive(Clone, Copy)]
pub struct Reference<'a> {
    programs: Programs<'a>,
    /// In a dialogue, the reference needs the jury's other side to make an answer.
    decider: Decider<'a>,
    solver: &'a Solver,
    is_forked: bool,
}

/// What gives the answers, as it was chosen when the jury was opened.
pub(crate) enum Solver {
    Nobody,
    Builtin(&'static dyn Builtin),
    /// The first of these programs that can be built here gives the answers.
    Programs {
        accepted: Vec<Source>,
        brute_force: Option<Source>,
        /// The index of that program among the candidates, and its build.
        built: Once<(usize, Arc<Helper>)>,
    },
}

impl Solver {
    pub fn programs(accepted: Vec<Source>, brute_force: Option<Source>) -> Solver {
        if accepted.is_empty() && brute_force.is_none() {
            return Solver::Nobody;
        }
        Solver::Programs { accepted, brute_force, built: Once::default() }
    }
}

impl<'a> Reference<'a> {
    pub(crate) fn new(decider: Decider<'a>, solver: &'a Solver) -> Reference<'a> {
        Reference { programs: decider.programs, decider, solver, is_forked: false }
    }

    /// The same reference for a search: see [`olymp_run::Executable::forked`].
    pub fn forked(self) -> Reference<'a> {
        Reference { is_forked: true, ..self }
    }

    pub fn exists(self) -> bool {
        !matches!(self.solver, Solver::Nobody)
    }

    /// Whether the answers come from a brute force, which need not keep to the time limit.
    pub fn is_slow(self) -> bool {
        matches!(self.solver, Solver::Programs { accepted, .. } if accepted.is_empty())
    }

    pub fn builtin(self) -> Option<&'static dyn Builtin> {
        if let Solver::Builtin(builtin) = self.solver { Some(*builtin) } else { None }
    }

    /// The programs that may give the answers, with the most trusted first.
    pub fn candidates(self) -> Vec<&'a Source> {
        match self.solver {
            Solver::Programs { accepted, brute_force, .. } => accepted.iter().chain(brute_force).collect(),
            Solver::Nobody | Solver::Builtin(_) => Vec::new(),
        }
    }

    /// Builds the reference if it is a program, so that its faults show now and compiling is not taken for slowness.
    pub fn prepare(self) -> Result<()> {
        if self.builtin().is_some() { Ok(()) } else { self.program().map(drop) }
    }

    /// This is the same for two references only if they give the same answers.
    pub fn fingerprint(self) -> Result<String> {
        Ok(match self.solver {
            Solver::Nobody => String::new(),
            Solver::Builtin(builtin) => builtin.name().into(),
            Solver::Programs { .. } => self.program()?.executable.fingerprint.clone(),
        })
    }

    /// Writes a right answer to the file `answer`.
    pub fn solve(
        self,
        data: &TestData,
        input: &Path,
        answer: &Path,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<()> {
        if let Some(builtin) = self.builtin() {
            let mut solved = Vec::new();
            builtin.solve(&mut files::open(input)?, &mut solved)?;
            return files::write_scratch(answer, &solved);
        }
        let (program, problem) = (self.program()?, self.programs.problem);
        if !matches!(problem.kind, Kind::Batch { .. } | Kind::OutputOnly) {
            return self.answer_by_trial(&program, data, input, answer, is_cancelled);
        }
        let call = Call::new(self.programs.executor()?, &program)?.words(&data.arguments);
        let given = named_files::for_solution(problem, data, input);
        let reply = call.given(given).run(Some(input), is_cancelled)?.succeeded()?;
        let named = problem.kind.output_file().map(|name| reply.folder.join(name));
        let written = named.filter(|file| file.is_file()).unwrap_or(reply.output.clone());
        fs::copy(written, answer).map(drop).context("cannot keep an answer")
    }

    /// The answer to one of the problem's tests. A program's answer is kept in the cache.
    pub(crate) fn kept_answer(self, data: &TestData, input: &Path) -> Result<PathBuf> {
        if self.builtin().is_some() {
            // Solving again is quicker than finding the answer in the cache.
            let answer = self.programs.host.keep("answer", b"")?;
            return self.solve(data, input, &answer, &|| false).map(|()| answer);
        }
        let mut key = Key::new().value(&self.fingerprint()?).value(&fingerprint::running(self.programs)?);
        if self.programs.problem.kind.has_dialogue() {
            // The jury takes part in making such an answer. A checker may even write the input of each pass.
            key = key.value(&fingerprint::decider(self.programs)?).value(&data.checker_arguments);
        }
        let key = key.value(&fingerprint::given_to_program(&data.arguments, &data.files)?).file(input)?;
        let solve = |entry: &Path| self.solve(data, input, &entry.join("answer"), &|| false);
        Ok(self.programs.executor()?.store.find_or_put(Shelf::Tests, &key.finish(), solve)?.join("answer"))
    }

    /// The one of the candidates that gives the answers.
    pub fn source(self) -> Result<&'a Source> {
        let (index, _) = self.first_that_builds()?;
        Ok(self.candidates()[index])
    }

    fn program(self) -> Result<Arc<Helper>> {
        let (_, cold) = self.first_that_builds()?;
        if !self.is_forked {
            return Ok(cold);
        }
        Ok(Arc::new(Helper { title: cold.title.clone(), executable: cold.executable.forked() }))
    }

    fn first_that_builds(self) -> Result<(usize, Arc<Helper>)> {
        let Solver::Programs { built, .. } = self.solver else {
            bail!("{} has no reference solution; put one in solutions/accepted", self.programs.problem.name);
        };
        built.get(|| {
            let mut faults = Vec::new();
            for (index, source) in self.candidates().into_iter().enumerate() {
                let title = format!("the reference {}", source.content.file_name());
                match self.programs.build_solution(source, &BuildOptions::default()).submission {
                    Ok(Submission { executable, .. }) => {
                        return Ok((index, Arc::new(Helper { title, executable })));
                    }
                    Err((_, message)) => faults.push(anyhow!("{title}: {message}")),
                }
            }
            Err(faults.swap_remove(0))
        })
    }

    /// The answer is the last output of the reference, or what the jury's side of the dialogue writes for a checker.
    fn answer_by_trial(
        self,
        program: &Helper,
        data: &TestData,
        input: &Path,
        answer: &Path,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<()> {
        files::write_scratch(answer, b"")?;
        let executable = program.executable.clone();
        let submission = Submission { executable, may_start_processes: true, ..Submission::default() };
        let data =
            TestData { time_limit: Some(GENEROUS_TIME), memory_mib: Some(GENEROUS_MIB), ..data.clone() };
        let files = TestFiles::new(input.into(), None);
        let mut trial = Trial::new(self.decider, &submission, &data, &files, is_cancelled);
        (trial.is_checked, trial.kept_output) = (false, Some(answer));
        let run = trial.run()?;
        ensure!(run.verdict == Verdict::Accepted, "{} got {}: {}", program.title, run.verdict, run.message);
        Ok(())
    }
}
