//! Compares an output with the answer token by token, with all the options of Kattis's default validator.

use olymp_base::text::{self, quote_bytes};
use olymp_problem::{Check, Comparison, Spacing};

/// Long tokens are quoted from this many bytes before they differ.
const CONTEXT_BYTES: usize = 20;

pub struct Difference {
    pub message: String,
    /// The first byte that differs, in each text.
    pub in_output: usize,
    pub in_answer: usize,
    /// One of the two tokens is written as a fraction.
    is_fractional: bool,
}

pub fn check(comparison: &Comparison, answer: &[u8], output: &[u8]) -> Check {
    let decoded =
        (!comparison.is_bytewise && text::has_byte_order_mark(output)).then(|| text::decode(output));
    let output = decoded.as_deref().map_or(output, str::as_bytes);
    match first_difference(comparison, answer, output) {
        None => Check::accepted(),
        Some(difference) => {
            let advice = flag_that_would_accept(comparison, answer, output, &difference);
            let advice = advice.map_or(String::new(), |flag| format!("; if that is allowed, pass {flag}"));
            Check::rejected(difference.message + &advice)
        }
    }
}

pub fn first_difference(comparison: &Comparison, answer: &[u8], output: &[u8]) -> Option<Difference> {
    if answer == output {
        return None;
    }
    let (mut answer_tokens, mut output_tokens) =
        (Tokens { text: answer, end: 0 }, Tokens { text: output, end: 0 });
    for number in 1u64.. {
        let ((expected_space, expected), (found_space, found)) = (answer_tokens.next(), output_tokens.next());
        let is_spaced_alike = match (expected.is_empty(), found.is_empty()) {
            (true, true) => ends_alike(comparison.spacing, expected_space, found_space),
            (false, false) => separates_alike(comparison.spacing, expected_space, found_space, number == 1),
            // A token too many or too few says more than the spacing before it.
            _ => true,
        };
        if is_spaced_alike && matches(comparison, expected, found) {
            if expected.is_empty() {
                break;
            }
            continue;
        }
        let (in_answer, in_output) = (answer_tokens.end - expected.len(), output_tokens.end - found.len());
        let place = place_of_token(output, in_output);
        let same = expected.iter().zip(found).take_while(|(ours, theirs)| ours == theirs).count();
        let message = match (expected, found) {
            _ if !is_spaced_alike => format!(
                "{place}: found the spacing {}, expected {}",
                quote_bytes(found_space),
                quote_bytes(expected_space)
            ),
            ([], _) => format!("{place}: found {}, expected the end of the output", quote_bytes(found)),
            (_, []) if number == 1 => format!("the output is empty; expected {}", quote_bytes(expected)),
            (_, []) => {
                let before = &output[..in_output - found_space.len()];
                let last_start = before.iter().rposition(|&byte| is_space(byte)).map_or(0, |space| space + 1);
                let last = place_of_token(output, last_start);
                format!("the output ends after {last}; expected {}", quote_bytes(expected))
            }
            _ => {
                let is_character_start = |&at: &usize| expected[at] & 0xc0 != 0x80;
                let from = (0..=same.saturating_sub(CONTEXT_BYTES)).rfind(is_character_start).unwrap_or(0);
                let skipped = if from > 0 { format!(", from byte {}", from + 1) } else { String::new() };
                format!(
                    "{place}{skipped}: found {}, expected {}",
                    quote_bytes(&found[from..]),
                    quote_bytes(&expected[from..])
                )
            }
        };
        let is_fractional = expected.iter().chain(found).any(|byte| b".eE".contains(byte));
        return Some(Difference {
            message,
            in_output: in_output + same,
            in_answer: in_answer + same,
            is_fractional,
        });
    }
    None
}

/// The line of the token that begins at `start`, and its place in that line, both from 1.
fn place_of_token(text: &[u8], start: usize) -> String {
    let before = &text[..start];
    let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
    let in_line = before.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
    let token = 1 + in_line.split(|&byte| is_space(byte)).filter(|token| !token.is_empty()).count();
    format!("line {line}, token {token}")
}

/// Every place at which two short texts differ, line by line: the line and the token in it, both from 0.
pub fn differing_places(comparison: &Comparison, answer: &[u8], output: &[u8]) -> Vec<(usize, usize)> {
    let [mut answer, mut output] = [answer, output].map(|text| text.split(|&byte| byte == b'\n'));
    let mut places = Vec::new();
    for row in 0.. {
        let lines = [answer.next(), output.next()];
        if lines == [None, None] {
            break;
        }
        let [mut expected, mut found] = lines.map(|line| Tokens { text: line.unwrap_or_default(), end: 0 });
        let pairs = std::iter::repeat_with(|| (expected.next().1, found.next().1));
        let pairs = pairs.take_while(|(expected, found)| !expected.is_empty() || !found.is_empty());
        let differing =
            pairs.enumerate().filter(|(_, (expected, found))| !matches(comparison, expected, found));
        places.extend(differing.map(|(column, _)| (row, column)));
    }
    places
}

/// A flag under which the whole output would pass, where the problem itself says nothing on comparing.
fn flag_that_would_accept(
    comparison: &Comparison,
    answer: &[u8],
    output: &[u8],
    difference: &Difference,
) -> Option<String> {
    let accepts = |looser: Comparison| first_difference(&looser, answer, output).is_none();
    if comparison.is_bytewise {
        return None;
    }
    if accepts(Comparison { ignores_case: true, ..comparison.clone() }) {
        return Some("--ignore-case".into());
    }
    if !difference.is_fractional || comparison.absolute_tolerance.is_some() {
        return None;
    }
    let within = |error| Comparison {
        absolute_tolerance: Some(error),
        relative_tolerance: Some(error),
        ..comparison.clone()
    };
    let tolerance = [1e-9, 1e-6, 1e-4].into_iter().find(|&error| accepts(within(error)))?;
    Some(format!("--float-tolerance {tolerance:e}"))
}

/// For the spacing before a token.
fn separates_alike(spacing: Spacing, expected: &[u8], found: &[u8], is_first: bool) -> bool {
    let line_ends = |space: &[u8]| space.iter().filter(|&&byte| byte == b'\n').count();
    let is_same_line = || line_ends(expected) == line_ends(found);
    let [expected_indent, found_indent] =
        [expected, found].map(|space| move || space.rsplit(|&byte| byte == b'\n').next());
    match spacing {
        Spacing::Any => true,
        Spacing::FilledLines => is_first || expected.contains(&b'\n') == found.contains(&b'\n'),
        Spacing::Lines => is_same_line(),
        Spacing::TrimmedLines => is_same_line() && expected_indent() == found_indent(),
        Spacing::Text => without_returns(expected).eq(without_returns(found)),
        Spacing::Exact => expected == found,
    }
}

/// For the spacing after the last token.
fn ends_alike(spacing: Spacing, expected: &[u8], found: &[u8]) -> bool {
    let from_the_end = |space| without_returns(space).rev().skip_while(|&&byte| byte == b'\n');
    match spacing {
        Spacing::Text => from_the_end(expected).eq(from_the_end(found)),
        Spacing::Exact => expected == found,
        _ => true,
    }
}

fn without_returns(space: &[u8]) -> impl DoubleEndedIterator<Item = &u8> {
    space.iter().filter(|&&byte| byte != b'\r')
}

fn matches(comparison: &Comparison, expected: &[u8], found: &[u8]) -> bool {
    let Comparison { absolute_tolerance, relative_tolerance, ignores_case, .. } = *comparison;
    if expected == found {
        return true;
    }
    if absolute_tolerance.or(relative_tolerance).is_some()
        && let Some(expected) = number(expected)
    {
        let Some(found) = number(found) else { return false };
        let allowed =
            absolute_tolerance.unwrap_or(0.0).max(relative_tolerance.unwrap_or(0.0) * expected.abs());
        // Decimals are rounded when they are read, which must not push an error of exactly the tolerance past it.
        let rounding = if allowed > 0.0 { 2.0 * f64::EPSILON * expected.abs().max(found.abs()) } else { 0.0 };
        return (found - expected).abs() <= allowed + rounding;
    }
    match (str::from_utf8(expected), str::from_utf8(found)) {
        _ if !ignores_case => false,
        (Ok(expected), Ok(found)) if !comparison.is_bytewise => {
            expected.to_lowercase() == found.to_lowercase()
        }
        _ => expected.eq_ignore_ascii_case(found),
    }
}

fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

struct Tokens<'a> {
    text: &'a [u8],
    /// Of the last token.
    end: usize,
}

impl<'a> Tokens<'a> {
    /// The next token, which is empty at the end of the text, and the spacing before it.
    fn next(&mut self) -> (&'a [u8], &'a [u8]) {
        let (text, from) = (self.text, self.end);
        let mut start = from;
        while start < text.len() && is_space(text[start]) {
            start += 1;
        }
        self.end = start;
        while self.end < text.len() && !is_space(text[self.end]) {
            self.end += 1;
        }
        (&text[from..start], &text[start..self.end])
    }
}

fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn difference(comparison: &Comparison, answer: &str, output: &str) -> Option<String> {
        first_difference(comparison, answer.as_bytes(), output.as_bytes())
            .map(|difference| difference.message)
    }

    #[test]
    fn a_flag_is_named_only_if_it_would_accept_the_whole_output() {
        let message = |answer: &str, output: &str| {
            check(&Comparison::default(), answer.as_bytes(), output.as_bytes()).message
        };
        assert!(message("16.0", "16.000000000").ends_with("--float-tolerance 1e-9"));
        assert!(message("YES", "Yes").ends_with("--ignore-case"));
        for (answer, output) in [("YES 1", "Yes 2"), ("1000000007", "1000000008"), ("0.5", "0.6")] {
            assert!(!message(answer, output).contains("--"));
        }
    }

    #[test]
    fn an_error_of_exactly_the_tolerance_passes() {
        for (tolerance, answer, output) in [(0.01, "0.13", "0.12"), (1e-6, "0.100000", "0.100001")] {
            let comparison = Comparison { absolute_tolerance: Some(tolerance), ..Comparison::default() };
            assert_eq!(difference(&comparison, answer, output), None);
        }
    }

    #[test]
    fn every_differing_token_is_marked_but_not_one_within_the_tolerance() {
        let comparison = Comparison { absolute_tolerance: Some(0.1), ..Comparison::default() };
        assert_eq!(
            differing_places(&comparison, b"1.0 2\nNO\n7\n", b"1.01  3\nNO x"),
            [(0, 1), (1, 1), (2, 0)]
        );
    }

    #[test]
    fn an_invisible_character_is_spelled_out() {
        assert!(difference(&Comparison::default(), "1 2", "1\u{a0}2").unwrap().contains("`1\\u{a0}2`"));
    }

    #[test]
    fn says_where_tokens_differ() {
        let plain = Comparison::default();
        assert_eq!(difference(&plain, "1 2\n", " 1\r\n\x0b2"), None);
        assert_eq!(difference(&plain, "1 2", "1\n3").unwrap(), "line 2, token 1: found `3`, expected `2`");
        assert_eq!(
            difference(&plain, "1 2", "1").unwrap(),
            "the output ends after line 1, token 1; expected `2`"
        );
        for (output, place) in [
            ("1 2\r\n\r\n 3\t9 5", "line 3, token 2: found `9`"),
            ("1 2\n3 4\n\n", "the output ends after line 2, token 2;"),
            ("1 2\n3 4 5\n6", "line 3, token 1: found `6`"),
        ] {
            let message = difference(&plain, "1 2\n3 4 5\n", output).unwrap();
            assert!(message.starts_with(place), "{message}");
        }
        assert_eq!(
            difference(&plain, "1", "1 x").unwrap(),
            "line 1, token 2: found `x`, expected the end of the output"
        );
        let long = "a".repeat(100_000);
        assert!(
            difference(&plain, &format!("{long}b"), &format!("{long}c")).unwrap().contains("aac`, expected")
        );
    }

    /// What is left of a text to compare.
    fn normal_form(spacing: Spacing, text: &str) -> String {
        let words = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
        let lines: Vec<String> = match spacing {
            Spacing::Any => return words(text),
            Spacing::FilledLines => text.lines().map(words).filter(|line| !line.is_empty()).collect(),
            Spacing::Lines => text.lines().map(words).collect(),
            Spacing::TrimmedLines => text.lines().map(|line| line.trim_end().into()).collect(),
            Spacing::Text => vec![text.replace('\r', "")],
            Spacing::Exact => return text.into(),
        };
        lines.join("\n").trim_end_matches('\n').into()
    }

    #[test]
    fn each_spacing_agrees_with_comparing_normal_forms() {
        let longer = |texts: &Vec<String>| {
            Some(
                texts
                    .iter()
                    .flat_map(|text| ["a", " ", "\n", "\r\n"].map(|end| text.clone() + end))
                    .collect(),
            )
        };
        let texts: Vec<String> =
            std::iter::successors(Some(vec![String::new()]), longer).take(5).flatten().collect();
        use Spacing::*;
        for spacing in [Any, FilledLines, Lines, TrimmedLines, Text, Exact] {
            let comparison = Comparison { spacing, ..Comparison::default() };
            let forms: Vec<_> = texts.iter().map(|text| (text, normal_form(spacing, text))).collect();
            for (index, (answer, expected)) in forms.iter().enumerate() {
                for (output, found) in &forms[..index] {
                    let is_equal = difference(&comparison, answer, output).is_none();
                    assert_eq!(is_equal, expected == found, "{spacing:?} {answer:?} {output:?}");
                }
            }
        }
    }

    #[test]
    fn options_decide_what_is_equal() {
        let absolute = Comparison { absolute_tolerance: Some(0.1), ..Comparison::default() };
        let relative = Comparison { relative_tolerance: Some(0.1), ..Comparison::default() };
        let caseless = Comparison { ignores_case: true, ..Comparison::default() };
        let spaced = Comparison { spacing: Spacing::Exact, ..Comparison::default() };
        for (comparison, answer, output, is_equal) in [
            (&absolute, "100", "1.0005e2", true),
            (&absolute, "100", "101", false),
            (&absolute, "1", "nan", false),
            (&relative, "100", "109", true),
            (&relative, "0", "0.01", false),
            (&caseless, "YES ДА", "yes да", true),
            (&caseless, "1", "1.0", false),
            (&spaced, "a b\n", "a b", false),
            (&spaced, "a", "A", false),
        ] {
            assert_eq!(difference(comparison, answer, output).is_none(), is_equal, "{answer} {output}");
        }
    }
}
