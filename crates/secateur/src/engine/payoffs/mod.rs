//! The search of a game with chance or more players, whose values are expected payoffs.
//!
//! `node.rs` is alpha-beta for the side to move at the root, `star.rs` is its chance nodes, and
//! `maxn.rs` is the search in which everyone plays for themselves. They know a game only as a
//! [`Position`](position::Position), so that they are compiled once, and not for every game.

mod bounds;
mod entry;
mod maxn;
mod node;
mod outcomes;
mod party;
mod position;
mod rivals;
mod root;
mod searcher;
mod star;

use std::time::Duration;

pub(super) use party::Party;
pub use rivals::{Rivals, UnknownRivals};

use super::deepen::Lead;
use super::fate::Fate;
use super::history::History;
use super::job::Job;
use super::{Analysis, Basis, Line, blind};
use crate::game::company::Company;
use crate::{Error, Game, legal_moves};
use position::{Kit, Seated};
use root::Finding;
use searcher::{Searcher, Terms};

pub(super) fn of_the_end<G: Game>(game: &G) -> Result<Analysis<G::Move>, Error> {
    let company = Company::of(game)?;
    let payoff = company.payoff(game, company.viewer(game))?;
    Ok(Analysis::of_payoffs(vec![Line::paying(payoff, Vec::new())]))
}

/// One thread's part. Without an evaluation, a first look settles what is easy, and playouts get
/// the rest of the budget.
#[inline(never)]
pub(super) fn search<G: Game>(
    job: &Job<'_, G>,
    party: &Party,
    game: &G,
    (thread, history): (usize, &mut History),
    Lead { only, report, .. }: Lead<'_, G::Move>,
) -> Result<Analysis<G::Move>, Error> {
    let mut moves = legal_moves(game);
    if !game.chance_to_move() && moves.iter().any(|mv| only.contains(mv)) {
        moves.retain(|mv| only.contains(mv));
    }
    let (budget, goal) = (job.budget, &job.goal);
    let is_blind = goal.basis == Basis::Playouts;
    let (nodes, timer) =
        if is_blind { blind::first_look(job) } else { (u64::MAX, job.timer.clone()) };
    let Job { memory, techniques, .. } = *job;
    let terms = Terms { party, goal, memory, budget, techniques, thread };
    let mut searcher = Searcher::new(terms, party.company.viewer(game), (nodes, timer), history);

    let analysis = |finding: &Finding| {
        let line = |(payoff, places): &(f64, Vec<u32>)| {
            Line::paying(*payoff, replay(game, &moves, places))
        };
        Analysis {
            proved: finding.is_proved,
            basis: if is_blind { Basis::Lookahead } else { goal.basis },
            depth: finding.depth,
            deepest: finding.deepest,
            nodes: budget.nodes(),
            elapsed: budget.elapsed(),
            hash_permille: memory.permille_full(),
            ..Analysis::of_payoffs(finding.lines.iter().map(line).collect())
        }
    };
    let mut kit = Kit::new(party, job.counsel, &moves);
    let mut position = game.clone();
    let root = &mut Seated::root(&mut position, &mut kit);
    let first = analysis(&searcher.deepen(root, &mut |so_far| report(&analysis(so_far)))?);
    drop(searcher);

    let is_forced = moves.len() < 2 && job.timer.clone().has_thought_enough(Duration::ZERO, 0.0);
    // A lower level has too few playouts to be sure of finding a win again.
    let is_won = |line| goal.playouts.0 < u64::MAX && Fate::of(game, line) == Fate::Perfect;
    if !is_blind || first.proved || is_forced || first.lines.first().is_some_and(is_won) {
        return Ok(first);
    }
    blind::play_for_payoffs(job, party.company, (game, moves), first, report)
}

/// The moves at these `places` of their lists, the first among the root's `moves`.
fn replay<G: Game>(root: &G, moves: &[G::Move], places: &[u32]) -> Vec<G::Move> {
    let (mut game, mut moves, mut line) = (root.clone(), moves.to_vec(), Vec::new());
    for &place in places {
        let Some(mv) = moves.get(place as usize).cloned() else { break };
        game.play(mv.clone());
        line.push(mv);
        moves = legal_moves(&game);
    }
    line
}
