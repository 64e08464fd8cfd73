//! Values a graph without cycles, in which each player has a payoff of its own.

use super::Valued;
use super::components::Components;
use super::graph::{Graph, Kind};
use crate::game::company::{Company, is_better};

/// A part of the graph tells nothing, since any position that is missing may change a choice.
pub(super) fn value(
    graph: &Graph,
    components: &Components,
    company: &Company,
    viewer: usize,
) -> Valued {
    if !graph.is_whole() {
        return Valued { bounds: company.range, moves: Vec::new(), best: None, stalls: false };
    }
    let (seats, mut best) = (company.seats, None);
    let mut values = vec![0.0; graph.len() * seats];
    for node in components.iter().flatten() {
        let children: Vec<_> =
            graph.links(node).map(|link| &values[link.to() * seats..][..seats]).collect();
        let payoffs = match graph.kind(node) {
            Kind::Choice(seat) => {
                let prefer = |best: usize, next: usize| {
                    if is_better(children[next][seat], children[best][seat]) { next } else { best }
                };
                let chosen = (1..children.len()).fold(0, prefer);
                // The root comes last.
                best = Some(chosen);
                children[chosen].to_vec()
            }
            Kind::Chance(weights) => (0..seats)
                .map(|seat| {
                    children.iter().zip(weights).map(|(child, weight)| weight * child[seat]).sum()
                })
                .collect(),
            Kind::End(payoffs) => payoffs.to_vec(),
            Kind::Unknown => continue,
        };
        values[node * seats..][..seats].copy_from_slice(&payoffs);
    }
    let of = |node: usize| [values[node * seats + viewer]; 2];
    Valued {
        bounds: of(0),
        moves: graph.links(0).map(|link| of(link.to())).collect(),
        best,
        stalls: false,
    }
}
