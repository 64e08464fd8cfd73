//! Holds what `probe`, `settle` and `search_moves` claim against what the rules prove.

use super::hunt::{Inspector, Subject};
use super::mistake::{Flaw, Kind, require};
use super::oracle;
use super::rules::{check_list, listed};
use crate::cpu::Avx2;
use crate::game::Bounds;
use crate::{Game, Node, Probe, Score, legal_moves};

/// The oracle's budgets for one position: to solve it, or else to look for short wins.
const SOLVING_NODES: u32 = 20_000;
const SOLVING_DEPTH: u32 = 60;
const GLANCING_NODES: u32 = 1_000;

#[derive(Default)]
pub(super) struct Knowledge {
    pub(super) solved: usize,
}

impl<G: Game> Inspector<G> for Knowledge {
    /// Goes backwards, and gives up solving at the first position that is too hard.
    fn inspect(
        &mut self,
        subject: &Subject<'_, G>,
        line: &[G::Move],
        ply: &mut usize,
    ) -> Result<(), Flaw> {
        let mut solvable = true;
        let positions: Vec<G> = subject.positions(line).collect();
        for (at, game) in positions.iter().enumerate().rev() {
            *ply = at;
            let moves = legal_moves(game);
            let usual = [Score::DRAW, Score::by(1), Score::MIN, Score::MAX];
            let mut claims = ask(subject, game, &usual)?;
            if claims.iter().all(|claim| claim.is_empty(moves.len())) {
                continue;
            }
            let truth = Truth::find(game, moves, &mut solvable);
            self.solved += usize::from(truth.best.score().is_some());
            claims.extend(ask(subject, game, &truth.telling_targets())?);
            claims.iter().try_for_each(|claim| truth.admits(subject, game, claim))?;
        }
        Ok(())
    }
}

/// What a game says of an unfinished position, when asked in one way.
struct Claim<M> {
    node: Node,
    probe: Probe<M>,
    /// What `settle` adds.
    second_look: Probe<M>,
    /// `None` where the probe ends the node, and a search would not ask.
    kept: Option<Vec<M>>,
    /// The most that the moves left out are said to score.
    others: Score,
}

impl<M> Claim<M> {
    fn is_empty(&self, legal_moves: usize) -> bool {
        let open = Probe::<M>::open();
        [&self.probe, &self.second_look]
            .iter()
            .all(|probe| (probe.lower, probe.upper) == (open.lower, open.upper))
            && self.probe.forced.is_none()
            && self.kept.as_ref().is_none_or(|kept| kept.len() == legal_moves)
    }
}

/// Asks without a target and with each of `targets`, on each level of processor that runs here.
fn ask<G: Game>(
    subject: &Subject<'_, G>,
    game: &G,
    targets: &[Score],
) -> Result<Vec<Claim<G::Move>>, Flaw> {
    // The solver never asks what every game reaches, nor what none does.
    let best = game.properties().best_score().min(Score::win_in(1));
    let targets = targets.iter().map(|&target| Some(target.max(Score(1 - best.0)).min(best)));
    let levels: &[bool] = if Avx2::detect().is_some() { &[false, true] } else { &[false] };
    let mut claims = Vec::new();
    for target in std::iter::once(None).chain(targets) {
        for &avx2 in levels {
            claims.extend(claim(subject, game, Node { target, avx2 })?);
        }
    }
    Ok(claims)
}

fn claim<G: Game>(
    subject: &Subject<'_, G>,
    game: &G,
    node: Node,
) -> Result<Option<Claim<G::Move>>, Flaw> {
    let (probe, outcome) = (game.probe(&node), game.outcome());
    require!(
        probe.over == outcome,
        Probe,
        "`probe` ends the game with {:?}, but `outcome` gives {outcome:?}",
        probe.over
    );
    if let Some(outcome) = outcome {
        let score = Score::of(outcome, game.to_move());
        require!(
            (probe.lower, probe.upper) == (score, score),
            Probe,
            "`probe` scores the finished game as {}, but for the side to move it is a {score}",
            probe.lower
        );
        return Ok(None);
    }
    check_list(subject, game, probe.forced.as_slice(), Kind::Forced, "Probe::forced")?;
    let settled = node.target.is_some_and(|target| probe.lower >= target || probe.upper < target);
    if settled {
        return Ok(Some(Claim {
            node,
            probe,
            second_look: Probe::open(),
            kept: None,
            others: Score::MIN,
        }));
    }
    let mut others = Score::MIN;
    let kept = listed(|out| {
        game.search_moves(&node, out);
        others = out.others;
    });
    if others == Score::MIN {
        require!(!kept.is_empty(), SearchMoves, "`search_moves` drops every move");
    } else {
        let below = node.target.is_some_and(|target| others < target);
        require!(
            below,
            SearchMoves,
            "`others_at_most` a {others} is not below the target {}",
            context(node)
        );
    }
    check_list(subject, game, &kept, Kind::SearchMoves, "search_moves")?;
    if node.target.is_some() && probe.forced.is_none() {
        // Any rank is right, but it must not panic.
        let _ = game.rank(&node);
    }
    let second_look = if node.target.is_some() { game.settle(&node) } else { Probe::open() };
    Ok(Some(Claim { node, probe, second_look, kept: Some(kept), others }))
}

/// How to ask again, for the end of a message.
fn context(node: Node) -> String {
    let target = node.target.map_or("no target".to_owned(), |target| format!("target: {target}"));
    format!("({target}{})", if node.avx2 { "; with AVX2" } else { "" })
}

/// What the rules prove about a position and each of its moves.
struct Truth<M> {
    moves: Vec<(M, Bounds)>,
    best: Bounds,
}

impl<M: Eq> Truth<M> {
    fn find<G: Game<Move = M>>(game: &G, moves: Vec<M>, solvable: &mut bool) -> Self {
        let solve = || oracle::after_each(game, &moves, SOLVING_DEPTH, &mut { SOLVING_NODES });
        let solved = solvable.then(solve).flatten();
        *solvable = solved.is_some();
        let mut nodes = GLANCING_NODES.max(2 * moves.len() as u32);
        let glance = || {
            (1..SOLVING_DEPTH)
                .map_while(|depth| oracle::after_each(game, &moves, depth, &mut nodes))
                .last()
        };
        let bounds = solved.or_else(glance).expect("the budget covers one ply");
        Self { best: best(bounds.iter().copied()), moves: moves.into_iter().zip(bounds).collect() }
    }

    /// The questions that a bound which is off by a little answers wrongly.
    fn telling_targets(&self) -> Vec<Score> {
        let Bounds { lower, upper } = self.best;
        vec![Score(lower.0 - 1), lower, Score(upper.0 + 1), Score(upper.0 + 2)]
    }

    fn admits_bounds(&self, hook: &str, probe: &Probe<M>, node: Node) -> Result<(), Flaw> {
        let (Probe { lower, upper, .. }, Bounds { lower: least, upper: most }) = (probe, self.best);
        let wrong = if *lower > most {
            format!("at least a {lower}, but best play gives at most a {most}")
        } else if *upper < least {
            format!("at most a {upper}, but best play gives at least a {least}")
        } else if lower > upper {
            format!("at least a {lower}, and at most a {upper}")
        } else {
            return Ok(());
        };
        Err(Flaw::new(Kind::Bound, format!("`{hook}` says {wrong} {}", context(node))))
    }

    fn admits<G: Game<Move = M>>(
        &self,
        subject: &Subject<'_, G>,
        game: &G,
        claim: &Claim<M>,
    ) -> Result<(), Flaw> {
        let asked = || context(claim.node);
        self.admits_bounds("probe", &claim.probe, claim.node)?;
        self.admits_bounds("settle", &claim.second_look, claim.node)?;
        let outdone = |kept: &[M], others: Score, kind: Kind, choice: &str| {
            let kept = self.moves.iter().filter(|(mv, _)| kept.contains(mv));
            let most = best(kept.map(|(_, bounds)| *bounds)).upper.max(others);
            let Some((mv, better)) = self.moves.iter().find(|(_, bounds)| bounds.lower > most)
            else {
                return Ok(());
            };
            let (name, least) = ((subject.name)(game, mv), better.lower);
            Err(Flaw::new(
                kind,
                format!(
                    "{choice} at most a {most}, but {name} gives at least a {least} {}",
                    asked()
                ),
            ))
        };
        if claim.probe.forced.is_some() {
            outdone(
                claim.probe.forced.as_slice(),
                Score::MIN,
                Kind::Forced,
                "the forced move gives",
            )?;
        }
        let Some(kept) = &claim.kept else { return Ok(()) };
        outdone(kept, claim.others, Kind::SearchMoves, "`search_moves` allows for")
    }
}

/// The bounds for a player who chooses among `options`.
fn best(options: impl Iterator<Item = Bounds>) -> Bounds {
    options.fold(Bounds::exactly(Score::MIN), Bounds::or)
}
