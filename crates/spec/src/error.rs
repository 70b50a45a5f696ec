//! What is wrong with a description, and how that is shown to its author.

use std::fmt;

/// This is a fault at a byte offset of the text being parsed.
#[derive(Clone, Debug)]
pub struct Mistake {
    at: usize,
    cause: String,
    fix: String,
}

impl Mistake {
    pub fn new(at: usize, cause: impl Into<String>, fix: impl Into<String>) -> Mistake {
        Mistake { at, cause: cause.into(), fix: fix.into() }
    }
}

/// This says why a description was refused. It displays as its place and cause, the line, and a likely fix.
#[derive(Clone, Debug)]
pub struct Error {
    line: usize,
    column: usize,
    source_line: String,
    cause: String,
    fix: String,
}

impl Error {
    pub(crate) fn new(text: &str, mistake: Mistake) -> Error {
        let (before, after) = text.split_at(mistake.at);
        let start = before.rsplit('\n').next().unwrap_or_default().trim_start_matches('\u{feff}');
        let rest = after.lines().next().unwrap_or_default();
        Error {
            line: before.matches('\n').count() + 1,
            column: start.chars().count() + 1,
            // One column for each character, so that the caret lines up.
            source_line: format!("{start}{rest}").replace(char::is_control, " "),
            cause: mistake.cause,
            fix: mistake.fix,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        const CONTEXT: usize = 80;
        let hidden = self.column.saturating_sub(CONTEXT);
        let shown: String = self.source_line.chars().skip(hidden).take(2 * CONTEXT).collect();
        writeln!(out, "line {}, column {}: {}", self.line, self.column, self.cause)?;
        writeln!(out, "  {}", shown.trim_end())?;
        write!(out, "  {}^ {}", " ".repeat(self.column - hidden - 1), self.fix)
    }
}

impl std::error::Error for Error {}
