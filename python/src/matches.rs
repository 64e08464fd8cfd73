//! Matches. The referee goes by a game's Python methods, also those of a built-in one.

use std::sync::Arc;

use pyo3::prelude::*;
use secateur::internal::Company;
use secateur::{Game, Stop};
use secateur_arena::{Contestant, Entrant, Failure, Match, Played, Sprt, Standing, Turn};
use secateur_front::matches::{self, Matched};

use crate::errors::refused;
use crate::game::{Move, PyGame};
use crate::outcome::Outcome;
use crate::searches::duration;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Terms {
    games: Option<usize>,
    random_plies: usize,
    max_plies: usize,
    sprt: Option<(f64, f64)>,
    seed: u64,
    clock: Option<(f64, f64)>,
}

/// A name, and unless the player moves at random, what to call before each game to get the
/// function `choose(game, history, clock)`.
type Player = (String, Option<Py<PyAny>>);

/// A standing, as JSON and as text.
type Table = (String, String);

/// A finished game: which of the two players had each seat, the moves, how many of them are the
/// opening, the outcome, and why it ended.
type Finished = (Vec<usize>, Vec<Py<PyAny>>, usize, Outcome, String);

/// After each pair of games, it calls `on_pair(standing, games)`.
#[pyfunction]
pub fn play_match(
    game: &Bound<'_, PyAny>,
    first: Player,
    second: Player,
    terms: Terms,
    on_pair: Option<Py<PyAny>>,
) -> PyResult<Table> {
    let start = PyGame::new(game)?;
    start.recasting(|| play(&start, [&first, &second], &terms, on_pair.as_ref()))
}

fn play(
    start: &PyGame,
    players: [&Player; 2],
    terms: &Terms,
    on_pair: Option<&Py<PyAny>>,
) -> PyResult<Table> {
    let sprt = terms.sprt.map(|(elo0, elo1)| Sprt::new(elo0, elo1)).transpose().map_err(refused)?;
    let games = matches::games(terms.games, sprt);
    let openings = matches::openings(start, terms.random_plies, games, terms.seed);
    if openings.is_empty() {
        let cause =
            format!("random games end within {} plies: lower random_plies", terms.random_plies);
        return start.conclude(Err(refused(cause)));
    }
    let stop = Stop::new();
    let contest = Match::new(openings).games(games).max_plies(terms.max_plies).seed(terms.seed);
    let contest = sprt.into_iter().fold(contest.stop(&stop), Match::sprt);
    let contest = terms.clock.into_iter().fold(contest, |contest, (base, increment)| {
        contest.clock(duration(base), duration(increment))
    });
    let [first, second] = players.map(|player| entrant(player, start, &stop));
    let table = |standing: &Standing| -> PyResult<Table> {
        let matched = Matched::new([first.name(), second.name()], standing, sprt);
        Ok((crate::json(&matched)?, standing.to_string()))
    };
    let standing = contest.play_with(&first, &second, |pair, standing| {
        if let Some(on_pair) = on_pair {
            let games = pair.each_ref().map(finished);
            start.attempt(|start| on_pair.call1(start.py(), (table(standing)?, games)));
        }
    });
    table(&start.conclude(standing.map_err(refused))?)
}

fn finished(game: &Played<PyGame>) -> Finished {
    let moves: Vec<_> = game.record.moves().iter().map(|mv| mv.clone().object).collect();
    let opening = moves.len() - game.times.len();
    let (end, lone) = (game.record.position(), game.lone_seat.unwrap_or(0));
    let sides: Vec<_> = match Company::of(end).ok().filter(|_| !end.is_duel()) {
        Some(all) => (0..all.seats).map(|seat| usize::from(!all.are_allies(seat, lone))).collect(),
        None => vec![0, 1],
    };
    // The referee's outcome is one of sides, and these are seats only where nobody stands alone.
    let forfeit = game.outcome.winner().filter(|_| game.lone_seat.is_some()).map(|winner| {
        let paid = sides.iter().map(|&side| if side == winner.index() { 1.0 } else { -1.0 });
        Outcome::paying(&paid.collect::<Vec<_>>())
    });
    let outcome = end.ending().or(forfeit).unwrap_or(Outcome::of(game.outcome));
    let players = sides.iter().map(|side| side ^ game.side.index()).collect();
    (players, moves, opening, outcome, game.ending.to_string())
}

fn entrant((name, prepare): &Player, start: &PyGame, stop: &Stop) -> Entrant<PyGame> {
    let Some(prepare) = prepare else { return Entrant::random().named(name) };
    let prepare = Python::attach(|py| prepare.clone_ref(py));
    let seat = Arc::new(Seat { prepare, start: start.clone(), stop: stop.clone() });
    Entrant::new(name, move || Ok(Chooser { seat: seat.clone(), choose: None }))
}

struct Seat {
    prepare: Py<PyAny>,
    start: PyGame,
    stop: Stop,
}

impl Seat {
    /// An exception in a player ends the match, as one in the game does.
    fn attempt<T>(&self, work: impl FnOnce(Python<'_>) -> PyResult<T>) -> Result<T, Failure> {
        self.start.attempt(|start| work(start.py())).ok_or_else(|| {
            self.stop.stop();
            "an exception was raised".into()
        })
    }
}

struct Chooser {
    seat: Arc<Seat>,
    choose: Option<Py<PyAny>>,
}

impl Contestant<PyGame> for Chooser {
    fn new_game(&mut self) -> Result<(), Failure> {
        self.choose = Some(self.seat.attempt(|py| self.seat.prepare.call0(py))?);
        Ok(())
    }

    fn choose(&mut self, turn: &Turn<'_, PyGame>) -> Result<Move, Failure> {
        let choose = self.choose.as_ref().ok_or("no game has begun")?;
        if let Some(failure) = turn.position().failure() {
            self.seat.stop.stop();
            return Err(failure);
        }
        // The player may play on its copy.
        let game = turn.position().clone();
        let history: Vec<_> = turn.record().history().iter().map(PyGame::object).collect();
        let clock = turn.clocks().map(|clocks| {
            (clocks.remaining(game.to_move()).as_secs_f64(), clocks.increment().as_secs_f64())
        });
        self.seat.attempt(|py| Move::new(choose.bind(py).call1((game.object(), history, clock))?))
    }
}
