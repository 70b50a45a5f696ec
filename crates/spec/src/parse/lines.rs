//! Splits a description into lines, each with its indentation and a parser for its tokens.

use super::parser::Parser;
use super::tokens::{self, Symbol};
use crate::error::Mistake;

const MOST_BYTES: usize = 1 << 16;

pub struct SourceLine {
    pub indent: usize,
    pub parser: Parser,
}

/// Returns the lines that hold more than a comment.
pub fn lines(text: &str) -> Result<Vec<SourceLine>, Mistake> {
    if text.len() > MOST_BYTES {
        let cause = format!("a spec may have at most {MOST_BYTES} bytes");
        return Err(Mistake::new(0, cause, "describe the format of the input, and do not paste a test here"));
    }
    let (mut lines, mut start) = (Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        let parser = Parser::new(tokens::tokens(text, start..start + line.len())?);
        if *parser.peek(0) != Symbol::End {
            lines.push(SourceLine { indent: indent(line), parser });
        }
        start += line.len();
    }
    Ok(lines)
}

/// Returns each line that holds more than a comment, with one space between its tokens.
pub fn without_comments(text: &str) -> Result<String, Mistake> {
    let mut plain = String::new();
    for line in text.lines() {
        let tokens = tokens::tokens(line, 0..line.len())?;
        if tokens[0].symbol != Symbol::End {
            let words: Vec<&str> = tokens.iter().map(|token| &line[token.span.clone()]).collect();
            plain += &format!("{}{}\n", " ".repeat(indent(line)), words.join(" "));
        }
    }
    Ok(plain)
}

/// A tab reaches the next multiple of four columns.
fn indent(line: &str) -> usize {
    let blanks = line.trim_start_matches('\u{feff}').chars().take_while(|blank| blank.is_whitespace());
    blanks.fold(0, |width, blank| if blank == '\t' { width / 4 * 4 + 4 } else { width + 1 })
}
