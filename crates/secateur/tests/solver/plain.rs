//! Games that have only their rules: what the solver learns, and what a board adds.

use std::collections::HashMap;

use secateur::solver::{Advice, Request, Solution, Solver, Verdict};
use secateur::{Board, Game, Key, Layout, Moves, Outcome, Player, Properties, Score, Symmetry};

#[derive(Clone, Copy)]
struct Domineering {
    size: usize,
    covered: [[bool; 7]; 7],
    turn: Player,
    properties: fn() -> Properties,
    has_key: bool,
    is_whole: bool,
}

fn domineering(size: usize) -> Domineering {
    Domineering {
        size,
        covered: Default::default(),
        turn: Player::FIRST,
        properties: || Properties::new().never_repeats(),
        has_key: true,
        is_whole: true,
    }
}

impl Domineering {
    fn places(&self) -> impl Iterator<Item = [(usize, usize); 2]> {
        let (down, right) = if self.turn == Player::FIRST { (1, 0) } else { (0, 1) };
        (0..self.size - down)
            .flat_map(move |row| (0..self.size - right).map(move |column| (row, column)))
            .map(move |(row, column)| [(row, column), (row + down, column + right)])
            .filter(|cells| cells.iter().all(|&(row, column)| !self.covered[row][column]))
    }
}

impl Game for Domineering {
    type Move = [(usize, usize); 2];

    fn to_move(&self) -> Player {
        self.turn
    }

    fn moves(&self, out: &mut Moves<'_, Self::Move>) {
        out.extend(self.places());
    }

    fn play(&mut self, cells: Self::Move) {
        for (row, column) in cells {
            self.covered[row][column] = true;
        }
        self.turn = self.turn.opponent();
    }

    fn outcome(&self) -> Option<Outcome> {
        self.places().next().is_none().then(|| Outcome::win(self.turn.opponent()))
    }

    fn key(&self) -> Option<Key> {
        self.has_key.then(|| Key::hash(&(self.covered, self.turn)))
    }

    fn properties(&self) -> Properties {
        (self.properties)()
    }
}

impl Board for Domineering {
    fn layout(&self) -> Layout {
        let mirrored = Layout::grid(self.size, self.size).symmetry(Symmetry::LEFT_RIGHT);
        let layout = mirrored.symmetry(Symmetry::DIAGONAL.swapping_sides());
        if self.is_whole { layout.whole() } else { layout }
    }

    fn cell(&self, row: usize, column: usize) -> u8 {
        self.covered[row][column].into()
    }
}

fn winner(solver: Solver<Domineering>, game: Domineering) -> Solution<[(usize, usize); 2]> {
    { solver }.solve_with(&game, Request::new().outcome_only(true)).unwrap()
}

/// The plies to the end with best play, which the side to move wins if they are odd.
fn plies(game: &Domineering, known: &mut HashMap<([[bool; 7]; 7], Player), u32>) -> u32 {
    if let Some(&plies) = known.get(&(game.covered, game.turn)) {
        return plies;
    }
    let each = game.places().map(|mv| 1 + plies(&secateur::after_move(game, mv), known));
    let best = each.max_by_key(|&plies| if plies % 2 == 1 { 200 - plies } else { plies });
    *known.entry((game.covered, game.turn)).or_insert(best.unwrap_or(0))
}

#[test]
fn every_way_of_solving_agrees_with_minimax() {
    let (start, known) = (domineering(5), &mut HashMap::new());
    let undeclared = Domineering { properties: Properties::new, ..start };
    let solvers = [|| Solver::new(), || Solver::new().board(), || Solver::new().board().threads(2)];
    for (game, solver) in
        [start, undeclared].into_iter().flat_map(|game| solvers.map(|new| (game, new())))
    {
        let found = { solver }.solve_with(&game, Request::new().all_moves(true)).unwrap();
        assert_eq!(found.score(), Some(Score::loss_in(plies(&game, known))));
        assert_eq!(found.best_line().len() as u32, plies(&game, known));
        for each in found.moves() {
            let after = plies(&secateur::after_move(&game, *each.mv()), known);
            assert_eq!(each.score(), Some(Score::loss_in(1 + after)));
        }
    }
}

/// Breuker, Uiterwijk and van den Herik (2000) have the winners.
#[test]
fn learning_and_images_spare_most_of_the_nodes() {
    let as_listed = || Properties::new().never_repeats().well_ordered();
    let small = [Domineering { properties: as_listed, ..domineering(5) }, domineering(5)];
    let [listed, learned] = small.map(|game| winner(Solver::new(), game));
    assert_eq!([listed.outcome(), learned.outcome()], [Some(Verdict::Loss); 2]);
    assert!(learned.nodes() * 3 < listed.nodes(), "{learned:?} {listed:?}");

    let correcting = || Properties::new().never_repeats().rank_correction(100);
    let corrected = winner(Solver::new(), Domineering { properties: correcting, ..domineering(5) });
    assert_eq!(corrected.outcome(), Some(Verdict::Loss));
    assert!(corrected.nodes() * 2 < listed.nodes(), "{corrected:?} {listed:?}");

    let imaged = winner(Solver::new().board(), domineering(5));
    assert!(imaged.nodes() * 2 < learned.nodes(), "{imaged:?} {learned:?}");
    for solver in [Solver::new().threads(3), Solver::new().board().threads(2)] {
        let found = winner(solver, domineering(6));
        assert!(found.outcome() == Some(Verdict::Win) && found.nodes() > 40_000, "{found:?}");
    }
}

/// A change that is not meant to alter the search leaves these as they are.
#[test]
fn one_thread_takes_the_same_nodes_every_time() {
    let nodes = |solver: &mut Solver<_>| {
        solver.clear();
        solver.solve(&domineering(5)).unwrap().nodes()
    };
    let (plain, imaged) = (&mut Solver::new(), &mut Solver::new().board());
    assert_eq!(
        [nodes(plain), nodes(plain), nodes(imaged), nodes(imaged)],
        [34_211, 34_211, 12_707, 12_707]
    );
}

#[test]
fn a_stopped_solve_says_what_would_help() {
    let advice = |solver: Solver<_>, game, nodes| {
        { solver }.solve_with(&game, Request::new().nodes(nodes)).unwrap().advice().to_vec()
    };
    let (large, with_board) = (domineering(7), || Solver::new().board());
    let keyless = Domineering { has_key: false, ..large };
    assert_eq!(advice(Solver::new(), keyless, 1_000), [Advice::Key, Advice::Board]);
    assert_eq!(
        advice(with_board(), Domineering { is_whole: false, ..large }, 1_000),
        [Advice::Symmetry]
    );
    assert_eq!(advice(with_board(), large, 1_000), []);
    assert_eq!(advice(with_board().hash_mib(1), large, 500_000), [Advice::Memory]);
    assert_eq!(advice(Solver::new(), domineering(3), 1_000_000), []);
}

#[test]
fn progress_guesses_the_work_that_is_left() {
    let (stop, mut guess) = (secateur::Stop::new(), None);
    let request = Request::new().outcome_only(true).stop(&stop).on_progress(|so_far| {
        guess = so_far.nodes_left().filter(|_| so_far.nodes() > 100_000);
        guess.inspect(|_| stop.stop());
    });
    Solver::new().solve_with(&domineering(7), request).unwrap();
    // The proof takes some tens of millions.
    assert!((300_000..30_000_000_000).contains(&guess.unwrap()), "{guess:?}");
}

/// A move that carries what it was listed for, and is equal to its like in other positions.
#[derive(Clone, Debug)]
struct Stamped([(usize, usize); 2], [[bool; 7]; 7]);

impl PartialEq for Stamped {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for Stamped {}

#[derive(Clone)]
struct Strict(Domineering);

impl Game for Strict {
    type Move = Stamped;

    fn to_move(&self) -> Player {
        self.0.turn
    }

    fn moves(&self, out: &mut Moves<'_, Stamped>) {
        out.extend(self.0.places().map(|cells| Stamped(cells, self.0.covered)));
    }

    fn play(&mut self, Stamped(cells, listed_for): Stamped) {
        assert_eq!(listed_for, self.0.covered);
        self.0.play(cells);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    fn key(&self) -> Option<Key> {
        self.0.key()
    }

    fn evaluate(&self) -> i32 {
        panic!("only a game that asks for scouting is evaluated")
    }
}

#[test]
fn only_listed_moves_are_played() {
    assert_eq!(secateur::solve(&Strict(domineering(5))).unwrap().outcome(), Some(Verdict::Loss));
}

/// Nim, in which a move is the position after it, so that few moves are ever seen twice.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Heaps([u8; 4], Player);

impl Game for Heaps {
    type Move = Self;

    fn to_move(&self) -> Player {
        self.1
    }

    fn moves(&self, out: &mut Moves<'_, Self>) {
        for (heap, left) in (0..4).flat_map(|heap| (0..self.0[heap]).map(move |left| (heap, left)))
        {
            let mut next = Self(self.0, self.1.opponent());
            next.0[heap] = left;
            out.push(next);
        }
    }

    fn play(&mut self, next: Self) {
        *self = next;
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.0 == [0; 4]).then(|| Outcome::win(self.1.opponent()))
    }

    fn key(&self) -> Option<Key> {
        Some(Key::hash(self))
    }
}

#[test]
fn a_game_with_more_moves_than_names_follows_boutons_theorem() {
    for heaps in [[9, 10, 12, 15], [9, 10, 12, 14]] {
        let request = Request::new().outcome_only(true);
        let found = Solver::new().solve_with(&Heaps(heaps, Player::FIRST), request).unwrap();
        let is_won = heaps.into_iter().fold(0, |sum, heap| sum ^ heap) != 0;
        assert_eq!(found.outcome(), Some(if is_won { Verdict::Win } else { Verdict::Loss }));
    }
}
