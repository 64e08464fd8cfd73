//! The search of a game without an evaluation, in three stages.
//!
//! Alpha-beta takes a first look, which settles what is easy. Playouts then put the moves in order.
//! Alpha-beta gets the rest of the budget, and takes a win or else the first move that does not
//! lose. So every claim is alpha-beta's, and the playouts only give the estimates.

use std::time::Duration;

use super::clock::Timer;
use super::deepen::{Lead, Stage, is_plain_win};
use super::frame::{is_decided, is_win};
use super::job::Job;
use super::playouts::{Playouts, Table};
use super::{Analysis, Basis, Engine, Line, Search};
use crate::budget::Meter;
use crate::game::company::Company;
use crate::{Error, Game, legal_moves};

/// The part of the budget that is spent when the first look ends.
const FIRST_LOOK: f64 = 1.0 / 16.0;
/// The same for the playouts.
const PLAYOUTS: f64 = 0.85;
/// The first look gets at least these nodes, which would be of no use to playouts.
const FIRST_NODES: u64 = 256;
/// Progress is reported after this many games, and each time that they have doubled.
const FIRST_REPORT: u64 = 256;

type Found<M> = Result<Analysis<M>, Error>;
/// Alpha-beta.
pub(super) type Deepen<'a, M> = &'a mut dyn FnMut(Lead<'_, M>) -> Found<M>;

/// What the estimates of a search are to rest on.
pub(super) fn basis<G: Game>(engine: &Engine<G>, game: &G, search: &Search<'_, G>) -> Basis {
    let may_guess = engine.lossy && !engine.techniques.are_exact() && engine.level.playouts() > 0;
    if engine.counsel.is_some() {
        Basis::Model
    } else if game.has_evaluation() {
        Basis::Evaluation
    } else if may_guess && search.is_limited_by_budget_alone() {
        Basis::Playouts
    } else {
        Basis::Lookahead
    }
}

/// Helpers only run alpha-beta, and would spend the nodes that are meant for playouts. Unless it is
/// a duel, there is no alpha-beta after those.
pub(super) fn works_alone<G>(job: &Job<'_, G>) -> bool {
    job.goal.basis == Basis::Playouts
        && (job.party.is_some() || job.budget.part_of_nodes(1.0) < u64::MAX)
}

/// The nodes and the time of the first look.
pub(super) fn first_look<G>(job: &Job<'_, G>) -> (u64, Timer) {
    (job.budget.part_of_nodes(FIRST_LOOK).max(FIRST_NODES), job.timer.first_part(FIRST_LOOK))
}

/// Runs the three stages, on the caller's thread.
#[inline(never)]
pub(super) fn search<G: Game>(
    job: &Job<'_, G>,
    game: &G,
    Lead { only, report, .. }: Lead<'_, G::Move>,
    deepen: Deepen<'_, G::Move>,
) -> Found<G::Move> {
    let mut moves = legal_moves(game);
    let is_forced = moves.len() == 1 && only.is_empty();
    if moves.iter().any(|mv| only.contains(mv)) {
        moves.retain(|mv| only.contains(mv));
    }
    let mut timer = job.timer.clone();
    if moves.len() < 2 && timer.has_thought_enough(Duration::ZERO, 0.0) {
        return deepen(Lead { only, report, stage: None }).map(unguided);
    }

    let (nodes, first_timer) = first_look(job);
    let stage = Some(Stage { nodes, timer: first_timer, ranks: false });
    let first =
        deepen(Lead { only, report: &mut |so_far| report(&unguided(so_far.clone())), stage });
    let first = unguided(first?);
    if first.proved {
        return Ok(first);
    }
    // A ponder hit during the first look went unnoticed, so it counts from the start.
    timer.left(Duration::ZERO);
    if (is_forced || is_plain_win(&first)) && job.goal.may_hurry(job.budget) {
        timer.hurry();
    }

    let is_open = !is_decided(first.value.0);
    let mut ranked = Vec::new();
    if is_open || job.goal.lines > 1 {
        let mut table = Table::new(game, moves, &job.path, None);
        let ranking = play_games(job, &mut table, None, &mut timer, &mut |table, playouts| {
            if is_open {
                report(&provisional(job, &first, &table.lines(playouts)));
            }
        });
        ranked = table.lines(&ranking);
    }

    let order: Vec<_> = ranked.iter().map(|line| line.moves[0].clone()).collect();
    let only = if order.is_empty() { only } else { &order };
    let stage = Some(Stage { nodes: u64::MAX, timer: timer.part(1.0), ranks: !order.is_empty() });
    let report = &mut |so_far: &Analysis<G::Move>| {
        if so_far.depth > first.depth {
            report(&conclude(job, &first, so_far.clone(), &ranked));
        }
    };
    let last = deepen(Lead { only, report, stage })?;
    Ok(conclude(job, &first, last, &ranked))
}

/// In a game that is no duel, playouts get all that the `first` look has left.
pub(super) fn play_for_payoffs<G: Game>(
    job: &Job<'_, G>,
    company: Company,
    (game, moves): (&G, Vec<G::Move>),
    first: Analysis<G::Move>,
    report: &mut dyn FnMut(&Analysis<G::Move>),
) -> Found<G::Move> {
    let mut timer = job.timer.clone();
    if moves.len() == 1 && job.goal.may_hurry(job.budget) {
        timer.hurry();
    }
    let mut table = Table::new(game, moves, &job.path, Some(company));
    let played = |table: &Table<'_, G>, playouts: &Playouts| {
        let ranked = table.lines(playouts);
        (!ranked.is_empty()).then(|| provisional(job, &first, &ranked))
    };
    let playouts = play_games(job, &mut table, Some(&company), &mut timer, &mut |table, so_far| {
        played(table, so_far).inspect(|so_far| report(so_far));
    });
    let found = played(&table, &playouts).unwrap_or(first);
    table.error.map_or(Ok(found), Err)
}

/// An analysis that no playouts have had a part in.
fn unguided<M>(analysis: Analysis<M>) -> Analysis<M> {
    Analysis { basis: Basis::Lookahead, ..analysis }
}

/// Plays random games for their part of the budget.
fn play_games<'a, G: Game>(
    job: &Job<'_, G>,
    table: &mut Table<'a, G>,
    company: Option<&Company>,
    timer: &mut Timer,
    report: &mut dyn FnMut(&Table<'a, G>, &Playouts),
) -> Playouts {
    let (budget, (most, seed)) = (job.budget, job.goal.playouts);
    let mut meter = Meter::new(budget);
    let part = if company.is_some() { 1.0 } else { PLAYOUTS };
    meter.stop_at(budget.part_of_nodes(part));
    let mut playouts = Playouts::new(table, job.path.clone(), seed, company.is_none());
    let mut may_enter = || {
        let is_spent =
            meter.is_due() && (!meter.may_go_on() || timer.has_spent(budget.elapsed(), part));
        meter.nodes += u64::from(!is_spent);
        !is_spent
    };
    if company
        .is_some_and(|company| playouts.weigh_stakes(table, company, &mut may_enter).is_none())
    {
        return playouts;
    }
    for games in 1..=most {
        if playouts.play_one(table, &mut may_enter).is_none() {
            break;
        }
        if games >= FIRST_REPORT && games.is_power_of_two() {
            report(table, &playouts);
        }
    }
    playouts
}

/// What the playouts alone make of the position.
fn provisional<G, M: Clone>(
    job: &Job<'_, G>,
    first: &Analysis<M>,
    ranked: &[Line<M>],
) -> Analysis<M> {
    Analysis {
        lines: ranked
            .iter()
            .take(job.goal.lines)
            .filter(|line| !line.moves.is_empty())
            .cloned()
            .collect(),
        value: ranked[0].value,
        payoff: ranked[0].payoff,
        basis: Basis::Playouts,
        nodes: job.budget.nodes(),
        elapsed: job.budget.elapsed(),
        ..*first
    }
}

/// Puts together what alpha-beta found `first` and `last`, and the playouts' `ranked` lines.
fn conclude<G, M: Clone + Eq>(
    job: &Job<'_, G>,
    first: &Analysis<M>,
    mut last: Analysis<M>,
    ranked: &[Line<M>],
) -> Analysis<M> {
    let is_behind = last.depth < first.depth && !last.proved;
    let has_lost_sight = is_win(first.value.0) && last.value < first.value;
    if has_lost_sight || is_behind && (is_decided(first.value.0) || ranked.is_empty()) {
        (last.lines, last.proved) = (first.lines.clone(), false);
    } else if last.depth == 0 && !is_decided(last.value.0) && !ranked.is_empty() {
        last.lines = provisional(job, first, ranked).lines;
    }
    // Without an evaluation, alpha-beta's other lines are only the first moves that it tried.
    for line in last.lines.iter_mut().filter(|line| !last.proved && !is_decided(line.value.0)) {
        if let Some(played) = ranked.iter().find(|played| played.moves[0] == line.moves[0]) {
            line.clone_from(played);
        }
    }
    crate::sort::highest_first(&mut last.lines, |line| line.value.0.into());
    Analysis {
        value: last.lines[0].value,
        basis: if ranked.is_empty() { Basis::Lookahead } else { Basis::Playouts },
        depth: last.depth.max(first.depth),
        deepest: last.deepest.max(first.deepest),
        ..last
    }
}
