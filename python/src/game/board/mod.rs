//! The board of a game written in Python, whose kinds of piece become known as they appear.

mod cells;
mod declared;
pub mod sight;
mod tensor;

use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use secateur::internal::{Diagram, Grid};
use secateur::{Layout, LayoutError, Player};

use super::answers::Object;
use crate::errors::{kind, refused};
use cells::Cells;
pub use tensor::Tensor;

/// Draws the positions of one call, so that a kind has the same number in all of them.
#[derive(Default)]
pub struct Draughtsman(Mutex<Option<Kinds>>);

struct Kinds {
    /// The symbols: first those of the declared pairs, and then the others.
    symbols: Vec<String>,
    owned: usize,
    /// A board whose empty cells are `None` may well use 0 for a player.
    is_zero_empty: bool,
}

impl Draughtsman {
    pub fn draw(&self, game: &Object<'_>, mover: Player) -> PyResult<Diagram> {
        let (cells, pieces) = (Cells::of(game)?, declared::pieces(game)?);
        let (layout, counters) = declared::layout(game, Layout::grid(cells.rows, cells.columns))?;
        let mut kinds = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let kinds = kinds.get_or_insert_with(|| Kinds {
            is_zero_empty: !cells.symbols.contains(&None) && !pieces.iter().any(|each| each == "0"),
            owned: pieces.len(),
            symbols: pieces,
        });
        if kinds.is_zero_empty
            && cells.symbols.contains(&None)
            && cells.symbols.contains(&Some("0".into()))
        {
            return Err(refused(format!(
                "{}.secateur_board() has both 0 and None, and 0 was taken for an empty cell: if it is \
                 a player's piece, say so with secateur_pieces = (0, 1)",
                kind(game)
            )));
        }
        let values = cells.symbols.into_iter().map(|symbol| kinds.value(symbol)).collect();
        let grid = Grid::of(kinds.added_to(layout));
        let drawn = grid.and_then(|grid| Diagram::new(Arc::new(grid), values, counters, mover));
        drawn.map_err(|error| refused(format!("{}.secateur_board(): {error}", kind(game))))
    }
}

impl Kinds {
    /// Past the last kind that fits, the layout is refused.
    fn value(&mut self, symbol: Option<String>) -> u8 {
        let Some(symbol) = symbol else { return 0 };
        let known = self.symbols.iter().position(|known| *known == symbol);
        let is_empty = matches!(symbol.trim(), "" | ".") || self.is_zero_empty && symbol == "0";
        if known.is_none() && is_empty {
            return 0;
        }
        let place = known.unwrap_or_else(|| {
            self.symbols.push(symbol);
            self.symbols.len() - 1
        });
        u8::try_from(place + 1).unwrap_or(u8::MAX)
    }

    fn added_to(&self, layout: Layout) -> Layout {
        self.symbols.iter().enumerate().fold(layout, |layout, (place, symbol)| {
            let owner = [Player::FIRST, Player::SECOND][place % 2];
            layout.piece(symbol.clone(), (place < self.owned).then_some(owner))
        })
    }
}

pub fn blank() -> Result<Diagram, LayoutError> {
    Diagram::new(Arc::new(Grid::of(Layout::grid(1, 1))?), vec![0], Vec::new(), Player::FIRST)
}
