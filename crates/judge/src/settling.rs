//! Finds out by which protocol a checker gives its verdict.

use anyhow::{Result, ensure};
use olymp_problem::{Checker, Protocol};

use crate::decider::Decider;
use crate::test_files::TestFiles;

/// A checker that was taken for testlib's may print its verdict instead, which shows only when it runs.
pub(crate) fn settle_protocol(
    decider: Decider,
    first_test: impl FnOnce() -> Result<TestFiles>,
) -> Result<Option<Protocol>> {
    let (problem, host) = (decider.programs.problem, decider.programs.host);
    let Checker::Programs(checkers, Protocol::Testlib) = &problem.checker else { return Ok(None) };
    if problem.kind.has_dialogue() || checkers[0].content.text().is_ok_and(|code| code.contains("testlib")) {
        return Ok(None);
    }
    let (data, files) = (&problem.data[problem.root.tests()[0].data], first_test()?);
    let output = files.answer.clone().map_or_else(|| host.keep("output", b""), Ok)?;
    if let Err(fault) = decider.check(data, &files, &output) {
        host.warn(&format!("the checker is exported untried: {fault:#}"));
    }
    if let Some(printed) = decider.printed_protocol.get() {
        return Ok(Some(*printed));
    }
    // `judge` understands some rejections in words, but an exported checker is read by its exit code.
    let checker = decider.programs.helper("checker", &checkers[0])?;
    for wrong in ["", "-987654321\n"] {
        let output = host.keep("output", wrong.as_bytes())?;
        let reply = decider.call_checker(&checker, Protocol::Testlib, &[], &files, &output, &|| false)?;
        let is_rejected = decider.check(data, &files, &output).is_ok_and(|check| !check.is_accepted);
        ensure!(
            !is_rejected || reply.outcome.exit_code() != Some(0) || decider.printed_protocol.get().is_some(),
            "{} exits with 0 on an output that it rejects, so an export could accept it; make it exit with 1",
            checker.title
        );
    }
    Ok(decider.printed_protocol.get().copied())
}
