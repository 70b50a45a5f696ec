//! Reads a problem's folder in an ejudge contest. Its settings are outside it, in the contest's `serve.cfg`.

mod config;
mod keys;
mod languages;
mod settings;
mod valuer;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use olymp_base::files::read_text;
use olymp_base::units::{parse_file_name, parse_tolerance, time_limit};
use olymp_problem::{
    Checker, Comparison, Group, JudgeRules, Kind, Problem, Protocol, Scale, Stop, Test, Validator,
};
use settings::{Scoring, Settings};

use crate::comparators::{Stock, set_checker};
use crate::folder::{Listing, Programs};
use crate::listed::{self, Listed, Stated};
use crate::parts;
use crate::subtasks::total;

pub fn read(root: &Path) -> Result<Problem> {
    let (settings, listing) = (Settings::find(root)?, Listing::of_folder(root)?);
    let place = || settings.file.display().to_string();
    keys::KEYS.check_pairs(settings.keys.pairs(), &settings.file)?;
    let (listed, tests) = settings.tests(&listing).with_context(place)?;
    let problem = if settings.has_valuer {
        let stops = settings.keys.is_on("stop_on_first_fail");
        ensure!(!stops, "{}: olymp does not follow `stop_on_first_fail` with a valuer", place());
        let file = root.join("valuer.cfg");
        let text = read_text(&file)?
            .context("olymp runs no valuer, and there is no valuer.cfg")
            .with_context(place)?;
        let problem = valuer::groups(&text, &tests).and_then(|groups| listed.into_problem(total(groups)));
        problem.with_context(|| file.display().to_string())?
    } else {
        settings.without_valuer(tests).and_then(|root| listed.into_problem(root)).with_context(place)?
    };
    settings.complete(problem, &listing).with_context(place)
}

impl Settings {
    /// They are numbered from 1, up to the first that is not there.
    fn tests(&self, listing: &Listing) -> Result<(Listed, Vec<Test>)> {
        let keys = &self.keys;
        let stated = |key| anyhow::Ok(keys.number::<u32>(key)?.filter(|&time| time > 0).map(f64::from));
        let seconds = stated("time_limit_millis")?.map(|millis| millis / 1e3).or(stated("time_limit")?);
        let memory_mib = keys.size("max_rss_size")?.or(keys.size("max_vm_size")?);
        let limits = Stated { time: seconds.map(time_limit).transpose()?, memory_mib };
        let (mut listed, mut tests) = (Listed::new(limits), Vec::new());
        for number in 1.. {
            let name = self.file_name("test", number)?;
            let input = match listing.named(&format!("tests/{name}")) {
                Err(_) if number > 1 => break,
                input => input?,
            };
            let answer = || listing.named(&format!("tests/{}", self.file_name("corr", number)?));
            let answer = keys.is_on("use_corr").then(answer).transpose()?;
            tests.push(listed.add(&name, input, answer, Stated::default()));
        }
        Ok((listed, tests))
    }

    /// `part` is `test` or `corr`.
    fn file_name(&self, part: &str, number: usize) -> Result<String> {
        let Some(pattern) = self.keys.get(&format!("{part}_pat")) else {
            return Ok(format!("{number:03}{}", self.keys.get(&format!("{part}_sfx")).unwrap_or_default()));
        };
        parts::numbered(pattern, number)
            .with_context(|| format!("{part}_pat = {pattern}: expected a pattern such as `%02d`"))
    }

    fn without_valuer(&self, mut tests: Vec<Test>) -> Result<Group> {
        let full = self.keys.number::<u32>("full_score")?.unwrap_or(100).into();
        match self.scoring {
            Scoring::None => return Ok(Group::of_tests("", tests)),
            Scoring::UpToFailure => return self.up_to_failure(tests, full),
            Scoring::ByTest => {}
        }
        let usual = self.keys.number::<u32>("test_score")?.unwrap_or(1);
        tests.iter_mut().for_each(|test| test.worth = usual.into());
        // `[N]` says that the next score is test N's.
        let list = self.keys.get("test_score_list").unwrap_or_default().replace('[', " [").replace(']', " ");
        let mut index = 0;
        for word in list.split_whitespace() {
            let number = word.trim_start_matches('[').parse::<u32>();
            let number = number.with_context(|| format!("test_score_list: `{word}` is no whole number"))?;
            if word.starts_with('[') {
                index = (number as usize).saturating_sub(1);
            } else {
                if let Some(test) = tests.get_mut(index) {
                    test.worth = number.into();
                }
                index += 1;
            }
        }
        let mut each = listed::sum_of_tests("tests", tests.clone());
        if self.keys.is_on("stop_on_first_fail") {
            each.stop = Stop::AtFailure;
        }
        let sum = each.max_score.unwrap_or_default();
        ensure!(sum <= full, "the tests' scores add up to {sum}, above the full_score of {full}");
        let full = if self.keys.is_on("variable_full_score") { sum } else { full };
        Ok(total(listed::with_rest_for_all_tests(vec![each], tests, full)))
    }

    /// Each number in `score_tests` gives a point for passing all tests up to that one.
    fn up_to_failure(&self, mut tests: Vec<Test>, full: f64) -> Result<Group> {
        let steps = self.keys.get("score_tests").context("a `moscow` contest needs `score_tests`")?;
        let (last, mut given) = (tests.len() - 1, 0.0);
        for word in steps.split_whitespace() {
            let number: usize =
                word.parse().with_context(|| format!("score_tests: `{word}` is no whole number"))?;
            if let Some(test) = tests[..last].get_mut(number.wrapping_sub(1)) {
                test.worth += 1.0;
                given += 1.0;
            }
        }
        ensure!(given <= full, "score_tests gives {given} points, above the full_score of {full}");
        tests[last].worth = full - given;
        Ok(total(vec![Group { stop: Stop::AtFailure, ..listed::sum_of_tests("tests", tests) }]))
    }

    /// Adds all but the tests.
    fn complete(&self, mut problem: Problem, listing: &Listing) -> Result<Problem> {
        let (keys, programs) = (&self.keys, Programs::new(listing, &[])?);
        problem.title = keys.get("long_name").map(Into::into);
        if let Some(title) = keys.get("long_name_en") {
            problem.extras.titles.insert("en".into(), title.into());
        }
        problem.warnings.clone_from(&self.warnings);
        let after_gap = format!("tests/{}", self.file_name("test", problem.data.len() + 2)?);
        if let Some(test) = listing.files.get(&after_gap) {
            problem.warnings.push(format!(
                "{} is not judged, because the test before it is missing",
                test.path().display()
            ));
        }
        problem.has_raw_tests = keys.is_on("binary_input");
        problem.takes_printed_output = keys.is_on("combined_stdout");
        problem.kind = self.kind(&programs)?;
        problem.judge_rules = JudgeRules {
            ignores_exit_code: keys.is_on("ignore_exit_code"),
            hides_standard_input: !keys.is_on("use_stdin") && !keys.is_on("combined_stdin"),
            stack_mib: keys.size("max_stack_size")?.filter(|&mib| mib < problem.limits.memory_mib),
            ..JudgeRules::default()
        };
        problem.limits.output_mib = keys.size("max_file_size")?.unwrap_or(problem.limits.output_mib);
        // Only a scoring checker may give points. Those of another are a fault, or in testlib's mode a wrong answer.
        let scale = if keys.is_on("enable_testlib_mode") { Scale::Failing } else { Scale::Forbidden };
        problem.data.iter_mut().for_each(|data| data.scale = scale);
        languages::set_limits(keys, &mut problem)?;
        problem.compilers = languages::compilers(keys, &self.languages)?;
        let checker = self.checker(&programs, &problem);
        set_checker(&mut problem, &self.file, checker);
        let mut optional = |key: &str| match programs.named(keys.get(key)?) {
            Ok(source) => Some(source),
            Err(error) => {
                problem.warnings.push(format!("{}: {key}: {error}", self.file.display()));
                None
            }
        };
        let solution = optional("solution_src").or_else(|| optional("solution_cmd"));
        let validator = optional("test_checker_cmd");
        problem.solutions.extend(solution.map(listed::model_solution));
        problem.validators.extend(validator.map(|source| Validator { source, legal_codes: &[0] }));
        Ok(problem)
    }

    fn kind(&self, programs: &Programs) -> Result<Kind> {
        let keys = &self.keys;
        let file = |stream: &str, part: &str| {
            let is_named = !keys.is_on(&format!("use_{stream}")) || keys.is_on(&format!("combined_{stream}"));
            let key = format!("{part}_file");
            is_named.then(|| parse_file_name(keys.get(&key).unwrap_or(part)).context(key)).transpose()
        };
        Ok(match (keys.get("type").unwrap_or("standard"), keys.get("interactor_cmd")) {
            ("standard", None) => {
                Kind::Batch { input_file: file("stdin", "input")?, output_file: file("stdout", "output")? }
            }
            ("standard", Some(name)) => {
                let interactor = programs.named(name).context("interactor_cmd")?;
                Kind::Interactive { interactor, protocol: Protocol::Ejudge }
            }
            ("output-only", _) => Kind::OutputOnly,
            (other, _) => bail!("olymp does not judge problems of the type `{other}`"),
        })
    }

    fn checker(&self, programs: &Programs, problem: &Problem) -> Result<Checker> {
        let mut variables = self.keys.list("checker_env");
        variables.retain(|variable| !variable.is_empty());
        let Some(name) = self.keys.get("standard_checker") else {
            ensure!(variables.is_empty(), "olymp does not give `checker_env` to a checker program");
            let checker =
                programs.named(self.keys.get("check_cmd").unwrap_or("check")).context("check_cmd")?;
            return Ok(Checker::Programs(vec![checker], Protocol::Ejudge));
        };
        ensure!(!problem.kind.is_interactive(), "olymp runs no standard_checker after an interactor");
        let mut comparison = Stock::Ejudge.named(name)?;
        let (mut error, mut is_absolute) = (None, false);
        for variable in variables {
            match variable.split_once('=').unwrap_or((variable, "")) {
                ("EPS", value) => error = Some(parse_tolerance(value).context("EPS")?),
                ("ABSOLUTE", _) => is_absolute = true,
                ("EJUDGE_NOCASE", _) => comparison.ignores_case |= name.starts_with("cmp_file"),
                ("CASE_INSENSITIVE", _) => comparison.ignores_case |= name == "cmp_yesno",
                (other, _) => bail!("olymp does not follow `{other}` in checker_env"),
            }
        }
        if comparison.absolute_tolerance.is_some() {
            ensure!(error.is_some(), "{name} needs EPS in checker_env");
            let relative_tolerance = error.filter(|_| !is_absolute);
            comparison = Comparison { absolute_tolerance: error, relative_tolerance, ..comparison };
        }
        Ok(Checker::Tokens(comparison))
    }
}
