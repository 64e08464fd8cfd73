//! The `go` command.

use std::time::Duration;

use secateur::{Game, Notation, Player};
use secateur_games::Chess;
use secateur_games::chess::ChessMove;

/// What `go` asks of the side to move.
#[derive(Debug, Default)]
pub struct Go {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub move_time: Option<Duration>,
    /// Look for a mate in so many moves.
    pub mate: Option<u32>,
    pub time_left: Option<Duration>,
    pub increment: Duration,
    pub moves_left: Option<u32>,
    pub only: Vec<ChessMove>,
    pub ponder: bool,
    /// Give no move before `stop`.
    pub infinite: bool,
}

const NUMBERED: [&str; 9] =
    ["wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "mate", "movetime"];

/// A GUI waits for a move, so a limit that cannot be read must not make the search endless.
const AFTER_A_MISTAKE: Duration = Duration::from_secs(1);

impl Go {
    /// Reads what follows `go`, and lists what it cannot use.
    pub fn read(words: &[&str], position: &Chess) -> (Self, Vec<String>) {
        let is_keyword = |word: &&str| {
            NUMBERED.contains(word) || ["ponder", "infinite", "searchmoves"].contains(word)
        };
        let (mut go, mut complaints) = (Self::default(), Vec::new());
        let mut words = words.iter().copied().peekable();
        let mut wants_limit = false;
        while let Some(word) = words.next() {
            match word {
                "ponder" => go.ponder = true,
                "infinite" => go.infinite = true,
                "searchmoves" => {
                    while let Some(name) = words.next_if(|word| !is_keyword(word)) {
                        match position.parse_move(name) {
                            Ok(mv) => go.only.push(mv),
                            Err(error) => complaints.push(format!("searchmoves: {error}")),
                        }
                    }
                }
                _ if NUMBERED.contains(&word) => {
                    wants_limit = true;
                    let number = words.next_if(|word| !is_keyword(word)).unwrap_or_default();
                    match number.parse::<f64>() {
                        // A clock that has run out is negative.
                        Ok(number) => go.set(word, number as u64, position.to_move()),
                        Err(_) => {
                            complaints.push(format!("`{word}` needs a number, not `{number}`"));
                        }
                    }
                }
                _ => {}
            }
        }
        if !go.has_limit() && !go.infinite {
            go.move_time = wants_limit.then_some(AFTER_A_MISTAKE);
            go.infinite = !wants_limit;
        }
        (go, complaints)
    }

    fn set(&mut self, name: &str, number: u64, mover: Player) {
        let (count, time) =
            (number.min(u16::MAX.into()) as u32, Duration::from_millis(number.min(1 << 40)));
        match (name, mover) {
            ("wtime", Player::FIRST) | ("btime", Player::SECOND) => self.time_left = Some(time),
            ("winc", Player::FIRST) | ("binc", Player::SECOND) => self.increment = time,
            ("movestogo", _) => self.moves_left = Some(count).filter(|count| *count > 0),
            ("depth", _) => self.depth = Some(count.max(1)),
            ("nodes", _) => self.nodes = Some(number),
            ("mate", _) => self.mate = Some(count.max(1)),
            ("movetime", _) => self.move_time = Some(time),
            _ => {}
        }
    }

    fn has_limit(&self) -> bool {
        self.depth.or(self.mate).is_some()
            || self.nodes.is_some()
            || self.move_time.or(self.time_left).is_some()
    }
}
