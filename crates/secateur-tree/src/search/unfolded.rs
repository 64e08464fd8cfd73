//! A game with chance or more players, written out as a tree down to a depth.

use secateur::internal::{Company, Turn, no_moves, total_weight};
use secateur::{Game, after_move, legal_moves};

use crate::limits::Limit;
use crate::number::Worth;
use crate::text::plain;
use crate::{Error, Number, Role, Tree, TreeBuilder};

/// All of it is written out, also what a search will prune.
const NODES: Limit = Limit::new("the game's tree is past", 1_000_000, "nodes: lower the depth");
const PLIES: Limit = Limit::new("a line of the game is past", 300, "moves, with those of chance");

pub(super) struct Unfolder<G: Game> {
    move_name: fn(&G, &G::Move) -> String,
    company: Company,
    /// Where one value serves all, the seat that is MAX.
    max: usize,
    builder: TreeBuilder,
    /// The move that leads to each node.
    moves: Vec<String>,
}

impl<G: Game> Unfolder<G> {
    /// The tree, and the move that leads to each of its nodes.
    pub(super) fn unfold(
        root: &G,
        depth: usize,
        move_name: fn(&G, &G::Move) -> String,
    ) -> Result<(Tree, Vec<String>), Error> {
        let (company, builder, moves) =
            (Company::of(root)?, TreeBuilder::new(), vec![String::new()]);
        let mut unfolder = Self { move_name, company, max: company.viewer(root), builder, moves };
        unfolder.add(root, depth, 0)?;
        // A game that has failed answers anything.
        root.failure().map_or(Ok(()), |failure| Err(secateur::Error::Game(failure)))?;
        Ok((unfolder.builder.finish()?, unfolder.moves))
    }

    fn add(&mut self, game: &G, depth: usize, ply: usize) -> Result<(), Error> {
        NODES.check(self.moves.len())?;
        PLIES.check(ply)?;
        let turn = self.company.turn(game)?;
        let worth = self.worth(game, turn)?;
        if turn == Turn::Over || depth == 0 {
            return self.builder.worth(&worth);
        }
        let role = match turn {
            Turn::Seat(seat) if !self.company.has_one_value => Role::Player(seat as u8 + 1),
            Turn::Seat(seat) if seat == self.max => Role::Max,
            Turn::Seat(_) => Role::Min,
            _ => Role::Chance,
        };
        self.builder.role(role).open_with(Some(&worth))?;
        for (mv, probability) in branches(game, turn, ply)? {
            if let Some(probability) = probability {
                self.builder.probability(probability)?;
            }
            self.moves.push(plain(&(self.move_name)(game, &mv)).into_owned());
            self.add(&after_move(game, mv), depth - usize::from(turn != Turn::Chance), ply + 1)?;
        }
        self.builder.close()
    }

    fn worth(&self, game: &G, turn: Turn) -> Result<Worth, Error> {
        let [least, most] = self.company.range;
        let of = |seat| match turn {
            Turn::Over => Number::try_from(self.company.payoff(game, seat)?),
            _ => Number::try_from(game.seat_estimate(seat).clamp(least, most)),
        };
        Ok(if self.company.has_one_value {
            Worth::Number(of(self.max)?)
        } else {
            Worth::Payoffs((0..self.company.seats).map(of).collect::<Result<_, _>>()?)
        })
    }
}

type Branch<G> = (<G as Game>::Move, Option<Number>);

/// The moves that can be made, each with its probability if it is chance's.
fn branches<G: Game>(game: &G, turn: Turn, ply: usize) -> Result<Vec<Branch<G>>, Error> {
    let moves = legal_moves(game);
    if moves.is_empty() {
        return Err(no_moves(ply).into());
    } else if turn != Turn::Chance {
        return Ok(moves.into_iter().map(|mv| (mv, None)).collect());
    }
    let weights: Vec<_> = moves.iter().map(|mv| game.chance_weight(mv)).collect();
    total_weight(weights.iter().copied())?;
    let exact = weights.iter().map(|&weight| Number::try_from(weight).map(Number::as_meant));
    let weights = exact.collect::<Result<Vec<_>, _>>()?;
    let total = weights.iter().fold(Number::ZERO, |sum, &weight| sum.plus(weight));
    let possible = moves.into_iter().zip(weights).filter(|(_, weight)| *weight > Number::ZERO);
    Ok(possible.map(|(mv, weight)| (mv, Some(weight.over(total)))).collect())
}
