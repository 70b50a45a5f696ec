//! Counts for a few languages, one to a cell. With so few, counts are large and the same one comes again and
//! again, which is the slowest case for the buckets of a `Census`.

const BITS: u32 = if cfg!(test) { 3 } else { 12 };
/// How many cells a hash may choose from; they run out at some hundreds of languages.
const PROBES: usize = 4;

/// Cells of a hash and its count.
pub(super) struct Tally(Box<[(u32, u32); (1 << BITS) + PROBES]>);

impl Tally {
    pub fn new() -> Tally {
        Tally(Box::new([(0, 0); (1 << BITS) + PROBES]))
    }

    /// Adds `amount` for each hash up to the first that finds no cell. Returns how many hashes that is, and their
    /// largest count.
    #[inline(always)]
    pub fn add(&mut self, hashes: &[u32], amount: u32) -> (usize, u32) {
        let mut most = 0;
        for (done, &hash) in hashes.iter().enumerate() {
            let Some(at) = self.own_or_free_cell(hash) else { return (done, most) };
            self.0[at] = (hash, self.0[at].1 + amount);
            most = most.max(self.0[at].1);
        }
        (hashes.len(), most)
    }

    #[inline(always)]
    pub fn count(&self, hash: u32) -> u32 {
        self.own_or_free_cell(hash).map_or(0, |at| self.0[at].1)
    }

    #[inline(always)]
    fn own_or_free_cell(&self, hash: u32) -> Option<usize> {
        let home = (hash >> (32 - BITS)) as usize;
        // One branch for both cases, as spoken and unspoken languages may come in any order.
        (home..home + PROBES).find(|&at| u64::from(self.0[at].0 ^ hash) * u64::from(self.0[at].1) == 0)
    }

    pub fn entries(&self) -> impl Iterator<Item = (u32, u32)> + '_ {
        self.0.iter().copied().filter(|&(_, count)| count > 0)
    }
}
