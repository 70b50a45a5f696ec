//! Reads a statement, without looking at any input.
//!
//! First the markup or the paste becomes plain text. Then the text is cut into sentences of words and formulas. Last,
//! the phrase table of the language gives meanings to the words. Formulas and format boxes need no language.

mod glyphs;
mod layout;
mod limits;
mod lookalikes;
mod markup;
mod mentions;
mod paste;
mod relations;
mod sections;
mod sentence;
mod site;
mod subtasks;
mod term;
mod tokens;

pub use layout::{Layout, count_in, normalised_count, queries};
pub use limits::{Limit, Side, limits};
pub use mentions::Mention;
pub use paste::Ambiguity;
pub use relations::{Relation, Sign};
pub use sentence::{Piece, Section, Sentence};
pub use term::{Part, Term};
pub use tokens::Name;

use crate::pattern::pattern;
use crate::phrases::{self, Meaning, Table};
use tokens::Vocabulary;

const LONGEST: usize = 200_000;
const MOST_RELATIONS: usize = 200;

pub struct Statement {
    /// The sentences are in the order of [`Section`], so those of the input section come first.
    pub sentences: Vec<Sentence>,
    /// The table of its language, or `None` if olymp does not read that.
    pub table: Option<&'static Table>,
    pub relations: Vec<Relation>,
    pub mentions: Vec<Mention>,
    /// The first word of each kind of query, and the names after it. The legend may have introduced them.
    pub query_mentions: Vec<(String, Vec<Mention>)>,
    pub layout: Layout,
    /// The flattened formulas that could also be read in another way.
    pub ambiguities: Vec<Ambiguity>,
}

/// A statement without its markup. All the readings of the statement start from this text.
pub struct PlainText {
    text: String,
    exponents: paste::Exponents,
}

impl PlainText {
    pub fn of(statement: &str) -> PlainText {
        let (text, exponents) = paste::restored(&statement.chars().take(LONGEST).collect::<String>());
        PlainText { text: site::without_site_text(&markup::plain(&text)), exponents }
    }
}

impl Statement {
    pub fn read(text: &str) -> Statement {
        Statement::read_flipped(&PlainText::of(text), &[])
    }

    /// Gives the less likely reading to the flattened formulas that are in `flipped`.
    pub fn read_flipped(plain: &PlainText, flipped: &[String]) -> Statement {
        let (text, ambiguities) = paste::with_powers(&plain.text, plain.exponents, flipped);
        Statement { ambiguities, ..Statement::with_distinct_names(&text) }
    }

    /// Reads a plain text. Where `w` and `w_i` are two things, the second is renamed to `ww_i`.
    fn with_distinct_names(text: &str) -> Statement {
        let table = phrases::table_for(text);
        let text = &lookalikes::in_own_scripts(text, table.unwrap_or_else(phrases::first_table));
        let statement = Statement::of_plain(text, table);
        let letters = statement.letters_used_twice();
        if letters.is_empty() {
            return statement;
        }
        let text = pattern!(r"\b([A-Za-z])_").replace_all(text, |found: &regex_lite::Captures| {
            format!("{}_", found[1].repeat(if letters.contains(&&found[1]) { 2 } else { 1 }))
        });
        Statement::of_plain(&text, table)
    }

    /// A statement that says only that the first line counts the test cases.
    pub fn of_test_cases() -> Statement {
        let mut statement = Statement::read("t");
        statement.layout.has_cases = true;
        statement
    }

    /// Finds the letters that are bounded both alone and with an index. Then `w` and `w_i` need different names.
    fn letters_used_twice(&self) -> Vec<&str> {
        let in_input = self.relations.iter().filter(|relation| relation.sentence < self.input_length());
        let sides = in_input.flat_map(|relation| [&relation.left, &relation.right]);
        let names: Vec<&Name> = sides.filter_map(Term::name).collect();
        let has_list = |base: &str| names.iter().any(|name| name.base == base && name.is_indexed());
        let alone = names.iter().filter(|name| name.subscript.is_empty() && has_list(&name.base));
        alone.map(|name| name.base.as_str()).collect()
    }

    fn of_plain(text: &str, table: Option<&'static Table>) -> Statement {
        let vocabulary = Vocabulary::new(text, table.unwrap_or_else(phrases::first_table));
        let sentences = sections::sentences(text, &vocabulary);
        let mut relations = Vec::new();
        for (number, sentence) in sentences.iter().enumerate() {
            if sentence.section == Section::Legend || sentence.is_rule() {
                relations.extend(relations::relations(sentence, number));
            }
        }
        relations.truncate(MOST_RELATIONS);
        relations.extend(subtasks::loosest(&sentences, &relations).into_iter().take(MOST_RELATIONS));
        let mentions = mentions::mentions(&sentences, &relations);
        let story = sentences.partition_point(|sentence| sentence.section <= Section::Legend);
        let layout = layout::layout(&sentences[..story]);
        let query_mentions = mentions::query_mentions(&layout.queries, &sentences, &relations);
        Statement { sentences, table, relations, mentions, query_mentions, layout, ambiguities: Vec::new() }
    }

    /// How many sentences the input section has.
    pub fn input_length(&self) -> usize {
        self.sentences.iter().take_while(|sentence| sentence.section == Section::Input).count()
    }

    /// How many sentences the input section and the constraints have.
    pub fn rules_length(&self) -> usize {
        self.sentences.iter().take_while(|sentence| sentence.section.has_rules()).count()
    }

    /// The sentences of the input section, the constraints and the legend.
    pub fn story(&self) -> &[Sentence] {
        &self.sentences[..self.sentences.partition_point(|sentence| sentence.section <= Section::Legend)]
    }

    /// The sentences that may say which inputs are legal, each with its number.
    pub fn rules(&self) -> impl Iterator<Item = (usize, &Sentence)> {
        self.sentences.iter().enumerate().filter(|(_, sentence)| sentence.is_rule())
    }

    pub fn says(&self, meaning: Meaning) -> bool {
        self.story().iter().any(|sentence| sentence.says(meaning))
    }

    /// Whether these are a few words of the statement's own prose.
    pub fn uses_all(&self, words: &[String]) -> bool {
        let pieces = self.story().iter().flat_map(|sentence| &sentence.pieces);
        (1..=6).contains(&words.len())
            && words
                .iter()
                .all(|word| pieces.clone().any(|piece| matches!(piece, Piece::Word(used) if used == word)))
    }
}
