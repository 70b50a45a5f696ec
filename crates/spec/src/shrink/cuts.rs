//! The steps that cut runs of places out of each axis, the largest runs first.

use std::ops::Range;

use super::children::add_lost_subtrees;
use super::facts::Facts;
use super::graph::keep_bridges;
use super::input::{Axis, Input, Role, SMALL};
use super::remove::{Way, remove, ways};
use super::search::{Outcome, Search, Step};
use super::write::stranded_rows;
use crate::shape::Shape;

/// Above this size, the ends of an axis are trimmed only roughly.
const HUGE: usize = 10_000;
/// This says how many more places are removed to meet a condition such as `n % 4 = 0`.
const MOST_EXTRA: usize = 3;

/// Cuts the input in about so many parts, and tries it without each. Returns whether finer cuts remain.
pub fn cut(search: &mut Search, parts: usize) -> Step<bool> {
    let (mut axis, mut has_finer) = (0, false);
    while let Some(found) = search.best.axes.get(axis) {
        // An axis waits until its runs are about as heavy as the others', or 10^5 words would starve their list.
        let share =
            (parts.saturating_mul(4 * search.best.weight(found)) / search.best.cells.len()).min(parts);
        let own_parts = (share + 1).next_power_of_two() / 2;
        if found.size > found.least && found.size > own_parts / 2 {
            has_finer = true;
            if own_parts == 2 {
                keep_an_end(search, axis)?;
            }
            if own_parts == 8 && size(search, axis) > SMALL {
                trim_ends(search, axis)?;
            }
            if own_parts == 2 {
                trim_palindrome(search, axis)?;
            }
            while own_parts >= 2 && drop_runs(search, axis, own_parts)? {}
        }
        axis += 1;
    }
    Ok(has_finer)
}

fn size(search: &Search, axis: usize) -> usize {
    search.best.axes.get(axis).map_or(0, |axis| axis.size)
}

/// Tries ever longer prefixes and suffixes, since most bugs show on a few elements of any kind.
fn keep_an_end(search: &mut Search, axis: usize) -> Step {
    let (size, mut length) = (size(search, axis), search.best.axes[axis].least.max(1));
    if length == 1 && size <= SMALL && holds_cases(&search.best, &search.best.axes[axis]) {
        for case in 0..size {
            if keep(search, axis, case..case + 1)? {
                return Ok(());
            }
        }
    }
    while length < size.div_ceil(2) {
        if keep(search, axis, 0..length)? || keep(search, axis, size - length..size)? {
            break;
        }
        length *= if length < 8 { 2 } else { 4 };
    }
    Ok(())
}

/// Cuts both ends of a word at once, since a palindrome is none without only one of them.
fn trim_palindrome(search: &mut Search, axis: usize) -> Step {
    let input = &search.best;
    let is_word = |&(id, _): &(usize, _)| input.cells[input.sequences[id].cells.start - 1].role == Role::Word;
    let is_palindrome = |&(id, _): &(usize, _)| {
        let letters = input.cells[input.sequences[id].cells.clone()].iter().map(|cell| cell.value);
        letters.clone().eq(letters.rev())
    };
    let sequences = input.axes.get(axis).map_or(&[][..], |axis| &axis.sequences);
    if !sequences.iter().any(|sequence| {
        input.sequences[sequence.0].length > 2 && is_word(sequence) && is_palindrome(sequence)
    }) {
        return Ok(());
    }
    let mut length = size(search, axis) / 2;
    while length > 0 {
        let size = size(search, axis);
        if 2 * length >= size || !keep(search, axis, length..size - length)? {
            length /= 2;
        }
    }
    Ok(())
}

/// Says whether an axis counts rows that have sizes of their own.
fn holds_cases(input: &Input, axis: &Axis) -> bool {
    let is_inside = |cell| axis.sequences.iter().any(|&(id, _)| input.sequences[id].cells.contains(&cell));
    input.axes.last().is_some_and(|last| is_inside(last.cell))
}

/// Bisects for the shortest prefix and then the shortest suffix, and tries their ends without the middle.
fn trim_ends(search: &mut Search, axis: usize) -> Step {
    for is_prefix in [true, false] {
        let mut too_short = 0;
        for probe in 0..usize::BITS {
            let size = size(search, axis);
            // On a huge axis, each further probe is a slow run that gains little.
            if too_short + if size > HUGE { size / 16 } else { 1 } >= size {
                break;
            }
            // An end that cannot lose one place saves the whole search.
            let length = if probe == 0 { size - 1 } else { too_short.midpoint(size) };
            if !keep(search, axis, if is_prefix { 0..length } else { size - length..size })? {
                too_short = length;
            }
        }
    }
    let (size, mut length) = (size(search, axis), 1);
    while 4 * length < size && !drop_places(search, axis, &|place| (length..size - length).contains(&place))?
    {
        length *= 4;
    }
    Ok(())
}

/// Returns whether a run longer than one place went.
fn drop_runs(search: &mut Search, axis: usize, parts: usize) -> Step<bool> {
    let mut end = size(search, axis);
    let (length, mut has_gained) = (end.div_ceil(parts), false);
    while end > 0 {
        let run = end.saturating_sub(length)..end;
        has_gained |= drop_places(search, axis, &|place| run.contains(&place))?;
        end = run.start.min(size(search, axis));
    }
    Ok(has_gained && length > 1)
}

fn keep(search: &mut Search, axis: usize, kept: Range<usize>) -> Step<bool> {
    drop_places(search, axis, &|place| !kept.contains(&place))
}

/// Tries to remove some places of an axis, in each way that suits it.
pub fn drop_places(search: &mut Search, axis: usize, is_gone: &dyn Fn(usize) -> bool) -> Step<bool> {
    let input = search.best.clone();
    let Some(axis) = input.axes.get(axis) else { return Ok(false) };
    search.spend(axis.size / 8)?;
    let mut gone: Vec<bool> = (0..axis.size).map(is_gone).collect();
    keep_connected(&input, axis, &mut gone);
    add_partners(search.facts, &input, axis, &mut gone);
    if let Some(tree) = &axis.tree {
        add_lost_subtrees(&input, tree, &mut gone);
    }
    let ways = ways(search.facts, &input, axis);
    add_stranded(search.facts, &input, axis, &mut gone, ways[0]);
    for _ in 0..=MOST_EXTRA {
        let kept = gone.iter().filter(|&&is_gone| !is_gone).count();
        if kept < axis.least || kept == axis.size {
            break;
        }
        let mut is_legal = false;
        for &way in ways.iter().take(if axis.size <= SMALL { ways.len() } else { 2 }) {
            let mut cells = input.cells.clone();
            remove(search.facts, &input, &mut cells, axis, &gone, way);
            match search.attempt(&cells)? {
                Outcome::Kept => return Ok(true),
                outcome => is_legal |= outcome == Outcome::Useless,
            }
        }
        match gone.windows(2).rposition(|pair| pair[0] != pair[1]) {
            Some(border) if !is_legal && search.facts.has_remainders => gone[border..border + 2].fill(true),
            _ => break,
        }
    }
    Ok(false)
}

/// If the axis counts the brackets of a balanced word, adds to `gone` those that match the removed ones.
fn add_partners(facts: &Facts, input: &Input, axis: &Axis, gone: &mut [bool]) {
    for sequence in axis.sequences.iter().map(|&(id, _)| &input.sequences[id]) {
        let start = input.cells[sequence.cells.start - 1];
        if start.role != Role::Word || sequence.length != gone.len() {
            continue;
        }
        let facts = &facts.variables[start.id()];
        let Some(Shape::Brackets(brackets)) = facts.shape else { continue };
        let word: Vec<u8> =
            input.cells[sequence.cells.clone()].iter().map(|it| facts.letters[it.value as usize]).collect();
        for (place, partner) in brackets.partners(&word).into_iter().flatten().enumerate() {
            gone[partner] |= gone[place];
        }
        return;
    }
}

/// Adds to `gone` the rows that are illegal without the others.
fn add_stranded(facts: &Facts, input: &Input, axis: &Axis, gone: &mut [bool], way: Way) {
    if facts.histories.iter().all(Vec::is_empty) {
        return;
    }
    let mut cells = input.cells.clone();
    remove(facts, input, &mut cells, axis, gone, way);
    for cell in stranded_rows(facts, &cells) {
        for sequence in axis.sequences.iter().map(|&(id, _)| &input.sequences[id]) {
            if sequence.length == axis.size && sequence.cells.contains(&cell) {
                gone[sequence.starts.partition_point(|&start| start <= cell).saturating_sub(1)] = true;
            }
        }
    }
}

/// If the axis counts the edges of a connected graph, spares those that it needs.
fn keep_connected(input: &Input, axis: &Axis, gone: &mut [bool]) {
    let edges = gone.len();
    for vertices in input.axes.iter().filter(|vertices| vertices.cell != axis.cell) {
        for graph in vertices.graphs.iter().filter(|graph| graph.connected && graph.ends.len() == edges) {
            let home = graph.ends.first().and_then(|ends| ends[0].home);
            if home.is_some_and(|home| input.sequences[home.sequence].owner == Some(axis.cell)) {
                keep_bridges(vertices.size, &graph.vertices(&input.cells), gone);
            }
        }
    }
}
