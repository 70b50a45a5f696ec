//! Recognises trees and graphs, and what the statement promises about them.

use crate::page::Condition;
use crate::pattern::pattern;
use crate::shape::Count;
use crate::sheet::{Field, Sheet};

pub fn add_graphs(sheet: &mut Sheet) {
    let (statement, fields) = (sheet.statement, sheet.fields.clone());
    let is_tree = statement.says(pattern!(r"\btree\b"));
    let is_graph = statement
        .says(pattern!(r"\b(?:graph|edges?|roads?|vertices|flights?|bridges?|corridors?|friendships?)\b"))
        || has_single_pairs(sheet);
    for line in fields.chunk_by(|one, other| one.row == other.row) {
        let is_vertex = |field: &Field| !field.is_word && field.tag.is_none() && field.length.is_none();
        match line {
            [from, to, ..] if (is_tree || is_graph) && is_vertex(from) && is_vertex(to) => {
                add_edges(sheet, from, to)
            }
            [parent] if is_tree && statement.says(pattern!("parent|ancestor|boss|manager|superior")) => {
                let own = parent.length.map(|count| (count, parent.row));
                if let Some((Count::Linear(vertices, 1, -1), row)) = own.or(parent.repeats.first().copied())
                    && sheet.add_text(row, format!("tree({}, {})", sheet.names[vertices], parent.name))
                {
                    mark(sheet, pattern!(r"\btree\b"));
                }
            }
            _ => {}
        }
    }
}

fn add_edges(sheet: &mut Sheet, from: &Field, to: &Field) {
    let Some(&(Count::Linear(edges, 1, offset), row)) = from.repeats.first() else { return };
    let statement = sheet.statement;
    let ends = format!("{}, {}", from.name, to.name);
    let is_about_edges = from.scope.clone().chain(from.scope.start.checked_sub(1)).any(|at| {
        pattern!(r"edge|road|connect|link|join|between|flight|friend|bridge")
            .is_match(&statement.sentences[at].outline)
    });
    // The vertices are counted by the name that bounds both ends.
    let bounds = |end: &Field, name: &str| {
        let is_bound = |condition: &Condition| matches!(condition, Condition::Compare(left, "<" | "<=", right) if *left == end.name && (right == name || *right == format!("{name} - 1")));
        sheet.rows[end.row].conditions.iter().any(is_bound)
    };
    let stated = (0..edges + 3)
        .take(sheet.names.len())
        .find(|&field| sheet.fields[field].row < from.row && bounds(to, &sheet.names[field]));
    let is_free = from.mention.as_ref().is_none_or(|mention| !mention.is_bounded);
    let before = edges
        .checked_sub(1)
        .filter(|&field| is_free && is_about_edges && sheet.fields[field].row == sheet.fields[edges].row);
    let is_boxed = statement
        .sentences
        .get(from.scope.start)
        .is_some_and(|sentence| !sentence.outline.contains(char::is_alphabetic));
    let is_first = !sheet.fields.iter().any(|field| {
        field.row < from.row
            && field.repeats.len() == from.repeats.len()
            && field.repeats.first().is_some_and(|repeat| !sheet.rows[repeat.1].conditions.is_empty())
    });
    let (function, vertices, flags) = match stated.or(before) {
        _ if offset == -1 => ("tree", edges, Vec::new()),
        Some(vertices)
            if offset == 0
                && is_first
                && (is_about_edges
                    || is_boxed
                    || has_single_pairs(sheet)
                    || statement.says(pattern!(r"\b(?:graph|roads)\b"))) =>
        {
            ("graph", vertices, flags(sheet))
        }
        _ => return,
    };
    let vertices = sheet.names[vertices].clone();
    let starts_at_zero = from.mention.as_ref().is_some_and(|mention| mention.least == Some(0.0));
    let written = |flags: &[&str], first: &str| {
        format!(
            "{function}({vertices}, {ends}{}{first})",
            flags.iter().map(|flag| format!(", {flag}")).collect::<String>()
        )
    };
    let firsts = if starts_at_zero { [", from 0", ""] } else { ["", ", from 0"] };
    let Some(first) = firsts.into_iter().find(|first| sheet.add_text(row, written(&[], first))) else {
        return;
    };
    let mut kept = Vec::new();
    for flag in flags {
        kept.push(flag);
        if sheet.add_text(row, written(&kept, first)) {
            let conditions = &mut sheet.rows[row].conditions;
            conditions
                .retain(|condition| *condition != Condition::Other(written(&kept[..kept.len() - 1], first)));
        } else {
            kept.pop();
        }
    }
    let is_simple = function == "tree" || kept.contains(&"simple");
    let is_end = |name: &String| *name == from.name || *name == to.name;
    // The graph says these already.
    sheet.rows[from.row].conditions.retain(|condition| match condition {
        Condition::Compare(left, "!=", right) => !(is_simple && is_end(left) && is_end(right)),
        Condition::Compare(left, "<=", right) if first.is_empty() => {
            !(left == "1" && is_end(right) || is_end(left) && *right == vertices)
        }
        _ => true,
    });
    if is_simple {
        mark(sheet, single_edges());
        mark(sheet, pattern!(r"loops|itself|\btree\b"));
    } else if statement.says(pattern!(r"(?:no|not|n't|without)\b.*(?:loops|itself)")) {
        sheet.add(from.row, Condition::Compare(from.name.clone(), "!=", to.name.clone()));
    }
    if function == "tree" || kept.contains(&"connected") {
        mark(sheet, connected());
    }
    if kept.contains(&"acyclic") {
        mark(sheet, acyclic());
    }
}

/// Pairs of things that are each listed once are edges, whatever the statement calls them.
fn has_single_pairs(sheet: &Sheet) -> bool {
    sheet.statement.says(pattern!(r"(?:pair|any two|each two).*(?:at most|no more than) (?:one|once)"))
}

fn single_edges() -> &'static regex_lite::Regex {
    pattern!(
        r"(?:no|not|n't|without)\b.*(?:multiple|parallel|multi-?|repeated|duplicate) ?(?:edges|roads)|no two (?:edges|roads)|(?:at most|no more than|not more than) (?:one|once)|simple (?:\w+ ){0,2}graph|graph is simple|more than (?:one|once)"
    )
}

fn connected() -> &'static regex_lite::Regex {
    pattern!(
        r"(?:graph|network) is (?:\w+ and )?connected|\bconnected (?:, )?(?:\w+ (?:, )?){0,3}graph|(?:reach|get|travel|go|path|reachable)\b.* (?:any|every|each) other|(?:path|route) between (?:any|every|each)"
    )
}

fn acyclic() -> &'static regex_lite::Regex {
    pattern!(r"acyclic|(?:no|without|not contain|n't contain|not have) (?:any )?cycles")
}

fn flags(sheet: &Sheet) -> Vec<&'static str> {
    let promises = |pattern: &regex_lite::Regex| {
        let doubts = pattern!(
            r"necessarily|\b(?:may|might|whether|if|determine)\b|(?:can|could) (?:be|contain|have) (?:more|multiple|several|self|loops)|not guaranteed"
        );
        sheet
            .statement
            .sentences
            .iter()
            .any(|one| pattern.is_match(&one.outline) && !doubts.is_match(&one.outline))
    };
    let flags = [
        ("directed", promises(pattern!(r"\b(?:directed|one-way|unidirectional|oriented)\b"))),
        ("simple", promises(single_edges())),
        ("connected", promises(connected())),
        ("acyclic", promises(acyclic())),
    ];
    flags.into_iter().filter(|flag| flag.1).map(|flag| flag.0).collect()
}

fn mark(sheet: &mut Sheet, pattern: &regex_lite::Regex) {
    for (used, sentence) in sheet.used.iter_mut().zip(&sheet.statement.sentences) {
        *used |= pattern.is_match(&sentence.outline);
    }
}
