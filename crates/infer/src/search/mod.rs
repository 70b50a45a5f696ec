//! Finds the shapes that fit all the inputs, by a beam search that adds one line or `repeat` at a time.

mod steps;

use std::rc::Rc;

pub use steps::Clues;
use steps::{CHEAPEST_STEP, LINE, Start, Step};

use crate::shape::{Count, Cursor, Item, Line, Lines, Shape, Tail};

/// After each step, the search goes on from only so many of the cheapest starts. It runs once with each of these widths.
/// The narrow runs are quick, and the shapes that they find let the wide run skip all that is much costlier.
const BEAM_WIDTHS: [usize; 3] = [3, 20, 200];
const MOST_SHAPES: usize = 200;
const MOST_ITEMS: usize = 12;
const MOST_ITEMS_IN_CASE: usize = 8;
/// The search may read this many lines for each of its jobs.
const EFFORT: usize = 300_000;
/// Trying an item on one input counts as this many lines, besides those that it reads.
const EFFORT_OF_TRY: usize = 4;
/// A statement can still prefer a shape that costs this much more than the simplest one.
const SLACK: f64 = 9.0;
/// Sums of the same costs in different orders differ by less than this.
const ROUNDING: f64 = 1e-6;
/// This is the cost of a `repeat` that starts with another, which is rare.
const NESTED_REPEAT: f64 = 3.0;

/// Each job has its own limit of effort, so that a hard one cannot stop the others.
#[derive(Clone, Copy)]
enum Job {
    TrySimpleItems,
    FindLongBodies,
    TryLongBodies,
}

/// A step that fits after one of the starts in the beam.
struct Extension {
    start: usize,
    step: Step,
    /// The cost of the start and the step together.
    cost: f64,
}

/// What comes of a step that fits every input.
struct Outcome {
    reads_everything: bool,
    /// In each input that has a second row, that row could start after this step.
    may_end_row: bool,
}

struct Search<'a> {
    clues: &'a Clues,
    effort_left: [usize; 3],
    beam_width: usize,
    /// A shape that costs more than this is of no use.
    most_cost: f64,
}

/// The simplest shape comes first.
pub fn shapes<'a>(inputs: &[&'a Lines<'a>], clues: &Clues) -> Vec<Shape> {
    let cursors = inputs.iter().map(|lines| Cursor::new(lines)).collect();
    let empty = Start { shape: empty_shape(0), outer_cost: 0.0, cursors, visible: Vec::new() };
    let effort = EFFORT + 10 * inputs.iter().map(|lines| lines.len()).sum::<usize>();
    let (mut shapes, mut most_cost) = (Vec::new(), f64::INFINITY);
    for beam_width in BEAM_WIDTHS {
        let mut search = Search { clues, effort_left: [effort; 3], beam_width, most_cost };
        let found = search.blocks(empty.clone(), 0, MOST_ITEMS);
        // A wider run may use up its effort before it finds anything.
        if !found.is_empty() {
            (shapes, most_cost) = (found, search.most_cost);
        }
    }
    shapes
}

impl Search<'_> {
    /// At the top level, it finds the blocks that read everything. Within a `repeat`, it finds those that may be the
    /// whole of the first row.
    fn blocks(&mut self, empty: Start, depth: usize, most_items: usize) -> Vec<Shape> {
        let (mut found, mut beam): (Vec<Shape>, _) = (Vec::new(), vec![empty]);
        for length in 1..=most_items {
            let job =
                if depth > 1 || depth == 1 && length > 1 { Job::FindLongBodies } else { Job::TrySimpleItems };
            let (known, mut extensions) = (found.len(), Vec::new());
            for (number, start) in beam.iter_mut().enumerate() {
                if self.effort_left[job as usize] == 0 {
                    break;
                }
                for step in self.steps(start, depth, most_items) {
                    if step.cost > self.cost_left(start) {
                        continue;
                    }
                    let Some(outcome) = self.try_item(start, &step.item, job) else { continue };
                    if outcome.reads_everything || depth > 0 && outcome.may_end_row {
                        found.push(shape_after(start, &step));
                    }
                    let has_room = length < most_items && step.cost + CHEAPEST_STEP <= self.cost_left(start);
                    if has_room && !outcome.reads_everything {
                        let extension = Extension { start: number, cost: start.shape.cost + step.cost, step };
                        keep_if_cheap(&mut extensions, self.beam_width, extension);
                    }
                }
            }
            if depth == 0 {
                self.keep_best(&mut found);
            } else {
                sort_by_cost(&mut found[known..]);
            }
            beam = extensions.iter().map(|next| start_after(&beam[next.start], &next.step)).collect();
        }
        found
    }

    /// Drops the finished shapes that are too costly, and lowers `most_cost` so that no more of them are looked for.
    fn keep_best(&mut self, shapes: &mut Vec<Shape>) {
        sort_by_cost(shapes);
        if let Some(simplest) = shapes.first() {
            let last = shapes.get(MOST_SHAPES - 1).map_or(f64::INFINITY, |last| last.cost);
            self.most_cost = self.most_cost.min(last.min(simplest.cost + SLACK) + ROUNDING);
        }
        shapes.truncate(MOST_SHAPES);
        shapes.retain(|shape| shape.cost <= self.most_cost);
    }

    fn cost_left(&self, start: &Start) -> f64 {
        self.most_cost - start.outer_cost - start.shape.cost
    }

    /// The result is `None` if the item does not fit some input, or if the job has no effort left.
    fn try_item(&mut self, start: &mut Start, item: &Item, job: Job) -> Option<Outcome> {
        let is_long = matches!(item, Item::Repeat(_, body) if body.len() > 1);
        let effort = &mut self.effort_left[if is_long { Job::TryLongBodies } else { job } as usize];
        let first_item = start.shape.items.first().unwrap_or(item);
        let mut outcome = Outcome { reads_everything: true, may_end_row: true };
        for cursor in &mut start.cursors {
            if *effort == 0 {
                return None;
            }
            let (fits, lines) = cursor.look_ahead(item);
            *effort = effort.saturating_sub(lines + EFFORT_OF_TRY);
            if !fits {
                return None;
            }
            outcome.reads_everything &= lines >= cursor.lines_left();
            outcome.may_end_row &= cursor.may_end_row(lines, first_item);
        }
        Some(outcome)
    }

    fn steps(&mut self, start: &Start, depth: usize, most_items: usize) -> Vec<Step> {
        let starts_case = depth == 1 && start.shape.items.is_empty() && self.clues.has_blank_lines;
        if starts_case && start.cursors.first().is_some_and(|cursor| cursor.line().is_empty()) {
            let blank = Line { first: start.shape.fields, singles: 0, tail: Tail::Nothing };
            return vec![Step { item: Item::Line(blank), fields: blank.first, cost: 0.0 }];
        }
        let mut steps = steps::lines(start);
        if most_items > 1 {
            self.add_repeats(start, depth, &mut steps);
        }
        steps
    }

    fn add_repeats(&mut self, start: &Start, depth: usize, steps: &mut Vec<Step>) {
        let mut rows = Vec::new();
        // The bodies of one line depend only on which inputs have any rows, so many counts share them.
        let mut short_bodies: Vec<(Vec<usize>, Vec<Shape>)> = Vec::new();
        for (count, cost) in steps::row_counts(start, depth, self.clues) {
            if cost > self.cost_left(start) {
                continue;
            }
            rows.clear();
            rows.extend(start.cursors.iter().map_while(|cursor| cursor.rows(count)));
            let has_rows = rows.iter().any(|&rows| rows > 0);
            // Only a usual count within a test case is believed if no input has a row for it.
            if rows.len() < start.cursors.len() || !has_rows && (depth == 0 || cost > 1.0) {
                continue;
            }
            if let Some(either) = steps::either(start, &rows, self.clues) {
                let item = Item::Repeat(count, Rc::new([either.item]));
                steps.push(Step { item, fields: either.fields, cost: cost + either.cost });
            }
            if cost + LINE > self.cost_left(start) {
                continue;
            }
            let most_items = if depth == 0 { most_items_in_body(start, count, &rows) } else { 1 };
            if most_items > 1 {
                let bodies = self.blocks(first_row(start, &rows), depth + 1, most_items);
                steps.extend(bodies.iter().map(|body| repeat(count, cost, body)));
                continue;
            }
            for rows in &mut rows {
                *rows = usize::from(*rows > 0);
            }
            let place =
                short_bodies.iter().position(|(known, _)| *known == rows).unwrap_or(short_bodies.len());
            if place == short_bodies.len() {
                short_bodies.push((rows.clone(), self.blocks(first_row(start, &rows), depth + 1, 1)));
            }
            steps.extend(short_bodies[place].1.iter().map(|body| repeat(count, cost, body)));
        }
    }
}

fn repeat(count: Count, cost_of_count: f64, body: &Shape) -> Step {
    let nesting = if matches!(body.items[0], Item::Repeat(..)) { NESTED_REPEAT } else { 0.0 };
    let item = Item::Repeat(count, Rc::clone(&body.items));
    Step { item, fields: body.fields, cost: cost_of_count + nesting + body.cost }
}

fn sort_by_cost(shapes: &mut [Shape]) {
    shapes.sort_by(|one, other| one.cost.total_cmp(&other.cost));
}

/// Keeps the `width` cheapest extensions in order of cost. Of equal ones, the earlier comes first.
fn keep_if_cheap(cheapest: &mut Vec<Extension>, width: usize, extension: Extension) {
    if cheapest.get(width - 1).is_some_and(|last| last.cost <= extension.cost) {
        return;
    }
    cheapest.truncate(width - 1);
    cheapest.insert(cheapest.partition_point(|known| known.cost <= extension.cost), extension);
}

/// Only a `repeat` with a plain count near the start of the input may have several items in each row.
fn most_items_in_body(start: &Start, count: Count, rows: &[usize]) -> usize {
    let has_room = start.cursors.iter().zip(rows).all(|(cursor, rows)| 2 * rows <= cursor.lines_left() + 1);
    let is_early = start.shape.items.len() <= 2 && start.shape.fields <= 6;
    if !has_room || !is_early || !matches!(count, Count::Linear(_, 1, 0)) {
        return 1;
    }
    if matches!(start.shape.items[..], [Item::Line(_)]) { MOST_ITEMS_IN_CASE } else { 2 }
}

fn empty_shape(fields: usize) -> Shape {
    Shape { items: Rc::new([]), fields, cost: 0.0 }
}

/// The start of the body of a `repeat`, in those inputs that have a row for it.
fn first_row<'a>(start: &Start<'a>, rows: &[usize]) -> Start<'a> {
    let mut cursors = Vec::new();
    for (cursor, &rows) in start.cursors.iter().zip(rows) {
        if rows > 0 {
            cursors.push(cursor.on_first_row(rows));
        }
    }
    Start {
        shape: empty_shape(start.shape.fields),
        outer_cost: start.outer_cost + start.shape.cost,
        cursors,
        visible: start.visible.clone(),
    }
}

fn shape_after(start: &Start, step: &Step) -> Shape {
    let items = start.shape.items.iter().chain([&step.item]).cloned().collect();
    Shape { items, fields: step.fields, cost: start.shape.cost + step.cost }
}

fn start_after<'a>(start: &Start<'a>, step: &Step) -> Start<'a> {
    let (mut cursors, mut visible) = (start.cursors.clone(), start.visible.clone());
    for cursor in &mut cursors {
        cursor.read(&step.item, &mut |_, _| {});
    }
    if let Item::Line(line) = &step.item {
        visible.extend(line.first..line.first + line.singles);
    }
    Start { shape: shape_after(start, step), outer_cost: start.outer_cost, cursors, visible }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The slow twin is one wide run, which starts with no limit on the cost.
    #[test]
    fn the_narrow_runs_lose_no_shape() {
        let clues = Clues::of(&Default::default());
        for text in ["4\n9 7 8 6", "5 3\n11 12\n13 14\n15 16", "2\n3\n7 8 9\nab\n20\n4\n9 9 9 9\ncd\n30"] {
            let lines = crate::shape::lines(text);
            let cursors = vec![Cursor::new(&lines)];
            let empty = Start { shape: empty_shape(0), outer_cost: 0.0, cursors, visible: Vec::new() };
            let mut search = Search {
                clues: &clues,
                effort_left: [usize::MAX; 3],
                beam_width: 200,
                most_cost: f64::INFINITY,
            };
            let summary = |shapes: Vec<Shape>| -> Vec<_> {
                shapes.iter().map(|shape| (shape.cost, shape.fields, shape.items.len())).collect()
            };
            let expected = summary(search.blocks(empty, 0, MOST_ITEMS));
            assert!(expected.len() > 1, "{text}");
            assert_eq!(summary(shapes(&[&lines], &clues)), expected, "{text}");
        }
    }
}
