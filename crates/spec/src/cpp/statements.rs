//! Writes blocks, lines and checks in C++. What a row forgets is declared in the body of its loop.

use super::writer::{Writer, literal};
use crate::expr::{Expr, shifted};
use crate::tree::{BlockId, Condition, Field, Item, Kind, ROOT, Times, VariableId};

impl Writer<'_> {
    pub(super) fn function(&mut self, name: &str) {
        self.put(format!("void {name}() {{"));
        self.block(ROOT);
        self.put("}");
    }

    fn block(&mut self, id: BlockId) {
        self.declarations(id);
        let block = &self.spec.blocks[id];
        // The `either` has read the tag with which its alternative's first line starts.
        let mut fields_read = usize::from(block.tag().is_some());
        for item in &block.items {
            match item {
                Item::Line(fields) => self.line(&fields[std::mem::take(&mut fields_read)..]),
                Item::Repeat(inner) => self.repeat(*inner),
                Item::Either(alternatives) => self.either(alternatives),
                Item::Require(condition) => self.check_all(condition),
            }
        }
    }

    fn declarations(&mut self, block: BlockId) {
        let spec = self.spec;
        for (id, variable) in spec.variables.iter().enumerate() {
            if variable.block == block {
                let name = self.variable_name(id);
                self.put(if variable.kind.is_word() {
                    format!("string {name};")
                } else {
                    format!("Number {name} = 0;")
                });
            }
        }
        for (id, column) in spec.columns.iter().enumerate() {
            if column.block == block && column.kept {
                let element = self.type_of(&Expr::Value(column.variables[0]));
                self.put(format!("vector<{element}> {};", self.column_name(id)));
                if column.is_tallied {
                    self.put(format!("Tally<{element}> seen_{id};"));
                }
            }
        }
        for (id, total) in spec.totals.iter().enumerate() {
            if total.block == block {
                self.total(id);
            }
        }
    }

    fn repeat(&mut self, block: BlockId) {
        let row = format!("row_{block}");
        self.put(match &self.spec.blocks[block].times {
            Times::Counted(count) => {
                let count = self.bare(&count.value);
                format!("for (Number {row} = 1, last = as_count({count}); {row} <= last; {row}++) {{")
            }
            _ => format!("for (Number {row} = 1; input.next != EOF; {row}++) {{"),
        });
        self.block(block);
        self.put("}");
    }

    fn either(&mut self, alternatives: &[BlockId]) {
        let variable = format!("tag_{}", alternatives[0]);
        self.put(format!("const string {variable} = read_tag();"));
        let mut tags = Vec::new();
        for &block in alternatives {
            let Some(tag) = self.spec.blocks[block].tag() else { continue };
            let otherwise = if tags.is_empty() { "" } else { "} else " };
            self.put(format!("{otherwise}if ({variable} == {}) {{", literal(tag)));
            self.block(block);
            tags.push(tag);
        }
        self.put("} else {");
        self.put(format!("refuse_value({});", literal(format!("must be {}", tags.join(" or ")))));
        self.put("}");
    }

    fn line(&mut self, fields: &[Field]) {
        for field in fields {
            match field {
                Field::Literal(word) => self.put(format!("read_literal({});", literal(word))),
                Field::Variable(id) => self.variable(*id),
            }
        }
        self.put("end_line();");
    }

    fn variable(&mut self, id: VariableId) {
        let variable = &self.spec.variables[id];
        if let Some(length) = &variable.length {
            let length = self.bare(&length.value);
            self.put(format!("for (Number place = 1, last = as_count({length}); place <= last; place++) {{"));
            self.value(id, "place");
            self.put("}");
        } else {
            let repeat = self.spec.innermost_repeat(variable.block);
            self.value(id, &repeat.map_or("0".into(), |block| format!("row_{block}")));
        }
        for condition in &variable.on_all {
            self.check_all(condition);
        }
    }

    fn value(&mut self, id: VariableId, index: &str) {
        let variable = &self.spec.variables[id];
        let name = self.variable_name(id);
        let target = format!("{name}, {}, {index}", literal(&variable.name));
        let (low, high) = self.ranges.variables[id].to_values().into_inner();
        self.put(match variable.kind {
            Kind::Whole => format!("read_number({target}, {low}, {high});"),
            Kind::Decimal(decimals) => format!("read_number({target}, {low}, {high}, {decimals});"),
            Kind::FixedDecimal(decimals) => {
                format!("read_number({target}, {low}, {high}, {decimals}, {decimals});")
            }
            Kind::Word | Kind::Keyword => format!("read_word({target});"),
            Kind::Text => format!("read_text({target});"),
        });
        for column in self.spec.kept_columns(id) {
            self.put(format!("{}.push_back({name});", self.column_name(column)));
        }
        // Constant bounds are part of the range that was just checked.
        for bound in variable.bounds.iter().filter(|bound| !matches!(bound.limit, Expr::Number(_))) {
            let (sign, limit) = (bound.relation.sign(), self.operand(&bound.limit));
            self.put(format!("check_value({name} {sign} {limit}, {});", literal(&bound.text)));
        }
        for condition in &variable.on_each {
            self.check_each(condition);
        }
    }

    fn check_each(&mut self, condition: &Condition) {
        let check = format!("check_value({}, {});", self.bare(&condition.test), literal(&condition.text));
        let uses_index = condition.test.has_part(|part| matches!(part, Expr::Near(..) | Expr::Index(_)));
        let (behind, ahead) = condition.rows.map_or((0, 0), |rows| (rows.behind, rows.ahead));
        if !uses_index && behind + ahead == 0 {
            return self.put(check);
        }
        self.put(if behind + ahead == 0 {
            "{".into()
        } else {
            format!("if (place > {}) {{", behind + ahead)
        });
        if uses_index {
            self.put(format!("const Number i = {};", shifted("place", -ahead)));
        }
        self.put(check);
        self.put("}");
    }

    fn check_all(&mut self, condition: &Condition) {
        let each = condition.rows.map_or(String::new(), |rows| self.over("i", rows) + " ");
        self.put(format!("{each}check_input({}, {});", self.bare(&condition.test), literal(&condition.text)));
    }
}
