//! `export`: writes a problem as a package, making its tests on the way.

use std::path::{Path, PathBuf};

use anyhow::Result;
use olymp_base::{files, interrupt};
use olymp_formats::{Materials, Writer};
use olymp_judge::{Evaluator, Event, Events};
use olymp_problem::{Content, Source};

use super::limits::{self, Timing};
use super::open::{ProblemRequest, warn_of_unused_programs};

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
    let tests = evaluator.problem.root.tests().len();
    events(Event::Stage { label: "exporting", steps: Some(tests) });
    writer.export(&evaluator.problem, &FromEvaluator(&evaluator), path)?;
    writer.objection_to(path).iter().for_each(|objection| host.warn(objection));
    Ok(Exported { problem: evaluator.problem.name.clone(), tests })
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
        for (name, content) in &source.resources {
            if program.iter().all(|(own, _)| own != name) {
                program.push((name.clone(), content.read()?.into_owned()));
            }
        }
        Ok(program)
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
