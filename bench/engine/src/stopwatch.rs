//! The processor time that each side really gets. On a busy machine it is not equal: our engine
//! watches the clock, but the peer is stopped by a sleeping thread, which then wakes late.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

#[derive(Clone)]
pub struct Stopwatch {
    /// For each move.
    pub allowed: Duration,
    /// The total and the number of the moves that took all their time.
    sum: Arc<Mutex<(Duration, u32)>>,
}

impl Stopwatch {
    pub fn new(allowed: Duration) -> Self {
        Self { allowed, sum: Arc::default() }
    }

    pub fn time<R>(&self, choose: impl FnOnce() -> R) -> R {
        let (wall, processor) = (Instant::now(), ThreadTime::now());
        let chosen = choose();
        if wall.elapsed() >= self.allowed {
            let mut sum = self.sum.lock().expect("nothing panics under the lock");
            *sum = (sum.0 + processor.elapsed(), sum.1 + 1);
        }
        chosen
    }

    pub fn mean(&self) -> Duration {
        let (total, moves) = *self.sum.lock().expect("nothing panics under the lock");
        total / moves.max(1)
    }
}
