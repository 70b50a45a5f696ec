//! The command `export` writes a problem as a package, and makes its tests on the way.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use olymp_base::{files, interrupt};
use olymp_formats::{Compared, ExportedChecker, Materials, Program, Writer};
use olymp_judge::{Event, Events, Examples, Jury, Purpose};
use olymp_problem::{Checker, Content, Source, Verdict};
use olymp_run::MissingTool;

use super::browser::Browser;
use super::open::ProblemRequest;
use super::solutions::judge_one;
use super::verify::validation;

pub struct Exported {
    pub problem: String,
    pub tests: usize,
}

pub fn run(request: &ProblemRequest, writer: &Writer, path: &Path, events: Events) -> Result<Exported> {
    interrupt::catch()?;
    let host = request.host(events);
    let jury = request.open(Purpose::Exporting, &host)?;
    let tests = jury.problem().root.tests().len();
    events(Event::Stage { label: "exporting", steps: Some(tests) });
    let warnings =
        writer.export(jury.problem(), &FromJury { jury: &jury, examples: OnceCell::new() }, path)?;
    for warning in &warnings {
        host.warn(warning);
    }
    if jury.problem().own_folder.is_some() {
        warn_of_stale_tests(&jury)?;
    }
    Ok(Exported { problem: jury.problem().name.clone(), tests })
}

/// A folder is still being edited, so its tests may be older than its spec or its reference.
fn warn_of_stale_tests(jury: &Jury) -> Result<()> {
    let problem = jury.problem();
    let warn =
        |fault: String| jury.host().warn(&format!("{fault}; fix or build the tests, and export again"));
    if problem.root.rules.spec.is_some() && problem.root.tests().iter().all(|test| test.is_sample) {
        warn("there are only samples".into());
    }
    if let Some((test, reason)) = validation::run(jury)?.illegal.first() {
        warn(format!("test {test} is illegal: {reason}"));
    }
    if let Some(reference) = problem.solutions.iter().find(|solution| solution.is_reference)
        && let Some(test) = judge_one(jury, &reference.source, &|_| {})?.first_failure()
    {
        warn(format!("{} gets {} on test {}", reference.name, test.verdict, test.name));
    }
    Ok(())
}

struct FromJury<'a> {
    jury: &'a Jury<'a>,
    /// These outputs try both the problem's checker and the exported one.
    examples: OnceCell<Examples<'a>>,
}

impl Materials for FromJury<'_> {
    fn test(&self, data: usize) -> Result<(Vec<u8>, Option<Vec<u8>>)> {
        (self.jury.host().events)(Event::Advanced(1));
        self.jury.test_bytes(data)
    }

    fn program(&self, source: &Source) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let mut program = match &source.content {
            Content::Memory { bytes, .. } => vec![(source.content.file_name().into(), bytes.to_vec())],
            Content::File(_) => self.own_files(&self.jury.host().stage(source)?)?,
        };
        for (name, content) in source.resources.iter().chain(&self.jury.programs().missing_testlib(source)) {
            if program.iter().all(|(own, _)| own != name) {
                program.push((name.clone(), content.read()?.into_owned()));
            }
        }
        if program.iter().all(|(name, _)| !name.ends_with("testlib.h"))
            && self.jury.programs().includes_testlib(source)?
        {
            let folders = self.jury.executor()?.languages.named("cpp")?.include_folders()?;
            match folders.iter().map(|folder| folder.join("testlib.h")).find(|file| file.is_file()) {
                Some(file) => program.push(("testlib.h".into(), files::read(&file)?)),
                None => self.jury.host().warn(&format!(
                    "the package gets no testlib.h for {}; put one beside it and export again",
                    source.content.file_name()
                )),
            }
        }
        Ok(program)
    }

    fn judged(&self, source: &Source) -> Result<(Verdict, Option<f64>)> {
        judge_one(self.jury, source, &|_| {}).map(|result| (result.verdict, result.score))
    }

    fn build(&self, sources: &[(String, Vec<u8>)], command: &str) -> Result<Vec<u8>> {
        let folder = self.jury.host().new_folder()?;
        for (name, bytes) in sources {
            files::write_scratch(&folder.join(name), bytes)?;
        }
        files::write_scratch(&folder.join("build"), format!("#!/bin/sh\n{command}\n").as_bytes())?;
        let built = self.jury.executor()?.build_scripted(&folder)?;
        let built = built.map_err(|complaint| anyhow!("`{command}` fails:\n{complaint}"))?;
        let run = built.data_files.iter().find(|(name, _)| name == Path::new("run"));
        files::read(&run.context("the compiler left no program")?.1)
    }

    fn print(&self, html: &str) -> Result<Vec<u8>> {
        Browser::find()?.print(html)
    }

    fn checker_gives_points(&self) -> bool {
        matches!(self.jury.problem().checker, Checker::Programs(..))
            && self.examples().and_then(|examples| self.jury.checker_gives_points(examples)).unwrap_or(false)
    }

    fn compare(&self, checker: &ExportedChecker) -> Result<Vec<Compared>> {
        let jury = self.jury;
        let untried = |cause: anyhow::Error| {
            jury.host().warn(&format!("the checker is exported untried: {cause:#}"));
            Ok(Vec::new())
        };
        // A package may be made for a judge that has a compiler or a library which this machine lacks.
        if let Checker::Programs(own, _) = &jury.problem().checker
            && let Err(cause) = jury.programs().helper("checker", &own[0])
        {
            return untried(cause);
        }
        let exported = match jury.programs().helper("exported checker", &self.on_disk(checker.program)?) {
            Err(cause) if cause.is::<MissingTool>() => return untried(cause),
            built => built?,
        };
        let examples = self.examples()?;
        let by_export = jury.try_checker(&exported, checker.protocol, checker.arguments, examples)?;
        let mut compared = Vec::new();
        for ((output, path), by_export) in examples.outputs.iter().zip(by_export) {
            let by_judge = jury.decider().try_output(examples.data, &examples.files, path);
            compared.push(Compared { output, by_judge, by_export });
        }
        Ok(compared)
    }
}

impl<'a> FromJury<'a> {
    fn examples(&self) -> Result<&Examples<'a>> {
        if let Some(examples) = self.examples.get() {
            return Ok(examples);
        }
        let examples = self.jury.examples()?;
        Ok(self.examples.get_or_init(|| examples))
    }

    /// Writes an exported program into a folder of its own, so that it finds nothing which the package lacks.
    fn on_disk(&self, program: &Program) -> Result<Source> {
        let folder = self.jury.host().new_folder()?;
        for (name, bytes) in &program.files {
            files::write_scratch(&folder.join(name), bytes)?;
        }
        let (language, standard) = (program.stated_language.clone(), program.standard.clone());
        if program.is_folder {
            let entry = Some(program.entry().into());
            return Ok(Source { language, standard, entry, ..Source::at(folder) });
        }
        let beside =
            program.files[1..].iter().map(|(name, _)| (name.into(), Content::File(folder.join(name))));
        Ok(Source {
            language,
            standard,
            resources: beside.collect(),
            ..Source::at(folder.join(program.entry()))
        })
    }

    fn own_files(&self, path: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        if path.is_dir() {
            let read = |file: PathBuf| Ok((file.strip_prefix(path)?.into(), files::read(&file)?));
            return files::files_under(path)?.into_iter().map(read).collect();
        }
        let executor = self.jury.executor()?;
        match executor.languages.of_file(path) {
            Some(language) => executor.source_with_imports(language, path),
            None => Ok(vec![(files::name_of(path).into(), files::read(path)?)]),
        }
    }
}
