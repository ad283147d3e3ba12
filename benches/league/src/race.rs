use std::time::{Duration, Instant};

/// The same work, done by mapwright and by its peer.
pub type Runners<'a> = [&'a dyn Fn(); 2];

/// The best time of each in five runs a turn, taking turns so that both meet the same conditions.
pub fn race(runners: Runners, turns: usize) -> [Duration; 2] {
    let mut best = [Duration::MAX; 2];
    for _ in 0..turns {
        for (run, best) in runners.iter().zip(&mut best) {
            for _ in 0..5 {
                let start = Instant::now();
                run();
                *best = start.elapsed().min(*best);
            }
        }
    }
    best
}
