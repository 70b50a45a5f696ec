//! Reads a statement, without looking at any input.

mod layout;
mod markup;
mod mentions;
mod relations;
mod sections;
mod sentence;
mod term;
mod tokens;

pub use layout::{Layout, squeezed};
pub use mentions::Mention;
pub use relations::Relation;
pub use sections::Section;
pub use sentence::Sentence;
pub use term::{Part, Term};
pub use tokens::Name;

use crate::pattern::pattern;
use sentence::Piece;

const LONGEST: usize = 200_000;
const MOST_RELATIONS: usize = 200;

pub struct Statement {
    /// Those of the input section, then the constraints, then the legend.
    pub sentences: Vec<Sentence>,
    pub relations: Vec<Relation>,
    pub mentions: Vec<Mention>,
    pub layout: Layout,
}

impl Statement {
    pub fn read(text: &str) -> Statement {
        let text = markup::plain(&text.chars().take(LONGEST).collect::<String>());
        let statement = Statement::of_plain(&text);
        let twins = statement.twins();
        if twins.is_empty() {
            return statement;
        }
        Statement::of_plain(&pattern!(r"\b([A-Za-z])_").replace_all(&text, |found: &regex_lite::Captures| {
            format!("{}_", found[1].repeat(if twins.contains(&&found[1]) { 2 } else { 1 }))
        }))
    }

    /// Letters that are bounded both alone and with an index. Then `w` and `w_i` need different names.
    fn twins(&self) -> Vec<&str> {
        let in_input = self.relations.iter().filter(|relation| relation.sentence < self.input_length());
        let sides = in_input.flat_map(|relation| [&relation.left, &relation.right]);
        let names: Vec<&Name> = sides.filter_map(Term::name).collect();
        let has_list = |base: &str| names.iter().any(|name| name.base == base && name.is_indexed());
        let alone = names.iter().filter(|name| name.subscript.is_empty() && has_list(&name.base));
        alone.map(|name| name.base.as_str()).collect()
    }

    fn of_plain(text: &str) -> Statement {
        let long_names = tokens::long_names(text);
        let parts = sections::sentences(text).into_iter();
        let sentences: Vec<_> =
            parts.map(|(section, text)| Sentence::new(section, text, &long_names)).collect();
        let relations =
            sentences.iter().zip(0..).flat_map(|(sentence, number)| relations::relations(sentence, number));
        let relations = relations::without_subtasks(relations.take(MOST_RELATIONS).collect(), &sentences);
        let mentions = mentions::mentions(&sentences, &relations);
        let layout = layout::layout(&sentences);
        Statement { sentences, relations, mentions, layout }
    }

    /// How many sentences the input section has.
    pub fn input_length(&self) -> usize {
        self.sentences.iter().take_while(|sentence| sentence.section == Section::Input).count()
    }

    /// How many sentences the input section and the constraints have.
    pub fn rules_length(&self) -> usize {
        self.sentences.iter().take_while(|sentence| sentence.section != Section::Legend).count()
    }

    /// Whether the outline of any sentence has this pattern.
    pub fn says(&self, pattern: &regex_lite::Regex) -> bool {
        self.sentences.iter().any(|sentence| pattern.is_match(&sentence.outline))
    }

    /// Whether these are a few words of the statement's own prose.
    pub fn uses_all(&self, words: &[String]) -> bool {
        let pieces = self.sentences.iter().flat_map(|sentence| &sentence.pieces);
        (1..=6).contains(&words.len())
            && words
                .iter()
                .all(|word| pieces.clone().any(|piece| matches!(piece, Piece::Word(used) if used == word)))
    }

    /// A mention of a name from a form of query, which the legend may have introduced.
    pub fn mention_of(&self, name: &Name) -> Mention {
        let mut mention = Mention { key: name.key(), base: name.base.clone(), ..Mention::default() };
        mentions::bound(&mut mention, &self.sentences, &self.relations);
        mention.sentence = self.input_length().saturating_sub(1);
        mention
    }
}
