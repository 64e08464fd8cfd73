//! The network in floating point, and one step of gradient descent.

use fastrand::Rng;
use secateur::{Game, Player};
use secateur_games::Kalah;

use crate::network::{INPUTS, SEED, UNITS, View};

/// The weights, in seeds.
pub struct Model(Vec<[f32; UNITS]>);

/// A position, and the rule that it is played under.
#[derive(Clone, Copy)]
pub struct Position {
    pub game: Kalah,
    pub captures_empty: bool,
}

impl Position {
    fn inputs(&self, visit: impl FnMut(usize)) {
        let (mover, mut rows, mut width) = (self.game.to_move(), [[0; 16]; 2], 0);
        for (row, player) in rows.iter_mut().zip([mover, mover.opponent()]) {
            width = row.iter_mut().zip(self.game.pits(player)).map(|(to, from)| *to = from).count();
        }
        let (own, other) = (&rows[0][..width], &rows[1][..width]);
        View { own, other, captures_empty: self.captures_empty }.inputs(visit);
    }

    fn lead(&self, player: Player) -> f32 {
        f32::from(self.game.store(player)) - f32::from(self.game.store(player.opponent()))
    }
}

impl Model {
    pub fn new(random: &mut Rng) -> Self {
        Self((0..INPUTS).map(|_| std::array::from_fn(|_| (random.f32() - 0.5) / 4.0)).collect())
    }

    pub fn bytes(&self) -> Vec<u8> {
        let bytes = |weight: &f32| ((weight * SEED as f32).round() as i16).to_le_bytes();
        self.0.as_flattened().iter().flat_map(bytes).collect()
    }

    /// The final margin that `player` can expect.
    pub fn margin(&self, position: &Position, player: Player) -> f32 {
        let over = position.game.outcome().is_some();
        let to_come = if over { 0.0 } else { output(&self.sums(position)) };
        position.lead(player) + if player == position.game.to_move() { to_come } else { -to_come }
    }

    /// Moves the mover's expected margin towards `margin`, and returns how far off it was.
    pub fn learn(&mut self, position: &Position, margin: f32, rate: f32) -> f32 {
        let sums = self.sums(position);
        let error = margin - position.lead(position.game.to_move()) - output(&sums);
        let steps: [f32; UNITS] = std::array::from_fn(|unit| {
            let sign = if unit < UNITS / 2 { 1.0 } else { -1.0 };
            if sums[unit] > 0.0 { sign * rate * error } else { 0.0 }
        });
        position.inputs(|input| add(&mut self.0[input], &steps));
        error
    }

    fn sums(&self, position: &Position) -> [f32; UNITS] {
        let mut sums = [0.0; UNITS];
        position.inputs(|input| add(&mut sums, &self.0[input]));
        sums
    }
}

fn add(sums: &mut [f32; UNITS], terms: &[f32; UNITS]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term;
    }
}

fn output(sums: &[f32; UNITS]) -> f32 {
    let (pros, cons) = sums.split_at(UNITS / 2);
    pros.iter().zip(cons).map(|(pro, con)| pro.max(0.0) - con.max(0.0)).sum()
}
