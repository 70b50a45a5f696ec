//! `export`: writes a problem as a package, making its tests on the way.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use olymp_base::{files, interrupt};
use olymp_formats::{Materials, Writer};
use olymp_judge::{Evaluator, Event, Events};
use olymp_problem::{Checker, Content, Protocol, Source, Verdict};

use super::limits::{self, Timing};
use super::open::{ProblemRequest, warn_of_unused_programs};
use super::solutions::judge_one;
use super::verify::validation;

pub struct Exported {
    pub problem: String,
    pub tests: usize,
}

pub fn run(request: &ProblemRequest, writer: &Writer, path: &Path, events: Events) -> Result<Exported> {
    interrupt::catch()?;
    let host = request.host(events);
    let mut evaluator = request.open(&host)?;
    evaluator.require_tests()?;
    warn_of_unused_programs(&evaluator, &[]);
    if evaluator.problem.limits.derivation.is_some() {
        evaluator.prepare()?;
        limits::settle(&mut evaluator, Timing::Cached)?;
    }
    settle_protocol(&mut evaluator)?;
    let tests = evaluator.problem.root.tests().len();
    events(Event::Stage { label: "exporting", steps: Some(tests) });
    let warnings = writer.export(&evaluator.problem, &FromEvaluator(&evaluator), path)?;
    warnings.iter().for_each(|warning| host.warn(warning));
    if evaluator.problem.own_folder.is_some() {
        warn_of_stale_tests(&evaluator)?;
    }
    Ok(Exported { problem: evaluator.problem.name.clone(), tests })
}

/// A folder is still being edited, so its tests may be older than its spec or its reference.
fn warn_of_stale_tests(evaluator: &Evaluator) -> Result<()> {
    let problem = &evaluator.problem;
    let warn =
        |fault: String| evaluator.host.warn(&format!("{fault}; mend or build the tests, and export again"));
    if problem.root.rules.spec.is_some() && problem.root.tests().iter().all(|test| test.is_sample) {
        warn("there are only samples".into());
    }
    if let Some((test, reason)) = validation::run(evaluator)?.illegal.first() {
        warn(format!("test {test} is illegal: {reason}"));
    }
    if let Some(reference) = problem.solutions.iter().find(|solution| solution.is_reference)
        && let Some(test) = judge_one(evaluator, &reference.source, &|_| {})?.first_failure()
    {
        warn(format!("{} gets {} on test {}", reference.name, test.verdict, test.name));
    }
    Ok(())
}

/// A checker that was taken for testlib's may print its verdict instead, which shows only when it runs.
fn settle_protocol(evaluator: &mut Evaluator) -> Result<()> {
    let problem = &evaluator.problem;
    let Checker::Programs(checkers, Protocol::Testlib) = &problem.checker else { return Ok(()) };
    if problem.kind.has_dialogue() || checkers[0].content.text().is_ok_and(|code| code.contains("testlib")) {
        return Ok(());
    }
    let data = problem.root.tests()[0].data;
    let files = evaluator.files(data)?;
    let output = files.answer.clone().map_or_else(|| evaluator.keep("output", b""), Ok)?;
    if let Err(fault) = evaluator.check(&problem.data[data], &files, &output) {
        evaluator.host.warn(&format!("the checker is exported untried: {fault:#}"));
    }
    if let (Checker::Programs(_, protocol), Some(printed)) =
        (&mut evaluator.problem.checker, evaluator.printed_protocol.get())
    {
        *protocol = *printed;
    }
    Ok(())
}

struct FromEvaluator<'a>(&'a Evaluator<'a>);

impl Materials for FromEvaluator<'_> {
    fn test(&self, data: usize) -> Result<(Vec<u8>, Option<Vec<u8>>)> {
        (self.0.host.events)(Event::Advanced(1));
        self.0.test_bytes(data)
    }

    fn program(&self, source: &Source) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let mut program = match &source.content {
            Content::Memory { bytes, .. } => vec![(source.content.file_name().into(), bytes.to_vec())],
            Content::File(_) => self.own_files(&self.0.stage(source)?)?,
        };
        for (name, content) in source.resources.iter().chain(&self.0.missing_testlib(source)) {
            if program.iter().all(|(own, _)| own != name) {
                program.push((name.clone(), content.read()?.into_owned()));
            }
        }
        let wants_testlib =
            program.iter().any(|(_, code)| String::from_utf8_lossy(code).contains("testlib.h"));
        if wants_testlib && program.iter().all(|(name, _)| !name.ends_with("testlib.h")) {
            let folders = self.0.executor()?.languages.named("cpp")?.include_folders()?;
            match folders.iter().map(|folder| folder.join("testlib.h")).find(|file| file.is_file()) {
                Some(file) => program.push(("testlib.h".into(), files::read(&file)?)),
                None => self.0.host.warn(&format!(
                    "the package gets no testlib.h for {}; put one beside it and export again",
                    source.content.file_name()
                )),
            }
        }
        Ok(program)
    }

    fn judged(&self, source: &Source) -> Result<(Verdict, Option<f64>)> {
        judge_one(self.0, source, &|_| {}).map(|result| (result.verdict, result.score))
    }

    fn build(&self, sources: &[(String, Vec<u8>)], command: &str) -> Result<Vec<u8>> {
        let folder = self.0.new_folder()?;
        sources.iter().try_for_each(|(name, bytes)| files::write(&folder.join(name), bytes))?;
        files::write(&folder.join("build"), format!("#!/bin/sh\n{command}\n").as_bytes())?;
        let built = self.0.executor()?.build_scripted(&folder)?;
        let built = built.map_err(|complaint| anyhow!("`{command}` fails:\n{complaint}"))?;
        let run = built.data_files.iter().find(|(name, _)| name == Path::new("run"));
        files::read(&run.context("the compiler left no program")?.1)
    }
}

impl FromEvaluator<'_> {
    fn own_files(&self, path: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        if path.is_dir() {
            let read = |file: PathBuf| Ok((file.strip_prefix(path)?.into(), files::read(&file)?));
            return files::files_under(path)?.into_iter().map(read).collect();
        }
        let executor = self.0.executor()?;
        match executor.languages.of_file(path) {
            Some(language) => executor.source_with_imports(language, path),
            None => Ok(vec![(files::name_of(path).into(), files::read(path)?)]),
        }
    }
}
