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
    // The stroke of `≠` is a private character, and an invisible one follows the name of a function.
    let text = pattern!("\n?\u{e020}\n?=").replace_all(text, "≠").replace('\u{2061}', "");
    let single = without_mathml(&text);
    let has_stacks = pattern!("\n\u{200b}\n|[≤<⋅×]\\d+ ?\n\\d+\n[ \n]").is_match(&text);
    if single.is_none() && !has_stacks {
        return None;
    }
    let mut text = single.unwrap_or(text) + "\n";
    if !text.contains(" \n") {
        text = with_trailing_spaces(&text);
    }
    for _ in 0..DEEPEST {
        let stack = pattern!("([^\n]?) \n((?:[^ \n\u{200b}]+\n){1,3})(\u{200b}\n)? ");
        text = stack.replace_all(&text, stack_in_tex).into_owned();
    }
    // A formula that starts within a line may also have been put on a new one.
    Some(pattern!(r"([ (\[])\n *([^\n])").replace_all(&text, "$1$2").into_owned())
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
        [exponent] if !reaches_below && base != " " => script('^', exponent),
        _ if !reaches_below => return found[0].to_string(),
        [_, _] | [_] if base == "∑" => String::new(),
        [_, "∑", _] | [_, "∑"] => "∑".to_string(),
        [subscript] if takes_scripts => script('_', subscript),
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
        let short = lines[at..].iter().take(MOST_SYMBOLS).take_while(|line| !line.trim().contains(' '));
        let mut ends = (at + 1..=at + short.count()).rev();
        let Some(end) = ends.find(|&end| !lines[at].is_empty() && symbols.are_repeated(at, end)) else {
            kept.push(lines[at].to_string());
            at += 1;
            continue;
        };
        // The lines of a sample may repeat each other too, but they have no signs and stand in no sentence.
        is_doubled |= lines[at..end].iter().any(|line| ["≤", "⩽", "≥", "…"].contains(line));
        if let Some(last) = kept.last_mut().filter(|last| last.ends_with([' ', '(', '[']) && *last != " ") {
            is_doubled |= last.contains(char::is_alphabetic) && lines[at].starts_with(char::is_alphabetic);
            // If the formula starts with a stack, this opens it.
            last.push(' ');
        }
        kept.extend(lines.get(end).map(ToString::to_string));
        at = end + 1;
    }
    is_doubled.then(|| kept.join("\n"))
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
