//! Which positions a database holds, and how it knows them.

use std::fmt;
use std::hash::Hash;
use std::sync::Arc;

use secateur::internal::{Diagram, Scale, read_board, type_label, variant};
use secateur::{Board, Game, Numbered, Score};

use crate::error::{Result, unfit};
use crate::header::{Header, Kind};
use crate::names::{Mirrors, name_of};
use crate::numbered::{Ledger, Numbers, Set};
use crate::rules;

/// Which positions a database holds, and how it tells them apart. Opening a file takes the same
/// as building it did.
///
/// A file never holds a [key](Game::key), whose mixing may change.
pub struct Positions<G> {
    pub(crate) start: G,
    name: Option<String>,
    material: String,
    pub(crate) variant: u64,
    pub(crate) index: Index<G>,
}

pub(crate) type Describe<G> = Arc<dyn Fn(&G) -> u64 + Send + Sync>;

pub(crate) enum Index<G> {
    Described(Describe<G>),
    Numbered(Arc<dyn Ledger<G>>),
}

impl<G: Game + Send + Sync + 'static> Positions<G> {
    /// All that can be reached from `start`, told apart by all that their `Hash` takes in.
    pub fn reachable(start: &G) -> Self
    where
        G: Hash,
    {
        Self::by_names(start, |game| name_of(&(game, game.to_move().index())))
    }

    /// The same, told apart by a description that holds all that matters for the rest of the game,
    /// but for the turn. So it can leave out the last move, or be the same for mirror images.
    pub fn reachable_by<T: Hash>(
        start: &G,
        describe: impl Fn(&G) -> T + Send + Sync + 'static,
    ) -> Self {
        Self::by_names(start, move |game| name_of(&(describe(game), game.to_move().index())))
    }

    /// The same, told apart by their boards, so that a position and its images share an entry.
    ///
    /// # Errors
    ///
    /// If the board is not declared [whole](secateur::Layout::whole), or cannot be drawn.
    pub fn reachable_by_board(start: &G) -> Result<Self>
    where
        G: Board,
    {
        const MOST_CELLS: usize = 1_024;
        let board = Diagram::of(start).map_err(|error| unfit(format!("the board: {error}")))?;
        if !board.grid().is_whole {
            return Err(unfit("a database can only go by a board that is declared whole"));
        }
        let mirrors = Mirrors::of(board.grid());
        let codes = mirrors.codes(board.grid());
        Ok(Self::by_names(start, move |game| {
            let (grid, mut few, mut many) = (board.grid(), [0; 64], None);
            let cells = match few.get_mut(..grid.cells()) {
                Some(cells) => cells,
                None => &mut many.insert([0; MOST_CELLS])[..grid.cells()],
            };
            read_board(game, grid.columns, cells, &mut []);
            mirrors.name_by(grid, &codes, cells, game.counters().into_iter(), game.to_move())
        }))
    }

    /// The set that `game` [numbers](Numbered::numbering) as `material`.
    ///
    /// # Errors
    ///
    /// If it has no such set.
    pub fn numbered(game: &G, material: &str) -> Result<Self>
    where
        G: Numbered,
    {
        let set = Set::new(game, material)?;
        let last = set.parts().pop().map(|(name, _)| name).filter(|name| !name.is_empty());
        let (material, index) =
            (last.unwrap_or_else(|| material.into()), Index::Numbered(Arc::new(set)));
        Ok(Self { material, ..Self::of(game, index) })
    }

    /// Names the game. A file that was built under another name is then refused.
    #[must_use]
    pub fn named(self, game: impl Into<String>) -> Self {
        Self { name: Some(game.into().replace(char::is_control, " ")), ..self }
    }

    /// All that can be reached from `start`, by names that take in the turn.
    #[doc(hidden)]
    pub fn by_names(start: &G, name: impl Fn(&G) -> u64 + Send + Sync + 'static) -> Self {
        Self::of(start, Index::Described(Arc::new(name)))
    }

    fn of(start: &G, index: Index<G>) -> Self {
        let variant = variant(start.properties());
        Self { start: start.clone(), name: None, material: String::new(), variant, index }
    }

    /// For a game whose own number for its variant differs from one process to the next.
    #[doc(hidden)]
    #[must_use]
    pub fn of_variant(self, variant: u64) -> Self {
        Self { variant, ..self }
    }

    /// Says how the start is written in the game's notation.
    #[doc(hidden)]
    #[must_use]
    pub fn starting_at(self, position: &str) -> Self {
        Self { material: position.into(), ..self }
    }

    /// The header of a file of this `kind`, but for what only the work can tell.
    pub(crate) fn header(&self, kind: Kind) -> Result<Header> {
        let scale = self.scale();
        Ok(Header {
            game: self.name.clone().unwrap_or_else(type_label::<G>),
            is_named: self.name.is_some(),
            material: self.material.clone(),
            kind,
            rules: rules::checksum(self)?,
            scale: (scale.ply_bits(), scale.most_margin()),
            has_cycles: None,
            parts: Vec::new(),
        })
    }

    pub(crate) fn is_for(&self, game: &G) -> bool {
        variant(game.properties()) == variant(self.start.properties())
    }

    pub(crate) fn scale(&self) -> Scale {
        match self.index {
            Index::Described(_) => Scale::WIDE,
            Index::Numbered(_) => Scale::narrow(self.start.properties()),
        }
    }
}

/// The name of a reachable position, which is over if it has an `end`. The description may leave
/// out the count of plies left, and who has won.
#[inline(always)]
pub(crate) fn full_name<G: Game>(describe: &Describe<G>, game: &G, end: Option<i32>) -> u64 {
    match (end, end.is_none().then(|| game.plies_left()).flatten()) {
        (None, None) => describe(game),
        (end, left) => name_of(&(describe(game), end.unwrap_or(i32::MIN), left.unwrap_or(0))),
    }
}

/// A bound, as a book holds it: a margin, or the plies counted down from 32,766.
pub(crate) fn to_bits(score: Score) -> i16 {
    let magnitude = score.plies().map_or(score.points().abs(), |plies| 32_766 - plies as i32);
    (score.points().signum() * magnitude) as i16
}

pub(crate) fn from_bits(bits: i16) -> Score {
    let win = match u32::from(bits.unsigned_abs()) {
        margin @ ..=Score::MAX_MARGIN => Score::by(margin as i32),
        counted => Score::win_in(32_766_u32.saturating_sub(counted)),
    };
    if bits < 0 { -win } else { win }
}

impl<G: Clone> Clone for Positions<G> {
    fn clone(&self) -> Self {
        let index = match &self.index {
            Index::Described(describe) => Index::Described(describe.clone()),
            Index::Numbered(ledger) => Index::Numbered(ledger.clone()),
        };
        let (start, name, material) =
            (self.start.clone(), self.name.clone(), self.material.clone());
        Self { start, name, material, variant: self.variant, index }
    }
}

impl<G> fmt::Debug for Positions<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Positions").field("material", &self.material).finish_non_exhaustive()
    }
}
