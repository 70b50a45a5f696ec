//! Seeded numbers, and the parts of inputs that are made of them.

pub fn line(values: impl IntoIterator<Item = i64>) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(" ") + "\n"
}

/// A linear congruential generator, of which only the high bits are used.
pub struct Random(pub u64);

impl Random {
    pub fn pick(&mut self, low: i64, high: i64) -> i64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        low + ((self.0 >> 24) % (high - low + 1) as u64) as i64
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.pick(0, bound as i64 - 1) as usize
    }

    pub fn list(&mut self, length: i64, low: i64, high: i64) -> String {
        line((0..length).map(|_| self.pick(low, high)))
    }

    pub fn word(&mut self, length: i64, letters: &str) -> String {
        let letter = |_| letters.as_bytes()[self.pick(0, letters.len() as i64 - 1) as usize] as char;
        (0..length).map(letter).collect::<String>() + "\n"
    }

    pub fn permutation(&mut self, length: i64) -> Vec<i64> {
        let mut values: Vec<i64> = (1..=length).collect();
        (1..length).for_each(|last| values.swap(last as usize, self.pick(0, last) as usize));
        values
    }

    /// A simple connected graph with up to `extra` more edges than a tree.
    pub fn edges(&mut self, vertices: i64, extra: i64) -> Vec<[i64; 2]> {
        let mut edges: Vec<_> = (1..vertices).map(|child| [self.pick(0, child - 1), child]).collect();
        for _ in 0..extra {
            let later = self.pick(1, vertices - 1);
            edges.push([self.pick(0, later - 1), later]);
        }
        edges.sort_unstable();
        edges.dedup();
        let (names, order) = (self.permutation(vertices), self.permutation(edges.len() as i64));
        order.iter().map(|&place| edges[place as usize - 1].map(|end| names[end as usize])).collect()
    }
}
