//! Writes a problem folder with every test stored, which olymp reads back as the same problem.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use olymp_base::units::seconds;
use olymp_problem::{
    Addition, Comparison, Compilers, Content, Kind, Limits, Origin, Pipes, Problem, Protocol, Rounding,
    Scale, Spacing, Test,
};
use toml::{Table, Value};

use super::adapter::Row;
use super::judges::Judge;
use super::outline::Subtask;
use super::package::{Package, declared_points, number};
use super::program::{Program, is_header};
use super::{agreement, dialogues, statements, validators};
use crate::extensions::language_of;
use crate::graders;
use crate::subtasks::Scoring;

/// This is the keys of one table of `problem.toml`, in the order of writing.
#[derive(Default)]
struct Keys(Table);

impl Keys {
    /// Nothing is written for `None`.
    fn set(&mut self, key: &str, value: impl serde::Serialize) {
        if let Ok(value) = Value::try_from(value) {
            self.0.insert(key.into(), value);
        }
    }

    fn set_list<T: serde::Serialize>(&mut self, key: &str, list: &[T]) {
        self.set(key, Some(list).filter(|list| !list.is_empty()));
    }

    fn set_table(&mut self, key: &str, table: Keys) {
        self.set(key, Some(table.0).filter(|table| !table.is_empty()));
    }

    fn of_limits(time: Option<Duration>, memory_mib: Option<u64>) -> Keys {
        let mut keys = Keys::default();
        keys.set("time_limit", time.map(|time| format!("{}s", seconds(time))));
        keys.set("memory_limit", memory_mib.map(|mib| format!("{mib}MB")));
        keys
    }
}

pub fn write(package: &mut Package) -> Result<()> {
    let (problem, limits, mut keys) = (package.problem, package.problem.limits, Keys::default());
    keys.set("format", 1);
    keys.set("name", &problem.title);
    keys.set("source", &problem.credit);
    keys.set("url", &problem.url);
    keys.set_list("authors", &problem.extras.authors);
    keys.set("license", &problem.extras.licence);
    keys.set("rights_owner", &problem.extras.rights_owner);
    // A layout's default need not be a folder's.
    let usual = Limits::default();
    let time = (limits.time_origin != Origin::Default || limits.time != usual.time).then_some(limits.time);
    let is_usual = limits.memory_origin == Origin::Default && limits.memory_mib == usual.memory_mib;
    keys.0.extend(Keys::of_limits(time, (!is_usual).then_some(limits.memory_mib)).0);
    keys.set("output_limit", format!("{}MB", limits.output_mib));
    keys.set("language", &problem.preferred_language);
    keys.set("jobs", problem.jobs);
    keys.set_list("defines", &problem.defines);
    keys.set("rounding", Some(problem.rounding).filter(|rounding| *rounding != Rounding::default()));
    keys.set("slow_tests_lose_points", problem.slow_tests_lose_points.then_some(true));
    keys.set("compilers", Some(&problem.compilers).filter(|compilers| **compilers != Compilers::default()));
    let mut languages = Keys::default();
    for (language, own) in &problem.language_limits {
        languages.set_table(language, Keys::of_limits(own.time, own.memory_mib));
    }
    keys.set_table("languages", languages);
    keys.set("raw_tests", problem.has_raw_tests.then_some(true));
    package.files.add("README.md", include_str!("folder.md").replace("@TITLE@", &package.title()))?;
    let mut texts = Vec::new();
    for text in &problem.texts {
        let locale = text.locale.as_ref().map_or(String::new(), |locale| format!(".{locale}"));
        let extension = text.content.path().extension().unwrap_or_default().to_string_lossy();
        texts.push((format!("{}{locale}.{extension}", text.kind.name()), text));
    }
    statements::add_as_written(package, "", &texts)?;
    for (name, content) in &problem.extras.attachments {
        package.files.add(&format!("attachments/{name}"), content.read()?)?;
    }
    super::extras::add_pdf(package, "statement.pdf")?;
    dialogues::add(package, "tests/sample")?;
    add_kind(package, &mut keys)?;
    add_graders(package, &mut keys)?;
    add_checking(package, &mut keys)?;
    add_other_programs(package, &mut keys)?;
    add_tests(package, &mut keys)?;
    add_solutions(package, &mut keys)?;
    package.files.add("problem.toml", toml::to_string(&keys.0)?)
}

/// Writes a program, and names it under `key` unless its name is the usual one.
fn add_program(
    package: &mut Package,
    keys: &mut Keys,
    (stem, key): (&str, &str),
    program: &Program,
) -> Result<()> {
    if program.is_folder {
        keys.set(key, key);
        return package.add_files(&format!("{key}/"), &program.files);
    }
    let program = program.clone().trimmed();
    package.add_files("", &program.files)?;
    if program.entry().split('.').next() != Some(stem) {
        keys.set(key, program.entry());
    }
    let mut data = keys.0.get("files").and_then(Value::as_array).cloned().unwrap_or_default();
    for (name, _) in &program.files[1..] {
        let value = Value::from(name.as_str());
        if !is_header(name) && !name.ends_with(".py") && !data.contains(&value) {
            data.push(value);
        }
    }
    keys.set_list("files", &data);
    Ok(())
}

fn add_kind(package: &mut Package, keys: &mut Keys) -> Result<()> {
    let kind = &package.problem.kind;
    keys.set("input_file", kind.input_file());
    keys.set("output_file", kind.output_file());
    match kind {
        Kind::Batch { .. } | Kind::Interactive { .. } => {}
        Kind::TwoSteps => keys.set("kind", "two-steps"),
        Kind::OutputOnly => keys.set("kind", "output-only"),
        Kind::Passes { most, .. } => {
            keys.set("kind", "multi-pass");
            keys.set("passes", most);
        }
        Kind::Managed { manager, processes, pipes } => {
            keys.set("processes", processes);
            keys.set("fifos", *pipes == Pipes::Named);
            add_program(package, keys, ("manager", "manager"), &package.program(manager)?)?;
        }
    }
    Ok(())
}

/// A folder has them in one all_files, from which each language must get its own again.
fn add_graders(package: &mut Package, keys: &mut Keys) -> Result<()> {
    let (additions, mut all_files) = (&package.problem.additions, Vec::new());
    for (name, content) in additions.iter().flat_map(|addition| &addition.files) {
        let bytes = content.read()?.into_owned();
        package.add_files("graders/", &[(name.display().to_string(), bytes.clone())])?;
        all_files.push(Content::Memory { name: name.clone(), bytes: bytes.into() });
    }
    let sorted = graders::additions(&all_files, None);
    for addition in additions {
        // In C and C++ a program starts at `main`, whatever its file is called.
        let is_linked = matches!(addition.language.as_deref(), Some("c" | "cpp"));
        if let Some(entry) = addition.entry.as_ref().filter(|_| !is_linked) {
            ensure!(
                sorted.iter().any(|other| other.entry.as_ref() == Some(entry)),
                "in a folder a program starts at the file called grader, stub or main; rename {}",
                entry.display()
            );
        }
        let has_all = |other: &Addition| {
            (addition.language.is_none() || other.language == addition.language)
                && addition.files.iter().all(|(name, _)| other.files.iter().any(|(own, _)| own == name))
        };
        ensure!(
            sorted.iter().any(has_all),
            "a folder sorts graders by their extensions, which would not give {} its own; give each file the extension of its language",
            addition.language.as_deref().unwrap_or("every language")
        );
    }
    let stem = additions.iter().find_map(|addition| addition.solution_stem.as_ref());
    keys.set("solution_name", stem.filter(|stem| *stem != "solution"));
    Ok(())
}

fn add_checking(package: &mut Package, keys: &mut Keys) -> Result<()> {
    let (problem, judges) = (package.problem, package.judges.clone());
    if let Some(Comparison {
        spacing: Spacing::Any,
        ignores_case,
        absolute_tolerance,
        relative_tolerance,
        ..
    }) = judges.comparison
        && absolute_tolerance == relative_tolerance
        && !judges.comparison.as_ref().is_some_and(Comparison::has_special_rules)
    {
        keys.set("float_tolerance", absolute_tolerance);
        keys.set("ignore_case", ignores_case.then_some(true));
        return Ok(());
    }
    let checker = judges.checker_or_comparer();
    let is_percent = problem.data.iter().any(|data| data.scale == Scale::Percent);
    let (worth, mut protocol) = (if is_percent { 100.0 } else { 1.0 }, None);
    // The key names the checker's protocol, and the interactor's only where there is no checker.
    let roles = [
        (&judges.interactor, ("interact", "interactor"), checker.is_none()),
        (&checker, ("check", "checker"), true),
    ];
    for (judge, names, is_named) in roles {
        let Some(judge @ Judge { program, .. }) = judge else { continue };
        let has_its_points = !judge.gives_points || judge.full_points == Some(worth);
        let (program, own_protocol) = if judge.arguments.is_empty()
            && has_its_points
            && (is_named || judge.protocol == Protocol::Testlib)
        {
            (program.clone(), judge.protocol)
        } else {
            ensure!(
                !matches!(problem.kind, Kind::Passes { .. }),
                "a folder has no arguments for the checker of passes; write them into the checker"
            );
            let rows = vec![Row { takes_partial: true, worth, ..Row::default() }];
            (judge.adapted(judge.calling(Protocol::Testlib), rows)?, Protocol::Testlib)
        };
        if is_named {
            protocol = Some(own_protocol);
        }
        if !judge.is_interactor {
            agreement::require(package, &program, own_protocol, &[])?;
        }
        add_program(package, keys, names, &program)?;
    }
    let is_settled = checker.is_some() || !problem.unsettled.interactor_protocol;
    keys.set("checker_protocol", protocol.filter(|_| is_settled).map(Protocol::name));
    keys.set(
        "checker_points",
        (is_percent && (checker.is_some() || judges.interactor.is_some())).then_some("percent"),
    );
    Ok(())
}

/// A folder has one validator: the first in a language that olymp runs.
fn kept_validator(problem: &Problem) -> usize {
    let can_run = |path: &Path| path.is_dir() || language_of(path).is_some();
    problem.validators.iter().position(|validator| can_run(validator.source.path())).unwrap_or(0)
}

fn add_other_programs(package: &mut Package, keys: &mut Keys) -> Result<()> {
    let problem = package.problem;
    if let Some(spec) = &problem.root.rules.spec {
        package.files.add("input.spec", spec.text())?;
    }
    let mut others: Vec<_> = problem.validators.iter().collect();
    let kept = (!others.is_empty()).then(|| others.remove(kept_validator(problem)));
    let own = kept.map(|validator| package.program(&validator.source)).transpose()?;
    // The spec's is for judges that cannot read a spec.
    if let Some(validator) = own.or_else(|| validators::of_spec(package, (0, 3))) {
        add_program(package, keys, ("validate", "validator"), &validator)?;
    }
    for other in others {
        package.warn(format!(
            "the validator {} is left out, as a folder has one",
            other.source.content.file_name()
        ));
    }
    if let Some(generator) = &problem.generator {
        add_program(package, keys, ("gen", "generator"), &package.program(generator)?)?;
    }
    if let Some(source) = &problem.brute_force {
        package.add_files("", &package.program(source)?.files)?;
    }
    Ok(())
}

fn add_tests(package: &mut Package, keys: &mut Keys) -> Result<()> {
    let (outline, mut limits) = (package.outline.clone(), Keys::default());
    let arguments = (!package.problem.validators.is_empty())
        .then(|| validators::arguments(package, kept_validator(package.problem)));
    // Gives the pattern that finds them again.
    let mut add = |group: &str, folder: &str, tests: &[&Test]| -> Result<Option<[String; 1]>> {
        for test in tests {
            let (name, data) = (package.test_name(test), &package.problem.data[test.data]);
            let pattern = globset::escape(&format!("{group}/{name}"));
            limits.set_table(&pattern, Keys::of_limits(data.time_limit, data.memory_mib));
            package.add_described_test(&format!("tests/{folder}/{name}"), test)?;
        }
        Ok((!tests.is_empty()).then(|| [format!("tests/{folder}/*")]))
    };
    keys.set("samples", add("sample", "sample", &outline.samples)?);
    keys.set("tests", add("secret", "secret", &outline.secret)?);
    let mut tables = Vec::new();
    for subtask @ Subtask { number, .. } in &outline.subtasks {
        let mut table = subtask_keys(subtask);
        let own = arguments.as_ref().map(|all| &all[*number]);
        table.set("validator_args", own.filter(|own| **own != validators::subtask_flags(*number)));
        table.set("tests", add(&number.to_string(), &format!("subtask{number}"), &subtask.tests)?);
        tables.push(table.0);
    }
    keys.set_list("subtask", &tables);
    keys.set_table("test_limits", limits);
    Ok(())
}

fn subtask_keys(subtask: &Subtask) -> Keys {
    let mut keys = Keys::default();
    keys.set("points", number(subtask.points));
    match subtask.scoring {
        Scoring::Min => keys.set("scoring", "min"),
        Scoring::Sum => keys.set("scoring", "sum"),
        _ => {}
    }
    let need = |&number: &usize| if number == 0 { Value::from("sample") } else { Value::from(number as i64) };
    keys.set_list("needs", &subtask.needs.iter().map(need).collect::<Vec<_>>());
    keys.set("require", &subtask.rules.require);
    keys
}

fn add_solutions(package: &mut Package, keys: &mut Keys) -> Result<()> {
    let mut declared = Keys::default();
    for solution in &package.problem.solutions {
        let Some(folder) = package.folder_for(solution) else { continue };
        let name = package.add_solution(&format!("solutions/{folder}"), &solution.source, None)?;
        let mut own = Keys::default();
        own.set("language", &solution.source.language);
        own.set("points", declared_points(solution).map(number));
        declared.set_table(&format!("{folder}/{name}"), own);
    }
    keys.set_table("solutions", declared);
    Ok(())
}
