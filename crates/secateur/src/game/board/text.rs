//! The names of cells, and a board as text.

use std::fmt;

use super::{Diagram, Grid};

impl Grid {
    /// `a` to `z`, and then `aa`, as in a spreadsheet.
    pub fn column_name(column: usize) -> String {
        let start = (column / 26).checked_sub(1).map(Self::column_name).unwrap_or_default();
        format!("{start}{}", char::from(b'a' + (column % 26) as u8))
    }

    /// The number by which people know a row.
    pub fn row_number(&self, row: usize) -> usize {
        if self.numbered_from_top { row + 1 } else { self.rows - row }
    }

    /// A cell's column and row, such as `d3`.
    pub fn cell_name(&self, cell: usize) -> String {
        let (row, column) = (cell / self.columns, cell % self.columns);
        format!("{}{}", Self::column_name(column), self.row_number(row))
    }

    fn symbol(&self, value: u8) -> String {
        match self.piece(value) {
            Some(piece) => piece.text.to_string(),
            None if value == 0 => ".".to_owned(),
            None => value.to_string(),
        }
    }
}

/// The rows with their numbers, the columns' names, and a line for each counter.
impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grid = self.grid();
        let symbols: Vec<_> = self.cells().iter().map(|&value| grid.symbol(value)).collect();
        let names: Vec<_> = (0..grid.columns).map(Grid::column_name).collect();
        let widest = symbols.iter().chain(&names).map(|text| text.chars().count()).max();
        // Half a hexagon must be a whole number of characters.
        let width = widest.unwrap_or(1) | usize::from(grid.hexagonal);
        let shift = if grid.hexagonal { width.div_ceil(2) } else { 0 };
        let margin = grid.rows.to_string().len();
        let line = |row: usize, number: &str, texts: &[String]| {
            let cells: Vec<_> = texts.iter().map(|text| format!("{text:>width$}")).collect();
            let line = format!("{number:>0$}  {1}", margin + row * shift, cells.join(" "));
            line.trim_end().to_owned()
        };
        let mut lines: Vec<_> = (symbols.chunks(grid.columns).enumerate())
            .map(|(row, symbols)| line(row, &grid.row_number(row).to_string(), symbols))
            .collect();
        if grid.numbered_from_top {
            lines.insert(0, line(0, "", &names));
        } else {
            lines.push(line(grid.rows - 1, "", &names));
        }
        let counters = grid.counters.iter().zip(self.counters());
        lines.extend(counters.map(|(name, value)| format!("{}: {value}", name.text)));
        f.write_str(&lines.join("\n"))
    }
}
