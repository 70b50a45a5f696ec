//! Reads promises that values differ: those of one line, of a list, or of the rows of a `repeat`.

use crate::page::Condition;
use crate::pattern::pattern;
use crate::sheet::{Field, Sheet};
use crate::statement::Sentence;

pub fn distinct(sheet: &mut Sheet, sentence: &Sentence, subjects: &[Field]) -> bool {
    let of_many = pattern!(
        r"(?:are|be|all|pairwise|@\d+) (?:[a-z-]+ )?(?:distinct|different|unique)\b|\bno two\b.*(?:same|equal|coincide|identical)|(?:not|n't) coincide|at most once|\) != \("
    );
    let of_few = pattern!(r"\b(?:two|three|four|pairs? of) (?:[a-z-]+ )?(?:distinct|different)\b");
    if pattern!(r"number of (?:distinct|different)").is_match(&sentence.outline) {
        return false;
    }
    if named_pair(sheet, sentence) {
        return true;
    }
    let (is_of_many, is_of_few) = (of_many.is_match(&sentence.outline), of_few.is_match(&sentence.outline));
    // Of the names in "some `a_i` is odd, and all `b_i` are distinct", only the last is meant.
    let clause = pattern!(r"(?:@\d+ (?:, |and ))*@\d+ are (?:\w+ )?(?:distinct|different|unique)")
        .find(&sentence.outline);
    let named = sheet.named_in(sentence, clause.map_or("", |clause| clause.as_str()));
    let subjects = if named.is_empty() { subjects } else { &named };
    let mut is_added = false;
    for line in subjects.chunk_by(|one, other| one.row == other.row) {
        if is_of_many && line[line.len() - 1].is_many(sheet.statement.layout.has_cases) {
            is_added |= among_rows(sheet, sentence, line);
        } else if is_of_many || is_of_few {
            is_added |= within_line(sheet, sentence, line);
        }
    }
    is_added
}

/// "`s` and `t` are different", which may be on different lines.
fn named_pair(sheet: &mut Sheet, sentence: &Sentence) -> bool {
    let promise = pattern!(r"@\d+ and @\d+ (?:are|will be) (?:always )?(?:distinct|different)");
    let Some(found) = promise.find(&sentence.outline) else { return false };
    match &sheet.named_in(sentence, found.as_str())[..] {
        [one, other] if !sentence.outline.contains("all ") => differ(sheet, one, other),
        _ => false,
    }
}

fn differ(sheet: &mut Sheet, one: &Field, other: &Field) -> bool {
    sheet.add(other.row, Condition::Compare(one.name.clone(), "!=", other.name.clone()))
}

fn among_rows(sheet: &mut Sheet, sentence: &Sentence, line: &[Field]) -> bool {
    let names: Vec<&str> = line.iter().map(|field| field.name.as_str()).collect();
    let last = &line[line.len() - 1];
    let is_of_pairs = names.len() == 3 && sentence.outline.contains("pair");
    let keys = &names[..if is_of_pairs { 2 } else { names.len() }];
    let keys = if last.length.is_some() { last.name.clone() } else { keys.join(", ") };
    let is_structure = |known: &Condition| matches!(known, Condition::Other(text) if pattern!("^(?:graph|tree|permutation)").is_match(text));
    let row = last.row_of_all().filter(|&row| !sheet.rows[row].conditions.iter().any(is_structure));
    row.is_some_and(|row| sheet.add_text(row, format!("distinct({keys})")))
}

fn within_line(sheet: &mut Sheet, sentence: &Sentence, line: &[Field]) -> bool {
    let is_of_places = pattern!("point|position|location|cell|square|field").is_match(&sentence.outline);
    match line {
        [.., x1, y1, x2, y2] if is_of_places => {
            sheet.add_text(y2.row, format!("{} != {} or {} != {}", x1.name, x2.name, y1.name, y2.name))
        }
        _ if line.len() > 4 => false,
        _ => {
            let is_of_two = pattern!(r"(?:two|pairs? of) (?:[a-z-]+ )?di").is_match(&sentence.outline);
            let line = if is_of_two { &line[..line.len().min(2)] } else { line };
            let mut is_added = false;
            for (place, one) in line.iter().enumerate() {
                line[place + 1..].iter().for_each(|other| is_added |= differ(sheet, one, other));
            }
            is_added
        }
    }
}
