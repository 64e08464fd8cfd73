//! The native part of the Python package. `python/secateur/` checks the arguments, and makes its
//! results from the JSON that this module returns; `_native.pyi` there describes the module.

#![expect(clippy::needless_pass_by_value, reason = "PyO3 hands over what it has converted")]

mod check;
mod databases;
mod errors;
mod game;
mod interrupt;
mod learn;
mod lists;
mod matches;
mod model;
mod outcome;
mod picture;
mod play;
mod position;
mod review;
mod scores;
mod searches;
mod shell;
mod shutdown;
mod steps;
mod strategies;
mod subject;
mod tree_text;
mod trees;

use pyo3::prelude::*;

#[pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use crate::{
        check::check,
        databases::{Book, Database},
        game::Tensor,
        interrupt::Stop,
        learn::{learn, practise},
        lists::{alphabeta, minimax},
        matches::play_match,
        model::Model,
        outcome::Outcome,
        picture::picture,
        play::play,
        position::Position,
        review::review,
        scores::{Way, known},
        searches::{Engine, Solver, cores},
        shell::main,
        shutdown::end_searches,
        steps::{Key, Past, after, can_repeat, contents, copy, move_name, named_moves, shared_key},
        strategies::Strategy,
        tree_text::tree_text,
        trees::{Explanation, check_answer, compare, decode, generate, mark, new_seed},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const CHANCE: i64 = crate::game::CHANCE;
    #[pymodule_export]
    const MAX_POSITIONS: usize = secateur_front::MAX_POSITIONS;
    #[pymodule_export]
    const WIN: i32 = crate::scores::WIN;
    #[pymodule_export]
    const MAX_THREADS: usize = secateur_front::MAX_THREADS;
}

fn json(result: &impl serde::Serialize) -> PyResult<String> {
    serde_json::to_string(result).map_err(errors::refused)
}
