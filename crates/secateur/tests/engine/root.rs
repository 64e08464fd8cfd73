//! The choice of a move: ties, several lines, chosen moves and levels.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use secateur::engine::{Level, Search};
use secateur::{Game, Outcome, Value};

use crate::graph::{Edge, FIRST, Graph, SECOND, best, open, over};
use crate::{exact, lossy, to_depth};

#[test]
fn a_bound_is_not_taken_for_a_tie() {
    // [[3], [3, 2]]
    let leaf = |value| open(FIRST, value, &[0]);
    let game = Graph::new([
        open(FIRST, 0, &[1, 2]),
        open(SECOND, 0, &[3]),
        open(SECOND, 0, &[4, 5]),
        leaf(3),
        leaf(3),
        leaf(2),
    ]);
    for seed in 0..100 {
        assert_eq!(to_depth(&mut exact().seed(seed), &game, 2).line()[0].to, 1);
    }
}

#[test]
fn seeds_choose_every_equal_move_and_no_other() {
    let mut ties = 0;
    for game in (0..60).map(|seed| Graph::random(seed, 60)) {
        let values = game.move_values(5, &[], 2);
        let equal = values.iter().filter(|(_, value)| *value == best(&values)).map(|(mv, _)| mv.to);
        let chosen = (0..30).map(|seed| to_depth(&mut exact().seed(seed), &game, 5).line()[0].to);
        let chosen: BTreeSet<usize> = chosen.collect();
        assert_eq!(chosen, equal.collect());
        ties += chosen.len() - 1;
    }
    assert!(ties > 10);
}

#[test]
fn several_lines_have_the_values_of_the_best_moves() {
    for game in (0..100).map(|seed| Graph::random(seed, 60)) {
        let mut values = game.move_values(6, &[], 2);
        values.sort_by_key(|(_, value)| Reverse(*value));
        for count in [2, 99] {
            let analysis = exact().search(&game, Search::new().depth(6).lines(count)).unwrap();
            assert_eq!(analysis.lines().len(), count.min(values.len()));
            for (line, (_, value)) in analysis.lines().iter().zip(&values) {
                assert_eq!(line.value(), *value);
                assert!(values.contains(&(line.moves()[0], line.value())));
            }
        }
    }
}

#[test]
fn many_lines_take_work_in_proportion_to_the_moves() {
    let leaves = (1..=3000).map(|at| open(SECOND, at * 7919 % 3001, &[1]));
    let root = open(FIRST, 0, &(1..=3000).collect::<Vec<_>>());
    let game = Graph::new(std::iter::once(root).chain(leaves).collect::<Vec<_>>());
    for count in [1500, 3000] {
        let analysis = exact().search(&game, Search::new().depth(1).lines(count)).unwrap();
        let values = analysis.lines().iter().map(|line| line.value().estimate().unwrap());
        assert!(values.eq((1..=count as i32).map(|value| -value)));
        assert!(analysis.nodes() < 4 * 3000, "{}", analysis.nodes());
    }
}

#[test]
fn the_line_leads_to_the_evaluation_that_is_reported() {
    for mut game in (0..100).map(|seed| Graph::random(seed, 90)) {
        let (analysis, player) = (to_depth(&mut exact(), &game, 6), game.to_move());
        analysis.line().iter().for_each(|mv| game.play(*mv));
        if game.outcome().is_none() {
            let sign = if game.to_move() == player { 1 } else { -1 };
            assert_eq!(analysis.line().len(), 6);
            assert_eq!(analysis.value(), Value::estimated(sign * game.evaluate()));
        }
    }
}

#[test]
fn only_the_moves_named_are_chosen_among() {
    let game = Graph::random(4, 60);
    let mut engine = exact();
    for (mv, value) in game.move_values(5, &[], 2) {
        let analysis = engine.search(&game, Search::new().depth(5).only([mv])).unwrap();
        assert_eq!((analysis.best_move(), analysis.value()), (Some(&mv), value));
    }
    let illegal = Search::new().depth(5).only([Edge { from: 9, to: 9 }]);
    assert_eq!(engine.search(&game, illegal).unwrap().value(), game.value(5));
}

#[test]
fn every_level_takes_a_win_that_it_sees_without_an_evaluation() {
    let game = Graph::new([
        open(FIRST, 0, &[1, 2, 3]),
        open(SECOND, 0, &[3]),
        over(Outcome::win(FIRST)),
        over(Outcome::DRAW),
    ]);
    for (level, seed) in (1..=10).flat_map(|level| (0..20).map(move |seed| (level, seed))) {
        let mut engine = lossy().level(Level::new(level).unwrap()).seed(seed);
        let analysis = engine.search(&game, Search::new()).unwrap();
        assert_eq!((analysis.line()[0].to, analysis.lines().len()), (2, 1));
    }
}

#[test]
fn lower_levels_make_more_mistakes() {
    let mistakes = [1, 3, 5, 10].map(|level| {
        let errs = |seed: &u64| {
            let game = Graph::random(*seed, 40);
            let mut engine = lossy().level(Level::new(level).unwrap()).seed(*seed);
            game.truth_after(engine.search(&game, Search::new()).unwrap().line()[0]) < game.truth()
        };
        (0..200).filter(errs).count()
    });
    assert!(mistakes.is_sorted_by(|more, fewer| more > fewer) && mistakes[3] == 0, "{mistakes:?}");
}
