//! Buckets of eight slots, for [`crate::cinema::solve`].
//!
//! A slot is zero, or a tag above a count, which takes the bits of `mask` and is not zero. Slots fill in order.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use super::Cpu;

pub(crate) const SLOTS: usize = 8;
pub(crate) type Bucket = [u32; SLOTS];

/// For each set of slots: all ones in the first of them.
#[cfg(target_arch = "x86_64")]
static LOWEST_BIT: [Bucket; 256] = {
    let (mut table, mut set) = ([[0; SLOTS]; 256], 1usize);
    while set < 256 {
        table[set][set.trailing_zeros() as usize] = u32::MAX;
        set += 1;
    }
    table
};

impl Cpu {
    /// Adds 1 to the count of `tag`. Declines if the bucket or the count is full, and without vectors.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
    pub fn increment(self, bucket: &mut Bucket, tag: u32, mask: u32) -> bool {
        match self {
            Cpu::Portable => false,
            // SAFETY: every other `Cpu` proves AVX2, and each load and store covers exactly a bucket.
            #[cfg(target_arch = "x86_64")]
            _ => unsafe {
                let old = _mm256_loadu_si256(bucket.as_ptr().cast());
                let (full, mask) = (_mm256_set1_epi32((tag | mask) as i32), _mm256_set1_epi32(mask as i32));
                let is_own = _mm256_cmpeq_epi32(_mm256_or_si256(old, mask), full);
                let usable = _mm256_or_si256(is_own, _mm256_cmpeq_epi32(old, _mm256_setzero_si256()));
                let usable = _mm256_movemask_ps(_mm256_castsi256_ps(usable)) as u8;
                if usable == 0 || _mm256_movemask_epi8(_mm256_cmpeq_epi32(old, full)) != 0 {
                    return false;
                }
                // With all eight stored, later loads need not wait to learn which.
                let chosen = _mm256_loadu_si256(LOWEST_BIT[usize::from(usable)].as_ptr().cast());
                let tagged = _mm256_or_si256(old, _mm256_and_si256(_mm256_xor_si256(full, mask), chosen));
                _mm256_storeu_si256(bucket.as_mut_ptr().cast(), _mm256_sub_epi32(tagged, chosen));
                true
            },
        }
    }

    /// The counts for eight pairs of a bucket and a tag; 0 for a tag that is absent. Each also gets
    /// the top bit of the count in its bucket's last slot.
    #[inline(always)]
    pub fn look_up<'a>(self, pair: impl Fn(usize) -> (&'a Bucket, u32), mask: u32) -> [u32; 8] {
        match self {
            Cpu::Portable => std::array::from_fn(|at| {
                let (bucket, tag) = pair(at);
                let own = |slot: &u32| if slot ^ tag <= mask { slot & mask } else { 0 };
                bucket.iter().map(own).fold(bucket[SLOTS - 1] & (mask / 2 + 1), |all, count| all | count)
            }),
            // SAFETY: every other `Cpu` proves AVX2, each load covers exactly a bucket, and any bits are numbers.
            #[cfg(target_arch = "x86_64")]
            _ => unsafe {
                let top_bit = _mm256_setr_epi32(0, 0, 0, 0, 0, 0, 0, (mask / 2 + 1) as i32);
                let (mask, mut own) = (_mm256_set1_epi32(mask as i32), [_mm256_setzero_si256(); 8]);
                for (at, own) in own.iter_mut().enumerate() {
                    let (bucket, tag) = pair(at);
                    let slots = _mm256_loadu_si256(bucket.as_ptr().cast());
                    let is_own =
                        _mm256_cmpeq_epi32(_mm256_andnot_si256(mask, slots), _mm256_set1_epi32(tag as i32));
                    *own = _mm256_and_si256(slots, _mm256_or_si256(is_own, top_bit));
                }
                let [a, b, c, d, e, f, g, h] = own;
                let (low, high) = (merge_four(a, b, c, d), merge_four(e, f, g, h));
                let crossed = _mm256_permute2x128_si256::<0x21>(low, high);
                let merged = _mm256_or_si256(_mm256_blend_epi32::<0xf0>(low, high), crossed);
                std::mem::transmute::<__m256i, [u32; 8]>(_mm256_and_si256(merged, mask))
            },
        }
    }
}

/// In each half: the union of the four numbers of `a` there, then that of `b`, `c` and `d`.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
unsafe fn merge_four(a: __m256i, b: __m256i, c: __m256i, d: __m256i) -> __m256i {
    // SAFETY: only register operations, inlined into a caller that has AVX2.
    unsafe {
        let first = _mm256_or_si256(_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b));
        let second = _mm256_or_si256(_mm256_unpacklo_epi32(c, d), _mm256_unpackhi_epi32(c, d));
        _mm256_or_si256(_mm256_unpacklo_epi64(first, second), _mm256_unpackhi_epi64(first, second))
    }
}

/// Asks for the cache line of `buckets[at]`, if there is such a bucket.
#[inline(always)]
pub(crate) fn prefetch(buckets: &[Bucket], at: usize) {
    let address = buckets.as_ptr().wrapping_add(at);
    // SAFETY: a prefetch never faults, and every x86-64 processor has one.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    let _ = address;
}

/// Numbers as whole buckets.
#[inline(always)]
pub(crate) fn buckets(slots: &mut [u32]) -> &mut [Bucket] {
    // SAFETY: the buckets lie within `slots`, and have the alignment of its numbers.
    unsafe { std::slice::from_raw_parts_mut(slots.as_mut_ptr().cast(), slots.len() / SLOTS) }
}
