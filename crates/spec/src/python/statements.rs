//! Writes the reading of blocks and lines in Python.

use super::expressions::{Expressions, literal};
use super::names::Names;
use super::values::{Values, element_type, has_number_tags};
use crate::tree::{BlockId, Field, Item, Kind, ROOT, Spec, Times, VariableId};

pub struct Writer<'a> {
    spec: &'a Spec,
    values: &'a Values<'a>,
    expressions: Expressions<'a>,
    function: &'a str,
    /// A text may be empty, so an input that has one is read line by line. Elsewhere line ends do not matter.
    follows_lines: bool,
    code: String,
    depth: usize,
}

impl<'a> Writer<'a> {
    pub fn new(spec: &'a Spec, values: &'a Values<'a>, names: Names, function: &'a str) -> Writer<'a> {
        Writer {
            spec,
            values,
            expressions: Expressions::new(spec, values, names),
            function,
            follows_lines: spec.variables.iter().any(|variable| variable.kind == Kind::Text),
            code: String::new(),
            depth: 1,
        }
    }

    pub fn body(mut self) -> Result<String, String> {
        self.block(ROOT)?;
        self.put("test.expect_end()");
        if self.values.passed_block == ROOT {
            self.call();
        }
        Ok(self.code)
    }

    fn put(&mut self, line: impl AsRef<str>) {
        self.code += &format!("{}{}\n", "    ".repeat(self.depth), line.as_ref());
    }

    fn call(&mut self) {
        let arguments: Vec<&str> = self.values.passed().map(|value| value.name()).collect();
        self.put(format!("{}({})", self.function, arguments.join(", ")));
    }

    fn block(&mut self, id: BlockId) -> Result<(), String> {
        self.declarations(id);
        let block = &self.spec.blocks[id];
        // The `either` has read the tag with which its alternative's first line starts.
        let mut has_read_tag = block.tag().is_some();
        for item in &block.items {
            match item {
                Item::Line(fields) if has_read_tag => {
                    has_read_tag = false;
                    self.fields(&fields[1..])?;
                }
                Item::Line(fields) => {
                    self.start_line();
                    self.fields(fields)?;
                }
                Item::Repeat(inner) => self.repeat(*inner)?,
                Item::Either(alternatives) => self.either(alternatives)?,
                Item::Require(_) => {}
            }
        }
        Ok(())
    }

    /// Starts the lists that a row of this block fills, and the values that it may not read.
    fn declarations(&mut self, block: BlockId) {
        for value in &self.values.all {
            let Some(depth) = value.scopes.iter().position(|&scope| scope == block) else { continue };
            if depth + 1 < value.scopes.len() || value.is_optional {
                let own_type = value.type_at(depth);
                let empty = match own_type.as_str() {
                    "int" => "0",
                    "float" => "0.0",
                    "str" => "\"\"",
                    _ => "[]",
                };
                self.put(format!("{}: {own_type} = {empty}", value.locals[depth]));
            }
        }
        for (column, name) in self.expressions.lists() {
            if self.spec.columns[column].block == block {
                self.put(format!("{name}: list[{}] = []", element_type(self.spec.source(column).kind)));
            }
        }
    }

    fn start_line(&mut self) {
        if self.follows_lines {
            self.put("test.next_line()");
        }
    }

    fn repeat(&mut self, block: BlockId) -> Result<(), String> {
        let row = self.expressions.rows[block].clone();
        let is_case = block == self.values.passed_block;
        match &self.spec.blocks[block].times {
            Times::Counted(count) => {
                let rows = match &row {
                    _ if is_case => format!("cases({})", self.expressions.bare(&count.value)?),
                    Some(_) => format!("range(1, {} + 1)", self.expressions.operand(&count.value)?),
                    None => format!("range({})", self.expressions.bare(&count.value)?),
                };
                self.put(format!("for {} in {rows}:", row.as_deref().unwrap_or("_")));
                self.depth += 1;
            }
            _ => self.until_end(row),
        }
        let start = self.code.len();
        self.block(block)?;
        if is_case {
            self.call();
        }
        for value in &self.values.all {
            if let Some(depth @ 1..) = value.scopes.iter().position(|&scope| scope == block) {
                self.put(format!("{}.append({})", value.locals[depth - 1], value.locals[depth]));
            }
        }
        self.close(start);
        Ok(())
    }

    fn until_end(&mut self, row: Option<String>) {
        if let Some(row) = &row {
            self.put(format!("{row} = 0"));
        }
        self.put(if self.follows_lines { "while test.has_next_line():" } else { "while not test.at_end():" });
        self.depth += 1;
        if let Some(row) = &row {
            self.put(format!("{row} += 1"));
        }
    }

    fn either(&mut self, alternatives: &[BlockId]) -> Result<(), String> {
        let (spec, kind) = (self.spec, self.values.of_either(alternatives).current());
        let tags = alternatives.iter().filter_map(|&block| spec.blocks[block].tag());
        let are_numbers = has_number_tags(spec, alternatives);
        let tags: Vec<String> =
            if are_numbers { tags.map(String::from).collect() } else { tags.map(literal).collect() };
        self.start_line();
        if are_numbers {
            self.put(format!("{kind} = test.read_int()"));
        } else {
            self.put(format!("{kind} = test.read_word()"));
        }
        // Alternatives that are read in the same way share a branch.
        let mut branches: Vec<(Vec<String>, String)> = Vec::new();
        for (&block, tag) in alternatives.iter().zip(tags) {
            self.depth += 1;
            let start = self.code.len();
            self.block(block)?;
            self.close(start);
            let code = self.code.split_off(start);
            match branches.iter_mut().find(|(_, known)| *known == code) {
                Some((tags, _)) => tags.push(tag),
                None => branches.push((vec![tag], code)),
            }
        }
        for (index, (tags, code)) in branches.iter().enumerate() {
            let keyword = if index == 0 { "if" } else { "elif" };
            match &tags[..] {
                [only] => self.put(format!("{keyword} {kind} == {only}:")),
                several => self.put(format!("{keyword} {kind} in ({}):", several.join(", "))),
            }
            self.code += code;
        }
        self.put("else:");
        self.put("    test.refuse(\"a known kind of line\")");
        Ok(())
    }

    /// Ends an indented block whose code begins at `start`.
    fn close(&mut self, start: usize) {
        if self.code.len() == start {
            self.put("pass");
        }
        self.depth -= 1;
    }

    fn fields(&mut self, fields: &[Field]) -> Result<(), String> {
        for field in fields {
            match field {
                Field::Literal(word) => self.put(format!("test.read_word({})", literal(word))),
                Field::Variable(id) => self.variable(*id)?,
            }
        }
        Ok(())
    }

    fn variable(&mut self, id: VariableId) -> Result<(), String> {
        let (variable, name) = (&self.spec.variables[id], self.values.of_variable(id).current());
        let one = match variable.kind {
            Kind::Whole => "test.read_int()",
            Kind::Decimal(_) | Kind::FixedDecimal(_) => "test.read_float()",
            Kind::Word | Kind::Keyword => "test.read_word()",
            Kind::Text => "test.rest_of_line()",
        };
        let length =
            variable.length.as_ref().map(|length| self.expressions.bare(&length.value)).transpose()?;
        self.put(match &length {
            None => format!("{name} = {one}"),
            Some(length) if variable.kind == Kind::Whole => format!("{name} = test.read_ints({length})"),
            Some(length) => format!("{name} = [{one} for _ in range({length})]"),
        });
        for (column, list) in self.expressions.lists() {
            if self.spec.columns[column].variables.contains(&id) {
                self.put(format!("{list}.{}({name})", if length.is_some() { "extend" } else { "append" }));
            }
        }
        Ok(())
    }
}
