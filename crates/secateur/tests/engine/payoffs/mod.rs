//! Games with chance or more players, against plain expectimax and max^n.

mod web;

use std::sync::Arc;

use secateur::check::{Checker, Kind};
use secateur::engine::{Basis, Engine, Level, Rivals, Search, Technique};
use secateur::solver::{Advice, Request, Solver};
use secateur::{Error, Game, Moves, Notation, Outcome, Player, Properties};
use secateur_games::Pig;
use secateur_games::pig::Move;
use web::{Spot, Web, web};

/// Two sides, one player, two and three with payoffs of their own, and two teams.
const COMPANIES: [&[usize]; 6] = [&[], &[], &[0], &[0, 1], &[0, 1, 2], &[0, 1, 0, 1]];

fn seeds(count: u64) -> std::ops::Range<u64> {
    0..std::env::var("SECATEUR_PAYOFF_GAMES").map_or(count, |games| games.parse().unwrap())
}

fn company(seed: u64) -> &'static [usize] {
    COMPANIES[(seed / 15) as usize % COMPANIES.len()]
}

#[track_caller]
fn assert_near(found: Option<f64>, right: f64, seed: u64) {
    assert!(
        found.is_some_and(|found| (found - right).abs() < 1e-7),
        "{seed}: {found:?} for {right}"
    );
}

fn exact() -> Engine<Web> {
    Engine::new().hash_mib(1).lossy(false)
}

#[test]
fn the_engine_has_the_values_of_expectimax_and_maxn() {
    let mut engines = [exact(), exact().threads(2), exact().without(Technique::Table)];
    for seed in seeds(900) {
        let (start, engine) =
            (web(seed, company(seed), false), &mut engines[(seed % 7).min(2) as usize]);
        for (at, depth) in [(0, 2), (1, 4), (0, 5), (2, 1), (0, 3)] {
            let (game, lines) = (start.at(at), [1, 3][seed as usize % 2]);
            let found = engine.search(&game, Search::new().depth(depth).lines(lines)).unwrap();
            assert_near(found.payoff(), game.maxn(at, depth)[game.viewer()], seed);
            if found.is_proved() {
                assert_near(found.payoff(), game.maxn(at, 99)[game.viewer()], seed);
            }
            let choices = if game.chance_to_move() { 0 } else { game.spot().moves.len() };
            assert_eq!(found.lines().len(), choices.min(lines), "{seed}");
            for line in found.lines() {
                let (to, _) = game.spot().moves[line.moves()[0]];
                assert_near(line.payoff(), game.maxn(to, found.depth() - 1)[game.viewer()], seed);
            }
        }
    }
}

#[test]
fn paranoid_and_best_reply_have_the_values_of_their_definitions() {
    for (rivals, replies) in [(Rivals::Paranoid, None), (Rivals::BestReply, Some(true))] {
        let mut engine = exact().rivals(rivals);
        for seed in seeds(300) {
            let start = web(seed, COMPANIES[3 + seed as usize / 15 % 3], false);
            for game in [start.at(0), start.at(1)] {
                let found = engine.search(&game, Search::new().depth(5)).unwrap();
                let right = if game.chance_to_move() || game.outcome().is_some() {
                    game.paranoid(game.at, 5, game.viewer(), replies)
                } else {
                    let after =
                        |(to, _): &(usize, f64)| game.paranoid(*to, 4, game.viewer(), replies);
                    game.spot().moves.iter().map(after).fold(f64::MIN, f64::max)
                };
                assert_near(found.payoff(), right, seed);
            }
        }
    }
}

#[test]
fn a_proof_is_right_with_lossy_techniques_too() {
    let (mut engine, mut proofs) = (Engine::new().hash_mib(1).without(Technique::Sampling), 0);
    for seed in seeds(300) {
        let game = web(seed, COMPANIES[1 + seed as usize / 15 % 2], false);
        let found = engine.search(&game, Search::new().nodes(3_000)).unwrap();
        if found.is_proved() {
            assert_near(found.payoff(), game.maxn(0, 99)[game.viewer()], seed);
            proofs += 1;
        }
    }
    assert!(proofs > 250, "{proofs}");
}

#[test]
fn the_solver_has_the_values_of_expectimax_and_maxn() {
    for seed in seeds(600) {
        let game = web(seed, company(seed), false);
        // Without memory for a graph, it searches.
        let mut solver = Solver::new().hash_mib(if seed % 4 == 0 { 0 } else { 8 });
        let found = solver.solve_expected(&game, Request::new().all_moves(true)).unwrap();
        let right = |at| game.maxn(at, 99)[game.viewer()];
        assert_near(found.payoff(), right(0), seed);
        assert_eq!(found.best_move().is_none(), game.chance_to_move());
        found
            .best_move()
            .inspect(|&&best| assert_near(found.payoff(), right(game.spot().moves[best].0), seed));
        for each in found.moves() {
            assert_near(each.payoff(), right(game.spot().moves[*each.mv()].0), seed);
        }
    }
}

#[test]
fn the_solver_closes_true_bounds_where_positions_repeat() {
    for seed in seeds(600) {
        let game = web(seed, COMPANIES[seed as usize / 15 % 3], true);
        let right = game.with_cycles()[0] * if game.viewer() == 0 { 1.0 } else { -1.0 };
        let solve = |request| Solver::new().solve_expected(&game, request).unwrap();
        let found = solve(Request::new());
        assert!(
            found.payoff().is_some_and(|it| (it - right).abs() < 1e-4),
            "{seed}: {found:?} for {right}"
        );
        let stopped = solve(Request::new().nodes(seed % 20));
        assert!(stopped.lower() <= right + 1e-4 && right - 1e-4 <= stopped.upper(), "{seed}");
    }
}

#[test]
fn pig_is_solved_as_by_value_iteration() {
    const GOAL: usize = 20;
    let mut wins = vec![[[0.5; GOAL]; GOAL]; GOAL];
    for _ in 0..200 {
        for (own, other, pips) in
            (0..GOAL.pow(3)).map(|at| (at / GOAL / GOAL, at / GOAL % GOAL, at % GOAL))
        {
            if own + pips < GOAL {
                let on = |more: usize| {
                    if own + pips + more >= GOAL { 1.0 } else { wins[own][other][pips + more] }
                };
                let roll: f64 = (1.0 - wins[other][own][0] + (2..=6).map(on).sum::<f64>()) / 6.0;
                wins[own][other][pips] = roll.max(1.0 - wins[other][own + pips][0]);
            }
        }
    }
    let solve =
        |game: &Pig, mib| Solver::new().hash_mib(mib).solve_expected(game, Request::new()).unwrap();
    let start = Pig::to(GOAL as u32).unwrap();
    assert_near(solve(&start, 8).winning_chance(), wins[0][0][0], 0);
    let record = start.parse_position("3-11 roll 1 roll 4").unwrap();
    assert_near(solve(record.position(), 8).winning_chance(), wins[11][3][4], 0);

    let cramped = solve(&Pig::new(), 1);
    assert!(cramped.lower() < 0.061 && cramped.upper() > 0.062 && !cramped.is_exact());
    assert_eq!(cramped.advice(), [Advice::Memory]);
    let play = |text| {
        let game = *Pig::new().parse_position(text).unwrap().position();
        Engine::new().search(&game, Search::new().nodes(20_000)).unwrap().best_move().copied()
    };
    assert_eq!(
        ["0-0+10", "0-0+30", "0-95+40"].map(play),
        [Move::Roll, Move::Hold, Move::Roll].map(Some)
    );
}

/// A choice between a sure payoff and a lottery of so many `tickets`, which pay from -1 to 1.
fn lottery(sure: f64, tickets: usize, properties: Properties) -> Web {
    let end = |payoff: f64| Spot {
        seat: 0,
        is_chance: false,
        moves: Vec::new(),
        worths: vec![payoff, -payoff],
    };
    let draws = (0..tickets).map(|ticket| (3 + ticket, 1.0)).collect();
    let mut spots = vec![
        Spot { moves: vec![(1, 1.0), (2, 1.0)], ..end(0.0) },
        end(sure),
        Spot { is_chance: true, moves: draws, ..end(0.0) },
    ];
    spots.extend((0..tickets).map(|ticket| end((2 * ticket + 1) as f64 / tickets as f64 - 1.0)));
    Web { spots: Arc::new(spots), at: 0, properties, has_key: true, teams: vec![0, 1] }
}

#[test]
fn many_outcomes_are_sampled_and_hopeless_ones_pruned() {
    let search =
        |mut engine: Engine<Web>, game| engine.search(&game, Search::new().depth(2)).unwrap();
    let sampled = search(Engine::new(), lottery(-0.2, 5_000, Properties::new()));
    assert!(
        sampled.nodes() < 100 && sampled.payoff().unwrap().abs() < 0.03 && !sampled.is_proved()
    );

    let bounded = Properties::new().payoffs_between(-1.0, 1.0);
    let [whole, pruned] =
        [Properties::new(), bounded].map(|it| search(exact(), lottery(0.9, 1_000, it)));
    assert_eq!([whole.payoff(), pruned.payoff()], [Some(0.9); 2]);
    assert!(whole.nodes() > 1_000 && pruned.nodes() < 100, "{whole:?} {pruned:?}");
}

#[test]
fn the_range_that_was_seen_stands_in_for_a_declared_one() {
    let nodes = |mut engine: Engine<Web>| -> u64 {
        let games = (0..40).map(|seed| Web { has_key: false, ..web(3 * seed, &[], true) });
        let search = || Search::new().depth(4).nodes(3_000);
        let found = games.map(|game| engine.search(&game, search()).unwrap().nodes());
        found.sum()
    };
    let engine = || Engine::new().hash_mib(1);
    assert!(nodes(engine()) < nodes(engine().without(Technique::SeenRange)));
}

#[test]
fn faults_are_named_by_the_searches_and_the_checker() {
    let faulty = |properties, spoil: fn(&mut Vec<Spot>)| {
        let mut game = lottery(-0.9, 3, properties);
        spoil(Arc::make_mut(&mut game.spots));
        game
    };
    let any = Properties::new();
    let cases = [
        (faulty(any, |spots| spots[2].moves[1].1 = -1.0), Kind::Chance, "the weight -1"),
        (
            faulty(any, |spots| spots[2].moves.iter_mut().for_each(|mv| mv.1 = 0.0)),
            Kind::Chance,
            "above zero",
        ),
        (faulty(any, |spots| spots[2].seat = 2), Kind::Payoffs, "names seat 2"),
        (faulty(any, |spots| spots[4].worths[0] = f64::NAN), Kind::Payoffs, "is NaN"),
        (faulty(any.payoffs_between(-0.8, 0.8), |_| {}), Kind::Payoffs, "from -0.8 to 0.8"),
        (faulty(any.players(17), |_| {}), Kind::Properties, "1 to 16 players"),
        (faulty(any.drawn_at_occurrence(3), |_| {}), Kind::Properties, "by repetition"),
    ];
    let check = |game: &Web| Checker::new().positions(100).run(game);
    for (game, kind, words) in cases {
        let searched = exact().search(&game, Search::new().depth(3)).unwrap_err();
        let solved = Solver::new().solve_expected(&game, Request::new()).unwrap_err();
        let mistake = check(&game).unwrap_err();
        assert_eq!(mistake.kind(), kind);
        for message in [searched.to_string(), solved.to_string(), mistake.to_string()] {
            assert!(message.contains(words), "{message}");
        }
    }
    for (properties, words) in [(any, "`players(2)`"), (any.teams(&[0, 0]), "are a team")] {
        let mistake = check(&faulty(properties, |spots| spots[1].worths[1] = 5.0)).unwrap_err();
        assert!(mistake.message().contains(words), "{mistake}");
    }
    for seed in seeds(12) {
        check(&web(seed, COMPANIES[seed as usize % 6], false)).unwrap();
    }
}

#[test]
fn a_search_says_when_a_game_is_not_for_it() {
    let looping = (0..).map(|seed| web(seed, &[0, 1, 2], true));
    let mut solved = looping.map(|game| Solver::new().solve_expected(&game, Request::new()));
    assert!(matches!(solved.find_map(Result::err), Some(Error::Unsuited { .. })));
    let tree = secateur::textbook::Lookahead::new(Pig::new(), 2);
    assert!(matches!(secateur::textbook::minimax(tree, true), Err(Error::Unsuited { .. })));
}

/// A game whose estimates are hidden.
#[derive(Clone)]
struct Blind(Web);

impl Game for Blind {
    type Move = usize;

    fn to_move(&self) -> secateur::Player {
        self.0.to_move()
    }

    fn seat_to_move(&self) -> usize {
        self.0.seat_to_move()
    }

    fn chance_to_move(&self) -> bool {
        self.0.chance_to_move()
    }

    fn chance_weight(&self, mv: &usize) -> f64 {
        self.0.chance_weight(mv)
    }

    fn moves(&self, out: &mut secateur::Moves<'_, usize>) {
        self.0.moves(out);
    }

    fn play(&mut self, mv: usize) {
        self.0.play(mv);
    }

    fn outcome(&self) -> Option<secateur::Outcome> {
        self.0.outcome()
    }

    fn seat_payoff(&self, seat: usize) -> f64 {
        self.0.seat_payoff(seat)
    }

    fn properties(&self) -> Properties {
        self.0.properties
    }
}

#[test]
fn without_an_evaluation_playouts_come_near_the_best_payoff() {
    let (mut engine, mut shortfalls) = (Engine::new().hash_mib(1), Vec::new());
    for seed in seeds(300) {
        let game = web(seed, company(seed), false);
        let found = engine.search(&Blind(game.clone()), Search::new().nodes(4_000)).unwrap();
        if let (Basis::Playouts, Some(&best)) = (found.basis(), found.best_move()) {
            let value = |at| game.maxn(at, 99)[game.viewer()];
            shortfalls.push(value(0) - value(game.spot().moves[best].0));
        }
    }
    let mean = shortfalls.iter().sum::<f64>() / shortfalls.len() as f64;
    assert!(shortfalls.len() > 30 && mean < 0.15, "{mean} in {} games", shortfalls.len());
}

/// One of many moves ends the game, and after any other it goes on for long.
#[derive(Clone)]
struct Trapdoor {
    plies: usize,
    winner_of_the_move: usize,
    is_over: bool,
}

impl Game for Trapdoor {
    type Move = u8;

    fn to_move(&self) -> Player {
        Player::FIRST
    }

    fn seat_to_move(&self) -> usize {
        self.plies % 3
    }

    fn moves(&self, out: &mut Moves<'_, u8>) {
        out.extend(0..if self.winner_of_the_move == 0 { 30 } else { 2 });
    }

    fn play(&mut self, mv: u8) {
        (self.is_over, self.plies) = (self.plies == 0 && mv == 1, self.plies + 1);
    }

    fn outcome(&self) -> Option<Outcome> {
        let end = (self.plies == 40).then_some(Outcome::DRAW);
        self.is_over.then(|| Outcome::won_by(self.winner_of_the_move)).or(end)
    }

    fn properties(&self) -> Properties {
        Properties::new().players(3)
    }
}

#[test]
fn every_level_takes_a_win_and_only_the_lowest_walk_into_a_loss() {
    for (level, seed) in (1..=9).flat_map(|level| (0..12).map(move |seed| (level, seed))) {
        let chosen = |winner_of_the_move| {
            let game = Trapdoor { plies: 0, winner_of_the_move, is_over: false };
            let mut engine = Engine::new().hash_mib(1).level(Level::new(level).unwrap()).seed(seed);
            engine.search(&game, Search::new().nodes(3000)).unwrap().line()[0]
        };
        assert_eq!(chosen(0), 1, "level {level}, seed {seed}");
        assert!(level <= 2 || chosen(2) == 0, "level {level}, seed {seed}");
    }
}

/// One player may stop at once, or go on for far longer than a first look sees, and get more.
#[derive(Clone)]
struct Patience {
    plies: u32,
    has_stopped: bool,
    /// For stopping, for going on, and the most that is declared.
    payoffs: [f64; 3],
}

impl Game for Patience {
    type Move = bool;

    fn to_move(&self) -> Player {
        Player::FIRST
    }

    fn moves(&self, out: &mut Moves<'_, bool>) {
        out.extend([true, false]);
    }

    fn play(&mut self, stop: bool) {
        self.has_stopped |= stop && self.plies == 0;
        self.plies += 1;
    }

    /// Where there are only costs, stopping takes as long to show its own.
    fn outcome(&self) -> Option<Outcome> {
        (self.has_stopped && self.payoffs[0] > 0.0 || self.plies == 30).then_some(Outcome::DRAW)
    }

    fn seat_payoff(&self, _: usize) -> f64 {
        self.payoffs[usize::from(!self.has_stopped)]
    }

    fn properties(&self) -> Properties {
        Properties::new().players(1).payoffs_between(-9.0, self.payoffs[2])
    }
}

#[test]
fn a_small_gain_and_an_unknown_cost_are_not_taken_for_wins() {
    for payoffs in [[1.0, 5.0, 9.0], [1.0, 5.0, f64::INFINITY], [-5.0, -1.0, 0.0]] {
        let game = Patience { plies: 0, has_stopped: false, payoffs };
        let stops = |&seed: &u64| {
            let mut engine = Engine::new().hash_mib(1).level(Level::new(9).unwrap()).seed(seed);
            engine.search(&game, Search::new().nodes(3000)).unwrap().line()[0]
        };
        assert!((0..20).filter(stops).count() < 5, "{payoffs:?}");
    }
}
