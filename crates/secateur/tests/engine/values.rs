//! Without lossy techniques the value is minimax's; with them, what is claimed is true.

use fastrand::Rng;
use secateur::engine::{Analysis, Engine, Search, Technique};
use secateur::{Game, Outcome, Properties, Score, Value};

use crate::graph::{Edge, FIRST, Graph, SECOND, best, open, over};
use crate::{exact, lossy, to_depth};

pub fn assert_is_minimax(game: &Graph, depth: u32, analysis: &Analysis<Edge>) {
    let values = game.move_values(depth, &[], 2);
    assert_eq!(analysis.value(), best(&values));
    assert!(values.contains(&(*analysis.best_move().unwrap(), analysis.value())));
}

/// A win, a loss or a proof holds in the whole game. Returns whether there was such a claim.
pub fn assert_claims_hold(game: &Graph, analysis: &Analysis<Edge>) -> bool {
    let (value, after_move) = (analysis.value(), game.truth_after(*analysis.best_move().unwrap()));
    match value.win_in() {
        _ if analysis.is_proved() => assert_eq!((game.truth(), after_move), (value, value)),
        Some(1..) => assert!(after_move >= value, "{value:?} is really {after_move:?}"),
        Some(_) => assert!(game.truth() <= value, "{value:?} is really {:?}", game.truth()),
        None => return false,
    }
    true
}

#[test]
fn value_and_move_match_minimax_whoever_moves_next() {
    for seed in 0..300 {
        let mut game = Graph::random(seed, 60).with_knowledge();
        game.key_mask = game.key_mask.filter(|_| seed % 5 != 0);
        for depth in 1..=8 {
            assert_is_minimax(&game, depth, &to_depth(&mut exact(), &game, depth));
        }
    }
}

#[test]
fn a_table_filled_under_many_windows_and_plies_still_gives_minimax() {
    for seed in 0..40 {
        let (mut engine, mut rng) = (exact(), Rng::with_seed(seed));
        let positions: Vec<Graph> = Graph::random(seed, 50).open_positions().collect();
        for _ in 0..150 {
            let (game, depth) = (rng.choice(&positions).unwrap(), rng.u32(1..=7));
            let search = Search::new().depth(depth).lines(rng.usize(1..=3));
            assert_is_minimax(game, depth, &engine.search(game, search).unwrap());
        }
    }
}

#[test]
fn each_exact_technique_keeps_the_value() {
    for technique in Technique::all().filter(|technique| !technique.is_lossy()) {
        for game in (0..30).map(|seed| Graph::random(seed, 60)) {
            assert_is_minimax(&game, 7, &to_depth(&mut exact().without(technique), &game, 7));
        }
    }
}

#[test]
fn threads_give_minimax_too() {
    for game in (0..40).map(|seed| Graph::random(seed, 80)) {
        assert_is_minimax(&game, 9, &to_depth(&mut exact().threads(4), &game, 9));
    }
}

#[test]
fn every_win_loss_and_proof_is_real_with_all_pruning_on() {
    let mut claims = 0;
    for seed in 0..150 {
        let game = Graph::random(seed, 90);
        let game = if seed % 4 < 2 { game.with_knowledge() } else { game };
        let mut engine = lossy().threads(if seed % 10 == 0 { 3 } else { 1 });
        for game in game.open_positions().step_by(4) {
            let check = |analysis: &_| claims += u32::from(assert_claims_hold(&game, analysis));
            engine.search(&game, Search::new().depth(14).on_progress(check)).unwrap();
        }
    }
    assert!(claims > 2000, "only {claims} claims were tested");
}

#[test]
fn without_limits_a_small_game_is_solved_and_its_line_played_out() {
    let (mut decided, mut played_out) = (0, 0);
    for seed in 0..200 {
        let game = Graph::random(seed, 70);
        let knows_scores = seed % 4 < 2;
        let mut game = if knows_scores { game.with_knowledge() } else { game };
        let analysis = lossy().search(&game, Search::new()).unwrap();
        assert!(analysis.is_proved() && assert_claims_hold(&game, &analysis), "seed {seed}");

        let player = game.to_move();
        analysis.line().iter().for_each(|mv| game.play(*mv));
        if let Some(outcome) = game.outcome() {
            let end = Value::decided(Score::of(outcome, player), analysis.line().len() as u32);
            assert_eq!(end, analysis.value());
        }
        // A line ends early where the game gives a score but no move.
        if !knows_scores && analysis.value().win_in().is_some() {
            decided += 1;
            played_out += u32::from(game.outcome().is_some());
        }
    }
    // The table may have forgotten a step.
    assert!(decided > 50 && played_out * 10 >= decided * 9, "{played_out} of {decided}");
}

#[test]
fn a_win_remembered_at_one_ply_has_the_right_distance_at_another() {
    // Position 7 wins in three plies. It is two plies from position 0, and five from position 2.
    let mut vertices = vec![open(FIRST, 0, &[1]), open(SECOND, 0, &[7])];
    vertices
        .extend((3..=10).map(|next| open(if next % 2 == 0 { FIRST } else { SECOND }, 0, &[next])));
    vertices.push(over(Outcome::win(FIRST)));
    let game = Graph::new(vertices);
    for mut engine in [exact(), lossy()] {
        for (at, win_in) in [(0, 5), (2, -8), (0, 5), (7, 3)] {
            assert_eq!(to_depth(&mut engine, &game.from(at), 20).value().win_in(), Some(win_in));
        }
    }
}

#[test]
fn in_self_play_the_distance_to_the_win_falls_by_one_each_ply() {
    let mut plies_played = 0;
    for mut game in (0..100).map(|seed| Graph::random(2 * seed, 70)) {
        let (mut engine, mut history) = (lossy(), Vec::new());
        for left in (1..=game.truth().win_in().unwrap_or(0).abs()).rev() {
            let analysis = engine.search(&game, Search::new().history(&history)).unwrap();
            assert_eq!(analysis.value().win_in().map(i32::abs), Some(left));
            history.push(game.clone());
            game.play(*analysis.best_move().unwrap());
            plies_played += 1;
        }
        assert!(history.is_empty() || game.outcome().is_some());
    }
    assert!(plies_played > 300);
}

#[test]
fn extreme_evaluations_neither_overflow_nor_pass_for_wins() {
    for seed in 0..60 {
        let game = Graph::random(seed, 70).edited(|_, vertex| {
            vertex.evaluation = [i32::MIN, 0, i32::MAX][(vertex.evaluation.signum() + 1) as usize];
        });
        assert_is_minimax(&game, 7, &to_depth(&mut exact(), &game, 7));
        assert_claims_hold(&game, &to_depth(&mut lossy(), &game, 9));
    }
}

#[test]
fn a_loss_at_the_deepest_ply_is_counted_right() {
    for (plies, win_in) in [(250, Some(-250)), (251, None)] {
        let mut vertices: Vec<_> = (1..=plies).map(|next| open(FIRST, i32::MIN, &[next])).collect();
        vertices.push(over(Outcome::win(SECOND)));
        let analysis = lossy().search(&Graph::new(vertices), Search::new()).unwrap();
        assert_eq!((analysis.value().win_in(), analysis.is_proved()), (win_in, win_in.is_some()));
    }
}

#[test]
fn another_variant_does_not_read_the_table() {
    let mut engine = exact();
    for seed in 0..30 {
        let game = Graph { properties: Properties::new().variant(seed), ..Graph::random(seed, 60) };
        assert_is_minimax(&game, 7, &to_depth(&mut engine, &game, 7));
    }
}

#[test]
fn runs_repeat_themselves_and_clearing_makes_an_engine_new() {
    let game = Graph::random(2, 3000);
    let run = |engine: &mut Engine<Graph>| {
        [Search::new().depth(12), Search::new().nodes(2000)].map(|search| {
            let analysis = engine.search(&game, search).unwrap();
            (analysis.lines().to_vec(), analysis.nodes())
        })
    };
    let mut engine = lossy().seed(7);
    let first = run(&mut engine);
    assert_eq!(run(&mut lossy().seed(7)), first);
    assert_ne!(run(&mut engine), first);
    engine.clear();
    assert_eq!(run(&mut engine), first);
}
