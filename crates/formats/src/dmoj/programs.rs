//! Reads a DMOJ problem's checker and interactor, and the code that it adds to solutions.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use olymp_problem::{Addition, Checker, Content, Problem, Protocol, Source};

use crate::comparators::Stock;
use crate::extensions::language_of;
use crate::folder::Listing;
use crate::keys::{Keys, Others};
use crate::yaml::{self, Value};

const STOCK_KEYS: Keys = Keys {
    followed: "precision error_mode split_on",
    harmless: "pe_allowed feedback",
    harmless_if_off: "filter_new_line",
    others: Others::Refused,
};

const PROGRAM_KEYS: Keys = Keys {
    followed: "files lang type flags unbuffered",
    harmless: "feedback cached time_limit memory_limit compiler_time_limit preprocessing_time",
    harmless_if_off: "args_format_string",
    others: Others::Refused,
};

/// DMOJ turns off the buffer of C's standard output before a program starts. This does the same in C and in C++.
const UNBUFFER_C: &str = "
#include <stdio.h>
__attribute__((constructor)) static void olymp_unbuffer(void) { setvbuf(stdout, NULL, _IONBF, 0); }
";
const UNBUFFER_PYTHON: &str = "__import__('sys').stdout.reconfigure(line_buffering=True)\n";

pub fn checker(setting: &Value, listing: &Listing) -> Result<Checker> {
    let (name, arguments) =
        (setting.as_str().or(setting["name"].as_str()).unwrap_or("standard"), &setting["args"]);
    if name == "bridged" {
        PROGRAM_KEYS.check(arguments, Path::new("checker"))?;
        let checker = testlib_program(arguments, &["default", "testlib"], listing, Buffer::Kept)?;
        return Ok(Checker::Programs(vec![checker], Protocol::Testlib));
    }
    ensure!(!name.contains('.'), "the checker {name} is a module for DMOJ itself");
    let name = match (name, arguments["error_mode"].as_str()) {
        ("sorted", _) if arguments["split_on"] == "whitespace" => "unordered",
        ("floats", Some("absolute")) => "floatsabs",
        ("floats", Some("relative")) => "floatsrel",
        (name, None | Some("default")) => name,
        (_, Some(mode)) => bail!("`{name}` has no error_mode `{mode}`"),
    };
    let mut comparison = Stock::Dmoj.named(name)?;
    STOCK_KEYS.check(arguments, Path::new("checker"))?;
    if !arguments["precision"].is_null() {
        let digits: f64 = yaml::text(&arguments["precision"]).parse().context("precision")?;
        let error = 10f64.powf(-digits.trunc());
        comparison.absolute_tolerance = comparison.absolute_tolerance.and(Some(error));
        comparison.relative_tolerance = comparison.relative_tolerance.and(Some(error));
    }
    Ok(Checker::Tokens(comparison))
}

/// An interactor need not flush, unless its settings say so.
pub fn interactor(setting: &Value, listing: &Listing) -> Result<Source> {
    PROGRAM_KEYS.check(setting, Path::new("its settings"))?;
    let buffer = if setting["unbuffered"] == false { Buffer::Kept } else { Buffer::TurnedOff };
    testlib_program(setting, &["testlib"], listing, buffer)
}

#[derive(PartialEq)]
enum Buffer {
    Kept,
    TurnedOff,
}

/// `types` are the conventions that testlib's protocol covers.
fn testlib_program(setting: &Value, types: &[&str], listing: &Listing, buffer: Buffer) -> Result<Source> {
    let convention = setting["type"].as_str().unwrap_or("default");
    ensure!(types.contains(&convention), "olymp does not run programs of the type `{convention}`");
    let names = yaml::words(&setting["files"]);
    let files = names.iter().map(|name| listing.named(name)).collect::<Result<Vec<_>>>()?;
    let (sources, mut others): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|file| language_of(file.path()).is_some());
    let [program] = &sources[..] else { bail!("`files` must have one source, and any headers") };
    let is_c = matches!(language_of(program.path()), Some("c" | "cpp"));
    let is_python_2 = matches!(setting["lang"].as_str(), Some("PY2" | "PYPY"));

    let (mut before, mut after) = (String::new(), "");
    for flag in yaml::words(&setting["flags"]) {
        match flag.strip_prefix("-D") {
            Some(define) if is_c => {
                let (name, value) = define.split_once('=').unwrap_or((define, "1"));
                before += &format!("#define {name} {value}\n#line 1\n");
            }
            _ if ["-O", "-W", "-std=", "-lm"].iter().any(|start| flag.starts_with(start)) => {}
            _ => bail!("olymp does not follow `{flag}` in `flags`"),
        }
    }
    if buffer == Buffer::TurnedOff && is_c {
        after = UNBUFFER_C;
    } else if buffer == Buffer::TurnedOff && language_of(program.path()) == Some("python") && !is_python_2 {
        // Nothing may come before an import from `__future__`.
        if !program.text()?.contains("__future__") {
            before += UNBUFFER_PYTHON;
        }
    }
    let content = if before.is_empty() && after.is_empty() {
        program.clone()
    } else {
        // The changed source is built away from its folder, where this header may be.
        others.extend(listing.named("testlib.h").ok().filter(|header| is_c && !others.contains(header)));
        let bytes = format!("{before}{}{after}", program.text()?).into_bytes();
        Content::Memory { name: program.file_name().into(), bytes: bytes.into() }
    };
    Ok(Source {
        language: is_python_2.then(|| "python2".into()),
        resources: others.into_iter().map(|file| (file.file_name().into(), file)).collect(),
        ..Source::new(content)
    })
}

/// DMOJ compiles the entry in the solution's language, whatever it is called. It includes the header in the
/// solution, and renames the solution's `main`.
pub fn signature_grader(entry: Content, header: Content, setting: &Value) -> Vec<Addition> {
    let mut solution_prefix = format!("#include \"{}\"\n", header.file_name());
    if setting["allow_main"] != true {
        solution_prefix += "#define main main_of_the_submission\n";
    }
    solution_prefix += "#line 1\n";
    let addition = |language: &str| {
        let files = vec![
            (format!("grader.{language}").into(), entry.clone()),
            (header.file_name().into(), header.clone()),
        ];
        Addition {
            language: Some(language.into()),
            solution_stem: Some("submission".into()),
            solution_prefix: solution_prefix.clone(),
            ..Addition::of_files(files)
        }
    };
    ["c", "cpp"].map(addition).into()
}

/// Solutions in C, C++ and Python then need not flush.
pub fn unbuffer_solutions(problem: &mut Problem) {
    for language in ["c", "cpp"] {
        let name = format!("olymp_unbuffer.{language}");
        let file = Content::Memory { name: name.clone().into(), bytes: UNBUFFER_C.as_bytes().into() };
        let files = vec![(name.into(), file)];
        problem.additions.push(Addition { language: Some(language.into()), files, ..Addition::default() });
    }
    // Every solution finds the defines in its environment, where Python looks for this one.
    problem.defines.push("PYTHONUNBUFFERED".into());
}
