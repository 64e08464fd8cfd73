//! One game of self-play, and what each of its positions should have been judged as.

use fastrand::Rng;
use secateur::internal::Past;
use secateur::{Error, Game, Outcome, Record, Score, legal_moves};

/// How games are played and learned from.
#[derive(Clone, Copy, Debug)]
pub struct Manner {
    /// So many moves at the start are random.
    pub opening: u32,
    /// The chance that a later one is.
    pub whim: f32,
    /// A game is broken off after so many plies.
    pub most_plies: u32,
    /// The λ of TD(λ): how much of a target comes from later in the game, and not from the
    /// position's own search.
    pub hindsight: f32,
    /// What is left of a result for each ply that it lies ahead.
    pub patience: f32,
}

/// What a player made of a position.
pub struct Choice<M> {
    /// The best move.
    pub mv: M,
    /// The position's value for the side to move.
    pub value: f32,
    /// Whether the value is known for sure.
    pub is_certain: bool,
}

/// A game that has been played.
pub struct Episode<G> {
    /// The positions in which a move was made.
    pub positions: Vec<G>,
    /// The target of each, for its side to move.
    pub targets: Vec<f32>,
    /// `None` if it was broken off.
    pub outcome: Option<Outcome>,
}

/// How a position's target is to be found.
struct Step {
    value: f32,
    /// Whether what followed tells more than the search did. After a random move it does not.
    looks_ahead: bool,
}

impl Manner {
    /// Plays from `start`. `choose` is given the game so far, and may break the game
    /// off with `None`; `worth` puts a result into the units of its values.
    ///
    /// # Errors
    ///
    /// With the first error of `choose`, or the game's failure.
    pub fn play<G: Game>(
        &self,
        start: &G,
        random: &mut Rng,
        mut choose: impl FnMut(&Record<G>) -> Result<Option<Choice<G::Move>>, Error>,
        worth: impl Fn(Score) -> f32,
    ) -> Result<Episode<G>, Error> {
        let (mut record, mut past, mut steps) =
            (Record::new(start.clone()), Past::default(), Vec::new());
        let outcome = loop {
            let game = record.position();
            let outcome = game.outcome().or_else(|| past.draws(game).then_some(Outcome::DRAW));
            if outcome.is_some() || steps.len() >= self.most_plies as usize {
                break outcome;
            }
            let Some(Choice { mv: best, value, is_certain }) = choose(&record)? else { break None };
            let is_random = steps.len() < self.opening as usize || random.f32() < self.whim;
            let mv = is_random.then(|| random.choice(legal_moves(game))).flatten();
            let looks_ahead = !is_certain && mv.as_ref().is_none_or(|mv| *mv == best);
            steps.push(Step { value, looks_ahead });
            past.push(game);
            record.play(mv.unwrap_or(best));
        };
        let (game, positions) = (record.position(), record.history().to_vec());
        if let Some(failure) = game.failure() {
            return Err(Error::Game(failure));
        }
        let mover = game.to_move();
        let mut later = outcome.map(|outcome| (mover, worth(Score::of(outcome, mover))));
        let mut targets = vec![0.0; steps.len()];
        for (ply, step) in steps.iter().enumerate().rev() {
            let mover = positions[ply].to_move();
            let sequel = later
                .filter(|_| step.looks_ahead)
                .map_or(step.value, |(side, target)| if side == mover { target } else { -target });
            targets[ply] = self.patience * (step.value + self.hindsight * (sequel - step.value));
            later = Some((mover, targets[ply]));
        }
        Ok(Episode { positions, targets, outcome })
    }
}
