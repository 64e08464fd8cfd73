//! What a game may say of its board besides the cells.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use secateur::{Layout, Player, Symmetry};

use super::cells::{items, symbol};
use crate::errors::{kind, quoted, refused};
use crate::game::answers::{Object, wrong};
use crate::game::class::{attribute, has_method};

/// How the names of a pair of counters end.
pub const OF_PLAYERS: [&str; 2] = [" of player 0", " of player 1"];

const SYMMETRIES: [(&str, Symmetry); 7] = [
    ("left_right", Symmetry::LEFT_RIGHT),
    ("top_bottom", Symmetry::TOP_BOTTOM),
    ("half_turn", Symmetry::HALF_TURN),
    ("quarter_turn", Symmetry::QUARTER_TURN),
    ("diagonal", Symmetry::DIAGONAL),
    ("antidiagonal", Symmetry::ANTIDIAGONAL),
    ("in_place", Symmetry::IN_PLACE),
];

/// The symbols of the sides' pieces, pair after pair.
pub fn pieces(game: &Object<'_>) -> PyResult<Vec<String>> {
    let Some(given) = attribute(game, "secateur_pieces")? else { return Ok(Vec::new()) };
    let pair = |pair: &Object<'_>| {
        let symbols = items(pair).ok()??.iter().map(symbol).collect::<Option<Vec<_>>>()?;
        <[String; 2]>::try_from(symbols).ok()
    };
    let pairs = pair(&given).map(|only| vec![only]);
    let pairs = pairs.or_else(|| items(&given).ok()??.iter().map(pair).collect());
    let wanted = "a pair such as ('X', 'O'), or a list of pairs";
    Ok(pairs.ok_or_else(|| misdeclared(game, "secateur_pieces", wanted, &given))?.concat())
}

/// `layout` with the shape of its cells, its symmetries and its counters, and those counters' values.
pub fn layout(game: &Object<'_>, mut layout: Layout) -> PyResult<(Layout, Vec<i32>)> {
    if attribute(game, "secateur_hexagonal")?.map_or(Ok(false), |given| given.is_truthy())? {
        layout = layout.hexagonal();
    }
    if attribute(game, "secateur_whole_board")?.map_or(Ok(false), |given| given.is_truthy())? {
        layout = layout.whole();
    }
    layout = symmetries(game)?.into_iter().fold(layout, Layout::symmetry);
    let mut values = Vec::new();
    for (name, owner, value) in counters(game)? {
        layout = layout.counter(name, owner);
        values.push(value);
    }
    Ok((layout, values))
}

fn symmetries(game: &Object<'_>) -> PyResult<Vec<Symmetry>> {
    let Some(given) = attribute(game, "secateur_symmetries")? else { return Ok(Vec::new()) };
    let is_one = given.is_instance_of::<PyString>();
    let names = if is_one { given.extract().map(|name| vec![name]) } else { given.extract() };
    let names: Vec<String> =
        names.map_err(|_| misdeclared(game, "secateur_symmetries", "a list of names", &given))?;
    let read = |name: &String| {
        let way = name.strip_suffix(" swapping_sides");
        let known = SYMMETRIES.iter().find(|(known, _)| *known == way.unwrap_or(name));
        let (_, symmetry) = known.ok_or_else(|| {
            refused(format!(
                "{}.secateur_symmetries has {name:?}: choose from {}, each alone or as in \
                 \"top_bottom swapping_sides\"",
                kind(game),
                SYMMETRIES.map(|(name, _)| name).join(", ")
            ))
        })?;
        Ok(if way.is_some() { symmetry.swapping_sides() } else { *symmetry })
    };
    names.iter().map(read).collect()
}

fn counters(game: &Object<'_>) -> PyResult<Vec<(String, Option<Player>, i32)>> {
    const METHOD: &str = "secateur_counters";
    let mut counters = Vec::new();
    if !has_method(game, METHOD)? {
        return Ok(counters);
    }
    let answer = game.call_method0(METHOD)?;
    let refuse = || wrong(game, METHOD, &answer, "a dict from names to ints or pairs of ints");
    for (name, value) in answer.cast::<PyDict>().map_err(|_| refuse())? {
        let name: String = name.extract().map_err(|_| refuse())?;
        if let Ok(value) = value.extract() {
            counters.push((name, None, value));
            continue;
        }
        let values: [i32; 2] = value.extract().map_err(|_| refuse())?;
        counters.extend([Player::FIRST, Player::SECOND].map(|owner| {
            (format!("{name}{}", OF_PLAYERS[owner.index()]), Some(owner), values[owner.index()])
        }));
    }
    Ok(counters)
}

fn misdeclared(game: &Object<'_>, name: &str, wanted: &str, given: &Object<'_>) -> PyErr {
    PyTypeError::new_err(format!("{}.{name} must be {wanted}, not {}", kind(game), quoted(given)))
}
