//! Each stated limit, just under and far over.

use secateur::solver::{Request, Solver};
use secateur::textbook::{Lookahead, minimax};
use secateur::{Error, Game, Key, Moves, Outcome, Player, Properties, Score};

use crate::maze::{Endings, Keys, Maze, Room};
use crate::nim::Nim;

/// The first player walks to a win, and at each step may choose any of `width` moves.
#[derive(Clone, Copy)]
struct Corridor {
    left: u32,
    width: u32,
    properties: Properties,
    scouting: u32,
}

fn corridor(left: u32) -> Corridor {
    Corridor { left, width: 1, properties: Properties::new().never_repeats(), scouting: 0 }
}

impl Game for Corridor {
    type Move = u32;

    fn to_move(&self) -> Player {
        Player::FIRST
    }

    fn moves(&self, out: &mut Moves<'_, u32>) {
        out.extend(0..self.width);
    }

    fn play(&mut self, _: u32) {
        self.left -= 1;
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.left == 0).then_some(Outcome::win(Player::FIRST))
    }

    fn key(&self) -> Option<Key> {
        Some(Key::exact(self.left.into()))
    }

    fn properties(&self) -> Properties {
        self.properties
    }

    fn scouting(&self) -> u32 {
        self.scouting
    }
}

fn score(game: Corridor) -> Result<Option<Score>, Error> {
    Ok(Solver::new().solve_with(&game, Request::new().best_line(false))?.score())
}

#[test]
fn the_solver_follows_ten_thousand_plies() {
    assert_eq!(score(corridor(10_000)).unwrap(), Some(Score::win_in(10_000)));
    assert!(matches!(score(corridor(u32::MAX)), Err(Error::Endless { .. })));
}

/// The graph reaches farther than the search does, and than a score can count.
#[test]
fn a_win_too_far_to_count_is_not_miscounted() {
    let repeating = Properties::new().drawn_at_occurrence(3);
    let far = |left| score(Corridor { properties: repeating, ..corridor(left) });
    assert_eq!(far(12_764).unwrap(), Some(Score::win_in(12_764)));
    assert!(matches!(far(20_000), Err(Error::Endless { .. })));
}

#[test]
fn a_position_may_have_very_many_moves() {
    let wide = Corridor { width: 70_000, ..corridor(2) };
    assert_eq!(score(wide).unwrap(), Some(Score::win_in(2)));
}

#[test]
fn scouting_without_limit_does_not_overflow_the_stack() {
    let properties = Properties::new().never_repeats().evaluation_per_point(u32::MAX);
    let endless = Corridor { scouting: u32::MAX, properties, ..corridor(u32::MAX) };
    assert!(matches!(score(endless), Err(Error::Endless { .. })));
}

#[test]
fn nor_do_perft_and_the_textbook() {
    assert_eq!(secateur::perft(&corridor(u32::MAX), 200_000), 1);
    let look = |left| minimax(Lookahead::new(corridor(left), u32::MAX), true);
    assert_eq!(look(500).unwrap().win_in(), Some(500));
    assert!(matches!(look(u32::MAX), Err(Error::Endless { .. })));
}

#[test]
fn any_number_of_threads_may_be_asked_for() {
    let (nim, mut solver) = (Nim::new([15, 13, 11, 8]), Solver::new().threads(usize::MAX));
    assert_eq!(solver.solve(&nim).unwrap().score(), secateur::solve(&nim).unwrap().score());
}

#[test]
fn a_move_that_was_not_reached_is_within_the_games_margins() {
    let maze = Maze::random(1, 500, 20, Endings::DeclaredMargins, false);
    let solution =
        Solver::new().solve_with(&maze, Request::new().all_moves(true).nodes(0)).unwrap();
    assert_eq!([solution.moves()[0].lower(), solution.moves()[0].upper()], [-9, 9].map(Score::by));
}

/// A game's keys may be exact in some positions and hashed in others.
#[test]
fn a_proof_from_the_table_remembers_that_its_keys_were_hashed() {
    let room =
        |outcome, doors: &[usize]| Room { to_move: Player::FIRST, outcome, doors: doors.to_vec() };
    let maze = Maze::of(vec![room(None, &[1]), room(Some(Outcome::DRAW), &[])]);
    let mut solver = Solver::new();
    assert!(solver.solve(&maze.clone().with_keys(Keys::Hashed)).unwrap().uses_hashed_keys());
    assert!(solver.solve(&maze).unwrap().uses_hashed_keys());
    solver.clear();
    assert!(!solver.solve(&maze).unwrap().uses_hashed_keys());
}
