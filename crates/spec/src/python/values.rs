//! Decides which Python variables hold an input, and what their types are.

use super::names::Names;
use crate::tree::{BlockId, Field, Item, Kind, ROOT, Spec, VariableId};

/// These are the values of one name, or the tags of one `either`.
pub struct Value {
    origin: Origin,
    /// This is the type of what is read at once, such as `int` or `list[str]`.
    read_type: String,
    /// This holds the block that is passed to the function, and then each `repeat` inside it that leads to this value.
    pub scopes: Vec<BlockId>,
    /// For each of the scopes, this names the variable that holds what one row of it has.
    pub locals: Vec<String>,
    /// Some rows do not read it, because it is in an alternative.
    pub is_optional: bool,
}

enum Origin {
    /// There are several if alternatives share the name.
    Variables(Vec<VariableId>),
    /// These are the alternatives.
    Tag(Vec<BlockId>),
}

impl Value {
    pub fn name(&self) -> &str {
        &self.locals[0]
    }

    /// Returns the variable into which it is read.
    pub fn current(&self) -> &str {
        &self.locals[self.locals.len() - 1]
    }

    /// Returns the type of `locals[depth]`.
    pub fn type_at(&self, depth: usize) -> String {
        let lists = self.locals.len() - 1 - depth;
        format!("{}{}{}", "list[".repeat(lists), self.read_type, "]".repeat(lists))
    }
}

pub struct Values<'a> {
    spec: &'a Spec,
    /// The function is called for each row of this block.
    pub passed_block: BlockId,
    /// They are in the order of reading.
    pub all: Vec<Value>,
}

impl<'a> Values<'a> {
    pub fn new(spec: &'a Spec, passed_block: BlockId, names: &mut Names) -> Values<'a> {
        let mut values = Values { spec, passed_block, all: Vec::new() };
        values.add_block(ROOT, names);
        values
    }

    /// Returns those that the function gets.
    pub fn passed(&self) -> impl Iterator<Item = &Value> {
        self.all.iter().filter(|value| value.scopes[0] == self.passed_block)
    }

    pub fn of_variable(&self, variable: VariableId) -> &Value {
        let holds =
            |value: &&Value| matches!(&value.origin, Origin::Variables(own) if own.contains(&variable));
        self.all.iter().find(holds).expect("every variable has a value")
    }

    pub fn of_either(&self, alternatives: &[BlockId]) -> &Value {
        let holds = |value: &&Value| matches!(&value.origin, Origin::Tag(own) if own == alternatives);
        self.all.iter().find(holds).expect("every `either` has a value")
    }

    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        if self.passed().any(|value| value.scopes.len() > 1) {
            remarks.push("A name from a repeated line is a list, with an element for each time.".into());
        }
        for value in self.passed() {
            let name = value.name();
            match &value.origin {
                Origin::Tag(_) => remarks.push(format!(
                    "`{name}` is what a line starts with. The names of the other kinds of line are 0 or empty there."
                )),
                Origin::Variables(variables) => {
                    let original = &self.spec.variables[variables[0]].name;
                    if original != name {
                        remarks.push(format!("`{name}` stands for `{original}`, since that name is taken."));
                    }
                }
            }
        }
        remarks
    }

    fn add_block(&mut self, block: BlockId, names: &mut Names) {
        let spec = self.spec;
        for item in &spec.blocks[block].items {
            match item {
                Item::Line(fields) => {
                    for field in fields {
                        if let Field::Variable(variable) = field {
                            self.add_variable(*variable, names);
                        }
                    }
                }
                Item::Repeat(inner) => self.add_block(*inner, names),
                Item::Either(alternatives) => {
                    let read_type = if has_number_tags(spec, alternatives) { "int" } else { "str" };
                    let name = names.make_up("kind");
                    self.add(Origin::Tag(alternatives.clone()), name, read_type.into(), block, names);
                    for &alternative in alternatives {
                        self.add_block(alternative, names);
                    }
                }
                Item::Require(_) => {}
            }
        }
    }

    fn add_variable(&mut self, id: VariableId, names: &mut Names) {
        let (spec, variable) = (self.spec, &self.spec.variables[id]);
        let element = element_type(variable.kind);
        let read_type = if variable.length.is_some() { format!("list[{element}]") } else { element.into() };
        let can_share = |other: &VariableId| {
            let other = &spec.variables[*other];
            other.name == variable.name
                && spec.innermost_repeat(other.block) == spec.innermost_repeat(variable.block)
                && spec.are_alternatives(other.block, variable.block)
        };
        for value in &mut self.all {
            if let Origin::Variables(sharing) = &mut value.origin
                && value.read_type == read_type
                && sharing.iter().all(can_share)
            {
                return sharing.push(id);
            }
        }
        let name = names.for_variable(&variable.name);
        self.add(Origin::Variables(vec![id]), name, read_type, variable.block, names);
    }

    fn add(&mut self, origin: Origin, name: String, read_type: String, block: BlockId, names: &mut Names) {
        let spec = self.spec;
        let outermost = if spec.encloses(self.passed_block, block) { self.passed_block } else { ROOT };
        let mut scopes: Vec<BlockId> =
            spec.blocks_between(block, outermost).filter(|&inner| spec.is_repeat(inner)).collect();
        scopes.push(outermost);
        scopes.reverse();
        let mut locals = vec![name];
        while locals.len() < scopes.len() {
            locals.push(names.make_up(&format!("one_{}", locals[0])));
        }
        let is_optional = spec.blocks[block].tag().is_some();
        self.all.push(Value { origin, read_type, scopes, locals, is_optional });
    }
}

pub fn element_type(kind: Kind) -> &'static str {
    match kind {
        Kind::Whole => "int",
        Kind::Decimal(_) | Kind::FixedDecimal(_) => "float",
        Kind::Word | Kind::Keyword | Kind::Text => "str",
    }
}

pub fn has_number_tags(spec: &Spec, alternatives: &[BlockId]) -> bool {
    let is_number = |tag: &str| tag.parse::<i64>().is_ok_and(|number| number.to_string() == tag);
    alternatives.iter().all(|&block| spec.blocks[block].tag().is_some_and(is_number))
}
