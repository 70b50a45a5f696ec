//! Puts a problem together from the files of its folder and the settings of its `problem.toml`.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use olymp_base::files::read_start;
use olymp_base::text::{and_more, did_you_mean};
use olymp_problem::{
    Answer, Builtin, Checker, Content, Extras, InputRules, Kind, Limits, Overrides, Problem, Protocol,
    Source, Text, TextKind, Validator,
};
use olymp_spec::Spec;
use olymp_statement::Page;

use super::groups::Groups;
use super::listing::Listing;
use super::pairs::{self, StoredTest};
use super::programs::Programs;
use super::settings::Settings;
use super::{built, doubts, kinds, limits, solutions};
use crate::{domjudge, toml_file};

pub fn read(root: &Path, builtins: &[&'static dyn Builtin]) -> Result<Problem> {
    Ok(Problem { own_folder: Some(root.into()), ..read_listing(&Listing::of_folder(root)?, builtins)? })
}

/// `builtins` are those that the key `builtin` may name.
pub fn read_listing(listing: &Listing, builtins: &[&'static dyn Builtin]) -> Result<Problem> {
    let file = listing.named("problem.toml")?;
    let text = file.text()?;
    let place = || file.path().display().to_string();
    let settings: Settings =
        toml_file::parse_own(&text).and_then(|parsed| parsed.to()).with_context(place)?;
    // Attachments are for contestants, so none of them is a test or a program of the jury. A pattern or a key may
    // still name one.
    let mut listing = listing.clone();
    if !text.contains("attachments") {
        listing.files.retain(|name, _| !name.starts_with("attachments/"));
    }
    let listing = &listing;
    let (spec, stored) = (read_spec(listing)?, pairs::find(listing)?);
    assemble(listing, Some(&settings), builtins, spec, stored).with_context(place)
}

/// Reads a folder and ignores any `problem.toml`. An old DOMjudge problem is such a folder, with a time limit beside
/// it.
pub fn read_bare(root: &Path) -> Result<Problem> {
    Ok(Problem { own_folder: Some(root.into()), ..read_bare_listing(&Listing::of_folder(root)?)? })
}

/// Reads a user's own folder, with or without `problem.toml`, as if it had these files.
pub fn read_own(listing: &Listing, builtins: &[&'static dyn Builtin]) -> Result<Problem> {
    let has_settings = listing.files.contains_key("problem.toml");
    let problem = if has_settings { read_listing(listing, builtins) } else { read_bare_listing(listing) }?;
    Ok(Problem { folder: Some(listing.root.clone()), ..problem })
}

fn read_bare_listing(listing: &Listing) -> Result<Problem> {
    let (spec, (stored, orphans)) = (read_spec(listing)?, pairs::find(listing)?);
    let has_built_tests = stored.iter().any(|test| test.built.is_some());
    let mut problem = assemble(listing, None, &[], spec, (stored, orphans))?;
    problem.is_bare = true;
    let settings = domjudge::Settings::read(&listing.root)?;
    // Without subtasks, `build` makes the tests of a pass-fail problem. DOMjudge's old problems are pass-fail too.
    problem.has_unknown_scoring = !has_built_tests && !settings.has_ini;
    problem.limits = problem.limits.stating(settings.time_limit, None);
    problem.warnings.extend(settings.warnings);
    if matches!(problem.checker, Checker::Tokens(_)) && !problem.kind.is_interactive() {
        problem.missing_checker = settings.server_program;
    }
    Ok(problem)
}

fn assemble(
    listing: &Listing,
    written: Option<&Settings>,
    builtins: &[&'static dyn Builtin],
    spec: Option<Spec>,
    (stored, orphans): (Vec<StoredTest>, Option<String>),
) -> Result<Problem> {
    let defaults = Settings::default();
    let settings = written.unwrap_or(&defaults);
    let mut programs = Programs::new(listing, &settings.files)?;
    let checker = programs.find("check", "checker", settings.checker.as_deref())?;
    let interactor = programs.find("interact", "interactor", settings.interactor.as_deref())?;
    let validator = programs.find("validate", "validator", settings.validator.as_deref())?;
    let deciders: Vec<Source> = checker.iter().chain(&interactor).cloned().collect();
    ensure!(
        deciders.is_empty() || (settings.float_tolerance.is_none() && !settings.ignore_case),
        "float_tolerance and ignore_case are for comparing tokens, but {} decides here",
        deciders[0].content.file_name()
    );
    let builtin = settings.builtin.as_deref().map(|name| find_builtin(name, builtins)).transpose()?;
    let max_score = settings.subtask.iter().map(|subtask| subtask.points).reduce(|sum, points| sum + points);
    let (solutions, unused_solutions) = solutions::find(listing, &settings.solutions, max_score)?;
    let mut problem = Problem {
        name: listing.root.display().to_string(),
        title: settings.name.clone(),
        credit: settings.source.clone(),
        url: settings.url.clone(),
        aliases: settings.aliases.clone(),
        texts: texts(listing),
        extras: Extras {
            authors: settings.authors.clone(),
            licence: settings.license.clone(),
            rights_owner: settings.rights_owner.clone(),
            ..Extras::default()
        },
        limits: Limits {
            output_mib: settings.output_limit.unwrap_or_else(|| output_limit(&stored)),
            ..Limits::default()
        },
        preferred_language: settings.language.clone(),
        is_scored: max_score.is_some(),
        rounding: settings.rounding,
        slow_tests_lose_points: settings.slow_tests_lose_points,
        compilers: settings.compilers.clone(),
        has_raw_tests: settings.raw_tests,
        validators: validator.into_iter().map(Validator::of_any_protocol).collect(),
        generator: programs.find("gen", "generator", settings.generator.as_deref())?,
        brute_force: programs.find("brute", "brute", None)?,
        solutions,
        builtin,
        ..Problem::default()
    };
    problem.unused_programs = programs.likely_deciders();
    if !deciders.is_empty() || builtin.is_some() {
        let is_grader = |path: &Path| path.file_stem().is_some_and(|stem| stem == "grader" || stem == "stub");
        problem.unused_programs.retain(|path| is_grader(path));
    }
    problem.unsettled.checker_protocol = checker.is_some();
    problem.unsettled.interactor_protocol = interactor.is_some();
    problem.checker = match (checker, builtin) {
        (Some(checker), _) => Checker::Programs(vec![checker], Protocol::Testlib),
        (None, Some(builtin)) => Checker::Builtin(builtin),
        (None, None) => Checker::default(),
    };
    if let Some(interactor) = interactor {
        problem.kind = Kind::Interactive { interactor, protocol: Protocol::Testlib };
    }
    problem.warnings.extend(orphans);
    problem.warnings.extend(unused_solutions);
    problem.warnings.append(&mut programs.warnings);
    problem.warnings.extend(match written {
        Some(_) => Vec::from_iter(doubts::of_problem_folder(listing, &stored)),
        None => doubts::of_bare_folder(listing, &stored, &deciders),
    });
    if spec.is_none() && settings.subtask.iter().any(|subtask| subtask.require.is_some()) {
        problem.warnings.push("a subtask has `require`, but without an input.spec nothing checks it".into());
    }

    let has_dialogue = problem.kind.is_interactive() || kinds::has_dialogue(settings, listing);
    let can_answer = builtin.is_some() || (problem.has_reference() && !has_dialogue);
    let mut groups = Groups::new(
        &stored,
        &programs,
        builtin,
        if can_answer { Answer::FromReference } else { Answer::Absent },
    );
    let rules = Arc::new(InputRules { spec, ..InputRules::default() });
    problem.root = match written {
        Some(settings) => groups.by_settings(settings, rules)?,
        None => groups.bare(rules),
    };
    if let [first, others @ ..] = &groups.unplaced()[..] {
        let more = and_more(others.len());
        problem
            .warnings
            .push(format!("in no group of problem.toml, so not judged: {}{more}", stored[*first].file));
    }
    problem.data = groups.data;
    let built_data = (0..stored.len()).filter(|&index| stored[index].built.is_some());
    problem.built = built::with_origin(listing, built_data.collect())?;
    problem.root.order_by_needs()?;
    overrides(settings).apply(&mut problem)?;
    if let Some(settings) = written {
        limits::set_own(&mut problem, settings)?;
        kinds::set_kind(&mut problem, settings, &mut programs)?;
        problem.warnings.append(&mut programs.warnings);
        kinds::set_additions(&mut problem, settings, listing);
        problem.unused_programs.retain(|path| !path.starts_with(listing.root.join("graders")));
        if let Kind::Managed { manager, .. } = &problem.kind {
            problem.unused_programs.retain(|path| path != manager.path());
        }
    }
    Ok(problem)
}

fn overrides(settings: &Settings) -> Overrides {
    Overrides {
        time_limit: settings.time_limit,
        memory_mib: settings.memory_limit,
        jobs: settings.jobs.map(|jobs| jobs.get().into()),
        input_file: settings.input_file.clone(),
        output_file: settings.output_file.clone(),
        float_tolerance: settings.float_tolerance,
        ignore_case: settings.ignore_case,
        checker_protocol: settings.checker_protocol,
        checker_points: settings.checker_points,
        ..Overrides::default()
    }
}

/// An empty one is what `olymp infer DIR > DIR/input.spec` finds.
fn read_spec(listing: &Listing) -> Result<Option<Spec>> {
    let Some(file) = listing.files.get("input.spec") else { return Ok(None) };
    match &file.text()?[..] {
        "" => Ok(None),
        text => Spec::parse(text).map(Some).with_context(|| file.path().display().to_string()),
    }
}

fn find_builtin(name: &str, builtins: &[&'static dyn Builtin]) -> Result<&'static dyn Builtin> {
    builtins.iter().copied().find(|builtin| builtin.name() == name).with_context(|| {
        let hint = did_you_mean(name, builtins.iter().map(|builtin| builtin.name()));
        format!("builtin: olymp has no `{name}`{}", hint.unwrap_or_default())
    })
}

/// Finds `statement.md` or `statement.LOCALE.md`, and the same for the editorial.
fn texts(listing: &Listing) -> Vec<Text> {
    let text = |(name, content): (&str, &Content)| {
        let (stem, locale) = match name.to_lowercase().split('.').collect::<Vec<_>>()[..] {
            [stem, "md" | "txt" | "tex" | "html"] => (stem.to_owned(), None),
            [stem, locale, "md" | "txt" | "tex" | "html"] => (stem.to_owned(), Some(locale.to_owned())),
            _ => return None,
        };
        let kind = [TextKind::Statement, TextKind::Editorial].into_iter().find(|kind| kind.name() == stem)?;
        let is_printed = read_start(content.path(), Page::START.len() as u64) == Page::START.as_bytes();
        (!is_printed).then(|| Text { kind, locale, content: content.clone() })
    };
    listing.top().filter_map(text).collect()
}

/// The limit leaves room for twice the largest stored answer.
fn output_limit(stored: &[StoredTest]) -> u64 {
    let sizes = stored.iter().filter_map(|test| Some(test.answer.as_ref()?.path().metadata().ok()?.len()));
    Limits::default().output_mib.max(2 * sizes.max().unwrap_or(0).div_ceil(1 << 20))
}
