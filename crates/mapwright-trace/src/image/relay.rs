//! Handing rows from the thread that decodes them to one that cuts them into runs and finds their pieces.

use std::sync::mpsc::{Receiver, TryRecvError, channel, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use crate::Error;

/// Rows travel in bands of about this size: few enough hand-overs, and still within a core's cache.
const BAND_BYTES: usize = 128 << 10;
/// Bands that the decoder may be ahead by.
const LEAD: usize = 3;
/// How long to wait awake for the next band.
const PATIENCE: Duration = Duration::from_micros(500);

/// Has `decode` append each of `rows` rows of `len` bytes, while another thread gives them to `take`.
/// The error is that of the earliest row, as on one thread.
pub(super) fn relay(
    len: usize,
    rows: usize,
    mut decode: impl FnMut(&mut Vec<u8>) -> Result<(), Error>,
    mut take: impl FnMut(&[u8]) -> Result<(), Error> + Send,
) -> Result<(), Error> {
    let (send_full, full) = sync_channel::<Vec<u8>>(LEAD);
    let (send_spent, spent) = channel();
    thread::scope(|scope| {
        let taker = thread::Builder::new().spawn_scoped(scope, move || {
            std::iter::from_fn(|| receive(&full)).try_for_each(|band| {
                band.chunks(len).try_for_each(&mut take)?;
                _ = send_spent.send(band);
                Ok(())
            })
        })?;
        let (mut left, mut decoded) = (rows, Ok(()));
        while left > 0 && decoded.is_ok() {
            let (mut band, count) =
                (spent.try_recv().unwrap_or_default(), left.min(BAND_BYTES.div_ceil(len)));
            band.clear();
            decoded = (0..count).try_for_each(|_| decode(&mut band));
            left -= count;
            if send_full.send(band).is_err() {
                break;
            }
        }
        drop(send_full);
        taker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).and(decoded)
    })
}

/// Waits awake at first: a thread that sleeps is often woken on the decoder's own core, and nothing overlaps.
fn receive(bands: &Receiver<Vec<u8>>) -> Option<Vec<u8>> {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        match bands.try_recv() {
            Err(TryRecvError::Empty) => thread::yield_now(),
            band => return band.ok(),
        }
    }
    bands.recv().ok()
}
