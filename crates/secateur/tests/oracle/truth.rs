//! Retrograde analysis of random rules. Nothing here comes from the library.

use std::collections::HashMap;

use crate::rules::{End, Position, Rules, State};

/// Beyond every margin.
pub const PLAIN_WIN: i32 = 1_000_000;

/// The result of best play for the side to move. A better one compares as greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Worth {
    pub margin: i32,
    /// The plies to the end, negative for the winner, who hurries. Zero in a draw.
    delay: i32,
}

impl Worth {
    pub fn new(margin: i32, plies: u32) -> Self {
        Self { margin, delay: -margin.signum() * plies as i32 }
    }

    pub fn of(end: End) -> Self {
        match end {
            End::Won => Self::new(PLAIN_WIN, 0),
            End::Lost => Self::new(-PLAIN_WIN, 0),
            End::Margin(margin) => Self::new(margin, 0),
        }
    }

    pub fn plies(self) -> u32 {
        self.delay.unsigned_abs()
    }

    /// As the solver has it, which does not count the plies to a margin.
    pub fn scored(self) -> Self {
        if self.margin.abs() == PLAIN_WIN { self } else { Self::new(self.margin, 0) }
    }

    fn a_ply_earlier(self, turns: bool) -> Self {
        Self::new(if turns { -self.margin } else { self.margin }, self.plies() + 1)
    }
}

/// Every state that can be reached from the start, and its moves.
pub struct Atlas {
    states: Vec<State>,
    numbers: HashMap<State, usize>,
    ends: Vec<Option<End>>,
    children: Vec<Vec<usize>>,
    drawn_at: usize,
}

impl Atlas {
    pub fn of(rules: &Rules) -> Self {
        let (mut states, mut numbers) =
            (vec![State::default()], HashMap::from([(State::default(), 0)]));
        let (mut ends, mut children) = (Vec::new(), Vec::new());
        while let Some(&state) = states.get(children.len()) {
            let moves = if rules.end(state).is_some() { 0 } else { rules.moves(state) };
            let number = |mv| {
                *numbers.entry(rules.after(state, mv)).or_insert_with_key(|child| {
                    states.push(*child);
                    states.len() - 1
                })
            };
            children.push((0..moves).map(number).collect());
            ends.push(rules.end(state));
        }
        Self { states, numbers, ends, children, drawn_at: rules.drawn_at }
    }

    /// Whether coming to `position` after these have occurred draws the game.
    pub fn is_drawn(&self, occurred: &[State], position: Position) -> bool {
        occurred.iter().filter(|each| each.position == position).count() + 1 >= self.drawn_at
    }

    /// Works back from the ends, a ply further each round, until nothing changes. What is not
    /// decided by then goes on for ever.
    pub fn analyse(&self, occurred: &[State]) -> Truth<'_> {
        let mut worths: Vec<_> =
            self.ends.iter().map(|end| end.map_or(Worth::default(), Worth::of)).collect();
        let is_open = |at: &usize| {
            self.ends[*at].is_none() && !self.is_drawn(occurred, self.states[*at].position)
        };
        let open: Vec<_> = (0..self.states.len()).rev().filter(is_open).collect();
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for &at in &open {
                let best = self.moves(at, &worths).max().unwrap();
                has_changed |= std::mem::replace(&mut worths[at], best) != best;
            }
        }
        Truth { atlas: self, worths }
    }

    fn moves(&self, at: usize, worths: &[Worth]) -> impl Iterator<Item = Worth> {
        let side = |at: usize| self.states[at].position.second_to_move;
        self.children[at]
            .iter()
            .map(move |&child| worths[child].a_ply_earlier(side(child) != side(at)))
    }
}

/// What each state is worth after some past.
pub struct Truth<'a> {
    atlas: &'a Atlas,
    worths: Vec<Worth>,
}

impl Truth<'_> {
    /// What every state is worth.
    pub fn all(&self) -> impl Iterator<Item = (State, Worth)> {
        self.atlas.states.iter().copied().zip(self.worths.iter().copied())
    }

    /// What each move gets.
    pub fn moves(&self, state: State) -> Vec<Worth> {
        self.atlas.moves(self.atlas.numbers[&state], &self.worths).collect()
    }

    /// The same for every state.
    pub fn all_moves(&self) -> HashMap<State, Vec<Worth>> {
        self.atlas.states.iter().map(|state| (*state, self.moves(*state))).collect()
    }
}
