//! Deals the pairs of games out to threads and collects the results.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use secateur::internal::usable_threads;
use secateur::{Game, Record, Stop};

use crate::adjudication::{Adjudication, Agreement};
use crate::referee::{Conditions, Referee, Seat};
use crate::{Clocks, Entrant, Error, Played, Sprt, Standing};

/// A match between two entrants. Each opening is played twice, with the sides swapped, so that
/// an opening's bias cancels out. The [crate's documentation](crate) has an example.
///
/// Both games of a pair have the same dice. With more players, one entrant has one seat or team
/// and the other has all the rest, and that [seat](Played::lone_seat) goes round from pair to pair.
/// A single player's two games are compared.
#[derive(Clone, Debug)]
#[must_use]
pub struct Match<G: Game> {
    openings: Vec<Record<G>>,
    pairs: usize,
    threads: usize,
    sprt: Option<Sprt>,
    stop: Stop,
    conditions: Conditions,
}

type Pair<G> = [Played<G>; 2];

impl<G: Game> Match<G> {
    /// A match that plays each opening once from each side, on one thread and without clocks.
    pub fn new(openings: impl IntoIterator<Item = Record<G>>) -> Self {
        let openings: Vec<_> = openings.into_iter().collect();
        let conditions = Conditions {
            clocks: None,
            max_plies: 2000,
            adjudication: Adjudication::default(),
            seed: 0,
        };
        Self {
            pairs: openings.len(),
            openings,
            threads: 1,
            sprt: None,
            stop: Stop::new(),
            conditions,
        }
    }

    /// How many games to play, rounded up to whole pairs. When the openings run out they are used
    /// again, which tells nothing new about players who always choose the same moves.
    pub fn games(self, games: usize) -> Self {
        Self { pairs: games.div_ceil(2), ..self }
    }

    /// How many games to play at once: at most four a core, or eight if that is more. With one,
    /// and on wasm, no thread is started.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: usable_threads(threads), ..self }
    }

    /// Gives each player `base` for the game and `increment` for each move. Running out loses.
    pub fn clock(self, base: Duration, increment: Duration) -> Self {
        self.clock_for_moves(0, base, increment)
    }

    /// The same, but a player gets `base` again after every so many of its `moves`, unless that
    /// is zero. The moves of the opening do not count.
    pub fn clock_for_moves(mut self, moves: u32, base: Duration, increment: Duration) -> Self {
        self.conditions.clocks = Some(Clocks::new(base, increment, moves));
        self
    }

    /// Calls a game drawn after this many moves of players beyond its opening; 2000 unless set.
    pub fn max_plies(mut self, plies: usize) -> Self {
        self.conditions.max_plies = plies;
        self
    }

    /// Calls a duel won once both players' [values](crate::Contestant::value) have shown a lead of
    /// at least `margin` for `plies` moves in a row.
    pub fn call_win(mut self, margin: u32, plies: usize) -> Self {
        self.conditions.adjudication.win = Some(Agreement { margin: margin.max(1), plies });
        self
    }

    /// Calls a duel drawn once both players' [values](crate::Contestant::value) have stayed within
    /// `margin` of zero for `plies` moves in a row, but no sooner than `from` plies beyond its opening.
    pub fn call_draw(mut self, margin: u32, plies: usize, from: usize) -> Self {
        self.conditions.adjudication.draw = Some(Agreement { margin, plies });
        self.conditions.adjudication.draw_from = from;
        self
    }

    /// Seeds the players' [random choices](crate::Turn::seed), and the dice.
    pub fn seed(mut self, seed: u64) -> Self {
        self.conditions.seed = seed;
        self
    }

    /// Ends the match as soon as `test` has a verdict.
    pub fn sprt(self, test: Sprt) -> Self {
        Self { sprt: Some(test), ..self }
    }

    /// Ends the match when `stop` fires, and with it the search of any [`Searcher`](crate::Searcher).
    /// The pairs still being played are not counted.
    pub fn stop(self, stop: &Stop) -> Self {
        Self { stop: stop.clone(), ..self }
    }

    fn check_openings(&self) -> Result<(), Error> {
        if self.openings.is_empty() {
            return Err(Error::NoOpenings);
        }
        match self.openings.iter().position(|opening| opening.outcome().is_some()) {
            Some(index) => Err(Error::FinishedOpening { number: index + 1 }),
            None => Ok(()),
        }
    }

    /// Plays pairs at one board until none is left or the match is over.
    fn work(
        &self,
        [first, second]: [&Entrant<G>; 2],
        queue: &Queue,
        mut deliver: impl FnMut(Pair<G>),
    ) -> Result<(), Error> {
        let mut seats = [Seat::take(first)?, Seat::take(second)?];
        while let Some(pair) = queue.next(self.pairs) {
            let opening = &self.openings[pair % self.openings.len()];
            let mut play = |game| {
                Referee::new(opening, 2 * pair + game, self.conditions)?.play(
                    &mut seats,
                    &self.stop,
                    || queue.is_closed(),
                )
            };
            let Some(odd) = play(1)? else { break };
            let Some(even) = play(2)? else { break };
            let mut pair = [odd, even];
            Played::compare_solos(&mut pair);
            deliver(pair);
        }
        Ok(())
    }
}

impl<G: Game<Move: Send + Sync> + Send + Sync> Match<G> {
    /// Plays the match, and gives the standing of `first` against `second`.
    ///
    /// # Errors
    /// If there is no usable opening, an entrant does not start, or the game itself is at fault.
    pub fn play(&self, first: &Entrant<G>, second: &Entrant<G>) -> Result<Standing, Error> {
        self.play_with(first, second, |_, _| {})
    }

    /// Like [`play`](Self::play), and calls `report` on the calling thread with each pair of games
    /// as it ends, and the standing that includes it.
    ///
    /// # Errors
    /// As for [`play`](Self::play).
    pub fn play_with(
        &self,
        first: &Entrant<G>,
        second: &Entrant<G>,
        mut report: impl FnMut(&[Played<G>; 2], &Standing),
    ) -> Result<Standing, Error> {
        self.check_openings()?;
        let (queue, mut standing) = (Queue::default(), Standing::default());
        let count = |pair: Pair<G>| {
            // A verdict stands: pairs that end after it are not counted.
            if !queue.is_closed() {
                standing.add(&pair);
                report(&pair, &standing);
                if self.sprt.is_some_and(|test| test.verdict(&standing).is_some()) {
                    queue.close();
                }
            }
        };
        match self.threads.min(self.pairs) {
            threads @ 2.. => {
                self.work_in_parallel(threads, [first, second], &queue, count)?;
            }
            _ => self.work([first, second], &queue, count)?,
        }
        Ok(standing)
    }

    fn work_in_parallel(
        &self,
        threads: usize,
        entrants: [&Entrant<G>; 2],
        queue: &Queue,
        deliver: impl FnMut(Pair<G>),
    ) -> Result<(), Error> {
        thread::scope(|scope| {
            let (sender, pairs) = mpsc::channel();
            let start = |sender: mpsc::Sender<_>| {
                let work = move || {
                    let _guard = CloseOnPanic(queue);
                    let done = self.work(entrants, queue, |pair| drop(sender.send(pair)));
                    done.inspect_err(|_| queue.close())
                };
                thread::Builder::new().spawn_scoped(scope, work).ok()
            };
            // Where the system refuses a thread, the match goes on with fewer.
            let workers: Vec<_> = std::iter::repeat_n(sender, threads).map_while(start).collect();
            if workers.is_empty() {
                return self.work(entrants, queue, deliver);
            }
            let _guard = CloseOnPanic(queue);
            pairs.into_iter().for_each(deliver);
            workers.into_iter().try_for_each(|worker| {
                worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        })
    }
}

/// Hands out the numbers of the pairs.
#[derive(Default)]
struct Queue {
    next: AtomicUsize,
    closed: AtomicBool,
}

impl Queue {
    fn next(&self, pairs: usize) -> Option<usize> {
        Some(self.next.fetch_add(1, Relaxed)).filter(|pair| *pair < pairs && !self.is_closed())
    }

    fn close(&self) {
        self.closed.store(true, Relaxed);
    }

    fn is_closed(&self) -> bool {
        self.closed.load(Relaxed)
    }
}

/// A panic outside a player, in the rules or in the report, ends every thread.
struct CloseOnPanic<'a>(&'a Queue);

impl Drop for CloseOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.close();
        }
    }
}
