//! Sets apart what holds only in some subtask, so that it never narrows the problem.

use super::relations::{Relation, Sign, relations};
use super::sentence::{Section, Sentence, sort_by_section};
use crate::pattern::pattern;
use crate::phrases::Meaning;

const MOST_IN_SUBTASK: usize = 30;

/// Moves the sentences about subtasks to their own section, wherever they stand.
pub fn set_apart(sentences: &mut [Sentence]) {
    for section in sentences.chunk_by_mut(|one, other| one.section == other.section) {
        if section[0].section >= Section::Notes {
            continue;
        }
        let starts = starts(section);
        for (number, &start) in starts.iter().enumerate() {
            let next = starts.get(number + 1).copied();
            let end = next.unwrap_or(section.len());
            let own = &mut section[start..end];
            // Between two subtasks, all that follows a colon is the first one's list.
            let is_list = next.is_some() && own[0].text.ends_with(':');
            own[0].section = Section::Subtasks;
            for sentence in &mut own[1..] {
                if sentence.says(Meaning::DescribesLine) || sentence.has_words() && !is_list {
                    break;
                }
                sentence.section = Section::Subtasks;
            }
        }
    }
    sort_by_section(sentences);
}

/// The places of the sentences that speak of a subtask, and of the rows of a table of subtasks.
fn starts(sentences: &[Sentence]) -> Vec<usize> {
    let has_row = |number: &str| sentences.iter().any(|sentence| row_number(sentence) == Some(number));
    let has_limits = sentences.iter().any(|one| row_number(one).is_some() && one.text.contains('<'));
    let has_table = has_limits && has_row("1") && has_row("2");
    let is_start = |sentence: &Sentence| {
        let is_header = sentence.text.matches(['|', '&']).count() > 1 && sentence.terms().next().is_none();
        sentence.says(Meaning::Subtask) && !sentence.says(Meaning::DescribesLine)
            || has_table && (row_number(sentence).is_some() || is_header)
    };
    (0..sentences.len()).filter(|&at| is_start(&sentences[at])).collect()
}

/// A row of a table needs no language. It starts with its number, which the edge of a cell or the points follow,
/// or else the points follow its limits.
fn row_number(sentence: &Sentence) -> Option<&str> {
    let row = pattern!(r"^(?:hline|[|& ])*(\d{1,2})(?: ?[|&] | \d+ | .*<.*\d \d+(?: |$))");
    Some(row.captures(&sentence.text)?.get(1)?.as_str())
}

/// The comparisons of the subtasks, with only the loosest bound on each thing. One of them is a rule if every
/// subtask has it or a tighter one, and the `stated` rules have no such bound.
pub fn loosest(sentences: &[Sentence], stated: &[Relation]) -> Vec<Relation> {
    let mut subtasks: Vec<Vec<Relation>> = Vec::new();
    for (at, sentence) in sentences.iter().enumerate().filter(|(_, one)| one.section == Section::Subtasks) {
        let has_number = sentence.terms().any(|term| term.value.is_some());
        if sentence.says(Meaning::Subtask) && has_number || row_number(sentence).is_some() {
            subtasks.push(Vec::new());
        }
        if let Some(subtask) = subtasks.last_mut() {
            subtask.extend(relations(sentence, at).into_iter().take(MOST_IN_SUBTASK));
        }
    }
    let mut kept: Vec<Relation> = Vec::new();
    for relation in subtasks.iter().flatten() {
        match kept.iter_mut().find(|known| bound_same_thing(known, relation)) {
            Some(known) if is_looser(relation, known) => *known = relation.clone(),
            Some(_) => {}
            None => kept.push(relation.clone()),
        }
    }
    for relation in &mut kept {
        let is_in_all = subtasks.iter().all(|own| own.iter().any(|other| bound_same_thing(other, relation)));
        let is_stated = stated.iter().any(|other| other.is_rule && bound_same_thing(other, relation));
        relation.is_rule = subtasks.len() > 1 && is_in_all && !is_stated;
    }
    kept
}

/// Whether they are the same but for a constant bound.
fn bound_same_thing(one: &Relation, other: &Relation) -> bool {
    let (same_left, same_right) = (one.left == other.left, one.right == other.right);
    if !one.sign.is_order() || !other.sign.is_order() {
        return one.sign == other.sign && same_left && same_right;
    }
    (same_left || one.left.value.is_some() && other.left.value.is_some())
        && (same_right || one.right.value.is_some() && other.right.value.is_some())
}

fn is_looser(one: &Relation, other: &Relation) -> bool {
    let is_equal = one.left.value == other.left.value && one.right.value == other.right.value;
    one.left.value < other.left.value
        || one.right.value > other.right.value
        || is_equal && one.sign == Sign::AtMost
}
