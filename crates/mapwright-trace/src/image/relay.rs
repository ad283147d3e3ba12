//! Handing rows from the thread that decodes them to one that finds their pieces.

use std::sync::mpsc::{Receiver, TryRecvError, channel, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use crate::Error;
use crate::threads::Threads;

/// Rows travel in bands of about this many pixels, which makes for few hand-overs.
const BAND_PIXELS: u32 = 128 << 10;
/// Bands that the decoder may be ahead by.
const LEAD: usize = 8;
/// How long to wait awake for the next band.
const PATIENCE: Duration = Duration::from_micros(500);

/// Has `decode` fill each row of an image, and gives it to `take`: on another thread, where that pays.
/// The error is that of the earliest row either way.
pub(super) fn relay<Row: Default + Send>(
    [width, height]: [u32; 2],
    threads: Threads,
    mut decode: impl FnMut(&mut Row) -> Result<(), Error>,
    mut take: impl FnMut(&Row) -> Result<(), Error> + Send,
) -> Result<(), Error> {
    if !threads.for_pixels(u64::from(width) * u64::from(height)) {
        let mut row = Row::default();
        return (0..height).try_for_each(|_| decode(&mut row).and_then(|()| take(&row)));
    }
    let (send_full, full) = sync_channel::<Vec<Row>>(LEAD);
    let (send_spent, spent) = channel();
    thread::scope(|scope| {
        let taker = thread::Builder::new().spawn_scoped(scope, move || {
            std::iter::from_fn(|| receive(&full)).try_for_each(|band| {
                band.iter().try_for_each(&mut take)?;
                _ = send_spent.send(band);
                Ok(())
            })
        })?;
        let (mut left, mut decoded) = (height as usize, Ok(()));
        while left > 0 && decoded.is_ok() {
            let (mut band, mut filled) = (spent.try_recv().unwrap_or_default(), 0);
            band.resize_with(left.min(BAND_PIXELS.div_ceil(width) as usize), Row::default);
            decoded = band.iter_mut().try_for_each(|row| decode(row).map(|()| filled += 1));
            band.truncate(filled);
            left -= filled;
            if send_full.send(band).is_err() {
                break;
            }
        }
        drop(send_full);
        taker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).and(decoded)
    })
}

/// Waits awake at first: a thread that sleeps is often woken on the decoder's own core, and nothing overlaps.
fn receive<Band>(bands: &Receiver<Band>) -> Option<Band> {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        match bands.try_recv() {
            Err(TryRecvError::Empty) => thread::yield_now(),
            band => return band.ok(),
        }
    }
    bands.recv().ok()
}
