//! Turns text into a [`Spec`]: first its blocks and variables, and then the conditions on them.

mod arithmetic;
mod conditions;
mod kinds;
mod outline;
mod parser;
mod phrase;
mod tokens;

pub use kinds::decimal_arguments;
use parser::Parser;
pub use phrase::{Form, Phrase};
pub use tokens::MOST_DECIMALS;
use tokens::Symbol;

use crate::error::Mistake;
use crate::{Spec, resolve};

const MOST_BYTES: usize = 1 << 16;

pub fn spec(text: &str) -> Result<Spec, Mistake> {
    let (mut spec, conditions) = outline::outline(text, lines(text)?)?;
    for (site, condition) in conditions {
        spec.written_conditions.push(text[condition.span.clone()].into());
        resolve::add_at(&mut spec, text, &condition, site)?;
    }
    resolve::pass_bounds_back(&mut spec);
    Ok(spec)
}

pub fn narrowed(mut spec: Spec, text: &str) -> Result<Spec, Mistake> {
    for mut line in lines(text)? {
        line.parser.learn_names(&spec.variables);
        for condition in line.parser.conditions()? {
            spec.written_conditions.push(text[condition.span.clone()].into());
            resolve::add_earliest(&mut spec, text, &condition)?;
        }
    }
    resolve::pass_bounds_back(&mut spec);
    Ok(spec)
}

struct SourceLine {
    indent: usize,
    parser: Parser,
}

/// The lines that hold more than a comment.
fn lines(text: &str) -> Result<Vec<SourceLine>, Mistake> {
    if text.len() > MOST_BYTES {
        let cause = format!("a description may have at most {MOST_BYTES} bytes");
        return Err(Mistake::new(0, cause, "describe the input's format, not one input"));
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

/// A tab reaches the next multiple of four columns.
fn indent(line: &str) -> usize {
    let blanks = line.trim_start_matches('\u{feff}').chars().take_while(|blank| blank.is_whitespace());
    blanks.fold(0, |width, blank| if blank == '\t' { width / 4 * 4 + 4 } else { width + 1 })
}
