//! The answers as text. Each possible line is formatted once, and then only copied.

use std::io::Write;

use super::chain::{Chain, DEPTHS, ONE_DIGIT};
use super::divisor::BLOCK;
use crate::error::Error;
use crate::scan::piece::BATCH;
use crate::simd::Cpu;
use crate::simd::lanes::set_bits;

const WRITE_SIZE: usize = 64 << 10;
const LINE: usize = 16;
/// Up to this many exceptions in a block are cheaper to answer one by one.
const FEW: u32 = 3;

/// A block's lines of one digit, with room to copy a block's worth from any of them.
type DigitLines = [[u8; 2]; 2 * BLOCK];
const ONES: DigitLines = [*b"1\n"; 2 * BLOCK];

pub(super) struct Printer<W> {
    output: W,
    lines: [[u8; LINE]; DEPTHS],
    lengths: [u8; DEPTHS],
    /// The same lines, if each fits eight bytes.
    #[cfg(all(feature = "avx512", target_arch = "x86_64"))]
    short_lines: Option<[[u8; 8]; DEPTHS]>,
    /// Twice what is ever used, so that a masked offset needs no bounds check.
    buffer: Vec<u8>,
    used: usize,
}

impl<W: Write> Printer<W> {
    pub fn new(chain: &Chain, output: W) -> Self {
        let (mut lines, mut lengths) = ([[0; LINE]; DEPTHS], [0; DEPTHS]);
        for depth in 0..DEPTHS {
            let line = chain.group(depth).map_or("-1\n".into(), |group| format!("{}\n", group + 1));
            lines[depth][..line.len()].copy_from_slice(line.as_bytes());
            lengths[depth] = line.len() as u8;
        }
        Printer {
            output,
            lines,
            lengths,
            #[cfg(all(feature = "avx512", target_arch = "x86_64"))]
            short_lines: lengths
                .iter()
                .all(|&length| length <= 8)
                .then(|| lines.map(|line| std::array::from_fn(|at| line[at]))),
            buffer: vec![0; 2 * WRITE_SIZE + LINE],
            used: 0,
        }
    }

    /// Answers a batch of rhymes, each block by the cheapest way that suits it.
    #[inline(always)]
    pub fn answer(&mut self, cpu: Cpu, chain: &Chain, words: &[u32]) {
        let (mut digits, mut depths) = (ONES, [0; BLOCK]);
        for block in words.chunks(BLOCK) {
            let past_first = chain.past_first_group(cpu, block);
            if past_first.count_ones() <= FEW {
                self.print_digits(&ONES, block.len(), past_first, |rhyme| chain.depth(block[rhyme]));
                continue;
            }
            chain.depths(cpu, block, &mut depths);
            let longer = cpu.bits_where(|rhyme| depths[rhyme] as i32 >= ONE_DIGIT as i32)
                & u64::MAX >> (BLOCK - block.len());
            if longer.count_ones() <= 2 * FEW {
                for (line, &depth) in digits.iter_mut().zip(&depths) {
                    *line = (u16::from_le_bytes(*b"1\n") + depth as u16).to_le_bytes();
                }
                self.print_digits(&digits, block.len(), longer, |rhyme| depths[rhyme]);
            } else if cpu.equal_bits(&depths[..block.len()], depths[0]) == u64::MAX {
                self.print_block_of(depths[0]);
            } else {
                #[cfg(all(feature = "avx512", target_arch = "x86_64"))]
                if let (Cpu::Avx512(avx512), Some(lines), BLOCK) = (cpu, &self.short_lines, block.len()) {
                    self.used += avx512.print(lines, &depths, &mut self.buffer[self.used..]);
                    continue;
                }
                self.print(&depths[..block.len()]);
            }
        }
    }

    /// Prints `count` of `digits`, but for each of the `exceptions` the line of its `depth`.
    #[inline(always)]
    fn print_digits(
        &mut self,
        digits: &DigitLines,
        count: usize,
        exceptions: u64,
        depth: impl Fn(usize) -> u32,
    ) {
        let copy = |printer: &mut Self, from: usize, to: usize| {
            let room = printer.buffer[printer.used..][..2 * BLOCK].chunks_exact_mut(2);
            room.zip(&digits[from..][..BLOCK]).for_each(|(room, line)| room.copy_from_slice(line));
            printer.used += 2 * (to - from);
        };
        let mut printed = 0;
        for rhyme in set_bits(exceptions) {
            copy(self, printed, rhyme);
            self.print(&[depth(rhyme)]);
            printed = rhyme + 1;
        }
        copy(self, printed, count);
    }

    /// Prints one line for a whole block, by doubling.
    #[inline(always)]
    fn print_block_of(&mut self, depth: u32) {
        let start = self.used;
        self.print(&[depth; 8]);
        for _ in 3..BLOCK.ilog2() {
            self.buffer.copy_within(start..self.used, self.used);
            self.used += self.used - start;
        }
    }

    #[inline(always)]
    fn print(&mut self, depths: &[u32]) {
        let (buffer, mut used) = (&mut self.buffer[..2 * WRITE_SIZE + LINE], self.used);
        let line = |depth: u32| (&self.lines[depth as usize % DEPTHS], self.lengths[depth as usize % DEPTHS]);
        let mut put = |(line, length): (&[u8; LINE], u8)| {
            buffer[used % (2 * WRITE_SIZE)..][..LINE].copy_from_slice(line);
            used += usize::from(length);
        };
        // Looking up several lengths before storing any line keeps the loads from waiting on the stores' addresses.
        let groups = depths.chunks_exact(4);
        let rest = groups.remainder();
        for group in groups {
            let (first, second, third, fourth) =
                (line(group[0]), line(group[1]), line(group[2]), line(group[3]));
            put(first);
            put(second);
            put(third);
            put(fourth);
        }
        rest.iter().for_each(|&depth| put(line(depth)));
        self.used = used;
    }

    /// Leaves room for another batch.
    pub fn write_if_full(&mut self) -> Result<(), Error> {
        const _: () = assert!(BATCH * 10 + 2 * BLOCK <= WRITE_SIZE, "a line has at most 10 bytes");
        if self.used >= WRITE_SIZE {
            // Whole pages are the cheapest writes to a file or a pipe.
            self.output.write_all(&self.buffer[..WRITE_SIZE]).map_err(Error::Write)?;
            self.buffer.copy_within(WRITE_SIZE..self.used, 0);
            self.used -= WRITE_SIZE;
        }
        Ok(())
    }

    pub fn flush(mut self) -> Result<(), Error> {
        self.output
            .write_all(&self.buffer[..self.used])
            .and_then(|()| self.output.flush())
            .map_err(Error::Write)
    }
}
