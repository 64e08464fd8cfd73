//! The built-in games, to play and as trees.

use secateur::Game;
use secateur::engine::MAX_DEPTH;
use secateur_front::{AnyGame, Engine, EngineSettings, Eraser, Registry, Searching};
use secateur_games::catalog::{self, BuiltIn, Visitor};
use secateur_page::internal::{Games, HASH_MIB, Result, Settings};
use secateur_tree::internal::judged;
use secateur_tree::{GameTree, Subject};

/// The limit on the search under each leaf of "why this move?". A time would vary between devices.
const NODES_A_LEAF: u64 = 150_000;

pub fn built_in() -> Games {
    let games = catalog::visit_light(Erase).into_iter();
    let registry = games.map(|(name, start)| Registry::of(name, start)).reduce(Registry::and);
    Games::new(registry.expect("some game is light"))
}

/// Without the solver and models, which would only add to the download.
#[derive(Clone, Copy)]
struct Erase;

impl Visitor for Erase {
    type Output = AnyGame;

    fn visit<G: BuiltIn>(self, start: G) -> AnyGame {
        Eraser::new(start).drawn().notation().erase()
    }
}

pub fn subject(settings: &Settings) -> Result<Box<dyn Subject>> {
    let tree = GameTree::new(built_in().record(settings)?.position().clone());
    let played = settings.text("played");
    let ahead = settings.whole("ahead", 0..=MAX_DEPTH)?.unwrap_or(0);
    if played.is_none() && ahead == 0 {
        return Ok(Box::new(tree));
    }
    let judge = move |game: &AnyGame| {
        if ahead == 0 && game.outcome().is_none() {
            return Ok(secateur::Value::estimated(game.evaluate()));
        }
        let asked =
            Searching { depth: Some(ahead), nodes: Some(NODES_A_LEAF), ..Searching::default() };
        let settings = EngineSettings { hash_mib: HASH_MIB, ..EngineSettings::default() };
        Ok(Engine::new(settings).analyse(game, Vec::new(), &asked, None)?.value())
    };
    Ok(Box::new(judged(tree, judge, played.unwrap_or_default().to_owned())))
}
