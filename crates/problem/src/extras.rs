//! What a problem has for people to read, and that changes no verdict: credits, titles, attachments and dialogues.

use std::collections::BTreeMap;

use crate::content::Content;

#[derive(Clone, Default)]
pub struct Extras {
    pub licence: Option<String>,
    pub rights_owner: Option<String>,
    pub authors: Vec<String>,
    /// The other people, by Kattis's name for their role, such as `testers` or `translators/sv`.
    pub helpers: BTreeMap<String, Vec<String>>,
    pub keywords: Vec<String>,
    /// The problem must not be published before this date.
    pub embargo: Option<String>,
    /// The titles that the settings state, by the locale of their statement.
    pub titles: BTreeMap<String, String>,
    /// This is the statement of a problem that has it only as a PDF.
    pub only_pdf: Option<Content>,
    /// Contestants may download these files. Each name is relative, with `/` between its parts.
    pub attachments: Vec<(String, Content)>,
    /// Contestants see these in place of the samples of an interactive problem.
    pub dialogues: Vec<Dialogue>,
    /// These are the names of what the package has for people and olymp does not read. An export warns of them.
    pub unread: Vec<String>,
}

/// What the jury and a solution say to each other on one sample.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dialogue {
    /// This is the last part of its sample's name. A dialogue may also have no sample.
    pub name: String,
    /// The jury's lines and the solution's lines, for a statement with two columns.
    pub jury: String,
    pub solution: String,
    /// The text of an `.interaction` file, in which a line of the jury starts with `<` and a line of the solution
    /// with `>`. It is `None` if the order of the lines is not known.
    pub turns: Option<String>,
}

impl Dialogue {
    /// Reads an `.interaction` file. Each column gets a blank line where the other side speaks.
    pub fn of_turns(name: &str, turns: &str) -> Dialogue {
        let mut dialogue = Dialogue { name: name.into(), ..Dialogue::default() };
        let mut clean = String::new();
        for line in turns.lines().filter(|line| !line.trim().is_empty()) {
            let (jury, solution) = match line.split_at_checked(1) {
                Some(("<", said)) => (said, ""),
                Some((">", said)) => ("", said),
                // A line of dashes parts two passes.
                _ => (line, line),
            };
            dialogue.jury += &format!("{jury}\n");
            dialogue.solution += &format!("{solution}\n");
            clean += &format!("{line}\n");
        }
        Dialogue { turns: Some(clean), ..dialogue }
    }

    /// Reads two columns. They tell the order of the lines only if no row has text on both sides.
    pub fn of_columns(name: &str, jury: &str, solution: &str) -> Dialogue {
        let (left, right): (Vec<&str>, Vec<&str>) = (jury.lines().collect(), solution.lines().collect());
        let mut turns = String::new();
        let mut is_ordered = true;
        for row in 0..left.len().max(right.len()) {
            match [&left, &right].map(|column| column.get(row).map_or("", |line| line.trim_end())) {
                ["", ""] => {}
                [said, ""] => turns += &format!("<{said}\n"),
                ["", said] => turns += &format!(">{said}\n"),
                _ => is_ordered = false,
            }
        }
        let turns = is_ordered.then_some(turns);
        Dialogue { name: name.into(), jury: jury.into(), solution: solution.into(), turns }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dialogue_keeps_its_order_in_two_columns() {
        let dialogue = Dialogue::of_turns("1", "<10\r\n>? 5\r\n<less\r\n\r\n>! 3");
        assert_eq!(dialogue.turns.as_deref(), Some("<10\n>? 5\n<less\n>! 3\n"));
        assert_eq!((&*dialogue.jury, &*dialogue.solution), ("10\n\nless\n\n", "\n? 5\n\n! 3\n"));
        assert_eq!(Dialogue::of_columns("1", &dialogue.jury, &dialogue.solution), dialogue);
    }

    #[test]
    fn the_order_of_two_full_columns_is_not_guessed() {
        assert_eq!(Dialogue::of_columns("1", "10\nless\n", "? 5\n! 3\n").turns, None);
    }
}
