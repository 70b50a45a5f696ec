//! Judges every version on one pool. A run is remembered by its solution and its test, so only new pairs are run, and
//! a call that was interrupted loses only the solutions that were under way.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, Result};
use olymp_base::interrupt;
use olymp_judge::{Build, Entry, Event, Host, Plan, Runner, SolutionResult, TestRun, judge, pool, replay};
use olymp_problem::Verdict;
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

pub struct Keys {
    pub problem: String,
    /// By the index of a test's data.
    pub tests: Vec<String>,
}

impl Keys {
    pub fn of(Task { jury, name, .. }: &Task) -> Result<Keys> {
        let keys = || {
            let tests = pool::map(jury.jobs(), &jury.problem().data, |data| jury.test_key(data));
            let mut tests: Vec<String> = tests.into_iter().collect::<Result<_>>()?;
            // A sample's run keeps more.
            jury.problem().samples().iter().for_each(|sample| tests[sample.data] += "-sample");
            anyhow::Ok(Keys { problem: jury.problem_key()?, tests })
        };
        keys().with_context(|| format!("problem {name}"))
    }
}

pub fn mark(versions: &[Version], tasks: &[Task], is_fresh: bool, host: &Host) -> Result<Results> {
    let (executor, keys) = (host.executor()?, tasks.iter().map(Keys::of).collect::<Result<Vec<_>>>()?);
    let jobs = tasks.iter().map(|task| task.jury.jobs()).min().unwrap_or(1);
    let builds = build_all(versions, tasks, jobs, host)?;
    let (mut results, mut waiting, mut entries, mut remembered) = (Vec::new(), Vec::new(), Vec::new(), 0);
    for (index, (Version { problem, source, .. }, build)) in versions.iter().zip(builds).enumerate() {
        let (jury, keys) = (&tasks[*problem].jury, &keys[*problem]);
        let key = build.submission.as_ref().ok().and_then(|built| jury.solution_key(source, built).ok());
        let key = key.map(|solution| Key::new().value(&(solution, &keys.problem)).finish());
        let mut plan = Plan { all_samples: true, ..Plan::default() };
        if let Some(key) = key.as_ref().filter(|_| !is_fresh)
            && let Some(runs) = executor.store.recall::<Remembered>(Shelf::Results, key)
        {
            let known =
                keys.tests.iter().enumerate().filter_map(|(data, key)| Some((data, runs.get(key)?.clone())));
            plan.known = Arc::new(known.collect());
        }
        let result = replay(jury, &plan, &build);
        match result {
            Some(_) => remembered += usize::from(key.is_some()),
            None => {
                waiting.push((index, key));
                entries.push(Entry { runner: jury, solution: source, plan });
            }
        }
        results.push(result);
    }
    let remember = |event: Event| match event {
        Event::Judged { entry, runs, .. } => {
            let (index, Some(key)) = &waiting[entry] else { return };
            let keys = &keys[versions[*index].problem];
            if let Err(error) = executor.store.keep(Shelf::Results, key, &lasting_runs(runs, keys)) {
                host.warn(&format!("results are not kept for next time: {}", error.root_cause()));
            }
        }
        other => (host.events)(other),
    };
    for ((index, _), result) in waiting.iter().zip(judge(&entries, jobs, &remember)?) {
        results[*index] = Some(result);
    }
    Ok(Results { of_versions: results.into_iter().flatten().collect(), remembered })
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
