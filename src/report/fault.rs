//! A fault in words: its cause, the user's file and line, and the text of that line.

use olymp_judge::Hint;
use olymp_run::Fault;

use super::style::prose;

/// Why a run failed, and at which line, for a terminal.
pub fn reason(message: &str, fault: Option<&Fault>) -> String {
    let mut text = prose("reason", message);
    let Some(fault) = fault else { return text };
    if !message.contains(&fault.cause) {
        let how = if fault.from_rerun { " (found by a rerun with --debug)" } else { "" };
        text += &prose("fault", &format!("{}{how}", fault.cause));
    }
    if let Some(place) = &fault.place {
        text += &prose("at", &format!("{}:{}", place.file, place.line));
        text += &prose("", &place.source.replace('\t', " "));
    }
    text
}

/// The row of a hint for a terminal. It is empty if there is no hint.
pub fn hint(hint: Option<Hint>) -> String {
    hint.map_or(String::new(), |hint| prose("hint", hint.sentence()))
}
