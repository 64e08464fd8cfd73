//! Values a graph in which one value serves all, from below and from above.
//!
//! Bounds that are true of a position's children give true bounds for it. So every sweep over a
//! cycle keeps them true, and they may be read at any moment.

use super::components::Components;
use super::expectation::met;
use super::graph::{Graph, Kind};
use super::{Valued, Watch, stalls};
use crate::game::company::Company;
use crate::retrograde::Link;

/// The sweeps end when no bound moves by more than this part of the largest payoff in reach.
const STILL: f64 = 1e-14;

pub(super) struct Values<'a> {
    pub(super) graph: &'a Graph,
    pub(super) bounds: Vec<[f64; 2]>,
    /// The root's move that last raised its lower bound. One that only equals it may lead in a circle.
    best: Option<usize>,
}

pub(super) fn value(
    graph: &Graph,
    components: &Components,
    company: &Company,
    watch: &mut Watch<'_, '_>,
) -> Valued {
    // Play that never ends pays 0, and either seat may be the one whose value it is.
    let [least, most] = company.range;
    let widest =
        if company.seats == 1 { [least.min(0.0), most.max(0.0)] } else { around(most.max(-least)) };
    let mut values = Values { graph, bounds: vec![widest; graph.len()], best: None };
    let mut stalls = false;
    for nodes in components.iter() {
        let first = nodes.clone().next().expect("a component has a node");
        if nodes.clone().nth(1).is_none() && graph.links(first).all(|link| link.to() != first) {
            values.update(first);
        } else {
            stalls |= values.close_cycle(&nodes.collect::<Vec<_>>(), watch);
        }
    }
    let moves: Vec<_> = graph.links(0).map(|link| values.along(link)).collect();
    let highest = (0..moves.len()).rev().max_by(|&a, &b| moves[a][0].total_cmp(&moves[b][0]));
    let is_as_good =
        |&best: &usize| highest.is_some_and(|it| met([moves[best][0], moves[it][0]]).is_some());
    Valued {
        bounds: values.bounds[0],
        best: values.best.filter(is_as_good).or(highest),
        moves,
        stalls,
    }
}

fn around(reach: f64) -> [f64; 2] {
    [-reach, reach]
}

impl Values<'_> {
    /// The bounds after a move, for the seat that had the turn before it.
    #[inline]
    pub(super) fn along(&self, link: Link) -> [f64; 2] {
        let [lower, upper] = self.bounds[link.to()];
        if link.turns() { [-upper, -lower] } else { [lower, upper] }
    }

    /// Narrows a node's bounds by its children's, and returns how far they have moved.
    #[inline]
    fn update(&mut self, node: usize) -> f64 {
        let children = self.graph.links(node).map(|link| self.along(link));
        let [lower, upper] = match self.graph.kind(node) {
            Kind::Choice(_) => children.fold([f64::NEG_INFINITY; 2], |best, each| {
                [0, 1].map(|end| if each[end] > best[end] { each[end] } else { best[end] })
            }),
            Kind::Chance(weights) => children.zip(weights).fold([0.0; 2], |sum, (each, weight)| {
                [0, 1].map(|end| sum[end] + weight * each[end])
            }),
            Kind::End(payoffs) => [payoffs[0]; 2],
            Kind::Unknown => return 0.0,
        };
        if node == 0 && lower > self.bounds[0][0] {
            self.best = self.graph.links(0).position(|link| self.along(link)[0] >= lower);
        }
        self.narrow(node, [lower, upper])
    }

    #[inline]
    pub(super) fn narrow(&mut self, node: usize, [lower, upper]: [f64; 2]) -> f64 {
        let (old, mut moved) = (&mut self.bounds[node], 0.0);
        if lower > old[0] {
            (moved, old[0]) = (lower - old[0], lower);
        }
        if upper < old[1] {
            (moved, old[1]) = (moved + (old[1] - upper), upper);
        }
        moved
    }

    /// Sweeps over nodes that lead to each other, and returns whether play can stall among them.
    fn close_cycle(&mut self, nodes: &[usize], watch: &mut Watch<'_, '_>) -> bool {
        // No value can lie beyond those of all the ways out.
        let before: Vec<_> =
            nodes.iter().map(|&node| std::mem::replace(&mut self.bounds[node], [0.0; 2])).collect();
        let exits = nodes.iter().flat_map(|&node| self.graph.links(node));
        let reach = exits.flat_map(|link| self.along(link)).map(f64::abs).fold(0.0, f64::max);
        for (&node, old) in nodes.iter().zip(before) {
            self.bounds[node] = old;
            self.narrow(node, around(reach));
        }

        let (still, mut stalls) = (STILL * reach.min(1e12), false);
        // A stopped solve has one sweep more.
        loop {
            let moved = nodes.iter().map(|&node| self.update(node)).fold(0.0, f64::max);
            if !watch.may_go_on() {
                return stalls;
            } else if moved <= still {
                let is_open =
                    |&node: &usize| self.bounds[node][1] - self.bounds[node][0] > 1e3 * still;
                if !nodes.iter().any(is_open) || stalls::deflate(self, nodes) <= still {
                    return stalls;
                }
                stalls = true;
            }
        }
    }
}
