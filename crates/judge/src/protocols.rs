//! Reads the verdict of a checker or an interactor, as its row in the table of protocols says.
//!
//! Whatever is not plainly a verdict is an error, which becomes JE.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, anyhow, bail};
use olymp_base::files::read_text;
use olymp_problem::{Check, Meaning, MessagePlace, Phrase, Points, Protocol};
use olymp_run::{Reply, read_ends};

/// A runtime exits with one of these after a crash, and some of them are verdicts too.
const CRASH_CODES: RangeInclusive<i32> = 1..=8;
const MAX_FEEDBACK_BYTES: u64 = 1 << 20;

pub fn verdict(protocol: Protocol, reply: &Reply) -> Result<Check> {
    let convention = protocol.convention();
    let Some(code) = reply.outcome.exit_code() else { return Err(reply.fault()) };
    let printed = printed(reply)?;
    if convention.other_code.is_none() && CRASH_CODES.contains(&code) && reply.reports_crash(&printed) {
        return Err(reply.fault());
    }
    if convention.has_partly_correct
        && let Some(rest) = logged_after("partially correct", reply)
    {
        let partly = rest.split(['(', ')']).nth(1).and_then(number);
        return Ok(Check { partly, ..Check::rejected(reply.errors.trim()) });
    }
    let meaning = convention.meaning_of_code(code).ok_or_else(|| unknown_code(protocol, code, reply))?;
    let mut check = read(meaning, protocol, reply, &printed)?;
    match convention.message {
        MessagePlace::StandardError => check.message = logged_message(reply).into(),
        MessagePlace::SecondPrintedLine => {
            check.message = printed.lines().nth(1).unwrap_or_default().trim().into();
        }
        MessagePlace::FeedbackFolder => add_feedback(&mut check, reply)?,
    }
    if !check.is_accepted && check.message.is_empty() {
        let phrase = Phrase::RejectedBy { program: reply.title.to_string() };
        check.message = phrase.to_string();
        check.phrases.push(phrase);
    }
    Ok(check)
}

/// The verdict in the first words of a testlib program's log, if it has one.
pub fn logged_verdict(reply: &Reply) -> Option<Result<Check>> {
    reply.outcome.exit_code()?;
    let meaning = match reply.errors.split_whitespace().next()? {
        "ok" => Meaning::Right,
        "wrong" if reply.errors.starts_with("wrong output format") => Meaning::Malformed,
        "wrong" => Meaning::Wrong,
        "points" => Meaning::LoggedPoints,
        _ => return None,
    };
    let check = read(meaning, Protocol::Testlib, reply, "");
    Some(check.map(|check| Check { message: logged_message(reply).into(), ..check }))
}

fn read(meaning: Meaning, protocol: Protocol, reply: &Reply, printed: &str) -> Result<Check> {
    let no_verdict = || anyhow!("{} printed `{printed}`, which is no verdict by its protocol", reply.title);
    let (mut words, mut lines) = (printed.split_whitespace(), printed.lines().map(str::trim));
    Ok(match meaning {
        Meaning::Right => Check::accepted(),
        Meaning::Wrong => Check::rejected(""),
        Meaning::Malformed => Check { is_malformed: true, ..Check::rejected("") },
        Meaning::RightWithScoreFiles => Check { points: written_points(reply)?, ..Check::accepted() },
        Meaning::LoggedPoints => {
            let logged = logged_after("points ", reply).unwrap_or(&reply.errors);
            let points = logged.split_whitespace().next().and_then(number);
            scored(Points::Absolute, points.ok_or_else(|| reply.fault())?)
        }
        Meaning::PrintedShare if reply.has_talked => {
            scored(Points::Share, logged_share(reply).ok_or_else(|| reply.fault())?)
        }
        Meaning::PrintedShare => scored(Points::Share, lines.next().and_then(number).ok_or_else(no_verdict)?),
        Meaning::PrintedWord => {
            let (convention, word) = (protocol.convention(), words.next().ok_or_else(no_verdict)?);
            let meaning = convention.meaning_of_listed_word(word).or(convention.other_word);
            read(meaning.ok_or_else(no_verdict)?, protocol, reply, printed)?
        }
        Meaning::PointsInSecondWord => {
            scored(Points::Absolute, words.nth(1).and_then(number).ok_or_else(no_verdict)?)
        }
        Meaning::PercentInThirdLine if lines.next() != words.next() => Check::rejected(""),
        Meaning::PercentInThirdLine => match lines.nth(1) {
            Some(percent) => scored(Points::Share, fraction(percent).ok_or_else(no_verdict)? / 100.0),
            None => Check::accepted(),
        },
    })
}

/// An output that gets no points is rejected.
fn scored(unit: fn(f64) -> Points, amount: f64) -> Check {
    Check { is_accepted: amount > 0.0, points: unit(amount), ..Check::default() }
}

fn unknown_code(protocol: Protocol, code: i32, reply: &Reply) -> anyhow::Error {
    let is_code_of = |other: Protocol| other.convention().meaning_of_code(code).is_some();
    if protocol == Protocol::Kattis && is_code_of(Protocol::Testlib) {
        anyhow!(
            "{}; by Kattis's protocol it must exit with 42 or 43, and testlib's is not that",
            reply.fault()
        )
    } else if protocol == Protocol::Testlib && is_code_of(Protocol::Kattis) {
        anyhow!("{}; for Kattis's protocol, pass --checker-protocol kattis", reply.fault())
    } else {
        reply.fault()
    }
}

/// The rest of the last line of standard error that starts so. A checker may log other lines before its verdict.
pub fn logged_after<'a>(start: &str, reply: &'a Reply) -> Option<&'a str> {
    reply.errors.lines().rev().find_map(|line| line.strip_prefix(start))
}

/// The last line of standard error that is only a number.
pub fn logged_share(reply: &Reply) -> Option<f64> {
    reply.errors.lines().rev().find_map(|line| number(line.trim()))
}

/// The message, without the words with which testlib and CMS repeat the verdict.
fn logged_message<'a>(reply: &'a Reply) -> &'a str {
    match reply.errors.trim() {
        "translate:success" | "translate:wrong" => "",
        "translate:partial" => "partly right",
        said => said.strip_prefix("ok ").or(said.strip_prefix("wrong answer ")).unwrap_or(said),
    }
}

fn written_points(reply: &Reply) -> Result<Points> {
    let title = &reply.title;
    let written = |file: &str| {
        let parse =
            |text: String| number(text.trim()).with_context(|| format!("{title} wrote no number to {file}"));
        read_text(&reply.folder.join(file))?.map(parse).transpose()
    };
    Ok(match (written("score.txt")?, written("score_multiplier.txt")?) {
        (None, None) => Points::Full,
        (Some(score), None) => Points::Absolute(score),
        (None, Some(share)) => Points::Share(share),
        (Some(_), Some(_)) => bail!("{title} wrote both score.txt and score_multiplier.txt"),
    })
}

fn add_feedback(check: &mut Check, reply: &Reply) -> Result<()> {
    if !check.is_accepted && written_points(reply)? != Points::Full {
        bail!("{} gave a score to an output that it rejected", reply.title);
    }
    let feedback =
        |file: &str, length| read_ends(&reply.folder.join(file), length, length).unwrap_or_default();
    let said = [feedback("judgemessage.txt", 1000), feedback("teammessage.txt", 1000), reply.errors.clone()];
    check.message =
        said.iter().map(|said| said.trim()).find(|said| !said.is_empty()).unwrap_or_default().into();
    check.whole_message =
        Some(feedback("judgemessage.txt", MAX_FEEDBACK_BYTES)).filter(|whole| *whole != said[0]);
    Ok(())
}

/// Standard output. An interactor's went to the solution.
pub fn printed(reply: &Reply) -> Result<String> {
    if reply.has_talked {
        return Ok(String::new());
    }
    Ok(read_ends(&reply.output, 1000, 1000)?.trim().into())
}

/// A number, or one such as `100/3`.
fn fraction(text: &str) -> Option<f64> {
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    Some(number(above)? / number(below)?).filter(|quotient| quotient.is_finite())
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}
