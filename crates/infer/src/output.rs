//! Reads what a statement says about which outputs are right.

use crate::pattern::pattern;
use crate::phrases::{Found, Meaning};
use crate::statement::{Name, Piece, Section, Sentence, Statement, Term};

/// A longer text in quotes is a part of the story, and not an output.
const LONGEST_MARKER: usize = 30;
/// A larger number beside the word "error" is more likely to be a part of the story.
const LARGEST_TOLERANCE: f64 = 0.1;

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
    let may_be_output = |one: &Sentence| one.says(Meaning::Print) || !one.says(Meaning::DescribesLine);
    let is_output = |one: &&Sentence| one.section == Section::Output || !has_section && may_be_output(one);
    let output: Vec<&Sentence> = all.iter().filter(is_output).collect();
    let mut no_answer = Vec::new();
    for sentence in &output {
        for marker in markers(sentence, |text| table.means(text, Meaning::Refusal)) {
            if !no_answer.contains(&marker) {
                no_answer.push(marker);
            }
        }
    }
    // An error in the story may be that of a measurement.
    let legend = all.iter().filter(|one| one.section == Section::Legend && one.says(Meaning::Judging));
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
        let is_of_case =
            |found: &Found| found.places.iter().any(|&place| sentence.is_in(place, Meaning::AnyCase));
        sentence.find(meaning).iter().any(|found| !is_of_case(found))
    };
    let in_output = || output.iter().copied();
    if asks_only_for_measures(output) {
        // "The least cost after sorting in any order" is one number, whatever the story leaves free.
        let mut others = in_output().filter(|sentence| !sentence.says(Meaning::Measure));
        return others.find(|sentence| allows(sentence, Meaning::AnyAnswer));
    }
    let stated = in_output().chain(all).find(|sentence| allows(sentence, Meaning::AnyAnswer));
    let suggested =
        || in_output().find(|sentence| allows(sentence, Meaning::SeveralAnswers) && !picks_one(sentence));
    let is_picked = all.iter().any(|sentence| sentence.section >= Section::Legend && picks_one(sentence));
    let asks_for_object = |sentence: &&Sentence| {
        let is_one_number = sentence.says(Meaning::Optimum)
            && !sentence.says(Meaning::ValueCount)
            && !sentence.says(Meaning::RowCount);
        // A list that is printed only if it exists is something that was searched for.
        let is_named = |found: &Found| sentence.number_in(found).is_some_and(|count| count.value.is_none());
        let is_found_list = !no_answer.is_empty()
            && !sentence.says(Meaning::Optimum)
            && sentence.find(Meaning::ValueCount).iter().any(is_named);
        // The bounds of an index, as in "the j-th (1 <= j <= n)", are no choice.
        let is_of_index = |found: &Found| sentence.terms_in(found).filter_map(Term::name).any(Name::is_index);
        let is_built = sentence.find(Meaning::Construction).iter().any(|found| !is_of_index(found));
        let is_about_output = sentence.section == Section::Output || sentence.says(Meaning::Print);
        is_about_output && (is_built && !is_one_number || is_found_list)
    };
    stated.or_else(suggested).or_else(|| in_output().find(asks_for_object).filter(|_| !is_picked))
}

/// Whether all that is printed is a count or a best value.
fn asks_only_for_measures(output: &[&Sentence]) -> bool {
    let is_measure = |sentence: &Sentence| {
        sentence.says(Meaning::Measure)
            && sentence.find(Meaning::Print).len() == 1
            && !sentence.says(Meaning::Addition)
    };
    let may_ask = |sentence: &Sentence| {
        let signs = [Meaning::Print, Meaning::DescribesLine, Meaning::ValueCount, Meaning::Otherwise];
        signs.into_iter().any(|sign| sentence.says(sign))
    };
    output.iter().any(|sentence| is_measure(sentence))
        && output.iter().all(|sentence| is_measure(sentence) || !may_ask(sentence))
}

fn tolerance(sentence: &Sentence) -> Option<f64> {
    // "It is guaranteed that moving a point by 0.001 makes no difference" speaks of the input.
    if sentence.promises() {
        return None;
    }
    let is_small = |value: &f64| 0.0 < *value && *value <= LARGEST_TOLERANCE;
    let small = sentence.terms().filter_map(|term| term.value).find(is_small);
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
    if has_none && let Some(numbers) = marker_of_numbers(sentence) {
        markers.push(numbers);
        return markers;
    }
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

/// `-1 -1` reads as a formula, and in "print x, or -1" the marker does not follow the verb.
fn marker_of_numbers(sentence: &Sentence) -> Option<String> {
    if let Some(found) = pattern!(r#""(0(?: 0)+)"|- ?1(?: +- ?1)+\b"#).find(&sentence.text) {
        let numbers = found.as_str().trim_matches('"').replace("- ", "-");
        return Some(numbers);
    }
    let is_minus_one = |place: usize| sentence.term_at(place).is_some_and(|term| term.value == Some(-1.0));
    sentence.find(Meaning::Otherwise).iter().any(|word| is_minus_one(word.end)).then(|| "-1".into())
}

/// The fixed output that stands at `place`: a quotation, a word with a capital, or numbers such as `0 0`.
fn literal(sentence: &Sentence, place: usize) -> Option<String> {
    let numbers: Vec<String> = (place..).map_while(|place| sentence.term_at(place)?.constant()).collect();
    let is_count = matches!(sentence.pieces.get(place + numbers.len()), Some(Piece::Word(_)))
        && [Meaning::ValueCount, Meaning::RowCount].iter().any(|&count| sentence.is_in(place, count));
    match sentence.pieces.get(place)? {
        Piece::Quoted(text) => Some(text.clone()),
        Piece::Word(word) if word.starts_with(char::is_uppercase) => Some(word.clone()),
        _ => (!numbers.is_empty() && !is_count).then(|| numbers.join(" ")),
    }
}
