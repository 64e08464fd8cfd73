//! The engine with other weights. As a model they would order the moves too, and the search would
//! not be the one that they are for.

use secateur::engine::{Analysis, Engine, Search};
use secateur::{Error, Game, Key, Moves, Node, Outcome, Player, Probe, Properties, Pruning};

use crate::subject::{Move, Subject};

type Found<G> = Result<Analysis<Move<G>>, Error>;

/// Searches a position, given those before it.
pub fn searcher<S: Subject<W>, const W: usize>(
    weights: &S,
    nodes: u64,
) -> impl FnMut(&S::Game, &[S::Game]) -> Found<S::Game> {
    let mut engine = Engine::new().hash_mib(2);
    move |game, past| {
        let weigh = |game: &S::Game| Weighed::<S, W>(game.clone(), weights);
        let past: Vec<_> = past.iter().map(weigh).collect();
        engine.search(&weigh(game), Search::new().nodes(nodes).history(&past))
    }
}

struct Weighed<'a, S: Subject<W>, const W: usize>(S::Game, &'a S);

impl<S: Subject<W>, const W: usize> Clone for Weighed<'_, S, W> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), self.1)
    }
}

macro_rules! pass_on {
    ($($hook:ident($($name:ident: $type:ty),*) $(-> $answer:ty)?;)*) => {$(
        #[inline(always)]
        fn $hook(&self, $($name: $type),*) $(-> $answer)? {
            self.0.$hook($($name),*)
        }
    )*};
}

impl<S: Subject<W>, const W: usize> Game for Weighed<'_, S, W> {
    type Move = Move<S::Game>;

    #[inline(always)]
    fn evaluate(&self) -> i32 {
        self.1.evaluate(&self.0)
    }

    #[inline(always)]
    fn play(&mut self, mv: Self::Move) {
        self.0.play(mv);
    }

    #[inline(always)]
    fn null_move(&self) -> Option<Self> {
        Some(Self(self.0.null_move()?, self.1))
    }

    pass_on! {
        to_move() -> Player;
        moves(out: &mut Moves<'_, Self::Move>);
        outcome() -> Option<Outcome>;
        key() -> Option<Key>;
        probe(node: &Node) -> Probe<Self::Move>;
        search_moves(node: &Node, out: &mut Moves<'_, Self::Move>);
        rank(node: &Node) -> i32;
        noisy_moves(out: &mut Moves<'_, Self::Move>);
        threatened() -> bool;
        extends() -> bool;
        move_index(mv: &Self::Move) -> Option<usize>;
        families() -> impl IntoIterator<Item = u64>;
        pruning() -> Pruning;
        properties() -> Properties;
        drawn_by_rule() -> bool;
        plies_left() -> Option<u32>;
    }
}
