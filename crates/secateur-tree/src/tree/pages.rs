//! Huge pages for a large tree, whose page faults would take a fifth of the time to read it.
#![allow(unsafe_code)]

use super::Word;

/// Makes room for `count` words, where pages that are never touched cost nothing.
#[cfg(target_os = "linux")]
pub fn reserve(words: &mut Vec<Word>, count: usize) {
    const HUGE_PAGE: usize = 2 << 20;
    if count * size_of::<Word>() < 2 * HUGE_PAGE || words.try_reserve_exact(count).is_err() {
        return;
    }
    let room = words.spare_capacity_mut();
    let (start, bytes) = (room.as_mut_ptr().cast::<u8>(), size_of_val(room));
    let skipped = start.addr().wrapping_neg() % HUGE_PAGE;
    let length = (bytes - skipped) / HUGE_PAGE * HUGE_PAGE;
    // SAFETY: the range is ours and page-aligned, and this advice changes no contents.
    unsafe { libc::madvise(start.wrapping_add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
}

#[cfg(not(target_os = "linux"))]
pub fn reserve(_: &mut Vec<Word>, _: usize) {}
