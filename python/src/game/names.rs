//! What a database knows a position by. Files depend on all that is here.

use pyo3::intern;
use pyo3::prelude::*;
use secateur::Game;
use secateur::internal::Grid;
use secateur_database::Positions;
use secateur_database::internal::{Mirrors, name_of};
use secateur_front::{AnyGame, AnyPositions};

use super::PyGame;
use super::answers::{self, Object, contents};
use super::class::Class;
use super::contents::Opaque;
use crate::errors::kind;

/// The positions after `start`: by a board that is whole, or else by what they hold.
#[expect(clippy::unnecessary_wraps, reason = "other games may have no way")]
pub fn reach(start: &AnyGame) -> Option<Box<dyn AnyPositions>> {
    let start = PyGame::inside(start);
    let board = start.solves_by_board().then(|| start.board().ok()).flatten();
    let positions = match board.filter(|board| board.grid().is_whole) {
        Some(board) => Positions::by_names(start, by_board(board.grid())),
        None => Positions::by_names(start, |game| {
            let held = game.attempt(|object| held(&game.shared.class, object));
            name_of(&(held, game.to_move().index()))
        }),
    };
    let variant = start.attempt(|object| variant(&start.shared.class, object));
    Some(Box::new(positions.of_variant(variant.unwrap_or(0))))
}

fn by_board(first: &Grid) -> impl Fn(&PyGame) -> u64 + use<> {
    let (usual, mirrors) = ((first.rows, first.columns), Mirrors::of(first));
    move |game| {
        let Ok(board) = game.board() else { return 0 };
        match (board.grid().rows, board.grid().columns) {
            size if size == usual => mirrors.name(&board),
            size => name_of(&(size, Mirrors::of(board.grid()).name(&board))),
        }
    }
}

/// Its key and its lead, or else all of it. An address in these keeps the file to one process, but
/// a name in its place could stand for two things.
fn held(class: &Class, game: &Object<'_>) -> PyResult<(Vec<u8>, i16)> {
    let py = game.py();
    let told = match (class.has_symmetric_key, class.has_key, class.is_open_spiel) {
        (true, ..) => game.call_method0(intern!(py, "secateur_symmetric_key"))?,
        (_, true, _) => game.call_method0(intern!(py, "key"))?,
        (.., true) => game.call_method0(intern!(py, "_identity"))?,
        _ => game.clone(),
    };
    if told.is_none() {
        return Err(answers::wrong(game, "key", &told, "something that tells positions apart"));
    }
    let bytes =
        contents(&told, Opaque::Address, || format!("a {}, or its key,", kind(game)))?.bytes;
    Ok((bytes, if class.banks { answers::banked(game)? } else { 0 }))
}

/// That of a game from `from_open_spiel` is in its name.
fn variant(class: &Class, game: &Object<'_>) -> PyResult<u64> {
    let declared = game.getattr_opt("variant")?.filter(|it| !it.is_none() && !class.is_open_spiel);
    let source = || format!("{}.variant", kind(game));
    declared.map_or(Ok(0), |variant| Ok(contents(&variant, Opaque::Name, source)?.digest()))
}
