//! The built-in games, to play and as trees.

use secateur::engine::MAX_DEPTH;
use secateur::{Game, Notation};
use secateur_front::{AnyGame, Engine, EngineSettings, Eraser, Registry, Searching};
use secateur_games::catalog::{self, BuiltIn, Visitor};
use secateur_page::internal::{Fault, Games, HASH_MIB, Result, Settings, json};
use secateur_tree::internal::{Scene, ScoredLine, judged};
use secateur_tree::{GameTree, Role, Subject};

/// The limit on the search under each leaf of a link with `ahead`. A time would vary between devices.
const NODES_A_LEAF: u64 = 150_000;
/// How many moves of a line "why this move?" draws.
const LINE_DRAWN: usize = 4;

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

/// The picture of the engine's lines: those in `moves:0`, `moves:1` and so on, with `score:0` and
/// the rest.
pub fn why(settings: &Settings) -> Result<String> {
    let start = built_in().record(settings)?.position().clone();
    let line = |(rank, key): (&str, &str)| {
        let (mut game, mut moves) = (start.clone(), Vec::new());
        for name in settings.text(key).unwrap_or_default().split_whitespace().take(LINE_DRAWN) {
            if game.outcome().is_some() || game.chance_to_move() {
                break;
            }
            let role = if game.to_move() == start.to_move() { Role::Max } else { Role::Min };
            game.play(game.parse_move(name).map_err(Fault::new)?);
            moves.push((name.to_owned(), role));
        }
        if moves.is_empty() {
            return Err(Fault::new("no player is to move here"));
        }
        let score = settings.text(&format!("score:{rank}")).unwrap_or_default().to_owned();
        Ok(ScoredLine { moves, score })
    };
    let lines: Vec<_> = settings.under("moves:").map(line).collect::<Result<_>>()?;
    Ok(json(&Scene::of_lines(&lines)?))
}
