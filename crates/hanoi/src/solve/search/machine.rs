//! What the processor offers beyond portable code.

use std::ops::Range;

use crate::Budget;

const HUGE_PAGE: usize = 2 << 20;

/// Runs `work`, compiled for AVX2 where the processor has it. Only inlined code gains. Large
/// functions are inlined on x86-64 alone, since their copies would swell the web page.
#[inline(always)]
pub(super) fn vectorised<T>(budget: &Budget, work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if !budget.portable
        && is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
    {
        #[target_feature(enable = "avx2,bmi1,bmi2")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        #[allow(unsafe_code, reason = "a search of 18 disks takes 18% longer without it")]
        // SAFETY: the processor has these features.
        return unsafe { with_avx2(work) };
    }
    let _ = budget.portable;
    work()
}

/// Starts to load the beginning of `value` into the cache.
#[inline(always)]
pub(super) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code, reason = "a search of 18 disks takes 10% longer without it")]
    // SAFETY: every x86-64 processor has this instruction, and it changes no memory.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    let _ = value;
}

/// Zeroed memory in whole cache lines.
pub(super) struct Lines {
    bytes: Vec<u8>,
    used: Range<usize>,
}

impl Lines {
    /// The least bytes allocated for huge pages. This much comes straight from the system, unmapped
    /// until touched.
    pub const LEAST_HUGE: usize = 32 << 20;

    /// `count` lines of 64 bytes. `huge` asks Linux for huge pages, which make faults and look-ups cheaper.
    pub fn new(count: usize, huge: bool) -> Self {
        let (length, alignment) = (64 * count, if huge { HUGE_PAGE } else { 64 });
        let bytes = vec![0; length.max(if huge { Self::LEAST_HUGE } else { 0 }) + alignment];
        let first = bytes.as_ptr().addr().wrapping_neg() % alignment;
        #[cfg(target_os = "linux")]
        if huge {
            let (pages, advice) = (&bytes[first..], rustix::mm::Advice::LinuxHugepage);
            #[allow(unsafe_code, reason = "a search of 18 disks takes 13% longer without it")]
            // SAFETY: the memory is ours, and this advice does not change what it holds.
            let _ = unsafe {
                rustix::mm::madvise(pages.as_ptr().cast_mut().cast(), pages.len(), advice)
            };
        }
        Self { bytes, used: first..first + length }
    }

    #[inline(always)]
    pub fn get(&self) -> &[[u8; 64]] {
        self.bytes[self.used.clone()].as_chunks().0
    }

    #[inline(always)]
    pub fn get_mut(&mut self) -> &mut [[u8; 64]] {
        self.bytes[self.used.clone()].as_chunks_mut().0
    }
}
