//! A press, and the sequence that it leaves.

#[derive(Clone, Copy, Default)]
pub(super) struct Press {
    pub index: usize,
    pub start: usize,
}

impl Press {
    #[inline(always)]
    pub fn at(disk: &[u32], index: usize) -> Press {
        let number = disk[index] as usize;
        Press { index, start: if number < disk.len() { number } else { number % disk.len() } }
    }

    /// How many numbers come before the one left out.
    #[inline(always)]
    pub fn gap(self, n: usize) -> usize {
        self.index + if self.index < self.start { n } else { 0 } - self.start
    }

    /// The first numbers of the sequence, at most `length`.
    #[inline(always)]
    pub fn head(self, disk: &[u32], length: usize) -> impl Iterator<Item = u32> + '_ {
        let (n, gap) = (disk.len(), self.gap(disk.len()));
        (0..length.min(n - 1)).map(move |offset| {
            let place = self.start + offset + usize::from(offset >= gap);
            disk[if place < n { place } else { place - n }]
        })
    }
}
