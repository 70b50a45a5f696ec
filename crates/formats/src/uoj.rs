//! Reads a UOJ problem that its `problem.conf` gives to the built-in judger.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use olymp_base::files::read_text;
use olymp_base::units::{parse_file_name, size_limit};
use olymp_problem::{
    Addition, Aggregate, Checker, Content, Direction, Group, JudgeRules, Kind, Problem, Protocol, Round,
    Test, Validator,
};

use crate::comparators::{Stock, set_checker};
use crate::extensions::language_of;
use crate::folder::{Listing, Programs};
use crate::keys::{Keys, Others};
use crate::listed::{self, Listed, Stated};
use crate::subtasks::{Scoring, extra, subtask, total};
use crate::{graders, parts};

/// A solution loses this much if it fails only an extra test.
const EXTRA_PENALTY: f64 = 3.0;

/// These are all the keys that the built-in judgers of UOJ and of its community edition read.
const KEYS: Keys = Keys {
    followed: "use_builtin_judger use_builtin_checker n_tests n_ex_tests n_sample_tests n_subtasks input_pre \
        input_suf output_pre output_suf time_limit time_limit_* memory_limit memory_limit_* output_limit \
        stack_limit score_type point_score point_score_* subtask_end_* subtask_score subtask_score_* \
        subtask_type_* subtask_dependence subtask_dependence_* submit_answer with_implementer answer_unit_name token",
    harmless: "show_* checker_* validator_* standard_* interactor_* real_time_limit* *_run_type readable_* \
        writable_* subtask_used_time_type_* validate_input_before_test check_existence_only_in_sample_test",
    harmless_if_off: "interaction_mode disable_program_input test_sample_only test_new_hack_only custom_test \
        output_limit_* stack_limit_*",
    others: Others::SkippedByJudge,
};

struct Conf<'a>(HashMap<&'a str, &'a str>);

pub fn read(root: &Path) -> Result<Problem> {
    let file = root.join("problem.conf");
    let (text, listing) = (read_text(&file)?.unwrap_or_default(), Listing::of_folder(root)?);
    let place = || file.display().to_string();
    let conf = Conf::parse(&text).with_context(place)?;
    let warnings = KEYS.check_pairs(conf.0.clone(), &file)?;
    Ok(Problem { warnings, ..conf.problem(&listing, &file).with_context(place)? })
}

impl Conf<'_> {
    fn parse(text: &str) -> Result<Conf<'_>> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let (pairs, []) = words.as_chunks() else { bail!("one of its keys has no value") };
        Ok(Conf(pairs.iter().map(|&[key, value]| (key, value)).collect()))
    }

    fn problem(&self, listing: &Listing, file: &Path) -> Result<Problem> {
        ensure!(
            self.is_on("use_builtin_judger"),
            "without `use_builtin_judger on` it needs a judger of its own"
        );
        ensure!(!self.0.contains_key("token"), "olymp does not follow `token`");
        let mut listed = Listed::new(self.limits("")?.or(Stated::new(Some(1.0), Some(256.0))?));
        let tests = self.tests("", self.count("n_tests")?.unwrap_or(10), listing, &mut listed)?;
        let mut groups = listed::with_rest_for_all_tests(self.groups(tests.clone())?, tests, 100.0);
        let sum: f64 = groups.iter().filter_map(|group| group.max_score).sum();
        ensure!(sum < 100.0 + 1e-6, "the scores add up to {sum}, but UOJ gives 100 for passing every test");
        let is_output_only = self.is_on("submit_answer");
        if let Some(count @ 1..) = self.count("n_ex_tests")?.filter(|_| !is_output_only) {
            let mut tests = self.tests("ex_", count, listing, &mut listed)?;
            let samples = self.count("n_sample_tests")?.unwrap_or(0);
            for (index, test) in tests.iter_mut().enumerate() {
                test.consolation = -EXTRA_PENALTY;
                test.is_sample = index < samples;
            }
            let needs = groups.iter().map(|group| group.name.clone()).collect();
            groups.push(Group { needs, aggregate: Aggregate::Sum, ..extra("extra", tests) });
        }
        let (mut problem, programs) = (listed.into_problem(total(groups))?, Programs::new(listing, &[])?);
        problem.kind = if is_output_only { Kind::OutputOnly } else { Kind::default() };
        problem.limits.output_mib = size_limit(self.number("output_limit")?.unwrap_or(64.0))?;
        problem.compilers = listed::online_judge_in_c();
        problem.judge_rules = JudgeRules {
            stack_mib: self.number("stack_limit")?.filter(|&mib| mib > 0.0).map(size_limit).transpose()?,
            needs_full_points: true,
            trusts_logged_verdict: true,
            ..JudgeRules::default()
        };
        (problem.rounding.share, problem.rounding.test) = match self.score_digits()? {
            // A checker's points first become a whole percentage.
            None => (
                Some(Round { direction: Direction::Nearest, digits: 2 }),
                Some(Round::whole(Direction::Down)),
            ),
            Some(digits) => (None, Some(Round { direction: Direction::Nearest, digits })),
        };
        let checker = match self.0.get("use_builtin_checker") {
            Some(name) => Stock::Uoj.named(name).map(Checker::Tokens),
            None => programs.named("chk").map(|checker| Checker::Programs(vec![checker], Protocol::Testlib)),
        };
        set_checker(&mut problem, file, checker);
        problem
            .validators
            .extend(programs.named("val").map(|source| Validator { source, legal_codes: &[0] }));
        problem.solutions.extend(programs.named("std").map(listed::model_solution));
        problem.needs_addition = self.is_on("with_implementer");
        problem.additions = self.additions(listing)?;
        Ok(problem)
    }

    /// The files of `require` are put beside every solution, and only the implementer is built with it.
    fn additions(&self, listing: &Listing) -> Result<Vec<Addition>> {
        let required = listing.files.iter().filter(|(name, _)| name.starts_with("require/"));
        let has_implementer = self.is_on("with_implementer");
        let is_only_beside = |file: &Content| {
            language_of(file.path()).is_some()
                && !(has_implementer && parts::stem(file.path()) == "implementer")
        };
        let (beside, built): (Vec<_>, Vec<_>) =
            required.map(|(_, file)| file.clone()).partition(is_only_beside);
        ensure!(
            !has_implementer || built.iter().any(|file| language_of(file.path()).is_some()),
            "with_implementer: there is no implementer in `require`"
        );
        let mut additions = graders::additions(&built, has_implementer.then_some("answer"));
        for addition in &mut additions {
            addition.entry =
                addition.files.iter().map(|(name, _)| name.clone()).find(|name| language_of(name).is_some());
            if let (Some("pascal"), Some(unit)) =
                (addition.language.as_deref(), self.0.get("answer_unit_name"))
            {
                addition.solution_stem = Some(parse_file_name(unit).context("answer_unit_name")?);
            }
        }
        if !has_implementer && !beside.is_empty() {
            graders::cover_every_language(&mut additions);
        }
        graders::add_includable(&mut additions, &beside);
        Ok(additions)
    }

    /// Gives how many decimals the points have, or `None` if they are whole.
    fn score_digits(&self) -> Result<Option<u8>> {
        let Some(kind) = self.0.get("score_type").filter(|&&kind| kind != "int") else { return Ok(None) };
        let digits =
            kind.strip_prefix("real-").and_then(|digits| digits.parse().ok()).filter(|&digits| digits <= 9);
        digits.map(Some).with_context(|| format!("score_type: `{kind}` is not `int` or such as `real-2`"))
    }

    fn tests(&self, prefix: &str, count: usize, listing: &Listing, listed: &mut Listed) -> Result<Vec<Test>> {
        let test = |number: usize| {
            let file = |part: &str| {
                let text = |key: &str, usual| self.0.get(&*format!("{part}_{key}")).copied().unwrap_or(usual);
                listing.named(&format!("{prefix}{}{number}.{}", text("pre", part), text("suf", "txt")))
            };
            let own = self.limits(&format!("_{}{number}", if prefix.is_empty() { "" } else { "-" }))?;
            Ok(listed.add(&number.to_string(), file("input")?, Some(file("output")?), own))
        };
        (1..=count).map(test).collect()
    }

    fn groups(&self, mut tests: Vec<Test>) -> Result<Vec<Group>> {
        let Some(count @ 1..) = self.count("n_subtasks")? else {
            let count = tests.len();
            for (test, number) in tests.iter_mut().zip(1..) {
                test.worth = self.score("point_score", number, count)?;
            }
            return Ok(vec![listed::sum_of_tests("tests", tests)]);
        };
        // For each subtask, `covered` has its tests and those of all that it depends on.
        let (mut groups, mut covered, mut start) = (Vec::new(), Vec::<BTreeSet<usize>>::new(), 0);
        for number in 1..=count {
            let key = format!("subtask_end_{number}");
            let end = if number < count { self.count(&key)?.unwrap_or(0) } else { tests.len() };
            ensure!(start < end && end <= tests.len(), "{key}: expected {} to {}", start + 1, tests.len());
            let (needs, mut all) = (self.dependencies(number)?, BTreeSet::from_iter(start..end));
            for &need in &needs {
                all.extend(covered.get(need - 1).with_context(|| {
                    format!("subtask {number} depends on {need}, which is not before it")
                })?);
            }
            let (name, points) = (number.to_string(), self.score("subtask_score", number, count)?);
            groups.push(match self.0.get(&*format!("subtask_type_{number}")).copied().unwrap_or("packed") {
                // UOJ does not look at the score of an only subtask.
                "packed" if count == 1 && needs.is_empty() => {
                    subtask(&name, tests.clone(), 100.0, Scoring::All)
                }
                "packed" => Group {
                    needs: needs.iter().map(usize::to_string).collect(),
                    ..subtask(&name, tests[start..end].to_vec(), points, Scoring::All)
                },
                "min" => subtask(
                    &name,
                    all.iter().map(|&test| tests[test].clone()).collect(),
                    points,
                    Scoring::Min,
                ),
                other => bail!("subtask_type_{number}: `{other}` is not `packed` or `min`"),
            });
            covered.push(all);
            start = end;
        }
        Ok(groups)
    }

    fn dependencies(&self, subtask: usize) -> Result<Vec<usize>> {
        let key = format!("subtask_dependence_{subtask}");
        let named = |key: &str| anyhow::Ok(self.count(key)?.filter(|&need| need > 0));
        let mut needs = Vec::new();
        match self.0.get(&*key) {
            Some(&"many") => {
                while let Some(need) = named(&format!("{key}_{}", needs.len() + 1))? {
                    needs.push(need);
                }
            }
            Some(&"none") => {}
            Some(_) => needs.extend(named(&key)?),
            None => needs.extend(named("subtask_dependence")?),
        }
        Ok(needs)
    }

    /// Gives the points of one among `count` tests or subtasks. By default, all have equal whole points.
    fn score(&self, key: &str, number: usize, count: usize) -> Result<f64> {
        let stated = self.number(&format!("{key}_{number}"))?.or(self.number(key)?);
        let round = Round { direction: Direction::Nearest, digits: self.score_digits()?.unwrap_or(0) };
        listed::points(round.apply(stated.unwrap_or((100 / count) as f64)))
    }

    fn limits(&self, suffix: &str) -> Result<Stated> {
        Stated::new(
            self.number(&format!("time_limit{suffix}"))?,
            self.number(&format!("memory_limit{suffix}"))?,
        )
    }

    fn is_on(&self, key: &str) -> bool {
        self.0.get(key) == Some(&"on")
    }

    fn number(&self, key: &str) -> Result<Option<f64>> {
        self.0
            .get(key)
            .map(|text| text.parse().with_context(|| format!("{key}: `{text}` is no number")))
            .transpose()
    }

    fn count(&self, key: &str) -> Result<Option<usize>> {
        let parse = |text: &&str| text.parse().with_context(|| format!("{key}: `{text}` is no whole number"));
        self.0.get(key).map(parse).transpose()
    }
}
