//! Lists the names that the input section introduces, in its order.

use super::relations::Relation;
use super::sentence::{Piece, Section, Sentence};
use super::term::{Part, Term};
use super::tokens::Name;
use crate::phrases::Meaning;

const MOST_MENTIONS: usize = 48;

/// A list that is written as `a_1, ..., a_n`.
#[derive(Clone)]
pub struct Run {
    base: String,
    /// These are the subscripts of its first and its last element.
    pub first: String,
    pub last: String,
}

/// What the statement says of one name.
#[derive(Clone, Default)]
pub struct Mention {
    pub key: String,
    pub base: String,
    pub sentence: usize,
    /// This is equal for names that seem to share a line of the input.
    pub line: usize,
    /// Whether it stands in the prose, and not only in a comparison.
    pub is_declared: bool,
    pub is_indexed: bool,
    pub is_called_word: bool,
    pub run: Option<Run>,
    pub is_bounded: bool,
    pub least: Option<f64>,
    pub most: Option<f64>,
}

impl Mention {
    /// Whether it is a number that may not fit in 64 bits, and so must be read as a word.
    pub fn is_too_long(&self) -> bool {
        self.most.is_some_and(|most| most > i64::MAX as f64)
    }

    /// Whether its run is along a row of a table, as that of `a_{1,1}, ..., a_{1,m}` is.
    pub fn is_table(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.first.contains(',') || run.first == "11")
    }
}

pub fn mentions(sentences: &[Sentence], relations: &[Relation]) -> Vec<Mention> {
    let input = || sentences.iter().take_while(|sentence| sentence.section == Section::Input);
    let runs = runs(input());
    let (mut found, mut line): (Vec<Mention>, usize) = (Vec::new(), 0);
    for (number, sentence) in input().enumerate() {
        line += usize::from(!sentence.has_words());
        for (place, piece) in sentence.pieces.iter().enumerate() {
            let (name, is_size) = match piece {
                Piece::Word(_) if sentence.is_in(place, Meaning::NextLine) => {
                    line += 1;
                    continue;
                }
                Piece::Term(_) if is_in_set(sentence, place) => continue,
                Piece::Term(term) => match &term.parts[..] {
                    [Part::Name(name)] => (name, false),
                    [Part::Size(name)] => (name, true),
                    // A word spelled out as `s_1s_2...s_n` reads as a product.
                    [Part::Name(name), ..] if name.subscript.starts_with('1') => (name, false),
                    _ => continue,
                },
                _ => continue,
            };
            // A paste has lost the quotes of `either R, G or B`.
            let is_bounded = || {
                relations.iter().any(|one| one.left.name() == Some(name) || one.right.name() == Some(name))
            };
            if name.subscript.is_empty() && sentence.is_in(place, Meaning::ListedCharacters) && !is_bounded()
            {
                continue;
            }
            if is_total(sentences, name) {
                continue;
            }
            let run = runs.iter().find(|run| run.base == name.base && !name.subscript.is_empty());
            let key = if run.is_some() { name.base.clone() } else { name.key() };
            let is_declared = !is_size && !is_compared(&sentence.pieces, place);
            if let Some(known) = found.iter_mut().find(|known| known.key == key) {
                known.is_declared |= is_declared;
                known.is_indexed |= name.is_indexed();
                continue;
            }
            // `x_i` after `x_1` and `x_2` speaks of those, and `a_{i+1}` is no new name.
            let is_family = name.is_indexed() && found.iter().any(|known| known.base == name.base);
            let is_element = run.is_none() && name.subscript.contains(['+', '-']);
            let is_factor = |letter: char| found.iter().any(|known| known.key == letter.to_string());
            let is_product = name.subscript.is_empty() && key.len() == 2 && key.chars().all(is_factor);
            let is_character =
                !is_declared && found.iter().any(|known| known.is_called_word && known.key == name.base);
            if is_character || is_family || is_element || is_product || found.len() >= MOST_MENTIONS {
                continue;
            }
            found.push(Mention {
                key,
                base: name.base.clone(),
                sentence: number,
                line,
                is_declared,
                is_indexed: name.is_indexed() || run.is_some(),
                is_called_word: sentence.is_in(place, Meaning::CalledWord),
                run: run.cloned(),
                ..Mention::default()
            });
        }
    }
    for mention in &mut found {
        bound(mention, relations);
        // In `1 <= a <= 9 or a = -1`, a value may be below the bound.
        if sentences.iter().any(|sentence| has_alternatives(sentence, &mention.base)) {
            mention.least = None;
        }
    }
    found
}

/// The names in each form of query count as mentioned at the end of the input section.
pub fn query_mentions(
    queries: &[(String, Vec<Name>)],
    sentences: &[Sentence],
    relations: &[Relation],
) -> Vec<(String, Vec<Mention>)> {
    let sentence = sentences.partition_point(|sentence| sentence.section == Section::Input).saturating_sub(1);
    let mention_of = |name: &Name| {
        let mut mention =
            Mention { key: name.key(), base: name.base.clone(), sentence, ..Mention::default() };
        bound(&mut mention, relations);
        mention
    };
    queries.iter().map(|(tag, names)| (tag.clone(), names.iter().map(mention_of).collect())).collect()
}

fn has_alternatives(sentence: &Sentence, base: &str) -> bool {
    let phrases = sentence.find(Meaning::Alternatives).iter().filter(|_| sentence.is_rule());
    phrases.flat_map(|found| sentence.terms_in(found)).flat_map(Term::names).any(|name| name.base == base)
}

/// Whether the name stands for a sum over the test cases, and so is not read.
fn is_total(sentences: &[Sentence], name: &Name) -> bool {
    sentences.iter().any(|sentence| {
        let mut totals = sentence.find(Meaning::NamedTotal).iter();
        totals.any(|found| sentence.terms_in(found).next().and_then(Term::name) == Some(name))
    })
}

/// Notes the constant bounds that the input section or the constraints give.
fn bound(mention: &mut Mention, relations: &[Relation]) {
    let (key, base) = (mention.key.clone(), mention.base.clone());
    let is_meant = |name: &Name| name.key() == key || name.is_indexed() && name.base == base;
    let is_it = |term: &Term| term.name().is_some_and(is_meant);
    for relation in relations.iter().filter(|relation| relation.is_rule) {
        mention.is_bounded |= relation.names().any(is_meant);
        if relation.sign.is_order() && is_it(&relation.left) {
            // In `a <= b <= 10^100`, both are too long for arithmetic.
            let above = relations.iter().find(|next| next.left == relation.right);
            let huge = above.and_then(|next| next.right.value).filter(|&value| value > 1e19);
            mention.most = mention.most.or(relation.right.value).or(huge);
        }
        if relation.sign.is_order() && is_it(&relation.right) {
            mention.least = mention.least.or(relation.left.value);
        }
    }
}

/// The letters of `{L, R}` are characters, and not names.
fn is_in_set(sentence: &Sentence, place: usize) -> bool {
    let list = sentence.phrase_at(place, Meaning::ListedCharacters);
    list.is_some_and(|list| sentence.pieces[list.start..place].iter().any(|piece| piece.is_sign("{")))
}

/// Whether the term at `place` is in a list that touches a sign of comparison.
fn is_compared(pieces: &[Piece], place: usize) -> bool {
    let ends = |piece: &&Piece| !matches!(piece, Piece::Term(_)) && !piece.is_sign(",");
    let sides = [pieces[..place].iter().rev().find(ends), pieces[place..].iter().find(ends)];
    sides
        .into_iter()
        .any(|side| matches!(side, Some(Piece::Sign(sign)) if sign.starts_with(['<', '>', '=', '!'])))
}

fn runs<'a>(sentences: impl Iterator<Item = &'a Sentence>) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    // These are the names so far that may start a run, and those with no subscript, which may count one.
    let (mut firsts, mut singles): (Vec<&Name>, Vec<&Name>) = (Vec::new(), Vec::new());
    let mut follows_dots = false;
    for piece in sentences.flat_map(|sentence| &sentence.pieces) {
        let Piece::Term(term) = piece else {
            follows_dots = piece.is_sign("...") || follows_dots && !matches!(piece, Piece::Word(_));
            continue;
        };
        singles.extend(term.names().filter(|name| name.subscript.is_empty()));
        for name in term.names().filter(|name| !name.subscript.is_empty()) {
            let Some(first) = firsts.iter().find(|first| first.base == name.base) else {
                let is_first = name.subscript.starts_with(['0', '1', '2']) || name.subscript.ends_with('1');
                if is_first && firsts.len() < MOST_MENTIONS {
                    firsts.push(name);
                }
                continue;
            };
            // In `x_1` and `x_A` the letter is a label, since no count of that name came before.
            let has_letter = name.subscript.contains(|c: char| c.is_alphabetic() && c != 'i' && c != 'j');
            let has_count = has_letter && singles.iter().any(|single| name.subscript.contains(&single.base));
            if (has_count || follows_dots) && runs.iter().all(|run| run.base != name.base) {
                runs.push(run_between(first, name));
            }
        }
    }
    runs
}

fn run_between(first: &Name, last: &Name) -> Run {
    // Of `a_{1,W}`, `a_{1W}` and `a_{1,L_1}`, the count is `W` or `L`.
    let count = last.subscript.rsplit(',').next().unwrap_or_default().trim_end_matches("_1");
    let count = count.strip_prefix('1').filter(|_| first.subscript == "11").unwrap_or(count);
    Run { base: first.base.clone(), first: first.subscript.clone(), last: count.into() }
}
