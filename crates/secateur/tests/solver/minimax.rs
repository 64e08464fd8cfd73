//! Scores, moves and lines equal those of unpruned minimax.

use proptest::prelude::*;
use secateur::solver::{Request, Solution, Solver, Verdict};
use secateur::{Game, Outcome, Player, Score};

use crate::maze::{Endings, Keys, Maze, Room};
use crate::nim::Nim;
use crate::{endings, seeded};

fn mazes() -> impl Strategy<Value = Maze> {
    let keys = prop::sample::select(vec![Keys::None, Keys::Exact, Keys::Wide, Keys::Hashed]);
    (any::<u64>(), 2..60_usize, endings(), keys, any::<bool>()).prop_map(
        |(seed, size, endings, keys, knows)| {
            let maze = Maze::random(seed, size, 12, endings, false).with_keys(keys);
            if knows { maze.with_knowledge() } else { maze }
        },
    )
}

impl std::fmt::Debug for Maze {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let rooms = self.rooms.iter().map(|room| (room.to_move, room.outcome, &room.doors));
        write!(f, "{:?} at {} of {:?}", self.keys, self.at, rooms.collect::<Vec<_>>())
    }
}

/// Every move of the line keeps the score, so a win comes a ply nearer each time, to the end.
pub fn assert_best_play(maze: &Maze, solution: &Solution<usize>, scores: &[Score]) {
    assert_eq!(solution.score(), Some(scores[maze.at]));
    let mut here = maze.clone();
    for &door in solution.best_line() {
        let next = here.after(door);
        assert_eq!(here.through(door, scores[next.at]), scores[here.at]);
        here = next;
    }
    assert!(here.outcome().is_some(), "the line stops short");
}

proptest! {
    #![proptest_config(seeded(400))]

    /// One table serves every room, so the same position is met at many plies.
    #[test]
    fn score_and_line(maze in mazes(), mib in 0..2_usize) {
        let (scores, mut solver) = (maze.scores(), Solver::new().hash_mib(mib));
        for at in 0..scores.len() {
            assert_best_play(&maze.at(at), &solver.solve(&maze.at(at)).unwrap(), &scores);
        }
    }

    #[test]
    fn moves_may_come_in_another_order_each_time(maze in mazes()) {
        let solution = Solver::new().hash_mib(1).solve(&maze.clone().shuffled()).unwrap();
        assert_best_play(&maze, &solution, &maze.scores());
    }

    #[test]
    fn all_moves(maze in mazes()) {
        let scores = maze.scores();
        let solution = Solver::new().hash_mib(1).solve_with(&maze, Request::new().all_moves(true)).unwrap();
        let found: Vec<_> = solution.moves().iter().map(|found| (*found.mv(), found.score())).collect();
        let expected = |door| (door, Some(maze.through(door, scores[maze.after(door).at])));
        prop_assert_eq!(found, (0..maze.room().doors.len()).map(expected).collect::<Vec<_>>());
    }

    #[test]
    fn outcome_only(maze in mazes()) {
        let scores = maze.scores();
        let verdict = |score: Score| [Verdict::Loss, Verdict::Draw, Verdict::Win][(score.points().signum() + 1) as usize];
        let of_move = |door| verdict(maze.through(door, scores[maze.after(door).at]));
        let request = Request::new().outcome_only(true).all_moves(true);
        let solution = Solver::new().hash_mib(1).solve_with(&maze, request).unwrap();
        prop_assert_eq!(solution.outcome(), Some(verdict(scores[0])));
        prop_assert_eq!(of_move(*solution.best_move().unwrap()), verdict(scores[0]));
        for found in solution.moves() {
            prop_assert_eq!(found.outcome(), Some(of_move(*found.mv())));
        }
    }

    /// A bound kept as if it were exact would mislead a later question.
    #[test]
    fn random_targets_on_one_table(maze in mazes(), questions in prop::collection::vec((0..60_usize, -10..10, 0..3), 80)) {
        let (scores, mut solver) = (maze.scores(), Solver::new().hash_mib(1));
        for (at, number, kind) in questions {
            let here = maze.at(at % scores.len());
            let plies = i32::unsigned_abs(number);
            let target = [Score::by(number), Score::win_in(plies), Score::loss_in(plies)][kind as usize];
            let solution = solver.solve_with(&here, Request::new().target(target)).unwrap();
            prop_assert!((solution.lower()..=solution.upper()).contains(&scores[here.at]));
            prop_assert!(solution.lower() >= target || solution.upper() < target);
            if let Some(&door) = solution.best_move() {
                prop_assert!(here.through(door, scores[here.after(door).at]) >= solution.lower());
            }
        }
    }
}

#[test]
fn a_bound_is_not_taken_for_a_tie() {
    let inner = |to_move, doors: &[usize]| Room { to_move, outcome: None, doors: doors.to_vec() };
    let leaf = |margin| Room {
        to_move: Player::FIRST,
        outcome: Some(Outcome::margin(Player::FIRST, margin)),
        doors: vec![],
    };
    for (doors, best) in [([1, 2], 0), ([2, 1], 1)] {
        let rooms = vec![
            inner(Player::FIRST, &doors),
            inner(Player::SECOND, &[3]),
            inner(Player::SECOND, &[3, 4]),
            leaf(3),
            leaf(2),
        ];
        let solution = secateur::solve(&Maze::of(rooms)).unwrap();
        assert_eq!((solution.score(), solution.best_move()), (Some(Score::by(3)), Some(&best)));
    }
}

#[test]
fn threads_agree_with_minimax() {
    for (seed, endings) in [(1, Endings::Wins), (2, Endings::DeclaredMargins), (3, Endings::Mixed)]
    {
        // Learning would leave too little for the threads.
        let maze = Maze::random(seed, 400_000, 2500, endings, false).well_ordered();
        let (scores, mut solver) = (maze.scores(), Solver::new().threads(4));
        let mut most_nodes = 0;
        for at in 0..4 {
            solver.clear();
            let solution = solver.solve(&maze.at(at)).unwrap();
            assert_best_play(&maze.at(at), &solution, &scores);
            most_nodes = most_nodes.max(solution.nodes());
        }
        assert!(most_nodes > 40_000, "too small to start threads: {most_nodes}");
    }
}

#[test]
fn nim_follows_boutons_theorem() {
    let mut solver = Solver::new();
    for heaps in [[1, 3, 5, 7], [3, 4, 5, 0], [9, 10, 11, 8], [7, 7, 2, 1], [200, 100, 0, 0]] {
        let nim = Nim::new(heaps);
        let expected = if nim.is_won() { Verdict::Win } else { Verdict::Loss };
        assert_eq!(solver.solve(&nim).unwrap().outcome(), Some(expected), "{heaps:?}");
    }
}

/// Far deeper than a test thread's stack would hold.
#[test]
fn a_long_game_counts_its_plies() {
    let mut nim = Nim::new([9000, 0, 0, 0]);
    nim.most = 1;
    let solution = Solver::new().solve_with(&nim, Request::new().best_line(false)).unwrap();
    assert_eq!(solution.score(), Some(Score::loss_in(9000)));
    (nim.heaps[0], nim.most) = (1001, 3);
    let solution = secateur::solve(&nim).unwrap();
    assert_eq!((solution.score(), solution.best_line().len()), (Some(Score::win_in(501)), 501));
}

#[test]
fn a_finished_game_has_a_score_and_no_move() {
    let solution = secateur::solve(&Nim::new([0; 4])).unwrap();
    assert_eq!((solution.score(), solution.best_move()), (Some(Score::loss_in(0)), None));
    assert!(solution.is_exact());
}

#[test]
fn the_result_says_whether_keys_were_hashed() {
    let maze = Maze::random(5, 40, 12, Endings::Wins, false);
    for (keys, hashed) in
        [(Keys::None, false), (Keys::Exact, false), (Keys::Wide, false), (Keys::Hashed, true)]
    {
        assert_eq!(
            secateur::solve(&maze.clone().with_keys(keys)).unwrap().uses_hashed_keys(),
            hashed
        );
    }
}

#[test]
fn another_variant_empties_the_table() {
    let mut solver = Solver::new();
    for seed in 0..20 {
        let mut maze = Maze::random(seed, 50, 12, Endings::Margins, false);
        maze.properties = maze.properties.variant(seed);
        assert_best_play(&maze, &solver.solve(&maze).unwrap(), &maze.scores());
    }
}
