//! Searching a game, whose tree is made as the search goes.

use std::cell::RefCell;

use secateur::internal::Company;
use secateur::textbook::{Lookahead, Step, Window, minimax_observed};
use secateur::{Game, Notation, Player, Score, Value};
use string_interner::{DefaultStringInterner, Symbol};

use super::unfolded::Unfolder;
use super::{Sealed, Source, Subject, Work};
use crate::explain::Origin;
use crate::limits::{self, Limit};
use crate::text::plain;
use crate::{Error, Explanation, Number, Rules};

/// The tree under a position of a game. The side to move is MAX, and the [`Rules`] must give a
/// [depth](Rules::depth), of at most 100. With chance or more players it is searched as a
/// [`Tree`](crate::Tree) of that kind is, and its values are payoffs.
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

impl<G: Game> GameTree<G> {
    /// The tree under `position`, with moves named by the game's notation.
    pub fn new(position: G) -> Self
    where
        G: Notation,
    {
        let name = |player| position.player_name(player);
        let sides = match Company::of(&position) {
            Ok(company) if !company.has_one_value => String::new(),
            _ if position.chance_to_move() => format!("\nMAX is {}.\n", name(Player::FIRST)),
            _ => format!("\nMAX is {}, who moves first.\n", name(position.to_move())),
        };
        let setting = format!("{}\n{sides}", position.to_string().trim_end());
        Self { spoken_score: G::spoken_score, setting, ..Self::with_names(position, G::move_name) }
    }

    /// The tree under `position`, for a game without a notation. `move_name` is given the position
    /// before the move.
    ///
    /// ```
    /// use secateur_games::TicTacToe;
    /// use secateur_tree::{GameTree, Rules, Subject};
    ///
    /// let tree = GameTree::with_names(TicTacToe::new(), |_, square| format!("at {square}"));
    /// let explanation = tree.explain(&Rules::new().depth(1))?;
    /// assert_eq!(explanation.root().children().next().unwrap().last_move(), Some("at 0"));
    /// # Ok::<(), secateur_tree::Error>(())
    /// ```
    pub fn with_names(position: G, move_name: fn(&G, &G::Move) -> String) -> Self {
        Self {
            position,
            move_name,
            spoken_score: |_, score| score,
            estimate: Number::from,
            setting: String::new(),
        }
    }

    pub(super) fn first_move_name(&self, mv: &G::Move) -> String {
        (self.move_name)(&self.position, mv)
    }

    pub(super) fn root(&self, rules: &Rules) -> Result<Lookahead<G>, Error> {
        Ok(Lookahead::new(self.position.clone(), Self::depth(rules)? as u32))
    }

    fn setting(&self) -> Vec<String> {
        self.setting.lines().map(|line| plain(line).into_owned()).collect()
    }

    fn explain_payoffs(&self, rules: &Rules) -> Result<Explanation, Error> {
        let (tree, moves) = Unfolder::unfold(&self.position, Self::depth(rules)?, self.move_name)?;
        let mut found = tree.explain(&Rules { depth: None, ..*rules })?;
        let (setting, leaves) = (self.setting(), Some(tree.leaves() as u64));
        found.origin = Origin::Game { setting, moves, leaves, unfolded: Some(tree) };
        found.rules.depth = rules.depth;
        Ok(found)
    }

    fn depth(rules: &Rules) -> Result<usize, Error> {
        if !rules.root_is_max() {
            return Err(Error::refused(
                "in a game the side to move is MAX, so the root cannot be MIN",
            ));
        }
        let depth = rules.depth.ok_or_else(|| Error::refused("a game needs a depth"))?;
        limits::GAME_DEPTH.check(depth)?;
        Ok(depth)
    }
}

/// `tree`, with each [evaluation](Game::evaluate) shown as the number that it stands for.
/// `estimate` must keep their order and their sign.
pub fn show_estimates<G: Game>(tree: GameTree<G>, estimate: fn(i32) -> Number) -> GameTree<G> {
    GameTree { estimate, ..tree }
}

impl<G: Game> Sealed for GameTree<G> {}

impl<G: Game> Subject for GameTree<G> {
    fn explain(&self, rules: &Rules) -> Result<Explanation, Error> {
        if !self.position.is_duel() {
            return self.explain_payoffs(rules);
        }
        let (rules, notes) = &rules.settle(None)?;
        let root = self.root(rules)?;
        let source = Named::new(self);
        let record = super::run(&source, root.clone(), rules)?;
        let leaves = rules.count_leaves.then(|| count_leaves(root)).transpose()?;
        Ok(Explanation {
            rules: *rules,
            record,
            origin: source.into_origin(leaves),
            notes: notes.clone(),
        })
    }
}

fn count_leaves<G: Game>(root: Lookahead<G>) -> Result<u64, Error> {
    let (mut leaves, work) = (0, Work::default());
    minimax_observed(work.meter(root), true, &mut |step| {
        leaves += u64::from(matches!(step, Step::Leaf(_)));
    })?;
    Ok(leaves)
}

/// A game, and a number for each name of a move met so far.
pub(super) struct Named<'a, G: Game> {
    pub game: &'a GameTree<G>,
    moves: RefCell<DefaultStringInterner>,
}

impl<'a, G: Game> Named<'a, G> {
    pub fn new(game: &'a GameTree<G>) -> Self {
        Self { game, moves: RefCell::default() }
    }

    pub fn into_origin(self, leaves: Option<u64>) -> Origin {
        let moves = self.moves.borrow().iter().map(|(_, name)| plain(name).into_owned()).collect();
        Origin::Game { setting: self.game.setting(), moves, leaves, unfolded: None }
    }
}

impl<G: Game> Source for Named<'_, G> {
    type Value = Value;
    type Node = Lookahead<G>;

    const WIDEST: Window<Value> = Window { alpha: Value::MIN, beta: Value::MAX };
    const NODES: Limit = limits::GAME_NODES;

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
        self.moves.borrow_mut().get_or_intern(name.unwrap_or_default()).to_usize() as u32
    }
}
