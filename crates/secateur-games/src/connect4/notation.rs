//! Columns are written from 1, and a position is the columns played, as `4453`, or a board.

use std::fmt;

use secateur::{Game, Notation, NotationError, Player, Record, Score, Sketch};

use super::bits::Bits;
use super::{Connect4, order};
use crate::FROM_ZERO;

pub(super) const DISCS: [&str; 2] = ["X", "O"];
/// The empty cell of the UCI data set, whose lists go up each column in turn.
const BLANK: u8 = 3;
const SYMBOLS: [(&str, u8); 8] =
    [("b", BLANK), ("R", 1), ("Y", 2), ("🔴", 1), ("🟡", 2), ("⚪", 0), ("⚫", 0), ("⬜", 0)];

impl<B: Bits> Connect4<B> {
    fn set_up(&self, sketch: &Sketch<'_>) -> Result<Self, String> {
        let (width, height) = (usize::from(self.width), usize::from(self.height));
        let (cells, mut board) = (sketch.cells(), Self::empty_board(self.width, self.height));
        let is_by_columns = sketch.is_list() && cells.contains(&BLANK);
        let listed = |at: usize| {
            if is_by_columns { at % width * height + height - 1 - at / width } else { at }
        };
        let cells: Vec<_> = (0..cells.len()).map(|at| cells[listed(at)] % BLANK).collect();
        order::moves_to(&cells, width)?.into_iter().for_each(|column| board.play(column));
        Ok(board)
    }
}

impl<B: Bits> Notation for Connect4<B> {
    fn move_name(&self, column: &u8) -> String {
        (column + 1).to_string()
    }

    fn parse_move(&self, name: &str) -> Result<u8, NotationError> {
        let number = name.parse::<u8>().ok().filter(|number| (1..=self.width).contains(number));
        let Some(number) = number else {
            let (width, hint) = (self.width, if name == "0" { FROM_ZERO } else { "" });
            let cause = format!("`{name}` is not a column; the columns are 1 to {width}{hint}");
            return Err(NotationError::new(cause));
        };
        if (self.empty & B::column(number - 1)).any() {
            Ok(number - 1)
        } else {
            Err(NotationError::new(format!("column {number} is full")))
        }
    }

    fn first_move<'a>(&self, word: &'a str) -> &'a str {
        word.chars().next().map_or(word, |first| &word[..first.len_utf8()])
    }

    /// A move list, or a board. A board has no history, as many orders of moves may lead to it.
    fn parse_position(&self, text: &str) -> Result<Record<Self>, NotationError> {
        Record::new(*self).play_list(text).or_else(|error| {
            let sketch = Sketch::read(self, text, &SYMBOLS)?.ok_or(error)?;
            sketch.play_from(self.set_up(&sketch).map_err(NotationError::new)?)
        })
    }

    /// Exactly two fields are a position and its score, as in Pascal Pons's test sets.
    fn strip_answer<'a>(&self, line: &'a str) -> &'a str {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            // After a comma, the second field goes on with the moves.
            [position, answer] if !position.ends_with(',') && is_score(answer) => position,
            _ => line,
        }
    }

    fn player_name(&self, player: Player) -> String {
        DISCS[player.index()].to_owned()
    }

    /// The mover's wins come after an odd number of plies, and its losses after an even one.
    fn spoken_score(&self, score: Score) -> Score {
        let latest = (self.empty.count() + 2 - 2 * score.points().abs()).max(1) as u32;
        match score.points() {
            0 => score,
            1.. => Score::win_in((latest - 1) | 1),
            _ => Score::loss_in(latest & !1),
        }
    }
}

fn is_score(field: &str) -> bool {
    let digits = field.strip_prefix(['-', '+', '\u{2212}']).unwrap_or(field);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

impl<B: Bits> fmt::Display for Connect4<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in (0..self.height).rev() {
            let symbol = |column| self.disc(column, row).map_or(".", |owner| DISCS[owner.index()]);
            writeln!(f, "{}", (0..self.width).map(symbol).collect::<Vec<_>>().join(" "))?;
        }
        let numbers: Vec<_> = (1..=self.width).map(|number| number.to_string()).collect();
        f.write_str(&numbers.join(" "))
    }
}

/// Reads the `WxH` of a game's name; nothing is the standard board.
pub(crate) fn parse_size(options: &str) -> Result<(u32, u32), String> {
    if options.is_empty() {
        return Ok((7, 6));
    }
    let size = options
        .split_once(['x', '×'])
        .and_then(|(width, height)| Some((width.parse().ok()?, height.parse().ok()?)));
    size.ok_or_else(|| "write the size as WIDTHxHEIGHT, such as connect4:6x5".to_owned())
}
