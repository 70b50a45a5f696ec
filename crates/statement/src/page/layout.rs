//! Decides what stands where on a problem's page: the statement's own text, the subtasks and the samples.

use olymp_problem::Limits;

use super::facts;
use crate::document::{Node, Sample, Tag, descendants, plain_text};
use crate::samples::{is_heading_of_samples, recognised};
use crate::statement::{Markup, Statement, quoted};

/// All that follows the title and the limits.
pub fn body(
    statement: &Statement,
    limits: Limits,
    stored: &[Sample],
    warnings: &mut Vec<String>,
) -> Vec<Node> {
    let (problem, words) = (statement.problem, statement.words());
    let mut nodes = statement.nodes.clone();
    nodes.retain(|node| !matches!(node, Node::Element(Tag::Title, _)));
    if statement.is_editorial() {
        return nodes;
    }
    remove_repeated_limits(&mut nodes, limits, warnings);
    let text = plain_text(&nodes);
    if problem.kind.is_interactive() && !regex!("interactive|интерактивн").is_match(&text.to_lowercase())
    {
        nodes.insert(
            0,
            Node::Element(Tag::Paragraph, vec![Node::of_text(Tag::Emphasis, words.is_interactive)]),
        );
    }
    let mut nodes = recognised(&nodes, stored);
    let is_about_samples = |node: &Node| is_heading_of_samples(node) || matches!(node, Node::Sample(_));
    let place = nodes.iter().position(is_about_samples).unwrap_or(start_of_notes(&nodes));
    nodes.splice(place..place, facts::subtasks(problem, &text, words));
    add_samples(&mut nodes, statement, stored);
    if problem.kind.has_dialogue() && !problem.samples().is_empty() && !nodes.iter().any(is_about_samples) {
        warnings.push(
            "no sample is shown, as its input is the jury's secret; put the dialogue in NAME.interaction"
                .into(),
        );
    }
    remove_needless_headings(&mut nodes);
    nodes
}

/// The limits stand under the title, so a line that only repeats one is removed.
fn remove_repeated_limits(nodes: &mut Vec<Node>, limits: Limits, warnings: &mut Vec<String>) {
    nodes.retain_mut(|node| match node {
        Node::Element(Tag::List, items) => {
            remove_repeated_limits(items, limits, warnings);
            !items.is_empty()
        }
        Node::Element(Tag::Item | Tag::Paragraph, line) => {
            let line = plain_text(line);
            let is_same = facts::repeats_limit(&line, limits);
            if is_same == Some(false) {
                warnings.push(format!("it says \"{}\", and the problem has another limit", quoted(&line)));
            }
            is_same != Some(true)
        }
        _ => true,
    });
}

/// The samples come before the notes, which explain them.
fn start_of_notes(nodes: &[Node]) -> usize {
    let notes = regex!("^(notes?|explanations?|source|примечани|замечани|пояснени|источник)");
    let is_start = |node: &Node| node.is_heading() && notes.is_match(&node.plain_text().to_lowercase());
    nodes.iter().position(is_start).unwrap_or(nodes.len())
}

/// Adds the stored samples that the statement does not quote.
fn add_samples(nodes: &mut Vec<Node>, statement: &Statement, stored: &[Sample]) {
    let mut own = Vec::new();
    for node in descendants(nodes) {
        if let Node::Sample(sample) = node {
            own.push(sample.clone());
        }
    }
    // Polygon's examples may differ from the tests on purpose, and so may a dialogue that the author wrote out.
    if !own.is_empty() && (statement.markup == Markup::Latex || statement.problem.kind.has_dialogue()) {
        return;
    }
    let mut others = stored.iter().filter(|sample| !sample.is_among(&own)).cloned().map(Node::Sample);
    for node in std::mem::take(nodes) {
        match node {
            Node::NextSample => nodes.extend(others.next()),
            Node::RemainingSamples => nodes.extend(others.by_ref()),
            other => nodes.push(other),
        }
    }
    let mut others: Vec<Node> = others.collect();
    let has_heading = nodes.iter().any(is_heading_of_samples);
    let place = match nodes.iter().rposition(|node| matches!(node, Node::Sample(_))) {
        // What follows the last sample explains it, up to the next section.
        Some(last) => {
            let is_section = |node: &Node| matches!(node, Node::Element(Tag::Section, _));
            nodes[last..].iter().position(is_section).map_or(nodes.len(), |after| last + after)
        }
        None => {
            nodes.iter().position(is_heading_of_samples).map_or(start_of_notes(nodes), |heading| heading + 1)
        }
    };
    let count = own.len() + others.len();
    nodes.splice(place..place, others.drain(..));
    if let Some(first) = nodes.iter().position(|node| matches!(node, Node::Sample(_)))
        && !has_heading
    {
        let words = statement.words();
        nodes.insert(
            first,
            Node::of_text(Tag::Section, if count == 1 { words.example } else { words.examples }),
        );
    }
}

/// Samples with nothing but their numbers between them make one table. A section may also have lost all its lines.
fn remove_needless_headings(nodes: &mut Vec<Node>) {
    let is_number =
        |node: &Node| matches!(node, Node::Element(Tag::Subsection, _)) && is_heading_of_samples(node);
    let is_section = |node: &Node| matches!(node, Node::Element(Tag::Section, _));
    let mut kept = Vec::new();
    for section in nodes.chunk_by(|_, next| !is_section(next)) {
        let has_only_samples = is_heading_of_samples(&section[0])
            && section[1..].iter().all(|node| is_number(node) || matches!(node, Node::Sample(_)));
        if has_only_samples {
            kept.push(section[0].clone());
            kept.extend(section[1..].iter().filter(|node| !is_number(node)).cloned());
        } else if !matches!(section, [only] if regex!("^(Limits|Ограничения)\n").is_match(&only.plain_text()))
        {
            kept.extend_from_slice(section);
        }
    }
    *nodes = kept;
}
