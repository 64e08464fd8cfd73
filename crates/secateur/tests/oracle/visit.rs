//! One position with its history, and what the searches say of it.

use fastrand::Rng;
use secateur::engine::{Engine, Search};
use secateur::internal::Known;
use secateur::solver::{Request, Solution, Solver};
use secateur::{Game, Outcome, Record, Score, Value, legal_moves};
use secateur_strategy::Export;

use crate::game::{Maze, score_of};
use crate::rules::State;
use crate::truth::{PLAIN_WIN, Worth};

/// Far more than any of the games needs, if there is room for its graph.
pub const AMPLE_NODES: u64 = 20_000_000;

pub struct Visit {
    pub game: Maze,
    history: Vec<Maze>,
    /// The history, and the position itself.
    occurred: Vec<State>,
    /// What each move gets.
    moves: Vec<Worth>,
    best: Worth,
}

impl Visit {
    /// Plays at random from the start, and may then forget how it came.
    pub fn random(start: &Maze, rng: &mut Rng) -> Self {
        let mut record = Record::new(start.clone());
        for _ in 0..rng.u32(..8) {
            record.play(rng.choice(legal_moves(record.position())).unwrap());
            let (game, earlier) = (record.position(), states(record.history()));
            let is_drawn = start.world.atlas.is_drawn(&earlier, game.state.position);
            assert_eq!(record.outcome(), game.outcome().or(is_drawn.then_some(Outcome::DRAW)));
            if record.outcome().is_some() {
                record.undo();
            }
        }
        let history = if rng.bool() { record.history().to_vec() } else { Vec::new() };
        Self::new(record.position().clone(), history)
    }

    pub fn new(game: Maze, history: Vec<Maze>) -> Self {
        let occurred = [states(&history), vec![game.state]].concat();
        let moves = game.world.atlas.analyse(&occurred).moves(game.state);
        Self { best: *moves.iter().max().unwrap(), game, history, occurred, moves }
    }

    /// Returns the nodes taken, of which it allows the `most`. With ample, the solver must finish.
    pub fn solve(&self, solver: &mut Solver<Maze>, most: u64, rng: &mut Rng) -> u64 {
        let truth = score_of(self.best);
        let near = [
            truth,
            Score::DRAW,
            Score::by(rng.i32(-3..=3)),
            Score::win_in(rng.u32(1..9)),
            Score::loss_in(rng.u32(1..9)),
        ];
        let target = rng.choice(near).filter(|_| rng.u8(..5) == 0);
        let (outcome_only, all_moves) = (rng.u8(..4) == 0, rng.u8(..3) == 0);
        let nodes = if rng.u8(..4) == 0 { rng.u64(..1 << rng.clone().u32(1..12)) } else { most };
        let request = Request::new()
            .outcome_only(outcome_only)
            .all_moves(all_moves)
            .history(&self.history)
            .nodes(nodes)
            .on_progress(|so_far| assert!((so_far.lower()..=so_far.upper()).contains(&truth)));
        let request = target.into_iter().fold(request, Request::target);
        // A database can look up only the positions that the solver is handed.
        let handed = if self.history.len() % 4 == 3 { &[] } else { &self.history[..] };
        let found = solver.solve_after(handed, &self.game, request).unwrap();
        let asked = || {
            format!(
                "{target:?} {outcome_only} {nodes} after {:?}: {found:?}, not {:?}",
                self.occurred, self.moves
            )
        };

        assert!(found.is_exact() || nodes < AMPLE_NODES, "unfinished: {}", asked());
        let is_precise = |lower: Score, upper: Score| match target {
            _ if lower == upper || !found.is_exact() => true,
            Some(target) => lower >= target || upper < target,
            None => outcome_only && (lower > Score::DRAW || upper < Score::DRAW),
        };
        let holds = |lower, upper, truth| {
            (lower..=upper).contains(&score_of(truth)) && is_precise(lower, upper)
        };
        assert!(holds(found.lower(), found.upper(), self.best), "bounds: {}", asked());
        assert_eq!(found.moves().len(), if all_moves { self.moves.len() } else { 0 });
        for each in found.moves() {
            assert!(
                holds(each.lower(), each.upper(), self.moves[*each.mv()]),
                "moves: {}",
                asked()
            );
        }
        let gets_lower = match found.best_move() {
            Some(mv) => score_of(self.moves[*mv]) >= found.lower(),
            None => !found.is_exact() || target.is_some_and(|target| truth < target),
        };
        assert!(gets_lower, "best move: {}", asked());
        let is_whole = found.is_exact() && target.is_none() && !outcome_only;
        assert!(self.is_best_line(&found, is_whole), "best line: {}", asked());
        found.nodes()
    }

    /// Whether each move is best when it is played, and a whole line ends as the score says.
    fn is_best_line(&self, found: &Solution<usize>, is_whole: bool) -> bool {
        let (world, mut occurred) = (&self.game.world, self.occurred.clone());
        let mut state = self.game.state;
        for &mv in found.best_line().iter().filter(|_| is_whole || found.best_line().len() > 1) {
            let moves: Vec<_> = world
                .atlas
                .analyse(&occurred)
                .moves(state)
                .into_iter()
                .map(Worth::scored)
                .collect();
            if moves.get(mv) != moves.iter().max() {
                return false;
            }
            state = world.rules.after(state, mv);
            occurred.push(state);
        }
        let repeats = occurred.iter().filter(|each| each.position == state.position).count() > 1;
        let end = self.game.at(state).outcome().or(repeats.then_some(Outcome::DRAW));
        let score = end.map(|end| Score::of(end, self.game.to_move()));
        let plies = (self.best.margin.abs() == PLAIN_WIN).then(|| self.best.plies() as usize);
        !is_whole
            || score == Some(score_of(Worth::new(self.best.margin, 0)))
                && plies.is_none_or(|plies| plies == found.best_line().len())
    }

    /// Returns whether the value was proved.
    pub fn search(&self, engine: &mut Engine<Maze>, rng: &mut Rng) -> bool {
        let (depth, nodes) = (rng.u32(1..16), if rng.bool() { rng.u64(..200) } else { 5_000 });
        let lines = if rng.u8(..3) == 0 { rng.usize(2..=4) } else { 1 };
        let only = (rng.u8(..8) == 0).then(|| rng.usize(..self.moves.len()));
        let search = Search::new().nodes(nodes).lines(lines).only(only);
        // Only a search without a depth has playouts.
        let is_blind = !self.game.has_evaluation() && depth > 4;
        let search =
            if is_blind { search.nodes(nodes * u64::from(depth) / 4) } else { search.depth(depth) };
        let found = engine.search(&self.game, search.history(&self.history)).unwrap();
        let asked = || {
            format!(
                "{engine:?} {depth} {nodes} {lines} {only:?} after {:?}: {found:?}, not {:?}",
                self.occurred, self.moves
            )
        };

        let mut ranked = only.map_or(self.moves.clone(), |mv| vec![self.moves[mv]]);
        ranked.sort_by(|one, other| other.cmp(one));
        assert_eq!(found.value(), found.lines()[0].value());
        for (line, &best) in found.lines().iter().zip(&ranked) {
            let (claim, truth) = (worth_of(line.value()), self.moves[line.moves()[0]]);
            let is_true = match claim.margin.signum() {
                // A database may know a margin, and not how soon it comes.
                _ if found.is_proved() && claim.plies() >= Known::FAR => {
                    [truth, best].map(Worth::scored) == [claim.scored(); 2]
                }
                _ if found.is_proved() => {
                    line.value().estimate().is_none_or(|value| value == 0)
                        && [truth, best] == [claim; 2]
                }
                1 => truth >= claim,
                -1 => truth <= claim && best <= claim,
                _ => true,
            };
            assert!(is_true, "claim: {}", asked());
            line.moves().iter().fold(self.game.clone(), |game, mv| {
                assert!(legal_moves(&game).contains(mv), "line: {}", asked());
                secateur::after_move(&game, *mv)
            });
        }
        found.is_proved()
    }

    /// A strategy is for a position without a past.
    pub fn export(&self, solver: &mut Solver<Maze>, exact: bool) {
        let name = |_: &Maze, mv: &usize| mv.to_string();
        let strategy = Export::new("maze").exact(exact).run(solver, &self.game, name).unwrap();
        let claim = strategy.verify(&self.game, name).unwrap().claim();
        let (mover, Worth { margin, .. }) = (self.game.to_move(), self.best);
        let is_plain = margin.abs() == PLAIN_WIN;
        assert_eq!(claim.player(), if margin < 0 { mover.opponent() } else { mover });
        assert_eq!(claim.is_win(), margin != 0);
        assert_eq!(claim.plies(), (exact && is_plain).then(|| self.best.plies()));
        assert_eq!(
            claim.margin(),
            (exact && !is_plain && margin != 0).then(|| margin.unsigned_abs())
        );
    }
}

fn states(games: &[Maze]) -> Vec<State> {
    games.iter().map(|game| game.state).collect()
}

/// What a value claims. An estimate claims no more than a draw does.
fn worth_of(value: Value) -> Worth {
    let Some((score, plies)) = value.score().zip(value.win_in()) else { return Worth::default() };
    let margin = score.points() * if score.plies().is_some() { PLAIN_WIN } else { 1 };
    Worth::new(margin, plies.unsigned_abs())
}
