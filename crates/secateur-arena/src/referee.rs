//! Plays one game and holds both players to the rules.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use secateur::internal::{Company, panic_message};
use secateur::{Game, Outcome, Player, Record, Stop, Value, chance_move, legal_moves};
use web_time::Instant;

use crate::adjudication::Adjudication;
use crate::played::compared;
use crate::{Clocks, Contestant, Ending, Entrant, Error, Failure, IllegalMove, Played, Turn};

/// Chance alone could go on for ever.
const MOST_MOVES: usize = 1_000_000;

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
    /// `None` for a duel.
    company: Option<Company>,
    lone_seat: Option<usize>,
    /// Each seat has its own, so that it rolls the same in both games of a pair.
    dice: Vec<fastrand::Rng>,
    record: Record<G>,
    times: Vec<Duration>,
    values: Vec<Option<Value>>,
    depths: Vec<Option<u32>>,
    /// Those of both sides, or with a lone seat, one for each seat.
    clocks: Vec<Clocks>,
    plies_left: usize,
    adjudication: Adjudication,
    seeds: fastrand::Rng,
}

impl<G: Game> Referee<G> {
    /// In a game with an odd `number`, the first entrant has the turn after the opening, or the
    /// lone seat.
    pub(crate) fn new(
        opening: &Record<G>,
        number: usize,
        conditions: Conditions,
    ) -> Result<Self, Error> {
        let match_seed = fastrand::Rng::with_seed(conditions.seed).u64(..);
        let (game, pair) = (opening.position(), (number - 1) / 2);
        let company = (!game.is_duel()).then(|| Company::of(game)).transpose().map_err(fault)?;
        let seated = company.filter(|company| company.seats == 1 || !company.has_one_value);
        let lone_seat = seated.map(|company| pair % company.seats);
        let mover = if lone_seat.is_some() { Player::FIRST } else { game.to_move() };
        let mut dice = fastrand::Rng::with_seed(!match_seed ^ pair as u64);
        let clocks = conditions.clocks.map(|clocks| vec![clocks; seated.map_or(1, |it| it.seats)]);
        Ok(Self {
            number,
            company,
            lone_seat,
            dice: (0..company.map_or(0, |company| company.seats)).map(|_| dice.fork()).collect(),
            side: if number % 2 == 1 { mover } else { mover.opponent() },
            record: opening.clone(),
            times: Vec::new(),
            values: Vec::new(),
            depths: Vec::new(),
            clocks: clocks.unwrap_or_default(),
            plies_left: conditions.max_plies,
            adjudication: if company.is_some() {
                Adjudication::default()
            } else {
                conditions.adjudication
            },
            seeds: fastrand::Rng::with_seed(match_seed ^ number as u64),
        })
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
        let payoffs = self.payoffs()?;
        let Self { number, side, lone_seat, record, times, values, depths, .. } = self;
        let played = |(outcome, ending)| Played {
            number,
            side,
            lone_seat,
            payoffs,
            record,
            times,
            values,
            depths,
            outcome,
            ending,
        };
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
            let (result, legal) = (self.result()?, legal_moves(self.record.position()));
            if let Some(failure) = self.record.position().failure() {
                return Err(Error::Game(failure));
            } else if result.is_some() || abandoned() {
                return Ok(result);
            } else if legal.is_empty() {
                return Err(Error::NoMoves);
            }
            if self.roll()? {
                continue;
            }
            let mover = self.side_of(self.record.position().seat_to_move());
            let seat = &mut seats[usize::from(mover != self.side)];
            if let Err(fault) = self.take_turn(seat, &legal, stop) {
                let (loss, fault) = seat.forfeit(mover, fault);
                let is_spared = fault == Ending::Time
                    && self.company.is_none()
                    && !self.record.position().may_still_win(mover.opponent());
                return Ok(Some((if is_spared { Outcome::DRAW } else { loss }, fault)));
            }
        }
    }

    /// Makes chance's move, if it is chance's turn.
    fn roll(&mut self) -> Result<bool, Error> {
        let game = self.record.position();
        let turn = self.company.map(|company| company.turn(game)).transpose().map_err(fault)?;
        if turn != Some(secateur::internal::Turn::Chance) {
            return Ok(false);
        }
        let mv = chance_move(game, self.dice[game.seat_to_move()].f64()).map_err(fault)?;
        self.record.play(mv.ok_or(Error::NoMoves)?);
        self.times.push(Duration::ZERO);
        self.values.push(None);
        self.depths.push(None);
        Ok(true)
    }

    fn side_of(&self, seat: usize) -> Player {
        let lone = self.lone_seat.unwrap_or(0);
        let is_first = self.company.map_or(seat == 0, |company| company.are_allies(seat, lone));
        if is_first { Player::FIRST } else { Player::SECOND }
    }

    fn take_turn(
        &mut self,
        seat: &mut Seat<'_, G>,
        legal: &[G::Move],
        stop: &Stop,
    ) -> Result<(), Ending> {
        let own = self.lone_seat.map_or(0, |_| self.record.position().seat_to_move());
        let clocks = self.clocks.get(own).copied();
        let turn = Turn { record: &self.record, clocks, seed: self.seeds.u64(..), stop };
        let began = Instant::now();
        let choice =
            seat.ask(|player| Ok((player.choose(&turn)?, player.value(), player.depth_reached())));
        let spent = began.elapsed();
        let mover = self.record.position().to_move();
        if self.clocks.get_mut(own).is_some_and(|clocks| !clocks.charge(mover, spent)) {
            return Err(Ending::Time);
        }
        let (mv, value, depth) = choice?;
        if !legal.contains(&mv) {
            return Err(Ending::IllegalMove(format!("{mv:?}")));
        }
        self.plies_left -= 1;
        self.times.push(spent);
        self.values.push(value);
        self.depths.push(depth);
        self.record.play(mv);
        Ok(())
    }

    /// Empty for a duel, and unless the rules have ended the game.
    fn payoffs(&self) -> Result<Vec<f64>, Error> {
        let game = self.record.position();
        let company = self.company.filter(|_| game.outcome().is_some());
        company.map_or(Ok(Vec::new()), |company| company.payoffs(game).map_err(fault))
    }

    fn result(&self) -> Result<Option<(Outcome, Ending)>, Error> {
        Ok(if let Some(outcome) = self.record.position().outcome() {
            let payoffs = self.payoffs()?;
            let [first, second] = [Player::FIRST, Player::SECOND].map(|side| {
                let seats = (0..payoffs.len()).filter(|&seat| self.side_of(seat) == side);
                seats.map(|seat| payoffs[seat]).fold(f64::NAN, f64::max)
            });
            Some((
                if payoffs.is_empty() { outcome } else { compared(first, second) },
                Ending::Rules,
            ))
        } else if let Some(draw) = self.record.outcome() {
            Some((draw, Ending::Repetition))
        } else if let Some(outcome) = self.adjudication.call(&self.record, &self.values) {
            Some((outcome, Ending::Adjudication))
        } else {
            let is_endless =
                self.plies_left == 0 || self.times.len() >= MOST_MOVES && self.company.is_some();
            is_endless.then_some((Outcome::DRAW, Ending::TooLong))
        })
    }
}

fn fault(error: secateur::Error) -> Error {
    Error::Game(match error {
        secateur::Error::Game(failure) => failure,
        other => other.into(),
    })
}
