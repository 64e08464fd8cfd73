//! The tasks of the Play view.

mod board;
mod clicks;
mod moves;
mod position;
mod review;
mod thought;

use secateur::{Game, Notation, Player, Record};
use secateur_front::{AnyGame, Registry, words};
use secateur_learn::Model;
use serde::Serialize;

use crate::fault::{Fault, Result};
use crate::serve::{Request, json};
use crate::settings::{Settings, brief};

/// The most memory that a search's table takes.
pub const HASH_MIB: usize = 32;

/// The games of a page.
pub struct Games {
    pub(crate) registry: Registry,
    pub(crate) rules: String,
    pub(crate) sides: Option<Vec<String>>,
    pub(crate) model: Option<Model>,
}

#[derive(Serialize)]
struct Facts<'a> {
    name: &'a str,
    title: String,
    sides: Vec<String>,
    /// Whether it has two players and no chance.
    duel: bool,
    rules: &'a str,
}

impl Games {
    /// The games of a registry whose forms are plain names.
    pub fn new(registry: Registry) -> Self {
        Self { registry, rules: String::new(), sides: None, model: None }
    }

    /// # Errors
    /// If the task is not one of Play's, or a setting or the game is at fault.
    pub fn answer(&self, request: &Request<'_>) -> Result<String> {
        let settings = &request.settings;
        match request.task.as_str() {
            "games" => {
                let facts = self.registry.forms().into_iter().map(|name| self.facts(name));
                Ok(json(&facts.collect::<Result<Vec<_>>>()?))
            }
            "position" => {
                let (record, names) = self.read(settings)?;
                Ok(json(&position::Position::of(&record, names)?))
            }
            "roll" => Ok(json(&moves::roll(&self.record(settings)?, settings)?)),
            "review" => review::review(self.record(settings)?, self.model.as_ref(), request),
            "think" => thought::think(&self.record(settings)?, self.model.as_ref(), request),
            task => Err(Fault::new(format!("there is no task `{task}`"))),
        }
    }

    /// The game that the settings name, after their moves.
    ///
    /// # Errors
    /// If there is no such game, or a move is illegal.
    pub fn record(&self, settings: &Settings) -> Result<Record<AnyGame>> {
        Ok(self.read(settings)?.0)
    }

    fn read(&self, settings: &Settings) -> Result<(Record<AnyGame>, Vec<String>)> {
        let start = self.start(settings.text("game").unwrap_or_default())?;
        let played = moves::read(start, settings.text("position").unwrap_or_default());
        played.map_err(|fault| fault.about("position"))
    }

    /// Links are kept for good, so a game has only one name in them.
    fn start(&self, name: &str) -> Result<AnyGame> {
        let found = self.registry.find(name).ok().filter(|found| found.name == name);
        found.map(|found| found.start.game().clone()).ok_or_else(|| {
            let names = self.registry.forms().join(", ");
            Fault::new(format!("`{}` is none of {names}", brief(name))).about("game")
        })
    }

    fn facts<'a>(&'a self, name: &'a str) -> Result<Facts<'a>> {
        let start = self.start(name)?;
        let own = || (0..words::seats(&start)).map(|seat| side_name(&start, seat)).collect();
        let sides = self.sides.clone().unwrap_or_else(own);
        let title = self.registry.only().map_or_else(|| words::capitalised(name), str::to_owned);
        Ok(Facts { name, title, sides, duel: start.is_duel(), rules: &self.rules })
    }
}

/// A side that has no name goes by its one kind of piece.
fn side_name(game: &AnyGame, seat: usize) -> String {
    let Some(&side) = [Player::FIRST, Player::SECOND].get(seat).filter(|_| words::seats(game) <= 2)
    else {
        return words::capitalised(&words::seat(game, seat));
    };
    let board = game.board().and_then(std::result::Result::ok);
    let pieces = board.iter().flat_map(|board| &board.grid().pieces);
    match pieces.filter(|piece| piece.owner == Some(side)).collect::<Vec<_>>()[..] {
        [piece] if game.player_name(side) == side.to_string() => piece.text.to_string(),
        _ => words::side(game, side),
    }
}
