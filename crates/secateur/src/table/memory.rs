//! The table's memory: zeroed lazily by the system, on huge pages where it has them.
#![allow(unsafe_code)]

use std::alloc::{self, Layout};
use std::mem::MaybeUninit;
use std::ptr::NonNull;
use std::slice;

use super::Bucket;

const HUGE_PAGE: usize = 2 << 20;

/// Owns a slice of buckets. Pages that are never touched cost nothing.
pub(super) struct Memory {
    allocation: NonNull<u8>,
    layout: Layout,
    buckets: NonNull<[Bucket]>,
}

// SAFETY: `Memory` owns its allocation, like a `Box<[Bucket]>`, and buckets are all atomics.
unsafe impl Send for Memory {}
// SAFETY: as above.
unsafe impl Sync for Memory {}

impl Memory {
    /// `None` if the system refuses that much.
    pub(super) fn zeroed(count: usize) -> Option<Self> {
        let bytes = count.checked_mul(size_of::<Bucket>())?;
        let align = if bytes >= HUGE_PAGE { HUGE_PAGE } else { align_of::<Bucket>() };
        // Asked for a large alignment, the allocator would write the zeros itself, at once.
        let layout = Layout::array::<u8>(bytes.checked_add(align)?).ok()?;
        // SAFETY: the layout's size is not zero.
        let allocation = NonNull::new(unsafe { alloc::alloc_zeroed(layout) })?;
        // SAFETY: the offset is below `align`, which the allocation has to spare.
        let start = unsafe { allocation.add(allocation.addr().get().wrapping_neg() % align) };
        // SAFETY: the range lies in the allocation, and nothing else refers to it yet.
        advise_huge_pages::<u8>(unsafe { slice::from_raw_parts_mut(start.as_ptr().cast(), bytes) });
        Some(Self {
            allocation,
            layout,
            buckets: NonNull::slice_from_raw_parts(start.cast(), count),
        })
    }

    #[inline(always)]
    pub(super) fn buckets(&self) -> &[Bucket] {
        // SAFETY: the slice is aligned, lies in the allocation, and zeros are valid atomics.
        unsafe { self.buckets.as_ref() }
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        // SAFETY: allocated in `zeroed` with this layout, and no borrow outlives `self`.
        unsafe { alloc::dealloc(self.allocation.as_ptr(), self.layout) }
    }
}

/// Asks for huge pages wherever `room` covers a whole one, if the system has them.
pub fn advise_huge_pages<T>(room: &mut [MaybeUninit<T>]) {
    #[cfg(target_os = "linux")]
    {
        let (start, bytes) = (room.as_mut_ptr().cast::<u8>(), size_of_val(room));
        let skipped = start.addr().wrapping_neg() % HUGE_PAGE;
        let length = bytes.saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        if length > 0 {
            // SAFETY: the range is ours and page-aligned, and this advice changes no contents.
            unsafe { libc::madvise(start.add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
        }
    }
    #[cfg(not(target_os = "linux"))]
    let _ = room;
}

/// Starts to fetch what will soon be read.
#[inline(always)]
pub fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch changes nothing that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}
