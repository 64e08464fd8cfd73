//! Random games with chance and any number of players, and their values by the plainest means.

use std::sync::Arc;

use fastrand::Rng;
use secateur::{Game, Key, Moves, Outcome, Player, Properties};

#[derive(Clone, Debug)]
pub struct Spot {
    pub seat: usize,
    pub is_chance: bool,
    /// Where each move leads, and its weight. There are none at the end.
    pub moves: Vec<(usize, f64)>,
    /// Each seat's payoff, or its estimate.
    pub worths: Vec<f64>,
}

#[derive(Clone, Debug)]
pub struct Web {
    pub spots: Arc<Vec<Spot>>,
    pub at: usize,
    pub properties: Properties,
    pub has_key: bool,
    pub teams: Vec<usize>,
}

/// `teams` is empty for two players of whom one gets what the other loses. Few kinds of payoff make
/// for ties, and for values at the ends of their range.
pub fn web(seed: u64, teams: &[usize], has_cycles: bool) -> Web {
    let random = &mut Rng::with_seed(seed);
    let (count, luck, kinds) =
        (random.usize(6..40), random.f64() * 0.7, [1, 2, 1000][random.usize(..3)]);
    let sides = if teams.is_empty() { &[0, 1] } else { teams };
    let spot = |at: usize| {
        let is_chance = random.f64() < luck;
        let width =
            if at + 3 >= count || at > 0 && random.u8(..10) == 0 { 0 } else { random.usize(1..5) };
        let mut moves: Vec<_> = (0..width)
            .map(|_| {
                let first = if has_cycles && random.bool() { at.saturating_sub(4) } else { at + 1 };
                (random.usize(first..count.min(at + 7)), f64::from(random.u8(..8)))
            })
            .collect();
        moves.iter_mut().take(1).for_each(|(_, weight)| *weight += 0.5);
        let mut worths: Vec<_> = sides
            .iter()
            .map(|_| 3.0 * f64::from(random.i32(-kinds..=kinds)) / f64::from(kinds))
            .collect();
        if teams.is_empty() {
            worths[1] = -worths[0];
        }
        let worths = sides.iter().map(|&team| worths[team]).collect();
        Spot { seat: random.usize(..sides.len()), is_chance, moves, worths }
    };
    let spots = Arc::new((0..count).map(spot).collect());
    let properties =
        if teams.is_empty() { Properties::new() } else { Properties::new().teams(teams) };
    let properties =
        if seed.is_multiple_of(3) { properties } else { properties.payoffs_between(-3.0, 3.0) };
    let has_key = has_cycles || !seed.is_multiple_of(5);
    Web { spots, at: 0, properties: properties.variant(seed), has_key, teams: sides.to_vec() }
}

impl Game for Web {
    type Move = usize;

    fn to_move(&self) -> Player {
        if self.spot().seat == 1 { Player::SECOND } else { Player::FIRST }
    }

    fn seat_to_move(&self) -> usize {
        self.spot().seat
    }

    fn chance_to_move(&self) -> bool {
        self.spot().is_chance
    }

    fn chance_weight(&self, mv: &usize) -> f64 {
        self.spot().moves[*mv].1
    }

    fn moves(&self, out: &mut Moves<'_, usize>) {
        out.extend(0..self.spot().moves.len());
    }

    fn play(&mut self, mv: usize) {
        self.at = self.spot().moves[mv].0;
    }

    fn outcome(&self) -> Option<Outcome> {
        self.spot().moves.is_empty().then_some(Outcome::DRAW)
    }

    fn seat_payoff(&self, seat: usize) -> f64 {
        self.spot().worths[seat]
    }

    fn seat_estimate(&self, seat: usize) -> f64 {
        self.spot().worths[seat]
    }

    fn key(&self) -> Option<Key> {
        self.has_key.then(|| Key::exact(self.at as u128))
    }

    fn properties(&self) -> Properties {
        self.properties
    }
}

impl Web {
    pub fn spot(&self) -> &Spot {
        &self.spots[self.at]
    }

    pub fn at(&self, at: usize) -> Self {
        Self { at, ..self.clone() }
    }

    /// The seat whose payoff a search gives.
    pub fn viewer(&self) -> usize {
        if self.chance_to_move() && self.outcome().is_none() { 0 } else { self.spot().seat }
    }

    /// Max^n, which is expectimax where one player loses what the other gets.
    pub fn maxn(&self, at: usize, depth: u32) -> Vec<f64> {
        let Spot { seat, is_chance, moves, worths } = &self.spots[at];
        if depth == 0 || moves.is_empty() {
            return worths.clone();
        }
        let children: Vec<_> =
            moves.iter().map(|(to, _)| self.maxn(*to, depth - u32::from(!is_chance))).collect();
        if *is_chance {
            return (0..worths.len())
                .map(|each| mean(moves, children.iter().map(|it| it[each])))
                .collect();
        }
        children
            .into_iter()
            .reduce(|best, next| if next[*seat] > best[*seat] + 1e-8 { next } else { best })
            .unwrap()
    }

    /// The payoff of `own` if its rivals play against it: all of them, or with `replies` one at a time.
    pub fn paranoid(&self, at: usize, depth: u32, own: usize, replies: Option<bool>) -> f64 {
        let Spot { seat, is_chance, moves, worths } = &self.spots[at];
        let after = |to: usize, replies| self.paranoid(to, depth - 1, own, replies);
        let places = moves.iter().map(|(to, _)| *to);
        if depth == 0 || moves.is_empty() {
            worths[own]
        } else if *is_chance {
            mean(moves, places.map(|to| self.paranoid(to, depth, own, replies)))
        } else if self.teams[*seat] == self.teams[own] {
            places.map(|to| after(to, replies.and(Some(true)))).fold(f64::MIN, f64::max)
        } else {
            let looks = |&to: &usize| self.spots[to].worths[*seat];
            let greedy = places.clone().rev().max_by(|a, b| looks(a).total_cmp(&looks(b))).unwrap();
            let others = places
                .filter(|_| replies != Some(false))
                .map(|to| after(to, replies.and(Some(false))));
            others.fold(after(greedy, replies), f64::min)
        }
    }

    /// The first seat's payoff in every position, by strategy iteration. Each ply costs a tiny part of
    /// it, so that endless play pays 0.
    pub fn with_cycles(&self) -> Vec<f64> {
        let mut chosen = vec![0; self.spots.len()];
        loop {
            let values = self.under(&chosen);
            let gain = |seat: usize| {
                let own = (0..chosen.len())
                    .filter(|&at| self.spots[at].seat == seat && !self.spots[at].is_chance);
                let mut moves =
                    own.flat_map(|at| (0..self.spots[at].moves.len()).map(move |mv| (at, mv)));
                let value =
                    |at: usize, mv: usize| [1.0, -1.0][seat] * values[self.spots[at].moves[mv].0];
                moves.find(|&(at, mv)| value(at, mv) > value(at, chosen[at]) + 1e-13)
            };
            let Some((at, mv)) = gain(1).or_else(|| gain(0)) else { return values };
            chosen[at] = mv;
        }
    }

    /// The values under these moves, by Gaussian elimination.
    fn under(&self, chosen: &[usize]) -> Vec<f64> {
        let count = chosen.len();
        let mut rows = vec![vec![0.0; count + 1]; count];
        for (at, Spot { is_chance, moves, worths, .. }) in self.spots.iter().enumerate() {
            (rows[at][at], rows[at][count]) = (1.0, if moves.is_empty() { worths[0] } else { 0.0 });
            let total: f64 = moves.iter().map(|(_, weight)| weight).sum();
            for (mv, &(to, weight)) in moves.iter().enumerate() {
                let chance = if *is_chance { weight / total } else { f64::from(mv == chosen[at]) };
                rows[at][to] -= (1.0 - 1e-9) * chance;
            }
        }
        for pivot in 0..count {
            let row: Vec<_> = rows[pivot].iter().map(|cell| cell / rows[pivot][pivot]).collect();
            for other in &mut rows {
                let factor = other[pivot];
                other.iter_mut().zip(&row).for_each(|(cell, part)| *cell -= factor * part);
            }
            rows[pivot] = row;
        }
        rows.into_iter().map(|row| row[count]).collect()
    }
}

fn mean(moves: &[(usize, f64)], values: impl Iterator<Item = f64>) -> f64 {
    let total: f64 = moves.iter().map(|(_, weight)| weight).sum();
    values.zip(moves).map(|(value, (_, weight))| value * weight / total).sum()
}
