//! Statements write formulas as plain text, such as `1 ≤ A_i, B_j ≤ 1,000`. This finds them, to set them as mathematics.

use crate::document::{Node, Tag, push};

const OPERATORS: [(&str, &str); 13] = [
    ("≤", r"\le"),
    ("≥", r"\ge"),
    ("≠", r"\ne"),
    ("<=", r"\le"),
    (">=", r"\ge"),
    ("…", r"\ldots"),
    ("·", r"\cdot"),
    ("×", r"\times"),
    ("−", "-"),
    ("+", "+"),
    ("=", "="),
    ("<", "<"),
    (">", ">"),
];

/// `names` are set as variables.
pub fn with_formulas(nodes: Vec<Node>, names: &[&str]) -> Vec<Node> {
    let mut result = Vec::new();
    for node in nodes {
        match node {
            Node::Text(text) => add_text(&mut result, &text, names),
            Node::Element(tag, children) if tag != Tag::Typewriter => {
                result.push(Node::Element(tag, with_formulas(children, names)));
            }
            other => result.push(other),
        }
    }
    result
}

fn add_text(nodes: &mut Vec<Node>, text: &str, names: &[&str]) {
    let words: Vec<Word> =
        text.split_inclusive(char::is_whitespace).map(|word| Word::new(word, names)).collect();
    for run in words.chunk_by(Word::joins) {
        if run.iter().any(|word| matches!(word.kind, Kind::Variable | Kind::Operator)) {
            push(nodes, Node::text(run[0].head));
            nodes.push(Node::Formula(formula(run)));
            push(nodes, Node::text(run[run.len() - 1].tail));
        } else {
            for word in run {
                push(nodes, Node::Text([word.head, word.core, word.tail].concat()));
            }
        }
    }
    nodes.retain(|node| *node != Node::text(""));
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// A power, such as `10^9`, counts as a variable too: it is a formula on its own.
    Variable,
    Operator,
    Number,
    Plain,
}

struct Word<'a> {
    kind: Kind,
    /// This is the bracket before it, if there is one.
    head: &'a str,
    core: &'a str,
    /// This is the punctuation and the space after it.
    tail: &'a str,
}

impl<'a> Word<'a> {
    fn new(text: &'a str, names: &[&str]) -> Word<'a> {
        let (head, text) = text.split_at(usize::from(text.starts_with('(')));
        let core = text.trim_end().trim_end_matches(['.', ',', ':', ';', ')']);
        let digits = core.strip_prefix(['-', '−']).unwrap_or(core);
        let is_letter_with_index = matches!(core.as_bytes(), [letter, b'_', index]
            if letter.is_ascii_alphabetic() && index.is_ascii_alphanumeric());
        let is_power =
            core.contains('^') && regex!(r"^(\d+[·*×])?(\d+|[a-zA-Z])\^(-?\d+|[a-zA-Z])$").is_match(digits);
        // Without an index, `a` is the article.
        let is_name =
            ["i", "j"].contains(&core) || (names.contains(&core) && !core.eq_ignore_ascii_case("a"));
        let is_number = digits.starts_with(|first: char| first.is_ascii_digit())
            && digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b',');
        let kind = if is_letter_with_index || is_power || is_name {
            Kind::Variable
        } else if OPERATORS.iter().any(|(sign, _)| *sign == core) {
            Kind::Operator
        } else if is_number {
            Kind::Number
        } else {
            Kind::Plain
        };
        Word { kind, head, core, tail: &text[core.len()..] }
    }

    /// Whether both can be in one formula. Of punctuation, only a comma between variables can.
    fn joins(&self, next: &Word) -> bool {
        match (self.kind, self.tail.trim_end(), next.kind) {
            _ if !next.head.is_empty() => false,
            (Kind::Plain, _, _) | (_, _, Kind::Plain) => false,
            (Kind::Operator, "", _) | (_, "", Kind::Operator) => true,
            (Kind::Number, "", Kind::Number) | (Kind::Variable, ",", Kind::Variable) => true,
            _ => false,
        }
    }

    fn tex(&self) -> String {
        if let Some((_, command)) = OPERATORS.iter().find(|(sign, _)| *sign == self.core) {
            return (*command).into();
        }
        let tex = self.core.replace(',', "{,}").replace('−', "-").replace(['·', '*', '×'], r" \cdot ");
        match tex.split_once('^') {
            Some((base, exponent)) => format!("{base}^{{{exponent}}}"),
            // A name such as `max_len` has no index.
            None if tex.len() > 3 => tex.replace('_', r"\_"),
            None => tex,
        }
    }
}

fn formula(words: &[Word]) -> String {
    let mut formula = words[0].tex();
    for pair in words.windows(2) {
        if (pair[0].kind, pair[1].kind) == (Kind::Number, Kind::Number) {
            // Russian groups digits with spaces.
            formula += r"\,";
        } else {
            formula += pair[0].tail.trim_end();
            formula += " ";
        }
        formula += &pair[1].tex();
    }
    formula
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::plain_text;

    #[test]
    fn formulas_become_mathematics() {
        for (text, marked) in [
            ("1 ≤ A_i, B_j ≤ 10,000", r"$1 \le A_i, B_j \le 10{,}000$"),
            ("N ≤ 100 000", r"$N \le 100\,000$"),
            ("has N, a count: A_1 … A_N.", r"has $N$, a count: $A_1 \ldots A_N$."),
            ("the other N − 1\nof 2, 3 and 6", "the other $N - 1$\nof 2, 3 and 6"),
            ("N (-5 <= N <= 2·10^18).", r"$N$ ($-5 \le N \le 2 \cdot 10^{18}$)."),
        ] {
            assert_eq!(plain_text(&with_formulas(vec![Node::text(text)], &["N"])), marked);
        }
    }
}
