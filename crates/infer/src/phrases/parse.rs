//! Reads the text of a phrase table. `phrases/common.txt` describes the notation.

use std::collections::HashMap;
use std::sync::Arc;

use super::pattern::{ANY_WORD, ANYTHING, Atom, CONSTANT, ELEMENT, FORMULA, KINDS, Node, QUOTATION};

/// How many words, signs and formulas `~~` may skip: a long clause.
const LONG_GAP: usize = 16;

#[derive(Default)]
pub struct Source {
    /// The number of each word, stem (`exceed*`) and ending (`*n't`).
    pub atoms: HashMap<&'static str, Atom>,
    /// The phrases of each section, one for each of its lines.
    pub sections: HashMap<&'static str, Vec<Vec<Node>>>,
    /// Each letter that is read as another.
    pub spellings: Vec<(char, char)>,
    /// Each letter that looks like a Latin one, with that one.
    pub lookalikes: Vec<(char, char)>,
}

impl Source {
    /// Adds a file's phrases to those that are known. An error quotes the line.
    pub fn read(&mut self, text: &'static str) -> Result<(), String> {
        let mut section = "";
        for line in text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//")) {
            if let Some(name) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
                section = name;
                continue;
            }
            match section {
                "Spelling" => self.spellings.extend(letter_pairs(line)?),
                "Lookalike" => self.lookalikes.extend(letter_pairs(line)?),
                _ => self.add_phrase(section, line)?,
            }
        }
        Ok(())
    }

    fn add_phrase(&mut self, section: &'static str, line: &'static str) -> Result<(), String> {
        let mut reader = Reader { source: self, rest: line };
        let phrase = reader.choice().filter(|_| reader.rest.is_empty());
        let phrase = phrase.ok_or_else(|| format!("cannot read the phrase: {line}"))?;
        self.sections.entry(section).or_default().push(vec![phrase]);
        Ok(())
    }
}

fn letter_pairs(line: &str) -> Result<Vec<(char, char)>, String> {
    let pair = |word: &str| match word.chars().collect::<Vec<_>>()[..] {
        [one, other] => Ok((one, other)),
        _ => Err(format!("cannot read the pairs of letters: {line}")),
    };
    line.split(' ').map(pair).collect()
}

struct Reader<'a> {
    source: &'a mut Source,
    rest: &'static str,
}

impl Reader<'_> {
    /// Skips this sign, and the spaces after it, if it comes next.
    fn take(&mut self, sign: u8) -> bool {
        let is_next = self.rest.as_bytes().first() == Some(&sign);
        if is_next {
            self.skip(1);
        }
        is_next
    }

    /// Skips this many bytes, and the spaces after them.
    fn skip(&mut self, length: usize) {
        self.rest = self.rest[length..].trim_ascii_start();
    }

    fn until(&mut self, sign: char) -> Option<&'static str> {
        let (text, _) = self.rest.split_once(sign)?;
        self.skip(text.len() + 1);
        Some(text)
    }

    fn choice(&mut self) -> Option<Node> {
        let mut choices = vec![Vec::new()];
        loop {
            if self.take(b'|') {
                choices.push(Vec::new());
            } else if self.rest.is_empty() || self.rest.starts_with(')') {
                return Some(Node::Choice(Arc::new(choices)));
            } else {
                let mut node = self.single()?;
                if self.take(b'+') {
                    node = Node::Repeated(Box::new(node));
                }
                if self.take(b'?') {
                    node = Node::Optional(Box::new(node));
                }
                choices.last_mut()?.push(node);
            }
        }
    }

    fn single(&mut self) -> Option<Node> {
        if self.take(b'!') {
            return Some(Node::Not(Box::new(self.single()?)));
        }
        if self.take(b'(') {
            return self.choice().filter(|_| self.take(b')'));
        }
        if self.take(b'<') {
            let name = self.until('>')?;
            return Some(Node::Choice(Arc::new(self.source.sections.get(name)?.clone())));
        }
        if self.take(b'`') {
            let sign = self.until('`')?;
            return Some(self.atom(sign));
        }
        let is_notation =
            |byte| matches!(byte, b'(' | b')' | b'|' | b'?' | b'+' | b'!' | b'<' | b'>' | b'`' | b' ');
        let word = &self.rest[..self.rest.bytes().position(is_notation).unwrap_or(self.rest.len())];
        self.skip(word.len());
        Some(match word {
            "" => return None,
            "_" => Node::Atom(ANY_WORD),
            "@" => Node::Atom(FORMULA),
            "@1" => Node::Atom(CONSTANT),
            "@i" => Node::Atom(ELEMENT),
            "#" => Node::Atom(QUOTATION),
            "^" => Node::Start,
            "$" => Node::End,
            "~~" => Node::Gap(ANYTHING, LONG_GAP),
            _ => match word.strip_prefix('~') {
                Some(most) => Node::Gap(ANY_WORD, most.parse().ok()?),
                None => self.atom(word),
            },
        })
    }

    fn atom(&mut self, word: &'static str) -> Node {
        let next = KINDS + self.source.atoms.len();
        Node::Atom(*self.source.atoms.entry(word).or_insert(next))
    }
}
