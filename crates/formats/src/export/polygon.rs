//! Writes a full Polygon package: `problem.xml` with every test stored.

use anyhow::{Context, Result, bail, ensure};
use olymp_problem::{Kind, Protocol, Test};

use super::adapter::{Calling, Row};
use super::judges::Judge;
use super::package::{Package, verdict_folder};
use super::program::{Program, is_header};
use super::statements::{self, PolygonStatement};
use super::{agreement, dialogues, ejudge, extras, features, validators};
use crate::extensions::language_of;
use crate::sorting::put_first;
use crate::subtasks::Scoring;

/// Each row has olymp's name for a language, Polygon's type of a source, and Polygon's pattern for all such types.
const TYPES: [(&str, &str, &str); 11] = [
    ("cpp", "cpp.g++", "cpp.*"),
    ("c", "c.gcc", "c.*"),
    ("python", "python.3", "python.*"),
    ("pypy", "python.pypy3", "python.*"),
    ("python2", "python.2", "python.2"),
    ("java", "java11", "java*"),
    ("kotlin", "kotlin", "kotlin*"),
    ("rust", "rust", "rust*"),
    ("go", "go", "go*"),
    ("pascal", "pas.fpc", "pas.*"),
    ("javascript", "js", "js*"),
];
/// This takes the place of a checker if the interactor gives the verdict.
const ACCEPTING: &str = "// The interactor has given the verdict.\nint main() { return 0; }\n";

/// This is the text of an element, without a last line end.
type Xml = String;

fn element(name: &str, attributes: &[(&str, &str)], children: Vec<Xml>) -> Xml {
    let escaped = |value: &str| {
        let value = value.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
        value.replace(char::is_control, " ")
    };
    let attributes: String =
        attributes.iter().map(|(key, value)| format!(" {key}=\"{}\"", escaped(value))).collect();
    if children.is_empty() {
        return format!("<{name}{attributes}/>");
    }
    let inside = children.join("\n").replace('\n', "\n    ");
    format!("<{name}{attributes}>\n    {inside}\n</{name}>")
}

fn leaf(name: &str, value: impl std::fmt::Display) -> Xml {
    format!("<{name}>{value}</{name}>")
}

pub fn write(package: &mut Package) -> Result<()> {
    features::require_no_cms_define(package.problem)?;
    package.outline.require_needs_come_first()?;
    let takes_partial = takes_partial(package)?;
    ejudge::make_points_whole(package)?;
    ejudge::warn_of_what_is_ignored(package);
    ejudge::warn_of_programs(package);
    let mut resources = graders(package)?;
    let mut assets = judges(package, takes_partial, &mut resources)?;
    assets.push(element("validators", &[], validators(package, &mut resources)?));
    assets.push(element("solutions", &[], solutions(package)?));
    let (names, statements) = statements(package)?;
    resources.sort();
    resources.dedup();
    // ejudge has an older parser for packages that its newer one refuses, and that takes only the last resource.
    put_first(&mut resources, |resource| !resource.contains("\"files/testlib.h\""));
    let mut files = vec![element("resources", &[], resources)];
    let attachments = extras::add_attachments(package, "attachments")?;
    if !attachments.is_empty() {
        let file = |path: &String| element("file", &[("path", path)], Vec::new());
        files.push(element("attachments", &[], attachments.iter().map(file).collect()));
    }

    let kind = &package.problem.kind;
    let passes = if let Kind::Passes { most, .. } = kind { *most } else { 1 }.to_string();
    let mut attributes = vec![
        ("input-file", kind.input_file().unwrap_or_default()),
        ("output-file", kind.output_file().unwrap_or_default()),
        ("run-count", &passes),
    ];
    if takes_partial {
        attributes.push(("treat-points-from-checker-as-percent", "true"));
    }
    let mut parts = vec![
        element("names", &[], names),
        element("statements", &[], statements),
        element("judging", &attributes, vec![testset(package)?]),
        element("files", &[], files),
        element("assets", &[], assets),
    ];
    if let keywords @ [_, ..] = &package.problem.extras.keywords[..] {
        let tag = |keyword: &String| element("tag", &[("value", keyword)], Vec::new());
        parts.push(element("tags", &[], keywords.iter().map(tag).collect()));
    }
    let root = element("problem", &[("revision", "1"), ("short-name", &package.short_name())], parts);
    let declaration = r#"<?xml version="1.0" encoding="utf-8" standalone="no"?>"#;
    package.files.add("problem.xml", format!("{declaration}\n{root}\n"))
}

/// Polygon adds up a checker's points in every group, so they can count only in sums.
fn takes_partial(package: &Package) -> Result<bool> {
    let takes_partial = package.takes_partial_everywhere()?;
    if let Some(subtask) =
        package.outline.subtasks.iter().find(|own| takes_partial && own.scoring == Scoring::Min)
    {
        bail!(
            "subtask {} gets its worst test's share of the points, which Polygon has no policy for; set its `scoring` to `sum`, or export with `--format cms`",
            subtask.number
        );
    }
    Ok(takes_partial)
}

/// The samples are group 0.
fn testset(package: &mut Package) -> Result<Xml> {
    let (outline, limits) = (package.outline.clone(), package.problem.limits);
    let (mut tests, mut groups) = (Vec::new(), Vec::new());
    // ejudge shows contestants the files of a test that is marked as a sample.
    let shows_samples = !dialogues::hides_inputs(package);
    let mut add = |test: &Test, more_attributes: &[(&str, &str)]| {
        let stem = format!("tests/{:02}", tests.len() + 1);
        package.add_test_as(&stem, &format!("{stem}.a"), test)?;
        let mut attributes = vec![("method", "manual")];
        if let Some(purpose) = &test.purpose {
            attributes.push(("description", purpose));
        }
        attributes.extend(more_attributes);
        tests.push(element("test", &attributes, Vec::new()));
        anyhow::Ok(())
    };
    let is_scored = !outline.subtasks.is_empty();
    let mut of_samples = Vec::new();
    if is_scored {
        of_samples.extend([("group", "0"), ("points", "0")]);
    }
    if shows_samples {
        of_samples.push(("sample", "true"));
    }
    for test in &outline.samples {
        add(test, &of_samples)?;
    }
    for test in &outline.secret {
        add(test, &[])?;
    }
    if is_scored && !outline.samples.is_empty() {
        groups.push(group(0, 0.0, Scoring::All, &[]));
    }
    for subtask in &outline.subtasks {
        for (test, place) in subtask.tests.iter().zip(1..) {
            // A complete group gives the sum of its tests' points.
            let has_points = subtask.scoring == Scoring::Sum || place == subtask.tests.len();
            let points = if has_points { subtask.worth() } else { 0.0 };
            add(test, &[("group", &subtask.number.to_string()), ("points", &points.to_string())])?;
        }
        groups.push(group(subtask.number, subtask.worth(), subtask.scoring, &subtask.needs));
    }
    let mut parts = vec![
        leaf("time-limit", limits.time.as_micros().div_ceil(1000)),
        leaf("memory-limit", limits.memory_mib << 20),
        leaf("test-count", tests.len()),
        leaf("input-path-pattern", "tests/%02d"),
        leaf("answer-path-pattern", "tests/%02d.a"),
        element("tests", &[], tests),
    ];
    if is_scored {
        parts.push(element("groups", &[], groups));
    }
    Ok(element("testset", &[("name", "tests")], parts))
}

/// For a sum, `points` are those of one test. Polygon does not need them there, but ejudge's older parser gives the
/// group no points without them.
fn group(number: usize, points: f64, scoring: Scoring, needs: &[usize]) -> Xml {
    let (name, points) = (number.to_string(), points.to_string());
    let (feedback, policy) =
        if scoring == Scoring::Sum { ("complete", "each-test") } else { ("icpc", "complete-group") };
    let attributes =
        &[("feedback-policy", feedback), ("name", &*name), ("points", &*points), ("points-policy", policy)];
    let need = |need: &usize| element("dependency", &[("group", &need.to_string())], Vec::new());
    let needs = (!needs.is_empty()).then(|| element("dependencies", &[], needs.iter().map(need).collect()));
    element("group", attributes, Vec::from_iter(needs))
}

fn judges(package: &mut Package, takes_partial: bool, resources: &mut Vec<Xml>) -> Result<Vec<Xml>> {
    let (judges, kind) = (package.judges.clone(), &package.problem.kind);
    let fitted = |judge: &Judge| {
        // Polygon2DOMjudge takes along no header.
        let judge = &judge.inlined();
        // Without subtasks, Polygon's reader takes a share.
        let full_points =
            if takes_partial { Some(100.0) } else { (!package.problem.is_scored).then_some(1.0) };
        let has_passes = matches!(kind, Kind::Passes { .. });
        // ejudge takes the exit code for points as a wrong answer, even for full points. The adapter accepts those.
        let cannot_be_adapted = has_passes || judge.program.language().is_none();
        let has_its_points = !judge.gives_points || (judge.full_points == full_points && cannot_be_adapted);
        // Importers change the protocol by way of testlib.h, so a program without it needs an adapter that follows them.
        let has_testlib = judge.program.files.iter().any(|(name, _)| name == "testlib.h");
        let stays = has_testlib || cannot_be_adapted;
        if judge.protocol == Protocol::Testlib && judge.arguments.is_empty() && has_its_points && stays {
            return Ok(judge.program.clone());
        }
        ensure!(
            !has_passes,
            "Polygon's passes need programs of testlib's protocol; rewrite them so, or export with `--format kattis-2025-09`"
        );
        judge.adapted(
            judge.calling(Protocol::Testlib),
            vec![Row { takes_partial, worth: 100.0, ..Row::default() }],
        )
    };
    ensure!(
        !takes_partial || judges.interactor.as_ref().is_none_or(|interactor| !interactor.gives_points),
        "the interactor gives points, which Polygon takes only from a checker; let a checker give them, or export with `--format cms`"
    );
    let own_checker = judges.checker_or_comparer();
    let has_checker = own_checker.is_some();
    let checker = fitted(&own_checker.unwrap_or(Judge::written(ACCEPTING.into())))?.flat("check")?;
    if has_checker {
        agreement::require(package, &checker, Protocol::Testlib, &[])?;
    }
    let interactor = judges.interactor.as_ref().map(fitted).transpose()?;
    let source = add_source(package, &checker, resources)?;
    ejudge::warn_of_other_files(package, &checker);
    // Importers look for it at the top.
    package.files.add(checker.entry(), &checker.files[0].1)?;
    let copy = element("copy", &[("path", checker.entry())], Vec::new());
    let mut assets = vec![element("checker", &[("type", "testlib")], vec![source, copy])];
    if let Some(interactor) = interactor {
        let interactor = interactor.flat("interactor")?;
        ejudge::warn_of_other_files(package, &interactor);
        let mut parts = vec![add_source(package, &interactor, resources)?];
        if let Kind::Passes { most, ends_in_batch, .. } = *kind {
            ensure!(
                !ends_in_batch || most == 2,
                "Polygon runs an interactor in the first pass or in all; run it in every pass"
            );
            let runs = (1..=most - u32::from(ends_in_batch)).map(|run| leaf("run", run));
            parts.push(element("runs", &[], runs.collect()));
        }
        assets.push(element("interactor", &[], parts));
    }
    Ok(assets)
}

fn validators(package: &mut Package, resources: &mut Vec<Xml>) -> Result<Vec<Xml>> {
    let count = package.outline.subtasks.len();
    let key = |number: usize| {
        let mut flags = vec!["--testset".into(), "tests".into()];
        if count > 0 {
            flags.extend(["--group".into(), number.to_string()]);
        }
        flags
    };
    let keys: Vec<Vec<String>> = (0..=count).map(key).collect();
    let mut elements = Vec::new();
    for (program, number) in validators::all(package, Calling::validator(&[0]), &keys)?.into_iter().zip(1..) {
        match program.flat(&format!("validator{number}")) {
            Ok(program) => {
                elements.push(element("validator", &[], vec![add_source(package, &program, resources)?]))
            }
            Err(cause) => package.warn(format!("a validator is left out: {cause}")),
        }
    }
    Ok(elements)
}

/// Writes a program into `files`, where all but its first file are resources.
fn add_source(package: &mut Package, program: &Program, resources: &mut Vec<Xml>) -> Result<Xml> {
    package.add_files("files/", &program.files)?;
    for (name, _) in &program.files[1..] {
        let path = format!("files/{name}");
        let attributes = [("path", &*path), ("type", "h.g++")];
        resources.push(element("file", &attributes[..1 + usize::from(is_header(name))], Vec::new()));
    }
    Ok(source(&format!("files/{}", program.entry()), &source_type(program)?))
}

fn source(path: &str, kind: &str) -> Xml {
    element("source", &[("path", path), ("type", kind)], Vec::new())
}

fn source_type(program: &Program) -> Result<String> {
    let language =
        program.stated_language.as_deref().or(language_of(program.entry().as_ref())).unwrap_or_default();
    let (_, kind, _) = (TYPES.iter().find(|(name, ..)| *name == language)).with_context(|| {
        format!("Polygon has no type for the language of {}; rewrite it in C++ or Python", program.title)
    })?;
    Ok(match (*kind, program.standard.as_deref()) {
        ("cpp.g++", Some(year @ ("11" | "14" | "17"))) => format!("{kind}{year}"),
        ("cpp.g++", Some("23")) => "cpp.gcc14-64-msys2-g++23".into(),
        ("cpp.g++", _) => "cpp.gcc13-64-winlibs-g++20".into(),
        _ => (*kind).into(),
    })
}

/// Writes resources that are built into solutions.
fn graders(package: &mut Package) -> Result<Vec<Xml>> {
    let mut resources = Vec::new();
    for addition in &package.problem.additions {
        let language = addition.language.as_deref().unwrap_or("every language");
        let (_, _, pattern) = (TYPES.iter().find(|(name, ..)| *name == language)).with_context(|| {
            format!("Polygon has no place for files that are added to solutions in {language}; remove them, or export with `--format folder`")
        })?;
        let is_polygons = addition.entry.as_deref() == Some("grader.py".as_ref())
            && addition.solution_stem.as_deref() == Some("solution");
        ensure!(
            addition.entry.is_none() || is_polygons || ["c", "cpp", "java"].contains(&language),
            "Polygon cannot start a solution at the grader in {language}; remove that grader or, in Python, make it a grader.py that imports `solution`"
        );
        for (name, content) in &addition.files {
            let path = format!("files/{language}/{}", name.display());
            ensure!(
                name.components().count() == 1,
                "Polygon has no place for the folder of {}; move that file beside the grader",
                name.display()
            );
            package.files.add(&path, content.read()?)?;
            let within =
                |list, item, name| element(list, &[], vec![element(item, &[("name", name)], Vec::new())]);
            let uses = vec![within("stages", "stage", "compile"), within("assets", "asset", "solution")];
            resources.push(element("file", &[("for-types", pattern), ("path", &path)], uses));
        }
    }
    Ok(resources)
}

fn solutions(package: &mut Package) -> Result<Vec<Xml>> {
    let (mut elements, mut has_main) = (Vec::new(), false);
    for solution in &package.problem.solutions {
        let tag = match verdict_folder(package.problem, solution) {
            Some("accepted") if !has_main => "main",
            Some("accepted") => "accepted",
            // These two tags allow no other failure, and a folder declares only the first.
            Some("wrong_answer") if !package.problem.is_scored => "wrong-answer",
            Some("time_limit_exceeded") if !package.problem.is_scored => "time-limit-exceeded",
            Some(_) => "rejected",
            None if solution.declared == "time-limit-exceeded-or-accepted" => &solution.declared,
            None => "do-not-run",
        };
        let program = package.program(&solution.source)?;
        let kind = match source_type(&program) {
            Ok(kind) => kind,
            Err(cause) => {
                package.warn(format!("the solution {} is left out: {cause}", solution.name));
                continue;
            }
        };
        let Some(path) = package.add_lone_solution("solutions", solution, program, None)? else { continue };
        has_main |= tag == "main";
        elements.push(element("solution", &[("tag", tag)], vec![source(&path, &kind)]));
    }
    Ok(elements)
}

/// Writes the statements, and gives the elements for the problem's names and for the statements.
fn statements(package: &mut Package) -> Result<(Vec<Xml>, Vec<Xml>)> {
    let (mut names, mut elements) = (Vec::new(), Vec::new());
    for PolygonStatement { language, path, title } in &statements::add_for_polygon(package)? {
        names.push(element("name", &[("language", language), ("value", title)], Vec::new()));
        let attributes =
            [("charset", "UTF-8"), ("language", language), ("path", path), ("type", "application/x-tex")];
        elements.push(element("statement", &attributes, Vec::new()));
    }
    Ok((names, elements))
}
