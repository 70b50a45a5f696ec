//! Exact comparison of two stretches of the disk, in time proportional to the distance between them.
//!
//! Let T be the disk written twice. Comparing from x and from x + d finds where the period d breaks. Take a
//! power of two D ≥ d, and compare directly up to the first multiple B of D with B ≥ x + 2D. If nothing differs,
//! T[B − 2D .. B] has period d. Should it have another period d' ≤ D, then by the theorem of Fine and Wilf it has
//! period gcd(d, d'), so d and d' continue it in the same way and break at the same place. That place therefore
//! depends only on (D, B), and is remembered.
//!
//! A query costs O(D), and O(D) more for each cell that it fills. A scale has 2n / D cells, each filled once, so
//! all filling costs O(n) a scale and O(n log n) in all.

use std::ops::Range;

use crate::error::Error;
use crate::simd::Cpu;
use crate::simd::pages::Zeroed;

/// The smallest D is 2 to this power. Tests shrink it.
const FIRST_SCALE: u32 = if cfg!(test) { 1 } else { 6 };

pub(super) struct Prefixes<'a> {
    pub disk: &'a [u32],
    /// Where the period before a boundary breaks, or 0. Scale 2^s starts at `len >> (s - FIRST_SCALE + 1)`.
    breaks: Zeroed,
    /// The last long answer at each scale: a period, and places that repeat by it, up to its break.
    recent: [(usize, Range<usize>); 32],
}

impl<'a> Prefixes<'a> {
    pub fn new(disk: &'a [u32]) -> Result<Self, Error> {
        let breaks = Zeroed::new(2 * (((2 * disk.len()) >> FIRST_SCALE) + 1).next_power_of_two())?;
        Ok(Prefixes { disk, breaks, recent: Default::default() })
    }

    /// Whether T[x..] is less than T[y..] within `length` numbers, all inside T; `None` if they are equal.
    #[inline(always)]
    pub fn compare(&mut self, cpu: Cpu, x: usize, y: usize, length: usize) -> Option<bool> {
        if x == y || length == 0 {
            return None;
        }
        let (from, period) = (x.min(y), x.abs_diff(y));
        let same = self.period_end(cpu, period, from + period, from + period + length) - (from + period);
        (same < length).then(|| self.at(x + same) < self.at(y + same))
    }

    #[inline(always)]
    fn at(&self, place: usize) -> u32 {
        self.disk[self.wrap(place)]
    }

    #[inline(always)]
    fn wrap(&self, place: usize) -> usize {
        if place < self.disk.len() { place } else { place - self.disk.len() }
    }

    /// The first place from `from` on that differs from the one `period` before it; at least `to` if none before.
    #[inline(always)]
    pub fn period_end(&mut self, cpu: Cpu, period: usize, from: usize, to: usize) -> usize {
        let own_scale = (2 * period - 1).ilog2() % 32;
        let (recent_period, repeating) = &self.recent[own_scale as usize];
        if *recent_period == period && repeating.contains(&from) {
            return repeating.end;
        }
        let scale = own_scale.max(FIRST_SCALE);
        let cell = (from - period + (3 << scale) - 1) >> scale;
        let end = self.scan(cpu, period, from, to.min(cell << scale));
        if end < cell << scale || end == to {
            return end;
        }
        let end = cpu.specialise(
            #[inline(always)]
            |cpu| self.remembered_end(cpu, period, scale, cell),
        );
        self.recent[own_scale as usize] = (period, from..end);
        end
    }

    /// Goes on from the boundary `first_cell << scale`, before which the period holds for two blocks.
    #[inline(always)]
    fn remembered_end(&mut self, cpu: Cpu, period: usize, scale: u32, first_cell: usize) -> usize {
        let (row, limit) = (self.breaks.len() >> (scale - FIRST_SCALE + 1), 2 * self.disk.len());
        let mut cell = first_cell;
        let end = loop {
            if self.breaks[row + cell] != 0 {
                break self.breaks[row + cell] as usize;
            }
            let boundary = (cell + 1) << scale;
            let end = self.scan(cpu, period, cell << scale, boundary.min(limit));
            if end < boundary {
                break end;
            }
            cell += 1;
        };
        self.breaks[row + first_cell..=row + cell].fill(end as u32);
        end
    }

    /// `period_end` by direct comparison, and `to` at most.
    #[inline(always)]
    fn scan(&self, cpu: Cpu, period: usize, from: usize, to: usize) -> usize {
        let mut place = from;
        while place < to {
            let (here, before) = (&self.disk[self.wrap(place)..], &self.disk[self.wrap(place - period)..]);
            let length = here.len().min(before.len()).min(to - place);
            let same = common_prefix(cpu, &here[..length], &before[..length]);
            if same < length {
                return place + same;
            }
            place += length;
        }
        to
    }
}

/// How many numbers two slices of one length share before they differ.
#[inline(always)]
fn common_prefix(cpu: Cpu, ours: &[u32], theirs: &[u32]) -> usize {
    let mut same = 0;
    if ours[0] == theirs[0] {
        for (ours, theirs) in ours.chunks_exact(64).zip(theirs.chunks_exact(64)) {
            let equal = cpu.bits_where(|at| ours[at] == theirs[at]);
            if equal != u64::MAX {
                return same + equal.trailing_ones() as usize;
            }
            same += 64;
        }
    }
    same + ours[same..].iter().zip(&theirs[same..]).take_while(|(ours, theirs)| ours == theirs).count()
}
