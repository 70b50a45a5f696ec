//! Reads the verdict of a checker or an interactor from where its protocol puts it.
//!
//! Whatever is not plainly a verdict is an error, which becomes JE.

use anyhow::{Context, Result, anyhow, bail, ensure};
use olymp_base::files::read_text;
use olymp_problem::{Check, Points, Protocol};
use olymp_run::{Reply, read_ends};

/// A line that starts so is a runtime's report of a crash. Most exit with 1 or 2, as a rejection does.
const CRASH_STARTS: [&str; 8] = [
    "Traceback (most recent call last)",
    "Exception in thread",
    "Error: Could not find or load main class",
    "panic: ",
    "fatal error: ",
    "Node.js v",
    "Runtime error ",
    "An unhandled exception occurred",
];
/// The same for what shells, Perl, Ruby and older Node.js print inside a line, and for what may follow a log line
/// that was never ended.
const CRASH_PARTS: [&str; 10] = [
    "Syntax error",
    "syntax error",
    "parameter not set",
    "unbound variable",
    ":in `",
    "    at Module.",
    "Traceback (most recent call last):",
    "Exception in thread \"",
    "[running]:",
    " at $0",
];
const TESTLIB_REJECTIONS: [&str; 3] = ["wrong answer", "wrong output format", "unexpected eof"];
/// A first line of output with which a checker that exits with 0 rejects.
const PRINTED_REJECTIONS: [&str; 5] = ["wa", "wrong", "incorrect", "no", "fail"];
const MAX_FEEDBACK_BYTES: u64 = 1 << 20;

pub fn verdict(protocol: Protocol, reply: &Reply) -> Result<Check> {
    let mut check = match protocol {
        Protocol::Testlib => testlib(reply),
        Protocol::Kattis => kattis(reply),
        Protocol::Cms => cms(reply),
        Protocol::Sinol => sinol(reply),
        Protocol::Tcframe => tcframe(reply),
        // Ejudge takes testlib's exit codes too.
        Protocol::Ejudge if reply.outcome.exit_code() == Some(5) => Ok(Check::rejected(reply.errors.trim())),
        Protocol::Ejudge => testlib(reply),
    }?;
    if !check.is_accepted && check.message.is_empty() {
        check.message = format!("rejected by {}", reply.title);
    }
    Ok(check)
}

/// The protocol of a checker that was taken for testlib's, but exited with 0 and printed a verdict.
pub fn printed_protocol(reply: &Reply) -> Result<Option<Protocol>> {
    let is_testlib = reply.errors.lines().any(|line| line == "ok" || line.starts_with("ok "));
    if reply.outcome.exit_code() != Some(0) || is_testlib {
        return Ok(None);
    }
    let printed = printed(reply)?;
    Ok(match printed.lines().map(str::trim).collect::<Vec<_>>()[..] {
        [score] if number(score).is_some() => Some(Protocol::Cms),
        ["AC"] | ["WA"] => Some(Protocol::Tcframe),
        ["OK", score] if number(score).is_some() => Some(Protocol::Tcframe),
        ["OK", _, percent] if number(percent).is_some() => Some(Protocol::Sinol),
        ["WRONG", ..] => Some(Protocol::Sinol),
        _ => None,
    })
}

fn testlib(reply: &Reply) -> Result<Check> {
    let said = reply.errors.trim();
    // The verdict's line is the last of its kind: a checker may log before it.
    let line_with = |prefix: &str| said.lines().rfind(|line| line.starts_with(prefix));
    let without = |prefix: &str| said.strip_prefix(prefix).unwrap_or(said).to_owned();
    let rejects = TESTLIB_REJECTIONS.iter().any(|prefix| line_with(prefix).is_some());
    let share = logged_share(said).unwrap_or(1.0);
    let Some(code) = reply.outcome.exit_code() else { return Err(reply.fault()) };
    match code {
        _ if code != 0 && has_crashed(reply)? => Err(reply.fault()),
        // These exit with their own number, which collides with the ordinary codes and has no agreed scale.
        _ if line_with("partially correct").is_some() => {
            let partly = line_with("partially correct")
                .and_then(|line| line.split(['(', ')']).nth(1))
                .and_then(number);
            Ok(Check { partly, ..Check::rejected(said) })
        }
        0 if rejects && line_with("ok").is_none() => Ok(Check::rejected(without("wrong answer "))),
        0 if line_with("FAIL").is_some() => Err(reply.fault()),
        0 if share < 1.0 => {
            Ok(Check { is_accepted: share > 0.0, points: Points::Share(share), ..Check::rejected("") })
        }
        0 if line_with("points ").is_none() => match printed_rejection(reply)? {
            Some(words) if line_with("ok").is_none() => Ok(Check::rejected(words)),
            _ => Ok(Check { message: without("ok "), ..Check::accepted() }),
        },
        1 => Ok(Check::rejected(without("wrong answer "))),
        2 | 4 | 8 => Ok(Check { is_malformed: true, ..Check::rejected(said) }),
        0 | 7 => {
            let line = line_with("points ").map_or(said, |line| &line["points ".len()..]);
            let points = line.split_whitespace().next().and_then(number).ok_or_else(|| reply.fault())?;
            Ok(Check { is_accepted: points > 0.0, points: Points::Absolute(points), ..Check::rejected(said) })
        }
        42 | 43 => Err(anyhow!("{}; for Kattis's protocol, pass --checker-protocol kattis", reply.fault())),
        _ => Err(reply.fault()),
    }
}

fn kattis(reply: &Reply) -> Result<Check> {
    let title = &reply.title;
    let is_accepted = match reply.outcome.exit_code() {
        Some(42) => true,
        Some(43) => false,
        Some(0..=8) if !has_crashed(reply)? => {
            bail!(
                "{}; by Kattis's protocol it must exit with 42 or 43, and testlib's is not that",
                reply.fault()
            )
        }
        _ => return Err(reply.fault()),
    };
    let written = |file: &str| {
        let parse =
            |text: String| number(text.trim()).with_context(|| format!("{title} wrote no number to {file}"));
        read_text(&reply.folder.join(file))?.map(parse).transpose()
    };
    let points = match (written("score.txt")?, written("score_multiplier.txt")?) {
        (None, None) => Points::Full,
        (Some(_), Some(_)) => bail!("{title} wrote both score.txt and score_multiplier.txt"),
        _ if !is_accepted => bail!("{title} gave a score to an output that it rejected"),
        (Some(score), None) => Points::Absolute(score),
        (None, Some(share)) => Points::Share(share),
    };
    let feedback =
        |file: &str, length| read_ends(&reply.folder.join(file), length, length).unwrap_or_default();
    let said = [feedback("judgemessage.txt", 1000), feedback("teammessage.txt", 1000), reply.errors.clone()];
    let message = said.iter().map(|said| said.trim()).find(|said| !said.is_empty()).unwrap_or_default();
    let whole_message =
        Some(feedback("judgemessage.txt", MAX_FEEDBACK_BYTES)).filter(|whole| *whole != said[0]);
    Ok(Check { is_accepted, points, whole_message, ..Check::rejected(message) })
}

fn cms(reply: &Reply) -> Result<Check> {
    ensure!(reply.outcome.exit_code() == Some(0), reply.fault());
    let printed = printed(reply)?;
    let share = printed
        .lines()
        .next()
        .and_then(|line| number(line.trim()))
        .ok_or_else(|| unexpected(reply, &printed))?;
    let message = match reply.errors.trim() {
        "translate:success" | "translate:wrong" => "",
        "translate:partial" => "partly right",
        said => said,
    };
    Ok(Check { is_accepted: share > 0.0, points: Points::Share(share), ..Check::rejected(message) })
}

fn sinol(reply: &Reply) -> Result<Check> {
    ensure!(matches!(reply.outcome.exit_code(), Some(0..=2)) && !has_crashed(reply)?, reply.fault());
    let printed = printed(reply)?;
    let mut lines = printed.lines().map(str::trim);
    let word = lines.next().ok_or_else(|| unexpected(reply, &printed))?;
    let rejected = Check::rejected(lines.next().unwrap_or_default());
    if word != "OK" {
        return Ok(rejected);
    }
    let percent = lines.next().map_or(Some(100.0), number).ok_or_else(|| unexpected(reply, &printed))?;
    Ok(Check { is_accepted: percent > 0.0, points: Points::Share(percent / 100.0), ..rejected })
}

fn tcframe(reply: &Reply) -> Result<Check> {
    ensure!(reply.outcome.exit_code() == Some(0), reply.fault());
    let (printed, rejected) = (printed(reply)?, Check::rejected(reply.errors.trim()));
    match printed.split_whitespace().collect::<Vec<_>>()[..] {
        ["AC", ..] => Ok(Check { is_accepted: true, ..rejected }),
        ["WA", ..] => Ok(rejected),
        ["OK", score, ..] => {
            let points = number(score).ok_or_else(|| unexpected(reply, &printed))?;
            Ok(Check { is_accepted: points > 0.0, points: Points::Absolute(points), ..rejected })
        }
        _ => Err(unexpected(reply, &printed)),
    }
}

/// An interactor that was written for CMS has only standard error for its share of the points and its message.
fn logged_share(said: &str) -> Option<f64> {
    let share = match said.lines().map(str::trim).collect::<Vec<_>>()[..] {
        [share] => share,
        [share, message] if share.contains('.') && !message.starts_with("ok") => share,
        [.., share, message] if message.starts_with("translate:") => share,
        _ => return None,
    };
    number(share).filter(|share| (0.0..=1.0).contains(share))
}

/// Standard output, which an interactor does not have.
fn printed(reply: &Reply) -> Result<String> {
    if reply.output.exists() {
        Ok(read_ends(&reply.output, 1000, 1000)?.trim().into())
    } else {
        Ok(String::new())
    }
}

/// The line with which a checker that exited with 0 rejected in words.
fn printed_rejection(reply: &Reply) -> Result<Option<String>> {
    let rejects = |line: &&str| {
        let first_word =
            line.trim_start().split(|letter: char| !letter.is_alphanumeric()).next().unwrap_or_default();
        // "No" opens too many sentences that accept.
        let is_plain = !first_word.eq_ignore_ascii_case("no") || line.trim().len() == 2;
        is_plain && PRINTED_REJECTIONS.iter().any(|word| word.eq_ignore_ascii_case(first_word))
    };
    let printed = printed(reply)?;
    let ends = [printed.lines().next(), printed.lines().last(), reply.errors.lines().last()];
    Ok(ends.into_iter().flatten().find(rejects).map(Into::into))
}

fn has_crashed(reply: &Reply) -> Result<bool> {
    let is_report = |line: &str| {
        let is_perl = line.contains(" at /") && line.contains(" line ");
        // A rejection may quote anything that the solution printed.
        let is_rejection = TESTLIB_REJECTIONS.iter().any(|prefix| line.starts_with(prefix));
        CRASH_STARTS.iter().any(|sign| line.starts_with(sign))
            || (!is_rejection && (is_perl || CRASH_PARTS.iter().any(|sign| line.contains(sign))))
    };
    // Pascal reports on standard output.
    Ok(reply.errors.lines().chain(printed(reply)?.lines()).any(is_report))
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

fn unexpected(reply: &Reply, printed: &str) -> anyhow::Error {
    anyhow!("{} printed `{printed}`, which is no verdict by its protocol", reply.title)
}
