//! The usual notation: squares from 1 to 32, `11-15` for a step and `22x15x8` for jumps.

use std::fmt;

use secateur::{Notation, NotationError, Player, Record, legal_moves};

use crate::game::{Draughts, FAR_ROW, Move};

impl Notation for Draughts {
    fn move_name(&self, mv: &Move) -> String {
        let squares: Vec<_> = mv.path().iter().map(|square| (square + 1).to_string()).collect();
        squares.join(if mv.taken == 0 { "-" } else { "x" })
    }

    /// Books give only the ends of a chain of jumps, and many write `-` for a jump too.
    fn parse_move(&self, name: &str) -> Result<Move, NotationError> {
        let named: Vec<_> = name.split(['-', 'x', 'X']).map(square).collect();
        let fits = |path: &[u8]| path.iter().map(|&at| Some(at)).eq(named.iter().copied());
        let mut moves = legal_moves(self);
        moves.retain(|mv| fits(mv.path()) || fits(&[mv.start(), mv.end()]));
        match moves[..] {
            [mv] => Ok(mv),
            [] => Err(NotationError::illegal_move(self, name)),
            _ => Err(NotationError::new(format!("`{name}` can go two ways: name every square"))),
        }
    }

    /// A list of moves, or a position as in PDN: the side to move, and then each side's pieces.
    fn parse_position(&self, text: &str) -> Result<Record<Self>, NotationError> {
        if !text.contains(':') {
            return Record::new(*self).play_list(text);
        }
        let position = setup(&text.replace(char::is_whitespace, "").to_uppercase());
        position.map(Record::new).ok_or_else(|| {
            NotationError::new(
                "write a position like B:W28,K32:B1,K2, with at most one piece on a square and no \
                 man on its far row",
            )
        })
    }

    fn player_name(&self, player: Player) -> String {
        ["Black", "White"][player.index()].into()
    }
}

fn square(name: &str) -> Option<u8> {
    name.parse::<u8>().ok()?.checked_sub(1).filter(|&square| square < 32)
}

fn side(letter: &str) -> Option<Player> {
    match letter {
        "B" => Some(Player::FIRST),
        "W" => Some(Player::SECOND),
        _ => None,
    }
}

fn setup(text: &str) -> Option<Draughts> {
    let mut fields = text.split(':');
    let mut game = Draughts { pieces: [0; 2], kings: 0, turn: side(fields.next()?)? };
    for field in fields {
        let (owner, pieces) = field.split_at_checked(1)?;
        let owner = side(owner)?.index();
        for piece in pieces.split_terminator(',') {
            let king = piece.strip_prefix('K');
            let bit = 1 << square(king.unwrap_or(piece))?;
            let barred = if king.is_some() { 0 } else { FAR_ROW[owner] };
            if bit & (game.pieces[0] | game.pieces[1] | barred) != 0 {
                return None;
            }
            game.pieces[owner] |= bit;
            game.kings |= if king.is_some() { bit } else { 0 };
        }
    }
    Some(game)
}

impl fmt::Display for Draughts {
    /// Kings are capitals, and an empty square shows its number.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cell = |square: u32| {
            let is_king = (self.kings >> square & 1) as usize;
            match self.pieces.map(|pieces| pieces >> square & 1) {
                [1, _] => ["b", "B"][is_king].to_owned(),
                [_, 1] => ["w", "W"][is_king].to_owned(),
                _ => (square + 1).to_string(),
            }
        };
        for row in 0..8 {
            let cells: Vec<_> = (0..4).map(|at| format!("{:>2}", cell(4 * row + at))).collect();
            writeln!(f, "{}{}", if row % 2 == 0 { "  " } else { "" }, cells.join("  "))?;
        }
        write!(f, "{} to move", self.player_name(self.turn))
    }
}
