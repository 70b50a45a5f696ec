//! Builds the blocks and variables from the lines and their indentation, setting the conditions aside.

use std::iter::Peekable;
use std::vec::IntoIter;

use crate::error::Mistake;
use crate::parse::{Occurs, Parser, Phrase, SourceLine, Symbol, kind_of};
use crate::resolve::{self, Site};
use crate::tree::{Block, BlockId, Field, Item, Kind, ROOT, Spec, Times, Variable};

const MOST_DEPTH: usize = 16;
const MOST_VARIABLES: usize = 200;
/// This is short enough for the validator to see a whole literal at once.
const LONGEST_LITERAL: usize = 24;

/// Returns a spec without conditions, and each condition with the place where it was written.
pub fn outline(text: &str, lines: Vec<SourceLine>) -> Result<(Spec, Vec<(Site, Phrase)>), Mistake> {
    let Some(indent) = lines.first().map(|line| line.indent) else {
        return Err(Mistake::new(0, "the spec is empty", "start with a line like `n : 1 <= n <= 100`"));
    };
    let spec = Spec {
        text: text.into(),
        written_conditions: Vec::new(),
        blocks: vec![Block { parent: None, times: Times::Once, items: Vec::new(), variables_by_end: 0 }],
        variables: Vec::new(),
        columns: Vec::new(),
        totals: Vec::new(),
        placed_conditions: 0,
    };
    let mut outliner = Outliner { text, spec, lines: lines.into_iter().peekable(), conditions: Vec::new() };
    outliner.fill(ROOT, indent)?;
    match outliner.lines.peek() {
        Some(line) => Err(misaligned(line)),
        None => Ok((outliner.spec, outliner.conditions)),
    }
}

fn misaligned(line: &SourceLine) -> Mistake {
    let fix = "indent a line only under `repeat` or `either`, and indent all lines of a block equally";
    Mistake::new(line.parser.at(), "this line has the wrong indentation", fix)
}

struct Outliner<'a> {
    text: &'a str,
    spec: Spec,
    lines: Peekable<IntoIter<SourceLine>>,
    conditions: Vec<(Site, Phrase)>,
}

impl Outliner<'_> {
    fn site(&self, block: BlockId) -> Site {
        Site { block, known: self.spec.variables.len() }
    }

    /// Returns the next line of the block that is indented by `indent`.
    fn next_line(&mut self, indent: usize) -> Result<Option<Parser>, Mistake> {
        let Some(mut line) = self.lines.next_if(|line| line.indent >= indent) else { return Ok(None) };
        if line.indent > indent {
            return Err(misaligned(&line));
        }
        line.parser.learn_names(&self.spec.variables);
        Ok(Some(line.parser))
    }

    /// Returns the indentation of the next line, if it is more than `indent`.
    fn deeper(&mut self, indent: usize) -> Option<usize> {
        self.lines.peek().map(|line| line.indent).filter(|&next| next > indent)
    }

    fn fill(&mut self, block: BlockId, indent: usize) -> Result<(), Mistake> {
        let mut has_ended = false;
        while let Some(mut parser) = self.next_line(indent)? {
            let at = parser.at();
            if parser.take_word("require") {
                parser.take(":");
                self.set_aside(block, parser.conditions()?);
                continue;
            }
            if has_ended {
                let fix = "move this line above the `repeat`, or indent it";
                return Err(Mistake::new(at, "nothing can be read after `repeat until end`", fix));
            }
            let item = if parser.take_word("repeat") {
                let inner = self.repeat(block, indent, parser, at)?;
                has_ended = self.spec.blocks[inner].times == Times::UntilEnd;
                Item::Repeat(inner)
            } else if parser.take_word("either") {
                Item::Either(self.either(block, indent, parser, at)?)
            } else {
                Item::Line(self.line(block, parser)?)
            };
            self.spec.blocks[block].items.push(item);
        }
        self.spec.blocks[block].variables_by_end = self.spec.variables.len();
        Ok(())
    }

    fn set_aside(&mut self, block: BlockId, conditions: Vec<Phrase>) {
        let site = self.site(block);
        self.conditions.extend(conditions.into_iter().map(|condition| (site, condition)));
    }

    fn open(&mut self, parent: BlockId, times: Times, at: usize) -> Result<BlockId, Mistake> {
        if self.spec.outwards(parent).count() > MOST_DEPTH {
            let cause = format!("blocks inside other blocks may be at most {MOST_DEPTH} deep");
            return Err(Mistake::new(at, cause, "check the indentation"));
        }
        self.spec.blocks.push(Block { parent: Some(parent), times, items: Vec::new(), variables_by_end: 0 });
        Ok(self.spec.blocks.len() - 1)
    }

    fn repeat(
        &mut self,
        parent: BlockId,
        indent: usize,
        mut parser: Parser,
        at: usize,
    ) -> Result<BlockId, Mistake> {
        let times = if parser.take_word("until") {
            if !parser.take_word("end") || parent != ROOT {
                let fix = "write exactly `repeat until end`, and do not put it inside another block";
                return Err(Mistake::new(at, "this `until` is not allowed", fix));
            }
            Times::UntilEnd
        } else {
            let site = self.site(parent);
            Times::Counted(resolve::count(&mut self.spec, self.text, &parser.sum()?, site)?)
        };
        parser.take(":");
        parser.end("write `repeat n`, and put the repeated lines below it, indented")?;
        let block = self.open(parent, times, at)?;
        if let Some(inner) = self.deeper(indent) {
            self.fill(block, inner)?;
        }
        let Block { times, items, .. } = &self.spec.blocks[block];
        if items.is_empty() {
            return Err(Mistake::new(at, "this `repeat` reads nothing", "indent the lines that it repeats"));
        }
        if *times == Times::UntilEnd && items.iter().all(|item| matches!(item, Item::Repeat(_))) {
            let cause = "each row of `repeat until end` must read a line of its own";
            return Err(Mistake::new(at, cause, "add a line that is not inside the inner `repeat`"));
        }
        Ok(block)
    }

    fn either(
        &mut self,
        parent: BlockId,
        indent: usize,
        mut parser: Parser,
        at: usize,
    ) -> Result<Vec<BlockId>, Mistake> {
        parser.take(":");
        parser.end("write each alternative on an indented line below")?;
        let Some(inner) = self.deeper(indent) else {
            return Err(Mistake::new(at, "this `either` has no alternatives", "indent them below it"));
        };
        let first = self.spec.blocks.len();
        let mut alternatives: Vec<BlockId> = Vec::new();
        while let Some(mut parser) = self.next_line(inner)? {
            let at = parser.at();
            let fix = "start each alternative with its own number or quoted word, as in `1 l r`";
            let Some(tag) = literal(&mut parser)? else {
                return Err(Mistake::new(
                    at,
                    "this alternative does not start with a number or a quoted word",
                    fix,
                ));
            };
            let times = Times::Alternative { tag: tag.clone(), first };
            if alternatives.iter().any(|&other| self.spec.blocks[other].times == times) {
                return Err(Mistake::new(at, format!("two alternatives start with `{tag}`"), fix));
            }
            let block = self.open(parent, times, at)?;
            let mut fields = self.line(block, parser)?;
            fields.insert(0, Field::Literal(tag));
            self.spec.blocks[block].items.push(Item::Line(fields));
            if let Some(further) = self.deeper(inner) {
                self.fill(block, further)?;
            }
            alternatives.push(block);
        }
        for &block in &alternatives {
            self.spec.blocks[block].variables_by_end = self.spec.variables.len();
        }
        Ok(alternatives)
    }

    fn line(&mut self, block: BlockId, mut parser: Parser) -> Result<Vec<Field>, Mistake> {
        let (mut fields, mut declared) = (Vec::new(), Vec::new());
        while *parser.peek(0) != Symbol::End && !parser.take(":") {
            if let Some(literal) = literal(&mut parser)? {
                fields.push(Field::Literal(literal));
            } else {
                let (id, at) = (self.spec.variables.len(), parser.at());
                declared.push((id, at, self.declare(block, &mut parser)?));
                fields.push(Field::Variable(id));
            }
        }
        let conditions = parser.conditions()?;
        for (id, at, length) in declared {
            let name = &self.spec.variables[id].name;
            let occurs = match self.spec.innermost_repeat(block) {
                _ if length.is_some() => Occurs::InList,
                Some(_) => Occurs::InEachRow,
                None => Occurs::Once,
            };
            let kind = kind_of(name, occurs, &conditions);
            if kind == Kind::Text && (length.is_some() || fields.last() != Some(&Field::Variable(id))) {
                let cause = format!("`{name}` may contain spaces, so it takes the rest of its line");
                return Err(Mistake::new(
                    at,
                    cause,
                    "make it the last name of its line, or remove the space from its alphabet",
                ));
            }
            self.spec.variables[id].kind = kind;
            if let Some(length) = length {
                let count = resolve::count(&mut self.spec, self.text, &length, Site { block, known: id })?;
                self.spec.variables[id].length = Some(count);
            }
        }
        self.set_aside(block, conditions);
        Ok(fields)
    }

    /// Adds a variable whose kind is not yet known, and returns its length if it is a list.
    fn declare(&mut self, block: BlockId, parser: &mut Parser) -> Result<Option<Phrase>, Mistake> {
        let at = parser.at();
        let Symbol::Name(name) = parser.peek(0).clone() else {
            let fix = "put spaces between the names, and put `:` before their conditions";
            return Err(Mistake::new(at, "expected a name", fix));
        };
        parser.advance();
        let is_taken = |other: &Variable| other.name == name && self.spec.encloses(other.block, block);
        if self.spec.variables.iter().any(is_taken) {
            let fix = "choose another name, or put `:` before the conditions";
            return Err(Mistake::new(at, format!("the name `{name}` is already used"), fix));
        }
        if self.spec.variables.len() == MOST_VARIABLES {
            let cause = format!("a spec may have at most {MOST_VARIABLES} names");
            return Err(Mistake::new(at, cause, "use a list, as in `a[n]`"));
        }
        let mut length = None;
        if parser.take("[") {
            length = Some(parser.sum()?);
            parser.close("]")?;
        }
        if parser.take("[") {
            let fix = format!("write `repeat n`, and `{name}[m]` indented below it");
            return Err(Mistake::new(at, "a list has only one length", fix));
        }
        let (bounds, on_each, on_all) = (Vec::new(), Vec::new(), Vec::new());
        self.spec.variables.push(Variable {
            name,
            kind: Kind::Whole,
            block,
            length: None,
            bounds,
            on_each,
            on_all,
        });
        parser.learn_names(&self.spec.variables);
        Ok(length)
    }
}

/// Takes a whole number or a quoted word, if one is next.
fn literal(parser: &mut Parser) -> Result<Option<String>, Mistake> {
    let at = parser.at();
    let literal = match (parser.peek(0).clone(), parser.peek(1)) {
        (Symbol::Quoted(word), _) => word,
        (Symbol::Number(value, 0), _) => value.to_string(),
        (Symbol::Sign("-"), &Symbol::Number(value, 0)) => {
            parser.advance();
            (-value).to_string()
        }
        _ => return Ok(None),
    };
    parser.advance();
    if literal.is_empty() || literal.len() > LONGEST_LITERAL || literal.contains(' ') {
        let cause = format!("a quoted word must have 1 to {LONGEST_LITERAL} characters and no space");
        return Err(Mistake::new(at, cause, "put quotes around each word"));
    }
    Ok(Some(literal))
}
