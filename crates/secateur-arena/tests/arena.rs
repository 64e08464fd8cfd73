//! Matches on a pile of stones, where best play is known.

use std::cell::Cell;
use std::collections::HashSet;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use secateur::engine::Engine;
use secateur::{Game, Key, Moves, Outcome, Player, Properties, Record, Stop, Value};
use secateur_arena::{
    Contestant, Ending, Entrant, Error, Failure, Hypothesis, Match, Played, Searcher, Sprt,
    Standing, Turn, random_openings,
};

/// Take up to three stones, or none. Whoever takes the last one wins.
#[derive(Clone, Debug, Hash)]
struct Pile(u32, Player);

impl Game for Pile {
    type Move = u32;

    fn to_move(&self) -> Player {
        self.1
    }

    fn moves(&self, out: &mut Moves<'_, u32>) {
        out.extend(0..=self.0.min(3));
    }

    fn play(&mut self, take: u32) {
        assert_ne!(self.0, 1000, "a fault in the rules");
        *self = Pile(self.0 - take, self.1.opponent());
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.0 == 0).then(|| Outcome::win(self.1.opponent()))
    }

    fn key(&self) -> Option<Key> {
        Some(Key::hash(self))
    }

    fn properties(&self) -> Properties {
        Properties::new().drawn_at_occurrence(3)
    }
}

fn from(stones: u32) -> Match<Pile> {
    Match::new([Record::new(Pile(stones, Player::FIRST))])
}

fn perfect() -> Entrant<Pile> {
    Entrant::from_fn("perfect", |turn: &Turn<'_, Pile>| (turn.position().0 % 4).max(1))
}

fn always(take: u32) -> Entrant<Pile> {
    Entrant::from_fn("constant", move |_| take)
}

fn records(
    contest: &Match<Pile>,
    first: &Entrant<Pile>,
    second: &Entrant<Pile>,
) -> (Vec<Played<Pile>>, Standing) {
    let mut records = Vec::new();
    let standing = contest.play_with(first, second, |pair, _| records.extend(pair.clone()));
    records.sort_by_key(|record| record.number);
    (records, standing.unwrap())
}

#[test]
fn each_opening_is_played_from_both_sides() {
    let (games, standing) = records(&from(21).games(5), &perfect(), &perfect());
    assert_eq!([games[0].side, games[1].side], [Player::FIRST, Player::SECOND]);
    assert_eq!((standing.wins(), standing.draws(), standing.losses()), (3, 0, 3));
    assert_eq!(standing.pairs(), [0, 0, 3, 0, 0]);
}

#[test]
fn threads_do_not_change_the_games_and_the_seed_does() {
    let moves = |threads, seed| {
        let contest = from(30).games(40).threads(threads).seed(seed);
        let (games, _) = records(&contest, &Entrant::random(), &Entrant::random());
        games.into_iter().map(|game| game.record.moves().to_vec()).collect::<Vec<_>>()
    };
    assert_eq!(moves(1, 0), moves(4, 0));
    assert_ne!(moves(1, 0), moves(1, 1));
}

#[test]
fn an_illegal_move_loses_and_the_match_goes_on() {
    let (games, standing) = records(&from(21).games(6), &perfect(), &always(7));
    assert_eq!((standing.wins(), standing.forfeits()), (6, [0, 6]));
    assert_eq!(games[5].ending, Ending::IllegalMove("7".into()));
}

#[test]
fn a_player_that_panics_loses_and_is_replaced() {
    static MADE: AtomicU32 = AtomicU32::new(0);
    struct Fragile(bool);
    impl Contestant<Pile> for Fragile {
        fn choose(&mut self, turn: &Turn<'_, Pile>) -> Result<u32, Failure> {
            assert!(!self.0, "broken");
            Ok((turn.position().0 % 4).max(1))
        }
    }
    let fragile = Entrant::new("fragile", || Ok(Fragile(MADE.fetch_add(1, Relaxed) == 0)));
    let (games, standing) = records(&from(22).games(4), &fragile, &always(1));
    assert_eq!(games[0].ending, Ending::Failure("panic: broken".into()));
    assert_eq!((standing.wins(), standing.forfeits(), MADE.load(Relaxed)), (3, [1, 0], 2));
}

#[test]
#[should_panic(expected = "a fault in the rules")]
fn a_panic_in_the_rules_reaches_the_caller() {
    let _ = from(1000).games(8).threads(2).play(&perfect(), &perfect());
}

#[test]
fn running_out_of_time_loses() {
    let sleeper = Entrant::from_fn("sleeper", |turn: &Turn<'_, Pile>| {
        std::thread::sleep(turn.clocks().unwrap().remaining(turn.position().to_move()) * 2);
        1
    });
    let contest = from(21).clock(Duration::from_millis(5), Duration::from_secs(9));
    let (games, standing) = records(&contest, &sleeper, &sleeper);
    assert!(games.iter().all(|game| game.ending == Ending::Time && game.record.moves().is_empty()));
    assert_eq!(standing.forfeits(), [1, 1]);
}

#[test]
fn the_time_is_renewed_after_each_period() {
    const HOUR: Duration = Duration::from_secs(3600);
    let watcher = Entrant::from_fn("watcher", |turn: &Turn<'_, Pile>| {
        let (clocks, mover) = (turn.clocks().unwrap(), turn.position().to_move());
        let made = turn.record().moves().len() as u32 / 2;
        assert_eq!(clocks.moves_to_go(mover), Some(3 - made % 3));
        assert_eq!(clocks.remaining(mover).as_secs().div_ceil(3600), u64::from(1 + made / 3));
        1
    });
    let contest = from(21).clock_for_moves(3, HOUR, Duration::ZERO);
    assert_eq!(records(&contest, &watcher, &watcher).1.forfeits(), [0, 0]);
}

#[test]
fn endless_games_are_drawn() {
    let (games, _) = records(&from(21), &always(0), &always(0));
    assert_eq!((&games[0].ending, games[0].record.moves().len()), (&Ending::Repetition, 4));
    let (games, standing) = records(&from(21).max_plies(5), &always(1), &always(1));
    assert_eq!((&games[0].ending, games[0].record.moves().len()), (&Ending::TooLong, 5));
    assert_eq!(standing.draws(), 2);
}

/// Takes one stone, and says that the first player leads by `lead` once few are left.
fn pundit(lead: i32, stones: u32) -> Entrant<Pile> {
    struct Pundit(i32, u32, Option<Value>);
    impl Contestant<Pile> for Pundit {
        fn choose(&mut self, turn: &Turn<'_, Pile>) -> Result<u32, Failure> {
            let Pile(left, mover) = *turn.position();
            let lead = if mover == Player::FIRST { self.0 } else { -self.0 };
            self.2 = (left <= self.1).then(|| Value::estimated(lead));
            Ok(1)
        }

        fn value(&self) -> Option<Value> {
            self.2
        }
    }
    Entrant::new("pundit", move || Ok(Pundit(lead, stones, None)))
}

#[test]
fn a_game_is_called_only_when_both_players_agree() {
    let contest = from(31).call_win(100, 4).call_draw(5, 6, 12);
    let [first, second] = [Player::FIRST, Player::SECOND].map(Outcome::win);
    for (one, other, outcome, plies) in [
        (pundit(-100, 31), pundit(-900, 31), second, 4),
        (pundit(100, 31), pundit(100, 20), first, 14),
        (pundit(5, 31), pundit(-5, 31), Outcome::DRAW, 12),
        (pundit(0, 11), pundit(0, 11), Outcome::DRAW, 26),
        (pundit(-900, 31), pundit(-99, 31), first, 31),
        (pundit(-900, 31), pundit(900, 31), first, 31),
        (pundit(0, 31), pundit(6, 31), first, 31),
        (pundit(-900, 31), always(1), first, 31),
    ] {
        let (games, standing) = records(&contest, &one, &other);
        assert_eq!((games[0].outcome, games[0].values.len()), (outcome, plies));
        assert_eq!(games[0].ending == Ending::Adjudication, plies < 31);
        assert_eq!(standing.forfeits(), [0, 0]);
    }
    let (games, _) = records(&from(31).call_win(1, 1), &pundit(-9, 31), &always(1));
    assert_eq!(games[0].ending, Ending::Rules);
}

#[test]
fn a_sequential_test_ends_the_match_early() {
    let test = Sprt::new(0.0, 50.0).unwrap();
    let contest = from(41).games(100_000).threads(2).sprt(test);
    let better = contest.play(&perfect(), &Entrant::random()).unwrap();
    let worse = contest.play(&Entrant::random(), &perfect()).unwrap();
    assert_eq!(
        [test.verdict(&better), test.verdict(&worse)],
        [Hypothesis::H1, Hypothesis::H0].map(Some)
    );
    assert!(better.games() < 200 && worse.games() < 200);
}

#[test]
fn random_openings_differ_and_are_unfinished() {
    let openings = random_openings(&Pile(5, Player::FIRST), 2, 100, 0);
    let mut left: Vec<_> = openings.iter().map(|opening| opening.position().0).collect();
    left.sort_unstable();
    assert_eq!(left, [1, 2, 3, 4, 5]);
}

#[test]
fn a_match_that_cannot_begin_says_why() {
    struct Absent;
    impl Contestant<Pile> for Absent {
        fn choose(&mut self, _: &Turn<'_, Pile>) -> Result<u32, Failure> {
            Ok(1)
        }
    }
    let absent = Entrant::new("absent", || Err::<Absent, _>("no such file".into()));
    let error = from(9).games(4).threads(2).play(&perfect(), &absent).unwrap_err();
    assert_eq!(error.to_string(), "absent does not start: no such file");
    assert!(matches!(Match::new([]).play(&perfect(), &perfect()), Err(Error::NoOpenings)));
    assert!(matches!(from(0).play(&perfect(), &perfect()), Err(Error::FinishedOpening { .. })));
}

#[test]
fn a_stop_ends_the_match() {
    let stop = Stop::new();
    let contest = from(21).games(100).stop(&stop);
    assert_eq!(contest.play_with(&perfect(), &perfect(), |_, _| stop.stop()).unwrap().games(), 2);
}

#[test]
fn a_player_that_is_not_ready_after_a_stop_forfeits_nothing() {
    struct Interrupted(Stop);
    impl Contestant<Pile> for Interrupted {
        fn new_game(&mut self) -> Result<(), Failure> {
            self.0.stop();
            Err("interrupted".into())
        }

        fn choose(&mut self, _: &Turn<'_, Pile>) -> Result<u32, Failure> {
            Ok(1)
        }
    }
    let stop = Stop::new();
    let contest = from(21).games(100).stop(&stop);
    let interrupted = Entrant::new("interrupted", move || Ok(Interrupted(stop.clone())));
    assert_eq!(contest.play(&interrupted, &perfect()).unwrap().games(), 0);
}

/// Ten moves, always, and no key. Its evaluation sets off the `alarm`, which may be a failure.
#[derive(Clone, Debug, Default)]
struct Wide {
    alarm: Stop,
    fails: bool,
}

thread_local! {
    static COMPARISONS: Cell<u32> = const { Cell::new(0) };
    static EVALUATIONS: Cell<u32> = const { Cell::new(0) };
}

#[derive(Clone, Debug, Eq)]
struct Digit(u8);

impl PartialEq for Digit {
    fn eq(&self, other: &Self) -> bool {
        COMPARISONS.set(COMPARISONS.get() + 1);
        self.0 == other.0
    }
}

impl Game for Wide {
    type Move = Digit;

    fn to_move(&self) -> Player {
        Player::FIRST
    }

    fn moves(&self, out: &mut Moves<'_, Digit>) {
        out.extend((0..10).map(Digit));
    }

    fn play(&mut self, _: Digit) {}

    fn outcome(&self) -> Option<Outcome> {
        None
    }

    fn evaluate(&self) -> i32 {
        EVALUATIONS.set(EVALUATIONS.get() + 1);
        self.alarm.stop();
        0
    }

    fn failure(&self) -> Option<Failure> {
        (self.fails && self.alarm.is_stopped()).then(|| "out of order".into())
    }
}

fn searcher(nodes: u64) -> Entrant<Wide> {
    Entrant::new("searcher", move || Ok(Searcher::new(Engine::new().hash_mib(1)).nodes(nodes)))
}

#[test]
fn a_stop_ends_the_search_for_a_move() {
    EVALUATIONS.set(0);
    let game = Wide::default();
    let contest = Match::new([Record::new(game.clone())]).stop(&game.alarm);
    assert_eq!(contest.play(&searcher(100_000), &Entrant::random()).unwrap().games(), 0);
    assert!(EVALUATIONS.get() < 100, "the search went on");
}

#[test]
fn a_failure_of_the_game_is_no_forfeit() {
    // The searcher first moves in the last game.
    let contest = Match::new([Record::new(Wide { fails: true, ..Wide::default() })]).max_plies(1);
    let error = contest.play(&Entrant::random(), &searcher(100)).unwrap_err();
    assert!(matches!(error, Error::Game(_)), "{error}");
}

#[test]
fn openings_without_keys_differ_and_are_not_compared_in_pairs() {
    COMPARISONS.set(0);
    let openings = random_openings(&Wide::default(), 4, 2_000, 0);
    assert!(COMPARISONS.get() < 40 * 2_000, "{}", COMPARISONS.get());
    let digits = |opening: &Record<Wide>| opening.moves().iter().map(|mv| mv.0).collect();
    assert_eq!(openings.iter().map(digits).collect::<HashSet<Vec<_>>>().len(), 2_000);
    assert_eq!(random_openings(&Wide::default(), 0, 5, 0).len(), 1);
}

/// Each player rolls a die, and then adds 0 or 10 to it. The total is its payoff.
#[derive(Clone, Debug)]
struct Totals(usize, Vec<u32>);

impl Game for Totals {
    type Move = u32;

    fn to_move(&self) -> Player {
        Player::FIRST
    }

    fn seat_to_move(&self) -> usize {
        self.1.len() / 2 % self.0
    }

    fn chance_to_move(&self) -> bool {
        self.1.len().is_multiple_of(2)
    }

    fn chance_weight(&self, pips: &u32) -> f64 {
        f64::from(pips - 1)
    }

    fn moves(&self, out: &mut Moves<'_, u32>) {
        if self.chance_to_move() { out.extend(1..=6) } else { out.extend([0, 10]) }
    }

    fn play(&mut self, number: u32) {
        self.1.push(number);
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.1.len() == 2 * self.0).then_some(Outcome::DRAW)
    }

    fn seat_payoff(&self, seat: usize) -> f64 {
        f64::from(self.1[2 * seat] + self.1[2 * seat + 1])
    }

    fn properties(&self) -> Properties {
        Properties::new().players(self.0)
    }
}

#[test]
fn seats_go_round_and_both_games_of_a_pair_have_the_same_dice() {
    let adding = |number| Entrant::from_fn("", move |_: &Turn<'_, Totals>| number);
    for seats in [1, 3] {
        let (mut lone_seats, mut rolled) = (Vec::new(), HashSet::new());
        let contest = Match::new([Record::new(Totals(seats, Vec::new()))]).games(120);
        let standing = contest.play_with(&adding(10), &adding(0), |pair, _| {
            let dice = pair
                .each_ref()
                .map(|game| game.record.moves().iter().step_by(2).collect::<Vec<_>>());
            assert_eq!(dice[0], dice[1]);
            rolled.extend(dice[0].iter().map(|pips| **pips));
            let lone = pair[0].lone_seat.unwrap();
            assert!(pair[0].payoffs[lone] > 10.0 && pair[1].payoffs[lone] < 10.0);
            lone_seats.push(lone);
        });
        assert_eq!(standing.unwrap().wins(), 120);
        assert_eq!(lone_seats[..4], [0, 1, 2, 3].map(|pair| pair % seats));
        assert_eq!(rolled, HashSet::from([2, 3, 4, 5, 6]));
    }
}
