//! Plain UCT: one random game from each new leaf, and the most visited move.

use std::time::{Duration, Instant};

use fastrand::Rng;
use secateur::{Game, MoveList, Player};

struct Node<M> {
    mv: Option<M>,
    mover: Player,
    children: std::ops::Range<usize>,
    games: f32,
    points: f32,
}

/// `curiosity` is the constant of UCB1, for points from 0 to 1.
pub fn choose<G: Game>(root: &G, time: Duration, curiosity: f32, seed: u64) -> G::Move {
    let (started, mut random) = (Instant::now(), Rng::with_seed(seed));
    let leaf = |mv, mover| Node { mv, mover, children: 0..0, games: 0.0, points: 0.0 };
    let mut tree = vec![leaf(None, root.to_move())];
    let (mut list, mut moves, mut descent) = (MoveList::new(), Vec::new(), Vec::new());
    while tree[0].games < 2.0 || started.elapsed() < time {
        let (mut game, mut node) = (root.clone(), 0);
        descent.push(node);
        while game.outcome().is_none() && tree[node].games > 0.0 {
            if tree[node].children.is_empty() {
                let (first, listed) = (tree.len(), list.fill(|out| game.moves(out)));
                tree.extend(listed.map(|(mv, _)| leaf(Some(mv), game.to_move())));
                random.shuffle(&mut tree[first..]);
                tree[node].children = first..tree.len();
            }
            let spread = tree[node].games.ln();
            let bound = |at: usize| match tree[at] {
                Node { games: 0.0, .. } => f32::MAX,
                Node { games, points, .. } => points / games + curiosity * (spread / games).sqrt(),
            };
            node = best(tree[node].children.clone(), bound);
            game.play(tree[node].mv.clone().expect("only the root has no move"));
            descent.push(node);
        }
        let winner = loop {
            if let Some(outcome) = game.outcome() {
                break outcome.winner();
            }
            moves.clear();
            moves.extend(list.fill(|out| game.moves(out)).map(|(mv, _)| mv));
            game.play(moves.swap_remove(random.usize(..moves.len())));
        };
        for at in descent.drain(..) {
            let node = &mut tree[at];
            node.games += 1.0;
            node.points += winner.map_or(0.5, |winner| f32::from(u8::from(winner == node.mover)));
        }
    }
    let chosen = best(tree[0].children.clone(), |at| tree[at].games);
    tree.swap_remove(chosen).mv.expect("only the root has no move")
}

fn best(nodes: std::ops::Range<usize>, merit: impl Fn(usize) -> f32) -> usize {
    let merits = nodes.map(|at| (merit(at), at));
    merits.max_by(|one, other| one.0.total_cmp(&other.0)).expect("a game that goes on has moves").1
}
