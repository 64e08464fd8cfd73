//! Othello's patterns, in discs: a late and an early weight for each. The last squares are solved.

use std::sync::LazyLock;

use fastrand::Rng;
use secateur::MoveList;
use secateur_games::Othello;
use secateur_games::othello::fitting::{self, DISC, NO_WEIGHTS, WEIGHT_OF_DISC};
use secateur_learn::internal::{Choice, Manner, Weights};

use crate::subject::{Chosen, Recipe, Subject, add};

/// The row of each entry.
static SLOTS: LazyLock<Vec<u32>> =
    LazyLock::new(|| fitting::slots().into_iter().map(|slot| slot as u32).collect());

pub struct Patterns(fitting::Weights);

impl Subject<2> for Patterns {
    type Game = Othello;

    const NAME: &str = "othello";
    const INPUTS: &str = "patterns, mobility and parity";
    const RECIPE: Recipe =
        Recipe { games: 2_000_000, rounds: 200, kept: 0.0, passes: 1, batch: 4_096, rate: 0.1 };

    fn untaught(_: &mut Rng) -> Vec<[f32; 2]> {
        vec![[0.0; 2]; SLOTS.iter().max().map_or(0, |&last| last as usize + 1)]
    }

    fn round(rows: &[[f32; 2]]) -> Vec<u8> {
        let round = |weight: f32| ((weight * WEIGHT_OF_DISC as f32).round() as i8).max(-i8::MAX);
        let mut bytes = Vec::new();
        for row in rows {
            match row.map(round) {
                [0, 0] => bytes.push(NO_WEIGHTS),
                pair => bytes.extend(pair.map(i8::cast_unsigned)),
            }
        }
        bytes
    }

    fn unround(body: &[u8]) -> Vec<[f32; 2]> {
        let mut rows = Self::untaught(&mut Rng::with_seed(0));
        for (row, pair) in rows.iter_mut().zip(fitting::pairs(body)) {
            *row = pair.map(|weight| f32::from(weight) / WEIGHT_OF_DISC as f32);
        }
        rows
    }

    fn load(body: &[u8]) -> Self {
        Self(fitting::Weights::unfold(body))
    }

    #[inline(always)]
    fn evaluate(&self, game: &Othello) -> i32 {
        fitting::evaluate(&self.0, game)
    }

    fn value(evaluation: i32) -> f32 {
        evaluation as f32 / DISC as f32
    }

    #[inline(always)]
    fn study(weights: &mut Weights<2>, game: &Othello, target: f32) -> f32 {
        let (slots, mut rows, mut count, mut sums) = (&**SLOTS, [0; 64], 0, [0.0; 2]);
        let (early, optimism) = fitting::inputs(
            game,
            #[inline(always)]
            |entry| {
                rows[count] = slots[entry] as usize;
                add(&mut sums, &weights.rows[rows[count]], 1.0);
                count += 1;
            },
        );
        let value = sums[0] * (1.0 - early) + sums[1] * early - Self::value(optimism);
        // A part of the blame goes to both weights, so that one seldom seen at its own stage
        // follows the other.
        let shares = [1.0 - early, early].map(|share| 0.2 + 0.6 * share);
        for &row in &rows[..count] {
            weights.blame(row, &shares, value - target);
        }
        value
    }

    /// A search tree is full of poor moves, so each game has its own share of random ones.
    fn start(random: &mut Rng) -> (Othello, Manner) {
        let whim = random.f32().powi(2);
        (
            Othello::new(),
            Manner { opening: 8, whim, most_plies: 128, hindsight: 0.7, patience: 1.0 },
        )
    }

    fn player(&self) -> impl FnMut(&Othello, &[Othello]) -> Chosen<Othello> {
        let mut list = MoveList::new();
        move |game, _| {
            let solved = |choice: Choice<_>| match fitting::solve(game, choice.value as i32) {
                Some(margin) => Choice { value: margin as f32, is_certain: true, ..choice },
                None => choice,
            };
            Ok(self.look_one_ply(game, &mut list).map(solved))
        }
    }
}
