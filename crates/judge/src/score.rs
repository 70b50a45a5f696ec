//! Walks a problem's groups in order, decides which tests are skipped, and adds up the points.
//!
//! The walk pauses at a test whose run is not known yet, so it keeps its own stack of open groups.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use olymp_problem::{Demand, Grade, Group, Node, Points, Round, Test, Verdict};

use crate::pool::without_panic;
use crate::result::{Finding, GroupResult, Partial, SolutionResult, Tally, TestResult};
use crate::runner::{Build, Runner, TestRun};
use crate::selection::Selection;

/// Which tests of a solution run, and what is expected of it.
#[derive(Clone, Default)]
pub struct Plan {
    /// Nothing is skipped because of a failure. Scores stay the same.
    pub all_tests: bool,
    /// The same for the samples alone.
    pub all_samples: bool,
    pub selection: Selection,
    pub demands: Vec<Demand>,
    /// Runs that need not be made again, by the index of a test's data.
    pub known: Arc<HashMap<usize, TestRun>>,
}

/// The result from the plan's known runs alone, if they suffice.
pub fn replay(runner: &dyn Runner, plan: &Plan, build: &Build) -> Option<SolutionResult> {
    Scorer::new(runner, plan, plan.all_tests).advance(build, &|test| plan.known.get(&test.data).cloned())
}

pub(crate) struct Scorer<'a> {
    runner: &'a dyn Runner,
    plan: &'a Plan,
    all_tests: bool,
    open: Vec<OpenGroup<'a>>,
    tests: Vec<TestResult>,
    groups: Vec<GroupResult>,
    /// Each group that did not pass, by name.
    failed: Vec<(&'a str, Blame<'a>)>,
    /// This is the place among `tests` of the last one that got only a part of its points.
    last_partial: Option<usize>,
    /// This is a fault of the problem's grader or of its points.
    fault: Option<String>,
}

/// The group in which a test failed, and that test's verdict.
#[derive(Clone, Copy)]
struct Blame<'a> {
    group: &'a str,
    verdict: Verdict,
}

struct OpenGroup<'a> {
    group: &'a Group,
    next_child: usize,
    /// Where its tests and its own result go among all the results.
    first_test: usize,
    place: usize,
    /// The failure in a group that this one needs.
    unmet_need: Option<Blame<'a>>,
    /// A group around it has stopped.
    is_skipped: bool,
    /// Its score is settled, so later children do not count.
    is_stopped: bool,
    grades: Vec<Grade>,
}

impl OpenGroup<'_> {
    fn add(&mut self, grade: Option<Grade>) {
        self.next_child += 1;
        if let Some(grade) = grade
            && !self.is_stopped
        {
            self.grades.push(grade);
            self.is_stopped = self.group.stop.applies_after(grade);
        }
    }
}

fn rounded(grade: Grade, round: Option<Round>) -> Grade {
    Grade { score: round.map_or(grade.score, |round| round.apply(grade.score)), ..grade }
}

/// The share of an accepted test's points that the checker gave, if that is less than all of them.
fn share_from_checker(test: &Test, run: &TestRun) -> Option<f64> {
    let share = match run.points {
        Points::Share(share) => share,
        Points::Absolute(score) if test.worth > 0.0 => score / test.worth,
        Points::Absolute(_) | Points::Full => return None,
    };
    (run.verdict == Verdict::Accepted && share < 1.0).then_some(share)
}

/// OIOIOI's rule: the points stay up to half of the limit, and then fall evenly to 1.
pub(crate) fn points_after_time(points: f64, used: Duration, limit: Duration) -> f64 {
    if points <= 1.0 || used <= limit / 2 {
        return points;
    }
    1.0 + ((points - 1.0) * limit.saturating_sub(used).div_duration_f64(limit / 2)).floor()
}

impl<'a> Scorer<'a> {
    pub fn new(runner: &'a dyn Runner, plan: &'a Plan, all_tests: bool) -> Scorer<'a> {
        let (open, tests, groups, failed, fault) = Default::default();
        let mut scorer =
            Scorer { runner, plan, all_tests, open, tests, groups, failed, last_partial: None, fault };
        scorer.open_group(&runner.problem().root, false);
        scorer
    }

    pub fn settled(&self) -> usize {
        self.tests.len()
    }

    pub fn runs_all_tests(&self) -> bool {
        self.all_tests
    }

    /// The result, or `None` while `known` lacks the next test that is needed.
    pub fn advance(
        &mut self,
        build: &Build,
        known: &dyn Fn(&Test) -> Option<TestRun>,
    ) -> Option<SolutionResult> {
        loop {
            let current = self.open.last()?;
            let is_skipped = current.is_skipped || (current.is_stopped && !self.all_tests);
            let grade = match current.group.children.get(current.next_child) {
                Some(Node::Group(inner)) => {
                    self.open_group(inner, is_skipped);
                    continue;
                }
                Some(Node::Test(test)) => {
                    let is_due = !is_skipped || (self.plan.all_samples && test.is_sample);
                    let is_run = is_due && build.submission.is_ok() && self.plan.selection.includes(test);
                    let run = if is_run { Some(known(test)?) } else { None };
                    self.add_test(test, run, build)
                }
                None => {
                    let finished = self.open.pop()?;
                    let (is_ignored, grade) = (finished.group.is_ignored, self.close_group(finished));
                    if self.open.is_empty() {
                        return Some(self.result(build, grade));
                    }
                    if is_ignored { None } else { grade }
                }
            };
            self.open.last_mut()?.add(grade);
        }
    }

    fn open_group(&mut self, group: &'a Group, is_skipped: bool) {
        let unmet = self.failed.iter().find(|(name, _)| group.needs.iter().any(|need| need == name));
        let unmet_need = unmet.map(|&(_, blame)| blame);
        self.open.push(OpenGroup {
            group,
            next_child: 0,
            first_test: self.tests.len(),
            place: self.groups.len(),
            unmet_need,
            is_skipped,
            is_stopped: unmet_need.is_some(),
            grades: Vec::new(),
        });
    }

    fn add_test(&mut self, test: &Test, run: Option<TestRun>, build: &Build) -> Option<Grade> {
        let run = run.unwrap_or(TestRun::new(Verdict::Skipped, String::new()));
        let run = match (run.points, self.runner.problem().rounding.share) {
            (Points::Share(share), Some(round)) => {
                TestRun { points: Points::Share(round.apply(share)), ..run }
            }
            _ => run,
        };
        if run.verdict == Verdict::Accepted && matches!(run.points, Points::Share(share) if share < 1.0) {
            self.last_partial = Some(self.tests.len());
        }
        let mut run = if test.takes_partial { run } else { run.all_or_nothing() };
        let grade = (run.verdict != Verdict::Skipped).then(|| Grade::of_test(test, run.verdict, run.points));
        let problem = self.runner.problem();
        let mut grade = grade.map(|grade| rounded(grade, problem.rounding.test));
        let mut partial = share_from_checker(test, &run).map(Partial::ByChecker);
        if problem.slow_tests_lose_points
            && let (Some(grade), Some(outcome), Ok(submission)) =
                (&mut grade, &run.outcome, &build.submission)
        {
            let limit = submission.limits_on(problem, &problem.data[test.data]).time;
            let score = points_after_time(grade.score, outcome.cpu, limit);
            if score < grade.score {
                run.message = format!("over half of the time limit, so {score} of {} points", grade.score);
                partial = Some(Partial::ByTime(score / test.worth.max(grade.score)));
                grade.score = score;
            }
        }
        self.tests.push(TestResult { partial, ..TestResult::new(test, run) });
        grade
    }

    /// Returns `None` if nothing in the group ran.
    fn close_group(&mut self, finished: OpenGroup<'a>) -> Option<Grade> {
        let OpenGroup { group, first_test, place, unmet_need, grades, .. } = finished;
        let has_run = self.tests[first_test..].iter().any(|test| test.verdict != Verdict::Skipped);
        let rounding = self.runner.problem().rounding;
        let round = if self.open.is_empty() { rounding.total } else { rounding.group };
        let own_grade = (has_run && unmet_need.is_none()).then(|| rounded(self.grade(group, &grades), round));
        let max_score = group.max_score.map(|most| round.map_or(most, |round| round.apply(most)));
        let grade = own_grade.or(unmet_need.map(|blame| Grade { verdict: blame.verdict, score: 0.0 }));

        let tests = &self.tests[first_test..];
        // A problem's own grader may reject what every test accepted.
        let mut verdicts = tests.iter().map(|test| test.verdict).chain(own_grade.map(|grade| grade.verdict));
        let failure = verdicts.find(|verdict| verdict.is_failure());
        let is_short = self.runner.problem().judge_rules.needs_full_points
            && self.last_partial.is_some_and(|place| place >= first_test);
        let blamed = failure.or(is_short.then_some(Verdict::WrongAnswer));
        if let Some(blame) = unmet_need.or(blamed.map(|verdict| Blame { group: &group.name, verdict })) {
            self.failed.push((&group.name, blame));
        }
        let is_scored = self.runner.problem().is_scored;
        let result = GroupResult {
            name: group.name.clone(),
            verdict: failure.unwrap_or(if has_run { Verdict::Accepted } else { Verdict::Skipped }),
            score: is_scored.then(|| grade.map_or(0.0, |grade| grade.score)),
            max_score: if is_scored { max_score } else { None },
            message: unmet_need.map_or(String::new(), |blame| format!("needs {}, which failed", blame.group)),
            failed_need: unmet_need.map(|blame| blame.group.into()),
            has_subgroups: group.has_subgroups(),
            tally: Tally::of(tests),
        };
        self.groups.insert(place, result);
        grade
    }

    fn grade(&mut self, group: &Group, children: &[Grade]) -> Grade {
        let name = if group.name.is_empty() { "the problem" } else { &group.name };
        let graded = match &group.grader {
            Some(grader) => without_panic(|| self.runner.grade(grader, children)),
            None => Ok(group.grade(children)),
        };
        let grade = graded.unwrap_or_else(|error| {
            self.fault.get_or_insert(format!("grading {name}: {error:#}"));
            Grade { verdict: Verdict::JudgeError, score: 0.0 }
        });
        if let Some(most) = group.max_score
            && self.runner.problem().is_scored
            && grade.score > most + 1e-6
        {
            self.fault.get_or_insert(format!("{name} scores {}, above its maximum of {most}", grade.score));
        }
        grade
    }

    fn result(&mut self, build: &Build, grade: Option<Grade>) -> SolutionResult {
        let (tests, mut groups) = (std::mem::take(&mut self.tests), std::mem::take(&mut self.groups));
        let root = groups.remove(0);
        let failure = tests.iter().find(|test| test.verdict.is_failure());
        let graded = grade.map_or(Verdict::Skipped, |grade| grade.verdict);
        let (verdict, grade, message) = match (&build.submission, self.fault.take()) {
            (Err((verdict, message)), _) => (*verdict, *verdict, message.clone()),
            (Ok(_), Some(fault)) => (Verdict::JudgeError, graded, fault),
            (Ok(_), None) => {
                let message = failure.map(|test| format!("{}: {}", test.name, test.message));
                (root.verdict, graded, message.unwrap_or_default())
            }
        };
        let hint = build.hint.or(failure.and_then(|test| test.evidence.as_ref()?.hint));
        let usual = self.runner.problem().limits;
        let limits = build.submission.as_ref().map_or(usual, |submission| submission.limits_within(usual));
        SolutionResult {
            path: String::new(),
            language: build.language.clone(),
            verdict,
            score: root.score,
            max_score: root.max_score,
            message,
            hint,
            can_read_grader: build.submission.as_ref().is_ok_and(|built| built.executable.can_read_grader),
            time_limit: limits.time,
            groups,
            tests,
            grade,
            finding: Finding::AsDeclared,
            shrunk: None,
        }
    }
}
