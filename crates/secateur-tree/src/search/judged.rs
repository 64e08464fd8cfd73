//! The top of a game's tree, with leaves that a deeper search has valued.

use secateur::textbook::{Contents, Lookahead, Tree, Window};
use secateur::{Game, Value};

use super::game::Named;
use super::{GameTree, Sealed, Source, Subject};
use crate::limits::Limit;
use crate::{Error, Explanation, Number, Rules};

/// `game`, with each unfinished leaf worth what `judge` finds for the side to move there. In the
/// order by estimates the root's move named `favourite` comes first, and so wins ties.
pub fn judged<G: Game, J: Fn(&G) -> Result<Value, secateur::Error>>(
    game: GameTree<G>,
    judge: J,
    favourite: String,
) -> impl Subject + use<G, J> {
    Judged { game, judge, favourite }
}

struct Judged<G: Game, J> {
    game: GameTree<G>,
    judge: J,
    favourite: String,
}

type Judge<'a, G> = &'a dyn Fn(&G) -> Result<Value, secateur::Error>;

impl<G: Game, J> Sealed for Judged<G, J> {}

impl<G: Game, J: Fn(&G) -> Result<Value, secateur::Error>> Subject for Judged<G, J> {
    fn explain(&self, rules: &Rules) -> Result<Explanation, Error> {
        let (rules, notes) = &rules.settle(None)?;
        let root = Node { plain: self.game.root(rules)?, ply: 0, is_max: true, judge: &self.judge };
        let source = Favouring { named: Named::new(&self.game), favourite: &self.favourite };
        let record = super::run(&source, root, rules)?;
        Ok(Explanation {
            rules: *rules,
            record,
            origin: source.named.into_origin(None),
            notes: notes.clone(),
        })
    }
}

#[derive(Clone)]
struct Node<'a, G: Game> {
    plain: Lookahead<G>,
    ply: u32,
    is_max: bool,
    judge: Judge<'a, G>,
}

impl<G: Game> Node<'_, G> {
    /// For MAX, and with the plies to a win counted from the root.
    fn judgement(&self) -> Result<Value, secateur::Error> {
        let value = (self.judge)(self.plain.position())?;
        let further = |score: secateur::Score| {
            let uncounted = value.win_in().filter(|_| score.plies().is_none());
            Value::decided(score, self.ply + uncounted.map_or(0, i32::unsigned_abs))
        };
        let value = value.score().map_or(value, further);
        Ok(if self.is_max { value } else { -value })
    }
}

impl<G: Game> Tree for Node<'_, G> {
    type Value = Value;

    fn read(&self) -> Result<Contents<Value, impl Iterator<Item = Self>>, secateur::Error> {
        Ok(match self.plain.read()? {
            Contents::Leaf(_) => Contents::Leaf(self.judgement()?),
            Contents::Children(children) => Contents::Children(children.map(|plain| Self {
                is_max: plain.is_max(self.is_max),
                plain,
                ply: self.ply + 1,
                judge: self.judge,
            })),
        })
    }

    fn is_extra_turn(&self) -> bool {
        self.plain.is_extra_turn()
    }
}

struct Favouring<'a, G: Game> {
    named: Named<'a, G>,
    favourite: &'a str,
}

impl<'a, G: Game> Source for Favouring<'a, G> {
    type Value = Value;
    type Node = Node<'a, G>;

    const WIDEST: Window<Value> = Named::<G>::WIDEST;
    /// Each leaf is a search of its own.
    const NODES: Limit = Limit::new("the search is past", 1_000, "nodes: lower the depth");

    fn number(&self, value: Value) -> Number {
        self.named.number(value)
    }

    fn estimate(&self, node: &Self::Node) -> Result<Number, Error> {
        let first = node.plain.last_move().filter(|_| node.ply == 1);
        if first.is_some_and(|mv| self.named.game.first_move_name(mv) == self.favourite) {
            return Ok(Number::INFINITY);
        }
        self.named.estimate(&node.plain)
    }

    fn origin(&self, parent: &Self::Node, child: &Self::Node) -> u32 {
        self.named.origin(&parent.plain, &child.plain)
    }
}
