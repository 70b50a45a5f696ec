//! Writes a problem folder with every test stored, which olymp reads back as the same problem.

use anyhow::{Result, bail, ensure};
use olymp_base::units::seconds;
use olymp_problem::{Checker, Kind, Origin, Protocol, Scale, Source, Spacing, Test};
use olymp_spec::{Spec, cpp_validator};
use toml::{Table, Value};

use super::outline::Subtask;
use super::package::{Package, declared_points, number, short_name, subtask_folder, verdict_folder};

/// The keys of one table of `problem.toml`, in the order of writing.
#[derive(Default)]
struct Keys(Table);

impl Keys {
    /// Nothing is written for `None`.
    fn set(&mut self, key: &str, value: impl serde::Serialize) {
        self.0.extend(Value::try_from(value).ok().map(|value| (key.into(), value)));
    }
}

pub fn write(package: &mut Package) -> Result<()> {
    let (problem, limits, mut keys) = (package.problem, package.problem.limits, Keys::default());
    keys.set("format", 1);
    keys.set("name", &problem.title);
    keys.set("source", &problem.credit);
    keys.set("url", &problem.url);
    if limits.time_origin != Origin::Default {
        keys.set("time_limit", format!("{}s", seconds(limits.time)));
    }
    if limits.memory_origin != Origin::Default {
        keys.set("memory_limit", format!("{}MB", limits.memory_mib));
    }
    keys.set("output_limit", format!("{}MB", limits.output_mib));
    keys.set("language", &problem.preferred_language);
    keys.set("raw_tests", problem.has_raw_tests.then_some(true));
    package.files.add("README.md", include_str!("folder.md").replace("@TITLE@", &package.title()))?;
    for text in &problem.texts {
        let locale = text.locale.as_ref().map_or(String::new(), |locale| format!(".{locale}"));
        let extension = text.content.path().extension().unwrap_or_default().to_string_lossy();
        package.files.add(&format!("{}{locale}.{extension}", text.kind.name()), text.content.read()?)?;
    }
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
    source: &Source,
) -> Result<()> {
    if source.path().is_dir() {
        keys.set(key, key);
        return package.add_program(&format!("{key}/"), source).map(drop);
    }
    let name = package.add_program("", source)?;
    if name.split('.').next() != Some(stem) {
        keys.set(key, name);
    }
    let is_data = |name: &String| !name.ends_with(".h") && !name.ends_with(".pas");
    let data: Vec<String> =
        source.resources.iter().map(|(name, _)| name.display().to_string()).filter(is_data).collect();
    keys.set("files", Some(data).filter(|data| !data.is_empty()));
    Ok(())
}

fn add_checking(package: &mut Package, keys: &mut Keys) -> Result<()> {
    let (problem, mut protocol) = (package.problem, Protocol::Testlib);
    match &problem.kind {
        Kind::Batch { input_file, output_file } => {
            keys.set("input_file", input_file);
            keys.set("output_file", output_file);
        }
        Kind::Interactive { interactor, protocol: own } => {
            add_program(package, keys, ("interact", "interactor"), interactor)?;
            protocol = *own;
        }
        kind => bail!("{} problems are not exported yet", kind.name()),
    }
    match (&problem.checker, &package.outline.comparison) {
        (Checker::Builtin(builtin), _) => package.files.add("check.cpp", builtin.checker_source(false))?,
        (Checker::Programs(checkers, own), _) => {
            let [checker] = &checkers[..] else {
                bail!("a folder has one checker, and the problem has several")
            };
            add_program(package, keys, ("check", "checker"), checker)?;
            protocol = *own;
        }
        (Checker::Tokens(_), Some(comparison)) if !problem.kind.is_interactive() => {
            ensure!(
                comparison.spacing == Spacing::Any,
                "a folder cannot ask for exact spacing without a checker"
            );
            let is_one_tolerance = comparison.absolute_tolerance == comparison.relative_tolerance;
            ensure!(
                is_one_tolerance,
                "a folder has one tolerance, and the problem's absolute and relative ones differ"
            );
            keys.set("float_tolerance", comparison.absolute_tolerance);
            keys.set("ignore_case", comparison.ignores_case.then_some(true));
        }
        (Checker::Tokens(_), _) => {}
    }
    keys.set("checker_protocol", (protocol != Protocol::Testlib).then(|| protocol.name()));
    keys.set(
        "checker_points",
        problem.data.iter().any(|data| data.scale == Scale::Percent).then_some("percent"),
    );
    Ok(())
}

fn add_other_programs(package: &mut Package, keys: &mut Keys) -> Result<()> {
    let (problem, spec) = (package.problem, &package.problem.root.rules.spec);
    if let Some(spec) = spec {
        package.files.add("input.spec", spec.text())?;
    }
    match (&problem.validators[..], spec) {
        ([], None) => {}
        // For judges that cannot read a spec.
        ([], Some(spec)) => {
            let subtasks: Vec<Spec> =
                package.outline.subtasks.iter().filter_map(|subtask| subtask.rules.spec.clone()).collect();
            package.files.add("validate.cpp", cpp_validator(spec, &subtasks, 0, 3))?;
        }
        ([validator], _) => add_program(package, keys, ("validate", "validator"), &validator.source)?,
        _ => bail!("a folder has one validator, and the problem has several"),
    }
    if let Some(generator) = &problem.generator {
        add_program(package, keys, ("gen", "generator"), generator)?;
    }
    problem.brute_force.iter().try_for_each(|brute_force| package.add_program("", brute_force).map(drop))
}

fn add_tests(package: &mut Package, keys: &mut Keys) -> Result<()> {
    let outline = package.outline.clone();
    let has_validator = !package.problem.validators.is_empty();
    // Gives the pattern that finds them again.
    let mut add = |folder: &str, tests: &[&Test]| -> Result<Option<[String; 1]>> {
        for test in tests {
            package.add_described_test(&format!("tests/{folder}/{}", short_name(test)), test)?;
        }
        Ok((!tests.is_empty()).then(|| [format!("tests/{folder}/*")]))
    };
    keys.set("samples", add("sample", &outline.samples)?);
    keys.set("tests", add("secret", &outline.secret)?);
    let mut tables = Vec::new();
    for subtask in &outline.subtasks {
        let mut table = subtask_keys(subtask, has_validator);
        table.set("tests", add(&subtask_folder(subtask.number), &subtask.tests)?);
        tables.push(table.0);
    }
    keys.set("subtask", Some(tables).filter(|tables| !tables.is_empty()));
    Ok(())
}

fn subtask_keys(subtask: &Subtask, has_validator: bool) -> Keys {
    let mut keys = Keys::default();
    keys.set("points", number(subtask.points));
    keys.set("scoring", Some(subtask.scoring).filter(|&scoring| scoring != "all"));
    let need = |&number: &usize| if number == 0 { Value::from("sample") } else { Value::from(number as i64) };
    keys.set(
        "needs",
        Some(subtask.needs.iter().map(need).collect::<Vec<_>>()).filter(|needs| !needs.is_empty()),
    );
    keys.set("require", &subtask.rules.require);
    let arguments = subtask.rules.arguments.first().cloned().unwrap_or_default();
    if has_validator && arguments != ["--subtask".into(), subtask.number.to_string()] {
        keys.set("validator_args", arguments);
    }
    keys
}

fn add_solutions(package: &mut Package, keys: &mut Keys) -> Result<()> {
    let mut declared = Keys::default();
    for solution in &package.problem.solutions {
        let folder = verdict_folder(solution);
        let name = package.add_solution(&format!("solutions/{folder}"), &solution.source, None)?;
        let mut own = Keys::default();
        own.set("language", &solution.source.language);
        own.set("points", declared_points(solution).map(number));
        declared.set(&format!("{folder}/{name}"), Some(own.0).filter(|own| !own.is_empty()));
    }
    keys.set("solutions", Some(declared.0).filter(|declared| !declared.is_empty()));
    Ok(())
}
