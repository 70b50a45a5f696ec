//! Reads a problem of Library Checker, whose tests are generated as `info.toml` says.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use olymp_base::files::{files_under, read_text};
use olymp_base::units::time_limit;
use olymp_problem::Verdict::{Accepted, MemoryLimit, OutputLimit, RuntimeError, TimeLimit, WrongAnswer};
use olymp_problem::{
    Answer, Checker, Content, Demand, Group, Input, JurySolution, Limits, Problem, Protocol, Scope, Source,
    Test, TestData, Validator, Verdict,
};
use serde::Deserialize;
use toml::{Table, Value};

use crate::folder::Listing;
use crate::keys::{Keys, Others};
use crate::listed::{self, MAX_TESTS, OUTPUT_MIB};
use crate::{links, toml_file};

/// The problems state none, and many need more than olymp's usual limit.
const MEMORY_MIB: u64 = 1024;
/// Each row has a status, and the verdicts that count as it.
const STATUSES: [(&str, &[Verdict]); 4] = [
    ("AC", &[Accepted]),
    ("WA", &[WrongAnswer]),
    ("TLE", &[TimeLimit]),
    ("RE", &[RuntimeError, MemoryLimit, OutputLimit]),
];

/// The repository's generate.py skips any other key. Some problems still have `wrong`, which it no longer reads.
const KEYS: Keys = Keys {
    followed: "title timelimit checker verifier params tests/name|number \
        solutions/name|expect|allow_wa|allow_tle|allow_re|function",
    harmless: "forum solutions/wrong",
    harmless_if_off: "",
    others: Others::SkippedByJudge,
};

#[derive(Deserialize)]
struct Info {
    title: Option<String>,
    timelimit: f64,
    checker: Option<String>,
    verifier: Option<String>,
    tests: Vec<Tests>,
    #[serde(default)]
    solutions: Vec<Solution>,
    #[serde(default)]
    params: Table,
}

#[derive(Deserialize)]
struct Tests {
    name: String,
    number: u32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Solution {
    name: String,
    expect: Option<String>,
    allow_wa: bool,
    allow_tle: bool,
    allow_re: bool,
    /// It is written for `grader/grader.cpp`.
    function: bool,
}

struct Package {
    listing: Listing,
    /// These are the headers of the repository's `common`.
    common: Vec<(PathBuf, Content)>,
    params: Content,
}

pub fn read(root: &Path) -> Result<Problem> {
    let file = root.join("info.toml");
    let (text, in_file) = (read_text(&file)?.unwrap_or_default(), || file.display().to_string());
    let parsed = toml_file::parse(&text).with_context(in_file)?;
    let warnings = KEYS.check(&parsed.to().with_context(in_file)?, &file)?;
    let read = || {
        let info: Info = parsed.to()?;
        let package = Package {
            listing: Listing::of_folder(root)?,
            common: common(root)?,
            params: params(&info.params)?,
        };
        package.problem(info)
    };
    let mut problem = read().with_context(in_file)?;
    problem.warnings.extend(warnings);
    Ok(problem)
}

impl Package {
    fn problem(&self, info: Info) -> Result<Problem> {
        let (mut tests, mut data) = (Vec::new(), Vec::new());
        for Tests { name, number } in &info.tests {
            ensure!(data.len() + *number as usize <= MAX_TESTS, "it has over {MAX_TESTS} tests");
            let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
            for index in 0..*number {
                let case = format!("{stem}_{index:02}");
                let input = if extension == "in" {
                    Input::Stored(self.listing.named(&format!("gen/{case}.in"))?)
                } else {
                    let generator = self.program(&format!("gen/{name}"))?;
                    Input::Command { generator, arguments: vec![index.to_string()], files: Vec::new() }
                };
                tests.push(Test {
                    name: case,
                    data: data.len(),
                    is_sample: stem == "example",
                    ..Test::default()
                });
                data.push(TestData { input, answer: Answer::FromReference, ..TestData::default() });
            }
        }
        let mut solutions = vec![listed::model_solution(self.program("sol/correct.cpp")?)];
        for solution in &info.solutions {
            solutions.push(self.solution(solution).with_context(|| format!("solution {}", solution.name))?);
        }
        let checker = self.program(info.checker.as_deref().unwrap_or("checker.cpp"))?;
        let verifier = self.program(info.verifier.as_deref().unwrap_or("verifier.cpp"))?;
        let limits = Limits { memory_mib: MEMORY_MIB, output_mib: OUTPUT_MIB, ..Limits::default() };
        let lacks_common = "has no ../../common, whose headers the problem's programs include";
        let warning =
            self.common.is_empty().then(|| format!("{} {lacks_common}", self.listing.root.display()));
        Ok(Problem {
            title: info.title,
            limits: limits.stating(Some(time_limit(info.timelimit)?), None),
            checker: Checker::Programs(vec![checker], Protocol::Testlib),
            root: Group::of_tests("", tests),
            data,
            validators: vec![Validator { source: verifier, legal_codes: &[0] }],
            solutions,
            warnings: warning.into_iter().collect(),
            ..Problem::default()
        })
    }

    /// It finds `params.h` in the problem's folder, and the common headers anywhere.
    fn program(&self, name: &str) -> Result<Source> {
        let params = "../".repeat(name.matches('/').count()) + "params.h";
        Ok(Source {
            standard: name.ends_with(".cpp").then(|| "17".into()),
            resources: self.common.iter().cloned().chain([(params.into(), self.params.clone())]).collect(),
            ..Source::new(self.listing.named(name)?)
        })
    }

    fn solution(&self, solution: &Solution) -> Result<JurySolution> {
        let verdicts = |status: &str| match STATUSES.iter().find(|(known, _)| *known == status) {
            Some((_, verdicts)) => Ok(verdicts.to_vec()),
            None => bail!("`{status}` is not AC, WA, TLE or RE"),
        };
        let expected = solution.expect.as_deref().unwrap_or("AC");
        let mut statuses = vec![expected];
        for (status, is_allowed) in
            [("WA", solution.allow_wa), ("TLE", solution.allow_tle), ("RE", solution.allow_re)]
        {
            if is_allowed && status != expected {
                statuses.push(status);
            }
        }
        let mut permitted = Vec::new();
        for (status, verdicts) in STATUSES {
            if status == "AC" || statuses.contains(&status) {
                permitted.extend(verdicts);
            }
        }
        let mut demands = vec![Demand::Permitted(Scope(None), permitted)];
        if solution.expect.is_some() {
            demands.push(Demand::Required(Scope(None), verdicts(expected)?));
        }
        let source = self.program(&format!("sol/{}", solution.name))?;
        Ok(JurySolution {
            name: solution.name.clone(),
            source: if solution.function { self.with_grader(source)? } else { source },
            declared: statuses.join(" or "),
            demands,
            ..JurySolution::default()
        })
    }

    /// The grader is optional, so it is no addition: it goes into this one solution.
    fn with_grader(&self, mut source: Source) -> Result<Source> {
        self.listing.named("grader/grader.cpp")?;
        let in_grader = self.listing.files.iter().filter(|(name, _)| name.starts_with("grader/"));
        source.resources.extend(in_grader.map(|(_, file)| (file.file_name().into(), file.clone())));
        let bytes = (source.content.text()? + "\n#include \"grader.cpp\"\n").into_bytes().into();
        Ok(Source { content: Content::Memory { name: source.path().into(), bytes }, ..source })
    }
}

fn common(root: &Path) -> Result<Vec<(PathBuf, Content)>> {
    let folder = root.join("../../common");
    if !folder.join("testlib.h").exists() {
        return Ok(Vec::new());
    }
    links::check(&root.join("../.."), &[], |path| path.starts_with("common"))?;
    let named = |file: PathBuf| Ok((file.strip_prefix(&folder)?.into(), Content::File(file)));
    files_under(&folder)?.into_iter().map(named).collect()
}

fn params(params: &Table) -> Result<Content> {
    let mut text = String::new();
    for (name, value) in params {
        text += &match value {
            Value::Integer(number) => format!("#define {name} (long long){number}\n"),
            Value::Float(number) => format!("#define {name} {number:?}\n"),
            Value::String(string) => format!("#define {name} \"{string}\"\n"),
            _ => bail!("params: {name} is neither a number nor a string"),
        };
    }
    Ok(Content::Memory { name: "params.h".into(), bytes: text.into_bytes().into() })
}
