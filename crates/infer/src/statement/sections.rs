//! Cuts a plain statement into sentences, and tells which section each is in.

use super::sentence::{Section, Sentence, sort_by_section};
use super::subtasks;
use super::tokens::Vocabulary;
use crate::phrases::{Meaning, Table};

const MOST_SENTENCES: usize = 150;
const LONGEST_SENTENCE: usize = 1500;
const LONGEST_HEADING: usize = 60;
/// An editor wraps prose only after this many characters, so a shorter line was ended on purpose.
const SHORTEST_WRAPPED_LINE: usize = 51;

/// The headings, and the section that each opens. What follows another heading, such as a sample, is skipped.
const HEADINGS: [(Meaning, Option<Section>); 7] = [
    (Meaning::InputHeading, Some(Section::Input)),
    (Meaning::ConstraintsHeading, Some(Section::Constraints)),
    (Meaning::LegendHeading, Some(Section::Legend)),
    (Meaning::OutputHeading, Some(Section::Output)),
    (Meaning::NotesHeading, Some(Section::Notes)),
    (Meaning::SubtasksHeading, Some(Section::Subtasks)),
    (Meaning::OtherHeading, None),
];

/// The sentences are in the order of [`Section`].
pub fn sentences(text: &str, vocabulary: &Vocabulary) -> Vec<Sentence> {
    let mut texts: [String; 6] = Default::default();
    let mut current = Some(Section::Legend);
    for mut line in text.lines() {
        let (title, rest) = line.split_once(':').unwrap_or((line, ""));
        if let Some(section) = heading(title, vocabulary.table) {
            // A second input or output section repeats the first, or heads a sample.
            let is_repeated = |section: &Section| {
                matches!(section, Section::Input | Section::Output)
                    && !texts[*section as usize].trim().is_empty()
            };
            // "Note: ..." within a section is a part of it.
            if section != Some(Section::Notes) || rest.trim().is_empty() {
                current = section.filter(|section| !is_repeated(section));
            }
            // "Subtask 2" also starts a subtask.
            if section != Some(Section::Subtasks) {
                line = rest;
            }
        }
        if let Some(section) = current {
            append(&mut texts[section as usize], line.trim());
        }
    }
    let mut sentences = Vec::new();
    for section in HEADINGS.iter().filter_map(|heading| heading.1) {
        let parts = split(&texts[section as usize]);
        sentences.extend(parts.iter().map(|part| Sentence::new(section, part, vocabulary)));
    }
    subtasks::set_apart(&mut sentences);
    if texts[Section::Input as usize].trim().is_empty() {
        find_input_in_legend(&mut sentences);
    }
    sentences
}

fn heading(title: &str, table: &Table) -> Option<Option<Section>> {
    let words = title.trim_matches(|c: char| "#=*-".contains(c) || c.is_whitespace());
    let words = words.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
    if words.is_empty() || words.chars().count() > LONGEST_HEADING {
        return None;
    }
    HEADINGS.iter().find(|heading| table.means(words, heading.0)).map(|heading| heading.1)
}

/// With no heading, the input's description is the end of the legend, or else all of it.
fn find_input_in_legend(sentences: &mut [Sentence]) {
    let mut legend: Vec<_> =
        sentences.iter_mut().filter(|sentence| sentence.section == Section::Legend).collect();
    let start = legend.iter().position(|sentence| sentence.says(Meaning::InputStart)).unwrap_or(0);
    for sentence in &mut legend[start..] {
        sentence.section = Section::Input;
    }
    sort_by_section(sentences);
}

/// Joins lines of wrapped prose, and keeps those of lists and format boxes apart.
fn append(text: &mut String, line: &str) {
    let item = ["- ", "* ", "• "].into_iter().find_map(|bullet| line.strip_prefix(bullet));
    let is_word = |word: &str| word.chars().count() > 2 && word.chars().all(char::is_lowercase);
    let has_words = |line: &str| line.split(' ').any(|word| is_word(word.trim_end_matches(['.', ','])));
    let previous = text.rsplit('\n').next().unwrap_or("");
    let is_wrapped = item.is_none()
        && (SHORTEST_WRAPPED_LINE..LONGEST_SENTENCE).contains(&previous.chars().count())
        && has_words(previous);
    let is_in_brackets = previous.matches('(').count() > previous.matches(')').count();
    text.push(if is_wrapped && (has_words(line) || is_in_brackets) { ' ' } else { '\n' });
    text.push_str(item.unwrap_or(line));
}

fn split(text: &str) -> Vec<String> {
    let mut parts = Vec::new();
    for line in text.lines() {
        let mut start = 0;
        for (place, _) in line.match_indices(' ') {
            let (before, after) = (&line[start..place], line[place..].trim_start());
            let ends = before.ends_with(['.', '!', '?']) && !before.ends_with("..");
            if ends && after.starts_with(char::is_uppercase) {
                parts.push(before);
                start = place;
            }
        }
        parts.push(&line[start..]);
    }
    let parts = parts.into_iter().map(str::trim).filter(|part| !part.is_empty()).take(MOST_SENTENCES);
    parts.map(|part| part.chars().take(LONGEST_SENTENCE).collect()).collect()
}
