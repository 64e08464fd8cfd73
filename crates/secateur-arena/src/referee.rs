//! Plays one game and holds both players to the rules.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use secateur::internal::panic_message;
use secateur::{Game, Outcome, Player, Record, Stop, Value, legal_moves};
use web_time::Instant;

use crate::adjudication::Adjudication;
use crate::{Clocks, Contestant, Ending, Entrant, Error, Failure, IllegalMove, Played, Turn};

/// An entrant's place at one board. A contestant that has forfeited is not trusted again.
pub(crate) struct Seat<'a, G: Game> {
    entrant: &'a Entrant<G>,
    contestant: Option<Box<dyn Contestant<G>>>,
}

impl<'a, G: Game> Seat<'a, G> {
    pub(crate) fn take(entrant: &'a Entrant<G>) -> Result<Self, Error> {
        let contestant = guarded(|| entrant.make())
            .map_err(|cause| Error::Start { name: entrant.name().to_owned(), cause })?;
        Ok(Self { entrant, contestant: Some(contestant) })
    }

    fn ask<R>(
        &mut self,
        question: impl FnOnce(&mut dyn Contestant<G>) -> Result<R, Failure>,
    ) -> Result<R, Ending> {
        let answer = guarded(|| match &mut self.contestant {
            Some(contestant) => question(contestant.as_mut()),
            empty => question(empty.insert(self.entrant.make()?).as_mut()),
        });
        answer.map_err(|failure| match failure.downcast::<IllegalMove>() {
            Ok(illegal) => Ending::IllegalMove(illegal.0),
            Err(failure) => Ending::Failure(failure.to_string()),
        })
    }

    fn forfeit(&mut self, side: Player, fault: Ending) -> (Outcome, Ending) {
        self.contestant = None;
        (Outcome::win(side.opponent()), fault)
    }
}

/// Turns a panic into a failure.
fn guarded<R>(call: impl FnOnce() -> Result<R, Failure>) -> Result<R, Failure> {
    catch_unwind(AssertUnwindSafe(call))
        .unwrap_or_else(|panic| Err(format!("panic: {}", panic_message(panic.as_ref())).into()))
}

/// What holds for every game of a match.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Conditions {
    pub(crate) clocks: Option<Clocks>,
    pub(crate) max_plies: usize,
    pub(crate) adjudication: Adjudication,
    pub(crate) seed: u64,
}

/// A game in progress.
pub(crate) struct Referee<G: Game> {
    number: usize,
    /// The side of the first entrant.
    side: Player,
    record: Record<G>,
    times: Vec<Duration>,
    values: Vec<Option<Value>>,
    clocks: Option<Clocks>,
    max_plies: usize,
    adjudication: Adjudication,
    seeds: fastrand::Rng,
}

impl<G: Game> Referee<G> {
    /// In a game with an odd `number`, the first entrant makes the first move after the opening.
    pub(crate) fn new(opening: &Record<G>, number: usize, conditions: Conditions) -> Self {
        let match_seed = fastrand::Rng::with_seed(conditions.seed).u64(..);
        let mover = opening.position().to_move();
        Self {
            number,
            side: if number % 2 == 1 { mover } else { mover.opponent() },
            record: opening.clone(),
            times: Vec::new(),
            values: Vec::new(),
            clocks: conditions.clocks,
            max_plies: conditions.max_plies,
            adjudication: conditions.adjudication,
            seeds: fastrand::Rng::with_seed(match_seed ^ number as u64),
        }
    }

    /// Plays the game to its end, or gives `None` once the match is stopped or `is_closed`.
    pub(crate) fn play(
        mut self,
        seats: &mut [Seat<'_, G>; 2],
        stop: &Stop,
        is_closed: impl Fn() -> bool,
    ) -> Result<Option<Played<G>>, Error> {
        let abandoned = || stop.is_stopped() || is_closed();
        let ended = self.play_out(seats, stop, abandoned);
        // A failure of the game or a stop may well end a player too, which is not its fault.
        if let Some(failure) = self.record.position().failure() {
            return Err(Error::Game(failure));
        }
        let Self { number, side, record, times, values, .. } = self;
        let played =
            |(outcome, ending)| Played { number, side, record, times, values, outcome, ending };
        Ok(ended?.filter(|_| !abandoned()).map(played))
    }

    fn play_out(
        &mut self,
        seats: &mut [Seat<'_, G>; 2],
        stop: &Stop,
        abandoned: impl Fn() -> bool,
    ) -> Result<Option<(Outcome, Ending)>, Error> {
        for player in [self.side, self.side.opponent()] {
            let seat = &mut seats[usize::from(player != self.side)];
            if let Err(fault) = seat.ask(|contestant| contestant.new_game()) {
                return Ok(Some(seat.forfeit(player, fault)));
            }
        }
        loop {
            let (result, legal) = (self.result(), legal_moves(self.record.position()));
            if let Some(failure) = self.record.position().failure() {
                return Err(Error::Game(failure));
            } else if result.is_some() || abandoned() {
                return Ok(result);
            } else if legal.is_empty() {
                return Err(Error::NoMoves);
            }
            let mover = self.record.position().to_move();
            let seat = &mut seats[usize::from(mover != self.side)];
            if let Err(fault) = self.take_turn(seat, &legal, stop) {
                return Ok(Some(seat.forfeit(mover, fault)));
            }
        }
    }

    fn take_turn(
        &mut self,
        seat: &mut Seat<'_, G>,
        legal: &[G::Move],
        stop: &Stop,
    ) -> Result<(), Ending> {
        let turn =
            Turn { record: &self.record, clocks: self.clocks, seed: self.seeds.u64(..), stop };
        let began = Instant::now();
        let choice = seat.ask(|contestant| Ok((contestant.choose(&turn)?, contestant.value())));
        let spent = began.elapsed();
        let mover = self.record.position().to_move();
        if self.clocks.as_mut().is_some_and(|clocks| !clocks.charge(mover, spent)) {
            return Err(Ending::Time);
        }
        let (mv, value) = choice?;
        if !legal.contains(&mv) {
            return Err(Ending::IllegalMove(format!("{mv:?}")));
        }
        self.times.push(spent);
        self.values.push(value);
        self.record.play(mv);
        Ok(())
    }

    fn result(&self) -> Option<(Outcome, Ending)> {
        if let Some(outcome) = self.record.position().outcome() {
            Some((outcome, Ending::Rules))
        } else if let Some(draw) = self.record.outcome() {
            Some((draw, Ending::Repetition))
        } else if let Some(outcome) = self.adjudication.call(&self.record, &self.values) {
            Some((outcome, Ending::Adjudication))
        } else {
            (self.times.len() >= self.max_plies).then_some((Outcome::DRAW, Ending::TooLong))
        }
    }
}
