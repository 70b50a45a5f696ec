//! The phrase tables, which map the words of each language to meanings.

mod meaning;
mod parse;
mod pattern;

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

pub use meaning::Meaning;
use parse::Source;
pub use pattern::{ANY_WORD, CONSTANT, ELEMENT, FORMULA, Found, QUOTATION, Slot};
use pattern::{ANYTHING, Atom, KINDS, Node};

const COMMON: &str = include_str!("../../phrases/common.txt");

struct Language {
    /// A text with none of these letters is not in this language, so its table need not be built.
    letters: RangeInclusive<char>,
    table: LazyLock<Table>,
}

/// To add a language, add its file here. The first table also reads the formulas of unknown languages, and the
/// headings in `common.txt`, so it has every letter.
static LANGUAGES: [Language; 2] = [
    Language {
        letters: char::MIN..=char::MAX,
        table: LazyLock::new(|| Table::read(include_str!("../../phrases/english.txt"))),
    },
    Language {
        letters: 'Ё'..='ё',
        table: LazyLock::new(|| Table::read(include_str!("../../phrases/russian.txt"))),
    },
];

/// Fillers make up a fifth or more of the letters of a statement in their own language, and hardly any in another.
const LEAST_FILLER_PERCENT: usize = 10;
/// A text with fewer letters than this is a format box or a list of formulas, which needs no language.
const LEAST_LETTERS: usize = 30;
/// This many words are enough to tell the language.
const MOST_WORDS: usize = 300;

struct Phrase {
    meaning: usize,
    line: usize,
    nodes: Vec<Node>,
}

pub struct Table {
    words: HashMap<&'static str, Atom>,
    stems: Vec<(&'static str, Atom)>,
    endings: Vec<(&'static str, Atom)>,
    phrases: Vec<Phrase>,
    /// For each atom, the phrases that can start with it.
    by_first_atom: Vec<Vec<usize>>,
    spellings: Vec<(char, char)>,
    lookalikes: Vec<(char, char)>,
}

/// All the phrases that a sentence has.
pub struct Matches(Vec<Vec<Found>>);

impl Matches {
    /// They are in the order of the sentence, and do not overlap.
    pub fn of(&self, meaning: Meaning) -> &[Found] {
        &self.0[meaning as usize]
    }
}

/// The table of the text's language, if there is one.
pub fn table_for(text: &str) -> Option<&'static Table> {
    let words =
        text.split(|c: char| !c.is_alphabetic()).filter(|word| word.chars().count() > 1 || !word.is_ascii());
    let words: Vec<&str> = words.take(MOST_WORDS).collect();
    let letters: usize = words.iter().map(|word| word.chars().count()).sum();
    if letters < LEAST_LETTERS && words.iter().all(|word| word.is_ascii()) {
        return Some(first_table());
    }
    let known_letters = |table: &Table| -> usize {
        words.iter().filter(|word| table.means(word, Meaning::Filler)).map(|word| word.chars().count()).sum()
    };
    let scored = tables_for(text).map(|table| (known_letters(table), table));
    let (known, table) = scored.max_by_key(|(known, _)| *known)?;
    (100 * known >= LEAST_FILLER_PERCENT * letters).then_some(table)
}

/// The tables of the languages whose letters the text has.
pub fn tables_for(text: &str) -> impl Iterator<Item = &'static Table> {
    let has_letters = |language: &&Language| text.chars().any(|letter| language.letters.contains(&letter));
    LANGUAGES.iter().filter(has_letters).map(|language| &*language.table)
}

pub fn first_table() -> &'static Table {
    &LANGUAGES[0].table
}

/// Each alternative of a line is a phrase of its own, so that the longest of them wins.
fn alternatives(lines: Vec<Vec<Node>>) -> Vec<(usize, Vec<Node>)> {
    let mut phrases = Vec::new();
    for (line, nodes) in lines.into_iter().enumerate() {
        match &nodes[..] {
            [Node::Choice(choices)] => phrases.extend(choices.iter().map(|choice| (line, choice.clone()))),
            _ => phrases.push((line, nodes)),
        }
    }
    phrases
}

impl Table {
    /// Panics on a mistake in the table, which is a part of the program.
    fn read(text: &'static str) -> Table {
        let mut source = Source::default();
        for file in [COMMON, text] {
            source.read(file).expect("a phrase table is valid");
        }
        let mut by_first_atom = vec![Vec::new(); KINDS + source.atoms.len()];
        let mut phrases = Vec::new();
        for (meaning, name) in meaning::NAMES.iter().enumerate() {
            for (line, nodes) in alternatives(source.sections.remove(name).unwrap_or_default()) {
                let mut atoms = Vec::new();
                pattern::first_atoms(&nodes, &mut atoms);
                for atom in atoms {
                    if by_first_atom[atom].last() != Some(&phrases.len()) {
                        by_first_atom[atom].push(phrases.len());
                    }
                }
                phrases.push(Phrase { meaning, line, nodes });
            }
        }
        for name in source.sections.keys() {
            assert!(name.starts_with(char::is_lowercase), "a phrase table has the unknown meaning [{name}]");
        }
        let (mut stems, mut endings) = (Vec::new(), Vec::new());
        for (word, &atom) in source.atoms.iter().filter(|(word, _)| word.len() > 1) {
            stems.extend(word.strip_suffix('*').map(|stem| (stem, atom)));
            endings.extend(word.strip_prefix('*').map(|ending| (ending, atom)));
        }
        stems.sort_unstable();
        Table {
            words: source.atoms,
            stems,
            endings,
            phrases,
            by_first_atom,
            spellings: source.spellings,
            lookalikes: source.lookalikes,
        }
    }

    /// Whether the language is written in the letters that names have.
    pub fn is_in_latin(&self) -> bool {
        self.lookalikes.is_empty()
    }

    /// The Latin letter that looks like this one of the language.
    pub fn latin_lookalike(&self, letter: char) -> Option<char> {
        self.lookalikes.iter().find(|pair| pair.0 == letter).map(|pair| pair.1)
    }

    /// The letter of the language that looks like this Latin one.
    pub fn own_lookalike(&self, latin: char) -> Option<char> {
        self.lookalikes.iter().find(|pair| pair.1 == latin).map(|pair| pair.0)
    }

    /// The slot of a word, a sign or a number that is of these kinds.
    pub fn slot(&self, text: &str, kinds: &[Atom]) -> Slot {
        let mut text = text.to_lowercase();
        for &(letter, read_as) in &self.spellings {
            if text.contains(letter) {
                text = text.replace(letter, &read_as.to_string());
            }
        }
        let mut slot = Vec::with_capacity(KINDS);
        slot.extend(kinds);
        slot.push(ANYTHING);
        slot.extend(self.words.get(text.as_str()));
        if kinds == [ANY_WORD] {
            self.add_stems(&text, &mut slot);
            for &(ending, atom) in &self.endings {
                if text.ends_with(ending) {
                    slot.push(atom);
                }
            }
        }
        slot
    }

    /// Adds the stems that a word starts with, the shortest first.
    fn add_stems(&self, word: &str, slot: &mut Slot) {
        // The stems are sorted, so those with the same first letter as the word stand together.
        let initial = &word[..word.chars().next().map_or(0, char::len_utf8)];
        let first = self.stems.partition_point(|&(stem, _)| stem < initial);
        for &(stem, atom) in &self.stems[first..] {
            if word.starts_with(stem) {
                slot.push(atom);
            } else if stem > word {
                break;
            }
        }
    }

    /// Whether these words, with spaces between them, are exactly one phrase of this meaning.
    pub fn means(&self, words: &str, meaning: Meaning) -> bool {
        self.line_of(words, meaning).is_some()
    }

    /// If these words are exactly one phrase of this meaning, this is the line of its section that has the phrase.
    pub fn line_of(&self, words: &str, meaning: Meaning) -> Option<usize> {
        let first = self.slot(words.split(' ').next()?, &[ANY_WORD]);
        let mut slots: Vec<Slot> = Vec::new();
        for phrase in self.starting_with(&first).filter(|phrase| phrase.meaning == meaning as usize) {
            // Most words start no phrase of this meaning, so the other words are looked up only now.
            if slots.is_empty() {
                slots.push(first.clone());
                slots.extend(words.split(' ').skip(1).map(|word| self.slot(word, &[ANY_WORD])));
            }
            if pattern::matches_all(&phrase.nodes, &slots) {
                return Some(phrase.line);
            }
        }
        None
    }

    /// Of the phrases of one meaning that overlap, the first is kept, and of those that start together, the longest.
    pub fn matches(&self, slots: &[Slot]) -> Matches {
        let mut all: Vec<Vec<Found>> = vec![Vec::new(); meaning::NAMES.len()];
        for (start, slot) in slots.iter().enumerate() {
            for phrase in self.starting_with(slot) {
                let found = &mut all[phrase.meaning];
                if found.last().is_some_and(|last| last.start < start && start < last.end) {
                    continue;
                }
                let Some((end, places)) = pattern::match_at(&phrase.nodes, slots, start) else { continue };
                found.pop_if(|last| last.start == start && last.end < end);
                if found.last().is_none_or(|last| last.start < start) {
                    found.push(Found { start, end, places, line: phrase.line });
                }
            }
        }
        Matches(all)
    }

    fn starting_with(&self, slot: &Slot) -> impl Iterator<Item = &Phrase> {
        slot.iter().flat_map(|&atom| &self.by_first_atom[atom]).map(|&phrase| &self.phrases[phrase])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn places(table: &'static str, sentence: &str) -> Vec<Vec<usize>> {
        let table = Table::read(table);
        let slots: Vec<Slot> = sentence.split(' ').map(|word| table.slot(word, &[ANY_WORD])).collect();
        table.matches(&slots).of(Meaning::Distinct).iter().map(|found| found.places.clone()).collect()
    }

    #[test]
    fn stems_and_endings_match_in_any_script_and_case() {
        assert_eq!(places("[Distinct]\nразличн* *ла", "все Различные числа"), [[1, 2]]);
    }

    #[test]
    fn a_gap_is_bounded_and_its_words_are_not_matched() {
        let table = "[some]\nall | both\n[Distinct]\n<some> ~2 differ !rarely";
        assert_eq!(places(table, "both of them differ"), [[0, 3]]);
        assert!(places(table, "all three of them differ").is_empty());
        assert!(places(table, "all differ rarely").is_empty());
    }

    #[test]
    fn the_longest_phrase_at_a_place_wins() {
        assert_eq!(places("[Distinct]\nvery\nvery+ odd?", "very very odd very"), [vec![0, 1, 2], vec![3]]);
    }
}
