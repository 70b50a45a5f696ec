//! Makes broken copies of an input or an answer.
//!
//! Nothing says what such a file may look like, so the problem's other files do: a copy is surely broken only if it
//! lacks something that all of them have.

use std::ops::Range;

use olymp_search::{tidied, tokens};
use olymp_spec::Spec;

const JUNK: &[u8] = b"\x01\x02 ?!\n";
const WORD: &str = "word";
const HUGE: &str = "987654321098765432109876543210";
/// If this many files have the same length, that is no accident.
const MANY_FILES: usize = 3;
/// A longer file is left out of the draft, which would take too long.
const MOST_DRAFTED_BYTES: usize = 64 << 10;

pub struct Damaged {
    pub damage: &'static str,
    pub bytes: Vec<u8>,
    pub is_surely_broken: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Input,
    Answer,
}

/// The form of one file.
pub struct Shape {
    tokens: usize,
    /// This is the whole file, if it is short.
    text: Option<Vec<u8>>,
    /// These are its first and last tokens, if they are numbers.
    ends: [Option<f64>; 2],
    has_junk: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Token,
    Line,
}

impl Shape {
    pub fn of(bytes: &[u8]) -> Shape {
        Shape {
            tokens: tokens(bytes).count(),
            text: (bytes.len() <= MOST_DRAFTED_BYTES).then(|| bytes.into()),
            ends: [tokens(bytes).next(), tokens(bytes).next_back()].map(|token| number(token?)),
            has_junk: bytes.contains(&JUNK[0]),
        }
    }

    pub fn tokens(&self) -> usize {
        self.tokens
    }
}

/// A token with a leading zero is a string of digits, and not a number.
fn number(token: &[u8]) -> Option<f64> {
    match token.strip_prefix(b"-").unwrap_or(token) {
        [b'0', b'0'..=b'9', ..] => None,
        [b'0'..=b'9', ..] => str::from_utf8(token).ok()?.parse().ok(),
        _ => None,
    }
}

/// Drafts a spec for the files, if they are enough to show how long such a file must be.
fn draft(shapes: &[Shape]) -> Option<Spec> {
    let texts: Vec<&[u8]> = shapes.iter().filter_map(|shape| shape.text.as_deref()).collect();
    let spec = olymp_infer::draft(None, &texts).ok()?.spec;
    // Without counts, a draft says that all the files are as long as its own.
    let is_fixed = shapes.len() >= MANY_FILES && shapes.iter().all(|shape| shape.tokens == shapes[0].tokens);
    let has_empty_file = shapes.iter().any(|shape| shape.tokens == 0);
    (!has_empty_file && (spec.has_counts() || is_fixed)).then_some(spec)
}

/// Gives the unit of which the files can have neither one fewer nor one more.
fn counted_unit(whole: &[u8], shapes: &[Shape]) -> Option<Unit> {
    let (spec, [_, last, last_line]) = (draft(shapes)?, places(whole)?);
    let accepts = |parts: &[&[u8]]| spec.allows(&tidied(&parts.concat()));
    let is_counted = |tail: Range<usize>, gap: &[u8]| {
        !accepts(&[&whole[..tail.start]]) && !accepts(&[&whole[..tail.end], gap, &whole[tail]])
    };
    if !accepts(&[whole]) {
        None
    } else if is_counted(last, b" ") {
        Some(Unit::Token)
    } else {
        is_counted(last_line, b"\n").then_some(Unit::Line)
    }
}

/// Makes the broken copies of `whole`. `shapes` describes the problem's files in this role, and `whole` is one of them.
pub fn copies(whole: &[u8], role: Role, shapes: &[Shape]) -> Vec<Damaged> {
    let all = |holds: &dyn Fn(&Shape) -> bool| shapes.iter().all(holds);
    let mut copies = vec![Damaged {
        damage: "replaced by junk",
        bytes: JUNK.into(),
        is_surely_broken: all(&|shape| !shape.has_junk),
    }];
    let Some([first, last, last_line]) = places(whole) else { return copies };
    let mut add = |damage, place: Range<usize>, new: &[u8], is_surely_broken| {
        let bytes = [&whole[..place.start], new, &whole[place.end..]].concat();
        if copies.iter().all(|known| known.bytes != bytes) {
            copies.push(Damaged { damage, bytes, is_surely_broken });
        }
    };
    let (unit, end) = (counted_unit(whole, shapes), last.end..last.end);
    // An input that is read to its end may hold nothing.
    let needs_content = all(&|shape| shape.tokens > 0) && (role == Role::Answer || unit.is_some());
    add("emptied", 0..whole.len(), b"", needs_content);
    let (tail, gap) = if unit == Some(Unit::Line) { (last_line, b"\n") } else { (last.clone(), b" ") };
    let kept = whole[..tail.start].trim_ascii_end().len();
    add("cut off", if kept == 0 { 0..whole.len() } else { kept..tail.end }, b"", unit.is_some());
    match unit {
        Some(_) => add("with extra tokens", end, &[gap, &whole[tail]].concat(), true),
        None => add("with extra tokens", end, b" word", all(&|shape| shape.ends[1].is_some())),
    }
    let ends = [
        (first, "with a word for its first number", "with a huge first number"),
        (last.clone(), "with a word for its last number", "with a huge last number"),
    ];
    for (side, (place, word, huge)) in ends.into_iter().enumerate() {
        if number(&whole[place.clone()]).is_some() {
            add(word, place.clone(), WORD.as_bytes(), all(&|shape| shape.ends[side].is_some()));
            // Where any of many outputs is right, a huge one may be.
            let is_bounded = all(&|shape| shape.ends[side].is_some_and(|value| value.abs() < 1e20));
            add(huge, place, HUGE.as_bytes(), role == Role::Input && is_bounded);
        }
    }
    if whole[last.clone()].contains(&b'.') && number(&whole[last.clone()]).is_some() {
        add("with nan for its last number", last, b"nan", all(&|shape| shape.ends[1].is_some()));
    }
    copies
}

/// Finds the first token, the last token and the last line that is not blank.
fn places(whole: &[u8]) -> Option<[Range<usize>; 3]> {
    let (start, end) = (whole.len() - whole.trim_ascii_start().len(), whole.trim_ascii_end().len());
    let (first, last) = (tokens(whole).next()?.len(), tokens(whole).next_back()?.len());
    let last_line = whole[..end].iter().rposition(|&byte| byte == b'\n').map_or(0, |place| place + 1);
    Some([start..start + first, end - last..end, last_line..end])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The surely broken copies of the first file, without the junk.
    fn broken(role: Role, files: &[&str]) -> Vec<String> {
        let shapes: Vec<Shape> = files.iter().map(|file| Shape::of(file.as_bytes())).collect();
        let sure =
            copies(files[0].as_bytes(), role, &shapes).into_iter().filter(|copy| copy.is_surely_broken);
        sure.skip(1).map(|copy| String::from_utf8(copy.bytes).unwrap().replace(HUGE, "HUGE")).collect()
    }

    #[test]
    fn a_counted_input_is_broken_in_every_way() {
        let expected =
            ["", "2\n5\n", "2\n5 7 7\n", "word\n5 7\n", "HUGE\n5 7\n", "2\n5 word\n", "2\n5 HUGE\n"];
        assert_eq!(broken(Role::Input, &["2\n5 7\n"]), expected);
        let rows = broken(Role::Input, &["2\na b\nc\n", "1\na b c d e f\n"]);
        assert_eq!(rows[..3], ["", "2\na b\n", "2\na b\nc\nc\n"]);
    }

    #[test]
    fn what_other_files_show_to_be_possible_is_not_called_broken() {
        assert_eq!(broken(Role::Input, &["free text\n", "7 up\n", "a b c\n"]), [""; 0]);
        let to_the_end = broken(Role::Input, &["1 2\n", "9\n", "4 4 4 4 4\n"]);
        assert!(
            to_the_end.iter().all(|copy| copy.contains("word") || copy.contains("HUGE")),
            "{to_the_end:?}"
        );
        assert_eq!(broken(Role::Input, &["5\n", &format!("{HUGE}\n")]), ["5 word\n", "word\n"]);
        assert_eq!(broken(Role::Input, &["101\n", "011\n"]), [""; 0]);
        assert_eq!(broken(Role::Answer, &["1 2\n", "\n", "3\n"]), [""; 0]);
        assert_eq!(broken(Role::Answer, &["\n"]), [""; 0]);
        assert_eq!(broken(Role::Answer, &["1 2\n", "NO\n"]), [""]);
    }

    #[test]
    fn a_decimal_answer_is_tried_as_nan_but_never_as_huge() {
        assert_eq!(broken(Role::Answer, &["0.5\n"]), ["", "0.5 word\n", "word\n", "nan\n"]);
    }
}
