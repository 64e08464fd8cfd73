//! How well the engine plays, by matches that nodes and seeds make repeatable.

use secateur::engine::{Engine, Level, Search, Technique};
use secateur::{Game, Key, Moves, Outcome, Player, legal_moves};
use secateur_arena::{Entrant, Match, Searcher, Turn, random_openings};
use secateur_games::Connect4;

use crate::{engine, read};

/// Connect Four as an author first writes it: the rules, a key and perhaps an evaluation.
#[derive(Clone)]
struct Plain {
    game: Connect4,
    evaluates: bool,
}

impl Game for Plain {
    type Move = u8;

    fn to_move(&self) -> Player {
        self.game.to_move()
    }

    fn moves(&self, out: &mut Moves<'_, u8>) {
        self.game.moves(out);
    }

    fn play(&mut self, mv: u8) {
        self.game.play(mv);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome()
    }

    fn evaluate(&self) -> i32 {
        if self.evaluates { self.game.evaluate() } else { 0 }
    }

    fn key(&self) -> Option<Key> {
        Some(Key::hash(&self.game))
    }
}

fn entrant<G: Game + 'static>(make: impl Fn() -> Engine<G> + Send + Sync + 'static) -> Entrant<G> {
    Entrant::new("engine", move || Ok(Searcher::new(make()).nodes(2000)))
}

fn level(number: u32) -> Entrant<Connect4> {
    entrant(move || engine().level(Level::new(number).unwrap()))
}

/// The share of the points that `first` takes, with no illegal move on either side.
fn score<G>(start: &G, games: usize, first: &Entrant<G>, second: &Entrant<G>) -> f64
where
    G: Game<Move: Send + Sync> + Send + Sync,
{
    let standing = Match::new(random_openings(start, 4, games / 2, 0)).play(first, second).unwrap();
    assert_eq!(standing.forfeits(), [0, 0]);
    standing.score()
}

/// Takes a win, stops one of the opponent's, and otherwise plays at random.
fn beginner() -> Entrant<Connect4> {
    let after = |mut game: Connect4, mv| {
        game.play(mv);
        game
    };
    let wins = move |game, mv| after(game, mv).outcome().is_some_and(|end| end.winner().is_some());
    Entrant::from_fn("beginner", move |turn: &Turn<'_, Connect4>| {
        let (game, mut moves) = (*turn.position(), legal_moves(turn.position()));
        fastrand::Rng::with_seed(turn.seed()).shuffle(&mut moves);
        let is_safe = |next| !legal_moves(&next).into_iter().any(|reply| wins(next, reply));
        moves.into_iter().max_by_key(|mv| (wins(game, *mv), is_safe(after(game, *mv)))).unwrap()
    })
}

#[test]
fn a_beginner_beats_the_lowest_level_and_not_the_highest() {
    let against = |number| score(&Connect4::new(), 100, &beginner(), &level(number));
    let (lowest, highest) = (against(1), against(10));
    assert!(lowest > 0.55 && highest < 0.05, "{lowest} and {highest}");
}

#[test]
fn a_level_beats_the_one_two_below() {
    for number in [3, 5, 7] {
        let score = score(&Connect4::new(), 100, &level(number), &level(number - 2));
        assert!(score > 0.55, "level {number} scores {score}");
    }
}

#[test]
fn with_only_a_key_and_an_evaluation_the_defaults_beat_bare_alpha_beta() {
    let start = Plain { game: Connect4::new(), evaluates: true };
    let bare = || Technique::all().fold(engine(), Engine::without);
    let score = score(&start, 100, &entrant(engine), &entrant(bare));
    assert!(score > 0.55, "{score}");
}

#[test]
fn without_an_evaluation_it_takes_the_wins_that_it_sees() {
    let plain = |moves| Plain { game: read(&Connect4::new(), moves), evaluates: false };
    let analysis = engine().search(&plain("4455"), Search::new().nodes(2000)).unwrap();
    assert!([2, 5].contains(&analysis.line()[0]) && analysis.value().win_in() == Some(3));
    assert!(score(&plain(""), 40, &entrant(engine), &Entrant::random()) > 0.9);
}
