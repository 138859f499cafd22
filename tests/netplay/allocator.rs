//! Counts each thread's allocations.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local!(static SEEN: Cell<(u64, usize)> = const { Cell::new((0, 0)) });

struct Counting;

#[global_allocator]
static COUNTING: Counting = Counting;

// SAFETY: the system's allocator does all the work.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let (count, largest) = SEEN.get();
        SEEN.set((count + 1, largest.max(layout.size())));
        // SAFETY: the caller's promises hold.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises hold.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// How many allocations `work` makes, and the size of the largest.
pub fn allocations(work: impl FnOnce()) -> (u64, usize) {
    SEEN.set((0, 0));
    work();
    SEEN.get()
}
