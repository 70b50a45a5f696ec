//! Reads promises that values differ: those of one line, of a list, or of the rows of a `repeat`.

use crate::condition::{Condition, Operand, Order, Property};
use crate::field::Field;
use crate::phrases::Meaning;
use crate::sheet::Sheet;
use crate::statement::{Sentence, Sign};

/// On a longer line, "different" is more likely to speak of groups of values than of each value.
const MOST_DIFFERING: usize = 4;

pub fn distinct(sheet: &mut Sheet, at: usize, subjects: &[Field]) {
    let sentence = &sheet.statement.sentences[at];
    if named_pair(sheet, sentence) {
        return sheet.understand(at, Meaning::NamesDiffer);
    }
    for meaning in [Meaning::Distinct, Meaning::FewDistinct] {
        for phrase in sentence.find(meaning) {
            let is_harmless = sentence.is_in(phrase.end - 1, Meaning::Harmless);
            if is_harmless || sheet.ledger.understands(at, phrase) {
                continue;
            }
            // Of the names in "some `a_i` is odd, and all `b_i` are distinct", only the last is meant.
            let mut named = sheet.named_in(sentence, phrase);
            named.retain(|field| !field.is_count);
            let subjects = if named.is_empty() { subjects } else { &named };
            let mut is_added = false;
            // Two points may be on two lines.
            let are_points = subjects.len() == 4
                && sentence.says(Meaning::Place)
                && subjects.iter().all(|field| !sheet.has_many(field));
            for line in subjects.chunk_by(|one, other| one.row == other.row || are_points) {
                let is_many = sheet.has_many(&line[line.len() - 1]);
                is_added |= match meaning {
                    Meaning::Distinct if is_many => {
                        in_whole_table(sheet, sentence, line).unwrap_or_else(|| among_rows(sheet, line))
                    }
                    _ => within_line(sheet, sentence, line),
                };
            }
            // "All the numbers are distinct" also sets one column apart from another, which no spec can say. So
            // may "all results are distinct", unless the noun is known to mean a whole row.
            let is_of_values = (phrase.start..phrase.end).any(|place| sentence.is_in(place, Meaning::Values));
            let columns = subjects.iter().filter(|field| sheet.has_many(field)).count();
            let is_of_rows = !is_of_values && sentence.says(Meaning::Compound);
            if is_added && (meaning != Meaning::Distinct || columns <= 1 || is_of_rows) {
                sheet.ledger.understand(at, phrase);
            }
        }
    }
}

/// Reads "`s` and `t` are different". The two may be on different lines.
fn named_pair(sheet: &mut Sheet, sentence: &Sentence) -> bool {
    let Some(phrase) = sentence.find(Meaning::NamesDiffer).first() else { return false };
    let is_of_all = sentence.find(Meaning::AllThings).iter().any(|all| all.start < phrase.start);
    match &sheet.named_in(sentence, phrase)[..] {
        [one, other] if !is_of_all => differ(sheet, one, other),
        _ => false,
    }
}

fn differ(sheet: &mut Sheet, one: &Field, other: &Field) -> bool {
    let value = |field: &Field| Operand::Value(field.name.clone());
    sheet.add(other.row, Condition::Compare(value(one), Sign::Differs, value(other)))
}

/// "All the values" of a list in a `repeat` may mean those of all the rows. For such a sentence, this says whether it
/// is understood. For any other it gives `None`.
fn in_whole_table(sheet: &mut Sheet, sentence: &Sentence, line: &[Field]) -> Option<bool> {
    let list = line.last().filter(|list| list.length.is_some())?;
    let is_of_all = sentence.says(Meaning::AllThings) && !sentence.says(Meaning::InEachRow);
    if !is_of_all || list.repeats.len() <= usize::from(sheet.statement.layout.has_cases) {
        return None;
    }
    let (row, whole) = (list.repeats[0].require_row, Condition::Distinct(vec![list.name.clone()]));
    if sentence.says(Meaning::WholeTable) && !sentence.says(Meaning::DescribesLine) {
        return Some(sheet.add(row, whole));
    }
    // A sample with one value in two rows shows that each row is meant by itself.
    let may_be_whole = sheet.outline.clone().add(row, whole, &sheet.inputs);
    Some(among_rows(sheet, line) && !may_be_whole)
}

fn among_rows(sheet: &mut Sheet, line: &[Field]) -> bool {
    let last = &line[line.len() - 1];
    let Some(row) = last.row_of_all() else { return false };
    let names: Vec<String> = line.iter().map(|field| field.name.clone()).collect();
    // The strictest reading comes first. A third value may be only the weight of a pair or a point.
    let readings = match &names[..] {
        [.., list] if last.length.is_some() => vec![vec![list.clone()]],
        [_, _, third] if !third.starts_with(['z', 'Z']) => vec![names[..2].to_vec(), names],
        _ => vec![names],
    };
    for keys in readings {
        let is_known = sheet.outline.rows[row].conditions.iter().any(|known| makes_distinct(known, &keys));
        if is_known || sheet.add(row, Condition::Distinct(keys)) {
            return true;
        }
    }
    false
}

/// Whether no two rows can have the same values of `keys` under this condition.
pub fn makes_distinct(condition: &Condition, keys: &[String]) -> bool {
    match condition {
        Condition::Permutation(name, _) | Condition::Ordered(name, Order::Increasing | Order::Decreasing) => {
            keys.contains(name)
        }
        Condition::Distinct(names) => names.iter().all(|name| keys.contains(name)),
        Condition::Graph(graph) => {
            let is_simple = condition.is_tree() || graph.properties.contains(&Property::Simple);
            is_simple && graph.ends.iter().all(|end| keys.contains(end))
        }
        _ => false,
    }
}

fn within_line(sheet: &mut Sheet, sentence: &Sentence, line: &[Field]) -> bool {
    if let [.., x1, y1, x2, y2] = line
        && sentence.says(Meaning::Place)
    {
        let point = |x: &Field, y: &Field| [x.name.clone(), y.name.clone()];
        return sheet.add(y2.row, Condition::PointsDiffer(point(x1, y1), point(x2, y2)));
    }
    if !(2..=MOST_DIFFERING).contains(&line.len()) {
        return false;
    }
    let line = if sentence.says(Meaning::TwoDistinct) { &line[..2] } else { line };
    let mut are_all_added = true;
    for (place, one) in line.iter().enumerate() {
        for other in &line[place + 1..] {
            are_all_added &= differ(sheet, one, other);
        }
    }
    are_all_added
}
