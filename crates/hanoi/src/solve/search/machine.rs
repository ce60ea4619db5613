//! What the processor offers beyond portable code.

use crate::Budget;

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
        #[allow(unsafe_code, reason = "measured in docs/performance.md")]
        // SAFETY: the processor has these features.
        return unsafe { with_avx2(work) };
    }
    let _ = budget.portable;
    work()
}

/// Starts to load `value` into the cache.
#[inline(always)]
pub(super) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    for offset in (0..size_of::<T>().div_ceil(64)).map(|line| 64 * line).chain([size_of::<T>() - 1])
    {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        let address = std::ptr::from_ref(value).cast::<i8>().wrapping_add(offset);
        #[allow(unsafe_code, reason = "measured in docs/performance.md")]
        // SAFETY: every x86-64 processor has this instruction, and it changes no memory.
        unsafe {
            _mm_prefetch::<_MM_HINT_T0>(address);
        }
    }
    let _ = value;
}
