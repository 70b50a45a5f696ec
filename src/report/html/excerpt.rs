//! A test's file, a program's messages, a source or a dialogue, as a page shows it. Each says if it is cut.

use olymp_base::text::{one_line, printable, printable_bytes};
use olymp_judge::{Line, Preview, SolutionResult, Speaker, Transcript};
use olymp_problem::Verdict;

use crate::report::texts::Texts;
use crate::workflow::contest::SourceFile;

/// olymp puts this where it has left out a part of what a program wrote.
const GAP: &str = "...";

#[derive(Default)]
pub(super) struct Excerpt {
    pub label: &'static str,
    /// It says if the text is cut or empty.
    pub note: String,
    /// The text is in three parts. The middle one is the token at which the output and the answer differ.
    pub before: String,
    pub marked: String,
    pub after: String,
}

impl Excerpt {
    /// The `other` file is the one that this one was compared with.
    pub fn of_file(label: &'static str, file: &Preview, other: Option<&Preview>, texts: &Texts) -> Excerpt {
        let note = match file.size {
            0 => texts.empty.into(),
            _ if file.is_whole() => String::new(),
            _ => format!("{}: {}", texts.cut, texts.extent(file)),
        };
        let bytes = file.whole_characters();
        let (start, end) = differing_token(file, other).unwrap_or_default();
        let (start, end) = (start.min(bytes.len()), end.min(bytes.len()));
        let shown = |bytes: &[u8]| printable_bytes(bytes).replace("\\r\n", "\n");
        let lead = if file.skipped_columns > 0 { GAP } else { "" };
        Excerpt {
            label,
            note,
            before: format!("{lead}{}", shown(&bytes[..start])),
            marked: shown(&bytes[start..end]),
            after: shown(&bytes[end..]),
        }
    }

    /// Gives the compiler's messages, or a fault that belongs to no test.
    pub fn of_solution(result: &SolutionResult, texts: &Texts) -> Option<Excerpt> {
        let label =
            if result.verdict == Verdict::CompileError { texts.compiler_messages } else { texts.message };
        Excerpt::of_messages(label, &result.message, texts)
    }

    /// Gives `None` if the program wrote nothing.
    pub fn of_messages(label: &'static str, messages: &str, texts: &Texts) -> Option<Excerpt> {
        let note = if messages.starts_with(GAP) {
            texts.only_the_end
        } else if messages.lines().any(|line| line == GAP) {
            texts.only_both_ends
        } else {
            ""
        };
        let excerpt = Excerpt { label, note: note.into(), before: printable(messages), ..Excerpt::default() };
        (!messages.is_empty()).then_some(excerpt)
    }
}

/// Gives the start and the end of the token. They are equal if the file has no token there.
fn differing_token(file: &Preview, other: Option<&Preview>) -> Option<(usize, usize)> {
    let is_in_token = |byte: &&u8| !byte.is_ascii_whitespace();
    let bytes_before = |file: &Preview| {
        let before = file.bytes.get(..file.difference?)?;
        Some(before.iter().rev().take_while(is_in_token).count())
    };
    let (place, own_start) = (file.difference?, bytes_before(file)?);
    // Two tokens that differ in the middle have a common start. If only this file has a token before the place,
    // then that token is an earlier one, after which the file ends.
    let common = if other.and_then(bytes_before) == Some(0) { 0 } else { own_start };
    let rest = file.bytes[place..].iter().take_while(is_in_token).count();
    Some((place - common, place + rest))
}

pub(super) struct Listing {
    pub name: String,
    /// It says if the file is cut.
    pub note: &'static str,
    pub lines: Vec<String>,
}

impl Listing {
    pub fn all(files: &[SourceFile], texts: &Texts) -> Vec<Listing> {
        let listing = |file: &SourceFile| Listing {
            name: one_line(&file.name),
            note: if file.is_cut { texts.only_the_start } else { "" },
            lines: file.text.lines().map(printable).collect(),
        };
        files.iter().map(listing).collect()
    }
}

/// A line of a dialogue. One that only says that lines are left out has no speaker.
pub(super) struct Turn {
    pub speaker: &'static str,
    pub text: String,
    pub note: String,
}

impl Turn {
    pub fn all(dialogue: &Transcript, texts: &Texts) -> Vec<Turn> {
        let said = |line: &Line| Turn {
            speaker: match line.speaker {
                Speaker::Jury => texts.jury,
                Speaker::Solution => texts.program,
            },
            text: printable_bytes(line.bytes.trim_ascii_end()),
            note: if line.is_cut { texts.only_the_start.into() } else { String::new() },
        };
        let gap = |note: String| Turn { speaker: "", text: String::new(), note };
        let mut turns: Vec<Turn> = dialogue.first.iter().map(said).collect();
        if turns.is_empty() {
            turns.push(gap(texts.nothing_said.into()));
        } else if dialogue.left_out > 0 {
            turns.push(gap((texts.lines_left_out)(dialogue.left_out)));
        }
        turns.extend(dialogue.last.iter().map(said));
        turns
    }
}

#[cfg(test)]
mod tests {
    use olymp_base::locale::Locale;

    use super::*;
    use crate::report::texts::texts;

    /// Each text has `|` at its first differing byte. The marked token comes back in brackets.
    fn marked(output: &str, answer: &str) -> String {
        let [output, answer] = [output, answer].map(|text| Preview {
            bytes: text.replace('|', "").into(),
            size: text.len() as u64 - 1,
            difference: text.find('|'),
            ..Preview::default()
        });
        let excerpt = Excerpt::of_file("", &output, Some(&answer), texts(Locale::En));
        format!("{}[{}]{}", excerpt.before, excerpt.marked, excerpt.after)
    }

    #[test]
    fn the_whole_differing_token_is_marked_and_no_other() {
        assert_eq!(marked("1 2 3|5 6", "1\r\n2\r\n3|4\r\n6"), "1 2 [35] 6");
        assert_eq!(marked("1\r\n|7\r\n", "1 |8"), "1\n[7]\n");
        assert_eq!(marked("1 12|", "1 12|3"), "1 [12]");
        assert_eq!(marked("1 2|", "1 2 |3"), "1 2[]");
        assert_eq!(marked("1 2 |3", "1 2|"), "1 2 [3]");
    }
}
