//! Reads a problem's folder in an ejudge contest. Its settings lie outside it, in the contest's `serve.cfg`.

mod config;
mod settings;
mod valuer;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use olymp_base::files::read_text;
use olymp_base::units::{parse_file_name, parse_tolerance, size_limit, time_limit};
use olymp_problem::{Checker, Comparison, Group, Kind, Problem, Protocol, Test, Validator};
use settings::Settings;

use crate::comparators::{Stock, set_checker};
use crate::folder::{Listing, Programs};
use crate::listed::{self, Listed};
use crate::subtasks::total;

/// Keys that change how a solution is run or scored, in ways that olymp does not follow.
const REFUSED: &str = "use_info use_tgz scoring_checker test_sets init_cmd start_cmd source_header source_footer \
    enable_multi_header manual_checking";
/// Ejudge's names for languages, and olymp's.
const LANGUAGES: [(&str, &str); 10] = [
    ("gcc", "c"),
    ("g++", "cpp"),
    ("python3", "python"),
    ("pypy3", "pypy"),
    ("javac", "java"),
    ("kotlin", "kotlin"),
    ("fpc", "pascal"),
    ("rust", "rust"),
    ("gccgo", "go"),
    ("node", "javascript"),
];
pub fn read(root: &Path) -> Result<Problem> {
    let (settings, listing) = (Settings::find(root)?, Listing::of_folder(root)?);
    let place = || settings.file.display().to_string();
    let (listed, tests) = settings.tests(&listing).with_context(place)?;
    let problem = if settings.has_valuer {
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
        if let Some(key) = REFUSED.split_whitespace().find(|key| keys.is_on(key)) {
            bail!("olymp does not follow `{key}`");
        }
        let stated = |key| anyhow::Ok(keys.number::<u32>(key)?.filter(|&time| time > 0).map(f64::from));
        let seconds = stated("time_limit_millis")?.map(|millis| millis / 1e3).or(stated("time_limit")?);
        let memory = ["max_rss_size", "max_vm_size"].into_iter().find(|key| keys.is_on(key));
        let memory = memory.and_then(|key| keys.get(key)).map(mebibytes).transpose()?;
        let (mut listed, mut tests) =
            (Listed::new((seconds.map(time_limit).transpose()?, memory)), Vec::new());
        for number in 1.. {
            let name = self.file_name("test", number)?;
            let input = match listing.named(&format!("tests/{name}")) {
                Err(_) if number > 1 => break,
                input => input?,
            };
            let answer = || listing.named(&format!("tests/{}", self.file_name("corr", number)?));
            let answer = keys.is_on("use_corr").then(answer).transpose()?;
            tests.push(listed.add(&name, input, answer, (None, None)));
        }
        Ok((listed, tests))
    }

    /// `part` is `test` or `corr`.
    fn file_name(&self, part: &str, number: usize) -> Result<String> {
        let Some(pattern) = self.keys.get(&format!("{part}_pat")) else {
            return Ok(format!("{number:03}{}", self.keys.get(&format!("{part}_sfx")).unwrap_or_default()));
        };
        let name = pattern.split_once('%').and_then(|(before, rest)| {
            let (width, after) = rest.split_once('d')?;
            let width = usize::from(format!("0{width}").parse::<u8>().ok()?);
            Some(format!("{before}{number:0width$}{after}"))
        });
        name.with_context(|| format!("{part}_pat = {pattern}: expected a pattern such as `%02d`"))
    }

    fn without_valuer(&self, mut tests: Vec<Test>) -> Result<Group> {
        if !self.is_scored {
            return Ok(Group::of_tests("", tests));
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
                tests.get_mut(index).into_iter().for_each(|test| test.worth = number.into());
                index += 1;
            }
        }
        let full = self.keys.number::<u32>("full_score")?.unwrap_or(100).into();
        let each = listed::each_its_worth("tests", tests.clone());
        let sum = each.max_score.unwrap_or_default();
        ensure!(sum <= full, "the tests' scores add up to {sum}, above the full_score of {full}");
        let full = if self.keys.is_on("variable_full_score") { sum } else { full };
        Ok(total(listed::topped_up(vec![each], tests, full)))
    }

    /// Adds all but the tests.
    fn complete(&self, mut problem: Problem, listing: &Listing) -> Result<Problem> {
        let (keys, programs) = (&self.keys, Programs::new(listing, &[])?);
        problem.title = keys.get("long_name").map(Into::into);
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
        self.set_language_limits(&mut problem)?;
        let checker = self.checker(&programs, &mut problem);
        set_checker(&mut problem, &self.file, checker);
        let mut optional = |key: &str| {
            let found = programs.named(keys.get(key)?);
            found
                .map_err(|error| problem.warnings.push(format!("{}: {key}: {error}", self.file.display())))
                .ok()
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

    fn checker(&self, programs: &Programs, problem: &mut Problem) -> Result<Checker> {
        let variables = self.keys.list("checker_env");
        let Some(name) = self.keys.get("standard_checker") else {
            if !variables.is_empty() {
                problem
                    .warnings
                    .push(format!("{}: the checker does not get `checker_env`", self.file.display()));
            }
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

    /// From lists of `LANGUAGE=VALUE`. A time is added to the problem's.
    fn set_language_limits(&self, problem: &mut Problem) -> Result<()> {
        for key in ["lang_time_adj", "lang_time_adj_millis", "lang_max_vm_size", "lang_max_rss_size"] {
            for (name, value) in self.keys.list(key).into_iter().filter_map(|entry| entry.split_once('=')) {
                let Some((_, language)) = LANGUAGES.iter().find(|(own, _)| *own == name.trim()) else {
                    continue;
                };
                let own = problem.language_limits.entry((*language).into()).or_default();
                if key.ends_with("size") {
                    own.memory_mib = Some(mebibytes(value).context(key)?);
                    continue;
                }
                let unit = Duration::from_millis(if key.ends_with("millis") { 1 } else { 1000 });
                let more = unit * value.trim().parse::<u32>().context(key)?;
                own.time = Some(time_limit((problem.limits.time + more).as_secs_f64()).context(key)?);
            }
        }
        Ok(())
    }
}

/// Bytes, or a number with `K`, `M` or `G`.
fn mebibytes(size: &str) -> Result<u64> {
    let size = size.trim().to_uppercase();
    let units = [("K", 1.0 / 1024.0), ("M", 1.0), ("G", 1024.0), ("", 1.0 / f64::from(1 << 20))];
    let mib = units.iter().find_map(|(unit, mib)| Some(size.strip_suffix(unit)?.parse::<f64>().ok()? * mib));
    size_limit(mib.with_context(|| format!("`{size}` is no size such as `256M`"))?)
}
