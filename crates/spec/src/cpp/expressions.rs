//! Writes expressions and totals in C++.

use super::writer::{Writer, literal};
use crate::expr::{Cursor, Expr, Operator, shifted};
use crate::ranges::Interval;
use crate::shape::{Calendar, Format, Piece, Shape};
use crate::tree::{Children, ColumnId, Graph, Rows, Summary, TotalId, VariableId};

fn cursor_name(cursor: Cursor) -> &'static str {
    if cursor == Cursor::I { "i" } else { "j" }
}

/// Returns `left` and `right` joined by an operator whose result is within `result`.
fn operation(operator: Operator, left: &str, right: &str, result: Interval) -> String {
    let fits = result.magnitude() <= Interval::VALUES.high;
    let function = match operator {
        Operator::Add if fits => return format!("({left} + {right})"),
        Operator::Subtract if fits => return format!("({left} - {right})"),
        Operator::Multiply if fits => return format!("({left} * {right})"),
        Operator::Add => "checked_sum",
        Operator::Subtract => "checked_difference",
        Operator::Multiply => "checked_product",
        Operator::Divide => "floor_quotient",
        Operator::Remainder => "floor_remainder",
        Operator::Power => "checked_power",
        Operator::Min => "min<Number>",
        Operator::Max => "max<Number>",
        Operator::Gcd => "common_divisor",
    };
    format!("{function}({left}, {right})")
}

fn shape_test(word: &str, shape: &Shape) -> String {
    match shape {
        Shape::Brackets(brackets) => {
            format!("is_balanced({word}, {})", literal(brackets.kinds.as_flattened()))
        }
        Shape::Format(format) => match format.calendar {
            Some(Calendar { day, month, year }) => {
                format!("is_date({}, {day}, {month}, {year})", values_of(word, format))
            }
            None => format!("({}.size() > 0)", values_of(word, format)),
        },
    }
}

/// Writes the call that reads the pieces of a word.
fn values_of(word: &str, format: &Format) -> String {
    let mut pieces = Vec::new();
    for piece in &format.pieces {
        pieces.push(match piece {
            Piece::OneOf(choices) => format!("Piece{{{}, 0, 0, 0}}", literal(choices)),
            Piece::Number { low, high, width } => {
                format!("Piece{{\"\", {low}, {high}, {}}}", width.unwrap_or(0))
            }
        });
    }
    format!("read_format({word}, {{{}}}, {})", pieces.join(", "), format.repeats)
}

/// Writes what [`Format::sort_key`] gives.
fn sort_key(word: &str, format: &Format) -> String {
    match format.calendar {
        Some(Calendar { day, month, year }) => {
            format!("date_key({}, {day}, {month}, {year})", values_of(word, format))
        }
        None => values_of(word, format),
    }
}

impl Writer<'_> {
    /// The underscore keeps a name apart from keywords, macros and helpers.
    pub(super) fn variable_name(&self, variable: VariableId) -> String {
        format!("{}_", self.spec.variables[variable].name)
    }

    pub(super) fn column_name(&self, column: ColumnId) -> String {
        format!("all_{}_{column}", self.spec.source(column).name)
    }

    /// Returns an expression that needs no brackets of its own.
    pub(super) fn bare(&self, expr: &Expr) -> String {
        match expr {
            Expr::Compare(relation, left, right) => {
                if relation.is_about_order()
                    && let Some([left_format, right_format]) = self.spec.formats_for_order(left, right)
                {
                    let (left, right) =
                        (sort_key(&self.bare(left), left_format), sort_key(&self.bare(right), right_format));
                    return format!("{left} {} {right}", relation.sign());
                }
                // Compilers warn of a variable that is compared with itself.
                let plus = if left == right && !self.spec.is_word(left) { "0 + " } else { "" };
                format!("{plus}{} {} {}", self.operand(left), relation.sign(), self.operand(right))
            }
            Expr::All(tests) if tests.is_empty() => "true".into(),
            Expr::All(tests) | Expr::Any(tests) => {
                let tests: Vec<String> = tests.iter().map(|test| self.operand(test)).collect();
                tests.join(if matches!(expr, Expr::All(_)) { " && " } else { " || " })
            }
            _ => self.operand(expr),
        }
    }

    /// Returns an expression that is safe beside any operator.
    pub(super) fn operand(&self, expr: &Expr) -> String {
        match expr {
            Expr::Number(value) => self.constant(*value),
            Expr::Word(word) => format!("string({})", literal(word)),
            Expr::Value(variable) => self.variable_name(*variable),
            Expr::Near(column, cursor, offset) => {
                format!(
                    "element_at({}, {})",
                    self.column_name(*column),
                    shifted(cursor_name(*cursor), *offset)
                )
            }
            Expr::At(column, place) => {
                format!("element_at({}, {})", self.column_name(*column), self.bare(place))
            }
            Expr::Index(cursor) => cursor_name(*cursor).into(),
            Expr::Row(block) => format!("row_{block}"),
            Expr::Total(total) => format!("total_{total}()"),
            Expr::Seen(column, None) => format!("size_of({})", self.column_name(*column)),
            Expr::Seen(column, Some(wanted)) => {
                format!("seen_{column}.count({}, {})", self.column_name(*column), self.bare(wanted))
            }
            Expr::Length(word) => format!("size_of({})", self.bare(word)),
            Expr::Occurrences(word, character) => {
                format!("occurrences({}, {})", self.bare(word), literal(char::from(*character).to_string()))
            }
            Expr::InAlphabet(word, alphabet) => {
                format!("in_alphabet({}, {})", self.bare(word), literal(alphabet.members()))
            }
            Expr::Shaped(word, shape) => shape_test(&self.bare(word), shape),
            Expr::Character(word, place) => {
                format!("character_at({}, {})", self.bare(word), self.bare(place))
            }
            Expr::EveryPlace { first, last, test } => {
                let (last, test) = (self.bare(last), self.bare(test));
                format!("at_every_place({first}, {last}, [&](Number j) -> bool {{ return {test}; }})")
            }
            Expr::Place => "j".into(),
            Expr::Prime(number) => format!("is_prime({})", self.bare(number)),
            Expr::Abs(inner) => format!("absolute({})", self.bare(inner)),
            Expr::Arithmetic(operator, left, right) => operation(
                *operator,
                &self.operand(left),
                &self.operand(right),
                self.ranges.interval(expr, None),
            ),
            Expr::Not(test) => format!("!{}", self.operand(test)),
            Expr::Compare(..) | Expr::All(_) | Expr::Any(_) => format!("({})", self.bare(expr)),
        }
    }

    /// C++ has no literals wider than 64 bits.
    fn constant(&self, value: i128) -> String {
        const BASE: i128 = 1_000_000_000_000_000_000;
        if Interval::VALUES.contains(value) {
            return value.to_string();
        }
        self.has_wide_constant.set(true);
        format!("(Number({}) * {BASE} + {})", self.constant(value / BASE), value % BASE)
    }

    /// Returns the head of a loop in which `cursor` runs over `rows`.
    pub(super) fn over(&self, cursor: &str, rows: Rows) -> String {
        let last = shifted(&format!("size_of({})", self.column_name(rows.column)), -rows.ahead);
        format!("for (Number {cursor} = {}; {cursor} <= {last}; {cursor}++)", 1 + rows.behind)
    }

    pub(super) fn total(&mut self, id: TotalId) {
        let total = &self.spec.totals[id];
        let each = self.over("i", total.rows);
        self.put(format!("Lazy total_{id}([&]() -> Number {{"));
        match &total.summary {
            Summary::Fold(operator @ (Operator::Min | Operator::Max), term) => {
                self.collect("Number", &self.bare(term), &each);
                self.put(format!(
                    "check_input(!rows.empty(), {});",
                    literal(format!("{} exists", total.text))
                ));
                let extreme = if *operator == Operator::Min { "min" } else { "max" };
                self.put(format!("return *{extreme}_element(rows.begin(), rows.end());"));
            }
            Summary::Fold(operator, term) => {
                let result = self.ranges.interval(&Expr::Total(id), None);
                self.put("Number result = 0;");
                self.put(format!(
                    "{each} result = {};",
                    operation(*operator, "result", &self.operand(term), result)
                ));
                self.put("return result;");
            }
            Summary::SomeRow(test) => {
                self.put(each);
                self.put(format!("    if ({}) return true;", self.bare(test)));
                self.put("return false;");
            }
            Summary::EveryPair(test) => {
                self.put(each);
                self.put(format!("    {}", self.over("j", total.rows)));
                self.put(format!("        if (i != j && !{}) return false;", self.operand(test)));
                self.put("return true;");
            }
            Summary::Distinct(keys) => {
                self.collect_keys(keys, &each);
                self.put("return all_distinct(rows);");
            }
            Summary::Ordered(relation, keys) => {
                self.collect_keys(keys, &each);
                self.put("for (size_t next = 1; next < rows.size(); next++)");
                self.put(format!("    if (!(rows[next - 1] {} rows[next])) return false;", relation.sign()));
                self.put("return true;");
            }
            Summary::Permutation { value, first } => {
                self.collect("Number", &self.bare(value), &each);
                self.put(format!("return is_numbering(rows, {first});"));
            }
            Summary::Graph(graph) => self.graph(graph, &each),
            Summary::Children(tree) => self.children(tree, &each),
        }
        self.put("});");
    }

    fn graph(&mut self, graph: &Graph, each: &str) {
        let Graph { vertices, first, ends: [from, to], simple, connected, directed, acyclic } = graph;
        let flags =
            [(simple, "SIMPLE"), (connected, "CONNECTED"), (directed, "DIRECTED"), (acyclic, "ACYCLIC")];
        let flags: Vec<&str> =
            flags.into_iter().filter(|(is_set, _)| **is_set).map(|(_, name)| name).collect();
        let flags = if flags.is_empty() { "0".into() } else { flags.join(" | ") };
        self.collect("pair<Number, Number>", &format!("{}, {}", self.bare(from), self.bare(to)), each);
        self.put(format!("return is_graph({}, {first}, rows, {flags});", self.bare(vertices)));
    }

    fn children(&mut self, tree: &Children, each: &str) {
        self.put("vector<vector<Number>> rows;");
        if let Some(counts) = tree.count_column() {
            self.put(format!("auto next = {}.begin();", self.column_name(tree.slot_columns()[0])));
            self.put(format!("for (Number count : {}) {{", self.column_name(counts)));
            self.put("rows.emplace_back(next, next + ptrdiff_t(count));");
            self.put("next += ptrdiff_t(count);");
        } else {
            self.put(format!("{each} {{"));
            self.put("rows.emplace_back();");
            for slot in &tree.slots {
                let child = self.bare(slot);
                self.put(format!("if ({child} != {}) rows.back().push_back({child});", tree.none));
            }
        }
        self.put("}");
        let root =
            tree.root.as_ref().map_or(format!("first_orphan(rows, {})", tree.first), |root| self.bare(root));
        self.put(format!("return is_rooted_tree(rows, {}, {root});", tree.first));
    }

    fn collect_keys(&mut self, keys: &[Expr], each: &str) {
        let (mut types, mut values) = (Vec::new(), Vec::new());
        for key in keys {
            match self.spec.formats_for_order(key, key) {
                Some([format, _]) => {
                    types.push("vector<long long>");
                    values.push(sort_key(&self.bare(key), format));
                }
                None => {
                    types.push(self.type_of(key));
                    values.push(self.bare(key));
                }
            }
        }
        self.collect(&format!("tuple<{}>", types.join(", ")), &values.join(", "), each);
    }

    /// Declares `rows`, and adds a row with these `values` at each index.
    fn collect(&mut self, row_type: &str, values: &str, each: &str) {
        self.put(format!("vector<{row_type}> rows;"));
        self.put(format!("{each} rows.emplace_back({values});"));
    }

    pub(super) fn type_of(&self, expr: &Expr) -> &'static str {
        if self.spec.is_word(expr) { "string" } else { "Number" }
    }
}
