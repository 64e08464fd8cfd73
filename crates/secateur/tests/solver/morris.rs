//! Three Men's Morris: a real game that repeats, and that has mirror images.

use secateur::check::Kind;
use secateur::engine::{Engine, Search};
use secateur::solver::{Request, Solver};
use secateur::{Game, Key, Moves, Outcome, Player, Properties, Record, Score, legal_moves};

#[derive(Clone, Copy, PartialEq)]
enum Keys {
    Plain,
    /// One bare key for a board and its mirror image, which is a mistake.
    Merged,
    Symmetric,
}

/// Each side places three men on a board of 3x3, and then slides them along rows and columns.
#[derive(Clone)]
struct Morris {
    cells: [Option<Player>; 9],
    turn: Player,
    keys: Keys,
}

/// From a cell, or from the hand, to a cell.
type Step = (Option<usize>, usize);

impl Morris {
    fn new(keys: Keys) -> Self {
        Self { cells: [None; 9], turn: Player::FIRST, keys }
    }

    fn steps(&self) -> Vec<Step> {
        let own: Vec<_> = (0..9).filter(|at| self.cells[*at] == Some(self.turn)).collect();
        let froms = if own.len() < 3 { vec![None] } else { own.into_iter().map(Some).collect() };
        let is_near = |a: usize, b: usize| (a % 3).abs_diff(b % 3) + (a / 3).abs_diff(b / 3) == 1;
        let steps = froms.into_iter().flat_map(|from| (0..9).map(move |to| (from, to)));
        steps
            .filter(|&(from, to)| self.cells[to].is_none() && from.is_none_or(|at| is_near(at, to)))
            .collect()
    }
}

impl Game for Morris {
    type Move = Step;

    fn to_move(&self) -> Player {
        self.turn
    }

    fn moves(&self, out: &mut Moves<'_, Step>) {
        out.extend(self.steps());
    }

    fn play(&mut self, (from, to): Step) {
        if let Some(from) = from {
            self.cells[from] = None;
        }
        (self.cells[to], self.turn) = (Some(self.turn), self.turn.opponent());
    }

    fn outcome(&self) -> Option<Outcome> {
        let last = self.turn.opponent();
        let holds = |first: usize, stride: usize| {
            (0..3).all(|nth| self.cells[first + nth * stride] == Some(last))
        };
        let has_line = (0..3).any(|nth| holds(3 * nth, 1) || holds(nth, 3));
        (has_line || self.steps().is_empty()).then(|| Outcome::win(last))
    }

    fn key(&self) -> Option<Key> {
        let mirrored = std::array::from_fn(|at| self.cells[at / 3 * 3 + 2 - at % 3]);
        let [own, shared] =
            [self.cells, self.cells.min(mirrored)].map(|cells| Key::hash(&(cells, self.turn)));
        Some(match self.keys {
            Keys::Plain => own,
            Keys::Merged => shared,
            Keys::Symmetric => own.symmetric(shared),
        })
    }

    fn properties(&self) -> Properties {
        Properties::new().drawn_at_occurrence(2)
    }
}

#[test]
fn the_image_of_an_earlier_position_is_no_repetition() {
    let mut record = Record::new(Morris::new(Keys::Symmetric));
    let placed = [5, 4, 0, 8, 1, 6].map(|to| (None, to));
    for step in placed.into_iter().chain([(Some(0), 3), (Some(8), 7), (Some(5), 2)]) {
        record.play(step);
    }
    let (game, history) = (record.position(), record.history());
    let solution = Solver::new().solve_with(game, Request::new().history(history)).unwrap();
    assert_eq!(solution.score(), Some(Score::loss_in(2)));
    let analysis = Engine::new().search(game, Search::new().depth(4).history(history)).unwrap();
    assert_eq!(analysis.value().win_in(), Some(-2));
}

#[test]
fn a_record_ends_alike_with_and_without_symmetry() {
    for seed in 0..500 {
        let [plain, symmetric] = [Keys::Plain, Keys::Symmetric].map(|keys| {
            let (mut record, mut rng) =
                (Record::new(Morris::new(keys)), fastrand::Rng::with_seed(seed));
            while record.outcome().is_none() {
                record.play(rng.choice(legal_moves(record.position())).unwrap());
            }
            record.moves().len()
        });
        assert_eq!(plain, symmetric, "seed {seed}");
    }
}

#[test]
fn the_checker_reports_one_bare_key_for_two_images() {
    let check = |keys| secateur::check::Checker::new().positions(300).run(&Morris::new(keys));
    let mistake = check(Keys::Merged).unwrap_err();
    assert!(mistake.kind() == Kind::Key && mistake.message().contains("mirror image"), "{mistake}");
    check(Keys::Plain).unwrap();
    check(Keys::Symmetric).unwrap();
}

#[test]
fn images_share_the_work() {
    let [plain, symmetric] =
        [Keys::Plain, Keys::Symmetric].map(|keys| secateur::solve(&Morris::new(keys)).unwrap());
    assert_eq!(plain.score(), symmetric.score());
    assert!(symmetric.nodes() < plain.nodes() * 3 / 4, "{symmetric:?} {plain:?}");
}

#[test]
fn a_kept_solver_answers_the_children_at_once() {
    let (start, mut solver) = (Morris::new(Keys::Plain), Solver::new());
    let first = solver.solve(&start).unwrap().nodes();
    let mut nodes = Vec::new();
    for has_history in [false, true] {
        for mv in legal_moves(&start) {
            let (child, history) =
                (secateur::after_move(&start, mv), has_history.then(|| start.clone()));
            let found =
                solver.solve_with(&child, Request::new().history(history.as_slice())).unwrap();
            assert!(found.is_exact());
            nodes.push(found.nodes());
        }
    }
    // The first child may have to finish the graph.
    assert!(
        nodes.iter().sum::<u64>() < first && nodes[9..].iter().all(|&each| each < 500),
        "{first} {nodes:?}"
    );
}
