//! Runs work on several threads, and hands over its results in order, in bounded memory.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;

use secateur::Stop;

use crate::failure::{Failure, Result};

/// How far the workers may run ahead of the oldest unfinished item.
const WINDOW: usize = 16_384;

/// Gives each item to a free worker, and each result to `deliver` as soon as all before it have
/// gone. A worker is dropped when no item is left for it. If delivery fails or a worker panics,
/// `stop` tells the others. A single worker runs on the calling thread.
pub fn map_in_order<T, R: Send>(
    items: impl Iterator<Item = T> + Send,
    mut workers: Vec<impl FnMut(T) -> R + Send>,
    stop: &Stop,
    deliver: impl FnMut(R) -> Result,
) -> Result {
    if let [worker] = &mut workers[..] {
        return items.map(worker).try_for_each(deliver);
    }
    let (slots, in_order) = mpsc::sync_channel(WINDOW);
    let feed = Arc::new(Mutex::new(Feed { items, slots }));
    thread::scope(|scope| {
        for (mut worker, feed) in workers.into_iter().zip(std::iter::repeat(feed)) {
            let started = thread::Builder::new().spawn_scoped(scope, move || {
                let _alarm = StopOnPanic(stop);
                while let Some((item, slot)) = take(&feed) {
                    // Nobody waits for it only after a failure that is reported elsewhere.
                    let _ = slot.send(worker(item));
                }
            });
            if let Err(error) = started {
                stop.stop();
                return Err(Failure::input(format!(
                    "cannot start a thread: {error}; lower --threads"
                )));
            }
        }
        let mut results = in_order.into_iter().map_while(|slot| slot.recv().ok());
        results.try_for_each(deliver).inspect_err(|_| stop.stop())
    })
}

/// Taking an item also books the place of its result, so that both have one order.
struct Feed<I, R> {
    items: I,
    slots: SyncSender<Receiver<R>>,
}

fn take<I: Iterator, R>(feed: &Mutex<Feed<I, R>>) -> Option<(I::Item, SyncSender<R>)> {
    let mut feed = feed.lock().ok()?;
    let item = feed.items.next()?;
    let (slot, result) = mpsc::sync_channel(1);
    feed.slots.send(result).ok()?;
    Some((item, slot))
}

struct StopOnPanic<'a>(&'a Stop);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.stop();
        }
    }
}
