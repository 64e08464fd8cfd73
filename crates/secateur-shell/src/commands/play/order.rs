//! What a person can type during a game.

pub const HELP: &str = "\
Type a move, or:
  hint      ask the engine, at full strength, what it would play
  undo      take back your last move
  moves     list the legal moves
  board     draw the board again
  level N   set the engine's strength, from 1 to 10
  swap      change sides with the engine
  new       start again
  quit      leave";

pub enum Order<'a> {
    Move(&'a str),
    Hint,
    Undo,
    Moves,
    Board,
    /// With no number, it asks for the level.
    Level(&'a str),
    Swap,
    New,
    Help,
    Quit,
}

impl<'a> Order<'a> {
    /// `None` for an empty line.
    pub fn read(line: &'a str) -> Option<Self> {
        let line = line.trim();
        let word = line.split_whitespace().next()?;
        Some(match word.to_lowercase().as_str() {
            "hint" => Self::Hint,
            "undo" => Self::Undo,
            "moves" => Self::Moves,
            "board" => Self::Board,
            "level" => Self::Level(line[word.len()..].trim()),
            "swap" => Self::Swap,
            "new" => Self::New,
            "help" | "?" => Self::Help,
            "quit" | "exit" | "resign" | "q" => Self::Quit,
            _ => Self::Move(line),
        })
    }
}
