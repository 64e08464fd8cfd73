//! What the reader of commands and the worker tell each other about one search.

use std::thread;
use std::time::Duration;

use secateur::Stop;

use super::go::Go;

#[derive(Clone)]
pub struct Control {
    infinite: bool,
    pub stop: Stop,
    /// Fires when the time is our own: at once, or at `ponderhit`.
    pub own_time: Stop,
    pub done: Stop,
}

impl Control {
    pub fn new(go: &Go) -> Self {
        let control = Self {
            infinite: go.infinite,
            stop: Stop::new(),
            own_time: Stop::new(),
            done: Stop::new(),
        };
        if !go.ponder {
            control.ponder_hit();
        }
        control
    }

    pub fn stop(&self) {
        self.stop.stop();
    }

    pub fn ponder_hit(&self) {
        self.own_time.stop();
    }

    /// Whether the protocol forbids giving the move yet, even if the search has ended.
    pub fn awaits_command(&self) -> bool {
        !self.stop.is_stopped() && (self.infinite || !self.own_time.is_stopped())
    }

    pub fn is_done(&self) -> bool {
        self.done.is_stopped()
    }
}

pub fn wait_until(done: impl Fn() -> bool) {
    while !done() {
        thread::sleep(Duration::from_millis(1));
    }
}
