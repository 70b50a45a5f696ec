//! Compares an output with the answer token by token, by the rules of any judge's stock comparator.

mod matching;
mod spacing;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

use matching::matches;
use olymp_base::text::{self, quote_bytes};
use olymp_problem::{Blanks, Check, Comparison, Pairing, Phrase, TokenPlace};
use spacing::Gaps;

/// Long tokens are quoted from this many bytes before they differ.
const CONTEXT_BYTES: usize = 20;

pub struct Difference {
    pub phrase: Phrase,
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
    let unmarked = output.strip_prefix("\u{feff}".as_bytes()).filter(|_| comparison.skips_utf8_mark);
    let output = unmarked.unwrap_or(output);
    match first_difference(comparison, answer, output) {
        None => Check::accepted(),
        Some(difference) => {
            let flag = flag_that_would_accept(comparison, answer, output, &difference);
            let mut check = Check::rejected_for(difference.phrase);
            if let Some(flag) = flag {
                let advice = Phrase::FlagWouldAccept { flag };
                check.message += &format!("; {advice}");
                check.phrases.push(advice);
            }
            check
        }
    }
}

pub fn first_difference(comparison: &Comparison, answer: &[u8], output: &[u8]) -> Option<Difference> {
    let mut answer_tokens = Tokens::of(answer, comparison.blanks);
    let answer = match comparison.pairing {
        Pairing::FirstOnly => {
            answer_tokens.next();
            &answer[..answer_tokens.end]
        }
        Pairing::InOrder | Pairing::AnyOrder => answer,
    };
    if answer == output {
        return None;
    }
    if comparison.pairing == Pairing::AnyOrder {
        return difference_in_any_order(comparison, answer, output);
    }
    let [answer, output] = [answer, output].map(|text| with_line_feeds(text, comparison.blanks));
    difference_in_order(comparison, &answer, &output)
}

/// Each carriage return that ends a line by itself becomes a line feed, so no byte moves.
fn with_line_feeds(text: &[u8], blanks: Blanks) -> Cow<'_, [u8]> {
    if !matches!(blanks, Blanks::Dmoj | Blanks::Themis) || !text.contains(&b'\r') {
        return text.into();
    }
    let ends_line =
        |at: usize| text[at] == b'\r' && (blanks == Blanks::Dmoj || text.get(at + 1) != Some(&b'\n'));
    (0..text.len()).map(|at| if ends_line(at) { b'\n' } else { text[at] }).collect()
}

fn difference_in_any_order(comparison: &Comparison, answer: &[u8], output: &[u8]) -> Option<Difference> {
    let [expected, found] = [answer, output].map(|text| {
        let mut tokens = Tokens::of(text, comparison.blanks);
        let mut all: Vec<&[u8]> =
            std::iter::repeat_with(|| tokens.next().1).take_while(|token| !token.is_empty()).collect();
        all.sort_unstable();
        all
    });
    let phrase = if expected.len() == found.len() {
        let mut pairs = expected.into_iter().zip(found);
        let (expected, found) = pairs.find(|(expected, found)| !matches(comparison, expected, found))?;
        Phrase::WrongSortedToken { found: quote_bytes(found), expected: quote_bytes(expected) }
    } else {
        Phrase::WrongTokenCount { found: found.len(), expected: expected.len() }
    };
    Some(Difference { phrase, in_output: 0, in_answer: 0, is_fractional: false })
}

fn difference_in_order(comparison: &Comparison, answer: &[u8], output: &[u8]) -> Option<Difference> {
    let [mut answer_tokens, mut output_tokens] =
        [answer, output].map(|text| Tokens::of(text, comparison.blanks));
    // An output that is spaced in its own way repeats that on every line, so the last such place is remembered.
    let mut agreed = None;
    for number in 1u64.. {
        let ((expected_space, expected), (found_space, found)) = (answer_tokens.next(), output_tokens.next());
        let gaps = Gaps {
            expected: expected_space,
            found: found_space,
            is_first: number == 1,
            is_last: found.is_empty(),
        };
        // A token too many or too few says more than the spacing before it.
        let mut is_spaced_alike = expected_space == found_space || expected.is_empty() != found.is_empty();
        if !is_spaced_alike && (agreed == Some(gaps) || gaps.agree(comparison.spacing)) {
            (is_spaced_alike, agreed) = (true, Some(gaps));
        }
        if is_spaced_alike && matches(comparison, expected, found) {
            if expected.is_empty() {
                break;
            }
            continue;
        }
        let (in_answer, in_output) = (answer_tokens.end - expected.len(), output_tokens.end - found.len());
        let place = place_of_token(output, in_output);
        let same = expected.iter().zip(found).take_while(|(ours, theirs)| ours == theirs).count();
        let phrase = match (expected, found) {
            _ if !is_spaced_alike => Phrase::WrongSpacing {
                place,
                found: quote_bytes(found_space),
                expected: quote_bytes(expected_space),
            },
            ([], _) => Phrase::ExtraToken { place, found: quote_bytes(found) },
            (_, []) if number == 1 => Phrase::EmptyOutput { expected: quote_bytes(expected) },
            (_, []) => {
                let before = &output[..in_output - found_space.len()];
                let last_start =
                    before.iter().rposition(u8::is_ascii_whitespace).map_or(0, |space| space + 1);
                Phrase::OutputEnds {
                    after: place_of_token(output, last_start),
                    expected: quote_bytes(expected),
                }
            }
            _ => {
                let is_character_start = |&at: &usize| expected[at] & 0xc0 != 0x80;
                let from = (0..=same.saturating_sub(CONTEXT_BYTES)).rfind(is_character_start).unwrap_or(0);
                Phrase::WrongToken {
                    place,
                    from_byte: (from > 0).then_some(from + 1),
                    found: quote_bytes(&found[from..]),
                    expected: quote_bytes(&expected[from..]),
                }
            }
        };
        let is_fractional = expected.iter().chain(found).any(|byte| b".eE".contains(byte));
        return Some(Difference {
            phrase,
            in_output: in_output + same,
            in_answer: in_answer + same,
            is_fractional,
        });
    }
    None
}

/// The line of the token that begins at `start`, and its place in that line, both from 1.
fn place_of_token(text: &[u8], start: usize) -> TokenPlace {
    let before = &text[..start];
    let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
    let in_line = before.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
    let token = 1 + in_line.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty()).count();
    TokenPlace { line, token }
}

/// Every place at which two short texts differ, line by line: the line and the token in it, both from 0.
pub fn differing_places(comparison: &Comparison, answer: &[u8], output: &[u8]) -> Vec<(usize, usize)> {
    if comparison.pairing == Pairing::AnyOrder {
        return Vec::new();
    }
    let [mut answer, mut output] = [answer, output].map(|text| text.split(|&byte| byte == b'\n'));
    let mut places = Vec::new();
    for row in 0.. {
        let lines = [answer.next(), output.next()];
        if lines == [None, None] {
            break;
        }
        let [mut expected, mut found] =
            lines.map(|line| Tokens::of(line.unwrap_or_default(), comparison.blanks));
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

struct Tokens<'a> {
    text: &'a [u8],
    /// The last token that was read ends here.
    end: usize,
    blanks: Blanks,
}

impl<'a> Tokens<'a> {
    fn of(text: &'a [u8], blanks: Blanks) -> Tokens<'a> {
        Tokens { text, end: 0, blanks }
    }

    /// The next token, which is empty at the end of the text, and the spacing before it.
    fn next(&mut self) -> (&'a [u8], &'a [u8]) {
        let (text, from) = (self.text, self.end);
        let mut start = from;
        while start < text.len() && is_blank(text[start], self.blanks) {
            start += 1;
        }
        self.end = start;
        while self.end < text.len() && !is_blank(text[self.end], self.blanks) {
            self.end += 1;
        }
        (&text[from..start], &text[start..self.end])
    }
}

#[inline(always)]
fn is_blank(byte: u8, blanks: Blanks) -> bool {
    match byte {
        b' ' | b'\t' | b'\r' | b'\n' => true,
        0x0b => matches!(blanks, Blanks::Usual | Blanks::Dmoj | Blanks::Oicompare),
        0x0c => matches!(blanks, Blanks::Usual | Blanks::Dmoj),
        0 => blanks == Blanks::Oicompare,
        _ => false,
    }
}
