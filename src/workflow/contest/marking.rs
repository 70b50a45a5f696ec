//! Judges every version on one pool. A run is remembered by its solution and its test, so only new pairs are run, and
//! a call that was interrupted loses only the solutions that were under way.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use olymp_judge::{
    Build, Entry, Event, Host, Plan, SolutionResult, Submission, TestRun, judge, pool, replay,
};
use olymp_problem::Verdict;
use serde::{Deserialize, Serialize};

use super::memory;
use super::problems::Task;
use super::versions::Version;

pub struct Marks {
    /// For each version.
    pub results: Vec<SolutionResult>,
    /// How many of them needed no run.
    pub remembered: usize,
}

/// Of one solution on one problem.
#[derive(Serialize, Deserialize)]
struct Remembered {
    language: String,
    time_limit: Duration,
    /// What the compiler said, if it failed.
    complaint: Option<String>,
    /// By the test's key.
    runs: HashMap<String, TestRun>,
}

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

pub fn mark(versions: &[Version], tasks: &[Task], is_fresh: bool, host: &Host) -> Result<Marks> {
    let (executor, keys) = (host.executor()?, tasks.iter().map(Keys::of).collect::<Result<Vec<_>>>()?);
    let (mut results, mut waiting, mut entries) = (Vec::new(), Vec::new(), Vec::new());
    for (index, Version { problem, key, source, .. }) in versions.iter().enumerate() {
        let (runner, keys) = (&tasks[*problem].jury, &keys[*problem]);
        let mut plan = Plan { all_samples: true, ..Plan::default() };
        let mut result = None;
        if let Some(key) = key.as_ref().filter(|_| !is_fresh)
            && let Some(Remembered { language, time_limit, complaint, runs }) =
                memory::recall(executor, &[key, &keys.problem])
        {
            let known =
                keys.tests.iter().enumerate().filter_map(|(data, key)| Some((data, runs.get(key)?.clone())));
            plan.known = Arc::new(known.collect());
            let submission =
                complaint.map_or(Ok(Submission::default()), |said| Err((Verdict::CompileError, said)));
            result = replay(runner, &plan, &Build { language, submission, lacks_tool: false })
                .map(|result| SolutionResult { time_limit, ..result });
        }
        if result.is_none() {
            waiting.push(index);
            entries.push(Entry { runner, solution: source, plan });
        }
        results.push(result);
    }
    let remember = |event: Event| match event {
        Event::Judged { entry, result, runs, .. } => {
            let Version { problem, key: Some(key), .. } = &versions[waiting[entry]] else { return };
            if let Err(error) = memory::keep(
                executor,
                &[key, &keys[*problem].problem],
                &Remembered::of(result, runs, &keys[*problem]),
            ) {
                host.warn(&format!("results are not kept for next time: {}", error.root_cause()));
            }
        }
        other => (host.events)(other),
    };
    let jobs = tasks.iter().map(|task| task.jury.jobs()).min().unwrap_or(1);
    for (&index, result) in waiting.iter().zip(judge(&entries, jobs, &remember)?) {
        results[index] = Some(result);
    }
    Ok(Marks { results: results.into_iter().flatten().collect(), remembered: versions.len() - waiting.len() })
}

impl Remembered {
    /// A fault of the jury or the machine is tried again next time.
    fn of(result: &SolutionResult, runs: &HashMap<usize, TestRun>, keys: &Keys) -> Remembered {
        let sound = runs.iter().filter(|(_, run)| run.verdict != Verdict::JudgeError && !run.is_doubtful);
        Remembered {
            language: result.language.clone(),
            time_limit: result.time_limit,
            complaint: (result.verdict == Verdict::CompileError).then(|| result.message.clone()),
            runs: sound.map(|(&data, run)| (keys.tests[data].clone(), run.clone())).collect(),
        }
    }
}
