//! Reads a Hydro problem: an export with `testdata/`, or that folder alone.

mod groups;

use std::collections::BTreeMap;
use std::mem::take;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use groups::{Case, Subtask};
use olymp_base::files::{entries, name_of};
use olymp_base::units::{parse_file_name, size_limit, time_limit};
use olymp_problem::{
    Checker, Content, Kind, LanguageLimits, Pipes, Problem, Protocol, Scale, Source, Text, TextKind,
    Validator,
};
use serde::Deserialize;

use crate::comparators::{Stock, set_checker};
use crate::folder::Listing;
use crate::graders;
use crate::yaml::{self, Value};

/// Hydro's names for languages, and olymp's.
const LANGUAGES: [(&str, &str); 10] = [
    ("c", "c"),
    ("cc", "cpp"),
    ("py.py3", "python"),
    ("py.pypy3", "pypy"),
    ("java", "java"),
    ("kt.jvm", "kotlin"),
    ("pas", "pascal"),
    ("rs", "rust"),
    ("go", "go"),
    ("js", "javascript"),
];

#[derive(Default, Deserialize)]
#[serde(default)]
struct Config {
    r#type: Option<String>,
    time: Value,
    memory: Value,
    filename: Option<String>,
    checker_type: Option<String>,
    checker: Value,
    interactor: Value,
    manager: Value,
    validator: Value,
    num_processes: u32,
    multi_pass: u32,
    user_extra_files: Vec<String>,
    judge_extra_files: Vec<String>,
    time_limit_rate: BTreeMap<String, f64>,
    memory_limit_rate: BTreeMap<String, f64>,
    cases: Vec<Case>,
    subtasks: Vec<Subtask>,
}

pub fn read(root: &Path) -> Result<Problem> {
    let folder = Some(root.join("testdata")).filter(|folder| folder.is_dir()).unwrap_or(root.into());
    let listing = Listing::of_folder(&folder)?;
    let name =
        ["config.yaml", "config.yml", "config.ini"].into_iter().find(|name| folder.join(name).exists());
    let file = folder.join(name.unwrap_or("config.yaml"));
    ensure!(name != Some("config.ini"), "{}: olymp reads only Hydro's config.yaml", file.display());
    let mut problem =
        yaml::read::<Config>(&file)?.problem(&listing, &file).with_context(|| file.display().to_string())?;
    problem.title = yaml::read::<yaml::Map<_, _>>(&root.join("problem.yaml"))?.get("title").map(yaml::text);
    for path in entries(root)? {
        let name = name_of(&path);
        if let Some(locale) = name.strip_prefix("problem").and_then(|rest| rest.strip_suffix(".md")) {
            let locale = locale.strip_prefix('_').map(Into::into);
            problem.texts.push(Text { kind: TextKind::Statement, locale, content: Content::File(path) });
        }
    }
    Ok(problem)
}

impl Config {
    fn problem(mut self, listing: &Listing, file: &Path) -> Result<Problem> {
        ensure!(self.multi_pass < 2, "olymp does not follow `multi_pass`");
        let kind = self.kind(listing)?;
        let (cases, subtasks) = (take(&mut self.cases), take(&mut self.subtasks));
        let mut problem =
            Problem { kind, ..groups::problem(cases, subtasks, (&self.time, &self.memory), listing)? };
        problem.data.iter_mut().for_each(|data| data.scale = Scale::ShareOrPercent);
        if matches!(problem.kind, Kind::Batch { .. }) {
            set_checker(&mut problem, file, self.checker(listing));
        }
        if !self.validator.is_null() {
            let source = self.program(&self.validator, listing).context("validator")?;
            problem.validators.push(Validator { source, legal_codes: &[0] });
        }
        let (scripts, added): (Vec<_>, Vec<_>) =
            self.user_extra_files.iter().partition(|name| name.ends_with(".sh"));
        let added = added.into_iter().map(|name| listing.named(name)).collect::<Result<Vec<_>>>();
        problem.additions = graders::additions(&added.context("user_extra_files")?, Some("foo"));
        let unused = |name| {
            format!("{}: {name} is not run; solutions are built with the other extra files", file.display())
        };
        problem.warnings.extend(scripts.into_iter().map(unused));
        self.set_language_limits(&mut problem, file)?;
        Ok(problem)
    }

    fn kind(&self, listing: &Listing) -> Result<Kind> {
        let stem = self.filename.as_deref().filter(|stem| !stem.is_empty());
        let file =
            |end| stem.map(|stem| parse_file_name(&format!("{stem}.{end}")).context("filename")).transpose();
        Ok(match self.r#type.as_deref().unwrap_or("default") {
            "default" => Kind::Batch { input_file: file("in")?, output_file: file("out")? },
            "interactive" => {
                let interactor = self.program(&self.interactor, listing).context("interactor")?;
                Kind::Interactive { interactor, protocol: Protocol::Testlib }
            }
            "communication" => {
                ensure!((2..=32).contains(&self.num_processes), "num_processes: expected 2 to 32");
                let manager = self.program(&self.manager, listing).context("manager")?;
                Kind::Managed { manager, processes: self.num_processes, pipes: Pipes::Standard }
            }
            other => bail!("olymp does not judge problems of the type `{other}`"),
        })
    }

    fn checker(&self, listing: &Listing) -> Result<Checker> {
        let program = |protocol| Ok(Checker::Programs(vec![self.program(&self.checker, listing)?], protocol));
        match (self.checker_type.as_deref().unwrap_or("default"), file_of(&self.checker)) {
            (stock @ ("default" | "strict"), _) => Stock::Hydro.named(stock).map(Checker::Tokens),
            ("testlib", Some(stock)) if !stock.contains('.') => {
                Stock::Testlib.named(stock).map(Checker::Tokens)
            }
            ("testlib", _) => program(Protocol::Testlib),
            ("kattis", _) => program(Protocol::Kattis),
            (other, _) => bail!("olymp does not run checkers of the type `{other}`"),
        }
    }

    fn program(&self, setting: &Value, listing: &Listing) -> Result<Source> {
        let content = listing.named(file_of(setting).context("expected a file's name")?)?;
        let beside = |name: &String| listing.named(name).map(|file| (file.file_name().into(), file));
        let resources = self.judge_extra_files.iter().map(beside).collect::<Result<_>>();
        Ok(Source { resources: resources.context("judge_extra_files")?, ..Source::new(content) })
    }

    fn set_language_limits(&self, problem: &mut Problem, file: &Path) -> Result<()> {
        let (time, mib) = (problem.limits.time.as_secs_f64(), problem.limits.memory_mib as f64);
        for (name, language) in LANGUAGES {
            let own = LanguageLimits {
                time: self.time_limit_rate.get(name).map(|rate| time_limit(rate * time)).transpose()?,
                memory_mib: self
                    .memory_limit_rate
                    .get(name)
                    .map(|rate| size_limit(rate * mib))
                    .transpose()?,
            };
            if own != LanguageLimits::default() {
                problem.language_limits.insert(language.into(), own);
            }
        }
        let has_own = problem.data.iter().any(|data| data.time_limit.is_some() || data.memory_mib.is_some());
        if has_own && !problem.language_limits.is_empty() {
            let warning = "a language's rate multiplies the problem's limit, not a test's own";
            problem.warnings.push(format!("{}: {warning}", file.display()));
        }
        Ok(())
    }
}

/// A program is named by its file, alone or beside its language.
fn file_of(setting: &Value) -> Option<&str> {
    setting.as_str().or(setting["file"].as_str())
}
