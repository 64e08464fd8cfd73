//! A user's program, written against release 0.1 of the library crates.
//!
//! Never edit this file: every later release must compile and pass it. It asserts only what the
//! documentation promises, so no node counts, evaluations or wording of messages.

use std::fmt;
use std::time::Duration;

use secateur::{
    Game, Key, MoveList, Moves, Node, Notation, NotationError, Outcome, Player, Probe, Properties,
    Pruning, Record, Score, Spares, Stop, Value,
};

type Done = Result<(), Box<dyn std::error::Error>>;

const LONG: Duration = Duration::from_secs(600);

/// Take one to three stones; whoever takes the last wins. It overrides every hook.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Nim {
    stones: u8,
    turn: Player,
}

fn nim(stones: u8) -> Nim {
    Nim { stones, turn: Player::FIRST }
}

impl Game for Nim {
    type Move = u8;

    fn to_move(&self) -> Player {
        self.turn
    }
    fn moves(&self, out: &mut Moves<'_, u8>) {
        assert!(out.is_empty());
        out.push(1);
        out.extend(2..=self.stones.min(3));
    }
    fn play(&mut self, take: u8) {
        self.stones -= take;
        self.turn = self.turn.opponent();
    }
    fn outcome(&self) -> Option<Outcome> {
        (self.stones == 0).then(|| Outcome::win(self.turn.opponent()))
    }
    fn evaluate(&self) -> i32 {
        if self.stones % 4 == 0 { -10 } else { 10 }
    }
    fn key(&self) -> Option<Key> {
        Some(Key::exact(u128::from(self.stones) * 2 + self.turn.index() as u128))
    }
    fn probe(&self, _: &Node) -> Probe<u8> {
        match (self.outcome(), self.stones) {
            (Some(outcome), _) => Probe::over(outcome, self.turn),
            (None, 1) => Probe::open().forced(1),
            (None, 2) => Probe::open().exactly(Score::win_in(1)),
            (None, _) => Probe::open().at_least(Score::loss_in(2)),
        }
    }
    fn search_moves(&self, node: &Node, out: &mut Moves<'_, u8>) {
        for take in 1..=self.stones.min(3) {
            let is_blunder = (1..=3).contains(&(self.stones - take));
            match node.target() {
                Some(target) if is_blunder && target > Score::loss_in(2) => {
                    out.others_at_most(Score::loss_in(2))
                }
                _ => out.push_ranked(take, take.into()),
            }
        }
    }
    fn rank(&self, node: &Node) -> i32 {
        let proof: Option<secateur::Avx2> = node.avx2();
        proof.map_or(-self.evaluate(), |cpu| cpu.enter(|| -self.evaluate()))
    }
    fn with_move<R>(&mut self, take: u8, visit: impl FnOnce(&mut Self) -> R) -> R {
        let before = *self;
        self.play(take);
        let result = visit(self);
        *self = before;
        result
    }
    fn noisy_moves(&self, out: &mut Moves<'_, u8>) {
        out.extend((self.stones <= 3).then_some(self.stones));
    }
    fn threatened(&self) -> bool {
        self.stones == 4
    }
    fn extends(&self) -> bool {
        false
    }
    fn null_move(&self) -> Option<Self> {
        None
    }
    fn move_index(&self, take: &u8) -> Option<usize> {
        Some((*take).into())
    }
    fn families(&self) -> impl IntoIterator<Item = u64> {
        [u64::from(self.stones % 4)]
    }
    fn pruning(&self) -> Pruning {
        const BETS: Pruning = Pruning::new().reductions(50).null_move(2).futility(100);
        BETS.reverse_futility(100).late_moves(8).singular(50).correction(5).spare_rank(3)
    }
    fn settle(&self, _: &Node) -> Probe<u8> {
        match self.stones {
            4 => Probe::open().at_most(Score::loss_in(2)).nodes(3),
            _ => Probe::open(),
        }
    }
    fn scouting(&self) -> u32 {
        1
    }
    fn properties(&self) -> Properties {
        Properties::new().never_repeats().variant(3)
    }
    fn drawn_by_rule(&self) -> bool {
        false
    }
    fn plies_left(&self) -> Option<u32> {
        None
    }
    fn failure(&self) -> Option<Box<dyn std::error::Error + Send + Sync>> {
        (self.stones == 255).then(|| "too many stones".into())
    }
}

impl fmt::Display for Nim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} stones", self.stones)
    }
}

impl Notation for Nim {
    fn move_name(&self, take: &u8) -> String {
        take.to_string()
    }
}

/// Only the four rules, with a mistake in them: nobody can take the last stone.
#[derive(Clone)]
struct Stuck(u8);

impl Game for Stuck {
    type Move = ();

    fn to_move(&self) -> Player {
        Player::default()
    }
    fn moves(&self, out: &mut Moves<'_, ()>) {
        out.extend((self.0 > 1).then_some(()));
    }
    fn play(&mut self, (): ()) {
        self.0 -= 1;
    }
    fn outcome(&self) -> Option<Outcome> {
        (self.0 == 0).then_some(Outcome::DRAW)
    }
}

#[test]
fn small_types() {
    let outcome = Outcome::margin(Player::FIRST, -4);
    assert_eq!((outcome.winner(), outcome.winning_margin()), (Some(Player::SECOND), Some(4)));
    assert_eq!(Score::of(outcome, Player::FIRST), -Score::by(4));
    assert_eq!([Player::FIRST.index(), Player::FIRST.opponent().index()], [0, 1]);
    assert!(!format!("{outcome}{}{}", Player::SECOND, Score::DRAW).is_empty());

    let rising = [Score::MIN, Score::loss_in(9), Score::by(-1), Score::DRAW, Score::win_in(1), Score::MAX];
    assert!(rising.is_sorted() && Score::MAX_MARGIN >= 20_000);
    assert_eq!((Score::by(-6).points(), Score::win_in(3).plies()), (-6, Some(3)));

    let win = Value::decided(Score::by(2), 3);
    assert!([Value::MIN, -win, Value::estimated(Value::MAX_ESTIMATE), win, Value::MAX].is_sorted());
    assert_eq!((win.score(), win.win_in(), win.estimate()), (Some(Score::by(2)), Some(3), None));

    let keys = [Key::hash("a"), Key::hash("a"), Key::prehashed(1), Key::exact(2), Key::exact(2).banked(1)];
    assert_eq!(std::collections::HashSet::from(keys).len(), 4);
    const FACTS: Properties =
        Properties::new().margins_up_to(64).drawn_at_occurrence(3).evaluation_per_point(100);
    assert_ne!(FACTS, Properties::default());
    assert_eq!(Pruning::new(), Pruning::default());

    assert_eq!(secateur::legal_moves(&nim(2)), [1, 2]);
    assert_eq!(secateur::after_move(&nim(5), 2).stones, 3);
    assert_eq!(secateur::perft(&nim(3), 2), 3_u64);
    assert!(MoveList::new().fill(|out| out.push_ranked('a', 7)).eq([('a', 7)]));
}

#[test]
fn notation() -> Done {
    let start = nim(10);
    let mut record: Record<Nim> = start.parse_position("1. 3 1 2. 21")?;
    assert_eq!((record.moves(), record.history().len()), (&[3, 1, 2, 1][..], 4));
    record.play(record.position().parse_move("3")?);
    assert_eq!((record.outcome(), record.undo()), (Some(Outcome::win(Player::FIRST)), Some(3)));
    assert_eq!(start.line_names(&[1, 2]), ["1", "2"]);
    assert_eq!((start.first_move("12"), start.strip_answer("1 2"), start.implied_move()), ("1", "1 2", None));
    assert_ne!(start.player_name(Player::FIRST), start.player_name(Player::SECOND));
    assert_eq!(start.spoken_score(Score::by(1)), Score::by(1));

    assert_eq!(Record::new(start).play_list("1 7").unwrap_err().span(), Some(2..3));
    let error = NotationError::new("no such square").at(1..2).offset(10);
    assert_eq!((error.cause(), error.span()), ("no such square", Some(11..12)));
    assert!(NotationError::illegal_move(&start, "9").to_string().contains('9'));
    Ok(())
}

#[test]
fn checker() -> Done {
    use secateur::check::{Checker, Coverage, Kind, Mistake};

    let checker = Checker::new().positions(200).longest_game(100).seed(1).stop(&Stop::new());
    let Coverage { games, positions, shared_keys, solved, .. } = checker.run_with_notation(&nim(12))?;
    assert!(games > 0 && positions >= 200 && shared_keys > 0 && solved > 0);
    checker.run(&nim(5))?;
    let mistake: Mistake<()> = secateur::check(&Stuck(3)).unwrap_err();
    assert_eq!((mistake.kind(), mistake.moves().len()), (Kind::Moves, 2));
    assert!(mistake.to_string().contains(mistake.message()));
    Ok(())
}

#[test]
fn solver() -> Done {
    use secateur::solver::{MoveScore, Progress, Request, Solution, Solver, Verdict};

    let solution: Solution<u8> = secateur::solve(&nim(10))?;
    assert_eq!((solution.score(), solution.outcome()), (Some(Score::win_in(5)), Some(Verdict::Win)));
    assert_eq!((solution.best_move(), solution.best_line().len()), (Some(&2), 5));
    assert!(solution.is_exact() && !solution.uses_hashed_keys() && solution.nodes() > 0);
    assert!(solution.elapsed() < LONG && solution.lower() == solution.upper());

    let (stop, spares, mut heard) = (Stop::new(), Spares::new(), 0);
    spares.lend();
    let mut solver: Solver<Nim> = Solver::new().hash_mib(1).threads(2).spares(&spares);
    let request = Request::new().all_moves(true).best_line(false).history(&[nim(11)]);
    let request = request.time(LONG).nodes(1 << 40).stop(&stop).on_progress(|now: &Progress| {
        assert!(now.lower() <= now.upper() && now.nodes() < 1 << 40 && now.elapsed() < LONG);
        heard += 1;
    });
    let solution = solver.solve_with(&nim(10), request)?;
    let each: &MoveScore<u8> = &solution.moves()[0];
    assert_eq!((each.mv(), each.score(), each.outcome()), (&1, Some(Score::loss_in(6)), Some(Verdict::Loss)));
    assert!(each.lower() == each.upper() && heard > 0);

    let verdict = solver.solve_with(&nim(8), Request::new().outcome_only(true))?.outcome();
    assert!(match verdict.unwrap() {
        Verdict::Loss => true,
        Verdict::Draw | Verdict::Win => false,
    });
    assert!(solver.solve_with(&nim(9), Request::new().target(Score::DRAW))?.lower() >= Score::DRAW);
    solver.clear();
    stop.stop();
    assert!(stop.is_stopped() && !solver.solve_with(&nim(99), Request::new().stop(&stop))?.is_exact());
    assert!(matches!(solver.solve(&nim(255)), Err(secateur::Error::Game(_))));
    let too_large = Solver::new().hash_mib(usize::MAX).solve(&nim(5));
    assert!(matches!(too_large, Err(secateur::Error::Memory { mib: 1.., .. })));
    Ok(())
}

#[test]
fn engine() -> Done {
    use secateur::engine::{self, Analysis, Clock, Engine, Level, Line, Search, Technique, UnknownTechnique};

    let mut engine: Engine<Nim> = Engine::new().hash_mib(1).threads(2).spares(&Spares::new());
    engine = engine.level(Level::MAX).seed(1).without(Technique::Killers).pruning(Pruning::new());
    let clock = Clock::new(LONG).increment(LONG).moves_to_go(10).overhead(Duration::ZERO);
    let (history, mut depths) = ([nim(11)], Vec::new());
    let search = Search::new().depth(engine::MAX_DEPTH).nodes(1 << 30).time(LONG).clock(clock);
    let search = search.stop(&Stop::new()).ponder(&Stop::new()).history(&history);
    let analysis: Analysis<u8> =
        engine.search(&nim(10), search.on_progress(|so_far| depths.push(so_far.depth())))?;
    assert_eq!((analysis.best_move(), analysis.line()[0]), (Some(&2), 2));
    assert!(analysis.is_proved() && analysis.value().win_in() > Some(0) && depths.is_sorted());
    assert!(analysis.nodes() > 0 && analysis.elapsed() < LONG);
    assert!(analysis.deepest_ply() > 0 && analysis.hash_permille() <= 1000);

    engine.clear();
    let analysis = engine.lossy(false).search(&nim(30), Search::new().depth(1).lines(2).only([1, 2]))?;
    let lines: Vec<_> = analysis.lines().iter().map(|line: &Line<u8>| (line.moves()[0], line.value())).collect();
    assert_eq!(lines, [(2, Value::estimated(10)), (1, Value::estimated(-10))]);

    assert_eq!((Level::new(1), Level::new(0), Level::MIN.number()), (Some(Level::MIN), None, 1));
    assert_eq!("null-move".parse::<Technique>()?, Technique::NullMove);
    assert!(Technique::all().all(|each| each.to_string().parse() == Ok::<_, UnknownTechnique>(each)));
    assert!(Technique::Futility.is_lossy() && !Technique::Table.is_lossy());
    Ok(())
}

#[test]
fn textbook() -> Done {
    use secateur::textbook::{Contents, Lookahead, Nested, Rules, Step, Tree, Window};
    use secateur::textbook::{alphabeta, alphabeta_observed, minimax, minimax_observed};

    /// Each player adds a binary digit.
    struct Digits(u32);

    impl Tree for Digits {
        type Value = u32;

        fn read(&self) -> Result<Contents<u32, impl Iterator<Item = Self>>, secateur::Error> {
            Ok(match self.0 {
                8.. => Contents::Leaf(self.0),
                _ => Contents::Children((0..2).map(|digit| Digits(2 * self.0 + digit))),
            })
        }
        fn is_extra_turn(&self) -> bool {
            false
        }
    }

    assert_eq!((minimax(Digits(1), true)?, alphabeta(Digits(1), 0, 99, true)?), (0b1101, 0b1101));
    assert!(Digits(1).is_max(false));
    let tree = Nested::node([Nested::leaves([3, 5]), Nested::Node(vec![Nested::Leaf(2), Nested::Leaf(9)])]);
    let (rules, mut seen) = (Rules::new().strict(false).fail_hard(false).shallow(false), Vec::new());
    alphabeta_observed(&tree, Window { alpha: 0, beta: 99 }, true, rules, &mut |step| match step {
        Step::Enter { node: _, is_max: _, window, .. } => assert!(window.is_some()),
        Step::Update { best, window, .. } => assert!(*best <= 5 && window.is_some()),
        Step::Leaf(value) | Step::Return(value) => seen.push(*value),
        Step::Cutoff => seen.push(-1),
        _ => {}
    })?;
    assert_eq!(seen, [3, 5, 3, 2, -1, 2, 3]);
    assert_eq!(minimax_observed(&tree, true, &mut |_| {})?, 3);
    assert!(matches!(minimax(&Nested::<i32>::node([]), true), Err(secateur::Error::NoChildren)));

    let mut window = Window { alpha: 1, beta: 4 };
    window.secure(&4, true);
    assert!(rules.cuts(&window) && rules.fail_hard(true).result(9, window) == 4);
    let root = Lookahead::new(nim(5), 9);
    assert_eq!((root.position(), root.last_move(), root.estimate()), (&nim(5), None, Value::estimated(10)));
    assert_eq!(minimax(root, true)?.win_in(), Some(3));
    assert!(matches!(minimax(Lookahead::new(Stuck(3), 9), true), Err(secateur::Error::NoMoves { ply: 2, .. })));
    Ok(())
}

#[test]
fn games() -> Done {
    use secateur_games::catalog::{self, BuiltIn, NameError, Visitor};
    use secateur_games::{Chess, Connect4, Kalah, Othello, TicTacToe, chess, connect4, kalah, othello};

    struct Perft(&'static str);

    impl Visitor for Perft {
        type Output = u64;

        fn visit<G: BuiltIn>(self, start: G) -> u64 {
            secateur::perft(start.parse_position(self.0).unwrap().position(), 3)
        }
    }

    for (name, position, lines) in [
        ("tictactoe", "5", 336),
        ("connect4", "4453", 343),
        ("connect4:9x7", "", 729),
        ("kalah:6,4", "", 185),
        ("othello", "", 56),
        ("chess", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 8902),
    ] {
        assert_eq!(catalog::visit(name, Perft(position))?, lines, "{name}");
    }
    assert_eq!(catalog::full_name("connect4")?, "connect4:7x6");
    assert!(catalog::NAMES.contains(&"othello"));
    assert!(matches!(catalog::full_name("?"), Err(NameError::Unknown { name, .. }) if name == "?"));
    assert!(matches!(catalog::full_name("kalah:0,0"), Err(NameError::Options { .. })));

    assert_eq!(TicTacToe::new().parse_position("14253")?.outcome(), Some(Outcome::win(Player::FIRST)));
    assert_eq!(TicTacToe::default().parse_move("1")?, 0_u8);

    let won: Connect4 = *Connect4::new().parse_position("1212121")?.position();
    assert_eq!((won.outcome(), won.disc(1, 0)), (Some(Outcome::margin(Player::FIRST, 18)), Some(Player::SECOND)));
    let wide: connect4::WideConnect4 = Connect4::wide(9, 7)?;
    assert_eq!((wide.width(), Connect4::with_size(5, 4)?.height()), (9_u8, 4_u8));
    let _: connect4::SizeError = Connect4::with_size(0, 0).unwrap_err();

    let mut board = Kalah::new(6, 4)?.with_capture(kalah::Capture::NotEmpty);
    board.play(2_u8);
    assert!(board.pits(Player::FIRST).eq([4, 4, 0, 5, 5, 5]) && board.store(Player::FIRST) == 1);
    assert_eq!(Kalah::default(), Kalah::new(6, 4)?.with_capture(kalah::Capture::Always));
    let _: kalah::SizeError = Kalah::new(0, 0).unwrap_err();

    let start = Othello::new();
    assert_eq!(Othello::from_discs(start.discs(Player::FIRST), start.discs(Player::SECOND), Player::FIRST)?, start);
    assert_eq!((othello::Move::on(37), othello::Move::PASS.square()), (Some(start.parse_move("f5")?), None));
    let _: othello::BoardError = Othello::from_discs(0, 0, Player::FIRST).unwrap_err();

    let mate = Chess::new().parse_position("1. f3 e5 2. g4 Qh4#")?;
    let last: chess::ChessMove = mate.moves()[3];
    assert_eq!((mate.outcome(), last.to_string()), (Some(Outcome::win(Player::SECOND)), "d8h4".into()));
    assert_eq!(mate.history()[3].san(last), "Qh4#");
    assert!(mate.position().fen().starts_with("rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq"));
    Ok(())
}

/// A file as release 0.1 writes it.
const STRATEGY: &str = "secateur-strategy 1\ngame tictactoe\nrules standard\nposition 1259\nplayer 1\n\
    claim win\npositions 6\n1 4>2\n2 3>3 6>4 7>5 8>6\n3 6>end\n4 7>end\n5 6>end\n6 6>end\ncrc32 5af2f9c4\n";

#[test]
fn strategies() -> Done {
    use secateur::solver::Solver;
    use secateur_games::TicTacToe;
    use secateur_strategy::{Claim, DrawError, Drawing, Export, ExportError, FileError};
    use secateur_strategy::{Flaw, FormatError, Proof, Strategy};

    let old: Strategy = STRATEGY.parse()?;
    assert_eq!((old.game(), old.rules(), old.position(), old.positions()), ("tictactoe", "standard", "1259", 6));
    let start = *TicTacToe::new().parse_position(old.position())?.position();
    let proof: Proof = old.verify(&start, TicTacToe::move_name)?;
    assert_eq!((proof.claim(), proof.positions(), proof.longest_line()), (old.claim(), 6, Some(3)));
    assert_eq!(old.move_after(&["4", "6"]), Some("7"));
    assert!(old.draw(&start, Drawing::Dot)?.contains("digraph") && old.draw(&start, Drawing::Outline).is_ok());
    assert!(matches!(old.draw(&TicTacToe::new(), Drawing::Dot), Err(DrawError::Flaw(_))));
    let flaw: Flaw = old.verify(&TicTacToe::new(), TicTacToe::move_name).unwrap_err();
    assert_eq!(flaw.moves()[0], "4");
    assert!(matches!(STRATEGY.replace("4>2", "3>2").parse::<Strategy>(), Err(FormatError::Damaged { .. })));
    assert!(matches!("hello".parse::<Strategy>(), Err(FormatError::NotAStrategy)));
    assert!(matches!("secateur-strategy 9999".parse::<Strategy>(), Err(FormatError::Newer { version: 9999, .. })));

    let run = |export: Export<'_>| export.run(&mut Solver::new().hash_mib(1), &nim(8), Nim::move_name);
    let export = Export::new("nim").rules("1 to 3").position("8").exact(true).time(LONG).stop(&Stop::new());
    let new = run(export.max_positions(Export::DEFAULT_MAX_POSITIONS).on_progress(|_: usize| {}))?;
    let claim: Claim = new.claim();
    assert_eq!((claim.player(), claim.is_win(), claim.plies(), claim.margin()), (Player::SECOND, true, Some(4), None));
    assert!(new.positions() <= Strategy::MAX_POSITIONS && new.to_string().parse::<Strategy>()? == new);
    assert!(matches!(run(Export::new("nim").max_positions(1)), Err(ExportError::TooLarge { limit: 1, .. })));
    assert!(matches!(run(Export::new("nim").time(Duration::ZERO)), Err(ExportError::Stopped)));

    let path = std::env::temp_dir().join(format!("secateur-compat-{}.strategy", std::process::id()));
    new.save(&path)?;
    assert_eq!(Strategy::open(&path)?, new);
    std::fs::remove_file(&path)?;
    assert!(matches!(Strategy::open(&path), Err(FileError::Read { path: named, .. }) if named == path));
    Ok(())
}

#[test]
fn matches() -> Done {
    use secateur::engine::Engine;
    use secateur_arena::{Clocks, Contestant, Elo, Ending, Entrant, Error, Failure, Hypothesis};
    use secateur_arena::{IllegalMove, Match, Played, Searcher, Sprt, Standing, Turn, random_openings};

    struct Cheat;

    impl Contestant<Nim> for Cheat {
        fn new_game(&mut self) -> Result<(), Failure> {
            Ok(())
        }
        fn choose(&mut self, turn: &Turn<'_, Nim>) -> Result<u8, Failure> {
            let clocks: Clocks = turn.clocks().unwrap();
            assert!(clocks.remaining(Player::FIRST) > clocks.increment());
            assert!(turn.record().position() == turn.position() && turn.seed() == turn.seed());
            Err(IllegalMove::new("all").into())
        }
        fn value(&self) -> Option<Value> {
            None
        }
    }

    let engine = Entrant::new("engine", || {
        let searcher = Searcher::new(Engine::new().hash_mib(1));
        Ok(searcher.depth(30).nodes(5_000).time(None).overhead(Duration::ZERO))
    });
    let openings = random_openings(&nim(21), 1, 3, 0);
    let contest = Match::new(openings).games(6).threads(2).seed(1).max_plies(100).stop(&Stop::new());
    let contest = contest.clock(LONG, Duration::ZERO).call_win(1000, 50).call_draw(0, 50, 60);
    let standing: Standing = contest.play_with(&engine, &Entrant::new("cheat", || Ok(Cheat)), |pair, _| {
        let Played { number, side, record, times, values, outcome, ending, .. } = &pair[0];
        assert_eq!((number % 2, *outcome), (1, Outcome::win(*side)));
        assert!(ending.is_forfeit() && *ending == Ending::IllegalMove("all".into()));
        assert_eq!([record.moves().len(), times.len(), values.len()], [2, 1, 1]);
    })?;
    assert_eq!([standing.games(), standing.wins(), standing.draws(), standing.losses()], [6, 6, 0, 0_u32]);
    assert_eq!((standing.pairs(), standing.forfeits(), standing.score()), ([0, 0, 0, 0, 3], [0, 6], 1.0));
    let elo @ Elo { difference, low, high, .. } = standing.elo();
    assert!(low < difference && difference <= high && elo.error() > 0.0);

    let test = Sprt::new(0.0, 100.0)?.error_rates(0.05, 0.05)?;
    let perfect = Entrant::from_fn("", |turn: &Turn<'_, Nim>| (turn.position().stones % 4).max(1)).named("perfect");
    let standing = Match::new([Record::new(nim(41))]).games(10_000).sprt(test).play(&perfect, &Entrant::random())?;
    assert!(perfect.name() == "perfect" && test.log_likelihood_ratio(&standing) >= test.bounds().1);
    assert!(match test.verdict(&standing).unwrap() {
        Hypothesis::H0 => false,
        Hypothesis::H1 => true,
    });
    assert!(matches!(Sprt::new(1.0, 0.0), Err(Error::Sprt { .. })));
    assert!(matches!(Match::new([]).play(&perfect, &engine), Err(Error::NoOpenings)));
    Ok(())
}

#[test]
fn trees() -> Done {
    use secateur_tree::{Algorithm, Answer, Bound, Comparison, Cut, Cutoff, CutoffKind, Error, Event};
    use secateur_tree::{Exercise, Explanation, Fail, Family, Finding, Format, GameTree, LeafOrder};
    use secateur_tree::{Marks, Node, NodeValue, Number, Order, Part, Rules, Side, Step, Subject};
    use secateur_tree::{Tree, TreeBuilder};

    let tree: Tree = "[[3,5],[2,9]]".parse()?;
    assert_eq!([tree.leaves(), tree.nodes(), tree.depth()], [4, 7, 2]);
    assert!(Tree::MAX_DEPTH >= 500 && Tree::MAX_NODES >= 1_000_000);
    assert_eq!(Tree::read_flat("3 5 2 9", &[2, 2])?.to_string(), tree.to_string());
    let mut builder = TreeBuilder::new();
    builder.label("top")?.open(None)?;
    builder.leaf(Number::from(7))?;
    builder.close()?;
    assert_eq!(builder.finish()?.explain(&Rules::new())?.root().name(), "top");
    let error: Error = Tree::read("[[3,5],\n[2,").unwrap_err();
    assert!(error.place().is_some() && !error.is_too_large() && error.game_error().is_none());
    assert!(error.to_string().contains(&error.reason()));

    let rules = Rules::new().algorithm(Algorithm::AlphaBeta).root(Side::Max).cut(Cut::Ge).fail(Fail::Soft);
    let rules = rules.order(Order::Left).alpha(Number::NEG_INFINITY).beta(Number::INFINITY).all_steps(true);
    let found: Explanation = tree.explain(&rules)?;
    let value: NodeValue = found.value();
    assert_eq!((value.number().whole(), value.number().to_f64(), value.bound()), (Some(3), Some(3.0), Bound::Exact));
    assert!(found.leaves_read().map(Node::leaf_number).eq([0, 1, 2].map(Some)));
    assert_eq!((found.leaves_total(), found.visits(), found.rules()), (Some(4), 6, &rules));
    assert_eq!((found.best_move().unwrap().path(), found.best_line().len()), (vec![0], 2));
    assert!(found.root().children().map(Node::side).eq([Side::Min; 2]));
    let cutoff: Cutoff<'_> = found.cutoffs().next().unwrap();
    assert_eq!((cutoff.node().path(), cutoff.kind(), cutoff.is_deep()), (vec![1], CutoffKind::Alpha, false));
    assert!(cutoff.ancestor() == Some(found.root()) && !cutoff.proof().is_empty());
    assert!(cutoff.skipped().map(Node::value).eq([None]));
    let step: Step<'_> = found.steps().unwrap().find(|step| step.event() == Event::Read).unwrap();
    assert_eq!((step.node().path(), step.depth(), step.value()), (vec![0, 0], 2, Some("3".parse()?)));
    let _: (Option<Bound>, Option<Number>, Option<Number>, String) = (step.bound(), step.alpha(), step.beta(), step.note());
    for format in [Format::Text, Format::Json, Format::Svg, Format::Dot, Format::Markdown, Format::Csv] {
        assert!(!found.render(format)?.is_empty());
    }
    assert!(tree.draw(Side::Min, Format::Svg)?.contains("<svg"));
    for name in ["minimax", "shallow", "alphabeta", "pvs", "mtdf", "sss"] {
        let algorithm: Algorithm = name.parse()?;
        assert!(Algorithm::ALL.contains(&algorithm) && algorithm.to_string() == name);
        assert_eq!(tree.value(&Rules::new().algorithm(algorithm))?, value);
    }

    let game = GameTree::new(nim(5)).explain(&Rules::new().depth(5).count_leaves(true))?;
    assert_eq!((game.best_move().unwrap().last_move(), game.leaves_total()), (Some("1"), Some(13)));
    assert_eq!(game.value().number().decided().and_then(Value::win_in), Some(3));
    assert!(GameTree::with_names(nim(5), |_, take| format!("take{take}")).value(&Rules::new().depth(1)).is_ok());

    let answer = Answer::new().value(3.into()).best_move("B").pruned(["G"]).value_at("C", 2.into());
    assert!(answer.alpha_at("C", 3.into()).beta_at("C", 2.into()).check(&tree, &rules)?.is_right());
    let marks: Marks = Answer::new().value(5.into()).check(&tree, &rules)?;
    let finding: &Finding = marks.first_mistake().unwrap();
    assert_eq!((finding.part(), finding.is_right(), finding.node()), (Part::Value, false, &[][..]));
    assert!(marks.findings().len() == 1 && marks.render(Format::Text)?.contains(finding.reason()));
    let _: Option<&Rules> = marks.convention();

    let exercise = Exercise::new(&[3, 3]).seed(1).order(LeafOrder::Best).values(0..=99).deep_cutoff(false).rules(&rules);
    assert_eq!(exercise.tree()?.explain(&rules)?.leaves_read().len(), 5);
    assert!(!exercise.render(Format::Text, true)?.is_empty());
    assert_eq!(Comparison::of(&tree, &Rules::new())?.leaves(Algorithm::AlphaBeta), Some(3.0));
    let family = Comparison::of_family(Family::new(2, 3).trials(2).seed(1), &Rules::new())?.budget(10);
    assert!(family.leaves(Algorithm::Minimax) == Some(8.0) && !family.render(Format::Csv)?.is_empty());
    Ok(())
}

#[test]
fn values_cross_threads_and_errors_can_be_boxed() {
    fn shared<T: Send + Sync + 'static>() {}
    fn error<T: std::error::Error + Send + Sync + 'static>() {}

    shared::<(Player, Outcome, Score, Value, Key, Properties, Pruning, Probe<u8>, Record<Nim>, Stop, Spares)>();
    shared::<(secateur::solver::Solver<Nim>, secateur::solver::Solution<u8>, secateur::check::Checker)>();
    shared::<(secateur::engine::Engine<Nim>, secateur::engine::Analysis<u8>, secateur_strategy::Strategy)>();
    shared::<(secateur_arena::Match<Nim>, secateur_arena::Entrant<Nim>, secateur_arena::Standing)>();
    shared::<(secateur_tree::Tree, secateur_tree::Explanation, secateur_tree::Rules, secateur_tree::Marks)>();
    error::<secateur::Error>();
    error::<NotationError>();
    error::<secateur::check::Mistake<u8>>();
    error::<secateur_arena::Error>();
    error::<secateur_games::catalog::NameError>();
    error::<secateur_strategy::ExportError>();
    error::<secateur_strategy::FileError>();
    error::<secateur_tree::Error>();
}
