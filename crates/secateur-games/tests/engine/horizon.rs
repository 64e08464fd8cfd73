//! The horizon effect in chess.

use secateur::engine::{Engine, Search, Technique};
use secateur_games::Chess;

use crate::{engine, read};

#[test]
fn only_without_quiescence_does_the_queen_take_a_guarded_knight() {
    let position = read(&Chess::new(), "1. e4 e6 2. Qf3 Nf6");
    let choice = |mut engine: Engine<Chess>| {
        position.san(engine.search(&position, Search::new().depth(1)).unwrap().line()[0])
    };
    assert_eq!(choice(engine().without(Technique::Quiescence)), "Qxf6");
    assert_ne!(choice(engine()), "Qxf6");
}
