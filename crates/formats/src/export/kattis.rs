//! What the two versions of the Kattis format share: the common keys, the statements and the validators.

use anyhow::{Context, Result, bail, ensure};
use olymp_problem::{Checker, InputRules, Kind, Protocol, Source, Spacing, Text, TextKind};
use olymp_spec::{Spec, cpp_validator};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::latex;
use super::package::{Package, subtask_folder};

/// Turn the exit codes of testlib's programs into Kattis's. `@RUN@` starts the program.
const CHECKER_ADAPTER: &str = r#"#!/bin/sh
cat >"$3/team_output"
@RUN@ "$1" "$3/team_output" "$2" 2>"$3/judgemessage.txt"
case $? in 0) exit 42 ;; 1 | 2 | 4 | 8) exit 43 ;; *) exit 1 ;; esac
"#;
const VALIDATOR_ADAPTER: &str = r#"#!/bin/sh
@RUN@ "$@"
case $? in 0 | 42) exit 42 ;; *) exit 43 ;; esac
"#;

/// The keys of `problem.yaml` that both versions spell alike.
pub fn shared_keys(package: &Package) -> Result<Value> {
    let problem = package.problem;
    ensure!(
        problem.kind == Kind::default(),
        "only a batch problem on the standard streams is exported to Kattis yet"
    );
    if let Some(subtask) = package.outline.subtasks.iter().find(|subtask| subtask.scoring != "all") {
        bail!("subtask {} is not all or nothing, which is not exported to Kattis yet", subtask.number);
    }
    let mut keys = json!({
        "type": if problem.is_scored { "scoring" } else { "pass-fail" },
        "uuid": uuid(&olymp_base::files::name_of(problem.name.as_ref())),
        "limits": {"memory": problem.limits.memory_mib, "output": problem.limits.output_mib},
    });
    if let Some(credit) = &problem.credit {
        keys["source"] = json!(credit);
    }
    Ok(keys)
}

/// Made from the name, so that a judge knows a later export as the same problem.
fn uuid(name: &str) -> String {
    let mut bytes = Sha256::digest(format!("olymp/{name}"));
    // Version 8, variant 1.
    (bytes[6], bytes[8]) = (bytes[6] & 0x0f | 0x80, bytes[8] & 0x3f | 0x80);
    let hex = format!("{bytes:x}");
    [0..8, 8..12, 12..16, 16..20, 20..32].map(|part| &hex[part]).join("-")
}

pub fn group_folder(subtask: usize) -> String {
    format!("data/secret/{}", subtask_folder(subtask))
}

/// The flags of the default output validator; none where a program checks.
pub fn comparison_flags(package: &Package) -> Vec<String> {
    let Some(comparison) = &package.outline.comparison else { return Vec::new() };
    let mut flags = Vec::new();
    if !comparison.ignores_case {
        flags.push("case_sensitive".into());
    }
    if comparison.spacing == Spacing::Exact {
        flags.push("space_change_sensitive".into());
    }
    for (flag, tolerance) in [
        ("float_absolute_tolerance", comparison.absolute_tolerance),
        ("float_relative_tolerance", comparison.relative_tolerance),
    ] {
        flags.extend(tolerance.into_iter().flat_map(|tolerance| [flag.into(), format!("{tolerance:e}")]));
    }
    flags
}

/// The words that all of a subtask's input validators get.
pub fn validator_flags(rules: &InputRules) -> Vec<String> {
    rules.arguments.first().cloned().unwrap_or_default()
}

/// The problem's texts of one kind, each with its locale.
pub fn texts<'a>(package: &Package<'a>, kind: TextKind) -> Vec<(&'a str, &'a Text)> {
    let of_kind = package.problem.texts.iter().filter(|text| text.kind == kind);
    of_kind.map(|text| (text.locale.as_deref().unwrap_or("en"), text)).collect()
}

pub fn add_statements(package: &mut Package, folder: &str) -> Result<()> {
    let variables = package.problem.root.rules.spec.as_ref().map(Spec::names).unwrap_or_default();
    let statements = texts(package, TextKind::Statement);
    if statements.is_empty() {
        // The format demands a statement.
        let heading = latex::statement(&format!("# {}", package.title()), &[]);
        return package.files.add(&format!("{folder}/problem.en.tex"), heading);
    }
    for (locale, text) in statements {
        let (written, is_latex) =
            (text.content.text()?, text.content.path().extension() == Some("tex".as_ref()));
        let latex = if is_latex { written } else { latex::statement(&written, &variables) };
        package.files.add(&format!("{folder}/problem.{locale}.tex"), latex)?;
    }
    Ok(())
}

pub fn add_validators(package: &mut Package, checker_folder: &str) -> Result<()> {
    let problem = package.problem;
    if let Some(spec) = &problem.root.rules.spec {
        let subtasks: Vec<Spec> =
            package.outline.subtasks.iter().filter_map(|subtask| subtask.rules.spec.clone()).collect();
        package
            .files
            .add("input_validators/validate/validate.cpp", cpp_validator(spec, &subtasks, 42, 43))?;
    }
    for (validator, number) in problem.validators.iter().zip(1..) {
        let adapter = (validator.legal_codes != [42]).then_some(VALIDATOR_ADAPTER);
        add_program(package, &format!("input_validators/validator{number}"), &validator.source, adapter)?;
    }
    match &problem.checker {
        Checker::Tokens(_) => Ok(()),
        Checker::Builtin(builtin) => {
            package.files.add(&format!("{checker_folder}/check.cpp"), builtin.checker_source(true))
        }
        Checker::Programs(checkers, protocol) => match (&checkers[..], protocol) {
            ([checker], Protocol::Kattis) => add_program(package, checker_folder, checker, None),
            ([checker], Protocol::Testlib) => {
                add_program(package, checker_folder, checker, Some(CHECKER_ADAPTER))
            }
            ([_], _) => {
                bail!("a checker of the protocol `{}` is not exported to Kattis yet", protocol.name())
            }
            _ => bail!("a problem with several checkers is not exported yet"),
        },
    }
}

/// Writes a program into a folder of its own, and with an `adapter` also the scripts that build and run it.
fn add_program(package: &mut Package, folder: &str, source: &Source, adapter: Option<&str>) -> Result<()> {
    let name = package.add_program(&format!("{folder}/"), source)?;
    let Some(adapter) = adapter else { return Ok(()) };
    let quoted = shlex::try_quote(&name).context("a program's name cannot be quoted")?;
    let (build, run) = match name.rsplit('.').next().unwrap_or_default() {
        "cpp" | "cc" => {
            (format!("c++ -O2 -std=gnu++20 -I. -o program ./{quoted}"), r#""$(dirname "$0")"/program"#.into())
        }
        "c" => (format!("cc -O2 -I. -o program ./{quoted} -lm"), r#""$(dirname "$0")"/program"#.into()),
        "py" => ("true".into(), format!(r#"python3 "$(dirname "$0")"/{quoted}"#)),
        _ => bail!(
            "{name} follows testlib's protocol, which is adapted to Kattis's only for C, C++ and Python yet"
        ),
    };
    package
        .files
        .add(&format!("{folder}/build"), format!("#!/bin/sh\ncd \"$(dirname \"$0\")\" && {build}\n"))?;
    package.files.add(&format!("{folder}/run"), adapter.replace("@RUN@", &run))
}
