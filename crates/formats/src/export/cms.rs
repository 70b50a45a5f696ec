//! Writes a task in CMS's Italian format, as `cmsImportTask` loads it.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};
use olymp_base::units::seconds;
use olymp_problem::{Answer, Kind, Pipes, Protocol, Test, TextKind};
use serde_json::{Value, json};

use super::adapter::{Calling, Row};
use super::package::{Package, number};
use super::program::{Language, Program, extension};
use super::{agreement, statements, validators};
use crate::comparators::Stock;
use crate::subtasks::Scoring;
use crate::yaml;

/// What a problem without subtasks is worth.
const PLAIN_POINTS: f64 = 100.0;
const PDFS: [&str; 3] = ["statement/statement.pdf", "testo/testo.pdf", "statement.pdf"];
/// By olymp's name for a language, the extension by which CMS finds its grader.
const GRADERS: [(&str, &str); 6] =
    [("c", "c"), ("cpp", "cpp"), ("java", "java"), ("pascal", "pas"), ("python", "py"), ("rust", "rs")];

pub fn write(package: &mut Package) -> Result<()> {
    let (problem, limits) = (package.problem, package.problem.limits);
    let mut keys = json!({
        "title": package.title(),
        "time_limit": seconds(limits.time),
        "memory_limit": limits.memory_mib,
        "infile": problem.kind.input_file().unwrap_or_default(),
        "outfile": problem.kind.output_file().unwrap_or_default(),
        "token_mode": "disabled",
        "public_testcases": "all",
    });
    let takes_partial = package.takes_partial_everywhere()?;
    package.require_needs_can_be_repeated()?;
    keys["name"] = json!(add_graders(package)?.unwrap_or_else(|| package.short_name()));
    add_judges(package, &mut keys, takes_partial)?;
    let subtasks = add_tests(package, &mut keys)?;
    add_validator(package, &subtasks)?;
    add_statements(package, &mut keys)?;
    let official = problem.solutions.iter().position(|solution| solution.is_reference);
    for (index, solution) in problem.solutions.iter().enumerate() {
        let stem = (Some(index) == official).then_some("solution");
        package.add_lone_solution("sol", solution, package.program(&solution.source)?, stem)?;
    }
    // The loader looks into it for any task with a manager.
    package.files.add("sol/README", "The jury's solutions, and the graders if there are any.\n")?;
    package.files.add("task.yaml", yaml::write(&keys)?)
}

/// Gives the number of the problem's subtask that each of CMS's is, with 0 for none.
fn add_tests(package: &mut Package, keys: &mut Value) -> Result<Vec<usize>> {
    let outline = package.outline.clone();
    let of_subtasks = outline.subtasks.iter().flat_map(|subtask| &subtask.tests);
    let mut written: Vec<usize> = Vec::new();
    for test in outline.samples.iter().chain(&outline.secret).chain(of_subtasks) {
        if !written.contains(&test.data) {
            let number = written.len();
            package.add_test_as(
                &format!("input/input{number}.txt"),
                &format!("output/output{number}.txt"),
                test,
            )?;
            written.push(test.data);
        }
    }
    let numbers = |tests: &[&Test]| -> BTreeSet<usize> {
        tests.iter().filter_map(|test| written.iter().position(|&data| data == test.data)).collect()
    };
    let mut groups = Vec::new();
    for subtask in &outline.subtasks {
        let needed: Vec<&Test> =
            subtask.needs.iter().flat_map(|&need| outline.tests_of(need)).copied().collect();
        // A type of score holds for the whole task, so each test of a sum is a subtask of its own.
        let size = if subtask.scoring == Scoring::Sum { 1 } else { subtask.tests.len() };
        let group = |tests: &[&Test]| (subtask.number, subtask.worth(), numbers(&[&needed, tests].concat()));
        groups.extend(subtask.tests.chunks(size).map(group));
    }
    let samples = numbers(&outline.samples);
    if groups.is_empty() {
        groups.push((0, PLAIN_POINTS, (0..written.len()).collect()));
    } else if samples.iter().any(|sample| groups.iter().all(|(.., tests)| !tests.contains(sample))) {
        groups.insert(0, (0, 0.0, samples));
    }
    keys["n_input"] = json!(written.len());
    keys["score_precision"] =
        json!(if groups.iter().all(|group| group.1.fract() == 0.0) && !package.judges.give_points {
            0
        } else {
            2
        });
    let is_plain_sum = groups.len() == written.len()
        && groups.iter().enumerate().all(|(test, group)| group.1 == groups[0].1 && group.2 == [test].into());
    if is_plain_sum {
        (keys["score_type"], keys["score_type_parameters"]) = (json!("Sum"), json!(groups[0].1));
        return Ok(vec![outline.subtasks.len()]);
    }
    // A test is called by its number, with leading zeros.
    let parameter = |(_, points, tests): &(usize, f64, BTreeSet<usize>)| {
        json!([
            number(*points),
            format!("0*({})$", tests.iter().map(usize::to_string).collect::<Vec<_>>().join("|"))
        ])
    };
    (keys["score_type"], keys["score_type_parameters"]) =
        (json!("GroupMin"), groups.iter().map(parameter).collect());
    Ok(groups.iter().map(|group| group.0).collect())
}

fn add_judges(package: &mut Package, keys: &mut Value, takes_partial: bool) -> Result<()> {
    let (problem, judges) = (package.problem, package.judges.clone());
    let rows = vec![Row { takes_partial, worth: 1.0, ..Row::default() }];
    if let Kind::Managed { manager, processes, pipes } = &problem.kind {
        if !takes_partial {
            package.warn(
                "CMS counts any part of the points that the manager gives, where olymp wants all of them",
            );
        }
        keys["num_processes"] = json!(processes);
        keys["user_io"] = json!(if *pipes == Pipes::Named { "fifo_io" } else { "std_io" });
        return add_executable(package, "manager", package.program(manager)?);
    }
    if let Some(interactor) = &judges.interactor {
        ensure!(judges.checker.is_none(), "CMS runs no checker after an interactor");
        ensure!(
            problem.data.iter().all(|data| match &data.answer {
                Answer::Stored(answer) => answer.read().is_ok_and(|bytes| bytes.trim_ascii().is_empty()),
                answer => matches!(answer, Answer::Absent),
            }),
            "the tests have answers for the interactor, and CMS gives a manager only the input"
        );
        keys["user_io"] = json!("std_io");
        return add_executable(package, "manager", interactor.adapted(Calling::manager(), rows)?);
    }
    if problem.kind == Kind::OutputOnly {
        keys["output_only"] = json!(true);
    }
    let white_diff = Stock::Cms.named("diff")?;
    let Some(checker) = judges.checker_or_comparer().filter(|_| judges.comparison != Some(white_diff)) else {
        return Ok(());
    };
    let is_ready = checker.protocol == Protocol::Cms && checker.arguments.is_empty() && takes_partial;
    let program =
        if is_ready { checker.program } else { checker.adapted(Calling::checker(Protocol::Cms), rows)? };
    agreement::require(package, &program, Protocol::Cms, &[])?;
    add_executable(package, "checker", program)
}

/// CMS takes one file that is ready to run, and without it would compare tokens. Its source lies beside it.
fn add_executable(package: &mut Package, name: &str, program: Program) -> Result<()> {
    let program = program.flat(name)?;
    let code = program.code();
    let is_data = |file: &&String| !Language::is_unit(file) && !super::program::is_header(file);
    if let Some(file) = program.files[1..].iter().map(|(file, _)| file).find(is_data) {
        bail!("{} needs {file}, and CMS gives its {name} no other files", program.title);
    }
    let executable = match program.language() {
        Some(Language::Python(interpreter)) => format!("#!/usr/bin/env {interpreter}\n{code}").into(),
        Some(_) => package.materials.build(&program.files, &program.compiler("-O2 -static -s", "run")?)?,
        None => bail!("CMS takes its {name} as one executable, which olymp makes only of C, C++ and Python"),
    };
    package.add_files("check/", &program.files)?;
    package.files.add(&format!("check/{name}"), executable)
}

/// Gives the name under which the graders import a solution, which must be the task's.
fn add_graders(package: &mut Package) -> Result<Option<String>> {
    let stem = if package.problem.kind.has_dialogue() { "stub" } else { "grader" };
    let mut name = None;
    for addition in &package.problem.additions {
        let language = addition.language.as_deref().unwrap_or("every language");
        let Some((_, own)) = GRADERS.iter().find(|(known, _)| *known == language) else {
            bail!("CMS has no place for files that are added to solutions in {language}")
        };
        let is_header = |file: &str| extension(file) == "h" || file.ends_with("lib.pas");
        let files = addition
            .files
            .iter()
            .map(|(file, content)| Ok((file.display().to_string(), content.read()?.into())));
        let mut files: Vec<(String, Vec<u8>)> = files.collect::<Result<_>>()?;
        files.sort_by_key(|(file, _)| is_header(file));
        ensure!(
            files.first().is_some_and(|(file, _)| !is_header(file))
                && files[1..].iter().all(|(file, _)| is_header(file) && !file.contains('/')),
            "CMS adds one grader and its .h files to a solution, and in {language} the problem adds {}",
            files.iter().map(|(file, _)| &**file).collect::<Vec<_>>().join(", ")
        );
        let grader = format!("{stem}.{own}");
        if !["c", "cpp"].contains(&language) {
            ensure!(files[0].0 == grader, "CMS wants {} to be called {grader}", files[0].0);
            name = addition.solution_stem.clone().or(name);
        }
        files[0].0 = grader;
        package.add_files("sol/", &files)?;
    }
    Ok(name)
}

/// CMS runs none. Task-maker runs one, with a subtask's place from 1.
fn add_validator(package: &mut Package, subtasks: &[usize]) -> Result<()> {
    let key = |number: usize| match subtasks.iter().position(|&own| own == number) {
        Some(place) if subtasks.iter().filter(|&&own| own == number).count() == 1 => {
            vec![(place + 1).to_string()]
        }
        _ => vec![format!("subtask {number}")],
    };
    let keys: Vec<Vec<String>> = (0..=package.outline.subtasks.len()).map(key).collect();
    let mut programs = validators::all(package, Calling::validator_of_file(), &keys)?.into_iter();
    match programs.next().map(|program| program.flat("validator")) {
        Some(Ok(program)) => package.add_files("gen/", &program.files)?,
        Some(Err(cause)) => package.warn(format!("a validator is left out: {cause}")),
        None => {}
    }
    programs.for_each(|other| {
        package.warn(format!("the validator {} is left out, as a task has one", other.title))
    });
    Ok(())
}

fn add_statements(package: &mut Package, keys: &mut Value) -> Result<()> {
    let mut texts = statements::texts(package, TextKind::Statement);
    texts.sort_by_key(|(locale, _)| *locale != "en");
    keys["primary_language"] = json!(texts.first().map_or("en", |(locale, _)| locale));
    for (place, (locale, text)) in texts.into_iter().enumerate() {
        let (name, locale) =
            (text.content.file_name(), if place == 0 { String::new() } else { format!(".{locale}") });
        package
            .files
            .add(&format!("statement/statement{locale}.{}", extension(&name)), text.content.read()?)?;
        package.add_files("statement/", &statements::pictures(text)?)?;
    }
    let places = package.problem.folder.iter().flat_map(|folder| PDFS.map(|name| folder.join(name)));
    match places.into_iter().find(|file| file.is_file()) {
        Some(file) => package.files.add(PDFS[0], olymp_base::files::read(&file)?)?,
        None => package.warn(format!(
            "CMS takes a statement only as a PDF: add {}, or import with --no-statement",
            PDFS[0]
        )),
    }
    Ok(())
}
