//! Values that depend on the path: repetitions, and draws by a count of plies.

use fastrand::Rng;
use secateur::engine::{Search, Technique};
use secateur::{Game, Outcome, Properties, Score, Value, legal_moves};

use crate::graph::{Edge, FIRST, Graph, SECOND, best, open, over};
use crate::{exact, lossy, to_depth};

/// Plays a few random moves that do not end the game. Returns the earlier positions.
fn wander(game: &mut Graph, nth: usize, rng: &mut Rng) -> Vec<Graph> {
    let mut history: Vec<Graph> = Vec::new();
    for _ in 0..rng.u32(..8) {
        let next = game.from(rng.choice(legal_moves(game)).unwrap().to);
        let seen = history.iter().filter(|earlier| earlier.at == next.at).count();
        if next.outcome().is_none() && seen + 1 < nth {
            history.push(std::mem::replace(game, next));
        }
    }
    history
}

fn places(history: &[Graph]) -> Vec<usize> {
    history.iter().map(|game| game.at).collect()
}

#[test]
fn cyclic_games_match_a_path_aware_minimax_with_a_table_from_other_histories() {
    for seed in 0..150 {
        let (mut engine, mut rng, nth) = (exact(), Rng::with_seed(seed), 2 + seed as usize / 2 % 2);
        let properties = Properties::new().drawn_at_occurrence(nth as u32);
        for _ in 0..8 {
            let mut game = Graph { properties, ..Graph::cyclic(seed, 24) };
            let history = wander(&mut game, nth, &mut rng);
            let analysis = engine.search(&game, Search::new().depth(7).history(&history)).unwrap();
            assert_eq!(analysis.value(), best(&game.move_values(7, &places(&history), nth)));
        }
    }
}

#[test]
fn a_result_claimed_in_a_cyclic_game_holds_under_this_history() {
    let mut claims = 0;
    for seed in 0..400 {
        let (mut engine, mut rng) = (lossy(), Rng::with_seed(seed));
        for _ in 0..10 {
            let mut game = Graph::cyclic(seed, 20);
            let history = wander(&mut game, 2, &mut rng);
            let analysis = engine.search(&game, Search::new().depth(16).history(&history)).unwrap();
            let (value, truth) =
                (analysis.value(), best(&game.move_values(20, &places(&history), 2)));
            match value.win_in() {
                _ if analysis.is_proved() => assert_eq!(value, truth, "seed {seed}"),
                Some(1..) => assert!(truth >= value, "seed {seed}"),
                Some(_) => assert!(truth <= value, "seed {seed}"),
                None => continue,
            }
            claims += 1;
        }
    }
    assert!(claims > 2000);
}

#[test]
fn no_win_is_claimed_by_way_of_a_root_that_may_not_come_again() {
    // From 0, the move to 2 wins. The move to 1 only leads back, which draws.
    let game = Graph::new([
        open(FIRST, 0, &[1, 2]),
        open(SECOND, 0, &[0]),
        open(SECOND, 0, &[3]),
        over(Outcome::win(FIRST)),
        open(FIRST, 0, &[1]),
    ]);
    let hooked = game.clone().edited(|at, vertex| {
        vertex.known = (at == 1).then_some((Score::loss_in(3), Edge { from: 1, to: 0 }));
    });
    let rule = |nth| Properties::new().drawn_at_occurrence(nth);
    for (game, properties, occurrences) in
        [(&game, Properties::new(), 0), (&game, rule(3), 1), (&hooked, rule(2), 0)]
    {
        let (game, mut engine) = (Graph { properties, ..game.clone() }, lossy());
        assert_eq!(to_depth(&mut engine, &game.from(4), 8).value().win_in(), Some(4));
        let history = vec![game.clone(); occurrences];
        for nodes in 0..8 {
            let search = Search::new().depth(1).nodes(nodes).history(&history);
            let found = engine.search(&game, search).unwrap();
            assert!(found.value().win_in().is_none() || found.line()[0].to == 2, "{found:?}");
        }
    }
}

#[test]
fn the_side_that_is_ahead_avoids_a_repetition_and_the_other_seeks_it() {
    let game = |lead: i32| {
        Graph::new([
            open(FIRST, 0, &[1, 2]),
            open(SECOND, -2 * lead, &[0]),
            open(SECOND, -lead, &[0]),
        ])
    };
    for (lead, nth, occurrences, expected) in [
        (5, 2, 0, (1, 10)),
        (5, 2, 1, (2, 5)),
        (5, 3, 1, (1, 10)),
        (5, 3, 2, (2, 5)),
        (-5, 2, 0, (2, -5)),
        (-5, 2, 1, (1, 0)),
    ] {
        let game = Graph { properties: Properties::new().drawn_at_occurrence(nth), ..game(lead) };
        let history = vec![game.from(1); occurrences];
        let mut engine = lossy().without(Technique::Extensions);
        let analysis = engine.search(&game, Search::new().depth(1).history(&history)).unwrap();
        assert_eq!(
            (analysis.line()[0].to, analysis.value()),
            (expected.0, Value::estimated(expected.1))
        );
    }
}

#[test]
fn a_count_of_plies_neither_hides_a_win_nor_lets_a_late_one_through() {
    let mut vertices: Vec<_> = (1..=6).map(|next| open(FIRST, 0, &[next])).collect();
    vertices.push(over(Outcome::win(FIRST)));
    let (game, mut engine) = (Graph::new(vertices), lossy());
    for (left, win_in) in [(5, None), (50, Some(6)), (5, None), (3, None), (6, Some(6))] {
        let game = Graph { plies_left: Some(left), ..game.clone() };
        assert_eq!(to_depth(&mut engine, &game, 12).value().win_in(), win_in);
    }
}

#[test]
fn a_count_of_plies_can_save_a_move_that_would_lose_by_more() {
    // From 1, the first player loses by 1 at once, or by 5 after three plies.
    let game = Graph::new([
        open(FIRST, 0, &[1]),
        open(FIRST, 0, &[2, 3]),
        over(Outcome::margin(SECOND, 1)),
        open(FIRST, 0, &[4]),
        open(FIRST, 0, &[5]),
        over(Outcome::margin(SECOND, 5)),
    ]);
    let mut engine = lossy();
    for (left, margin) in [(50, Some(-1)), (3, None)] {
        let game = Graph { plies_left: Some(left), ..game.clone() };
        assert_eq!(to_depth(&mut engine, &game, 12).value().score(), margin.map(Score::by));
    }
}
