//! What training needs to know of a game.

use fastrand::Rng;
use secateur::internal::with_best_instructions;
use secateur::{Error, Game, MoveList, Score, after_move};
use secateur_learn::internal::{Choice, Manner, Weights};

pub type Move<G> = <G as Game>::Move;
/// `None` breaks the game off.
pub type Chosen<G> = Result<Option<Choice<Move<G>>>, Error>;

/// A game's evaluation. A value of this type holds rounded weights, as the game plays with them;
/// training has them in floating point, in rows of `W`. All values are for the side to move.
pub trait Subject<const W: usize>: Send + Sync + Sized + 'static {
    type Game: Game<Move: Send + Sync> + Default + Send + Sync;

    const NAME: &str;
    /// What the evaluation looks at, for the file's header.
    const INPUTS: &str;
    /// Where in `secateur-games` the file lies.
    const FOLDER: &str = Self::NAME;
    const RECIPE: Recipe;

    /// The weights before any game.
    fn untaught(random: &mut Rng) -> Vec<[f32; W]>;

    /// The body of the file.
    fn round(rows: &[[f32; W]]) -> Vec<u8>;

    fn unround(body: &[u8]) -> Vec<[f32; W]>;

    fn load(body: &[u8]) -> Self;

    /// [`Game::evaluate`] with these weights.
    fn evaluate(&self, game: &Self::Game) -> i32;

    /// An evaluation in the units of the targets.
    fn value(evaluation: i32) -> f32;

    /// A result in the same units.
    fn worth(score: Score) -> f32 {
        score.points() as f32
    }

    /// Returns the position's value, and adds the gradient of its loss to the weights' blame.
    fn study(weights: &mut Weights<W>, game: &Self::Game, target: f32) -> f32;

    /// Adds the gradient of a prior about `origin`, for a batch that is this share of the positions.
    fn restrain(_: &mut Weights<W>, _origin: &[[f32; W]], _share: f32) {}

    /// Where and how to play a game.
    fn start(random: &mut Rng) -> (Self::Game, Manner);

    /// Chooses the moves of one game, given a position and those before it.
    fn player(&self) -> impl FnMut(&Self::Game, &[Self::Game]) -> Chosen<Self::Game> {
        let mut list = MoveList::new();
        move |game, _| Ok(self.look_one_ply(game, &mut list))
    }

    /// A move that is made without a look at the evaluation.
    #[inline(always)]
    fn forced(_: &Self::Game) -> Option<Move<Self::Game>> {
        None
    }

    /// Whether there is something to learn from a position with this best move.
    fn teaches(_: &Self::Game, _: &Choice<Move<Self::Game>>) -> bool {
        true
    }

    #[inline(always)]
    fn look_one_ply(
        &self,
        game: &Self::Game,
        list: &mut MoveList<Move<Self::Game>>,
    ) -> Option<Choice<Move<Self::Game>>> {
        let (mover, mut best) = (game.to_move(), None::<Choice<_>>);
        with_best_instructions(
            #[inline(always)]
            || {
                for (mv, _) in list.fill(|out| game.moves(out)) {
                    let mut child = after_move(game, mv.clone());
                    while child.outcome().is_none()
                        && let Some(reply) = Self::forced(&child)
                    {
                        child.play(reply);
                    }
                    let value = match child.outcome() {
                        Some(outcome) => Self::worth(Score::of(outcome, mover)),
                        None if child.to_move() == mover => Self::value(self.evaluate(&child)),
                        None => -Self::value(self.evaluate(&child)),
                    };
                    if best.as_ref().is_none_or(|best| value > best.value) {
                        best = Some(Choice { mv, value, is_certain: false });
                    }
                }
            },
        );
        best
    }
}

/// How much to play, and how to study it.
pub struct Recipe {
    pub games: usize,
    /// How often the players get new weights.
    pub rounds: usize,
    /// The share of earlier positions that a round keeps, the latest ones.
    pub kept: f32,
    /// How often a round goes through its positions.
    pub passes: usize,
    pub batch: usize,
    /// The largest step of a weight.
    pub rate: f32,
}

#[inline(always)]
pub fn add<const W: usize>(sums: &mut [f32; W], row: &[f32; W], times: f32) {
    for (sum, weight) in sums.iter_mut().zip(row) {
        *sum += weight * times;
    }
}
