//! Kalah, on any sensible board and with either capture rule.

mod board;
mod endings;
#[cfg(feature = "fitting")]
#[doc(hidden)]
pub mod fitting;
mod knowledge;
mod network;
mod notation;
mod row;

use secateur::{Game, Key, Moves, Node, Outcome, Player, Probe, Properties, Pruning};

pub use endings::Endings;
use row::Row;

/// A position of Kalah. A move is one of the mover's pits, counted from 0 in the order of sowing.
///
/// Sowing includes the mover's store and skips the opponent's. A last seed in the store gives
/// another move; a last seed in an empty pit of the mover's [captures](Capture). When either row is
/// empty, the other's seeds go to its owner, and the margin is the difference between the stores.
///
/// ```
/// use secateur::{Game, Player};
/// use secateur_games::Kalah;
///
/// let mut game = Kalah::new(6, 4)?;
/// game.play(2); // Four seeds from the third pit end in the store.
/// assert_eq!(game.store(Player::FIRST), 1);
/// assert_eq!(game.to_move(), Player::FIRST);
/// # Ok::<(), secateur_games::kalah::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kalah {
    /// The mover's row, then the opponent's.
    rows: [Row; 2],
    /// The mover's store less the opponent's.
    lead: i16,
    /// The seeds on the whole board, stores included.
    seeds: u8,
    pits: u8,
    capture: Capture,
    to_move: Player,
}

/// When a last seed in an empty pit of the mover's goes to the store with those opposite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Capture {
    /// Even if the opposite pit is empty.
    #[default]
    Always,
    /// Only if the opposite pit holds seeds.
    NotEmpty,
}

impl Capture {
    #[inline(always)]
    fn allows(self, opposite_seeds: u8) -> bool {
        self == Self::Always || opposite_seeds > 0
    }
}

/// A board that Kalah cannot be played on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct SizeError(Misfit);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Misfit {
    #[error("Kalah has 1 to {most} pits a side, not {0}", most = Row::PITS)]
    Pits(usize),
    #[error("this Kalah board takes 1 to {most} seeds a pit (255 in all at most), not {seeds}")]
    Seeds { seeds: usize, most: usize },
}

impl Kalah {
    /// The start, with `pits` pits a side and `seeds` seeds in each.
    ///
    /// # Errors
    /// Unless there are 1 to 16 pits a side, none empty, and at most 255 seeds in all.
    pub fn new(pits: usize, seeds: usize) -> Result<Self, SizeError> {
        if !(1..=Row::PITS).contains(&pits) {
            return Err(SizeError(Misfit::Pits(pits)));
        }
        let most = usize::from(u8::MAX) / (2 * pits);
        if !(1..=most).contains(&seeds) {
            return Err(SizeError(Misfit::Seeds { seeds, most }));
        }
        Ok(Self::start(pits as u8, seeds as u8))
    }

    fn start(pits: u8, seeds: u8) -> Self {
        Self {
            rows: [Row::filled(pits.into(), seeds); 2],
            lead: 0,
            seeds: 2 * pits * seeds,
            pits,
            capture: Capture::Always,
            to_move: Player::FIRST,
        }
    }

    /// The same position under another capture rule.
    #[must_use]
    pub fn with_capture(self, capture: Capture) -> Self {
        Self { capture, ..self }
    }

    /// The seeds in each of a player's pits, in the order of sowing.
    pub fn pits(&self, player: Player) -> impl DoubleEndedIterator<Item = u8> + use<> {
        let row = self.rows[usize::from(player != self.to_move)];
        (0..self.width()).map(move |pit| row.seeds(pit))
    }

    /// The seeds in a player's store.
    pub fn store(&self, player: Player) -> u8 {
        let lead = if player == self.to_move { self.lead } else { -self.lead };
        (i16::from(self.seeds - self.in_play()).midpoint(lead)) as u8
    }

    #[inline(always)]
    fn width(&self) -> usize {
        self.pits.into()
    }

    /// The seeds that are in neither store.
    #[inline(always)]
    fn in_play(&self) -> u8 {
        self.rows[0].total() + self.rows[1].total()
    }

    /// Sows a pit. Returns where the last seed falls, counting from the mover's first pit through
    /// the store and the opponent's pits.
    #[inline(always)]
    fn sow(&mut self, pit: usize) -> usize {
        let (width, [own, other]) = (self.width(), &mut self.rows);
        let (mut first, mut last) = (pit + 1, pit + usize::from(own.take(pit)));
        loop {
            own.sow(first, width.min(last + 1));
            self.lead += i16::from(last >= width);
            other.sow(0, width.min(last.saturating_sub(width)));
            if last <= 2 * width {
                return last;
            }
            (first, last) = (0, last - (2 * width + 1));
        }
    }

    /// Captures, if the rule allows it, after a last seed that fell into this pit of the mover's.
    #[inline(always)]
    fn capture_from(&mut self, pit: usize) {
        let (opposite, [own, other]) = (self.width() - 1 - pit, &mut self.rows);
        if own.seeds(pit) == 1 && self.capture.allows(other.seeds(opposite)) {
            self.lead += i16::from(own.take(pit) + other.take(opposite));
        }
    }
}

impl Default for Kalah {
    /// Six pits a side with four seeds in each.
    fn default() -> Self {
        Self::start(6, 4)
    }
}

impl Game for Kalah {
    type Move = u8;

    #[inline(always)]
    fn to_move(&self) -> Player {
        self.to_move
    }

    #[inline(always)]
    fn moves(&self, out: &mut Moves<'_, u8>) {
        out.extend((0..self.pits).filter(|&pit| self.rows[0].seeds(pit.into()) > 0));
    }

    #[inline(always)]
    fn play(&mut self, pit: u8) {
        let last = self.sow(pit.into());
        if last < self.width() {
            self.capture_from(last);
        }
        let [own, other] = self.rows;
        if own == Row::EMPTY || other == Row::EMPTY {
            self.lead += i16::from(own.total()) - i16::from(other.total());
            self.rows = [Row::EMPTY; 2];
        }
        if last != self.width() {
            self.rows = [self.rows[1], self.rows[0]];
            self.lead = -self.lead;
            self.to_move = self.to_move.opponent();
        }
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        (self.rows[0] == Row::EMPTY).then(|| Outcome::margin(self.to_move, self.lead.into()))
    }

    #[inline(always)]
    fn evaluate(&self) -> i32 {
        self.estimate()
    }

    #[inline(always)]
    fn key(&self) -> Option<Key> {
        let [own, other] = self.rows;
        let key = if self.pits <= 6 && self.seeds < 128 {
            Key::exact(u128::from(own.packed()) << 42 | u128::from(other.packed()))
        } else {
            Key::hash(&self.rows)
        };
        Some(key.banked(self.lead))
    }

    #[inline(always)]
    fn probe(&self, node: &Node) -> Probe<u8> {
        match self.outcome() {
            Some(outcome) => Probe::over(outcome, self.to_move),
            None => self.bounds(node.target()),
        }
    }

    #[inline(always)]
    fn search_moves(&self, node: &Node, out: &mut Moves<'_, u8>) {
        if node.target().is_some() {
            self.proving_moves(out);
        } else {
            self.ranked_moves(out);
        }
    }

    #[inline(always)]
    fn rank(&self, _: &Node) -> i32 {
        self.brevity()
    }

    #[inline(always)]
    fn scouting(&self) -> u32 {
        self.scouting_depth()
    }

    #[inline(always)]
    fn move_index(&self, pit: &u8) -> Option<usize> {
        Some((*pit).into())
    }

    fn pruning(&self) -> Pruning {
        Pruning::new().futility(250).reverse_futility(150)
    }

    #[inline(always)]
    fn properties(&self) -> Properties {
        let variant = u64::from(self.pits) << 16 | u64::from(self.seeds) << 8 | self.capture as u64;
        Properties::new()
            .margins_up_to(self.seeds.into())
            .never_repeats()
            .well_ordered()
            .evaluation_per_point(network::SEED as u32)
            .variant(variant)
    }
}
