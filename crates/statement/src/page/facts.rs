//! What the page says from the problem's settings, and not from its statement: the limits and the subtasks.

use olymp_base::units::{points, seconds};
use olymp_problem::{Group, Limits, Origin, Problem};
use olymp_spec::Spec;

use crate::document::{Alignment, Cell, Node, Tag};
use crate::prose;
use crate::words::Words;

/// A time limit that is still to be derived has only a stand-in.
fn has_time(limits: Limits) -> bool {
    limits.time_origin != Origin::Default && limits.derivation.is_none()
}

pub fn time_limit(limits: Limits, words: &Words) -> Option<String> {
    let number = seconds(limits.time).to_string().replace('.', words.decimal_sign);
    has_time(limits).then(|| format!("{number} {}", words.seconds))
}

pub fn memory_limit(limits: Limits, words: &Words) -> Option<String> {
    (limits.memory_origin != Origin::Default).then(|| format!("{} {}", limits.memory_mib, words.mebibytes))
}

/// For a line such as `Time: 2 s`, whether the problem has that very limit. It is `None` for any other text.
pub fn repeats_limit(line: &str, limits: Limits) -> Option<bool> {
    let line = line.trim().to_lowercase();
    let time = regex!(
        r"^(?:time|time limit|время|ограничение (?:по )?времени):\s*(\d+(?:[.,]\d+)?)\s*(?:s|sec|seconds?|с|сек|секунд[аы]?)\.?$"
    );
    let memory = regex!(
        r"^(?:memory|memory limit|память|ограничение (?:по )?памяти):\s*(\d+)\s*(?:mi?b|megabytes|ми?б|мегабайта?)\.?$"
    );
    if let Some(found) = time.captures(&line).filter(|_| has_time(limits)) {
        return Some(found[1].replace(',', ".").parse() == Ok(seconds(limits.time)));
    }
    let found = memory.captures(&line).filter(|_| limits.memory_origin != Origin::Default)?;
    Some(found[1].parse() == Ok(limits.memory_mib))
}

/// A section with the table of subtasks. It is empty if there are none, or if the statement gives their points itself.
pub fn subtasks(problem: &Problem, statement: &str, words: &Words) -> Vec<Node> {
    let mut subtasks = problem.subtasks();
    subtasks.retain(|group| !group.tests().iter().all(|test| test.is_sample) || group.max_score != Some(0.0));
    let is_one_without_rules = matches!(subtasks[..], [only] if only.rules.require.is_none());
    if subtasks.is_empty() || is_one_without_rules || describes(statement, &subtasks) {
        return Vec::new();
    }
    let variables = problem.root.rules.spec.as_ref().map(Spec::names).unwrap_or_default();
    let text = |text: String| if text.is_empty() { Vec::new() } else { vec![Node::Text(text)] };
    let (mut numbers, mut scores, mut limits, mut needs) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (group, number) in subtasks.iter().zip(1..) {
        let needed = subtasks.iter().zip(1..).filter(|(other, _)| group.needs.contains(&other.name));
        let needed: Vec<String> = needed.map(|(_, number)| number.to_string()).collect();
        numbers.push(text(number.to_string()));
        scores.push(text(group.max_score.map(points).unwrap_or_default()));
        limits.push(group.rules.require.as_deref().map(|rule| rules(rule, &variables)).unwrap_or_default());
        needs.push(text(needed.join(", ")));
    }
    let columns =
        [(words.subtask, numbers), (words.points, scores), (words.constraints, limits), (words.needs, needs)];
    let mut rows = vec![Vec::new(); subtasks.len() + 1];
    let cell = Cell::aligned(Alignment::Center);
    for (heading, contents) in columns {
        if contents.iter().all(Vec::is_empty) {
            continue;
        }
        rows[0].push(Node::of_text(Tag::Cell(Cell { is_header: true, ..cell }), heading));
        for (row, content) in rows[1..].iter_mut().zip(contents) {
            row.push(Node::Element(
                Tag::Cell(cell),
                if content.is_empty() { vec![Node::text("—")] } else { content },
            ));
        }
    }
    let rows = rows.into_iter().map(|cells| Node::Element(Tag::Row, cells)).collect();
    vec![Node::of_text(Tag::Section, words.subtasks), Node::Element(Tag::Table, rows)]
}

fn describes(statement: &str, subtasks: &[&Group]) -> bool {
    let numbers: Vec<&str> =
        regex!(r"\d+(?:\.\d+)?").find_iter(statement).map(|found| found.as_str()).collect();
    regex!("subtask|group|scoring|подзадач|групп|балл").is_match(&statement.to_lowercase())
        && subtasks.iter().filter_map(|group| group.max_score).all(|score| numbers.contains(&&*points(score)))
}

/// A subtask's `require`, such as `N, Q <= 1e5; A >= 0`, in the signs of mathematics.
fn rules(require: &str, variables: &[&str]) -> Vec<Node> {
    let spaced = regex!(r"\s*(<=|>=|==|!=|<|>)\s*").replace_all(require.trim(), " $1 ");
    let mut text = spaced.replace("==", "=").replace("!=", "≠").replace('\n', "; ");
    text = regex!(r"\b1e(\d+)\b").replace_all(&text, "10^$1").into();
    text = regex!(r"\b(\d+)e(\d+)\b").replace_all(&text, "$1·10^$2").into();
    // Here `a` is a variable, though in prose it is the article.
    let mut nodes = prose::with_formulas(vec![Node::Text(text)], variables);
    for node in &mut nodes {
        if let Node::Text(text) = node
            && regex!(r"^[\s,;aA]*$").is_match(text)
        {
            *node = Node::Formula(text.replace(' ', r"\,"));
        }
    }
    nodes
}
