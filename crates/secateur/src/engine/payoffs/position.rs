//! A game as these searches see it: the part of them that is compiled for each game.

use super::Party;
use crate::experience::{Bookmark, Lexicon, Register};
use crate::game::Ranked;
use crate::game::company::Turn;
use crate::judge::{Counsel, Seer};
use crate::repetition::tag_of_turn;
use crate::{Error, Game, Moves, stack};

/// A move, as it was listed.
#[derive(Clone, Copy)]
pub(super) struct Listed {
    pub(super) place: u32,
    /// What it shares with like moves in other positions.
    pub(super) name: u16,
    /// Its weight if it is chance's, and else the rank that the game gives it.
    pub(super) weight: f64,
}

/// A position, whose moves are known by their places in its list.
pub(super) trait Position {
    fn turn(&self) -> Result<Turn, Error>;
    fn tag(&self, turn: Turn) -> Option<u64>;
    fn payoff(&self, seat: usize) -> Result<f64, Error>;
    fn estimate(&mut self, seat: usize) -> f64;
    /// Adds the moves to `out`.
    fn list(&mut self, turn: Turn, register: &mut Register, out: &mut Vec<Listed>);
    fn visit(&mut self, place: u32, visit: &mut dyn FnMut(&mut dyn Position));
}

impl dyn Position + '_ {
    /// Calls `visit` on the position after a listed move.
    pub(super) fn after<R>(&mut self, place: u32, visit: impl FnOnce(&mut dyn Position) -> R) -> R {
        let (mut visit, mut result) = (Some(visit), None);
        self.visit(place, &mut |child| result = visit.take().map(|visit| visit(child)));
        result.expect("a move is visited once")
    }
}

/// What the positions of one thread share.
pub(super) struct Kit<'a, G: Game> {
    party: &'a Party,
    seer: Option<Seer<'a, G>>,
    /// The lists of the positions on the path.
    moves: Vec<Ranked<G::Move>>,
    /// One for each seat, and the last for chance.
    lexicons: Vec<Lexicon<G::Move>>,
}

impl<'a, G: Game> Kit<'a, G> {
    pub(super) fn new(party: &'a Party, counsel: Option<&'a Counsel<G>>, root: &[G::Move]) -> Self {
        Self {
            party,
            seer: counsel.map(Counsel::seer),
            moves: root.iter().map(|mv| Ranked { mv: mv.clone(), rank: 0 }).collect(),
            lexicons: (0..=party.company.seats).map(|_| Lexicon::new()).collect(),
        }
    }
}

pub(super) struct Seated<'a, 'k, G: Game> {
    game: &'a mut G,
    kit: &'a mut Kit<'k, G>,
    /// Where its list begins.
    first: usize,
    ply: u32,
}

impl<'a, 'k, G: Game> Seated<'a, 'k, G> {
    /// Its moves are those that the kit was made with.
    pub(super) fn root(game: &'a mut G, kit: &'a mut Kit<'k, G>) -> Self {
        Self { game, kit, first: 0, ply: 0 }
    }
}

impl<G: Game> Position for Seated<'_, '_, G> {
    fn turn(&self) -> Result<Turn, Error> {
        if self.ply >= stack::max_ply::<G>() {
            return Err(Error::Endless { plies: self.ply as usize });
        }
        self.kit.party.company.turn(self.game)
    }

    fn tag(&self, turn: Turn) -> Option<u64> {
        let key = self.game.key()?;
        Some(tag_of_turn(key.own, key.banked, self.game.seat_to_move(), turn == Turn::Chance))
    }

    fn payoff(&self, seat: usize) -> Result<f64, Error> {
        self.kit.party.company.payoff(self.game, seat)
    }

    fn estimate(&mut self, seat: usize) -> f64 {
        match &mut self.kit.seer {
            Some(seer) => seer(self.game, seat),
            None => self.game.seat_estimate(seat),
        }
    }

    fn list(&mut self, turn: Turn, register: &mut Register, out: &mut Vec<Listed>) {
        let (game, Kit { moves, lexicons, party, .. }) = (&*self.game, &mut *self.kit);
        if self.ply > 0 {
            moves.truncate(self.first);
            game.moves(&mut Moves::onto(moves));
        }
        let seat = if let Turn::Seat(seat) = turn { seat } else { party.company.seats };
        let (lexicon, mut bookmark) = (&mut lexicons[seat], Bookmark::default());
        out.extend((0..).zip(&moves[self.first..]).map(|(place, Ranked { mv, rank })| Listed {
            place,
            name: lexicon.index(register, game, mv, &mut bookmark),
            weight: if turn == Turn::Chance { game.chance_weight(mv) } else { f64::from(*rank) },
        }));
    }

    fn visit(&mut self, place: u32, visit: &mut dyn FnMut(&mut dyn Position)) {
        let (kit, ply) = (&mut *self.kit, self.ply + 1);
        let (mv, first) = (kit.moves[self.first + place as usize].mv.clone(), kit.moves.len());
        self.game.with_move(mv, |game| {
            let child = &mut Seated { game, kit, first, ply };
            if stack::is_checkpoint::<G>(ply - 1, ply) {
                stack::with_room::<G, _>(|| visit(child));
            } else {
                visit(child);
            }
        });
        self.kit.moves.truncate(first);
    }
}
