//! Files that the games are written to.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use secateur::{Notation, Player};
use secateur_arena::Played;
use serde_json::json;

use crate::failure::{Failure, Result};

/// Turns a game into text, given the names of its first and second player.
pub type Writer<G> = Box<dyn Fn(&Played<G>, [&str; 2]) -> String>;

/// Each game is added as it ends, so neither an interruption nor a second match loses any.
pub struct Transcript<G: Notation> {
    path: PathBuf,
    file: File,
    writer: Writer<G>,
}

impl<G: Notation> Transcript<G> {
    pub fn open(path: &Path, writer: Writer<G>) -> Result<Self> {
        let file = File::options().append(true).create(true).open(path);
        Ok(Self {
            file: file.map_err(|error| unwritable(path, &error))?,
            path: path.to_owned(),
            writer,
        })
    }

    pub fn add(&mut self, game: &Played<G>, names: [&str; 2]) -> Result {
        let text = (self.writer)(game, names);
        self.file.write_all(text.as_bytes()).map_err(|error| unwritable(&self.path, &error))
    }
}

fn unwritable(path: &Path, error: &io::Error) -> Failure {
    Failure::input(format!("cannot write {}: {error}", path.display()))
}

/// The first and the second player's points, as a score sheet has them.
pub fn result<G: Notation>(game: &Played<G>) -> &'static str {
    match game.outcome.winner() {
        Some(Player::FIRST) => "1-0",
        Some(_) => "0-1",
        None => "1/2-1/2",
    }
}

pub fn json_line<G: Notation>(game: &Played<G>, names: [&str; 2]) -> String {
    let record = &game.record;
    let moves =
        record.earlier().iter().zip(record.moves()).map(|(position, mv)| position.move_name(mv));
    let object = json!({
        "game": game.number,
        "players": names,
        "moves": moves.collect::<Vec<_>>(),
        "opening_plies": record.moves().len() - game.times.len(),
        "result": result(game),
        "margin": game.outcome.winning_margin(),
        "ending": game.ending.to_string(),
    });
    format!("{object}\n")
}
