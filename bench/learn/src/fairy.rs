//! Fairy-Stockfish, from `PATH` or Debian's folder of games, as a contestant.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Duration;

use secateur::{Notation, legal_moves};
use secateur_arena::{Contestant, Failure, Turn};

pub struct Fairy {
    process: Child,
    input: ChildStdin,
    output: Lines<BufReader<ChildStdout>>,
    time: Duration,
}

impl Fairy {
    pub fn start(variant: &str, time: Duration) -> Result<Self, Failure> {
        let mut process = Command::new("fairy-stockfish")
            .env("PATH", std::env::var("PATH")? + ":/usr/games")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .map_err(|error| format!("cannot start fairy-stockfish: {error}"))?;
        let input = process.stdin.take().ok_or("no pipe")?;
        let output = BufReader::new(process.stdout.take().ok_or("no pipe")?).lines();
        let mut fairy = Self { process, input, output, time };
        fairy.ask("uci", "uciok")?;
        writeln!(fairy.input, "setoption name UCI_Variant value {variant}")?;
        writeln!(fairy.input, "setoption name Hash value 64")?;
        Ok(fairy)
    }

    /// What follows `answer` in the first line that begins with it.
    fn ask(&mut self, command: &str, answer: &str) -> Result<String, Failure> {
        writeln!(self.input, "{command}")?;
        for line in &mut self.output {
            if let Some(rest) = line?.strip_prefix(answer) {
                return Ok(rest.trim().to_owned());
            }
        }
        Err("fairy-stockfish has ended".into())
    }
}

impl<G: Notation> Contestant<G> for Fairy {
    fn new_game(&mut self) -> Result<(), Failure> {
        self.ask("ucinewgame\nisready", "readyok").map(drop)
    }

    fn choose(&mut self, turn: &Turn<'_, G>) -> Result<G::Move, Failure> {
        let (record, game) = (turn.record(), turn.position());
        let played = record.history().iter().zip(record.moves());
        let moves: Vec<_> = played.map(|(position, mv)| position.move_name(mv)).collect();
        writeln!(self.input, "position startpos moves {}", moves.join(" "))?;
        let answer = self.ask(&format!("go movetime {}", self.time.as_millis()), "bestmove")?;
        let chosen =
            legal_moves(game).into_iter().find(|mv| answer.starts_with(&game.move_name(mv)));
        Ok(chosen.ok_or_else(|| format!("fairy-stockfish played {answer}"))?)
    }
}

impl Drop for Fairy {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
