//! The prompts in a Python program's `input("...")`, which go to standard output and so spoil its answer.

use std::path::Path;

use olymp_base::{files, source_text};
use regex_lite::Regex;

/// A prompt comes before the program has read its input, so it is near the start of the output.
const SEARCHED_BYTES: u64 = 64 << 10;
/// Comments and other strings are matched too, so that nothing inside them is taken for a call. A group holds the
/// start of a prompt, up to its first escape or field.
const PROMPT: &str = r#"(?s)#[^\n]*|""".*?"""|'''.*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\binput\s*\(\s*[fru]?(?:"(?:\\n)*([^"\\{\n]*)(?:\\.|[^"\\\n])*"|'(?:\\n)*([^'\\{\n]*)(?:\\.|[^'\\\n])*')"#;

#[derive(Clone, Default)]
pub struct Prompts(Vec<String>);

impl Prompts {
    pub(crate) fn in_python(source: &[u8]) -> Prompts {
        Prompts::in_text(&source_text::decode(source))
    }

    fn in_text(text: &str) -> Prompts {
        let mut prompts = Vec::new();
        // Most programs have no prompt, and need no pattern to be compiled.
        let may_have_prompt = text.split("input").skip(1).any(|after| !after.starts_with("()"));
        if may_have_prompt && let Ok(pattern) = Regex::new(PROMPT) {
            for found in pattern.captures_iter(text) {
                let prompt = found.get(1).or(found.get(2)).map_or("", |prompt| prompt.as_str());
                // Spaces alone do no harm.
                if !prompt.trim().is_empty() {
                    prompts.push(prompt.into());
                }
            }
        }
        Prompts(prompts)
    }

    /// Whether the output has a prompt more often than the answer has the same text.
    pub fn are_in(&self, output: &str, answer: &str) -> bool {
        self.0.iter().any(|prompt| output.matches(prompt).count() > answer.matches(prompt.trim()).count())
    }

    pub(crate) fn are_in_file(&self, output: &Path, answer: Option<&Path>) -> bool {
        let start = |file| String::from_utf8_lossy(&files::read_start(file, SEARCHED_BYTES)).into_owned();
        !self.0.is_empty() && self.are_in(&start(output), &answer.map(start).unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_text_in_a_call_is_a_prompt() {
        let source = "a = int(input('Введите a: '))  # input('no')\nb = input ( f\"\\nb{a}=\")\n\
                      print(\"input('no')\", input(), input(' '))\n";
        assert_eq!(Prompts::in_text(source).0, ["Введите a: ", "b"]);
    }

    #[test]
    fn a_text_that_the_answer_has_too_is_no_evidence() {
        let prompts = Prompts::in_text("input('n? ')");
        assert!(prompts.are_in("n? 5", "5"));
        assert!(!prompts.are_in("4", "5") && !prompts.are_in("n? 4", "n?\n5"));
    }
}
