//! Judges any number of solutions, of any problems, on one pool.
//!
//! Each entry's scorer asks for its tests in order. Spare workers run later tests ahead of it, and what it then
//! skips is stopped and reported as skipped. So a result is the same for any number of jobs.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use olymp_base::interrupt;
use olymp_problem::{Source, Test, Verdict};

use crate::demands;
use crate::event::{Event, Events};
use crate::pool::{Pool, with_pool};
use crate::result::SolutionResult;
use crate::runner::{Build, Runner, Submission, TestRun};
use crate::score::{Plan, Scorer};

/// Each worker may run this many tests ahead. Running further is wasted whenever a group fails.
const TESTS_AHEAD: usize = 8;

/// One solution to judge on one problem.
pub struct Entry<'a> {
    pub runner: &'a dyn Runner,
    pub solution: &'a Source,
    pub plan: Plan,
}

/// The results in the order of the entries. Each is also an event as soon as it is known.
pub fn judge(entries: &[Entry], jobs: usize, events: Events) -> Result<Vec<SolutionResult>> {
    let states: Vec<State> = entries.iter().map(State::new).collect();
    let steps = states.iter().map(|state| state.tests.len()).sum();
    events(Event::Stage { label: "judging", steps: Some(steps) });
    let mut scheduler = Scheduler { states, jobs, events };
    let work = |task: &Task| {
        let Entry { runner, solution, .. } = &entries[task.entry];
        match &task.test {
            None => Ok(Done::Built(Box::new(runner.build(solution)))),
            Some(TestTask { submission, test, is_cancelled, .. }) => {
                runner.run(submission, test, &|| is_cancelled.load(Ordering::Relaxed)).map(Done::Ran)
            }
        }
    };
    with_pool(jobs, work, |pool| scheduler.run(pool))?;
    Ok(scheduler.states.into_iter().filter_map(|state| state.result).collect())
}

struct Task<'a> {
    entry: usize,
    /// A task without a test is the build.
    test: Option<TestTask<'a>>,
}

struct TestTask<'a> {
    submission: Arc<Submission>,
    test: &'a Test,
    is_cancelled: Arc<AtomicBool>,
    is_alone: bool,
}

enum Done {
    Built(Box<Build>),
    Ran(TestRun),
}

struct Scheduler<'a> {
    states: Vec<State<'a>>,
    jobs: usize,
    events: Events<'a>,
}

impl<'a> Scheduler<'a> {
    fn run(&mut self, pool: &mut Pool<Task<'a>, Done>) -> Result<()> {
        loop {
            interrupt::check()?;
            self.start_tasks(pool);
            let Some((task, done)) = pool.next_finished() else { return Ok(()) };
            interrupt::check()?;
            let state = &mut self.states[task.entry];
            let settled = state.settled();
            state.record(task.test, done);
            if state.result.is_some() {
                continue;
            }
            state.advance();
            (self.events)(Event::Advanced(state.settled().saturating_sub(settled)));
            if let Some(result) = &state.result {
                (self.events)(Event::Judged {
                    entry: task.entry,
                    problem: state.entry.runner.problem(),
                    result,
                    runs: &std::mem::take(&mut state.runs),
                });
            }
        }
    }

    fn start_tasks(&mut self, pool: &mut Pool<Task<'a>, Done>) {
        // A doubtful time is measured again with the machine to itself, so nothing else starts until then.
        if let Some(entry) = self.states.iter().position(State::is_in_doubt) {
            if pool.is_idle() {
                let state = &mut self.states[entry];
                pool.start(Task { entry, test: state.start_test(state.settled(), true) });
            }
            return;
        }
        // First what each entry is waiting for, and only then the tests that may follow.
        for reach in [1, TESTS_AHEAD * self.jobs] {
            for (entry, state) in self.states.iter_mut().enumerate() {
                if pool.has_room() && !state.is_started {
                    state.is_started = true;
                    pool.start(Task { entry, test: None });
                }
                while pool.has_room()
                    && let Some(index) = state.next_test(reach)
                {
                    pool.start(Task { entry, test: state.start_test(index, self.jobs == 1) });
                }
            }
        }
    }
}

/// How far one entry has come.
struct State<'a> {
    entry: &'a Entry<'a>,
    tests: Vec<&'a Test>,
    is_started: bool,
    build: Option<Box<Build>>,
    submission: Option<Arc<Submission>>,
    scorer: Scorer<'a>,
    /// Both keys are the index of a test's data. A running test has its place in the order, and its flag for cancelling.
    runs: HashMap<usize, TestRun>,
    running: HashMap<usize, (usize, Arc<AtomicBool>)>,
    result: Option<SolutionResult>,
}

impl<'a> State<'a> {
    fn new(entry: &'a Entry<'a>) -> State<'a> {
        State {
            entry,
            tests: entry.runner.problem().root.tests(),
            is_started: false,
            build: None,
            submission: None,
            scorer: Scorer::new(entry.runner, &entry.plan, entry.plan.all_tests),
            runs: HashMap::clone(&entry.plan.known),
            running: HashMap::new(),
            result: None,
        }
    }

    /// How many tests have their results, which is also the index of the one that the scorer waits for.
    fn settled(&self) -> usize {
        if self.result.is_some() { self.tests.len() } else { self.scorer.settled() }
    }

    fn is_in_doubt(&self) -> bool {
        let awaited = self.tests.get(self.settled());
        awaited.and_then(|test| self.runs.get(&test.data)).is_some_and(|run| run.is_doubtful)
    }

    /// The first of the next `reach` tests that is still to be run.
    fn next_test(&self, reach: usize) -> Option<usize> {
        self.submission.as_ref()?;
        (self.settled()..self.tests.len()).take(reach).find(|&index| {
            let test = self.tests[index];
            let is_known = self.runs.contains_key(&test.data) || self.running.contains_key(&test.data);
            !is_known && self.entry.plan.selection.includes(test)
        })
    }

    fn start_test(&mut self, index: usize, is_alone: bool) -> Option<TestTask<'a>> {
        let (test, is_cancelled) = (self.tests[index], Arc::new(AtomicBool::new(false)));
        self.running.insert(test.data, (index, Arc::clone(&is_cancelled)));
        Some(TestTask { submission: self.submission.clone()?, test, is_cancelled, is_alone })
    }

    fn record(&mut self, task: Option<TestTask>, done: Result<Done>) {
        let run = match done {
            Ok(Done::Built(build)) => {
                self.submission = build.submission.as_ref().ok().cloned().map(Arc::new);
                self.build = Some(build);
                return;
            }
            Err(error) if task.is_none() => {
                self.build = Some(Box::new(Build::failed(String::new(), &error)));
                return;
            }
            Ok(Done::Ran(run)) => run,
            Err(error) => TestRun::new(Verdict::JudgeError, format!("{error:#}")),
        };
        let Some(TestTask { test, is_alone, is_cancelled, .. }) = task else { return };
        self.running.remove(&test.data);
        // Whatever a stopped run says is not to be trusted; a later group may run the test again.
        if !is_cancelled.load(Ordering::Relaxed) {
            self.runs.insert(test.data, TestRun { is_doubtful: run.is_doubtful && !is_alone, ..run });
        }
    }

    /// Scores as far as the finished runs allow, and stops the runs that are no longer needed.
    fn advance(&mut self) {
        let (Some(build), Entry { runner, solution, plan }) = (&self.build, self.entry) else { return };
        let known = |test: &Test| self.runs.get(&test.data).filter(|run| !run.is_doubtful).cloned();
        while let Some(mut result) = self.scorer.advance(build, &known) {
            if !self.scorer.runs_all_tests() && demands::may_be_met_by_skipped_tests(&plan.demands, &result) {
                self.scorer = Scorer::new(*runner, plan, true);
                continue;
            }
            result.path = solution.path().display().to_string();
            result.finding = demands::finding(&plan.demands, build, &result);
            self.result = Some(result);
            break;
        }
        let awaited = self.tests.get(self.settled()).map(|test| test.data);
        for (&data, (index, is_cancelled)) in &self.running {
            if *index < self.settled() && Some(data) != awaited {
                is_cancelled.store(true, Ordering::Relaxed);
            }
        }
    }
}
