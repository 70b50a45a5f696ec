//! Arranges a problem's tests as every writer needs them: samples, and then secret tests or a list of subtasks. A
//! problem with more structure than that is refused.

use anyhow::{Result, bail, ensure};
use olymp_problem::{Aggregate, Group, InputRules, Node, Problem, Scale, Stop, Test};

use super::judges::Judges;
use crate::subtasks::Scoring;

pub struct Outline<'a> {
    pub samples: Vec<&'a Test>,
    /// This is empty if there are subtasks.
    pub secret: Vec<&'a Test>,
    pub subtasks: Vec<Subtask<'a>>,
}

pub struct Subtask<'a> {
    pub number: usize,
    pub points: f64,
    pub scoring: Scoring,
    /// These are the numbers of the subtasks that it needs, directly or not. The samples are 0.
    pub needs: Vec<usize>,
    pub rules: &'a InputRules,
    pub tests: Vec<&'a Test>,
}

impl<'a> Outline<'a> {
    pub fn of(problem: &'a Problem, judges: &Judges) -> Result<Outline<'a>> {
        let (root, groups) = (&problem.root, problem.root.groups());
        let mut outline = Outline { samples: problem.samples(), secret: Vec::new(), subtasks: Vec::new() };
        if let Some(group) = groups.iter().find(|group| group.grader.is_some()) {
            bail!(
                "group `{}` has a grader of its own, which is not exported; set `grading: default` there",
                group.name
            );
        }
        if !problem.is_scored {
            outline.secret = root.tests().into_iter().filter(|test| !test.is_sample).collect();
            return Ok(outline);
        }
        // ejudge numbers a group of no points like the others, and CMS may start with one. Its tests need not be samples.
        let is_subtask_without_points = |group: &&Group| {
            let has_secret_tests = group.name == "sample" && group.tests().iter().any(|test| !test.is_sample);
            group.is_extra && (group.name.parse::<u32>().is_ok() || has_secret_tests)
        };
        for group in groups.iter().filter(|group| group.is_extra && !is_subtask_without_points(group)) {
            if let Some(test) = group.tests().iter().find(|test| !test.is_sample) {
                bail!("test {} is in no subtask; add it to the `tests` of one, or remove it", test.name);
            }
            ensure!(
                gives_no_points(group),
                "its samples give points, which is not exported; make them worth 0"
            );
        }
        for group in groups.iter().filter(|group| group.has_subgroups() || group.name.is_empty()) {
            let holds_tests = !group.name.is_empty() && !own_tests(group).is_empty();
            let adds_up = group.aggregate == Aggregate::Sum && group.needs.is_empty();
            let goes_on = group.stop == Stop::Never || group.children.len() == 1;
            ensure!(
                adds_up && goes_on && !holds_tests,
                "its points are not a plain sum of subtasks; put each test in one level of groups that all run and add up"
            );
        }
        // Polygon keeps the samples in a group like any other.
        let holds_samples = |group: &&Group| {
            let tests = group.tests();
            gives_no_points(group)
                && tests.len() == outline.samples.len()
                && tests.iter().all(|test| test.is_sample)
        };
        let counted = groups.iter().copied().filter(is_subtask_without_points).chain(problem.subtasks());
        let (samples, mut subtasks): (Vec<_>, Vec<_>) = counted.partition(holds_samples);
        let mut ungrouped = own_tests(root);
        if let [only] = subtasks[..]
            && (only.aggregate, only.stop, only.needs.len()) == (Aggregate::Sum, Stop::Never, 0)
            && only.tests().windows(2).any(|pair| pair[0].worth != pair[1].worth)
        {
            ungrouped.extend(only.tests());
            subtasks.clear();
        }
        let samples_name = samples.first().map_or("sample", |group| &group.name);
        for (group, number) in subtasks.iter().zip(1..) {
            ensure!(
                !group.children.is_empty(),
                "subtask {number} has no tests; add some, or run `olymp build`"
            );
            ensure!(
                !group.is_ignored,
                "group {} does not count, which is not exported; make it worth 0, or remove it",
                group.name
            );
            let (points, scoring) = scoring(problem, group, judges)?;
            let mut needs = needs(group, &subtasks, samples_name)?;
            needs.retain(|&need| need > 0 || !outline.samples.is_empty());
            outline.subtasks.push(Subtask {
                number,
                points,
                scoring,
                needs,
                rules: &group.rules,
                tests: group.tests(),
            });
        }
        // These tests have points of their own. Neighbours with equal points become one subtask that is a sum.
        ungrouped.retain(|test| !test.is_sample || test.worth > 0.0);
        for tests in ungrouped.chunk_by(|test, next| test.worth == next.worth) {
            let (number, points) = (outline.subtasks.len() + 1, tests[0].worth * tests.len() as f64);
            let (needs, rules) = (Vec::new(), &tests[0].rules);
            outline.subtasks.push(Subtask {
                number,
                points,
                scoring: Scoring::Sum,
                needs,
                rules,
                tests: tests.into(),
            });
        }
        Ok(outline)
    }

    pub fn total_points(&self) -> f64 {
        self.subtasks.iter().map(|subtask| subtask.points).sum()
    }

    /// Gives the tests of the subtask with this number, or the samples for 0.
    pub fn tests_of(&self, number: usize) -> &[&'a Test] {
        if number == 0 { &self.samples } else { &self.subtasks[number - 1].tests }
    }

    /// This is for a format that runs subtasks in their order.
    pub fn require_needs_come_first(&self) -> Result<()> {
        match self.subtasks.iter().find(|subtask| subtask.needs.last() > Some(&subtask.number)) {
            Some(Subtask { number, .. }) => {
                bail!(
                    "subtask {number} needs a later one, which this format does not allow; move it after those in its `needs`"
                )
            }
            None => Ok(()),
        }
    }
}

impl Subtask<'_> {
    pub fn is_sum(&self) -> bool {
        self.scoring == Scoring::Sum
    }

    /// Gives what an accepted test scores.
    pub fn worth(&self) -> f64 {
        if self.scoring == Scoring::Sum { self.points / self.tests.len() as f64 } else { self.points }
    }
}

fn own_tests(group: &Group) -> Vec<&Test> {
    group
        .children
        .iter()
        .filter_map(|child| if let Node::Test(test) = child { Some(test) } else { None })
        .collect()
}

fn gives_no_points(group: &Group) -> bool {
    match group.aggregate {
        _ if group.is_ignored => true,
        Aggregate::AllOrNothing(points) => points == 0.0,
        _ => group.tests().iter().all(|test| test.worth == 0.0 && test.consolation == 0.0),
    }
}

fn scoring(problem: &Problem, group: &Group, judges: &Judges) -> Result<(f64, Scoring)> {
    let tests = group.tests();
    let (worth, total): (f64, f64) = (tests[0].worth, tests.iter().map(|test| test.worth).sum());
    let is_even = tests.iter().all(|test| test.worth == worth && test.consolation == 0.0);
    let runs_all = group.stop == Stop::Never || tests.len() == 1;
    let passes_in_part =
        |test: &&Test| test.takes_partial && problem.data[test.data].scale != Scale::Forbidden;
    let is_strict = !judges.give_points || !tests.iter().any(passes_in_part);
    Ok(match group.aggregate {
        Aggregate::AllOrNothing(points) if is_strict => (points, Scoring::All),
        Aggregate::SumIfAll if is_strict => (total, Scoring::All),
        Aggregate::Min if is_even => (worth, Scoring::Min),
        Aggregate::Average if is_even && runs_all => (worth, Scoring::Sum),
        // The stated maximum is the same sum, without its rounding.
        Aggregate::Sum if is_even && runs_all => {
            (group.max_score.filter(|most| (most - total).abs() < 1e-6).unwrap_or(total), Scoring::Sum)
        }
        _ => bail!(
            "group {} is scored neither all or nothing, nor by its worst test, nor by equal tests' sum; choose one of these, and give its tests equal points",
            group.name
        ),
    })
}

fn needs(group: &Group, subtasks: &[&Group], samples_name: &str) -> Result<Vec<usize>> {
    let (mut numbers, mut waiting) = (Vec::new(), Vec::from_iter(&group.needs));
    while let Some(name) = waiting.pop() {
        let number = match subtasks.iter().position(|subtask| subtask.name == *name) {
            Some(index) => index + 1,
            None if name == samples_name => 0,
            None => bail!(
                "group {} needs {name}, which is no subtask; name the subtasks that it needs",
                group.name
            ),
        };
        if !numbers.contains(&number) {
            numbers.push(number);
            waiting.extend(subtasks[..number].last().into_iter().flat_map(|subtask| &subtask.needs));
        }
    }
    numbers.sort_unstable();
    Ok(numbers)
}
