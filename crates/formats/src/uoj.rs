//! Reads a UOJ problem that its `problem.conf` gives to the built-in judger.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use olymp_base::files::read_text;
use olymp_base::units::{size_limit, time_limit};
use olymp_problem::{Aggregate, Checker, Content, Group, Kind, Problem, Protocol, Test, Validator};

use crate::comparators::{Stock, set_checker};
use crate::folder::{Listing, Programs};
use crate::graders;
use crate::listed::{self, Listed, Stated};
use crate::subtasks::{Scoring, extra, subtask, total};

/// What a solution loses that passes all but an extra test.
const EXTRA_PENALTY: f64 = 3.0;

struct Conf<'a>(HashMap<&'a str, &'a str>);

pub fn read(root: &Path) -> Result<Problem> {
    let file = root.join("problem.conf");
    let (text, listing) = (read_text(&file)?.unwrap_or_default(), Listing::of_folder(root)?);
    Conf::parse(&text)
        .and_then(|conf| conf.problem(&listing, &file))
        .with_context(|| file.display().to_string())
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
        ensure!(!self.is_on("interaction_mode"), "olymp does not follow `interaction_mode`");
        ensure!(!self.0.contains_key("token"), "olymp does not follow `token`");
        let (time, memory) = self.limits("")?;
        let mut listed = Listed::new((time.or(Some(time_limit(1.0)?)), memory.or(Some(256))));
        let tests = self.tests("", self.count("n_tests")?.unwrap_or(10), listing, &mut listed)?;
        let mut groups = listed::topped_up(self.groups(tests.clone())?, tests, 100.0);
        let is_output_only = self.is_on("submit_answer");
        if let Some(count @ 1..) = self.count("n_ex_tests")?.filter(|_| !is_output_only) {
            let mut tests = self.tests("ex_", count, listing, &mut listed)?;
            tests.iter_mut().for_each(|test| test.consolation = -EXTRA_PENALTY);
            let samples = self.count("n_sample_tests")?.unwrap_or(0);
            tests.iter_mut().take(samples).for_each(|test| test.is_sample = true);
            let needs = groups.iter().map(|group| group.name.clone()).collect();
            groups.push(Group { needs, aggregate: Aggregate::Sum, ..extra("extra", tests) });
        }
        let (mut problem, programs) = (listed.into_problem(total(groups))?, Programs::new(listing, &[])?);
        problem.kind = if is_output_only { Kind::OutputOnly } else { Kind::default() };
        problem.limits.output_mib = size_limit(self.number("output_limit")?.unwrap_or(64.0))?;
        let checker = match self.0.get("use_builtin_checker") {
            Some(name) => Stock::Uoj.named(name).map(Checker::Tokens),
            None => programs.named("chk").map(|checker| Checker::Programs(vec![checker], Protocol::Testlib)),
        };
        set_checker(&mut problem, file, checker);
        problem
            .validators
            .extend(programs.named("val").map(|source| Validator { source, legal_codes: &[0] }));
        problem.solutions.extend(programs.named("std").map(listed::model_solution));
        if self.is_on("with_implementer") {
            let required = listing.files.iter().filter(|(name, _)| name.starts_with("require/"));
            let files: Vec<Content> = required.map(|(_, file)| file.clone()).collect();
            ensure!(!files.is_empty(), "with_implementer: there is nothing in `require`");
            (problem.additions, problem.needs_addition) = (graders::additions(&files, Some("answer")), true);
        }
        Ok(problem)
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
            return Ok(vec![listed::each_its_worth("tests", tests)]);
        };
        // For each subtask, its tests and those of all that it depends on.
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
        let named = |key: &str| self.count(key).map(|need| need.filter(|&need| need > 0)).transpose();
        match self.0.get(&*key) {
            Some(&"many") => (1..).map_while(|place| named(&format!("{key}_{place}"))).collect(),
            Some(&"none") => Ok(Vec::new()),
            _ => named(&key).into_iter().collect(),
        }
    }

    /// Of one among `count`, which by default have equal whole points.
    fn score(&self, key: &str, number: usize, count: usize) -> Result<f64> {
        let stated = self.number(&format!("{key}_{number}"))?.or(self.number(key)?);
        listed::points(stated.unwrap_or((100 / count) as f64))
    }

    fn limits(&self, suffix: &str) -> Result<Stated> {
        let [time, memory] = ["time", "memory"].map(|what| self.number(&format!("{what}_limit{suffix}")));
        Ok((time?.map(time_limit).transpose()?, memory?.map(size_limit).transpose()?))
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
