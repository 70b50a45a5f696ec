//! Finds out the protocol of a checker or an interactor for which nobody has declared one, by trying the program.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use olymp_base::files;
use olymp_problem::{Check, Points, Protocol};
use olymp_run::Reply;

use crate::calling::Caller;
use crate::host::Host;
use crate::protocols::{logged_after, logged_share, printed, verdict};
use crate::test_files::TestFiles;

const PRINTED_PROTOCOLS: [Protocol; 3] = [Protocol::Cms, Protocol::Tcframe, Protocol::Sinol];
const UNLIKELY_LINE: &str = "-987654321\n";

/// Outputs that are very likely wrong on this test, each with its name in messages.
pub(crate) fn broken_outputs(host: &Host, files: &TestFiles) -> Result<Vec<(&'static str, PathBuf)>> {
    let mut outputs = Vec::new();
    if let Some(answer) = &files.answer
        && let Some(changed) = with_last_token_changed(files::read(answer)?)
    {
        outputs.push(("the answer with its last token changed", host.keep("output", &changed)?));
    }
    outputs.push(("an empty output", host.keep("output", b"")?));
    outputs.push(("an unlikely number", host.keep("output", UNLIKELY_LINE.as_bytes())?));
    Ok(outputs)
}

/// A digit stays a digit and a letter a letter, so that a checker can still read the token.
fn with_last_token_changed(mut answer: Vec<u8>) -> Option<Vec<u8>> {
    let start = answer.trim_ascii_end().iter().rposition(u8::is_ascii_whitespace).unwrap_or(0);
    let byte = answer[start..].iter_mut().find(|byte| byte.is_ascii_alphanumeric())?;
    *byte = if (*byte + 1).is_ascii_alphanumeric() { *byte + 1 } else { *byte - 1 };
    Some(answer)
}

/// The one protocol by which the checker accepts the answer and rejects a broken output. Doubt is an error.
pub(crate) fn protocol_of_checker(checker: Caller, host: &Host) -> Result<Protocol> {
    let outputs = broken_outputs(host, checker.files)?;
    let try_broken = |protocol| -> Result<Vec<Reply>> {
        outputs.iter().map(|(_, output)| Caller { protocol, ..checker }.try_check(output)).collect()
    };
    // With the answer as the output, the order of the two cannot matter, so one run serves all protocols.
    let on_answer = checker.files.answer.as_deref().map(|answer| checker.try_check(answer)).transpose()?;
    let on_answer = on_answer.as_ref();
    let on_broken = try_broken(Protocol::Testlib)?;
    let rejects_by_exit_code = on_broken.iter().any(|reply| is_worse(Protocol::Testlib, reply, on_answer));

    let mut fitting = Vec::new();
    for protocol in PRINTED_PROTOCOLS {
        if on_answer.is_none_or(|reply| accepts(protocol, reply))
            && try_broken(protocol)?.iter().any(|reply| is_worse(protocol, reply, on_answer))
        {
            fitting.push(protocol);
        }
    }
    let title = &checker.program.title;
    let doubt = |cause: String| {
        anyhow!(
            "{title} {cause}. Name its protocol with --checker-protocol, or with `checker_protocol` in problem.toml. \
             By the usual one, `testlib`, it must exit with 1 on a wrong output"
        )
    };
    // Many checkers print `OK` or `WRONG` beside their exit code. Only a percentage shows that one is Sinol's.
    let gives_percent = on_answer.and_then(|reply| verdict(Protocol::Sinol, reply).ok());
    let gives_percent = gives_percent.is_some_and(|check| check.points != Points::Full);
    match (&fitting[..], rejects_by_exit_code) {
        ([], _) => {}
        ([Protocol::Sinol], true) if !gives_percent => {}
        ([only], false) | ([only @ Protocol::Sinol], true) => {
            let name = only.name();
            host.warn(&format!(
                "{title} prints its verdict, so it is run by the protocol `{name}`; --checker-protocol chooses one"
            ));
            return Ok(*only);
        }
        _ => return Err(doubt("gives verdicts by more than one protocol".into())),
    }

    // What is left is the exit code. A checker that exits with 0 must not be saying something else in words.
    for ((name, _), reply) in outputs.iter().zip(&on_broken) {
        let is_passed = reply.outcome.exit_code() == Some(0) && accepts(Protocol::Testlib, reply);
        if is_passed && !sounds_accepted(reply, on_answer, rejects_by_exit_code)? {
            let said = said(reply)?;
            let says =
                if said.is_empty() { "nothing, unlike on the answer".into() } else { format!("`{said}`") };
            return Err(doubt(format!("exits with 0 on {name}, and says {says}")));
        }
    }
    if let Some(reply) =
        on_answer.filter(|reply| !rejects_by_exit_code && logged_after("ok", reply).is_none())
        && [Protocol::Cms, Protocol::Tcframe].into_iter().any(|protocol| verdict(protocol, reply).is_ok())
    {
        return Err(doubt(format!("prints `{}` on the answer, and rejects no broken output", said(reply)?)));
    }
    Ok(Protocol::Testlib)
}

/// Whether nothing in a reply with exit code 0 could be a rejection in words.
fn sounds_accepted(reply: &Reply, on_answer: Option<&Reply>, rejects_by_exit_code: bool) -> Result<bool> {
    let on_answer = on_answer.filter(|right| accepts(Protocol::Testlib, right));
    let (own, right) = (said(reply)?, on_answer.map(said).transpose()?.unwrap_or_default());
    if own.is_empty() {
        return Ok(right.is_empty() || rejects_by_exit_code);
    }
    if own.eq_ignore_ascii_case("ok") {
        return Ok(true);
    }
    // The rest of testlib's `ok` line is free text, but what is printed beside it may still be a verdict.
    if logged_after("ok", reply).is_some() {
        let right_printed = on_answer.map(printed).transpose()?;
        return right_printed.map_or(Ok(true), |right| Ok(says_the_same(&printed(reply)?, &right)));
    }
    Ok(rejects_by_exit_code && on_answer.is_some() && says_the_same(&own, &right))
}

/// Whether an interactor rejects a senseless dialogue by its exit code, or by a share that it logs as for CMS.
/// Returns `None` if it does neither.
pub(crate) fn protocol_of_interactor(interactor: Caller, host: &Host) -> Result<Option<Protocol>> {
    for said in [UNLIKELY_LINE.repeat(1000), String::new(), "0\n".repeat(1000)] {
        let reply = interactor.try_talk(&host.keep("said", said.as_bytes())?, &host.keep("heard", b"")?)?;
        if verdict(Protocol::Testlib, &reply).is_ok_and(|check| !check.is_accepted) {
            return Ok(Some(Protocol::Testlib));
        }
        if reply.outcome.exit_code() == Some(0) && logged_share(&reply) == Some(0.0) {
            return Ok(Some(Protocol::Cms));
        }
    }
    Ok(None)
}

fn accepts(protocol: Protocol, reply: &Reply) -> bool {
    verdict(protocol, reply).is_ok_and(|check| check.is_accepted)
}

/// Whether by this protocol the reply rejects, or gives other points than the answer got.
fn is_worse(protocol: Protocol, reply: &Reply, on_answer: Option<&Reply>) -> bool {
    let Ok(Check { is_accepted, points, .. }) = verdict(protocol, reply) else { return false };
    match on_answer {
        Some(on_answer) => {
            !is_accepted || verdict(protocol, on_answer).is_ok_and(|right| right.points != points)
        }
        // A protocol for which any word rejects would fit every checker that prints something.
        None if protocol.convention().other_word.is_some() => {
            let printed = printed(reply).unwrap_or_default();
            let word = printed.split_whitespace().next().unwrap_or_default();
            !is_accepted && protocol.convention().meaning_of_listed_word(word).is_some()
        }
        None => !is_accepted,
    }
}

/// Returns both streams of a reply as one short line.
fn said(reply: &Reply) -> Result<String> {
    let both = format!("{} {}", printed(reply)?, reply.errors);
    let line = both.split_whitespace().collect::<Vec<_>>().join(" ");
    Ok(olymp_base::text::cut(&line, 200).into())
}

/// Numbers differ between two right outputs too, so they do not count. Only a new zero does, as it may be a score.
fn says_the_same(said: &str, on_answer: &str) -> bool {
    fn words(text: &str) -> BTreeSet<&str> {
        text.split(|letter: char| !letter.is_alphabetic()).filter(|word| word.chars().count() > 1).collect()
    }
    let has_zero = |text: &str| {
        let mut numbers = text.split(|letter: char| !letter.is_ascii_digit() && letter != '.');
        numbers.any(|number| number.parse() == Ok(0.0))
    };
    words(said) == words(on_answer) && (!has_zero(said) || has_zero(on_answer))
}
