//! The search of self-play: Descent (Cohen-Solal). Before each move it follows the most promising
//! open line to the end of the game, judging every move on the way, and backs the values up by
//! minimax. Each position in its tree is then a lesson, for the price of judging its moves once.

use secateur::internal::{Identity, Judge, can_repeat};
use secateur::{Error, Game, Record, Score, after_move, legal_moves};

use crate::model::Habits;
use crate::network::ELO;
use crate::selfplay::Choice;

/// About the most moves that are judged in one game. Where games are long or wide, only some moves
/// get a descent, since a game must end before the model can learn from it.
const JUDGED_IN_A_GAME: i64 = 100_000;

/// One game's tree.
pub(crate) struct Descent<'a, G: Game> {
    judge: Judge<'a, G>,
    habits: Habits,
    nodes: Vec<Node<G>>,
    /// The nodes of the game so far, and during a descent those below.
    path: Vec<usize>,
    /// How many more moves may have been judged by now.
    credit: i64,
}

struct Node<G: Game> {
    game: G,
    identity: Option<Identity>,
    edges: Vec<Edge<G::Move>>,
}

struct Edge<M> {
    mv: M,
    /// For the side that moves, from -1 to 1.
    value: f32,
    /// Whether nothing is left to find out below it.
    is_settled: bool,
    child: Option<usize>,
}

impl<G: Game> Node<G> {
    fn best(&self, is_eligible: impl Fn(&Edge<G::Move>) -> bool) -> Option<usize> {
        let eligible = (0..self.edges.len()).filter(|&at| is_eligible(&self.edges[at]));
        eligible.max_by(|&a, &b| self.edges[a].value.total_cmp(&self.edges[b].value))
    }

    fn choice(&self) -> &Edge<G::Move> {
        &self.edges[self.best(|_| true).expect("a node has a move")]
    }

    fn verdict(&self) -> Choice<G::Move> {
        let Edge { mv, value, .. } = self.choice();
        Choice { mv: mv.clone(), value: *value, is_certain: self.is_settled() }
    }

    /// A sure win will do, though another move might win by more.
    fn is_settled(&self) -> bool {
        let choice = self.choice();
        choice.is_settled && (choice.value > 0.0 || self.edges.iter().all(|edge| edge.is_settled))
    }
}

impl<'a, G: Game> Descent<'a, G> {
    pub(crate) fn new(judge: Judge<'a, G>, habits: Habits) -> Self {
        Self { judge, habits, nodes: Vec::new(), path: Vec::new(), credit: 0 }
    }

    /// The best move in a game whose every earlier move was asked for here too.
    pub(crate) fn choose(&mut self, record: &Record<G>) -> Result<Choice<G::Move>, Error> {
        let known = self.path.last().zip(record.moves().last()).and_then(|(&parent, played)| {
            self.nodes[parent].edges.iter().find(|edge| edge.mv == *played)?.child
        });
        let root = known.map_or_else(|| self.expand(record.position().clone()), Ok)?;
        self.path.push(root);
        self.credit += JUDGED_IN_A_GAME / i64::from(self.habits.length());
        if self.credit > 0 {
            self.descend()?;
        }
        Ok(self.nodes[root].verdict())
    }

    /// The move that looks best at once.
    pub(crate) fn glance(&mut self, game: &G) -> Result<Choice<G::Move>, Error> {
        let node = self.expand(game.clone())?;
        Ok(self.nodes[node].verdict())
    }

    /// The positions that were searched and not played, each with its value.
    pub(crate) fn byways(&self) -> impl Iterator<Item = (&G, f32)> {
        // A child is made after its parent, so the path is in order.
        let unplayed = (0..self.nodes.len()).filter(|at| self.path.binary_search(at).is_err());
        unplayed.map(|at| {
            (&self.nodes[at].game, self.habits.patience() * self.nodes[at].choice().value)
        })
    }

    fn descend(&mut self) -> Result<(), Error> {
        let mut taken = Vec::new();
        while let Some(&at) = self.path.last()
            && self.path.len() < self.habits.most_plies() as usize
            && !self.nodes[at].is_settled()
            && let Some(edge) = self.nodes[at].best(|edge| !edge.is_settled)
        {
            let Edge { mv, child, .. } = &self.nodes[at].edges[edge];
            let child = match child {
                Some(child) => *child,
                None => self.expand(after_move(&self.nodes[at].game, mv.clone()))?,
            };
            self.nodes[at].edges[edge].child = Some(child);
            self.path.push(child);
            taken.push((at, edge, child));
        }
        self.path.truncate(self.path.len() - taken.len());
        for (at, edge, child) in taken.into_iter().rev() {
            let (child, mover) = (&self.nodes[child], self.nodes[at].game.to_move());
            let value = self.habits.patience() * child.choice().value;
            let found =
                (if child.game.to_move() == mover { value } else { -value }, child.is_settled());
            let edge = &mut self.nodes[at].edges[edge];
            (edge.value, edge.is_settled) = found;
        }
        Ok(())
    }

    /// Adds a position below the path, with an estimate of each of its moves.
    fn expand(&mut self, mut game: G) -> Result<usize, Error> {
        let (mover, repeats) = (game.to_move(), can_repeat(&game));
        let identity = |game: &G| if repeats { Identity::of(game) } else { None };
        let mut edges = Vec::new();
        for mv in legal_moves(&game) {
            let (value, is_settled) = game.with_move(mv.clone(), |child| {
                if let Some(outcome) = child.outcome() {
                    return (self.habits.worth(Score::of(outcome, mover)), true);
                }
                // Whoever comes back to a position could do so until the game is drawn.
                let again = identity(child);
                if again.is_some() && self.path.iter().any(|&at| self.nodes[at].identity == again) {
                    return (0.0, true);
                }
                let value = ((self.judge)(child) as f32 / ELO).tanh();
                (if child.to_move() == mover { value } else { -value }, false)
            });
            edges.push(Edge { mv, value, is_settled, child: None });
        }
        if let Some(failure) = game.failure() {
            return Err(Error::Game(failure));
        } else if edges.is_empty() {
            return Err(secateur::internal::no_moves(self.path.len()));
        }
        self.credit -= edges.len() as i64;
        self.nodes.push(Node { identity: identity(&game), game, edges });
        Ok(self.nodes.len() - 1)
    }
}
