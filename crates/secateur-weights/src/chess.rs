//! Chess's sums, by logistic regression on the engine's quiet positions. Values go from -1 to 1.
//! A row is kept in units of its term's spread, so that steps and the prior suit every term.

use std::sync::LazyLock;

use fastrand::Rng;
use secateur::{Game, Player};
use secateur_arena::random_openings;
use secateur_games::Chess;
use secateur_games::chess::ChessMove;
use secateur_games::chess::fitting::{
    self, COUNT, Features, GRAIN, PLAIN, TERMS, Table, Term, UNITS, phases,
};
use secateur_learn::internal::{Choice, Manner, Weights};

use crate::search::searcher;
use crate::subject::{Chosen, Recipe, Subject, add};

const WIDTH: usize = 2 * UNITS;
/// An advantage of so many hundredths of a pawn stands for odds of e to 1.
const SCALE: f32 = 160.0;
/// For each move of self-play. The tests have only seconds.
const NODES: u64 = if cfg!(test) { 60 } else { 1_000 };
/// An opening with a larger lead would teach little.
const LOPSIDED: i32 = 250;
/// A game is broken off when the values stay this far from zero, or late on this near.
const WON: i32 = 1_000;
const DRAWN: i32 = 10;
/// What a mate counts as.
pub const MATE: i32 = 2 * WON;
pub const MANNER: Manner =
    Manner { opening: 0, whim: 0.0, most_plies: 300, hindsight: 0.86, patience: 1.0 };

static SPREADS: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let spreads = |term: &Term| vec![term.spread.into(); term.rows * term.columns];
    TERMS.iter().flat_map(spreads).collect()
});

pub struct Sums(Box<Table<COUNT>>);

impl Subject<WIDTH> for Sums {
    type Game = Chess;

    const NAME: &str = "chess";
    const INPUTS: &str = "pieces, pawns, kings and threats";
    const FOLDER: &str = "chess/evaluation";
    const RECIPE: Recipe =
        Recipe { games: 50_000, rounds: 16, kept: 0.9, passes: 4, batch: 2_048, rate: 0.012 };

    /// The values of the pieces that beginners learn, and sums that differ by chance so that they
    /// learn different things.
    fn untaught(random: &mut Rng) -> Vec<[f32; WIDTH]> {
        let mut chance = |at| if at % UNITS < PLAIN { 0.0 } else { 0.2 * (random.f32() - 0.5) };
        let mut rows: Vec<_> = (0..COUNT).map(|_| std::array::from_fn(&mut chance)).collect();
        // Material is the first term. The enemy's plain sums are taken from ours, so each gets half.
        for (row, value) in [100.0, 300.0, 300.0, 500.0, 900.0].into_iter().enumerate() {
            rows[row][..PLAIN].fill(value / 2.0 / SPREADS[row]);
            rows[row][UNITS..][..PLAIN].fill(-value / 2.0 / SPREADS[row]);
        }
        rows
    }

    fn round(rows: &[[f32; WIDTH]]) -> Vec<u8> {
        let weights =
            rows.iter().zip(&*SPREADS).flat_map(|(row, spread)| row.map(|at| at * spread));
        weights.flat_map(|weight| ((weight * GRAIN as f32).round() as i16).to_le_bytes()).collect()
    }

    fn unround(body: &[u8]) -> Vec<[f32; WIDTH]> {
        let Self(table) = Self::load(body);
        let rows = table.0.iter().zip(&*SPREADS);
        rows.map(|(row, spread)| row.map(|at| f32::from(at) / GRAIN as f32 / spread)).collect()
    }

    fn load(body: &[u8]) -> Self {
        Self(Box::new(Table::read(body)))
    }

    #[inline(always)]
    fn evaluate(&self, game: &Chess) -> i32 {
        fitting::evaluate(&self.0, game)
    }

    fn value(evaluation: i32) -> f32 {
        squash(evaluation as f32)
    }

    /// The loss is the cross-entropy.
    #[inline(always)]
    fn study(weights: &mut Weights<WIDTH>, game: &Chess, target: f32) -> f32 {
        let Some(features) = Features::of(game) else { return target };
        let (spreads, mut tallies) = (&**SPREADS, [[0.0; WIDTH]; 2]);
        for (tally, counts) in tallies.iter_mut().zip(&features.counts) {
            for &(row, count) in counts {
                add(tally, &weights.rows[row], count * spreads[row]);
            }
        }
        let (for_white, slopes) = conclude(&tallies, &features);
        let sign = if game.to_move() == Player::FIRST { 1.0 } else { -1.0 };
        let value = squash(sign * for_white);
        let error = sign * (value - target) / (2.0 * SCALE);
        for (side, counts) in features.counts.iter().enumerate() {
            let slopes = std::array::from_fn(|at| slopes[side ^ (at / UNITS)][at % UNITS]);
            for &(row, count) in counts {
                weights.blame(row, &slopes, error * count * spreads[row]);
            }
        }
        value
    }

    /// A Gaussian prior settles what the games say little about: weights stay near where they
    /// began, and curves bend little.
    fn restrain(weights: &mut Weights<WIDTH>, origin: &[[f32; WIDTH]], share: f32) {
        /// How much the prior counts against the games.
        const STRENGTH: f32 = 0.7;
        /// How much less a curve bends than its weights spread.
        const STIFFNESS: f32 = 4.0;
        let mut pull = |curve: &[(usize, f32)]| {
            let mut bend = [0.0; WIDTH];
            for &(row, factor) in curve {
                add(&mut bend, &weights.rows[row], factor);
                add(&mut bend, &origin[row], -factor);
            }
            for &(row, factor) in curve {
                weights.blame(row, &bend, STRENGTH * share * factor);
            }
        };
        for term in TERMS {
            for (cell, row) in (0..term.rows * term.columns).zip(term.start..) {
                pull(&[(row, 1.0)]);
                for stride in strides(term, cell) {
                    let curve = [(row - stride, 1.0), (row, -2.0), (row + stride, 1.0)];
                    pull(&curve.map(|(row, factor)| (row, STIFFNESS * factor)));
                }
            }
        }
    }

    fn start(random: &mut Rng) -> (Chess, Manner) {
        let opening = random_openings(&Chess::new(), 8, 1, random.u64(..));
        (opening[0].position().clone(), MANNER)
    }

    fn player(&self) -> impl FnMut(&Chess, &[Chess]) -> Chosen<Chess> {
        let (mut search, mut won, mut drawn) = (searcher(self, NODES), 0, 0);
        move |game, past| {
            let analysis = search(game, past)?;
            let mate = MATE * analysis.value().win_in().map_or(0, i32::signum);
            let lead = analysis.value().estimate().unwrap_or(mate);
            won = if lead.abs() >= WON { won + 1 } else { 0 };
            drawn = if lead.abs() <= DRAWN { drawn + 1 } else { 0 };
            let is_over = won > 4
                || (past.len() > 80 && drawn > 12)
                || (past.is_empty() && lead.abs() > LOPSIDED);
            let choice = |&mv| Choice { mv, value: Self::value(lead), is_certain: false };
            Ok(analysis.best_move().filter(|_| !is_over).map(choice))
        }
    }

    fn teaches(game: &Chess, choice: &Choice<ChessMove>) -> bool {
        let is_open = choice.value.abs() < Self::value(MATE);
        is_open && !game.threatened() && fitting::is_quiet(game, choice.mv)
    }
}

fn squash(evaluation: f32) -> f32 {
    (evaluation / (2.0 * SCALE)).tanh()
}

/// The evaluation for White, and how it changes with each of White's sums and of Black's.
#[inline(always)]
fn conclude(tallies: &[[f32; WIDTH]; 2], features: &Features) -> (f32, [[f32; UNITS]; 2]) {
    let sum = |side: usize, unit: usize| tallies[side][unit] + tallies[1 - side][UNITS + unit];
    let counts = |side, unit| f32::from(unit < PLAIN || sum(side, unit) > 0.0);
    let [middlegame, endgame]: [f32; 2] = [0, 1].map(|phase| {
        let units = (0..UNITS).filter(|unit| phases(*unit)[phase]);
        units.map(|unit| counts(0, unit) * sum(0, unit) - counts(1, unit) * sum(1, unit)).sum()
    });
    let [early, late] = features.shares[usize::from(endgame <= 0.0)];
    let slopes = [(0, 1.0), (1, -1.0)].map(|(side, sign)| {
        std::array::from_fn(|unit| {
            let [is_early, is_late] = phases(unit).map(f32::from);
            sign * counts(side, unit) * (is_early * early + is_late * late)
        })
    });
    (middlegame * early + endgame * late, slopes)
}

/// How far off a cell's neighbours lie, for each curve that runs through it.
fn strides(term: &Term, cell: usize) -> impl Iterator<Item = usize> {
    let [down, along] = term.smooth;
    let down = down && (1..term.rows - 1).contains(&(cell / term.columns));
    let along = along && (1..term.columns - 1).contains(&(cell % term.columns));
    down.then_some(term.columns).into_iter().chain(along.then_some(1))
}
