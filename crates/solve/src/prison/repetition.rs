//! Beaten starts among those that tie with a periodic bar, as most do in a long run.
//!
//! All of them follow the bar's period up to a *break*, where the number falls below the period's or rises above
//! it. An early fall is best, then a late fall, a late rise and an early rise. That orders presses whose gaps lie
//! past their breaks. Any other has a number of the period, or the break's, so the starts that those name stay.

use super::prefix::Prefixes;
use super::press::Press;
use crate::simd::Cpu;

/// Sets more bits in `beaten`, given some presses that have the bar for their head.
#[inline(always)]
pub(super) fn mark(
    cpu: Cpu,
    prefixes: &mut Prefixes,
    bar: &[u32],
    ties: &[Press],
    beaten: &mut [u32],
) -> Option<()> {
    let (disk, n) = (prefixes.disk, prefixes.disk.len());
    let period = (1..=bar.len() / 2).find(|&period| bar.starts_with(&bar[period..]))?;
    let mut find_break = |start: usize| {
        let end = cpu.specialise(
            #[inline(always)]
            |cpu| prefixes.period_end(cpu, period, start + period, 2 * n),
        );
        (end < 2 * n).then(|| (end, disk[end % n] > disk[(end - period) % n]))
    };
    let rank = |press: &Press| {
        let (end, rises) = find_break(press.start).filter(|(end, _)| end - press.start < press.gap(n))?;
        Some((rises, if rises { n - (end - press.start) } else { end - press.start }))
    };
    let (best_rises, rank) = ties.iter().filter_map(rank).min()?;
    let best_length = if best_rises { n - rank } else { rank };
    let comb = (0..32).step_by(period).fold(0u32, |comb, bit| comb | 1 << bit);
    let (mut spared, mut start) = (bar.to_vec(), 0);
    while start + bar.len() <= n {
        let open = !beaten[start / 32] >> (start % 32);
        if open & 1 == 0 || !disk[start..].starts_with(bar) {
            start += ((open & !1).trailing_zeros() as usize).min(32 - start % 32);
            continue;
        }
        let Some((end, rises)) = find_break(start) else { break };
        let (from, to) = match (best_rises, rises) {
            (true, true) => ((end + 1).saturating_sub(best_length), end),
            (true, false) => (0, 0),
            (false, true) => (0, end),
            (false, false) => (0, end.saturating_sub(best_length)),
        };
        let (mut place, to) = (start + from.saturating_sub(start).next_multiple_of(period), to.min(n));
        while place < to {
            beaten[place / 32] |= (comb & u32::MAX >> (32 - (to - place).min(32))) << (place % 32);
            place += (32 - place % 32).next_multiple_of(period);
        }
        spared.push(disk[end % n]);
        start = end + 1 - bar.len();
    }
    for start in spared.into_iter().map(|number| number as usize % n) {
        beaten[start / 32] &= !(1 << (start % 32));
    }
    Some(())
}
