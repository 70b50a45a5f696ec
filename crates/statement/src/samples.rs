//! A problem's samples, and those that a statement quotes.

use anyhow::Result;
use olymp_base::files::{folder_of, read_text};
use olymp_base::text::decode;
use olymp_problem::{Content, Dialogue, Input, Problem, Test};

use crate::document::{Node, Sample, Tag, descendants};

/// A heading or a paragraph of more words is no label.
const LABEL_WORDS: usize = 4;

/// What contestants see of a problem's samples. `bytes_of` gives the input and the answer of a test's data. It is not
/// asked if the jury takes part in a run, since the input is then the jury's secret.
pub fn samples_of(
    problem: &Problem,
    bytes_of: impl Fn(usize) -> Result<(Vec<u8>, Option<Vec<u8>>)>,
) -> Result<Vec<Sample>> {
    let mut samples = Vec::new();
    if problem.kind.has_dialogue() {
        for Dialogue { jury, solution, turns, .. } in problem.extras.dialogues.iter().cloned() {
            samples.push(turns.map_or(Sample::Pair { input: jury, output: solution }, Sample::Dialogue));
        }
        return Ok(samples);
    }
    for test in problem.samples() {
        let (input, answer) = bytes_of(test.data)?;
        let shown = |extension| shown_instead(problem, test.data, extension);
        let input = shown("in.statement")?.unwrap_or_else(|| decode(&input).into());
        let output = shown("ans.statement")?.or(shown("out")?);
        let output = output.unwrap_or_else(|| decode(&answer.unwrap_or_default()).into());
        samples.push(Sample::Pair { input, output });
    }
    Ok(samples)
}

/// A Kattis package may have files for the statement beside a sample's input, as its answer may be only for the checker.
fn shown_instead(problem: &Problem, data: usize, extension: &str) -> Result<Option<String>> {
    match &problem.data[data].input {
        Input::Stored(Content::File(input))
            if problem.is_package() && folder_of(input).ends_with("data/sample") =>
        {
            read_text(&input.with_extension(extension))
        }
        _ => Ok(None),
    }
}

impl Sample {
    /// Where the author wrote no dialogue, Polygon puts the interactor's input among the examples of a statement.
    pub(crate) fn may_be_secret(&self, problem: &Problem) -> bool {
        let is_dialogue = problem.extras.dialogues.iter().any(|dialogue| self.has_input(&dialogue.jury));
        let may_be_input = |test: &&Test| match &problem.data[test.data].input {
            Input::Stored(input) => input.text().is_ok_and(|input| self.has_input(&input)),
            _ => true,
        };
        problem.kind.partner().is_some() && !is_dialogue && problem.samples().iter().any(may_be_input)
    }

    /// What the solution reads, and what it writes.
    pub fn columns(&self) -> (String, String) {
        match self {
            Sample::Pair { input, output } => (input.clone(), output.clone()),
            Sample::Dialogue(turns) => {
                let dialogue = Dialogue::of_turns("", turns);
                (dialogue.jury, dialogue.solution)
            }
        }
    }

    fn has_input(&self, text: &str) -> bool {
        self.columns().0.split_whitespace().eq(text.split_whitespace())
    }

    /// Several answers may be right, so only the inputs are compared.
    pub(crate) fn is_among(&self, samples: &[Sample]) -> bool {
        let (input, _) = self.columns();
        samples.iter().any(|other| other.has_input(&input))
    }
}

/// Turns the blocks in which a statement quotes a sample, with their labels, into that sample.
pub fn with_quoted_samples(nodes: &[Node], stored: &[Sample]) -> Vec<Node> {
    let (mut result, mut rest, mut is_in_samples) = (Vec::new(), nodes, false);
    while let [first, others @ ..] = rest {
        if is_heading_of_samples(first) {
            is_in_samples = true;
        } else if matches!(first, Node::Element(Tag::Section, _)) && side(first).is_none() {
            is_in_samples = false;
        }
        let is_stored = |input: &str| stored.iter().any(|sample| sample.has_input(input));
        if let Some((input, output, after)) = pair(rest)
            && (is_stored(input) || (is_in_samples && side(first).is_some()))
        {
            result.push(Node::Sample(Sample::Pair { input: input.into(), output: output.into() }));
            rest = after;
            continue;
        }
        match table(first).filter(|_| is_in_samples) {
            Some(samples) => result.extend(samples),
            None => result.push(first.clone()),
        }
        rest = others;
    }
    result
}

/// An input and an output at the start of `nodes`, each perhaps with a label, and the nodes after them.
fn pair(nodes: &[Node]) -> Option<(&str, &str, &[Node])> {
    let (input, rest) = block(nodes, Side::Input)?;
    let (output, rest) = block(rest, Side::Output)?;
    Some((input, output, rest))
}

fn block(nodes: &[Node], wanted: Side) -> Option<(&str, &[Node])> {
    match nodes {
        [Node::Verbatim(text), rest @ ..] => Some((text, rest)),
        [label, Node::Verbatim(text), rest @ ..] if side(label) == Some(wanted) => Some((text, rest)),
        _ => None,
    }
}

/// The samples of a table whose two columns are the input and the output.
fn table(node: &Node) -> Option<Vec<Node>> {
    let Node::Element(Tag::Table, rows) = node else { return None };
    let (header, rows) = rows.split_first()?;
    if !header.children().iter().map(side).eq([Some(Side::Input), Some(Side::Output)]) {
        return None;
    }
    let sample = |row: &Node| match row.children() {
        [input, output] => {
            Some(Node::Sample(Sample::Pair { input: input.plain_text(), output: output.plain_text() }))
        }
        _ => None,
    };
    let is_plain = |node: &&Node| !matches!(node, Node::Formula(_) | Node::Picture(_));
    if descendants(rows).iter().all(is_plain) { rows.iter().map(sample).collect() } else { None }
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Input,
    Output,
}

/// What a label such as `Input:` or `Sample Output 2` announces.
fn side(node: &Node) -> Option<Side> {
    let text = node.plain_text().to_lowercase();
    if !matches!(node, Node::Element(..)) || text.split_whitespace().count() > LABEL_WORDS {
        None
    } else if regex!("input|stdin|ввод|вход").is_match(&text) {
        Some(Side::Input)
    } else if regex!("output|stdout|answer|вывод|выход|ответ").is_match(&text) {
        Some(Side::Output)
    } else {
        None
    }
}

/// Whether it is a heading such as `Examples` or `Sample 2`.
pub fn is_heading_of_samples(node: &Node) -> bool {
    let heading = regex!(r"^(samples?|examples?|примеры?)( tests?| cases?| тестов)?[\s\d#№:.]*$");
    matches!(node, Node::Element(Tag::Section | Tag::Subsection, _))
        && heading.is_match(&node.plain_text().to_lowercase())
}

/// Judges add the stored samples themselves, so this removes them, and the headings under which nothing else stands.
pub fn without_stored(nodes: &[Node], stored: &[Sample]) -> Vec<Node> {
    let mut kept: Vec<Node> = Vec::new();
    for node in with_quoted_samples(nodes, stored).into_iter().rev() {
        let is_empty = match (&node, kept.last()) {
            (_, None | Some(Node::Element(Tag::Section, _))) => true,
            (Node::Element(Tag::Subsection, _), Some(next)) => next.is_heading(),
            _ => false,
        };
        let is_stored = matches!(&node, Node::Sample(sample) if sample.is_among(stored));
        if !(is_stored || (is_empty && is_heading_of_samples(&node))) {
            kept.push(node);
        }
    }
    kept.reverse();
    kept
}
