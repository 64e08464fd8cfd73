//! Games that repeat, against a minimax that knows the path.

use proptest::prelude::*;
use secateur::solver::{Request, Solver};
use secateur::{Game, Key, Moves, Outcome, Player, Properties, Score};

use crate::maze::{Endings, Maze, Room};
use crate::{endings, seeded};

proptest! {
    #![proptest_config(seeded(300))]

    /// One solver goes through many histories, so its table is always warm from another.
    #[test]
    fn small_cyclic_games(
        seed: u64,
        size in 3..13_usize,
        endings in endings(),
        declared: bool,
        visits in prop::collection::vec((0..13_usize, prop::collection::vec(0..13_usize, 0..3), any::<bool>()), 6),
    ) {
        let mut maze = Maze::random(seed, size, 4, endings, true);
        if declared {
            maze.properties = maze.properties.drawn_at_occurrence(2);
        }
        let mut solver = Solver::new().hash_mib(1);
        for (at, earlier, all_moves) in visits {
            let here = maze.at(at % size);
            let history: Vec<_> = earlier.iter().map(|at| maze.at(at % size)).filter(|room| room.outcome().is_none()).collect();
            let path = history.iter().fold(0, |path, room| path | 1 << room.at);
            let expected: Vec<_> = (0..here.room().doors.len()).map(|door| here.move_score_avoiding(door, path)).collect();
            let Some(&best) = expected.iter().max() else { continue };
            let solution = solver.solve_with(&here, Request::new().history(&history).all_moves(all_moves)).unwrap();
            prop_assert_eq!(solution.score(), Some(best));
            prop_assert_eq!(expected[*solution.best_move().unwrap()], best);
            for found in solution.moves() {
                prop_assert_eq!(found.score(), Some(expected[*found.mv()]));
            }
        }
    }
}

#[test]
fn the_largest_margin_is_not_taken_for_a_far_win() {
    for seed in 0..400 {
        let maze = Maze::random(seed, 9, 4, Endings::Extreme, true);
        let request = Request::new().all_moves(true);
        for found in Solver::new().hash_mib(1).solve_with(&maze, request).unwrap().moves() {
            assert_eq!(found.score(), Some(maze.move_score_avoiding(*found.mv(), 0)), "{seed}");
        }
    }
}

/// A maze in which the players alternate, and whoever must move at an end has lost.
#[derive(Clone)]
struct Impartial {
    maze: Maze,
    turn: Player,
    key_has_turn: bool,
}

impl Game for Impartial {
    type Move = usize;

    fn to_move(&self) -> Player {
        self.turn
    }

    fn moves(&self, out: &mut Moves<'_, usize>) {
        self.maze.moves(out);
    }

    fn play(&mut self, door: usize) {
        self.maze.play(door);
        self.turn = self.turn.opponent();
    }

    fn outcome(&self) -> Option<Outcome> {
        self.maze.outcome().map(|_| Outcome::win(self.turn.opponent()))
    }

    fn key(&self) -> Option<Key> {
        let turn = if self.key_has_turn { self.turn.index() } else { 0 };
        Some(Key::exact((2 * self.maze.at + turn) as u128))
    }
}

/// The history draws a room for one side only, so the two sides' scores there differ.
#[test]
fn both_sides_may_share_a_key() {
    for seed in 0..600 {
        let maze = Maze::random(seed, 12, 3, Endings::Wins, true);
        let [shared, apart] = [false, true].map(|key_has_turn| {
            let at = |at| Impartial { maze: maze.at(at), turn: Player::FIRST, key_has_turn };
            let request = Request::new().history(&[at(2 + seed as usize % 5)]);
            let solution = Solver::new().hash_mib(1).solve_with(&at(0), request).unwrap();
            (solution.score(), solution.uses_hashed_keys())
        });
        assert_eq!(shared, apart, "seed {seed}");
    }
}

/// The only way to the win is through room 1.
fn corridor(properties: Properties) -> Maze {
    let inner =
        |doors: &[usize]| Room { to_move: Player::FIRST, outcome: None, doors: doors.to_vec() };
    let won =
        Room { to_move: Player::SECOND, outcome: Some(Outcome::win(Player::FIRST)), doors: vec![] };
    let mut maze = Maze::of(vec![inner(&[1]), inner(&[0, 2]), won]);
    maze.properties = properties;
    maze
}

#[test]
fn the_history_draws_at_the_declared_occurrence() {
    for (nth, times_before, expected) in [
        (2, 0, Score::win_in(2)),
        (2, 1, Score::DRAW),
        (3, 1, Score::win_in(2)),
        (3, 2, Score::DRAW),
    ] {
        let maze = corridor(Properties::new().drawn_at_occurrence(nth));
        let history = vec![maze.at(1); times_before];
        let solution = Solver::new().solve_with(&maze, Request::new().history(&history)).unwrap();
        assert_eq!(solution.score(), Some(expected), "{nth}th occurrence, {times_before} before");
    }
}

/// A cop chases a robber round a grid whose edges wrap or not, each staying put or taking a step.
#[derive(Clone)]
struct Chase {
    size: i8,
    cops: Vec<(i8, i8)>,
    robber: (i8, i8),
    /// Which cop is next; after the last, the robber.
    next: usize,
    /// The plies until the robber is let off, if ever.
    patience: Option<u32>,
}

impl Chase {
    fn new(size: i8, cops: usize) -> Self {
        Self {
            size,
            cops: vec![(0, 0); cops],
            robber: (size - 1, size - 1),
            next: 0,
            patience: None,
        }
    }

    fn runner(&self) -> (i8, i8) {
        *self.cops.get(self.next).unwrap_or(&self.robber)
    }
}

impl Game for Chase {
    type Move = (i8, i8);

    fn to_move(&self) -> Player {
        if self.next < self.cops.len() { Player::FIRST } else { Player::SECOND }
    }

    fn moves(&self, out: &mut Moves<'_, (i8, i8)>) {
        let (x, y) = self.runner();
        let steps = [(x, y), (x - 1, y), (x, y - 1), (x + 1, y), (x, y + 1)];
        out.extend(
            steps
                .into_iter()
                .filter(|(x, y)| (0..self.size).contains(x) && (0..self.size).contains(y)),
        );
    }

    fn play(&mut self, to: (i8, i8)) {
        *self.cops.get_mut(self.next).unwrap_or(&mut self.robber) = to;
        self.next = (self.next + 1) % (self.cops.len() + 1);
        self.patience = self.patience.map(|plies| plies - 1);
    }

    fn outcome(&self) -> Option<Outcome> {
        let caught = self.cops.contains(&self.robber).then(|| Outcome::win(Player::FIRST));
        caught.or((self.patience == Some(0)).then_some(Outcome::DRAW))
    }

    fn key(&self) -> Option<Key> {
        Some(Key::hash(&(&self.cops, self.robber, self.next)))
    }

    fn properties(&self) -> Properties {
        if self.patience.is_some() {
            Properties::new().drawn_at_occurrence(3)
        } else {
            Properties::new()
        }
    }

    fn drawn_by_rule(&self) -> bool {
        self.outcome() == Some(Outcome::DRAW)
    }

    fn plies_left(&self) -> Option<u32> {
        self.patience
    }
}

/// On a grid one cop never catches the robber, and two do. The paths are far too many to list.
#[test]
fn a_draw_among_many_cycles_is_proved() {
    for threads in [1, 3] {
        let one_cop = Solver::new().threads(threads).solve(&Chase::new(9, 1)).unwrap();
        assert_eq!(one_cop.score(), Some(Score::DRAW));
        assert!(one_cop.best_move().is_some());

        let mut chase = Chase::new(4, 2);
        let two_cops = Solver::new().threads(threads).solve(&chase).unwrap();
        assert_eq!(two_cops.score(), Some(Score::win_in(two_cops.best_line().len() as u32)));
        two_cops.best_line().iter().for_each(|&step| chase.play(step));
        assert_eq!(chase.outcome(), Some(Outcome::win(Player::FIRST)));
    }
}

#[test]
fn what_the_graph_proves_is_kept_for_the_next_position() {
    let (mut chase, mut solver) =
        (Chase { patience: Some(1000), ..Chase::new(6, 1) }, Solver::new());
    let first = solver.solve(&chase).unwrap();
    chase.play((0, 1));
    let next = solver.solve(&chase).unwrap();
    assert_eq!([first.score(), next.score()], [Some(Score::DRAW); 2]);
    assert!(next.nodes() < first.nodes() / 20, "{} after {}", next.nodes(), first.nodes());
}

#[test]
fn a_win_that_a_counting_rule_forestalls_is_a_draw() {
    let plies = secateur::solve(&Chase::new(3, 2)).unwrap().score().unwrap().plies().unwrap();
    let mut solver = Solver::new();
    for (patience, expected) in
        [(50, Score::win_in(plies)), (plies - 1, Score::DRAW), (plies, Score::win_in(plies))]
    {
        let chase = Chase { patience: Some(patience), ..Chase::new(3, 2) };
        assert_eq!(solver.solve(&chase).unwrap().score(), Some(expected), "{patience} plies left");
    }
}
