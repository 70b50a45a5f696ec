//! A fault in words: its cause, the user's file and line, and the text of that line.

use olymp_judge::Hint;
use olymp_run::Fault;

use super::style::prose;

/// Why a run failed, and at which line, for a terminal.
pub fn reason(message: &str, fault: Option<&Fault>) -> String {
    let rows = fault.into_iter().flat_map(|fault| rows(fault, message));
    rows.fold(prose("reason", message), |all, (label, text)| all + &prose(label, &text))
}

/// The row of a hint for a terminal. It is empty if there is no hint.
pub fn hint(hint: Option<Hint>) -> String {
    hint.map_or(String::new(), |hint| prose("hint", hint.sentence()))
}

/// Each a label and its text, not yet made printable. The cause is left out if `reason` has given it.
fn rows(fault: &Fault, reason: &str) -> Vec<(&'static str, String)> {
    let mut rows = Vec::new();
    if !reason.contains(&fault.cause) {
        let how = if fault.from_rerun { " (found by a rerun with --debug)" } else { "" };
        rows.push(("fault", format!("{}{how}", fault.cause)));
    }
    if let Some(place) = &fault.place {
        rows.push(("at", format!("{}:{}", place.file, place.line)));
        rows.push(("", place.source.replace('\t', " ")));
    }
    rows
}
