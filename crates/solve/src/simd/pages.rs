//! Large zeroed arrays. One huge page costs a quarter of the 512 small ones that it replaces.

use std::alloc::{Layout, alloc_zeroed};
use std::ops::{Deref, DerefMut};

use crate::error::Error;

const HUGE_PAGE: usize = 2 << 20;
const CACHE_LINE: usize = 64;

/// Zeros that start on a cache line, and on a huge page if they are many.
#[derive(Default)]
pub(crate) struct Zeroed {
    room: Vec<u32>,
    start: usize,
}

impl Zeroed {
    pub fn new(length: usize) -> Result<Zeroed, Error> {
        let bytes =
            length.checked_mul(4).filter(|&bytes| bytes < usize::MAX / 4).ok_or(Error::OutOfMemory)?;
        let is_large = bytes >= HUGE_PAGE / 4;
        let unit = if is_large { HUGE_PAGE } else { CACHE_LINE };
        let capacity = (bytes.next_multiple_of(unit) + unit) / 4;
        let layout = Layout::array::<u32>(capacity).map_err(|_| Error::OutOfMemory)?;
        // SAFETY: the layout is not empty, and is that of a `Vec<u32>` of this capacity, all of it initialised.
        let mut room = unsafe {
            let pointer = alloc_zeroed(layout).cast::<u32>();
            if pointer.is_null() {
                return Err(Error::OutOfMemory);
            }
            Vec::from_raw_parts(pointer, capacity, capacity)
        };
        let start = (room.as_ptr() as usize).wrapping_neg() % unit / 4;
        if is_large {
            advise_huge_pages(&room[start..][..capacity - unit / 4]);
            // If the first use is a read, the page faults twice: for a shared page of zeros, and then for its own.
            room[start] = std::hint::black_box(0);
        }
        room.truncate(start + length);
        Ok(Zeroed { room, start })
    }
}

impl Deref for Zeroed {
    type Target = [u32];

    fn deref(&self) -> &[u32] {
        &self.room[self.start..]
    }
}

impl DerefMut for Zeroed {
    fn deref_mut(&mut self) -> &mut [u32] {
        &mut self.room[self.start..]
    }
}

/// A raw system call, because no `extern` block is accepted by both Rust 1.75 and edition 2024.
#[cfg(all(target_os = "linux", target_arch = "x86_64", target_pointer_width = "64"))]
fn advise_huge_pages(pages: &[u32]) {
    const SYS_MADVISE: usize = 28;
    const MADV_HUGEPAGE: usize = 14;
    // SAFETY: this advice changes no contents, and its failure is harmless. `syscall` clobbers rcx and r11.
    unsafe {
        std::arch::asm!(
            "syscall",
            inout("rax") SYS_MADVISE => _,
            in("rdi") pages.as_ptr(),
            in("rsi") std::mem::size_of_val(pages),
            in("rdx") MADV_HUGEPAGE,
            out("rcx") _,
            out("r11") _,
            options(nostack),
        );
    }
}

#[cfg(not(all(target_os = "linux", target_arch = "x86_64", target_pointer_width = "64")))]
fn advise_huge_pages(_: &[u32]) {}
