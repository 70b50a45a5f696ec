//! Runs the problem's self-tests on its validators and its checker.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use olymp_base::interrupt;
use olymp_judge::{Event, Jury, Legality, TestFiles, made_plain, pool};
use olymp_problem::{Answer, Check, Checker, Claim, Content, Input, Protocol, Ruling, SelfTest, TestData};
use olymp_run::BadEnding;

/// A later result is worse than an earlier one. Each text is the reason.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SelfTestResult {
    Passed,
    Skipped(String),
    Failed(String),
    /// A file is missing, or the machine failed.
    NotRun(String),
}

/// Gives each self-test's name, with the worst result of its parts.
pub fn run(jury: &Jury) -> Result<Vec<(String, SelfTestResult)>> {
    let (parts, events) = (&jury.problem().self_tests, jury.host().events);
    events(Event::Stage { label: "running self-tests", steps: Some(parts.len()) });
    let outcomes = pool::map(jury.jobs(), parts, |part| {
        interrupt::check()?;
        let outcome = outcome(jury, part);
        events(Event::Advanced(1));
        outcome
    });
    interrupt::check()?;
    let mut named: Vec<(String, SelfTestResult)> = Vec::new();
    for (part, outcome) in parts.iter().zip(outcomes) {
        let outcome = outcome.unwrap_or_else(|error| SelfTestResult::NotRun(format!("{error:#}")));
        match named.last_mut() {
            Some((name, worst)) if *name == part.name => *worst = outcome.max(worst.clone()),
            _ => named.push((part.name.clone(), outcome)),
        }
    }
    Ok(named)
}

fn outcome(jury: &Jury, test: &SelfTest) -> Result<SelfTestResult> {
    let problem = jury.problem();
    let file = if test.is_raw { exact_copy(jury, &test.file)? } else { test_copy(jury, &test.file)? };
    Ok(match &test.claim {
        Claim::LegalInput(rules) => match legality(jury.validators().validate(rules, &file, &|| false))? {
            Legality::Legal | Legality::LegalInPart(_) => SelfTestResult::Passed,
            Legality::Illegal(why) => SelfTestResult::Failed(format!("its input must be legal, but {why}")),
            Legality::Unchecked(_) if !jury.validators().has_programs() => SelfTestResult::Passed,
            Legality::Unchecked(why) => SelfTestResult::Skipped(why),
        },
        Claim::IllegalInput(rules) => {
            let legality = legality(jury.validators().validate(rules, &file, &|| false))?;
            must_be_refused("input", legality, jury.validators().has_programs())
        }
        Claim::IllegalAnswer(data, arguments) => {
            let files = TestFiles::new(files(jury, data)?.input, Some(file.clone()));
            let legality = legality(jury.validators().validate_answer(arguments, &files.input, &file))?;
            if checks_outputs(jury) && ruling(jury, data, &files, &file)?.0 != Ruling::Accepted {
                return Ok(SelfTestResult::Passed);
            }
            must_be_refused("answer", legality, !problem.answer_validators.is_empty())
        }
        Claim::Output(..) if !checks_outputs(jury) => SelfTestResult::Skipped(
            "no checker reads an output here, as the jury takes part in each run".into(),
        ),
        Claim::Output(data, expected) => match ruling(jury, data, &files(jury, data)?, &file)? {
            (ruling, _) if expected.contains(&ruling) => SelfTestResult::Passed,
            (ruling, said) => {
                let said = if said.is_empty() { said } else { format!(" ({said})") };
                let expected = expected.first().map_or("nothing", |ruling| ruling.name());
                SelfTestResult::Failed(format!("expected {expected}, got {}{said}", ruling.name()))
            }
        },
    })
}

fn checks_outputs(jury: &Jury) -> bool {
    let problem = jury.problem();
    let follows_interactor = matches!(problem.checker, Checker::Programs(_, Protocol::Testlib));
    !problem.kind.has_dialogue() || follows_interactor
}

fn must_be_refused(what: &str, legality: Legality, has_validators: bool) -> SelfTestResult {
    match legality {
        Legality::Illegal(_) => SelfTestResult::Passed,
        Legality::LegalInPart(why) | Legality::Unchecked(why) if has_validators => {
            SelfTestResult::Skipped(why)
        }
        _ => SelfTestResult::Failed(format!("this {what} must be refused, but nothing refuses it")),
    }
}

/// The formats count a validator's crash as a refusal.
fn legality(found: Result<Legality>) -> Result<Legality> {
    match found {
        Err(error) if error.is::<BadEnding>() => Ok(Legality::Illegal(format!("{error:#}"))),
        found => found,
    }
}

/// Gives the checker's ruling and its message.
fn ruling(jury: &Jury, data: &TestData, files: &TestFiles, output: &Path) -> Result<(Ruling, String)> {
    Ok(match jury.decider().check(data, files, output) {
        Ok(Check { is_accepted: true, message, .. }) => (Ruling::Accepted, message),
        Ok(Check { is_malformed: true, message, .. }) => (Ruling::Malformed, message),
        Ok(Check { message, .. }) => (Ruling::Wrong, message),
        Err(error) if error.is::<BadEnding>() => (Ruling::Fails, format!("{error:#}")),
        Err(error) => return Err(error),
    })
}

fn files(jury: &Jury, data: &TestData) -> Result<TestFiles> {
    let (Input::Stored(input), Answer::Stored(answer)) = (&data.input, &data.answer) else {
        bail!("its input and its answer must be stored");
    };
    Ok(TestFiles::new(test_copy(jury, input)?, Some(test_copy(jury, answer)?)))
}

fn exact_copy(jury: &Jury, content: &Content) -> Result<PathBuf> {
    jury.host().keep(&content.file_name(), &content.read()?)
}

/// Copies the file as `judge` would give it to a program.
fn test_copy(jury: &Jury, content: &Content) -> Result<PathBuf> {
    if jury.problem().has_raw_tests {
        return exact_copy(jury, content);
    }
    jury.host().keep(&content.file_name(), &made_plain(&content.read()?))
}
