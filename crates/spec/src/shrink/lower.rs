//! The steps that bring numbers, letters and keywords closer to their simplest values.

use super::input::{Cell, Role};
use super::search::{Outcome, Search, Step};
use super::write::fraction_digits;
use crate::sorting::sort_by_key;

/// A family with up to this many values gets tries in pairs. The next constant says how far apart the two may be.
const MOST_PAIRED: usize = 64;
const FURTHEST_PARTNER: usize = 6;
/// This says how many neighbours of an illegal value are looked at, for conditions such as `distinct` and `even`.
const MOST_NEIGHBOURS: i128 = 10;

/// Groups the free cells by a key. The groups are in the order of their keys.
fn groups(search: &Search, key: &dyn Fn(Cell) -> (usize, i64)) -> Vec<Vec<usize>> {
    let input = &search.best;
    let mut cells: Vec<usize> = (0..input.cells.len()).filter(|&cell| input.is_free(cell)).collect();
    let keys: Vec<(usize, i64)> =
        input.cells.iter().map(|&cell| if cell.is_value() { key(cell) } else { (0, 0) }).collect();
    sort_by_key(&mut cells, |&cell| keys[cell]);
    cells.chunk_by(|&one, &other| keys[one] == keys[other]).map(Vec::from).collect()
}

fn variables(search: &Search) -> Vec<Vec<usize>> {
    groups(search, &|cell| (cell.id(), 0))
}

fn families(search: &Search) -> Vec<Vec<usize>> {
    groups(search, &|cell| (search.facts.variables[cell.id()].family, 0))
}

/// This is a free cell as it is now.
#[derive(Clone, Copy)]
struct Value {
    cell: usize,
    id: usize,
    now: i128,
    simplest: i128,
    /// This is a step that adds no digit after the point.
    unit: i128,
}

impl Value {
    /// A gain may have changed the structure, so the cell may no longer be free.
    fn at(search: &Search, cell: usize) -> Option<Value> {
        let found = search.best.is_free(cell).then(|| search.best.cells[cell])?;
        let decimals = search.facts.spec.variables[found.id()].kind.decimals();
        let unit = 10i128.pow(decimals - fraction_digits(found.value, decimals));
        let simplest = search.facts.variables[found.id()].simplest.into();
        Some(Value { cell, id: found.id(), now: found.value.into(), simplest, unit })
    }

    fn all(search: &Search, cells: &[usize]) -> Vec<Value> {
        cells.iter().filter_map(|&cell| Value::at(search, cell)).collect()
    }

    fn excess(self) -> i128 {
        self.now - self.simplest
    }
}

fn set(search: &mut Search, values: &[Value], new: &dyn Fn(Value) -> i128) -> Step<Outcome> {
    let limit = i128::from(i64::MAX);
    let changes: Vec<(usize, i64)> =
        values.iter().map(|&value| (value.cell, new(value).clamp(-limit, limit) as i64)).collect();
    search.set(&changes)
}

/// Simplifies many values in one try: a family, a variable, and then ever shorter runs of it.
pub fn whole_lists(search: &mut Search) -> Step {
    for cells in families(search).into_iter().chain(variables(search)) {
        let values = Value::all(search, &cells);
        if set(search, &values, &|value| value.simplest)? != Outcome::Kept && values.len() > 1 {
            compress(search, &values)?;
        }
    }
    for cells in variables(search) {
        for parts in [2, 4, 8, 16] {
            for run in cells.chunks(cells.len().div_ceil(parts)) {
                set(search, &Value::all(search, run), &|value| value.simplest)?;
            }
        }
    }
    Ok(())
}

/// Keeps only the order of the values, or else only their leading digits.
fn compress(search: &mut Search, values: &[Value]) -> Step {
    let base = values.iter().map(|value| value.simplest).min_by_key(|simplest| simplest.abs()).unwrap_or(0);
    let unit = 10i128.pow(search.facts.spec.variables[values[0].id].kind.decimals());
    let mut distinct: Vec<i128> = values.iter().map(|value| value.now).collect();
    distinct.sort_unstable();
    distinct.dedup();
    let rank = |number| distinct.partition_point(|&other| other < number) as i128;
    let keeping_signs = |value: Value| {
        let skips_base = value.now > base && distinct.binary_search(&base).is_err();
        base + unit * (rank(value.now) - rank(base) + i128::from(skips_base))
    };
    if set(search, values, &|value| base + unit * rank(value.now))? == Outcome::Kept
        || set(search, values, &keeping_signs)? == Outcome::Kept
    {
        return Ok(());
    }
    let largest = values.iter().map(|value| value.now.abs()).max().unwrap_or(0) / unit;
    for divisor in [10, 100, 1000].map(|wanted| largest / wanted).into_iter().filter(|&divisor| divisor > 1) {
        if set(search, values, &|value| value.now / divisor / unit * unit)? == Outcome::Kept {
            break;
        }
    }
    Ok(())
}

/// Lowers together the values of a family that are equal.
pub fn equal_values(search: &mut Search) -> Step {
    for cells in groups(search, &|cell| (search.facts.variables[cell.id()].family, cell.value)) {
        if cells.len() > 1 {
            slide(search, &Value::all(search, &cells))?;
        }
    }
    Ok(())
}

pub fn single_values(search: &mut Search) -> Step {
    for cell in 0..search.best.cells.len() {
        let Some(value) = Value::at(search, cell) else { continue };
        let decimals = search.facts.spec.variables[value.id].kind.decimals();
        let units = (0..=decimals).rev().map(|power| 10i128.pow(power)).filter(|&unit| unit > value.unit);
        let rounded = units.flat_map(|unit| [0, 1].map(|up| (value.now.div_euclid(unit) + up) * unit));
        let is_number = search.best.cells[cell].role == Role::Number;
        let constants = if is_number { &search.facts.variables[value.id].constants[..] } else { &[] }.iter();
        let smaller = constants.map(|&constant| i128::from(constant)).chain([-value.now]);
        for new in rounded.chain(smaller.filter(|new| new.abs() < value.now.abs() || *new == value.now.abs()))
        {
            if set(search, &[value], &|_| new)? == Outcome::Kept {
                break;
            }
        }
        slide(search, &Value::all(search, &[cell]))?;
    }
    Ok(())
}

/// Lowers by the same amount all values of a family from each one up, which keeps their differences.
pub fn gaps(search: &mut Search) -> Step {
    for cells in families(search) {
        for skipped in 0..cells.len().min(MOST_PAIRED) {
            search.spend(cells.len())?;
            let mut values = Value::all(search, &cells);
            sort_by_key(&mut values, |value| value.now);
            let Some((lower, upper)) = values.split_at_checked(skipped) else { break };
            if upper.len() > 1 && lower.last().is_none_or(|below| below.now + 1 < upper[0].now) {
                slide(search, upper)?;
            }
        }
    }
    Ok(())
}

/// Lowers two values together, and moves an amount from the earlier to the later.
pub fn pairs(search: &mut Search) -> Step {
    let mut lists = families(search);
    // A sum and its parts, such as a capacity and the weights, seldom have the same bounds.
    let is_amount = |cell: Cell| cell.role == Role::Number && search.facts.is_amount(cell.id());
    lists.extend(groups(search, &|cell| (is_amount(cell).into(), 0)).pop());
    for cells in lists.into_iter().filter(|cells| cells.len() <= MOST_PAIRED) {
        for (next, &one) in cells.iter().enumerate() {
            for &other in cells[next + 1..].iter().take(FURTHEST_PARTNER) {
                let [from, to] = Value::all(search, &[one, other])[..] else { continue };
                if from.id == to.id && search.facts.is_amount(to.id) {
                    let facts = &search.facts.variables[to.id];
                    let moved =
                        (to.now + from.excess()).min(facts.high.into()).max(facts.low.into()) - to.now;
                    let new =
                        |value: Value| if value.cell == one { from.now - moved } else { to.now + moved };
                    if set(search, &[from, to], &new)? == Outcome::Kept {
                        continue;
                    }
                }
                if !search.facts.variables[from.id].is_edge_end {
                    slide(search, &[from, to])?;
                }
            }
        }
    }
    Ok(())
}

/// Moves all the values the same number of steps towards their simplest, as far as the input still fails.
fn slide(search: &mut Search, values: &[Value]) -> Step {
    let unit = values.iter().map(|value| value.unit).min().unwrap_or(1);
    let most = values.iter().map(|value| value.excess().abs() / unit).min().unwrap_or(0);
    // Tries a number of steps, or the next lower that is legal, and gives it back if it is kept.
    let mut probe = |steps: i128, known: i128| {
        for steps in (known.max(steps - MOST_NEIGHBOURS) + 1..=steps).rev() {
            match set(search, values, &|value| value.now - value.excess().signum() * steps * unit)? {
                Outcome::Kept => return Ok(Some(steps)),
                Outcome::Useless => break,
                Outcome::Illegal => {}
            }
        }
        Ok(None)
    };
    // If none of these works, the value is most likely as low as it can be, and a search would be wasted.
    let (mut good, mut bad) = (0, most + 1);
    for steps in [most, most - 1, most - 2, most / 2, 2, 1] {
        if good == 0 && (1..bad).contains(&steps) {
            (good, bad) = probe(steps, 0)?.map_or((0, steps), |kept| (kept, bad));
        }
    }
    let mut left = 8;
    while good > 0 && good + 1 < bad {
        // Small values are the likeliest, so they are tried before the middle.
        let steps = if (good + 1..bad).contains(&(most - left)) { most - left } else { good.midpoint(bad) };
        left = left.saturating_mul(left).min(most);
        match probe(steps, good)? {
            Some(kept) => good = kept,
            None => bad = steps,
        }
    }
    Ok(())
}
