//! A user's program, written against what release 0.2 of the library crates added.
//!
//! Never edit this file: every later release must compile and pass it. It asserts only what the
//! documentation promises, so no node counts, estimates, engine's moves or wording of messages.

use std::fmt;
use std::process::ExitCode;
use std::time::Duration;

use secateur::check::{Checker, Kind};
use secateur::engine::{Basis, Engine, Evaluator, Rivals, Search, Technique, UnknownRivals};
use secateur::solver::{Advice, Expectation, MovePayoff, Request, Solver};
use secateur::{
    Board, Error, Game, Key, Layout, LayoutError, Moves, Notation, NotationError, Numbered, Numbering,
    Outcome, Player, Properties, Pruning, Record, Reference, Score, Sketch, Stop, Symmetry,
};

type Done = Result<(), Box<dyn std::error::Error>>;

const LONG: Duration = Duration::from_secs(600);

fn near(found: f64, wanted: f64) -> bool {
    (found - wanted).abs() < 1e-6
}

/// Take one to three stones from either heap; whoever takes the last wins. The side to move loses
/// if the heaps leave the same remainder by four.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Heaps {
    stones: [u8; 2],
    turn: Player,
}

fn heaps(left: u8, right: u8) -> Heaps {
    Heaps { stones: [left, right], turn: Player::FIRST }
}

impl Game for Heaps {
    type Move = (usize, u8);

    fn to_move(&self) -> Player {
        self.turn
    }
    fn moves(&self, out: &mut Moves<'_, (usize, u8)>) {
        for heap in 0..2 {
            out.extend((1..=self.stones[heap].min(3)).map(|take| (heap, take)));
        }
    }
    fn play(&mut self, (heap, take): (usize, u8)) {
        self.stones[heap] -= take;
        self.turn = self.turn.opponent();
    }
    fn outcome(&self) -> Option<Outcome> {
        (self.stones == [0, 0]).then(|| Outcome::win(self.turn.opponent()))
    }
    fn key(&self) -> Option<Key> {
        let [left, right] = self.stones;
        Some(Key::hash(self).symmetric(Key::hash(&(left.min(right), left.max(right), self.turn))))
    }
    fn properties(&self) -> Properties {
        Properties::new().never_repeats()
    }
    fn may_still_win(&self, _player: Player) -> bool {
        true
    }
}

impl Board for Heaps {
    fn layout(&self) -> Layout {
        Layout::grid(1, 2).counter("all", None).symmetry(Symmetry::LEFT_RIGHT).whole()
    }
    fn cell(&self, _row: usize, column: usize) -> u8 {
        self.stones[column]
    }
    fn counters(&self) -> impl IntoIterator<Item = i32> {
        [i32::from(self.stones[0] + self.stones[1])]
    }
}

impl fmt::Display for Heaps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.stones)
    }
}

impl Notation for Heaps {
    fn move_name(&self, &(heap, take): &(usize, u8)) -> String {
        format!("{}{take}", ["a", "b"][heap])
    }
    fn position_lines(&self, _lines: &[&str]) -> Option<usize> {
        Some(1)
    }
}

/// All positions whose heaps are below this.
struct Below(u64);

impl Numbered for Heaps {
    type Numbering = Below;

    fn numbering(&self, material: &str) -> Result<Below, String> {
        material.parse().map(Below).map_err(|_| "write a number".to_owned())
    }
    fn lead(&self) -> i32 {
        0
    }
}

impl Numbering<Heaps> for Below {
    fn count(&self) -> u64 {
        self.0 * self.0
    }
    fn number(&self, game: &Heaps) -> Option<u64> {
        let [left, right] = game.stones.map(u64::from);
        (left.max(right) < self.0).then_some(left * self.0 + right)
    }
    fn position(&self, number: u64) -> Option<Heaps> {
        Some(heaps((number / self.0) as u8, (number % self.0) as u8))
    }
    fn parts(&self) -> Vec<(String, u64)> {
        vec![("one heap".to_owned(), self.0), (self.0.to_string(), self.count() - self.0)]
    }
}

/// Each of three seats in turn takes 1, or tosses a coin that pays 4 three times in four.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Toss {
    paid: Vec<u8>,
    is_tossing: bool,
}

impl Game for Toss {
    type Move = Option<u8>;

    fn to_move(&self) -> Player {
        Player::FIRST
    }
    fn seat_to_move(&self) -> usize {
        self.paid.len() % 3
    }
    fn chance_to_move(&self) -> bool {
        self.is_tossing
    }
    fn chance_weight(&self, mv: &Option<u8>) -> f64 {
        if *mv == Some(4) { 3.0 } else { 1.0 }
    }
    fn moves(&self, out: &mut Moves<'_, Option<u8>>) {
        out.extend(if self.is_tossing { [Some(0), Some(4)] } else { [Some(1), None] });
    }
    fn play(&mut self, mv: Option<u8>) {
        self.is_tossing = mv.is_none();
        self.paid.extend(mv);
    }
    fn outcome(&self) -> Option<Outcome> {
        (self.paid.len() == 3).then_some(Outcome::DRAW)
    }
    fn seat_payoff(&self, seat: usize) -> f64 {
        self.paid.get(seat).map_or(0.0, |&paid| paid.into())
    }
    fn seat_estimate(&self, seat: usize) -> f64 {
        self.seat_payoff(seat)
    }
    fn properties(&self) -> Properties {
        Properties::new().players(3).payoffs_between(0.0, 4.0)
    }
}

#[test]
fn boards() -> Done {
    assert!(secateur::draw_board(&heaps(5, 7))?.contains('7'));
    assert!(Checker::new().positions(200).run_with_board(&heaps(5, 5))?.images > 0);
    assert!([Kind::Board, Kind::Chance, Kind::Payoffs].iter().all(|kind| *kind != Kind::Symmetry));
    let solution = Solver::new().hash_mib(1).board().solve(&heaps(5, 5))?;
    assert!(solution.score().unwrap() < Score::DRAW);
    let _: &[Advice] = solution.advice();

    let hex = Layout::grid(3, 3).hexagonal().numbered_from_top().pieces("X", String::from("O"));
    let hex = hex.piece("F", None).piece("K", Player::FIRST).counter("hand", Player::SECOND);
    assert_eq!(hex.clone(), hex);
    let symmetries = std::collections::HashSet::from([
        Symmetry::LEFT_RIGHT, Symmetry::TOP_BOTTOM, Symmetry::HALF_TURN, Symmetry::QUARTER_TURN,
        Symmetry::DIAGONAL, Symmetry::ANTIDIAGONAL, Symmetry::IN_PLACE, Symmetry::IN_PLACE.swapping_sides(),
    ]);
    assert_eq!(symmetries.len(), 8);

    const _: Properties = Properties::new().players(4).teams(&[0, 1, 0, 1]).well_ordered();
    const _: Pruning = Pruning::new().many_moves(true).exchanges(50);
    let advice = [Advice::Key, Advice::Memory, Advice::Board, Advice::Symmetry];
    assert_eq!(advice.map(Advice::name), ["key", "memory", "board", "symmetry"]);
    assert!(!Advice::Key.to_string().is_empty());
    Ok(())
}

#[test]
fn sketches() -> Done {
    let text = secateur::draw_board(&heaps(3, 2))? + "\nRule: plain\nfirst player to move a1";
    let sketch: Sketch<'_> = Sketch::read(&heaps(5, 5), &text, &[])?.unwrap();
    assert_eq!((sketch.cells(), sketch.counters()), (&[3, 2][..], &[5][..]));
    assert_eq!((sketch.note("rule"), sketch.to_move()?), (Some("plain"), Player::FIRST));
    let record: Result<Record<Heaps>, NotationError> = sketch.play_from(heaps(3, 2));
    assert_eq!(record?.position().stones, [2, 2]);

    let start = secateur_games::TicTacToe::new();
    let sketch = Sketch::read(&start, "X.. / .O. / ..?", &[("?", 0)])?.unwrap();
    assert!(sketch.cells() == [1, 0, 0, 0, 2, 0, 0, 0, 0] && !sketch.is_list());
    assert!(Sketch::read(&start, "1 5", &[])?.is_none());
    assert_eq!(start.parse_position("X../.O./...")?.position(), start.parse_position("15")?.position());
    Ok(())
}

#[test]
fn built_in_games() -> Done {
    use secateur_games::pig::{GoalError, Move};
    use secateur_games::{Chess, Connect4, Kalah, Othello, Pig, chess, kalah};

    let mut pig: secateur_games::pig::Pig = Pig::to(10)?;
    for mv in [Move::Roll, Move::Die(4), Move::Hold] {
        assert_eq!(pig.chance_to_move(), matches!(mv, Move::Die(_)));
        pig.play(mv);
    }
    assert_eq!(*Pig::to(10)?.parse_position("roll 4 hold")?.position(), pig);
    assert!(Pig::new() == Pig::default() && !pig.to_string().is_empty());
    let _: GoalError = Pig::to(0).unwrap_err();
    let _: [Layout; 3] = [pig.layout(), Othello::new().layout(), Chess::new().layout()];

    assert_eq!(Connect4::new().parse_position("44")?.position().cell(4, 3), 2);
    assert_eq!(Kalah::new(6, 4)?.cell(0, 0), 4);
    let seeds: kalah::Endings = Kalah::new(2, 2)?.numbering("4")?;
    assert!(seeds.count() > 0 && seeds.number(&Kalah::new(2, 2)?).is_none());
    let men: chess::Endings = Chess::new().numbering("KQvK")?;
    let ending = Chess::new().parse_position("7k/8/8/8/8/8/8/KQ6 w - -")?;
    assert!(men.number(ending.position()).unwrap() < men.count());
    let pgn = "[Event \"?\"]\n\n1. f3 e5 {a comment} 2. g4 Qh4# 0-1";
    assert_eq!(Chess::new().parse_position(pgn)?.outcome(), Some(Outcome::win(Player::SECOND)));
    Ok(())
}

#[test]
fn learning() -> Done {
    use secateur_learn::{LearnError, Learner, Milestone, Model, Progress};

    let (folder, start) = (tempfile::tempdir()?, heaps(5, 3));
    let path = folder.path().join("heaps.model");
    let learner = Learner::new().games(10).time(LONG).threads(1).seed(1).stop(&Stop::new());
    let model: Model = learner.saving(&path).learn(&start)?;
    assert!(Model::open(&path)? == model && Model::from_bytes(&model.to_bytes())? == model);
    assert!(model.plot().contains("<svg") && !model.game().is_empty());
    let last: Milestone = *model.curve().last().unwrap();
    let _: (Duration, i32, u64) = (last.elapsed(), last.elo(), last.games());
    assert!((0.0..=1.0).contains(&last.score()));
    let _: Milestone = serde_json::from_str(&serde_json::to_string(&last)?)?;

    let mut seen: Vec<(Model, Duration, f64, u64)> = Vec::new();
    let watch = |now: &Progress| seen.push((now.best().clone(), now.elapsed(), now.fraction(), now.games()));
    Learner::default().games(2).threads(1).resume(&model).on_progress(watch).learn(&start)?.save(&path)?;
    assert!(seen.iter().all(|each| (0.0..=1.0).contains(&each.2)));

    fn engine(model: &impl Evaluator<Heaps>) -> Engine<Heaps> {
        Engine::new().hash_mib(1).model(model)
    }
    let analysis = engine(&model).search(&start, Search::new().depth(1))?;
    assert!(analysis.best_move().is_some() && analysis.basis() == Basis::Model);
    assert!(Solver::new().hash_mib(1).model(&model).solve(&start)?.score().unwrap() > Score::DRAW);

    assert!(matches!(Learner::new().games(1).learn(&heaps(0, 0)), Err(LearnError::Over)));
    assert!(matches!(Model::from_bytes(b"?"), Err(LearnError::Format { path: None, .. })));
    let missing = folder.path().join("missing");
    assert!(matches!(Model::open(&missing), Err(LearnError::Read { path, .. }) if path == missing));
    let _ = |error: LearnError| match error {
        LearnError::Board(cause) => LayoutError::to_string(&cause),
        LearnError::Game(cause) => Error::to_string(&cause),
        LearnError::Format { reason, .. } => reason,
        LearnError::Read { path, cause, .. } | LearnError::Write { path, cause, .. } => {
            format!("{} {:?}", path.display(), cause.kind())
        }
        _ => String::new(),
    };
    Ok(())
}

#[test]
fn databases() -> Done {
    use secateur_database::{Book, Builder, Database, DatabaseError, Positions, Progress, Tally};

    let (folder, start) = (tempfile::tempdir()?, heaps(5, 3));
    let path = folder.path().join("heaps.db");
    let score = Solver::new().hash_mib(1).solve(&start)?.score();
    let watch = |now: &Progress| {
        let _: (u64, u64, Duration, &str, String) = (now.done(), now.total(), now.elapsed(), now.stage(), now.to_string());
    };
    let mut builder = Builder::new().threads(1).memory_mib(256).stop(&Stop::new()).on_progress(watch);
    let numbered = Positions::numbered(&start, "6")?.named("heaps");
    for positions in [
        Positions::reachable(&start),
        Positions::reachable_by(&start, |game| game.stones),
        Positions::reachable_by_board(&start)?,
        numbered.clone(),
    ] {
        let database = builder.build(&positions, &path)?;
        builder.verify(&database)?;
        assert_eq!((database.score(&start), database.score(&heaps(9, 9))), (score, None));
    }

    let database: Database<Heaps> = Database::open(&path, &numbered)?.clone();
    let tally: Tally = database.tally();
    assert_eq!([tally.positions(), tally.won(), tally.drawn(), tally.lost()], [36, 26, 0, 10]);
    assert!(tally.longest_win() >= score.unwrap().plies() && tally.largest_margin().is_none());
    assert_eq!(serde_json::from_str::<Tally>(&serde_json::to_string(&tally)?)?, tally);
    let parts: Vec<_> = database.parts().map(|(name, tally)| (name, tally.positions())).collect();
    assert_eq!((database.game(), parts), ("heaps", vec![("one heap", 6), ("6", 30)]));

    fn solver(database: &impl Reference<Heaps>) -> Solver<Heaps> {
        Solver::new().hash_mib(1).database(database)
    }
    let before = Heaps { stones: [5, 4], turn: Player::SECOND };
    let request = Request::new().on_progress(|now| drop::<Option<u64>>(now.nodes_left()));
    assert_eq!(solver(&database).solve_after(&[before], &start, request)?.score(), score);
    let analysis = Engine::new().hash_mib(1).database(&database).search(&start, Search::new().depth(1))?;
    assert!(analysis.is_proved() && analysis.basis() == Basis::Proof);

    let (mut book, mut first) = (Book::new(&Positions::reachable(&start))?, Solver::new().hash_mib(1));
    first.solve(&start)?;
    book.add(&first, &start)?;
    assert_eq!(solver(&book.save(folder.path().join("heaps.book"))?).solve(&start)?.score(), score);

    let (stop, other) = (Stop::new(), folder.path().join("other.db"));
    assert!(matches!(Database::open(&other, &numbered), Err(DatabaseError::Read { path, .. }) if path == other));
    stop.stop();
    let stopped = Builder::default().stop(&stop).build(&Positions::reachable(&heaps(99, 99)), &other);
    assert!(matches!(stopped, Err(DatabaseError::Stopped)));
    std::fs::write(&other, "no database")?;
    assert!(matches!(Database::open(&other, &numbered), Err(DatabaseError::Format { path, .. }) if path == other));
    let _ = |error: DatabaseError| match error {
        DatabaseError::Flaw { reason, .. } | DatabaseError::Format { reason, .. } => reason,
        DatabaseError::TooLarge { reason, .. } | DatabaseError::Unfit { reason, .. } => reason,
        DatabaseError::Read { path, cause, .. } | DatabaseError::Write { path, cause, .. } => {
            format!("{} {:?}", path.display(), cause.kind())
        }
        DatabaseError::Game(Error::Chance { plies, .. }) => plies.to_string(),
        DatabaseError::Game(Error::Database { reason, .. } | Error::Model { reason, .. }) => reason,
        DatabaseError::Game(Error::Rules { reason, .. } | Error::Unsuited { reason, .. }) => reason,
        _ => String::new(),
    };
    Ok(())
}

#[test]
fn chance_and_more_players() -> Done {
    use secateur_arena::{Contestant, Entrant, Failure, Match, Played, Turn, random_openings};

    struct Careful;

    impl Contestant<Toss> for Careful {
        fn choose(&mut self, turn: &Turn<'_, Toss>) -> Result<Option<u8>, Failure> {
            assert!(turn.clocks().unwrap().moves_to_go(Player::FIRST).unwrap() <= 40);
            Ok(Some(1))
        }
        fn depth_reached(&self) -> Option<u32> {
            Some(7)
        }
    }

    let start = Toss::default();
    Checker::new().positions(100).run(&start)?;
    let mut solver = Solver::new().hash_mib(1);
    assert!(matches!(solver.solve(&start), Err(Error::Unsuited { .. })));
    let found: Expectation<_> = solver.solve_expected(&start, Request::new().all_moves(true))?;
    assert!(found.is_exact() && found.best_move() == Some(&None) && found.winning_chance().is_none());
    assert!([found.payoff().unwrap(), found.lower(), found.upper()].iter().all(|&each| near(each, 3.0)));
    let _: (&[Advice], Duration, u64, bool) = (found.advice(), found.elapsed(), found.nodes(), found.uses_hashed_keys());
    let sure: &MovePayoff<_> = found.moves().iter().find(|each| *each.mv() == Some(1)).unwrap();
    assert!([sure.payoff().unwrap(), sure.lower(), sure.upper()].iter().all(|&each| near(each, 1.0)));

    let rivals = ["paranoid", "best-reply", "maxn"].map(|name| name.parse::<Rivals>().unwrap());
    assert_eq!(rivals, [Rivals::Paranoid, Rivals::BestReply, Rivals::MaxN]);
    let _: UnknownRivals = "?".parse::<Rivals>().unwrap_err();
    assert_eq!(Rivals::MaxN.to_string().parse(), Ok(Rivals::MaxN));
    let engine = Engine::new().hash_mib(1).lossy(false).rivals(Rivals::MaxN);
    let mut engine = engine.without(Technique::Sampling).without(Technique::SeenRange);
    let analysis = engine.search(&start, Search::new().depth(3).lines(2))?;
    assert!(near(analysis.payoff().unwrap(), 3.0) && near(analysis.lines()[1].payoff().unwrap(), 1.0));
    assert!([Basis::Evaluation, Basis::Lookahead, Basis::Playouts].iter().all(|each| !each.to_string().is_empty()));

    assert_eq!(secateur::chance_move(&start, 0.5)?, None);
    assert_eq!(secateur::chance_move(&secateur::after_move(&start, None), 0.5)?, Some(Some(4)));
    assert_eq!((Outcome::won_by(2).winning_seat(), Outcome::DRAW.winning_seat()), (Some(2), None));

    let player = Entrant::new("careful", || Ok(Careful));
    let contest = Match::new(random_openings(&start, 0, 1, 0)).games(2).threads(1);
    let contest = contest.clock_for_moves(40, LONG, Duration::ZERO);
    let standing = contest.play_with(&player, &player, |pair, _| {
        let Played { lone_seat, payoffs, depths, .. } = &pair[0];
        assert!(lone_seat.unwrap() < 3 && *payoffs == [1.0; 3] && *depths == [Some(7); 3]);
    })?;
    assert_eq!(standing.games(), 2);
    Ok(())
}

#[test]
fn trees_with_chance_and_payoffs() -> Done {
    use secateur_tree::{Algorithm, Comparison, CutoffKind, Event, Family, Format, Number, Role};
    use secateur_tree::{Rules, Subject, Tree, TreeBuilder};

    let by = |algorithm| Rules::new().algorithm(algorithm);
    let dice = Tree::read("max(chance(1, 2, 2), 1)")?;
    assert!(dice.has_chance() && dice.players().is_none() && dice.notes().is_empty());
    for algorithm in [Algorithm::Expectimax, Algorithm::Star1, Algorithm::Star2] {
        assert_eq!(dice.value(&by(algorithm))?.number().fraction(), Some((5, 3)));
    }
    let probed = Tree::read("[5.5, chance([6, 9], [3, 8], [4, 2])]")?;
    let probed = probed.explain(&by(Algorithm::Star2).bounds(0.into(), 10.into()))?;
    assert!(probed.steps().unwrap().any(|step| step.event() == Event::Probe));
    assert!(probed.render_step(2, Format::Tikz)?.contains("tikzpicture"));
    let _: &[String] = probed.notes();

    let three = Tree::read_payoffs("[[(3,3,3), (4,2,3)], [(1,7,1), (6,1,2), (0,8,1)]]", 3)?;
    let (found, even) = (three.explain(&by(Algorithm::Maxn).sum(9.into()))?, [Number::from(3); 3]);
    assert_eq!((three.players(), found.root().role()), (Some(3), Role::Player(1)));
    assert_eq!([found.payoffs(), found.root().payoffs()], [Some(&even[..]); 2]);
    assert_eq!(found.steps().unwrap().last().unwrap().payoffs(), Some(&even[..]));
    assert_eq!(found.cutoffs().next().unwrap().kind(), CutoffKind::Sum);
    assert_eq!(three.value(&by(Algorithm::Paranoid))?.number(), 3.into());

    let mut builder = TreeBuilder::new();
    builder.role(Role::Chance).open(None)?;
    builder.probability("1/4".parse()?)?.payoffs(&[4.into(), 0.into()])?;
    builder.probability("3/4".parse()?)?.payoffs(&[0.into(), 4.into()])?;
    builder.close()?;
    let built = builder.finish()?.explain(&by(Algorithm::Maxn))?;
    assert_eq!(built.payoffs(), Some(&[1.into(), 3.into()][..]));
    assert_eq!(built.root().children().next().unwrap().probability().unwrap().fraction(), Some((1, 4)));
    assert_eq!(serde_json::to_string(&[Role::Max, Role::Min, Role::Chance])?, r#"["max","min","chance"]"#);
    assert!(!Role::Max.to_string().is_empty());

    let negated = Tree::read("[[3,5],[2,9]]")?.explain(&Rules::new().negamax(true))?;
    assert_eq!((negated.value().number(), negated.cutoffs().next().unwrap().kind()), (3.into(), CutoffKind::Beta));
    let family = || Family::new(2, 2).trials(2);
    assert_eq!(Comparison::of_family(family().chance(true), &Rules::new())?.leaves(Algorithm::Expectimax), Some(4.0));
    assert_eq!(Comparison::of_family(family().players(3), &Rules::new())?.leaves(Algorithm::Maxn), Some(4.0));
    Ok(())
}

#[test]
fn a_class() -> Done {
    use secateur_tree::{Answer, Exercise, Format, MarkSheet, Part, Rules, Subject, Tree, Variants};

    let (tree, rules) = (Tree::read("[[3,5],[2,9]]")?, Rules::new());
    let answer = Answer::new().written(Part::Value, "A=3").written_at("C", Part::Value, "2");
    assert!(answer.check(&tree, &rules)?.is_right());
    let sheet: MarkSheet = Variants::from(tree).mark("name,value,pruned\nAda,3,G\nBo,4,G", &rules)?;
    assert_eq!(sheet.points().collect::<Vec<_>>(), [Some(2), Some(1)]);
    assert!(sheet.notes().is_empty() && sheet.render(Format::Csv)?.contains("Ada") && sheet.to_string().contains("Bo"));

    assert!(Exercise::new(&[2, 2]).chance(true).tree()?.has_chance());
    assert_eq!(Exercise::new(&[2, 2]).players(3).tree()?.players(), Some(3));
    let variants: Variants = Exercise::new(&[2, 2, 2]).pruned(2).seed(1).variants(3)?;
    let read = Variants::read(&variants.render(Format::Text, true)?)?;
    assert_eq!(read.trees().len(), 3);
    for tree in read.trees() {
        assert_eq!(tree.explain(&rules)?.leaves_read().len(), 6);
    }
    Ok(())
}

/// These take over the process, so they are only compiled.
#[allow(dead_code)]
fn programs(is_page: bool) -> ExitCode {
    let games: secateur_shell::Registry = secateur_shell::game!("small", heaps(5, 3));
    let page: secateur_page::Page = secateur_page::page!("Heaps", heaps(5, 3)).rules("Take the last stone.");
    match is_page {
        true => page.sides("Blue", "Red").players(["Blue", "Red"]).main(),
        false => secateur_shell::main(games.and(secateur_shell::game!("large", heaps(21, 13)))),
    }
}

#[test]
fn results_and_errors_cross_threads() {
    fn shared<T: Clone + fmt::Debug + Send + Sync + 'static>() {}
    fn error<T: std::error::Error + Send + Sync + 'static>() {}

    shared::<(Layout, Symmetry, Advice, Basis, Rivals, Expectation<u8>, MovePayoff<u8>)>();
    shared::<(secateur_learn::Model, secateur_learn::Milestone, secateur_learn::Progress)>();
    shared::<(secateur_database::Database<Heaps>, secateur_database::Tally, secateur_database::Progress)>();
    shared::<(secateur_tree::Variants, secateur_tree::MarkSheet, secateur_tree::Role, secateur_games::Pig)>();
    error::<LayoutError>();
    error::<UnknownRivals>();
    error::<secateur_database::DatabaseError>();
    error::<secateur_games::pig::GoalError>();
    error::<secateur_learn::LearnError>();
}
