//! Reads what a browser copies from formulas that KaTeX has set.
//!
//! A stack, such as an exponent, a subscript or a fraction, opens with a space at the end of a line. Its rows follow
//! from the lowest up, each on a line, and it closes with a space at the start of a line. A stack that reaches below
//! the text has one more row, with a zero-width space. By default each formula also comes first in MathML, with one
//! symbol on each line.

use regex_lite::Captures;

use crate::pattern::pattern;
use crate::statement::glyphs::script;

/// No formula that bounds an input has more symbols, or deeper stacks.
const MOST_SYMBOLS: usize = 150;
const DEEPEST: usize = 4;

/// The text with its formulas in TeX, or `None` if it shows no sign of KaTeX.
pub fn restored(text: &str) -> Option<String> {
    let has_marks =
        pattern!("\n\u{200b}|\u{e020}\n|\\b(?:10|2) \n−?\\d+\n ", needs: ["\u{200b}", "\u{e020}", " \n"])
            .is_match(text);
    // The stroke of `≠` is a private character, and an invisible one follows the name of a function.
    let text =
        pattern!("\n?\u{e020}\n?=", needs: ["\u{e020}"]).replace_all(text, "≠").replace("\n\u{2061}", "");
    let single = without_mathml(&text);
    if single.is_none() && !has_marks {
        return None;
    }
    let mut text = single.unwrap_or(text).trim_end().to_string();
    if !text.contains(" \n") {
        text = with_trailing_spaces(&(text + "\n\n"));
    }
    // A stack at the very end is not closed.
    if pattern!("\n(?:−?\\d+|\u{200b})$").is_match(&text) {
        text += "\n ";
    }
    for _ in 0..DEEPEST {
        let stack = pattern!("([^\n]?) \n((?:[^ \n\u{200b}]+\n){1,3})(\u{200b}\n)? ");
        text = stack.replace_all(&text, stack_in_tex).into_owned();
    }
    // A formula that starts within a line may also have been put on a new one.
    Some(pattern!(r"(?:([(\[]) *| *( ))\n *([^\n])").replace_all(&text, "$1$2$3").into_owned())
}

/// Many editors drop the spaces at the ends of lines. Then only stacks of one row can be told.
fn with_trailing_spaces(text: &str) -> String {
    let text = pattern!("\n([^ \n]+\n\u{200b}\n) ?").replace_all(text, " \n$1 ");
    pattern!(r"(\d)\n(−?\d+\n)(?: |(\n))").replace_all(&text, "$1 \n$2 $3").into_owned()
}

fn stack_in_tex(found: &Captures) -> String {
    let base = &found[1];
    let rows: Vec<&str> = found[2].lines().collect();
    let reaches_below = found.get(3).is_some();
    let takes_scripts = base.ends_with(|c: char| c.is_alphabetic() || "∑∏′".contains(c));
    let tex = match rows[..] {
        [exponent] if !reaches_below && !" ([".contains(base) => script('^', exponent),
        _ if !reaches_below => return found[0].to_string(),
        [_, _] | [_] if base == "∑" => String::new(),
        [_, "∑", _] | [_, "∑"] => "∑".to_string(),
        [subscript] if takes_scripts => script('_', subscript),
        [subscript, "′"] => format!("′{}", script('_', subscript)),
        [subscript, exponent] if takes_scripts => script('_', subscript) + &script('^', exponent),
        [root] => format!("\\sqrt{{{root}}}"),
        [denominator, numerator] => format!("(({numerator})/({denominator}))"),
        _ => rows.concat(),
    };
    format!("{base}{tex}")
}

/// The text with each formula once, or `None` if its formulas are not doubled.
fn without_mathml(text: &str) -> Option<String> {
    let lines: Vec<&str> = text.split('\n').collect();
    let symbols = Symbols::of(&lines);
    let mut kept: Vec<String> = Vec::new();
    let mut is_doubled = false;
    let mut at = 0;
    while at < lines.len() {
        let Some(end) = end_of_mathml(&lines, at, &symbols) else {
            kept.push(lines[at].to_string());
            at += 1;
            continue;
        };
        // The lines of a sample may repeat each other too, but they have no signs and stand in no sentence.
        is_doubled |= lines[at..end].iter().any(|line| ["≤", "⩽", "≥"].contains(line));
        if let Some(last) = kept.last_mut().filter(|last| last.ends_with([' ', '(', '[']) && *last != " ") {
            is_doubled |= last.contains(char::is_alphabetic) && lines[at].starts_with(char::is_alphabetic);
            // If the formula starts with a stack, this opens it.
            last.push(' ');
        }
        at = symbols.line_after_repeat(at, end);
        kept.extend(lines[end..at].iter().map(ToString::to_string));
    }
    is_doubled.then(|| kept.join("\n"))
}

/// Where the MathML that starts at this line ends, if any does.
fn end_of_mathml(lines: &[&str], start: usize, symbols: &Symbols) -> Option<usize> {
    if lines[start].is_empty() || lines[start].starts_with([' ', '\u{200b}']) {
        return None;
    }
    // The heading "Output" is no formula, even if the next line starts with the same word.
    let is_in_sentence = start > 0 && lines[start - 1].ends_with([' ', '(']);
    let is_word = lines[start].chars().filter(|c| c.is_alphabetic()).count() > 1;
    let shortest = if is_word && !is_in_sentence { 2 } else { 1 };
    let longest = lines[start..].iter().take(MOST_SYMBOLS).take_while(|line| !line.is_empty()).count();
    (start + shortest..=start + longest).rev().find(|&end| symbols.are_repeated(start, end))
}

/// The visible characters of a text.
struct Symbols {
    characters: Vec<char>,
    /// The sum of the codes before each character, which rules out most repeats at once.
    sums: Vec<u64>,
    /// How many characters come before each line.
    starts: Vec<usize>,
}

impl Symbols {
    fn of(lines: &[&str]) -> Symbols {
        let mut symbols = Symbols { characters: Vec::new(), sums: vec![0], starts: vec![0] };
        for line in lines {
            for character in line.chars().filter(|&c| !c.is_whitespace() && c != '\u{200b}') {
                symbols.sums.push(symbols.sums[symbols.characters.len()] + u64::from(character));
                symbols.characters.push(character);
            }
            symbols.starts.push(symbols.characters.len());
        }
        symbols
    }

    fn line_after_repeat(&self, first_line: usize, end_line: usize) -> usize {
        let end = 2 * self.starts[end_line] - self.starts[first_line];
        self.starts.partition_point(|&start| start < end)
    }

    /// Whether the characters of these lines come again right after them. A stack changes their order.
    fn are_repeated(&self, first_line: usize, end_line: usize) -> bool {
        let (start, middle) = (self.starts[first_line], self.starts[end_line]);
        let end = middle + (middle - start);
        let is_next_line_filled = self.starts.get(end_line + 1).is_some_and(|&next| next > middle);
        if start == middle || end > self.characters.len() || !is_next_line_filled {
            return false;
        }
        let sorted = |characters: &[char]| {
            let mut characters = characters.to_vec();
            characters.sort_unstable();
            characters
        };
        self.sums[middle] - self.sums[start] == self.sums[end] - self.sums[middle]
            && sorted(&self.characters[start..middle]) == sorted(&self.characters[middle..end])
    }
}
