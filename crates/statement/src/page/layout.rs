//! Decides what stands where on a problem's page: the statement's own text, the subtasks and the samples.

use olymp_problem::Limits;

use super::facts;
use crate::document::{Node, Sample, Tag, descendants, plain_text};
use crate::samples::{is_heading_of_samples, with_quoted_samples};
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
    let mut nodes = with_quoted_samples(&nodes, stored);
    if statement.markup == Markup::Latex {
        nodes.retain(|node| !matches!(node, Node::Sample(sample) if sample.may_be_secret(problem)));
    }
    let is_about_samples = |node: &Node| is_heading_of_samples(node) || matches!(node, Node::Sample(_));
    let place = nodes.iter().position(is_about_samples).unwrap_or(start_of_notes(&nodes));
    nodes.splice(place..place, facts::subtasks(problem, &text, words));
    add_samples(&mut nodes, statement, stored);
    tidy_sections(&nodes)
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
                warnings
                    .push(format!("it says \"{}\", but the problem has a different limit", quoted(&line)));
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
    let mut marked_place = None;
    for node in std::mem::take(nodes) {
        match node {
            Node::NextSample => nodes.extend(others.next()),
            Node::RemainingSamples => marked_place = marked_place.or(Some(nodes.len())),
            other => nodes.push(other),
        }
    }
    let others: Vec<Node> = others.collect();
    let (count, heading) = (own.len() + others.len(), nodes.iter().position(is_heading_of_samples));
    let is_sample = |node: &Node| matches!(node, Node::Sample(_));
    let first_own = nodes.iter().position(is_sample).filter(|_| !own.is_empty());
    let place = match nodes.iter().rposition(is_sample) {
        // What follows the last sample explains it, up to the next section.
        Some(last) if !own.is_empty() => {
            let is_section = |node: &Node| matches!(node, Node::Element(Tag::Section, _));
            nodes[last..].iter().position(is_section).map_or(nodes.len(), |after| last + after)
        }
        Some(_) => nodes.len(),
        None => heading.map_or(start_of_notes(nodes), |heading| heading + 1),
    };
    let place = marked_place.unwrap_or(place);
    nodes.splice(place..place, others);
    if heading.is_none() && count > 0 {
        let words = statement.words();
        let heading = Node::of_text(Tag::Section, if count == 1 { words.example } else { words.examples });
        nodes.insert(first_own.unwrap_or(place), heading);
    }
}

/// Samples with nothing but their numbers between them make one table, and the source goes into small print.
fn tidy_sections(nodes: &[Node]) -> Vec<Node> {
    let is_number =
        |node: &Node| matches!(node, Node::Element(Tag::Subsection, _)) && is_heading_of_samples(node);
    let mut tidy = Vec::new();
    for section in nodes.chunk_by(|_, next| !matches!(next, Node::Element(Tag::Section, _))) {
        let (heading, content) = (&section[0], &section[1..]);
        let is_called =
            |names: [&str; 2]| heading.is_heading() && names.contains(&heading.plain_text().trim());
        let has_only_samples = content.iter().all(|node| is_number(node) || matches!(node, Node::Sample(_)));
        if content.is_empty() && (is_heading_of_samples(heading) || is_called(["Limits", "Ограничения"]))
        {
            continue;
        }
        if is_heading_of_samples(heading) && has_only_samples {
            tidy.push(heading.clone());
            tidy.extend(content.iter().filter(|node| !is_number(node)).cloned());
        } else if is_called(["Source", "Источник"]) {
            tidy.push(Node::Element(Tag::SmallPrint, section.to_vec()));
        } else {
            tidy.extend_from_slice(section);
        }
    }
    tidy
}
