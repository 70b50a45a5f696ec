//! Lists the items that may come next in a shape, and what each of them costs.

use crate::shape::{Count, Cursor, Item, Line, Shape, Tail, whole};
use crate::statement::Layout;

const MOST_SINGLES: usize = 12;
/// A count is looked for among this many fields.
const MOST_COUNT_FIELDS: usize = 8;
/// An `either` has at most this many kinds of line, and each has at most this many values, unless the statement lists them.
const MOST_KINDS: usize = 6;

// The cost of an item says how rare it is in real problems. The unit is about one line with one value.
/// Each value adds a little to a line, so that from two values on, a list with a fitting count is cheaper.
pub const LINE: f64 = 0.9;
const VALUE: f64 = 0.25;
/// The rows of a `repeat` are counted by a field times a factor, plus an offset. `n` is usual, and `n - 1` is a tree's.
const ROW_COUNTS: [(i64, i64, f64); 4] = [(1, 0, 0.4), (1, -1, 1.0), (2, 0, 2.0), (1, 1, 2.2)];
/// The cheapest step is a `repeat` of the queries that the statement lists.
pub const CHEAPEST_STEP: f64 = ROW_COUNTS[0].2;
/// The length of a list is counted in the same way. The more forms there are, the likelier one fits by chance, so rare ones cost more.
const LIST_COUNTS: [(i64, i64, f64); 9] = [
    (1, 0, 1.2),
    (1, -1, 2.0),
    (2, 0, 2.4),
    (1, 1, 2.6),
    (3, 0, 3.5),
    (2, -1, 3.5),
    (2, 1, 3.5),
    (1, 2, 3.5),
    (1, -2, 3.5),
];
/// A constant count, or an unusual one that the statement gives, is worth two lines.
const OTHER_ROW_COUNT: f64 = 2.0;
const SUM_OF_ROW_COUNTS: f64 = 2.2;
/// A constant length pays only from seven values on.
const FIXED_LIST: f64 = 2.4;
/// The rows of a triangle grow, shrink from `n - 1`, or shrink from `n`. Each is rarer than a plain count.
const TRIANGLE: [f64; 3] = [2.6, 2.8, 3.0];
/// Some sum, product or power fits almost any length by chance.
const COMPUTED_LENGTH: f64 = 3.8;
/// These are the costs of a list whose count is on the same line, and of each value before that list.
const INLINE_LIST: f64 = 1.8;
const VALUE_BEFORE_LIST: f64 = 0.5;
/// Rows of several kinds that the statement does not list may be only lists of different lengths.
const UNLISTED_EITHER: f64 = 3.5;
/// These two fit nearly anything, so they are the last resort.
const FREE_TEXT: f64 = 4.0;
const UNTIL_END: f64 = 7.0;

/// The start of a block of items, and where it leaves each input.
#[derive(Clone)]
pub struct Start<'a> {
    pub shape: Shape,
    /// If the block is the body of a `repeat`, this is the cost of the items before that `repeat`.
    pub outer_cost: f64,
    pub cursors: Vec<Cursor<'a>>,
    /// The single fields that a count may name.
    pub visible: Vec<usize>,
}

/// An item that may come next.
#[derive(Clone)]
pub struct Step {
    pub item: Item,
    /// The number of fields that have been read after it.
    pub fields: usize,
    pub cost: f64,
}

/// All that the search takes from a statement.
#[derive(PartialEq)]
pub struct Clues {
    /// The unusual factors of row counts, such as the 4 of "4n lines".
    factors: Vec<i64>,
    has_sum_of_rows: bool,
    fixed_rows: Vec<usize>,
    /// The first word of each kind of query, and the number of values after it.
    queries: Vec<(String, usize)>,
    pub has_blank_lines: bool,
}

impl Clues {
    pub fn of(layout: &Layout) -> Clues {
        let is_stated = |factor: &i64| {
            let mut names = layout.rows.iter().filter_map(|count| count.strip_prefix(&factor.to_string()));
            names.any(|name| name.starts_with(char::is_alphabetic))
        };
        Clues {
            factors: [3, 4].into_iter().filter(is_stated).collect(),
            has_sum_of_rows: layout.rows.iter().any(|count| count.contains('+')),
            fixed_rows: layout.rows.iter().filter_map(|count| count.parse().ok()).take(4).collect(),
            queries: layout.queries.iter().map(|(tag, names)| (tag.clone(), names.len())).collect(),
            has_blank_lines: layout.has_blank_lines,
        }
    }
}

/// The counts that a `repeat` inside `depth` others may have, each with its cost.
pub fn row_counts(start: &Start, depth: usize, clues: &Clues) -> Vec<(Count, f64)> {
    let mut counts = Vec::with_capacity(MOST_COUNT_FIELDS * ROW_COUNTS.len());
    for &field in start.visible.iter().rev().take(MOST_COUNT_FIELDS) {
        for &(factor, offset, cost) in &ROW_COUNTS {
            counts.push((Count::Linear(field, factor, offset), cost));
        }
    }
    for &factor in &clues.factors {
        for &field in start.visible.iter().take(MOST_COUNT_FIELDS) {
            counts.push((Count::Linear(field, factor, 0), OTHER_ROW_COUNT));
        }
    }
    if clues.has_sum_of_rows {
        for pair in start.visible.windows(2).take(4) {
            counts.push((Count::Sum(pair[0], pair[1]), SUM_OF_ROW_COUNTS));
        }
    }
    let mut fixed = clues.fixed_rows.clone();
    if depth == 0 {
        fixed.extend(start.cursors.first().map(Cursor::lines_left).filter(|&left| left > 2));
        counts.push((Count::UntilEnd, UNTIL_END));
    }
    fixed.sort_unstable();
    fixed.dedup();
    for rows in fixed.into_iter().filter(|&rows| rows > 1) {
        counts.push((Count::Fixed(rows), OTHER_ROW_COUNT));
    }
    counts
}

/// The next `rows` of each input as lines of several kinds, which their first words tell apart. The statement lists
/// the kinds, or else their widths show them.
pub fn either(start: &Start, rows: &[usize], clues: &Clues) -> Option<Step> {
    // One row cannot show two kinds.
    if clues.queries.len() < 2 && rows.iter().sum::<usize>() < 2 {
        return None;
    }
    let mut kinds: Vec<(&str, usize)> = Vec::new();
    for (cursor, &rows) in start.cursors.iter().zip(rows) {
        for row in cursor.lines.iter().skip(cursor.at).take(rows) {
            let (tag, values) = row.split_first()?;
            match kinds.iter().find(|(known, _)| *known == tag.text) {
                Some(&(_, width)) if width == values.len() => {}
                None if kinds.len() < MOST_KINDS && !tag.text.contains('"') => {
                    kinds.push((tag.text, values.len()))
                }
                _ => return None,
            }
        }
    }
    let &(first_tag, first_width) = kinds.first()?;
    let mut listed = Vec::new();
    for (tag, width) in &clues.queries {
        if whole(tag).is_some() == whole(first_tag).is_some() {
            listed.push((tag.as_str(), *width));
        }
    }
    let is_listed = listed.len() > 1 && kinds.iter().all(|kind| listed.contains(kind));
    if is_listed {
        kinds = listed;
    } else if kinds.iter().all(|&(_, width)| width == first_width)
        || kinds.iter().any(|&(_, width)| width > MOST_KINDS)
    {
        return None;
    }
    kinds.sort_unstable();
    let (mut lines, mut fields) = (Vec::new(), start.shape.fields);
    for (tag, singles) in kinds {
        lines.push((tag.to_string(), Line { first: fields, singles, tail: Tail::Nothing }));
        fields += singles;
    }
    Some(Step {
        item: Item::Either(lines.into()),
        fields,
        cost: if is_listed { 0.0 } else { UNLISTED_EITHER },
    })
}

/// The ways to read the next line of the first input.
pub fn lines(start: &Start) -> Vec<Step> {
    let first = start.shape.fields;
    let step = |singles, tail, cost| {
        let line = Line { first, singles, tail };
        Step { item: Item::Line(line), fields: line.fields().end, cost }
    };
    let singles = |count: usize| step(count, Tail::Nothing, LINE + VALUE * count as f64);
    // No input has a row to look at, as when the first tree has one vertex.
    let Some(cursor) = start.cursors.first() else { return vec![singles(1), singles(2), singles(3)] };
    let (words, width) = (cursor.line(), cursor.line().len());
    let mut steps = Vec::new();
    if (1..=MOST_SINGLES).contains(&width) {
        steps.push(singles(width));
    }
    if width >= 3 {
        steps.push(step(0, Tail::List(Count::Fixed(width)), FIXED_LIST));
    }
    for (count, cost) in list_counts(cursor, &start.visible) {
        steps.push(step(0, Tail::List(count), cost));
    }
    for lead in 1..=width.min(3) {
        for (place, word) in words[..lead].iter().enumerate() {
            if word.number == Some((width - lead) as i64) {
                let cost = INLINE_LIST + VALUE_BEFORE_LIST * lead as f64;
                steps.push(step(lead, Tail::List(Count::Linear(first + place, 1, 0)), cost));
            }
        }
    }
    if words.iter().any(|word| word.number.is_none() && word.text.parse::<f64>().is_err()) {
        steps.push(step(0, Tail::Text, FREE_TEXT));
    }
    steps
}

/// The counts from earlier lines that equal the length of the next line, each with its cost.
fn list_counts(cursor: &Cursor, visible: &[usize]) -> Vec<(Count, f64)> {
    let (mut counts, width) = (Vec::new(), cursor.line().len());
    let mut add = |count: Count, cost: f64| {
        if cursor.value(count) == Some(width) {
            counts.push((count, cost));
        }
    };
    add(Count::Row, TRIANGLE[0]);
    let visible = &visible[visible.len().saturating_sub(MOST_COUNT_FIELDS)..];
    for (place, &field) in visible.iter().enumerate() {
        for &(factor, offset, cost) in &LIST_COUNTS {
            add(Count::Linear(field, factor, offset), cost);
        }
        add(Count::RowsLeft(field, 0), TRIANGLE[1]);
        add(Count::RowsLeft(field, 1), TRIANGLE[2]);
        add(Count::PowerOfTwo(field), COMPUTED_LENGTH);
        for &other in &visible[..=place] {
            add(Count::Product(other, field), COMPUTED_LENGTH);
        }
        for &other in &visible[..place] {
            add(Count::Sum(other, field), COMPUTED_LENGTH);
        }
    }
    counts
}
