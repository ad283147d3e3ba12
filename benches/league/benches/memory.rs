//! The most memory that the readers hold beside their input, which must stay under a tenth of it.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use bench_league::{bin, geometry, verify, visit};

static HELD: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: both calls go to the system allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(HELD.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn measure<T>(name: &str, input: &[u8], work: fn(&[u8]) -> T) {
    let before = HELD.load(Relaxed);
    PEAK.store(before, Relaxed);
    work(input);
    let extra = PEAK.load(Relaxed) - before;
    println!(
        "{name}: {extra} bytes beside an input of {}, or {:.2}%",
        input.len(),
        100.0 * extra as f64 / input.len() as f64
    );
    assert!(extra <= input.len() / 10, "more than a tenth of the input");
}

fn main() {
    measure("verify every index", &geometry(), verify);
    measure("visit every value", &bin(), visit);
}
