//! Judges every version on one pool. Each run is remembered by its solution and its test. So a later call runs only
//! new pairs, and an interrupted call loses only the solutions that were running.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use olymp_base::interrupt;
use olymp_judge::{
    Build, Entry, Event, Host, Jury, Plan, Runner, SolutionResult, TestRun, judge, pool, replay,
};
use olymp_problem::{Source, Verdict};
use olymp_run::{Key, Shelf};

use super::problems::Task;
use super::versions::Version;

pub struct Results {
    pub of_versions: Vec<SolutionResult>,
    /// How many of them needed no run.
    pub remembered: usize,
}

/// The runs of one solution on one problem, by the key of the test.
type Remembered = HashMap<String, TestRun>;

/// The cache keys of a problem and of its tests.
pub struct Keys {
    problem: String,
    /// There is a key for each entry of the problem's `data`.
    pub tests: Vec<String>,
}

impl Keys {
    pub fn of(task: &Task) -> Result<Keys> {
        Keys::of_jury(&task.jury).with_context(|| format!("problem {}", task.name))
    }

    fn of_jury(jury: &Jury) -> Result<Keys> {
        let tests = pool::map(jury.jobs(), &jury.problem().data, |data| jury.test_key(data));
        let mut tests: Vec<String> = tests.into_iter().collect::<Result<_>>()?;
        // The run of a sample keeps more of the output, so it has a key of its own.
        for sample in jury.problem().samples() {
            tests[sample.data] += "-sample";
        }
        Ok(Keys { problem: jury.problem_key()?, tests })
    }

    /// The key under which a solution's runs are kept. A solution that was not built has none.
    pub fn of_solution(&self, jury: &Jury, source: &Source, build: &Build) -> Option<String> {
        let solution = jury.solution_key(source, build.submission.as_ref().ok()?).ok()?;
        Some(Key::new().value(&(solution, &self.problem)).finish())
    }
}

/// A version that needs some of its tests to be run.
struct Waiting {
    version: usize,
    key: Option<String>,
}

pub fn mark(
    versions: &[Version],
    tasks: &[Task],
    keys: &[Keys],
    is_fresh: bool,
    host: &Host,
) -> Result<Results> {
    let store = &host.executor()?.store;
    let jobs = tasks.iter().map(|task| task.jury.jobs()).min().unwrap_or(1);
    let builds = build_all(versions, tasks, jobs, host)?;

    let mut results = Vec::new();
    let mut remembered = 0;
    let mut waiting = Vec::new();
    let mut entries = Vec::new();
    for (index, (version, build)) in versions.iter().zip(builds).enumerate() {
        let (jury, keys) = (&tasks[version.problem].jury, &keys[version.problem]);
        let key = keys.of_solution(jury, &version.source, &build);
        let mut plan = Plan { all_samples: true, ..Plan::default() };
        if !is_fresh
            && let Some(key) = &key
            && let Some(runs) = store.recall::<Remembered>(Shelf::Results, key)
        {
            plan.known = Arc::new(known_runs(&runs, keys));
        }
        let result = replay(jury, &plan, &build);
        if result.is_none() {
            waiting.push(Waiting { version: index, key });
            entries.push(Entry { runner: jury, solution: &version.source, plan });
        } else if key.is_some() {
            remembered += 1;
        }
        results.push(result);
    }

    // Copies of one source have one key, and each entry under a key makes it slower to recall.
    let kept_keys = Mutex::new(HashSet::new());
    let remember = |event: Event| match event {
        Event::Judged { entry, runs, .. } => {
            let Waiting { version, key: Some(key) } = &waiting[entry] else { return };
            if kept_keys.lock().is_ok_and(|mut kept| !kept.insert(key.clone())) {
                return;
            }
            let keys = &keys[versions[*version].problem];
            if let Err(error) = store.keep(Shelf::Results, key, &lasting_runs(runs, keys)) {
                host.warn(&format!("results are not kept for next time: {}", error.root_cause()));
            }
        }
        other => (host.events)(other),
    };
    for (judged, result) in waiting.iter().zip(judge(&entries, jobs, &remember)?) {
        results[judged.version] = Some(result);
    }
    Ok(Results { of_versions: results.into_iter().flatten().collect(), remembered })
}

/// The remembered runs whose tests are unchanged, by the index of the test's data.
fn known_runs(runs: &Remembered, keys: &Keys) -> HashMap<usize, TestRun> {
    let mut known = HashMap::new();
    for (data, key) in keys.tests.iter().enumerate() {
        if let Some(run) = runs.get(key) {
            known.insert(data, run.clone());
        }
    }
    known
}

/// Only a build knows all the files that a solution depends on. An unchanged one comes from the cache.
fn build_all(versions: &[Version], tasks: &[Task], jobs: usize, host: &Host) -> Result<Vec<Build>> {
    (host.events)(Event::Stage { label: "compiling", steps: Some(versions.len()) });
    let builds = pool::map(jobs, versions, |version| {
        interrupt::check()?;
        let build = tasks[version.problem].jury.build(&version.source);
        (host.events)(Event::Advanced(1));
        Ok(build)
    });
    interrupt::check()?;
    builds.into_iter().collect()
}

/// A fault of the jury or the machine is tried again next time. So is a crash, since installing a library may fix it.
fn lasting_runs(runs: &HashMap<usize, TestRun>, keys: &Keys) -> Remembered {
    let lasts = |run: &TestRun| {
        !matches!(run.verdict, Verdict::JudgeError | Verdict::RuntimeError) && !run.is_doubtful
    };
    let lasting = runs.iter().filter(|(_, run)| lasts(run));
    lasting.map(|(&data, run)| (keys.tests[data].clone(), run.clone())).collect()
}
