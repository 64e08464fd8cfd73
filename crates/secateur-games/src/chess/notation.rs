//! How people write chess moves and positions.

use cozy_chess::Piece;
use cozy_chess::util::{display_san_move, parse_san_move};
use secateur::{Notation, NotationError, Player, Record};

use super::{Chess, ChessMove, diagram, fen, pgn};

impl Chess {
    /// A legal move in standard algebraic notation, such as `Nf3`, `exd8=Q+` or `O-O`.
    ///
    /// # Panics
    ///
    /// If the move is illegal here.
    pub fn san(&self, mv: ChessMove) -> String {
        display_san_move(&self.board, mv.inner).to_string()
    }

    fn find_algebraic(&self, name: &str, legal: &[ChessMove]) -> Option<ChessMove> {
        let inner = parse_san_move(&self.board, name).ok()?;
        let mv = legal.iter().copied().find(|mv| mv.inner == inner)?;
        // A pawn that takes names its file: `d5` is not `exd5`.
        let file = char::from(inner.from.file());
        (mv.piece != Piece::Pawn || name.starts_with([file, 'P'])).then_some(mv)
    }

    /// People type `nf3` and `EXD5`. A `b` as it stands has been tried first, so `bc4` is a
    /// bishop's move only where no pawn can make it.
    fn find_in_any_case(&self, name: &str, legal: &[ChessMove]) -> Option<ChessMove> {
        let mut letters: Vec<_> = name.to_ascii_lowercase().chars().collect();
        if let [.., '1' | '8' | '=', promotion] = letters.as_mut_slice() {
            promotion.make_ascii_uppercase();
        }
        let as_pawn = self.find_algebraic(&String::from_iter(&letters), legal);
        letters.first_mut()?.make_ascii_uppercase();
        let as_piece = self.find_algebraic(&String::from_iter(&letters), legal);
        if name.starts_with('B') { as_piece.or(as_pawn) } else { as_pawn.or(as_piece) }
    }

    /// Why `name` is none of the `legal` moves.
    fn refusal(&self, name: &str, legal: &[ChessMove]) -> NotationError {
        let names = |keep: &dyn Fn(ChessMove) -> bool| -> Vec<String> {
            legal.iter().filter(|mv| keep(**mv)).map(|mv| self.san(*mv)).collect()
        };
        let plain = name.replace(['x', '+', '#'], "");
        let meant = names(&|mv| {
            let letter = char::from(mv.piece).to_ascii_uppercase();
            let promotes = |name: &str| mv.inner.promotion.is_some() && name.starts_with(&plain);
            plain.eq_ignore_ascii_case(&format!("{letter}{}", mv.inner.to))
                || plain.len() > 1
                    && (promotes(&mv.to_string()) || promotes(&self.san(mv).replace('x', "")))
        });
        NotationError::new(if meant.len() > 1 {
            format!("`{name}` could be {}", meant.join(" or "))
        } else {
            format!(
                "`{name}` is not a legal move; the legal moves are {}",
                names(&|_| true).join(" ")
            )
        })
    }
}

impl Notation for Chess {
    fn move_name(&self, mv: &ChessMove) -> String {
        mv.to_string()
    }

    /// Reads standard algebraic notation too.
    fn parse_move(&self, name: &str) -> Result<ChessMove, NotationError> {
        let legal = self.playable_moves();
        let bare = name.trim_end_matches(['!', '?', '+', '#']).trim_end_matches("e.p.");
        let castling = bare.chars().all(|c| "0oO-".contains(c));
        let bare = if castling { bare.replace(['0', 'o'], "O") } else { bare.replace('-', "") };
        let squares = bare.to_ascii_lowercase().replace(['x', '='], "");
        let by_squares =
            |mv: &ChessMove| mv.to_string() == squares || mv.inner.to_string() == squares;
        self.find_algebraic(&bare, &legal)
            .or_else(|| legal.iter().copied().find(by_squares))
            .or_else(|| self.find_in_any_case(&bare, &legal))
            .ok_or_else(|| self.refusal(name, &legal))
    }

    fn first_move<'a>(&self, word: &'a str) -> &'a str {
        word
    }

    /// Reads FEN, EPD, PGN, a drawing, a list of moves from `self`, or a position and then moves.
    /// The words `startpos`, `fen` and `moves` may stand where UCI has them.
    fn parse_position(&self, text: &str) -> Result<Record<Self>, NotationError> {
        let rest = after_word(text, "fen");
        let first = rest.split_whitespace().next().unwrap_or_default();
        let is_fen = first.contains('/') && !first.contains('{') || rest.len() < text.len();
        let (start, rest) = if is_fen {
            let (position, end) =
                fen::read(rest).map_err(|error| error.offset(text.len() - rest.len()))?;
            (position, &rest[end..])
        } else {
            (self.clone(), after_word(text, "startpos"))
        };
        let moves = after_word(rest, "moves");
        pgn::read(start, moves).or_else(|error| {
            let drawn =
                if is_fen || pgn::has_tags(text) { None } else { diagram::read(self, text)? };
            drawn.ok_or_else(|| error.offset(text.len() - moves.len()))
        })
    }

    fn position_lines(&self, lines: &[&str]) -> Option<usize> {
        pgn::lines(lines)
    }

    fn strip_answer<'a>(&self, line: &'a str) -> &'a str {
        fen::strip_operations(line)
    }

    fn player_name(&self, player: Player) -> String {
        ["White", "Black"][player.index()].to_owned()
    }
}

/// What follows `word`, if the text begins with it, or else the text.
fn after_word<'a>(text: &'a str, word: &str) -> &'a str {
    let rest = text.trim_start().strip_prefix(word);
    rest.filter(|rest| rest.chars().next().is_none_or(char::is_whitespace)).unwrap_or(text)
}
