//! Limits and stops: whenever a search ends, its move and its table are sound.

use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use secateur::engine::{Clock, Search};
use secateur::{Outcome, Stop, legal_moves};

use crate::graph::{FIRST, Graph, open, over};
use crate::values::{assert_claims_hold, assert_is_minimax};
use crate::{exact, lossy, to_depth};

/// A game that no search can finish: it has no end, and no key to notice repetitions by.
pub fn endless(seed: u64) -> Graph {
    let game = Graph::random(seed, 200).edited(|at, vertex| {
        *vertex =
            open(vertex.player, vertex.evaluation, &[1, 7, 31, 90].map(|step| (at + step) % 200));
    });
    Graph { key_mask: None, ..game }
}

#[test]
fn any_budget_gives_a_legal_move() {
    let (game, stopped) = (endless(0), Stop::new());
    stopped.stop();
    for threads in [1, 3] {
        for search in [
            Search::new().depth(0),
            Search::new().nodes(0),
            Search::new().time(Duration::ZERO),
            Search::new().stop(&stopped),
        ] {
            let analysis = lossy().threads(threads).search(&game, search).unwrap();
            assert!(legal_moves(&game).contains(analysis.best_move().unwrap()));
            assert_eq!((analysis.depth(), analysis.nodes(), analysis.is_proved()), (0, 0, false));
        }
    }
}

#[test]
fn any_clock_gives_a_searched_move() {
    let search = Search::new().clock(Clock::new(Duration::ZERO));
    assert_eq!(lossy().search(&endless(0), search).unwrap().depth(), 1);
}

#[test]
fn a_finished_game_has_a_value_and_no_move() {
    let game = Graph::new([over(Outcome::margin(FIRST, -3))]);
    let analysis = lossy().search(&game, Search::new().nodes(0)).unwrap();
    assert_eq!(analysis.best_move(), None);
    assert_eq!(analysis.value().to_string(), "loss by 3");
}

#[test]
fn an_abort_at_any_node_leaves_the_table_sound() {
    for game in (0..6).map(|seed| Graph::random(seed, 60)) {
        for nodes in 0..to_depth(&mut exact(), &game, 7).nodes() {
            let mut engine = exact();
            assert_eq!(engine.search(&game, Search::new().nodes(nodes)).unwrap().nodes(), nodes);
            assert_is_minimax(&game, 7, &to_depth(&mut engine, &game, 7));
        }
    }
}

#[test]
fn an_abort_gives_the_last_finished_move_or_one_shown_better() {
    let mut improvements = 0;
    for game in (0..25).map(|seed| Graph::random(seed, 60)) {
        for nodes in 0..to_depth(&mut exact(), &game, 7).nodes() {
            let mut finished = legal_moves(&game)[0];
            let search =
                Search::new().nodes(nodes).on_progress(|so_far| finished = so_far.line()[0]);
            let analysis = exact().search(&game, search).unwrap();
            if analysis.line()[0] != finished {
                let values = game.move_values(analysis.depth() + 1, &[], 2);
                let value = |of| values.iter().find(|(mv, _)| *mv == of).unwrap().1;
                assert!(value(analysis.line()[0]) > value(finished));
                improvements += 1;
            }
        }
    }
    assert!(improvements > 100);
}

#[test]
fn an_abort_claims_nothing_false() {
    let mut claims = 0;
    for game in (0..30).map(|seed| Graph::random(seed, 36)) {
        for nodes in 0..lossy().search(&game, Search::new()).unwrap().nodes() {
            let analysis = lossy().search(&game, Search::new().nodes(nodes)).unwrap();
            claims += u32::from(assert_claims_hold(&game, &analysis));
        }
    }
    assert!(claims > 100);
}

#[test]
fn a_stop_during_the_search_ends_it_on_any_number_of_threads() {
    for (threads, after) in
        [1, 4].into_iter().flat_map(|threads| [0, 1, 50, 5000].map(|n| (threads, n)))
    {
        let (stop, plays) = (Stop::new(), AtomicU32::new(0));
        let handle = stop.clone();
        let on_play = move || {
            if plays.fetch_add(1, Relaxed) == after {
                handle.stop();
            }
        };
        let game = Graph { on_play: Some(Arc::new(on_play)), ..endless(1) };
        let analysis = exact().threads(threads).search(&game, Search::new().stop(&stop)).unwrap();
        assert!(stop.is_stopped() && analysis.best_move().is_some());
    }
}

#[test]
fn a_stop_after_the_search_does_not_reach_the_next() {
    let (mut engine, game, stop) = (lossy(), endless(2), Stop::new());
    engine.search(&game, Search::new().depth(2).stop(&stop)).unwrap();
    stop.stop();
    assert_eq!(to_depth(&mut engine, &game, 4).depth(), 4);
}

#[test]
fn each_depth_is_reported_once_and_in_order() {
    let mut reports = Vec::new();
    let search =
        Search::new().depth(6).on_progress(|so_far| reports.push((so_far.depth(), so_far.nodes())));
    let analysis = lossy().search(&endless(3), search).unwrap();
    assert!(reports.iter().map(|report| report.0).eq(1..=6));
    assert!(reports.is_sorted_by_key(|report| report.1) && reports[5].1 == analysis.nodes());
}

#[test]
fn time_and_a_clock_end_an_endless_search() {
    let time = Duration::from_millis(30);
    assert!(exact().search(&endless(4), Search::new().time(time)).unwrap().elapsed() >= time);
    let analysis = exact().search(&endless(4), Search::new().clock(Clock::new(10 * time))).unwrap();
    assert!(analysis.best_move().is_some());
}

#[test]
fn pondering_outlasts_the_time_until_the_hit() {
    let hit = Stop::new();
    let search = Search::new().time(Duration::ZERO).ponder(&hit).on_progress(|so_far| {
        if so_far.depth() == 6 {
            hit.stop();
        }
    });
    assert!(exact().search(&endless(5), search).unwrap().depth() >= 6);
}

/// Without the hurry, these searches would take the hour.
#[test]
fn a_settled_choice_does_not_take_its_time() {
    let hour = || Search::new().time(Duration::from_secs(3600));
    let forced =
        endless(6).edited(|at, vertex| vertex.children.truncate(if at == 0 { 1 } else { 4 }));
    assert!(exact().search(&forced, hour()).unwrap().best_move().is_some());
    assert_eq!(exact().search(&forced, hour().depth(9)).unwrap().depth(), 9);

    // The root's first move wins, and no search can prove the others.
    let won = endless(6).edited(|at, vertex| match at {
        0 => *vertex = open(FIRST, 0, &[1, 7, 31]),
        1 => *vertex = over(Outcome::win(FIRST)),
        _ => vertex.children.retain(|&child| child > 1),
    });
    let found = exact().search(&won, hour().lines(3)).unwrap();
    assert_eq!((found.value().win_in(), found.is_proved()), (Some(1), false));
}

#[test]
fn an_only_move_is_played_at_once_on_a_clock() {
    let game =
        endless(6).edited(|at, vertex| vertex.children.truncate(if at == 0 { 1 } else { 4 }));
    let search = Search::new().clock(Clock::new(Duration::from_secs(3600)));
    assert_eq!(lossy().search(&game, search).unwrap().depth(), 1);
}
