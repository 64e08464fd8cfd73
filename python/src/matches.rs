//! Matches. The referee goes by a game's Python methods, also those of a built-in one.

use std::sync::Arc;

use pyo3::prelude::*;
use secateur::Stop;
use secateur_arena::{Contestant, Entrant, Failure, Match, Sprt, Turn};
use secateur_front::matches::{self, Matched};

use crate::errors::refused;
use crate::game::{Move, PyGame};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Terms {
    games: Option<usize>,
    random_plies: usize,
    max_plies: usize,
    sprt: Option<(f64, f64)>,
    seed: u64,
}

/// A name, and unless the player moves at random, what to call before each game to get the
/// function `choose(game, history)`.
type Player = (String, Option<Py<PyAny>>);

/// The standing, as JSON and as text.
#[pyfunction]
pub fn play_match(
    game: &Bound<'_, PyAny>,
    first: Player,
    second: Player,
    terms: Terms,
) -> PyResult<(String, String)> {
    let sprt = terms.sprt.map(|(elo0, elo1)| Sprt::new(elo0, elo1)).transpose().map_err(refused)?;
    let (start, games) = (PyGame::new(game)?, matches::games(terms.games, sprt));
    let openings = matches::openings(&start, terms.random_plies, games, terms.seed);
    if openings.is_empty() {
        let cause =
            format!("random games end within {} plies: lower random_plies", terms.random_plies);
        return start.conclude(Err(refused(cause)));
    }
    let stop = Stop::new();
    let contest = Match::new(openings).games(games).max_plies(terms.max_plies).seed(terms.seed);
    let contest = sprt.into_iter().fold(contest.stop(&stop), Match::sprt);
    let [first, second] = [first, second].map(|player| entrant(player, &start, &stop));
    let standing = start.conclude(contest.play(&first, &second).map_err(refused))?;
    let matched = Matched::new([first.name(), second.name()], &standing, sprt);
    Ok((crate::json(&matched)?, standing.to_string()))
}

fn entrant((name, prepare): Player, start: &PyGame, stop: &Stop) -> Entrant<PyGame> {
    let Some(prepare) = prepare else { return Entrant::random().named(name) };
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
        // The player may play on its copy.
        let game = turn.position().clone();
        let history: Vec<_> = turn.record().history().iter().map(PyGame::object).collect();
        self.seat.attempt(|py| Move::new(choose.bind(py).call1((game.object(), history))?))
    }
}
