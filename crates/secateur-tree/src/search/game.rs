//! Searching a game, whose tree is made as the search goes.

use std::cell::RefCell;
use std::collections::HashMap;

use secateur::textbook::{Lookahead, Step, Window, minimax_observed};
use secateur::{Game, Notation, Score, Value};

use super::{Source, Subject};
use crate::explain::Origin;
use crate::text::plain;
use crate::{Error, Explanation, Number, Rules};

/// The tree under a position of a game. The side to move is MAX, and the [`Rules`] must give a
/// [depth](Rules::depth).
///
/// ```
/// use secateur_games::TicTacToe;
/// use secateur_tree::{GameTree, Rules, Subject};
///
/// let explanation = GameTree::new(TicTacToe::new()).explain(&Rules::new().depth(9))?;
/// assert_eq!(explanation.value().to_string(), "0");
/// # Ok::<(), secateur_tree::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct GameTree<G: Game> {
    position: G,
    move_name: fn(&G, &G::Move) -> String,
    spoken_score: fn(&G, Score) -> Score,
    estimate: fn(i32) -> Number,
    /// The board, and who MAX is.
    setting: String,
}

/// Deep enough for any search that ends, and shallow enough for any stack.
const MAX_DEPTH: usize = 100;

impl<G: Game> GameTree<G> {
    /// The tree under `position`, with moves named by the game's notation.
    pub fn new(position: G) -> Self
    where
        G: Notation,
    {
        let mover = position.player_name(position.to_move());
        let setting =
            format!("{}\n\nMAX is {mover}, who moves first.\n", position.to_string().trim_end());
        Self { spoken_score: G::spoken_score, setting, ..Self::with_names(position, G::move_name) }
    }

    /// Shows each [evaluation](Game::evaluate) as the number that it stands for. `estimate` must
    /// keep their order and their sign.
    #[must_use]
    pub fn estimates(self, estimate: fn(i32) -> Number) -> Self {
        Self { estimate, ..self }
    }

    /// The tree under `position`, for a game without a notation.
    pub fn with_names(position: G, move_name: fn(&G, &G::Move) -> String) -> Self {
        Self {
            position,
            move_name,
            spoken_score: |_, score| score,
            estimate: Number::from,
            setting: String::new(),
        }
    }

    #[cfg(feature = "page")]
    pub(super) fn first_move_name(&self, mv: &G::Move) -> String {
        (self.move_name)(&self.position, mv)
    }

    pub(super) fn root(&self, rules: &Rules) -> Result<Lookahead<G>, Error> {
        if !rules.root_is_max() {
            return Err(Error::refused(
                "in a game the side to move is MAX, so the root cannot be MIN",
            ));
        }
        let depth = rules.depth.filter(|depth| *depth <= MAX_DEPTH);
        let refuse = || Error::refused(format!("a game needs a depth, of at most {MAX_DEPTH}"));
        Ok(Lookahead::new(self.position.clone(), depth.ok_or_else(refuse)? as u32))
    }
}

impl<G: Game> Subject for GameTree<G> {
    fn explain(&self, rules: &Rules) -> Result<Explanation, Error> {
        rules.validate()?;
        let root = self.root(rules)?;
        let source = Named::new(self);
        let record = super::run(&source, root.clone(), rules)?;
        let leaves = rules.count_leaves.then(|| count_leaves(root)).transpose()?;
        Ok(Explanation::new(*rules, record, source.into_origin(leaves)))
    }
}

fn count_leaves<G: Game>(root: Lookahead<G>) -> Result<u64, Error> {
    let mut leaves = 0;
    minimax_observed(root, true, &mut |step| leaves += u64::from(matches!(step, Step::Leaf(_))))?;
    Ok(leaves)
}

/// A game, and a number for each name of a move met so far.
pub(super) struct Named<'a, G: Game> {
    pub game: &'a GameTree<G>,
    places: RefCell<HashMap<String, u32>>,
}

impl<'a, G: Game> Named<'a, G> {
    pub fn new(game: &'a GameTree<G>) -> Self {
        Self { game, places: RefCell::default() }
    }

    pub fn into_origin(self, leaves: Option<u64>) -> Origin {
        let mut names: Vec<(String, u32)> = self.places.into_inner().into_iter().collect();
        names.sort_by_key(|&(_, place)| place);
        let moves = names.iter().map(|(name, _)| plain(name).into_owned()).collect();
        let setting = self.game.setting.lines().map(|line| plain(line).into_owned()).collect();
        Origin::Game { setting, moves, leaves }
    }
}

impl<G: Game> Source for Named<'_, G> {
    type Value = Value;
    type Node = Lookahead<G>;

    const WIDEST: Window<Value> = Window { alpha: Value::MIN, beta: Value::MAX };
    const MAX_NODES: usize = if cfg!(target_family = "wasm") { 2_000_000 } else { 10_000_000 };

    /// A margin that only stands for how soon the game is won is left out.
    fn number(&self, value: Value) -> Number {
        if let Some(evaluation) = value.estimate() {
            return (self.game.estimate)(evaluation);
        }
        let spoken =
            value.score().map(|score| (self.game.spoken_score)(&self.game.position, score));
        spoken
            .filter(|_| spoken != value.score())
            .map_or(value, |score| Value::decided(score, 0))
            .into()
    }

    fn estimate(&self, node: &Lookahead<G>) -> Result<Number, Error> {
        Ok(self.number(node.estimate()))
    }

    fn origin(&self, parent: &Lookahead<G>, child: &Lookahead<G>) -> u32 {
        let name = child.last_move().map(|mv| (self.game.move_name)(parent.position(), mv));
        let mut places = self.places.borrow_mut();
        let next = places.len() as u32;
        *places.entry(name.unwrap_or_default()).or_insert(next)
    }
}
