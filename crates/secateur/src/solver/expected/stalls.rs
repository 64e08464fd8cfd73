//! Where play can go round for ever, each position's upper bound holds up the next one's, and no
//! sweep lowers them. Yet if the opponent and chance can keep play in a set of positions, a player
//! gets no more than 0 for staying, or the best way out (after Kelmendi and others, 2018).

use foldhash::HashMap;

use super::bounds::Values;
use super::components::Components;
use super::graph::Kind;
use crate::retrograde::Link;

/// A position, as one of the two sides sees it. State `2n` is the nth node for its seat to move,
/// and `2n + 1` the same for the other.
struct State {
    role: Role,
    /// Each move's state, if it stays among the nodes, and the most that it gives the viewer.
    moves: Vec<(Option<usize>, f64)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Viewer,
    Opponent,
    Chance,
}

/// Lowers the bounds in each such set among `nodes`, and returns how far they have moved.
pub(super) fn deflate(values: &mut Values<'_>, nodes: &[usize]) -> f64 {
    let places: HashMap<usize, usize> = nodes.iter().copied().zip(0..).collect();
    let states: Vec<_> = (0..2 * nodes.len())
        .map(|at| State::of(values, &places, nodes[at / 2], at % 2 == 1))
        .collect();
    let sets = closed_sets(&states);

    let mut caps = vec![0.0_f64; states.len()];
    for (state, set) in states.iter().zip(&sets).filter(|(state, _)| state.role == Role::Viewer) {
        let exits = state.moves.iter().filter(|(to, _)| to.and_then(|to| sets[to]) != *set);
        set.inspect(|&set| caps[set] = exits.fold(caps[set], |cap, (_, most)| cap.max(*most)));
    }
    let cap = |state: usize| sets[state].map_or(f64::INFINITY, |set| caps[set]);
    let narrow = |(at, &node)| values.narrow(node, [-cap(2 * at + 1), cap(2 * at)]);
    nodes.iter().enumerate().map(narrow).fold(0.0, f64::max)
}

impl State {
    /// The opponent keeps only the moves that look best for it.
    fn of(
        values: &Values<'_>,
        places: &HashMap<usize, usize>,
        node: usize,
        is_other: bool,
    ) -> Self {
        let role = match values.graph.kind(node) {
            Kind::Choice(_) if is_other => Role::Opponent,
            Kind::Choice(_) => Role::Viewer,
            _ => Role::Chance,
        };
        let links = values.graph.links(node);
        let hope =
            links.clone().map(|link| values.along(link)[1]).fold(f64::NEG_INFINITY, f64::max);
        let is_kept = |link: &Link| {
            role != Role::Opponent || values.along(*link)[1] >= hope - 1e-11 * hope.abs()
        };
        let follow = |link: Link| {
            let to =
                places.get(&link.to()).map(|at| 2 * at + usize::from(is_other != link.turns()));
            (to, values.along(link)[1])
        };
        Self { role, moves: links.filter(is_kept).map(follow).collect() }
    }
}

/// For each state, the set in which chance must stay and the opponent can, if it is in one.
fn closed_sets(states: &[State]) -> Vec<Option<usize>> {
    let mut sets = vec![Some(0); states.len()];
    loop {
        // A move that leaves its set stands in as a loop, which joins nothing.
        let child = |at: usize, nth: usize| {
            let (to, _) = states[at].moves.get(nth)?;
            Some(to.filter(|&to| sets[at].is_some() && sets[to] == sets[at]).unwrap_or(at))
        };
        let components = Components::of(states.len(), &child);
        for (number, members) in components.iter().enumerate() {
            members.for_each(|at| sets[at] = sets[at].and(Some(number)));
        }
        let leaks = |&at: &usize| {
            let mut stays =
                states[at].moves.iter().map(|(to, _)| to.is_some_and(|to| sets[to] == sets[at]));
            let holds = if states[at].role == Role::Chance {
                stays.all(|it| it)
            } else {
                stays.any(|it| it)
            };
            sets[at].is_some() && !holds
        };
        let leaking: Vec<_> = (0..states.len()).filter(leaks).collect();
        if leaking.is_empty() {
            return sets;
        }
        for at in leaking {
            sets[at] = None;
        }
    }
}
