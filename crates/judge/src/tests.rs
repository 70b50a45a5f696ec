//! Scheduling, scoring and verification on a fake runner, with no process and no clock.

use std::sync::{Barrier, Mutex};
use std::time::Duration;

use anyhow::{Result, bail};
use olymp_problem::{
    Aggregate, Demand, Direction, Grade, Grader, Group, Node, Points, Problem, Round, Rounding, Scope,
    Source, Stop, Test, Verdict,
};

use crate::score::points_after_time;
use crate::{Build, Entry, Event, Finding, Plan, Runner, SolutionResult, Submission, TestRun, judge};

/// A solution's path is its script: a letter for what happens on each test's data.
struct Fake {
    problem: Problem,
    /// The script and the data of each run, in the order of starting.
    runs: Mutex<Vec<(String, usize)>>,
    /// The runs of `b` wait here for one another.
    meeting: Barrier,
}

impl Runner for Fake {
    fn problem(&self) -> &Problem {
        &self.problem
    }

    fn build(&self, solution: &Source) -> Build {
        let mut submission = Submission::default();
        submission.executable.fingerprint = solution.content.file_name();
        let submission = match submission.executable.fingerprint.as_str() {
            "broken" => Err((Verdict::CompileError, "oops".into())),
            "panics" => panic!("in a build"),
            _ => Ok(submission),
        };
        Build { language: "fake".into(), submission, lacks_tool: false, hint: None }
    }

    fn run(&self, submission: &Submission, test: &Test, is_cancelled: &dyn Fn() -> bool) -> Result<TestRun> {
        let key = (submission.executable.fingerprint.clone(), test.data);
        let mut runs = self.runs.lock().unwrap();
        let is_first = !runs.contains(&key);
        runs.push(key.clone());
        drop(runs);
        let run = |verdict| TestRun::new(verdict, String::new());
        Ok(match key.0.as_bytes()[test.data] {
            b'a' => run(Verdict::Accepted),
            b'w' => run(Verdict::WrongAnswer),
            b't' => run(Verdict::TimeLimit),
            b'h' => TestRun { points: Points::Share(0.5), ..run(Verdict::Accepted) },
            b'd' if is_first => TestRun { is_doubtful: true, ..run(Verdict::TimeLimit) },
            b'd' => run(Verdict::Accepted),
            b'D' => TestRun { is_doubtful: true, ..run(Verdict::TimeLimit) },
            b'b' => {
                self.meeting.wait();
                run(Verdict::Accepted)
            }
            b'e' => {
                while !is_cancelled() {
                    std::thread::yield_now();
                }
                run(Verdict::Skipped)
            }
            b'j' => bail!("the checker broke"),
            _ => panic!("in a run"),
        })
    }

    fn grade(&self, _: &Grader, _: &[Grade]) -> Result<Grade> {
        bail!("the grader broke")
    }
}

fn group(name: &str, data: &[usize]) -> Group {
    Group::of_tests(
        name,
        data.iter().map(|&data| Test { name: format!("{name}/{data}"), data, ..Test::default() }),
    )
}

fn subtask(name: &str, points: f64, needs: &str, data: &[usize]) -> Group {
    let needs = needs.chars().map(String::from).collect();
    Group { needs, aggregate: Aggregate::AllOrNothing(points), max_score: Some(points), ..group(name, data) }
}

/// Each test is worth 10.
fn summed(name: &str, data: &[usize]) -> Group {
    let tests = data.iter().map(|&data| Test { data, worth: 10.0, takes_partial: true, ..Test::default() });
    Group { stop: Stop::Never, ..Group::of_tests(name, tests) }
}

fn fake(root: Group) -> Fake {
    let problem = Problem { is_scored: root.has_subgroups(), root, ..Problem::default() };
    Fake { problem, runs: Mutex::default(), meeting: Barrier::new(2) }
}

fn judged(fake: &Fake, script: &str, plan: Plan, jobs: usize) -> SolutionResult {
    let entry = Entry { runner: fake, solution: &Source::at(script), plan };
    judge(&[entry], jobs, &|_| {}).unwrap().remove(0)
}

fn verdicts(result: &SolutionResult) -> String {
    result.tests.iter().map(|test| test.verdict.code()).collect::<Vec<_>>().join(" ")
}

fn three_subtasks() -> Fake {
    fake(Group::of_groups([
        subtask("1", 20.0, "", &[0, 1]),
        subtask("2", 30.0, "1", &[2]),
        subtask("3", 50.0, "2", &[3]),
    ]))
}

#[test]
fn a_failed_subtask_costs_those_that_need_it_for_any_number_of_jobs() {
    for (script, expected, score) in
        [("aaaa", "AC AC AC AC", 100.0), ("aata", "AC AC TLE SKIP", 20.0), ("waaa", "WA SKIP SKIP SKIP", 0.0)]
    {
        for jobs in [1, 2, 7] {
            let result = judged(&three_subtasks(), script, Plan::default(), jobs);
            assert_eq!((verdicts(&result).as_str(), result.score), (expected, Some(score)));
        }
    }
}

#[test]
fn points_are_rounded_at_the_step_that_the_problem_names() {
    let score = |rounding| {
        let mut root = Group::of_groups([summed("1", &[0, 1, 2]), summed("2", &[3, 4, 5])]);
        root.tests_mut().into_iter().for_each(|test| test.worth = 1.1);
        let mut fake = fake(root);
        fake.problem.rounding = rounding;
        judged(&fake, "hhhhhh", Plan::default(), 1).score.unwrap()
    };
    let down = Some(Round::whole(Direction::Down));
    assert_eq!(score(Rounding { test: down, ..Rounding::default() }), 0.0);
    assert_eq!(score(Rounding { group: down, ..Rounding::default() }), 2.0);
    assert_eq!(score(Rounding { total: down, ..Rounding::default() }), 3.0);
}

#[test]
fn a_slow_test_keeps_at_least_one_point() {
    let after = |points, ms| points_after_time(points, Duration::from_millis(ms), Duration::from_secs(2));
    assert_eq!([0, 1000, 1500, 1990, 2000].map(|ms| after(20.0, ms)), [20.0, 20.0, 10.0, 1.0, 1.0]);
    assert_eq!(after(0.0, 1500), 0.0);
}

#[test]
fn all_tests_run_on_request_and_the_score_stays() {
    let result = judged(&three_subtasks(), "waaa", Plan { all_tests: true, ..Plan::default() }, 2);
    assert_eq!((verdicts(&result).as_str(), result.score), ("WA AC AC AC", Some(0.0)));
    assert_eq!(result.groups[2].message, "needs 1, which failed");
}

#[test]
fn a_test_in_two_groups_runs_once() {
    let fake = fake(Group::of_groups([subtask("1", 1.0, "", &[0]), subtask("2", 1.0, "", &[0, 1])]));
    assert_eq!(judged(&fake, "aa", Plan::default(), 3).score, Some(2.0));
    assert_eq!(fake.runs.lock().unwrap().len(), 2);
}

#[test]
fn an_endless_run_past_a_failure_is_stopped() {
    assert_eq!(verdicts(&judged(&fake(group("", &[0, 1, 2])), "wee", Plan::default(), 3)), "WA SKIP SKIP");
}

#[test]
fn a_doubtful_time_is_measured_once_more_unless_it_ran_alone() {
    for (script, jobs, expected, runs) in
        [("da", 2, "AC AC", 2), ("Da", 2, "TLE SKIP", 2), ("da", 1, "TLE SKIP", 1)]
    {
        let fake = fake(group("", &[0, 1]));
        assert_eq!(verdicts(&judged(&fake, script, Plan::default(), jobs)), expected);
        assert_eq!(fake.runs.lock().unwrap().iter().filter(|(_, data)| *data == 0).count(), runs);
    }
}

#[test]
fn a_panic_or_a_fault_of_the_jury_is_a_judge_error() {
    for (script, cause) in [
        ("a!", "a bug in olymp: in a run"),
        ("panics", "a bug in olymp: in a build"),
        ("aj", "the checker broke"),
    ] {
        let result = judged(&fake(group("", &[0, 1])), script, Plan::default(), 2);
        assert_eq!(result.verdict, Verdict::JudgeError);
        assert!(result.message.ends_with(cause), "{}", result.message);
    }
    let grader = Some(Grader { source: Source::default(), arguments: Vec::new() });
    assert_eq!(
        judged(&fake(Group { grader, ..group("", &[0]) }), "a", Plan::default(), 1).verdict,
        Verdict::JudgeError
    );
}

#[test]
fn solutions_of_different_problems_share_the_workers() {
    let (one, other) = (fake(group("", &[0])), three_subtasks());
    let scripts = ["b", "bw", "aaaa", "broken"].map(Source::at);
    let runners: [&dyn Runner; 4] = [&one, &one, &other, &other];
    let entries: Vec<Entry> = runners
        .into_iter()
        .zip(&scripts)
        .map(|(runner, solution)| Entry { runner, solution, plan: Plan::default() })
        .collect();
    // The first two meet at a barrier, so they end only if they run at once.
    let results = judge(&entries, 2, &|_| {}).unwrap();
    assert_eq!(
        results.iter().map(|result| result.verdict.code()).collect::<Vec<_>>(),
        ["AC", "AC", "AC", "CE"]
    );
}

#[test]
fn a_result_is_told_before_the_next_solution_runs() {
    let (fake, scripts) = (fake(group("", &[0, 1])), ["aa", "aw"].map(Source::at));
    let entries = scripts.each_ref().map(|solution| Entry { runner: &fake, solution, plan: Plan::default() });
    let (told, steps) = (Mutex::new(Vec::new()), Mutex::new(0));
    let listen = |event: Event| match event {
        Event::Judged { entry, .. } => told.lock().unwrap().push((entry, fake.runs.lock().unwrap().len())),
        Event::Advanced(more) => *steps.lock().unwrap() += more,
        _ => {}
    };
    judge(&entries, 1, &listen).unwrap();
    assert_eq!((told.into_inner().unwrap(), steps.into_inner().unwrap()), (vec![(0, 2), (1, 4)], 4));
}

#[test]
fn a_part_of_the_points_counts_only_where_the_test_takes_it() {
    let result = judged(
        &fake(Group::of_groups([summed("1", &[0, 1]), subtask("2", 80.0, "", &[0])])),
        "ha",
        Plan::default(),
        1,
    );
    assert_eq!((verdicts(&result).as_str(), result.score), ("AC AC WA", Some(15.0)));
}

#[test]
fn a_minimum_goes_on_past_a_partial_score() {
    let children = [summed("1", &[0, 1]), summed("2", &[2]), summed("3", &[3])].map(Node::Group).into();
    let root = Group { children, aggregate: Aggregate::Min, stop: Stop::AtZero, ..Group::default() };
    let result = judged(&fake(root), "awwa", Plan::default(), 1);
    assert_eq!((verdicts(&result).as_str(), result.score), ("AC WA WA SKIP", Some(0.0)));
}

#[test]
fn a_required_verdict_is_sought_among_skipped_tests_without_running_any_twice() {
    let demands = vec![Demand::Required(Scope(None), vec![Verdict::TimeLimit])];
    let fake = fake(group("", &[0, 1, 2]));
    assert_eq!(judged(&fake, "wat", Plan { demands, ..Plan::default() }, 1).finding, Finding::AsDeclared);
    assert_eq!(fake.runs.lock().unwrap().len(), 3);
}

#[test]
fn each_kind_of_demand_can_be_broken() {
    let score = Demand::Score { group: "2".into(), low: 30.0, high: 30.0 };
    for (demand, expected) in [
        (Demand::First(vec![Verdict::WrongAnswer]), "expected WA, got TLE"),
        (Demand::Permitted(Scope(None), vec![Verdict::Accepted]), "TLE on 2/2, where only AC is permitted"),
        (Demand::Required(Scope(None), vec![Verdict::WrongAnswer]), "no test got WA"),
        (Demand::Message(Scope(None), "word".into()), "no test got the message `word`"),
        (score, "expected 30 points in 2, got 0"),
    ] {
        let finding =
            judged(&three_subtasks(), "aata", Plan { demands: vec![demand], ..Plan::default() }, 2).finding;
        assert!(matches!(&finding, Finding::Differs(why) if why.starts_with(expected)), "{finding:?}");
    }
}
