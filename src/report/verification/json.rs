//! The contract of `verify-problem --json`.

use olymp_base::units::round_points;
use olymp_judge::{Finding, SolutionResult};
use serde_json::{Value, json};

use super::audit::sentence;
use crate::workflow::verify::{SelfTestResult, Timed, Verification, Weakness};

pub fn render(verification: &Verification) -> String {
    let Verification { problem, limits, validation, self_tests, solutions, margin, weaknesses } =
        verification;
    let by_test = |tests: &[(String, String)]| -> Value {
        tests.iter().map(|(test, message)| json!({"test": test, "message": message})).collect()
    };
    let report = json!({
        "schema": 1,
        "problem": problem,
        "time_limit_ms": limits.time.as_millis() as u64,
        "memory_limit_mib": limits.memory_mib,
        "sound": verification.is_sound(),
        "complete": !verification.is_incomplete(),
        "tests": {
            "count": validation.distinct_tests,
            "illegal": by_test(&validation.illegal),
            "faults": by_test(&validation.faults),
            "unchecked": validation.unchecked,
        },
        "self_tests": Value::from_iter(self_tests.iter().map(self_test)),
        "solutions": Value::from_iter(solutions.iter().map(solution)),
        "margin": {
            "slowest_right": margin.slowest_right.as_ref().map(timed),
            "fastest_slow": margin.fastest_slow.as_ref().map(timed),
            "factor": margin.factor().map(|factor| (100.0 * factor).round() / 100.0),
        },
        "warnings": Value::from_iter(weaknesses.iter().map(warning)),
    });
    format!("{report:#}\n")
}

fn self_test((name, outcome): &(String, SelfTestResult)) -> Value {
    let (outcome, message) = match outcome {
        SelfTestResult::Passed => ("passed", ""),
        SelfTestResult::Skipped(why) => ("skipped", &**why),
        SelfTestResult::Failed(why) => ("failed", &**why),
        SelfTestResult::NotRun(why) => ("not_run", &**why),
    };
    json!({"name": name, "outcome": outcome, "message": message})
}

fn solution((name, result): &(String, SolutionResult)) -> Value {
    let (finding, message) = match &result.finding {
        Finding::AsDeclared => ("as_declared", ""),
        Finding::Differs(why) => ("differs", &**why),
        Finding::Skipped(why) => ("skipped", &**why),
    };
    let failures = result.tests.iter().filter(|test| test.verdict.is_failure());
    let is_judged = finding != "skipped";
    json!({
        "name": name,
        "finding": finding,
        "message": message,
        "verdict": if is_judged { result.verdict.code() } else { "SKIP" },
        "score": result.score.filter(|_| is_judged).map(round_points),
        "cpu_ms": result.tally().cpu_ms,
        "stopped_by": Value::from_iter(failures.map(|test| json!({"test": test.name, "verdict": test.verdict}))),
    })
}

fn timed(Timed { solution, test, cpu_ms, limit_ms, was_stopped }: &Timed) -> Value {
    json!({"solution": solution, "test": test, "cpu_ms": cpu_ms, "time_limit_ms": limit_ms, "stopped": was_stopped})
}

fn warning(weakness: &Weakness) -> Value {
    let (kind, mut warning) = match weakness {
        Weakness::Unreached { subtask, bounds } => {
            let bounds =
                bounds.iter().map(|missed| json!({"bound": missed.bound, "nearest": missed.nearest}));
            ("unreached_bounds", json!({"subtask": subtask, "bounds": Value::from_iter(bounds)}))
        }
        Weakness::StatementDiffers(_) => ("statement_differs", json!({})),
        Weakness::Duplicates(tests) => ("duplicate_tests", json!({"tests": tests})),
        Weakness::TrivialAnswers { answer, .. } => ("trivial_answers", json!({"answer": answer})),
        Weakness::ValidatorAccepts { test, damages } => {
            ("validator_accepts", json!({"test": test, "copies": damages}))
        }
        Weakness::CheckerAccepts { test, damages } => {
            ("checker_accepts", json!({"test": test, "copies": damages}))
        }
        Weakness::CheckerCrashes { test, damages, fault } => {
            ("checker_crashes", json!({"test": test, "copies": damages, "fault": fault}))
        }
        Weakness::RightButSlow(run) => ("right_near_limit", timed(run)),
        Weakness::BarelyTooSlow(run) => ("slow_near_limit", timed(run)),
    };
    (warning["kind"], warning["message"]) = (kind.into(), sentence(weakness).into());
    warning
}
