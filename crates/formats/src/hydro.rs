//! Reads a Hydro problem: an export with `testdata/`, or that folder alone.

mod groups;
mod names;

use std::collections::HashMap;
use std::mem::take;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use groups::{Case, Subtask};
use olymp_base::files::{entries, name_of};
use olymp_base::units::{parse_file_name, size_limit, time_limit};
use olymp_problem::{
    Addition, Checker, Compilers, Content, Direction, JudgeRules, Kind, LanguageLimits, Pipes, Problem,
    Protocol, Round, Scale, Source, Text, TextKind, Validator,
};
use regex_lite::Regex;
use serde::Deserialize;

use crate::comparators::{Stock, set_checker};
use crate::extensions::language_of;
use crate::folder::Listing;
use crate::graders;
use crate::keys::{Keys, Others};
use crate::yaml::{self, Value};

const KEYS: Keys = Keys {
    followed: "type time memory filename checker_type checker|interactor|manager|validator/file|lang num_processes \
        user_extra_files judge_extra_files time_limit_rate memory_limit_rate cases/input|output|score|time|memory \
        subtasks/id|type|score|time|memory|if subtasks/cases/input|output|score|time|memory",
    // `score`, `subType`, `target` and `answers` are read only for types of problem that olymp refuses.
    harmless: "detail langs key score subType target answers cases/id subtasks/cases/id",
    harmless_if_off: "multi_pass redirect",
    others: Others::Refused,
};

/// These are Hydro's names for languages, and olymp's.
const LANGUAGES: [(&str, &str); 11] = [
    ("c", "c"),
    ("cc", "cpp"),
    ("py.py3", "python"),
    ("py.pypy3", "pypy"),
    ("java", "java"),
    ("kt.jvm", "kotlin"),
    ("cs", "csharp"),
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
    user_extra_files: Vec<String>,
    judge_extra_files: Vec<String>,
    time_limit_rate: HashMap<String, f64>,
    memory_limit_rate: HashMap<String, f64>,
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
    let (config, _): (Config, _) = yaml::read_settings(&file, &KEYS)?;
    let mut problem = config.problem(&listing, &file).with_context(|| file.display().to_string())?;
    let about = yaml::verbatim(&yaml::read(&root.join("problem.yaml"))?);
    problem.title = about.get("title").and_then(Value::as_str).map(Into::into);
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
        let kind = self.kind(listing)?;
        let limits = groups::stated(&self.time, &self.memory)?;
        let (cases, subtasks) = (take(&mut self.cases), take(&mut self.subtasks));
        let mut problem = Problem { kind, ..groups::problem(cases, subtasks, limits, listing)? };
        // Hydro gives all the points to an output that a Kattis checker accepts, whatever its score is.
        let is_kattis = self.checker_type.as_deref() == Some("kattis") && !problem.kind.has_dialogue();
        let scale = if is_kattis { Scale::Ignored } else { Scale::ShareOrPercent };
        problem.data.iter_mut().for_each(|data| data.scale = scale);
        problem.compilers = Compilers::plain();
        problem.judge_rules = JudgeRules {
            hides_standard_input: true,
            has_language_rates: true,
            needs_full_points: true,
            trusts_logged_verdict: true,
            ..JudgeRules::default()
        };
        if matches!(problem.kind, Kind::Batch { .. }) {
            set_checker(&mut problem, file, self.checker(listing));
        }
        if !self.validator.is_null() {
            let source = self.program(&self.validator, listing).context("validator")?;
            problem.validators.push(Validator { source, legal_codes: &[0] });
        }
        problem.additions = self.additions(listing).context("user_extra_files")?;
        self.set_language_limits(&mut problem)?;
        // Hydro rounds down a part of a test's points, but not all of them.
        if problem.root.tests().iter().all(|test| test.worth.fract() == 0.0) {
            problem.rounding.test = Some(Round::whole(Direction::DownInBinary));
        } else {
            let gives_parts = matches!(problem.checker, Checker::Programs(..)) || problem.kind.has_dialogue();
            ensure!(!gives_parts, "with a checker or an interactor, olymp needs every `score` to be whole");
        }
        Ok(problem)
    }

    /// Hydro puts the extra files beside a solution. It builds only those sources that `compile.sh` names.
    fn additions(&self, listing: &Listing) -> Result<Vec<Addition>> {
        let (mut script, mut files) = (String::new(), Vec::new());
        for name in &self.user_extra_files {
            match name.as_str() {
                "execute.sh" => bail!("olymp does not follow `execute.sh`"),
                "compile.sh" => script = listing.named(name)?.text()?,
                _ => files.push(listing.named(name)?),
            }
        }
        let is_only_beside = |file: &Content| {
            let is_compiled = matches!(language_of(file.path()), Some("c" | "cpp"));
            let extension = file.path().extension().unwrap_or_default().to_string_lossy();
            let is_named = script.contains(&file.file_name()) || script.contains(&format!("*.{extension}"));
            is_compiled && !is_named
        };
        let (beside, built): (Vec<_>, Vec<_>) = files.into_iter().partition(is_only_beside);
        let mut additions = graders::additions(&built, Some("foo"));
        if !beside.is_empty() {
            graders::cover_every_language(&mut additions);
        }
        graders::add_includable(&mut additions, &beside);
        Ok(additions)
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
        let sets_verdict = Regex::new(r#""[^"\n]*\b(score|status)\((%|\d|\{|")"#)?;
        ensure!(
            !content.text().is_ok_and(|code| sets_verdict.is_match(&code)),
            "olymp does not follow `score(N)` and `status(N)` in the messages of {}",
            content.file_name()
        );
        let beside = |name: &String| listing.named(name).map(|file| (file.file_name().into(), file));
        let resources = self.judge_extra_files.iter().map(beside).collect::<Result<_>>();
        Ok(Source { resources: resources.context("judge_extra_files")?, ..Source::new(content) })
    }

    fn set_language_limits(&self, problem: &mut Problem) -> Result<()> {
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
        Ok(())
    }
}

/// A program is named by its file, alone or beside its language.
fn file_of(setting: &Value) -> Option<&str> {
    setting.as_str().or(setting["file"].as_str())
}
