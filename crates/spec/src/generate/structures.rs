//! Plans for conditions on whole columns: orders, distinct rows, permutations and graphs.

use super::hint::Hint;
use super::implied;
use super::plan::{ChildTree, Distinct, Place, Structure, Test, whole_series};
use super::planner::Planner;
use crate::expr::{Expr, Operator, Relation};
use crate::sorting::sort_by_key;
use crate::tree::{Children, Graph, Rows, Summary, Total, VariableId};

fn in_previous_row(expr: &Expr) -> Expr {
    let mut expr = expr.clone();
    expr.rewrite(&|part| match part {
        Expr::Near(_, _, offset) => *offset -= 1,
        Expr::Index(_) => *part = Expr::arithmetic(Operator::Subtract, part.clone(), Expr::Number(1)),
        _ => {}
    });
    expr
}

impl Planner<'_> {
    pub fn on_truth(&mut self, total: &Total, text: &str) {
        let (spec, rows) = (self.spec, total.rows);
        implied::by_truth(spec, &mut self.plan, total, text);
        match &total.summary {
            Summary::Fold(..) => {}
            Summary::SomeRow(test) => self.add_budget(test, rows, Relation::AtLeast, &Expr::Number(1), text),
            Summary::EveryPair(test) => {
                let Some((column, 0)) = self.last_element(std::slice::from_ref(test)) else { return };
                let place = Place { column: Some(column), shift: 0, behind: rows.behind };
                for &id in &spec.columns[column].variables {
                    let test = Test {
                        expr: test.clone(),
                        hint: Hint::Nothing,
                        place,
                        text: text.into(),
                        is_early: true,
                    };
                    self.plan.variables[id].pairs.push(test);
                }
            }
            Summary::Distinct(keys) => self.add_distinct(keys, rows, text),
            Summary::Ordered(relation, keys) => self.add_order(*relation, keys, rows, text),
            Summary::Permutation { value, first } => {
                if let Some(id) = whole_series(spec, value) {
                    self.plan.variables[id].structure = Some(Structure::Permutation { first: *first });
                }
                self.add_distinct(std::slice::from_ref(value), rows, text);
            }
            Summary::Graph(graph) => self.add_graph(graph, text),
            Summary::Children(tree) => self.add_children(tree, text),
        }
    }

    fn add_order(&mut self, relation: Relation, keys: &[Expr], rows: Rows, text: &str) {
        // Rows are in order if each key is, or else if an earlier key has settled it.
        let strict = if relation == Relation::Greater { relation } else { Relation::Less };
        let loose = if relation == Relation::Greater { Relation::AtLeast } else { Relation::AtMost };
        let step = |relation, key: &Expr| Expr::compare(relation, in_previous_row(key), key.clone());
        for (place, key) in keys.iter().enumerate() {
            let own = step(if place + 1 == keys.len() { relation } else { loose }, key);
            let settled = keys[..place].iter().map(|key| step(strict, key));
            let test = if place == 0 { own } else { Expr::Any(settled.chain([own]).collect()) };
            self.on_each_row(&test, Rows { behind: rows.behind + 1, ..rows }, text);
        }
    }

    fn add_distinct(&mut self, keys: &[Expr], rows: Rows, text: &str) {
        let (Some((column, 0)), 0) = (self.last_element(keys), rows.behind) else { return };
        for &id in &self.spec.columns[column].variables {
            let distinct =
                Distinct { tally: self.plan.tallies, column, keys: keys.to_vec(), text: text.into() };
            self.plan.variables[id].distinct.push(distinct);
        }
        self.plan.tallies += 1;
        let ids: Option<Vec<VariableId>> = keys.iter().map(|key| whole_series(self.spec, key)).collect();
        if let Some(mut ids) = ids {
            sort_by_key(&mut ids, |&id| id);
            ids.dedup();
            self.plan.variables[ids[0]].structure.get_or_insert(Structure::Distinct(ids));
        }
    }

    fn add_children(&mut self, shape: &Children, text: &str) {
        let (columns, spec) = (shape.slot_columns(), self.spec);
        let count = shape.count.as_ref().and_then(|count| whole_series(spec, count));
        let slots: Vec<VariableId> =
            columns.iter().map(|&column| spec.columns[column].variables[0]).collect();
        if count.is_some() {
            self.plan.variables[slots[0]].structure = Some(Structure::ListOfChildren(columns[0]));
        } else if shape.slots.iter().any(|slot| whole_series(spec, slot).is_none()) {
            return;
        }
        let Some(&first) = slots.iter().chain(&count).min() else { return };
        for &id in slots.iter().chain(&count) {
            self.plan.variables[id].is_later_end = id != first;
        }
        let tree = ChildTree { shape: shape.clone(), slots, count, text: text.into() };
        self.plan.variables[first].structure = Some(Structure::Children(tree));
    }

    fn add_graph(&mut self, graph: &Graph, text: &str) {
        let (id, structure) = match graph.ends.each_ref().map(|end| whole_series(self.spec, end)) {
            [Some(from), Some(to)] => {
                self.plan.variables[from.max(to)].is_later_end = from != to;
                (from.min(to), Structure::Edges { graph: graph.clone(), ends: [from, to], text: text.into() })
            }
            [None, Some(parent)] if graph.connected && graph.acyclic => {
                (parent, Structure::Parents { first: graph.first })
            }
            _ => return,
        };
        self.plan.variables[id].structure = Some(structure);
    }
}
