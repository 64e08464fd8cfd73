//! The threads that play while the caller's thread trains.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, Scope};
use std::time::Duration;

use secateur::{Error, Stop};

use crate::court::{Court, Harvest, Task};

const STACK_BYTES: usize = 4 << 20;

/// A task, and what came of it.
pub(crate) type Done = (Task, Result<Harvest, Error>);

/// When it is dropped, its threads end.
pub(crate) struct Crew {
    tasks: Sender<Task>,
    done: Receiver<thread::Result<Done>>,
    dismissed: Stop,
    size: usize,
    /// How many tasks have been sent and not yet received.
    pub(crate) pending: usize,
}

impl Crew {
    /// A thread for each court. One that the system refuses is only missed.
    pub(crate) fn start<'scope>(
        scope: &'scope Scope<'scope, '_>,
        courts: Vec<Box<dyn Court + 'scope>>,
    ) -> Self {
        let ((tasks, waiting), (results, done)) = (channel::<Task>(), channel());
        let (waiting, dismissed) = (Arc::new(Mutex::new(waiting)), Stop::new());
        let start = |mut court: Box<dyn Court + 'scope>| {
            let (waiting, results, stop) = (waiting.clone(), results.clone(), dismissed.clone());
            let next = move || waiting.lock().ok()?.recv().ok();
            let work = move || {
                while let Some(task) = next().filter(|_| !stop.is_stopped()) {
                    let harvest = catch_unwind(AssertUnwindSafe(|| court.play(&task, &stop)));
                    _ = results.send(harvest.map(|harvest| (task, harvest)));
                }
            };
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).ok()
        };
        let size = courts.into_iter().filter_map(start).count();
        Self { tasks, done, dismissed, size, pending: 0 }
    }

    /// Each thread has a task in hand and one in store, so that it need not wait for the trainer.
    pub(crate) fn has_room(&self) -> bool {
        self.pending < 2 * self.size
    }

    pub(crate) fn send(&mut self, task: Task) {
        self.pending += usize::from(self.tasks.send(task).is_ok());
    }

    /// A task that is done, or gets done within `patience`. A thread's panic goes on from here.
    pub(crate) fn receive(&mut self, patience: Duration) -> Option<Done> {
        let done = self.done.recv_timeout(patience).ok()?;
        self.pending -= 1;
        Some(done.unwrap_or_else(|panic| resume_unwind(panic)))
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        self.dismissed.stop();
    }
}
