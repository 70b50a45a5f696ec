//! Reads what a statement says about which outputs are right.

use crate::pattern::pattern;

/// Each `String` in an `Option` is the sentence that says so.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OutputRules {
    pub several_answers: Option<String>,
    pub tolerance: Option<(f64, String)>,
    pub any_case: Option<String>,
    /// The outputs that mean "there is no answer", such as `-1` and `NO`.
    pub no_answer: Vec<String>,
    /// The statement is in a language that olymp does not read.
    pub is_unread: bool,
}

pub fn output_rules(statement: &str) -> OutputRules {
    let find = |pattern: &regex_lite::Regex| Some(pattern.find(statement)?.as_str().trim().to_string());
    let foreign = statement.chars().filter(|letter| letter.is_alphabetic() && !letter.is_ascii()).count();
    OutputRules {
        several_answers: find(pattern!(
            r"[^.>\n]*(?:(?:rint|utput) any|any of them|in any order)[^.<\n]*\.?"
        )),
        any_case: find(pattern!(r"[^.>\n]*in any case[^.<\n]*\.?")),
        is_unread: foreign > statement.chars().filter(char::is_ascii_alphabetic).count(),
        ..OutputRules::default()
    }
}
