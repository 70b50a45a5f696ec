//! Recognises trees and graphs, and what the statement promises about them.

use crate::condition::{Condition, First, Graph, Operand, Property};
use crate::field::{Field, Repeat};
use crate::ledger::Mark;
use crate::phrases::Meaning;
use crate::shape::Count;
use crate::sheet::Sheet;
use crate::statement::Sign;

const PROPERTIES: [(Property, Meaning); 4] = [
    (Property::Directed, Meaning::Directed),
    (Property::Simple, Meaning::SingleEdges),
    (Property::Connected, Meaning::Connected),
    (Property::Acyclic, Meaning::Acyclic),
];

pub fn add_graphs(sheet: &mut Sheet) {
    let (statement, fields) = (sheet.statement, sheet.fields.clone());
    let is_tree = statement.says(Meaning::Tree);
    // Pairs of things that are each listed once are edges, whatever the statement calls them.
    let is_graph = statement.says(Meaning::Graph) || statement.says(Meaning::SinglePairs);
    for line in fields.chunk_by(|one, other| one.row == other.row) {
        let is_vertex = |field: &Field| !field.is_word && field.tag.is_none() && field.length.is_none();
        match line {
            [from, to, ..] if (is_tree || is_graph) && is_vertex(from) && is_vertex(to) => {
                add_edges(sheet, from, to)
            }
            [parent] if is_tree && statement.says(Meaning::Parent) => add_parents(sheet, parent),
            _ => {}
        }
    }
}

fn add_parents(sheet: &mut Sheet, parent: &Field) {
    let own = parent.length.map(|count| (count, parent.row));
    if let Some((Count::Linear(vertices, 1, -1), row)) =
        own.or(parent.repeats.first().map(|repeat| (repeat.count, repeat.require_row)))
    {
        let vertices = sheet.fields[vertices].name.clone();
        if sheet.add(row, Condition::TreeOfParents { vertices, parent: parent.name.clone() }) {
            sheet.understand_everywhere(Meaning::Tree);
        }
    }
}

fn add_edges(sheet: &mut Sheet, from: &Field, to: &Field) {
    let Some(&Repeat { count: Count::Linear(edges, 1, offset), require_row: row }) = from.repeats.first()
    else {
        return;
    };
    let (vertices, properties) = match offset {
        -1 => (Some(edges), vec![Property::Tree]),
        0 => (count_of_vertices(sheet, edges, from, to), Vec::new()),
        _ => return,
    };
    let Some(vertices) = vertices.map(|field| sheet.fields[field].name.clone()) else { return };
    // A row and a column, which different counts bound, are no two vertices.
    let is_other_count = |bound: &Operand| {
        sheet
            .fields
            .iter()
            .any(|field| field.row < from.row && field.name != vertices && field.measure() == *bound)
    };
    for condition in &sheet.outline.rows[from.row].conditions {
        if let Condition::Compare(left, Sign::AtMost, right) = condition
            && *left == from.measure()
            && is_other_count(right)
        {
            return;
        }
    }
    let ends = [from.name.clone(), to.name.clone()];
    let starts_at_zero = from.mention.as_ref().is_some_and(|mention| mention.least == Some(0.0));
    let firsts = if starts_at_zero { [First::Zero, First::One] } else { [First::One, First::Zero] };
    let graph = |first| {
        let (vertices, ends, properties) = (vertices.clone(), ends.clone(), properties.clone());
        Condition::Graph(Graph { vertices, ends, properties, first })
    };
    let Some(Condition::Graph(mut graph)) = sheet.add_first(row, firsts.map(graph).into()) else { return };
    let is_tree = graph.properties == [Property::Tree];
    // With one count for the vertices and the edges, the story has some special graph in mind, such as a ring.
    if !is_tree && sheet.fields[edges].name == vertices && !from.scope.is_empty() {
        sheet.ledger.mark(from.scope.start, [0], Mark::Lost);
    }
    for (property, meaning) in PROPERTIES {
        if is_tree || is_promised(sheet, meaning) && add_property(sheet, row, &mut graph, property) {
            // A spec's `connected` ignores directions, and so says less than "any city can be reached".
            if property != Property::Connected || !graph.properties.contains(&Property::Directed) {
                sheet.understand_everywhere(meaning);
            }
        }
    }
    if is_tree {
        sheet.understand_everywhere(Meaning::Tree);
    }
    let is_simple = is_tree || graph.properties.contains(&Property::Simple);
    let [from_value, to_value] = ends.map(Operand::Value);
    let is_end = |operand: &Operand| *operand == from_value || *operand == to_value;
    // The graph says these already.
    sheet.outline.rows[from.row].conditions.retain(|condition| match condition {
        Condition::Compare(left, Sign::Differs, right) => !(is_simple && is_end(left) && is_end(right)),
        Condition::Compare(left, Sign::AtMost, right) if graph.first == First::One => {
            !(*left == Operand::constant(1) && is_end(right)
                || is_end(left) && *right == Operand::Value(vertices.clone()))
        }
        _ => true,
    });
    let no_loops = Condition::Compare(from_value, Sign::Differs, to_value);
    if is_simple || sheet.statement.says(Meaning::NoLoops) && sheet.add(from.row, no_loops) {
        sheet.understand_everywhere(Meaning::NoLoops);
    }
}

/// The field that counts the vertices, if these rows are the edges of a graph.
fn count_of_vertices(sheet: &Sheet, edges: usize, from: &Field, to: &Field) -> Option<usize> {
    let statement = sheet.statement;
    let mut near = from.scope.clone().chain(from.scope.start.checked_sub(1));
    let is_about_edges = near.any(|at| statement.sentences[at].says(Meaning::Edge));
    let is_boxed = statement.sentences.get(from.scope.start).is_some_and(|sentence| !sentence.has_words());
    // Pairs that follow the edges are queries.
    let is_first = !sheet.fields.iter().any(|field| {
        field.row < from.row
            && field.repeats.len() == from.repeats.len()
            && field
                .repeats
                .first()
                .is_some_and(|repeat| !sheet.outline.rows[repeat.require_row].conditions.is_empty())
    });
    let is_named_so = statement.says(Meaning::SinglePairs) || statement.says(Meaning::Network);
    if !is_first || !(is_about_edges || is_boxed || is_named_so) {
        return None;
    }
    // The vertices are counted by the name that bounds the ends, or else by the one before the count of edges.
    let bounds_ends = |field: &Field| {
        let bounds = [field.measure(), Operand::Formula(format!("{} - 1", field.name))];
        field.row < from.row
            && sheet.outline.rows[to.row].conditions.iter().any(|condition| {
                matches!(condition, Condition::Compare(left, sign, right)
                    if sign.is_order() && *left == to.measure() && bounds.contains(right))
            })
    };
    let is_free = from.mention.as_ref().is_none_or(|mention| !mention.is_bounded);
    let before = edges
        .checked_sub(1)
        .filter(|&field| is_free && is_about_edges && sheet.fields[field].row == sheet.fields[edges].row);
    sheet.fields.iter().take(edges + 3).position(bounds_ends).or(before)
}

fn is_promised(sheet: &Sheet, meaning: Meaning) -> bool {
    sheet.statement.story().iter().any(|sentence| sentence.says(meaning) && !sentence.says(Meaning::Question))
}

fn add_property(sheet: &mut Sheet, row: usize, graph: &mut Graph, property: Property) -> bool {
    let mut narrower = graph.clone();
    narrower.properties.push(property);
    if !sheet.add(row, Condition::Graph(narrower.clone())) {
        return false;
    }
    let wider = Condition::Graph(std::mem::replace(graph, narrower));
    sheet.outline.rows[row].conditions.retain(|condition| *condition != wider);
    true
}
