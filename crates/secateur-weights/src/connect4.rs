//! Connect Four's network. It sees only positions in which no move is forced.

use fastrand::Rng;
use secateur::Score;
use secateur_games::Connect4;
use secateur_games::connect4::fitting::{self, INPUTS};
use secateur_games::fitting::{Table, UNITS};
use secateur_learn::internal::{Choice, Manner, Weights};

use crate::network::{self, Row};
use crate::subject::{Recipe, Subject};

pub struct Network(Table<INPUTS>);

impl Subject<UNITS> for Network {
    type Game = Connect4;

    const NAME: &str = "connect4";
    const INPUTS: &str = "lines, threats and cells";
    const RECIPE: Recipe =
        Recipe { games: 4_000_000, rounds: 2_000, kept: 0.0, passes: 1, batch: 256, rate: 0.003 };

    fn untaught(random: &mut Rng) -> Vec<Row> {
        network::untaught(INPUTS, 0.1, random)
    }

    fn round(rows: &[Row]) -> Vec<u8> {
        network::round(rows)
    }

    fn unround(body: &[u8]) -> Vec<Row> {
        network::unround(&Self::load(body).0)
    }

    fn load(body: &[u8]) -> Self {
        Self(Table::read(body))
    }

    #[inline(always)]
    fn evaluate(&self, game: &Connect4) -> i32 {
        fitting::evaluate(&self.0, game)
    }

    fn value(evaluation: i32) -> f32 {
        network::value(evaluation)
    }

    /// Who wins counts for far more than how soon.
    fn worth(score: Score) -> f32 {
        3.0 * score.points().signum() as f32 + score.points() as f32 / 4.0
    }

    #[inline(always)]
    fn study(weights: &mut Weights<UNITS>, game: &Connect4, target: f32) -> f32 {
        let (mut inputs, sign) = (Vec::new(), if fitting::follows(game) { -1.0 } else { 1.0 });
        fitting::inputs(game, |input| inputs.push(input));
        sign * network::study(weights, &inputs, |estimate| estimate - sign * target)
    }

    /// Mostly the standard board. A search tree is full of poor moves, so some are random.
    fn start(random: &mut Rng) -> (Connect4, Manner) {
        let size =
            if random.u32(..8) == 0 { (random.u32(5..=8), random.u32(4..=7)) } else { (7, 6) };
        let game = Connect4::with_size(size.0, size.1).expect("the board is possible");
        let (opening, whim) = (random.u32(..10), random.f32() * 0.2);
        (game, Manner { opening, whim, most_plies: 64, hindsight: 0.7, patience: 1.0 })
    }

    #[inline(always)]
    fn forced(game: &Connect4) -> Option<u8> {
        fitting::forced(game)
    }

    fn teaches(game: &Connect4, _: &Choice<u8>) -> bool {
        Self::forced(game).is_none()
    }
}
