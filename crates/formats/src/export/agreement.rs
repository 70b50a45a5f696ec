//! Runs the checker that an export has written, and refuses one whose verdicts are not those of `judge`.

use anyhow::{Result, bail};
use olymp_problem::{Check, Kind, Points, Protocol};

use super::package::{Compared, ExportedChecker, Package};
use super::program::Program;

/// The format's judge calls the program by `protocol`, with these further `arguments`.
pub fn require(package: &Package, program: &Program, protocol: Protocol, arguments: &[String]) -> Result<()> {
    // The answer is no output for the first of several passes. A program in another language is only copied.
    if matches!(package.problem.kind, Kind::Passes { .. }) || program.language().is_none() {
        return Ok(());
    }
    let checker = ExportedChecker { program, protocol, arguments };
    for Compared { output, by_judge, by_export } in package.materials.compare(&checker)? {
        if !agree(&by_judge, &by_export) {
            bail!(
                "the exported checker disagrees with `olymp judge` on {output}: it {}, and `judge` {}; make the checker depend only on its three files, and name its protocol in `checker_protocol`",
                describe(&by_export),
                describe(&by_judge)
            );
        }
    }
    Ok(())
}

fn agree(by_judge: &Result<Check>, by_export: &Result<Check>) -> bool {
    match (by_judge, by_export) {
        (Err(_), by_export) => !by_export.as_ref().is_ok_and(|check| check.is_accepted),
        (Ok(_), Err(_)) => false,
        (Ok(by_judge), Ok(by_export)) => {
            // A part of the points is a wrong answer in a subtask that is all or nothing.
            let is_whole = [Points::Full, Points::Share(1.0)].contains(&by_judge.points);
            by_judge.is_accepted == by_export.is_accepted || (by_judge.is_accepted && !is_whole)
        }
    }
}

fn describe(check: &Result<Check>) -> String {
    match check {
        Ok(check) if check.is_accepted => "accepts it".into(),
        Ok(_) => "rejects it".into(),
        Err(fault) => format!("gives no verdict ({fault:#})"),
    }
}
