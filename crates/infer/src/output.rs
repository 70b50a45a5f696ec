//! Reads what a statement says about which outputs are right.

use crate::phrases::{Found, Meaning};
use crate::statement::{Piece, Section, Sentence, Statement};

/// A longer text in quotes is a part of the story, and not an output.
const LONGEST_MARKER: usize = 30;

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
    let statement = Statement::read(statement);
    let Some(table) = statement.table else {
        return OutputRules { is_unread: true, ..OutputRules::default() };
    };
    let all = &statement.sentences;
    let has_section = all.iter().any(|sentence| sentence.section == Section::Output);
    let output: Vec<&Sentence> =
        all.iter().filter(|one| one.section == Section::Output || !has_section).collect();
    let mut no_answer = Vec::new();
    for sentence in &output {
        for marker in markers(sentence, |text| table.means(text, Meaning::Refusal)) {
            if !no_answer.contains(&marker) {
                no_answer.push(marker);
            }
        }
    }
    let legend = all.iter().filter(|sentence| sentence.section == Section::Legend);
    OutputRules {
        several_answers: several_answers(all, &output, &no_answer).map(|sentence| sentence.text.clone()),
        tolerance: output
            .iter()
            .copied()
            .chain(legend)
            .find_map(|one| Some((tolerance(one)?, one.text.clone()))),
        any_case: output.iter().find(|one| one.says(Meaning::AnyCase)).map(|sentence| sentence.text.clone()),
        no_answer,
        is_unread: false,
    }
}

/// A miss here blames a right solution, and a false hit only costs a proof, so a weak sign is enough.
fn several_answers<'a>(
    all: &'a [Sentence],
    output: &[&'a Sentence],
    no_answer: &[String],
) -> Option<&'a Sentence> {
    let picks_one = |sentence: &Sentence| sentence.says(Meaning::TieBreak);
    let allows = |sentence: &Sentence, meaning| {
        let is_of_case = |found: &Found| {
            found.places.iter().any(|&place| sentence.phrase_at(place, Meaning::AnyCase).is_some())
        };
        sentence.find(meaning).iter().any(|found| !is_of_case(found))
    };
    let in_output = || output.iter().copied();
    let stated = in_output().chain(all).find(|sentence| allows(sentence, Meaning::AnyAnswer));
    let suggested =
        || in_output().find(|sentence| allows(sentence, Meaning::SeveralAnswers) && !picks_one(sentence));
    let is_picked = all.iter().any(|sentence| sentence.section >= Section::Legend && picks_one(sentence));
    let asks_for_object = |sentence: &&Sentence| {
        let is_one_number = sentence.says(Meaning::Optimum) && !sentence.says(Meaning::ValueCount);
        // A list that is printed only if it exists is something that was searched for.
        let is_named = |found: &Found| sentence.number_in(found).is_some_and(|count| count.value.is_none());
        let is_found_list = !no_answer.is_empty()
            && !sentence.says(Meaning::Optimum)
            && sentence.find(Meaning::ValueCount).iter().any(is_named);
        sentence.says(Meaning::Construction) && !is_one_number || is_found_list
    };
    stated.or_else(suggested).or_else(|| in_output().find(asks_for_object).filter(|_| !is_picked))
}

fn tolerance(sentence: &Sentence) -> Option<f64> {
    let small = sentence.terms().filter_map(|term| term.value).find(|&value| 0.0 < value && value < 1.0);
    let by_digits = || {
        let digits = sentence.number_in(sentence.find(Meaning::RightDecimals).first()?)?.value?;
        format!("1e-{digits}").parse().ok()
    };
    // Going through text undoes the rounding in `10^-6`.
    let stated = small
        .filter(|_| sentence.says(Meaning::Tolerance))
        .and_then(|small| format!("{small:.9e}").parse().ok());
    stated.or_else(by_digits)
}

/// The outputs of a sentence that mean "there is no answer".
fn markers(sentence: &Sentence, is_refusal: impl Fn(&str) -> bool) -> Vec<String> {
    let quoted = sentence.text.split('"').skip(1).step_by(2).filter(|text| text.len() <= LONGEST_MARKER);
    let capitals = sentence.pieces.iter().filter_map(|piece| match piece {
        Piece::Word(word) if word.chars().all(char::is_uppercase) => Some(word.as_str()),
        _ => None,
    });
    let named = quoted.chain(sentence.quotations()).chain(capitals);
    let mut markers: Vec<String> = named.filter(|text| is_refusal(text)).map(String::from).collect();
    let printed: Vec<String> =
        sentence.find(Meaning::Print).iter().filter_map(|verb| literal(sentence, verb.end)).collect();
    let has_none = sentence.says(Meaning::NoAnswer);
    let has_one_output = sentence.find(Meaning::Print).len() == 1
        && sentence.quotations().count() <= 1
        && !sentence.says(Meaning::Otherwise);
    for text in &printed {
        let is_usual = is_refusal(text) || text == "-1" && (has_none || sentence.says(Meaning::Otherwise));
        // "If there is no path, print 0" has one output, and it is the marker.
        if is_usual || has_none && has_one_output && markers.is_empty() {
            markers.push(text.clone());
        }
    }
    markers
}

/// The fixed output that stands at `place`: a quotation, a word with a capital, or numbers such as `0 0`.
fn literal(sentence: &Sentence, place: usize) -> Option<String> {
    let numbers: Vec<String> = (place..).map_while(|place| sentence.term_at(place)?.constant()).collect();
    let is_count = matches!(sentence.pieces.get(place + numbers.len()), Some(Piece::Word(_)))
        && [Meaning::ValueCount, Meaning::RowCount]
            .iter()
            .any(|&count| sentence.phrase_at(place, count).is_some());
    match sentence.pieces.get(place)? {
        Piece::Quoted(text) => Some(text.clone()),
        Piece::Word(word) if word.starts_with(char::is_uppercase) => Some(word.clone()),
        _ => (!numbers.is_empty() && !is_count).then(|| numbers.join(" ")),
    }
}
