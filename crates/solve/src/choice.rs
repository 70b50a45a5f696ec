//! Difficult Choice: for each rhyme of B words, the first group whose circle of A + 1 people does not end it on
//! the organiser, that is, the first with (B − 1) mod (A + 1) ≠ 0.
//!
//! # Why few groups matter
//! A rhyme gets past some groups only if all their circles divide B − 1, and then so does their LCM. A circle
//! that divides this LCM divides B − 1 too, so it is never the first good one. Any other circle at least doubles
//! the LCM, and once that passes every B, only B = 1 is left, for which no group is good. So at most 31 groups
//! can be answers.
//!
//! # Complexity
//! O(N + Q log B) time. [`solve`] streams both lists, in constant memory.

mod chain;
pub(crate) mod divisor;
mod printer;
#[cfg(test)]
mod tests;

use std::io::{Read, Write};

use crate::error::Error;
use crate::field::Field;
use crate::scan::Scanner;
use crate::simd::Cpu;
use chain::Chain;
use divisor::BLOCK;
use printer::Printer;

const GROUPS: Field = Field::count("N");
const FRIENDS: Field = Field::list("A", 1);
const RHYMES: Field = Field::count("Q");
const WORDS: Field = Field::list("B", 1);

/// For each rhyme in `words`, the index of the first good group in `friends`, if there is one.
///
/// # Errors
/// A list is empty or too long, or has a value outside 1 to 2,147,483,647.
pub fn first_good_groups(friends: &[u32], words: &[u32]) -> Result<Vec<Option<usize>>, Error> {
    FRIENDS.check(GROUPS, friends)?;
    WORDS.check(RHYMES, words)?;
    let mut chain = Chain::new();
    chain.add_groups(friends);
    let mut answers = Vec::new();
    answers.try_reserve_exact(words.len()).map_err(|_| Error::OutOfMemory)?;
    let (cpu, mut depths) = (Cpu::detect(), [0; BLOCK]);
    for block in words.chunks(BLOCK) {
        chain.depths(cpu, block, &mut depths);
        answers.extend(depths[..block.len()].iter().map(|&depth| chain.group(depth as usize)));
    }
    Ok(answers)
}

/// Reads `N`, `A_1 … A_N`, `Q`, `B_1 … B_Q`, and writes a line for each rhyme: a group from 1, or −1.
///
/// # Errors
/// The input is malformed, or reading or writing fails. Some answers may have been written by then.
pub fn solve(input: impl Read, output: impl Write) -> Result<(), Error> {
    solve_on(Cpu::detect(), input, output)
}

fn solve_on(cpu: Cpu, input: impl Read, output: impl Write) -> Result<(), Error> {
    let (mut scanner, mut chain) = (Scanner::on(cpu, input), Chain::new());
    let groups = scanner.count(GROUPS)?;
    scanner.list(FRIENDS, groups, |friends| {
        chain.add_groups(friends);
        Ok(())
    })?;
    let rhymes = scanner.count(RHYMES)?;
    let mut printer = Printer::new(&chain, output);
    scanner.list(WORDS, rhymes, |words| {
        cpu.specialise(
            #[inline(always)]
            |cpu| printer.answer(cpu, &chain, words),
        );
        printer.write_if_full()
    })?;
    scanner.finish()?;
    printer.flush()
}
