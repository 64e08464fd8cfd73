//! Depth-first proof-number search (Nagai 2002), with the 1+ε trick (Pawlewicz and Lew 2007): a
//! rival for the solver, in games that never repeat.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;
use secateur::{Game, MoveList, Score};

/// The ways to tune it.
#[derive(Clone, Copy)]
pub struct Settings {
    /// How far past its nearest rival a move is followed, as a share.
    pub epsilon: f32,
    /// Whether a new position is taken to be as hard to refute as it has moves.
    pub counts_replies: bool,
    /// Whether a sum is its largest term and one for each other (Ueda et al. 2008), so that a
    /// position which many lines share is not counted for each.
    pub is_weak: bool,
}

/// How many more positions it seems to take to prove that the mover succeeds, and that it fails.
#[derive(Clone, Copy, Default)]
struct Numbers {
    proof: f32,
    disproof: f32,
}

const NEVER: f32 = 1e30;
const PROVED: Numbers = Numbers { proof: 0., disproof: NEVER };

impl Numbers {
    fn seen(self, turns: bool) -> Self {
        if turns { Self { proof: self.disproof, disproof: self.proof } } else { self }
    }
}

#[derive(Clone, Copy, Default)]
struct Slot {
    tag: u64,
    numbers: Numbers,
    work: u64,
}

struct Child<G> {
    game: G,
    tag: u64,
    turns: bool,
    /// As its parent sees them.
    numbers: Numbers,
}

pub struct ProofNumbers<G: Game> {
    settings: Settings,
    table: Vec<[Slot; 4]>,
    moves: MoveList<G::Move>,
    children: Vec<Child<G>>,
    pub nodes: u64,
    most_nodes: u64,
}

impl<G: Game + Hash> ProofNumbers<G> {
    pub fn new(settings: Settings, mib: usize, most_nodes: u64) -> Self {
        let table = vec![[Slot::default(); 4]; (mib << 20) / size_of::<[Slot; 4]>()];
        Self { settings, table, moves: MoveList::new(), children: Vec::new(), nodes: 0, most_nodes }
    }

    /// The result for the mover, unless the nodes run out.
    pub fn winner(&mut self, game: &G) -> Option<&'static str> {
        for (result, must_win) in [("win", true), ("draw", false)] {
            let limits = Numbers { proof: NEVER, disproof: NEVER };
            let numbers = self.search(game, must_win, limits);
            if numbers.proof == 0. {
                return Some(result);
            }
            (numbers.disproof == 0.).then_some(())?;
        }
        Some("loss")
    }

    /// Follows the most promising move, again and again, until either number reaches its limit.
    fn search(&mut self, game: &G, must_win: bool, limits: Numbers) -> Numbers {
        let (first, nodes_before) = (self.children.len(), self.nodes);
        let is_won = self.expand(game, must_win);
        let numbers = loop {
            let (numbers, best, rival) = if is_won { break PROVED } else { self.sum_up(first) };
            if numbers.proof >= limits.proof
                || numbers.disproof >= limits.disproof
                || self.nodes >= self.most_nodes
            {
                break numbers;
            }
            let Child { game: ref child, turns, numbers: own, .. } = self.children[best];
            let below = Numbers {
                proof: limits.proof.min(rival * (1. + self.settings.epsilon) + 1.),
                // Rounding must not leave a limit that is reached already.
                disproof: (limits.disproof - numbers.disproof + own.disproof)
                    .max(own.disproof.next_up()),
            };
            let found = self.search(&child.clone(), must_win != turns, below.seen(turns));
            self.children[best].numbers = found.seen(turns);
        };
        self.children.truncate(first);
        self.store(tag(game, must_win), numbers, self.nodes - nodes_before);
        numbers
    }

    /// Adds the children in which the game goes on, unless a move succeeds at once.
    fn expand(&mut self, game: &G, must_win: bool) -> bool {
        let (first, mover) = (self.children.len(), game.to_move());
        for (mv, _) in self.moves.fill(|out| game.moves(out)) {
            let mut child = game.clone();
            child.play(mv);
            self.nodes += 1;
            match child.outcome().map(|outcome| Score::of(outcome, mover)) {
                Some(score) if score > Score::DRAW || score == Score::DRAW && !must_win => {
                    return true;
                }
                Some(_) => {}
                None => {
                    let turns = child.to_move() != mover;
                    let tag = tag(&child, must_win != turns);
                    self.children.push(Child { game: child, tag, turns, numbers: PROVED });
                }
            }
        }
        for at in first..self.children.len() {
            let Child { game: ref child, tag, turns, .. } = self.children[at];
            let known = self.table[self.bucket(tag)].iter().find(|slot| slot.tag == tag);
            let numbers = match known {
                Some(slot) => slot.numbers,
                None if self.settings.counts_replies => {
                    let replies = self.moves.fill(|out| child.moves(out)).count();
                    Numbers { proof: 1., disproof: replies as f32 }
                }
                None => Numbers { proof: 1., disproof: 1. },
            };
            self.children[at].numbers = numbers.seen(turns);
        }
        false
    }

    /// A node's numbers, its most promising child, and the proof number of the next.
    fn sum_up(&self, first: usize) -> (Numbers, usize, f32) {
        let (mut best, mut proof, mut rival) = (first, NEVER, NEVER);
        let (mut sum, mut most, mut open) = (0., 0_f32, 0_f32);
        for (at, Child { numbers, .. }) in self.children.iter().enumerate().skip(first) {
            rival = rival.min(numbers.proof.max(proof));
            if numbers.proof < proof {
                (best, proof) = (at, numbers.proof);
            }
            (sum, most) = (sum + numbers.disproof, most.max(numbers.disproof));
            open += f32::from(numbers.disproof > 0.);
        }
        let disproof = if self.settings.is_weak { most + (open - 1.).max(0.) } else { sum };
        (Numbers { proof, disproof: disproof.min(NEVER) }, best, rival)
    }

    /// In place of the slot that took the least work.
    fn store(&mut self, tag: u64, numbers: Numbers, work: u64) {
        let bucket = self.bucket(tag);
        let slots = self.table[bucket].iter_mut();
        if let Some(slot) = slots.min_by_key(|slot| (slot.tag != tag, slot.work)) {
            let work = work + if slot.tag == tag { slot.work } else { 0 };
            *slot = Slot { tag, numbers, work };
        }
    }

    fn bucket(&self, tag: u64) -> usize {
        ((u128::from(tag) * self.table.len() as u128) >> 64) as usize
    }
}

fn tag(game: &impl Hash, must_win: bool) -> u64 {
    FixedState::default().hash_one((game, must_win))
}
