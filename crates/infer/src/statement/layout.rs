//! What a statement says of the input's layout: how many lines and values, test cases and kinds of query.

use super::sentence::{Piece, Sentence};
use super::term::Term;
use super::tokens::Name;
use crate::pattern::pattern;
use crate::phrases::{Found, Meaning};

const MOST_QUERIES: usize = 8;
const MOST_NAMES_IN_QUERY: usize = 8;

/// The counts are written as by [`normalised_count`].
#[derive(Default)]
pub struct Layout {
    pub rows: Vec<String>,
    pub values: Vec<String>,
    pub lengths: Vec<String>,
    pub has_cases: bool,
    /// An empty line stands before each test case.
    pub has_blank_lines: bool,
    /// Each kind of query: its tag, and the names after it.
    pub queries: Vec<(String, Vec<Name>)>,
}

/// Gives one spelling to `2n`, `2 * n` and `(2·n)`.
pub fn normalised_count(count: &str) -> String {
    count.replace([' ', '*', '(', ')'], "")
}

/// The count that a phrase such as "n lines" gives.
pub fn count_in(sentence: &Sentence, found: &Found) -> Option<String> {
    Some(normalised_count(&sentence.number_in(found)?.with_keys()))
}

pub fn layout(sentences: &[Sentence]) -> Layout {
    let mut layout = Layout::default();
    for sentence in sentences {
        let counts = |meaning| sentence.find(meaning).iter().filter_map(|found| count_in(sentence, found));
        layout.lengths.extend(counts(Meaning::Length));
        if !sentence.section.has_rules() {
            continue;
        }
        layout.rows.extend(counts(Meaning::RowCount));
        // The last row of a table in a format box starts with `a_{H,1}`.
        let subscripts = sentence.terms().flat_map(Term::names).map(|name| &name.subscript);
        let last_rows =
            subscripts.filter_map(|place| pattern!(r"^([A-Za-hk-z](?:-1)?),?[1A-Z]$").captures(place));
        layout.rows.extend(last_rows.map(|found| found[1].to_string()));
        layout.values.extend(counts(Meaning::ValueCount));
        layout.has_blank_lines |= sentence.says(Meaning::BlankLine);
        layout.has_cases |= sentence.says(Meaning::TestCases);
    }
    for sentence in sentences {
        for (tag, names) in queries(sentence) {
            if layout.queries.len() < MOST_QUERIES && layout.queries.iter().all(|(known, _)| *known != tag) {
                layout.queries.push((tag, names));
            }
        }
    }
    layout
}

/// Forms such as `1 l r`, `"add x"` and "if the type is 1, two integers l and r follow".
pub fn queries(sentence: &Sentence) -> Vec<(String, Vec<Name>)> {
    let mut found = Vec::new();
    for phrase in sentence.find(Meaning::QueryForm) {
        let tag = sentence.terms_in(phrase).find_map(Term::constant);
        let names = sentence.terms_in(phrase).filter_map(Term::name).cloned().collect();
        found.extend(tag.map(|tag| (tag, names)));
    }
    for (place, piece) in sentence.pieces.iter().enumerate() {
        let name = |piece: &Piece| if let Piece::Term(term) = piece { term.name().cloned() } else { None };
        let names: Vec<Name> =
            sentence.pieces[place + 1..].iter().map_while(name).take(MOST_NAMES_IN_QUERY).collect();

        let is_quoted = place > 0 && sentence.pieces[place - 1].is_sign("\"");
        let is_listed =
            place == 0 && matches!(sentence.pieces.get(1), Some(Piece::Sign(sign)) if ":—-".contains(sign));
        let is_closed =
            !matches!(sentence.pieces.get(place + 1 + names.len()), Some(Piece::Word(_))) || place == 0;
        let tag = match piece {
            Piece::Term(term) if term.value.is_some_and(|value| (0.0..10.0).contains(&value)) => {
                let is_form = is_closed && !names.is_empty() || is_listed;
                term.constant().filter(|tag| is_form && tag.len() == 1)
            }
            Piece::Term(term) if is_quoted && !names.is_empty() => term.name().map(Name::key),
            Piece::Word(tag) | Piece::Sign(tag) if is_quoted && is_closed && !names.is_empty() => {
                Some(tag.clone())
            }
            Piece::Quoted(tag) if is_listed || place == 0 && !names.is_empty() => Some(tag.clone()),
            _ => None,
        };
        let is_plain = |tag: &String| tag.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'"');
        found.extend(tag.filter(is_plain).map(|tag| (tag, names)));
    }
    found
}
