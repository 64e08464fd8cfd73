//! The same checks for each game.

use fastrand::Rng;
use secateur::Game;
use secateur::engine::{Engine, Search};
use secateur_learn::Model;
use secateur_learn::internal::Weights;

use crate::file;
use crate::search::searcher;
use crate::subject::Subject;
use crate::train::{Course, Sample, error};

fn shipped<S: Subject<W>, const W: usize>() -> Vec<u8> {
    file::read(&file::home::<S, W>()).unwrap()
}

/// Positions and targets from the shipped weights' own games.
fn samples<S: Subject<W>, const W: usize>(games: usize) -> Vec<Sample<S::Game>> {
    let (course, seeds) =
        (Course { games, rate: 0.0, threads: 1 }, (0..games as u64).collect::<Vec<_>>());
    let samples = course.play(&S::load(&shipped::<S, W>()), &seeds).unwrap();
    assert!(samples.len() > 40);
    samples
}

fn the_file_is_sealed_and_has_a_weight_for_every_input<S: Subject<W>, const W: usize>() {
    let home = file::home::<S, W>();
    let again = file::seal::<S, W>(&S::round(&S::unround(&shipped::<S, W>())));
    assert!(again == std::fs::read(&home).unwrap());
    let refusal = Model::open(&home).unwrap_err().to_string();
    assert!(refusal.contains("a built-in game's own weights"), "{refusal}");
}

/// Within `rounding`, in the units of the evaluation.
fn the_model_is_the_evaluation<S: Subject<W>, const W: usize>(rounding: i32) {
    let body = shipped::<S, W>();
    let (rounded, mut weights) = (S::load(&body), Weights::new(S::unround(&body)));
    for (game, _) in samples::<S, W>(4) {
        let evaluation = game.evaluate();
        assert_eq!(rounded.evaluate(&game), evaluation);
        let value = S::study(&mut weights, &game, S::value(evaluation));
        assert!(
            (S::value(evaluation - rounding)..=S::value(evaluation + rounding)).contains(&value)
        );
    }
}

/// Adam's first step goes against the sign of the gradient.
fn a_step_goes_down_the_measured_slope<S: Subject<W>, const W: usize>() {
    let (mut rows, game) = (S::unround(&shipped::<S, W>()), &samples::<S, W>(4)[20].0);
    // Rounded weights may put a sum on its very kink.
    let mut random = Rng::with_seed(0);
    rows.as_flattened_mut().iter_mut().for_each(|weight| *weight += random.f32() / 100.0);
    let (mut stepped, mut probe) = (Weights::new(rows.clone()), Weights::new(rows.clone()));
    let value = S::study(&mut stepped, game, -100.0);
    stepped.step(1.0);
    let mut checked = 0;
    for (row, at) in (0..rows.len()).flat_map(|row| (0..W).map(move |at| (row, at))) {
        let step = stepped.rows[row][at] - rows[row][at];
        if step.abs() > 0.5 {
            probe.rows[row][at] += step / 1_000.0;
            let moved = S::study(&mut probe, game, 0.0);
            assert!(moved <= value, "row {row}, weight {at}");
            checked += usize::from(moved < value);
            probe.rows[row][at] = rows[row][at];
        }
    }
    assert!(checked > 30, "{checked}");
}

fn the_search_is_the_engines<S: Subject<W>, const W: usize>() {
    let (weights, game) = (S::load(&shipped::<S, W>()), &samples::<S, W>(4)[20].0);
    let ours = searcher(&weights, 3_000)(game, &[]).unwrap();
    let real = Engine::new().hash_mib(2).search(game, Search::new().nodes(3_000)).unwrap();
    assert_eq!((ours.value(), ours.line()), (real.value(), real.line()));
}

fn trained<S: Subject<W>, const W: usize>(games: usize, threads: usize) -> [Vec<u8>; 2] {
    let origin = S::untaught(&mut Rng::with_seed(1));
    let course = Course { games, rate: S::RECIPE.rate, threads };
    [S::round(&origin), course.run::<S, W>(&origin, &mut Rng::with_seed(1), |_, _| ()).unwrap()]
}

fn a_round_lowers_the_error_on_its_games<S: Subject<W>, const W: usize>() {
    let [before, after] = trained::<S, W>(10, 1).map(|body| S::load(&body));
    let mut random = Rng::with_seed(1);
    let seeds = [(); 10].map(|()| random.u64(..));
    let samples = Course { games: 10, rate: 0.0, threads: 1 }.play(&before, &seeds).unwrap();
    let [before, after] = [before, after].map(|weights| error(&weights, &samples));
    assert!(after < before, "{before} became {after}");
}

/// Chess would need minutes for this.
fn training_nears_the_shipped_evaluation<S: Subject<W>, const W: usize>(games: usize) {
    let judged = |(game, _): Sample<S::Game>| (game.clone(), S::value(game.evaluate()));
    let unseen: Vec<_> = samples::<S, W>(20).into_iter().map(judged).collect();
    let [before, after] = trained::<S, W>(games, 2).map(|body| error(&S::load(&body), &unseen));
    assert!(after < 0.95 * before, "{before} became {after}");
}

macro_rules! checks {
    ($game:ident: $subject:ty, rounding $rounding:literal, $learns:ident($($games:literal)?)) => {
        mod $game {
            checks!(@ $subject;
                the_file_is_sealed_and_has_a_weight_for_every_input(),
                the_model_is_the_evaluation($rounding),
                a_step_goes_down_the_measured_slope(),
                the_search_is_the_engines(),
                $learns($($games)?));
        }
    };
    (@ $subject:ty; $($check:ident($($argument:literal)?)),*) => {$(
        #[test]
        fn $check() {
            super::$check::<$subject, _>($($argument)?);
        }
    )*};
}

checks!(chess: crate::chess::Sums, rounding 3, a_round_lowers_the_error_on_its_games());
checks!(connect4: crate::connect4::Network, rounding 1, training_nears_the_shipped_evaluation(2_000));
checks!(kalah: crate::kalah::Network, rounding 1, training_nears_the_shipped_evaluation(1_000));
checks!(othello: crate::othello::Patterns, rounding 1, training_nears_the_shipped_evaluation(400));

#[test]
fn threads_do_not_change_the_weights() {
    let [one, three] = [1, 3].map(|threads| trained::<crate::kalah::Network, _>(200, threads));
    assert!(one == three && one[0] != one[1]);
}

#[test]
fn saved_games_teach_their_later_values() {
    let games = "[Event \"mate\"]\n[White \"{odd}\"]\n\n\
        1. f3 {book} 1... e5 {+0.80/9 0.100s} 2. g4 {-3.20/9 0.100s}\n\
        2... Qh4# {+M1/2 0.001s} {Decided by the rules} 0-1\n\n\
        [Event \"called\"]\n\n1. e4 {+0.32/9 0.100s} 1... e5 {0.100s} 2. d4 {+9.00} 1-0\n";
    let samples = crate::saved::samples(games).unwrap();
    let second = 0.14 * -1.0_f32.tanh() - 0.86;
    let expected = [0.14 * 0.25_f32.tanh() - 0.86 * second, second, 0.1_f32.tanh()];
    assert_eq!(samples.len(), expected.len());
    for ((_, target), expected) in samples.iter().zip(expected) {
        assert!((target - expected).abs() < 1e-4, "{target} is not {expected}");
    }

    for (games, cause) in [
        ("", "no game has"),
        ("[Event \"\"]\n1. e4 {book} *", "no game has"),
        ("[Event \"\"]\n1. e4 e5 {+0.10} *", "game 1: each move must have one comment"),
        ("[Event \"\"]\n1. e4 {+0.10} *\n[Event \"\"]\n1. e5 {+0.10} *", "game 2: "),
    ] {
        let refusal = format!("{:#}", crate::saved::samples(games).unwrap_err());
        assert!(refusal.contains(cause), "{refusal}");
    }
}
