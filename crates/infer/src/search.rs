//! Finds the shapes that fit all the inputs, by a beam search that adds one line or `repeat` at a time.

use crate::shape::{Count, Cursor, Item, Line, Lines, Tail, whole};
use crate::statement::Layout;

const BEAM: usize = 200;
const MOST_SHAPES: usize = 200;
const MOST_ITEMS: usize = 12;
const MOST_ITEMS_IN_CASE: usize = 8;
const MOST_SINGLES: usize = 12;
/// How many lines the search may read, for each of: simple items, finding longer blocks, and trying those.
const EFFORT: usize = 300_000;
/// How much costlier than the simplest shape one may be that a statement could still prefer.
const SLACK: f64 = 6.0;

// The cost of an item says how rare it is in real problems. The unit is about one line with one value.
/// Each value adds a little to a line, so that from two values on, a list with a fitting count is cheaper.
const LINE: f64 = 0.9;
const VALUE: f64 = 0.25;
/// The rows of a `repeat` are counted by a field times a factor, plus an offset. `n` is usual, and `n - 1` is a tree's.
const ROW_COUNTS: [(i64, i64, f64); 4] = [(1, 0, 0.4), (1, -1, 1.0), (2, 0, 2.0), (1, 1, 2.2)];
/// The same for the length of a list. The more forms there are, the likelier one fits by chance, so rare ones cost more.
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
/// A list whose count is on its own line, and each value before that list.
const INLINE_LIST: f64 = 1.8;
const VALUE_BEFORE_LIST: f64 = 0.5;
/// A `repeat` that starts with another is rare.
const NESTED_REPEAT: f64 = 3.0;
/// Rows of several kinds that the statement does not list may be only lists of different lengths.
const UNLISTED_EITHER: f64 = 3.5;
/// These two fit nearly anything, so they are the last resort.
const FREE_TEXT: f64 = 4.0;
const UNTIL_END: f64 = 7.0;

#[derive(Clone)]
pub struct Shape {
    pub items: Vec<Item>,
    pub fields: usize,
    /// How unusual it is.
    pub cost: f64,
}

/// The start of a block, and where it leaves each input.
#[derive(Clone)]
struct Start<'a> {
    shape: Shape,
    cursors: Vec<Cursor<'a>>,
    /// The single fields that a count may name.
    visible: Vec<usize>,
}

/// An item to add, the number of fields after it, and its cost.
type Step = (Item, usize, f64);

struct Search<'a> {
    layout: &'a Layout,
    effort: [usize; 3],
}

/// The simplest first.
pub fn shapes<'a>(inputs: &[&'a Lines<'a>], layout: &Layout) -> Vec<Shape> {
    let cursors = inputs.iter().map(|lines| Cursor::new(lines)).collect();
    let empty =
        Start { shape: Shape { items: Vec::new(), fields: 0, cost: 0.0 }, cursors, visible: Vec::new() };
    let effort = EFFORT + 10 * inputs.iter().map(|lines| lines.len()).sum::<usize>();
    let mut shapes = Search { layout, effort: [effort; 3] }.blocks(empty, 0, MOST_ITEMS);
    shapes.sort_by(|one, other| one.cost.total_cmp(&other.cost));
    shapes.truncate(MOST_SHAPES);
    shapes
}

impl Search<'_> {
    /// At the top level, the blocks that read everything. Within a `repeat`, all that fit its first row.
    fn blocks(&mut self, empty: Start, depth: usize, most_items: usize) -> Vec<Shape> {
        let (mut found, mut beam) = (Vec::new(), vec![empty]);
        for length in 0..most_items {
            let account = usize::from(depth > 1 || depth == 1 && length > 0);
            let mut longer = Vec::new();
            for start in &beam {
                if self.effort[account] == 0 {
                    break;
                }
                for step in self.steps(start, depth, most_items) {
                    let is_long = matches!(&step.0, Item::Repeat(_, body) if body.len() > 1);
                    longer.extend(self.extended(start, step, if is_long { 2 } else { account }));
                }
            }
            longer.sort_by(|one, other| one.shape.cost.total_cmp(&other.shape.cost));
            let is_done = |start: &Start| start.cursors.iter().all(|cursor| cursor.lines_left() == 0);
            found.extend(
                longer.iter().filter(|start| depth > 0 || is_done(start)).map(|start| start.shape.clone()),
            );
            let simplest = if depth == 0 {
                found.iter().map(|shape| shape.cost).fold(f64::INFINITY, f64::min)
            } else {
                f64::INFINITY
            };
            longer.retain(|start| !is_done(start) && start.shape.cost < simplest + SLACK);
            longer.truncate(BEAM);
            beam = longer;
        }
        found
    }

    fn extended<'a>(&mut self, start: &Start<'a>, step: Step, account: usize) -> Option<Start<'a>> {
        let (item, fields, cost) = step;
        let mut cursors = Vec::new();
        for cursor in &start.cursors {
            let mut moved = cursor.clone();
            let read = if self.effort[account] > 0 { moved.read(&item, &mut |_, _| {}) } else { None };
            self.effort[account] = self.effort[account].saturating_sub(moved.at - cursor.at + 4);
            read?;
            cursors.push(moved);
        }
        let (mut shape, mut visible) = (start.shape.clone(), start.visible.clone());
        if let Item::Line(line) = &item {
            visible.extend(line.first..line.first + line.singles);
        }
        shape.items.push(item);
        (shape.fields, shape.cost) = (fields, shape.cost + cost);
        Some(Start { shape, cursors, visible })
    }

    fn steps(&mut self, start: &Start, depth: usize, most_items: usize) -> Vec<Step> {
        let starts_case = depth == 1 && start.shape.items.is_empty() && self.layout.has_blank_lines;
        if starts_case && start.cursors.first().is_some_and(|cursor| cursor.line().is_empty()) {
            let blank = Line { first: start.shape.fields, singles: 0, tail: Tail::Nothing };
            return vec![(Item::Line(blank), blank.first, 0.0)];
        }
        let mut steps = lines(start);
        if most_items == 1 {
            return steps;
        }
        for (count, cost) in self.row_counts(start, depth) {
            let rows = |cursor: &Cursor| cursor.value(count).filter(|&rows| rows <= cursor.lines_left());
            let Some(rows) = start.cursors.iter().map(rows).collect::<Option<Vec<_>>>() else { continue };
            let entered = start.cursors.iter().zip(&rows).filter(|(_, rows)| **rows > 0);
            let inner = Start {
                shape: Shape { items: Vec::new(), fields: start.shape.fields, cost: 0.0 },
                cursors: entered.map(|(cursor, _)| cursor.on_first_row()).collect(),
                visible: start.visible.clone(),
            };
            if inner.cursors.is_empty() && (depth == 0 || cost > 1.0) {
                continue;
            }
            if let Some((either, fields, extra)) = self.either(&inner, count) {
                steps.push((Item::Repeat(count, vec![either]), fields, cost + extra));
            }
            let has_room =
                start.cursors.iter().zip(&rows).all(|(cursor, rows)| 2 * rows <= cursor.lines_left() + 1);
            let is_early = depth == 0 && start.shape.items.len() <= 2 && start.shape.fields <= 6;
            let is_plain = matches!(count, Count::Linear(_, 1, 0)) && !inner.cursors.is_empty();
            let most_items = match start.shape.items[..] {
                [Item::Line(_)] if has_room && is_early && is_plain => MOST_ITEMS_IN_CASE,
                _ if has_room && is_early && is_plain => 2,
                _ => 1,
            };
            for body in self.blocks(inner, depth + 1, most_items) {
                let nesting = if matches!(body.items[0], Item::Repeat(..)) { NESTED_REPEAT } else { 0.0 };
                steps.push((Item::Repeat(count, body.items), body.fields, cost + nesting + body.cost));
            }
        }
        steps
    }

    fn row_counts(&self, start: &Start, depth: usize) -> Vec<(Count, f64)> {
        let mut counts = Vec::new();
        for &field in start.visible.iter().rev().take(8) {
            counts.extend(
                ROW_COUNTS.map(|(factor, offset, cost)| (Count::Linear(field, factor, offset), cost)),
            );
        }
        for factor in [3, 4] {
            let is_stated = |count: &String| {
                count
                    .strip_prefix(&factor.to_string())
                    .is_some_and(|name| name.starts_with(char::is_alphabetic))
            };
            if self.layout.rows.iter().any(is_stated) {
                counts.extend(
                    start
                        .visible
                        .iter()
                        .take(8)
                        .map(|&field| (Count::Linear(field, factor, 0), OTHER_ROW_COUNT)),
                );
            }
        }
        if self.layout.rows.iter().any(|count| count.contains('+')) {
            counts.extend(
                start
                    .visible
                    .windows(2)
                    .take(4)
                    .map(|pair| (Count::Sum(pair[0], pair[1]), SUM_OF_ROW_COUNTS)),
            );
        }
        let mut fixed: Vec<usize> =
            self.layout.rows.iter().filter_map(|count| count.parse().ok()).take(4).collect();
        if depth == 0 {
            fixed.extend(start.cursors.first().map(Cursor::lines_left).filter(|&left| left > 2));
            counts.push((Count::UntilEnd, UNTIL_END));
        }
        fixed.sort();
        fixed.dedup();
        counts.extend(
            fixed.into_iter().filter(|&count| count > 1).map(|count| (Count::Fixed(count), OTHER_ROW_COUNT)),
        );
        counts
    }

    /// Rows told apart by their first word, as the statement lists them or else as their widths show.
    fn either(&self, inner: &Start, count: Count) -> Option<Step> {
        let mut forms: Vec<(&str, usize)> = Vec::new();
        for cursor in &inner.cursors {
            for row in cursor.lines.get(cursor.at..)?.iter().take(cursor.value(count)?) {
                let (tag, rest) = row.split_first()?;
                match forms.iter().find(|form| form.0 == *tag) {
                    Some(form) if form.1 == rest.len() => {}
                    None if forms.len() < 6 && !tag.contains('"') => forms.push((tag, rest.len())),
                    _ => return None,
                }
            }
        }
        let is_number = whole(forms.first()?.0).is_some();
        let listed = self.layout.queries.iter().map(|(tag, names)| (tag.as_str(), names.len()));
        let listed: Vec<_> = listed.filter(|form| whole(form.0).is_some() == is_number).collect();
        let is_listed = listed.len() > 1 && forms.iter().all(|form| listed.contains(form));
        if is_listed {
            forms = listed;
        } else if forms.iter().all(|form| form.1 == forms[0].1) || forms.iter().any(|form| form.1 > 6) {
            return None;
        }
        forms.sort();
        let mut fields = inner.shape.fields;
        let lines = forms.into_iter().map(|(tag, singles)| {
            fields += singles;
            (tag.to_string(), Line { first: fields - singles, singles, tail: Tail::Nothing })
        });
        let either = Item::Either(lines.collect());
        Some((either, fields, if is_listed { 0.0 } else { UNLISTED_EITHER }))
    }
}

/// The ways to read the next line of the first input.
fn lines(start: &Start) -> Vec<Step> {
    let first = start.shape.fields;
    let step = |singles, tail, cost| {
        let line = Line { first, singles, tail };
        (Item::Line(line), line.fields().end, cost)
    };
    let singles = |count: usize| step(count, Tail::Nothing, LINE + VALUE * count as f64);
    // No input has a row to look at, as when the first tree has one vertex.
    let Some(cursor) = start.cursors.first() else { return (1..=3).map(singles).collect() };
    let width = cursor.line().len();
    let mut steps = Vec::new();
    if (1..=MOST_SINGLES).contains(&width) {
        steps.push(singles(width));
    }
    if width >= 3 {
        steps.push(step(0, Tail::List(Count::Fixed(width)), FIXED_LIST));
    }
    let visible = &start.visible[start.visible.len().saturating_sub(8)..];
    let mut counts = vec![(Count::Row, TRIANGLE[0])];
    for (place, &field) in visible.iter().enumerate() {
        counts.extend(LIST_COUNTS.map(|(factor, offset, cost)| (Count::Linear(field, factor, offset), cost)));
        counts.extend([(Count::RowsLeft(field, 0), TRIANGLE[1]), (Count::RowsLeft(field, 1), TRIANGLE[2])]);
        counts.push((Count::PowerOfTwo(field), COMPUTED_LENGTH));
        counts.extend(visible[..=place].iter().map(|&other| (Count::Product(other, field), COMPUTED_LENGTH)));
        counts.extend(visible[..place].iter().map(|&other| (Count::Sum(other, field), COMPUTED_LENGTH)));
    }
    counts.retain(|&(count, _)| cursor.value(count) == Some(width));
    steps.extend(counts.into_iter().map(|(count, cost)| step(0, Tail::List(count), cost)));
    for lead in 1..=width.min(3) {
        for field in (0..lead).filter(|&field| whole(cursor.line()[field]) == Some((width - lead) as i64)) {
            steps.push(step(
                lead,
                Tail::List(Count::Linear(first + field, 1, 0)),
                INLINE_LIST + VALUE_BEFORE_LIST * lead as f64,
            ));
        }
    }
    if cursor.line().iter().any(|word| word.parse::<f64>().is_err()) {
        steps.push(step(0, Tail::Text, FREE_TEXT));
    }
    steps
}
