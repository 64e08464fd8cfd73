//! Self-play in a game with chance or more players. Each player makes the move that looks best for
//! itself at once, and every position learns from those after it, by TD(λ). Dice spread the games
//! out, so a search would cost more games than it is worth.

use std::collections::HashSet;

use fastrand::Rng;
use secateur::internal::{Company, MOST_SEATS, Turn, no_moves};
use secateur::{Error, Game, Stop, chance_move, legal_moves};

use crate::cast::Cast;
use crate::selfplay::Manner;
use crate::sight::Appraiser;

/// What a position is worth to each seat, from -1 to 1.
pub(crate) type Worths = [f32; MOST_SEATS];

/// The players of one game.
pub(crate) struct Table<'a, G> {
    pub(crate) company: Company,
    pub(crate) cast: Cast,
    pub(crate) manner: Manner,
    /// The first plays for the team of the `lone` seat, and the last for all others.
    pub(crate) appraisers: Vec<Appraiser<'a, G>>,
    pub(crate) lone: usize,
    /// Whether all moves are random, and each position learns the end of its game.
    pub(crate) is_blind: bool,
}

/// A game that has been played.
pub(crate) struct Trail<G> {
    /// The positions in which a move was made, each with its targets.
    pub(crate) lessons: Vec<(G, Worths)>,
    /// What the last position is worth.
    pub(crate) end: Worths,
}

impl<G: Game> Table<'_, G> {
    /// One `seed` gives each seat the same dice, whatever the moves are.
    pub(crate) fn play(&mut self, start: &G, seed: u64, stop: &Stop) -> Result<Trail<G>, Error> {
        let mut random = Rng::with_seed(seed);
        let mut dice: Vec<_> = (0..self.company.seats).map(|_| random.fork()).collect();
        let (mut game, mut steps) = (start.clone(), Vec::new());
        let mut met = HashSet::new();
        while steps.len() < self.manner.most_plies as usize && !stop.is_stopped() {
            let (mv, best, looks_ahead) = match self.company.turn(&game)? {
                Turn::Over => break,
                Turn::Chance => (chance_move(&game, dice[game.seat_to_move()].f64())?, None, true),
                Turn::Seat(_) if self.is_blind => (random.choice(legal_moves(&game)), None, true),
                Turn::Seat(seat) => {
                    let mut moves = legal_moves(&game);
                    let (best, worths) = self.best(&mut game, &moves, seat, steps.len())?;
                    // The same worth again means a circle, in which it would learn from itself.
                    let is_circle =
                        worths[seat].abs() < 0.99 && !met.insert((seat, worths[seat].to_bits()));
                    let is_random = is_circle
                        || steps.len() < self.manner.opening as usize
                        || random.f32() < self.manner.whim;
                    let place = if is_random { random.usize(..moves.len()) } else { best };
                    (Some(moves.swap_remove(place)), (!is_circle).then_some(worths), place == best)
                }
            };
            steps.push((game.clone(), best, looks_ahead));
            game.play(mv.ok_or_else(|| no_moves(steps.len()))?);
        }

        let end = self.worths(&game, self.lone)?;
        let (mut later, mut lessons) = (end, Vec::new());
        for (position, best, looks_ahead) in steps.into_iter().rev() {
            if let Some(best) = best {
                let Manner { hindsight, patience, .. } = self.manner;
                let hindsight = if looks_ahead { hindsight } else { 0.0 };
                later = std::array::from_fn(|seat| {
                    patience * (best[seat] + hindsight * (later[seat] - best[seat]))
                });
            }
            lessons.push((position, later));
        }
        Ok(Trail { lessons, end })
    }

    /// The place of the move that looks best, and what its position is worth.
    fn best(
        &mut self,
        game: &mut G,
        moves: &[G::Move],
        seat: usize,
        ply: usize,
    ) -> Result<(usize, Worths), Error> {
        let mut best = None::<(usize, f32)>;
        for (place, mv) in moves.iter().enumerate() {
            let worth = game.with_move(mv.clone(), |child| self.worth(child, seat, seat))?;
            best = best.filter(|&(_, best)| best >= worth).or(Some((place, worth)));
        }
        let (place, worth) = best.ok_or_else(|| no_moves(ply))?;
        if self.cast.has_one_value {
            return Ok((
                place,
                std::array::from_fn(|each| if each == seat { worth } else { -worth }),
            ));
        }
        Ok((place, game.with_move(moves[place].clone(), |child| self.worths(child, seat))?))
    }

    fn worths(&mut self, game: &G, judge: usize) -> Result<Worths, Error> {
        let mut worths = [0.0; MOST_SEATS];
        for (seat, worth) in worths[..self.company.seats].iter_mut().enumerate() {
            *worth = self.worth(game, seat, judge)?;
        }
        Ok(worths)
    }

    /// To `seat`, as the player in seat `judge` sees it.
    fn worth(&mut self, game: &G, seat: usize, judge: usize) -> Result<f32, Error> {
        if self.company.turn(game)? == Turn::Over {
            return Ok(self.cast.worth(self.company.payoff(game, seat)?));
        }
        let is_lone = self.company.are_allies(judge, self.lone);
        let at = if is_lone { 0 } else { self.appraisers.len() - 1 };
        Ok(self.appraisers[at](game, seat))
    }
}
