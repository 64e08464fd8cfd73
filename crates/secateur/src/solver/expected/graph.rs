//! Every position that can be reached, with its moves.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::Watch;
use crate::game::company::{Company, Turn, total_weight};
use crate::repetition::tag_of_turn;
use crate::retrograde::{Link, Register};
use crate::{Error, Game, Key, MoveList, after_move};

/// What a node takes beside its links: its record, and its name and later its value and its order.
const NODE_BYTES: usize = 8 + 24;

/// What happens in a position.
#[derive(Clone, Copy)]
pub(super) enum Kind<'a> {
    /// This seat chooses.
    Choice(usize),
    /// Chance does, with these probabilities.
    Chance(&'a [f64]),
    /// The game is over. Where one value serves all, this is the first seat's.
    End(&'a [f64]),
    /// Its moves have not been looked at.
    Unknown,
}

/// Where one value serves all, a position's is that of its seat to move, and a link that
/// [turns](Link::turns) leads to the other's.
#[derive(Default)]
pub(super) struct Graph {
    /// For each position that has been looked at, where its links end, and its kind: below four
    /// times a seat or a place among the lists, 0 for a choice, 1 for chance and 2 for an end.
    records: Vec<[u32; 2]>,
    links: Vec<u32>,
    /// The different lists of probabilities and of payoffs.
    lists: Vec<Vec<f64>>,
    count: usize,
    /// Whether the memory has run out.
    pub(super) is_full: bool,
}

impl Graph {
    pub(super) fn len(&self) -> usize {
        self.count
    }

    #[inline]
    pub(super) fn kind(&self, node: usize) -> Kind<'_> {
        match self.records.get(node).map(|[_, kind]| (*kind as usize / 4, kind % 4)) {
            Some((seat, 0)) => Kind::Choice(seat),
            Some((list, 1)) => Kind::Chance(&self.lists[list]),
            Some((list, _)) => Kind::End(&self.lists[list]),
            None => Kind::Unknown,
        }
    }

    #[inline]
    pub(super) fn links(&self, node: usize) -> impl Iterator<Item = Link> + Clone {
        self.words(node).iter().copied().map(Link)
    }

    pub(super) fn child(&self, node: usize, nth: usize) -> Option<usize> {
        self.words(node).get(nth).map(|&link| Link(link).to())
    }

    #[inline]
    fn words(&self, node: usize) -> &[u32] {
        let Some(&[end, _]) = self.records.get(node) else { return &[] };
        let start = node.checked_sub(1).map_or(0, |before| self.records[before][0]);
        &self.links[start as usize..end as usize]
    }

    pub(super) fn is_whole(&self) -> bool {
        self.records.len() == self.count
    }

    pub(super) fn is_win_or_loss(&self) -> bool {
        let is_plain = |node| match self.kind(node) {
            Kind::End(payoffs) => (payoffs[0].abs() - 1.0).abs() < f64::EPSILON,
            _ => true,
        };
        self.is_whole() && (0..self.count).all(is_plain)
    }

    /// Breadth first, for as long as the budget and so many `bytes` last.
    #[inline(never)]
    pub(super) fn explore<G: Game>(
        root: &G,
        company: &Company,
        bytes: usize,
        watch: &mut Watch<'_, '_>,
    ) -> Result<Self, Error> {
        let mut builder = Builder::new();
        let (mut waiting, mut list) = (VecDeque::from([root.clone()]), MoveList::new());
        builder.number(name(root, company, company.turn(root)?)?);
        while let Some(game) = waiting.pop_front().filter(|_| watch.may_enter()) {
            let (turn, seat) = (company.turn(&game)?, game.seat_to_move());
            if turn == Turn::Over {
                builder.close(2, &company.payoffs(&game)?);
                continue;
            }
            let mut weights = std::mem::take(&mut builder.weights);
            weights.clear();
            for (mv, _) in list.fill(|out| game.moves(out)) {
                let weight = if turn == Turn::Chance { game.chance_weight(&mv) } else { 1.0 };
                if weight == 0.0 {
                    continue;
                }
                weights.push(weight);
                let child = after_move(&game, mv);
                let next = company.turn(&child)?;
                let turns = seat != if next == Turn::Over { 0 } else { child.seat_to_move() };
                let (number, is_new) = builder.number(name(&child, company, next)?);
                builder.graph.links.push(Link::new(number, turns).0);
                waiting.extend(is_new.then_some(child));
            }
            builder.close_open(turn, weights)?;
            if builder.bytes() + waiting.len() * size_of::<G>() > bytes || builder.is_huge() {
                builder.graph.is_full = !waiting.is_empty();
                break;
            }
        }
        Ok(builder.graph)
    }
}

/// All ends with the same payoffs are one. Where one value serves all, so are the positions that
/// are [the same game](Key::symmetric) for their side to move.
fn name<G: Game>(game: &G, company: &Company, turn: Turn) -> Result<Option<u64>, Error> {
    if turn == Turn::Over {
        let payoffs: Vec<_> = company.payoffs(game)?.into_iter().map(f64::to_bits).collect();
        return Ok(Some(Key::hash(&("end", payoffs)).own.tag));
    }
    Ok(game.key().map(|key| match key.shared.filter(|_| company.has_one_value) {
        Some(shared) => tag_of_turn(shared, key.banked, company.seats, turn == Turn::Chance),
        None => tag_of_turn(key.own, key.banked, game.seat_to_move(), turn == Turn::Chance),
    }))
}

struct Builder {
    graph: Graph,
    register: Register<u64>,
    /// The place of each list, by its hash.
    places: HashMap<u64, u32>,
    list_bytes: usize,
    weights: Vec<f64>,
}

impl Builder {
    fn new() -> Self {
        let (graph, places, weights) = Default::default();
        Self { graph, register: Register::of(Vec::new()), places, list_bytes: 0, weights }
    }

    /// A position's number, and whether it is new. Without a name, it always is.
    fn number(&mut self, name: Option<u64>) -> (usize, bool) {
        let name = name.unwrap_or_else(|| Key::exact(self.graph.count as u128).own.tag);
        let (number, is_new) = self.register.add(name);
        self.graph.count += usize::from(is_new);
        (number, is_new)
    }

    /// Ends the record of a position whose moves have these `weights`.
    fn close_open(&mut self, turn: Turn, mut weights: Vec<f64>) -> Result<(), Error> {
        match turn {
            Turn::Seat(_) if weights.is_empty() => return Err(self.no_moves()),
            Turn::Seat(seat) => self.record(4 * seat as u32),
            _ => {
                let total = total_weight(weights.iter().copied())?;
                for weight in &mut weights {
                    *weight /= total;
                }
                self.close(1, &weights);
            }
        }
        self.weights = weights;
        Ok(())
    }

    fn close(&mut self, kind: u32, list: &[f64]) {
        let mix = |hash: u64, number: &f64| {
            Key::exact(u128::from(hash) << 64 | u128::from(number.to_bits())).own.tag
        };
        let (hash, lists) = (list.iter().fold(1, mix), &mut self.graph.lists);
        let place = self.places.entry(hash).or_insert(u32::MAX);
        if lists.get(*place as usize).is_none_or(|known| known != list) {
            *place = lists.len() as u32;
            lists.push(list.to_vec());
            self.list_bytes += 64 + size_of_val(list);
        }
        let place = *place;
        self.record(4 * place + kind);
    }

    fn record(&mut self, kind: u32) {
        self.graph.records.push([self.graph.links.len() as u32, kind]);
    }

    fn bytes(&self) -> usize {
        NODE_BYTES * self.graph.count + size_of_val(&self.graph.links[..]) + self.list_bytes
    }

    /// Whether its numbers are about to outgrow their words.
    fn is_huge(&self) -> bool {
        self.graph.links.len() > 1 << 31 || self.graph.count > 1 << 29
    }

    /// The position at hand lies as far from the root as its first parent does, and one more.
    #[cold]
    fn no_moves(&self) -> Error {
        let graph = &self.graph;
        let parent = |&node: &usize| {
            (0..node).find(|&parent| graph.links(parent).any(|link| link.to() == node))
        };
        let ply = std::iter::successors(Some(graph.records.len()), parent).count() - 1;
        Error::NoMoves { ply }
    }
}
