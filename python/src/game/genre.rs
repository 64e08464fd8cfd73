//! Whether a game written in Python is a duel. Its class need not say, so it is taken for one until
//! it shows chance or payoffs. The work at hand then fails, and is done again.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use secateur::internal::variant;
use secateur::{Game, Properties, legal_moves};

use super::PyGame;

/// Random games end after so many moves have been listed.
const SCOUTED_MOVES: usize = 20_000;
const LONGEST_SCOUTED: usize = 1_000;

pub const SHOWN_LATE: &str = "the game has turned out to have chance or payoffs. A strategy, a book \
    and a database cannot take it. For other work, say so beforehand: define secateur_weight(move) \
    for chance, or set secateur_teams = (0, 1) for payoffs";

/// Each takes in the games of those before it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Genre {
    #[default]
    Duel,
    /// Two players, of whom one gets what the other loses.
    Opposed,
    /// Each player has a payoff of its own.
    Seated,
}

const GENRES: [Genre; 3] = [Genre::Duel, Genre::Opposed, Genre::Seated];

impl Genre {
    /// What a game is at least, whose evaluation gives one number for each player.
    pub fn of_estimates(estimates: &[f64]) -> Self {
        if matches!(estimates, [one, other] if one + other == 0.0) {
            Self::Opposed
        } else {
            Self::Seated
        }
    }
}

/// What a game is taken for, and what it has shown itself to be.
pub struct Casting {
    taken: AtomicU8,
    shown: AtomicU8,
    properties: [Properties; 3],
}

impl Casting {
    pub fn new(declared: Genre, properties: Properties) -> Self {
        // As variants they share no table.
        let apart = |genre: Genre| properties.variant(variant(properties) ^ genre as u64);
        let seated = apart(Genre::Seated);
        let seated = if declared == Genre::Seated { seated } else { seated.players(2) };
        let [taken, shown] = [declared as u8; 2].map(AtomicU8::new);
        Self { taken, shown, properties: [properties, apart(Genre::Opposed), seated] }
    }

    pub fn taken(&self) -> Genre {
        GENRES[usize::from(self.taken.load(Relaxed))]
    }

    pub fn properties(&self) -> Properties {
        self.properties[self.taken() as usize]
    }

    pub fn show(&self, genre: Genre) {
        self.shown.fetch_max(genre as u8, Relaxed);
    }

    pub fn is_mistaken(&self) -> bool {
        self.shown.load(Relaxed) > self.taken.load(Relaxed)
    }
}

impl PyGame {
    pub fn genre(&self) -> Genre {
        self.shared.casting.taken()
    }

    /// Takes the game for what it has shown itself to be, and returns whether that is news.
    pub fn recast(&self) -> bool {
        let Casting { taken, shown, .. } = &self.shared.casting;
        let shown = shown.load(Relaxed);
        taken.swap(shown, Relaxed) != shown && self.shared.raised.get().is_none()
    }

    /// Does `work` until the game has stayed what it was taken for.
    pub fn recasting<T>(&self, mut work: impl FnMut() -> T) -> T {
        loop {
            let done = work();
            if !self.recast() {
                return done;
            }
        }
    }

    /// Takes the game for what it was when `model` learned it: its dice may all lie behind.
    pub fn cast_as(&self, model: Option<&secateur_learn::Model>) {
        if let Some(has_one_value) = model.and_then(secateur_learn::Model::has_one_value) {
            self.shared.casting.show(if has_one_value { Genre::Opposed } else { Genre::Seated });
            self.recast();
        }
    }

    /// Lets the game show what it is, before work that could not well be done again.
    pub fn scout_well(&self) -> PyResult<()> {
        self.scout(Genre::Seated, Duration::from_millis(100))
    }

    /// Plays random games until they show the `expected` genre. A fault of the game's is left for
    /// later work to find.
    pub fn scout(&self, expected: Genre, time: Duration) -> PyResult<()> {
        if self.genre() >= expected {
            return Ok(());
        }
        let scout = Python::attach(|py| Self::unranked(self.object.bind(py)))?;
        let (started, mut random) = (Instant::now(), fastrand::Rng::with_seed(0));
        let (mut game, mut plies, mut listed) = (scout.clone(), 0, 0);
        while listed < SCOUTED_MOVES && started.elapsed() < time {
            game.turn();
            let moves = legal_moves(&game);
            scout.recast();
            if scout.genre() >= expected || plies == 0 && moves.is_empty() {
                break;
            }
            listed += moves.len().max(10);
            if let Some(mv) = random.choice(moves).filter(|_| plies < LONGEST_SCOUTED) {
                game.play(mv);
                plies += 1;
            } else {
                (game, plies) = (scout.clone(), 0);
            }
        }
        self.shared.casting.show(scout.genre());
        self.recast();
        let is_fault = |error: &PyErr| Python::attach(|py| error.is_instance_of::<PyException>(py));
        scout
            .unless_raised(Ok(()))
            .or_else(|error| if is_fault(&error) { Ok(()) } else { Err(error) })
    }
}
