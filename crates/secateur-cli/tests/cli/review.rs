//! `secateur review`

use serde_json::{Value, json};

use crate::run::{run, run_with_input};

fn review(game: &str, moves: &str, options: &[&str]) -> Value {
    run(&[&["review", game, moves, "--threads=1", "--json"], options].concat()).json().remove(0)
}

fn plies_with(reviewed: &Value, mark: &str) -> Vec<u64> {
    let marked = reviewed["moves"].as_array().unwrap().iter().filter(|mv| mv[mark] == true);
    marked.map(|mv| mv["ply"].as_u64().unwrap()).collect()
}

#[test]
fn exact_scores_are_those_of_solving_every_move() {
    // Kalah has extra turns and margins, and Connect Four margins that stand for plies.
    for (game, moves) in [
        ("tictactoe", "5 2 8 1 3 7 4"),
        ("kalah:4,2", "3 1 1 4"),
        ("connect4:4x4", "1 2 1 2 1 3 4"),
    ] {
        let (reviewed, moves) =
            (review(game, moves, &["--nodes=10000000"]), moves.split(' ').collect::<Vec<_>>());
        assert_eq!(reviewed["moves"].as_array().unwrap().len(), moves.len());
        for (ply, name) in moves.iter().enumerate() {
            let best =
                &run(&["solve", game, &moves[..ply].join(" "), "--all-moves", "--json"]).json()[0];
            let played = best["moves"].as_array().unwrap().iter().find(|mv| mv["move"] == *name);
            let facts = |of: &Value| json!([of["outcome"], of["score"], of["win_in"]]);
            let (judged, played) = (&reviewed["moves"][ply], played.unwrap());
            assert_eq!(
                [facts(&judged["played"]), facts(&judged["best"])],
                [facts(played), facts(best)]
            );
            assert_eq!(judged["mistake"], facts(played) != facts(best), "{game}: {judged}");
            assert_eq!(judged["blunder"], played["outcome"] != best["outcome"], "{game}: {judged}");
            assert_eq!(judged["exact"], true);
        }
    }
}

#[test]
fn the_engine_marks_a_lost_queen_and_an_allowed_mate() {
    let scholars = review("chess", "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#", &["--nodes=3000"]);
    assert_eq!(plies_with(&scholars, "blunder"), [6]);
    assert_eq!(scholars["moves"][5]["played"]["win_in"], -2);

    let queen = |options: &[&str]| review("chess", "e4 e5 Nf3 Qh4 Nxh4", options);
    assert_eq!(plies_with(&queen(&["--nodes=3000"]), "mistake"), [4]);
    assert_eq!(queen(&["--nodes=3000", "--margin=5000"])["mistakes"], json!([0, 0]));
}

#[test]
fn a_repetition_that_throws_away_a_win_is_a_blunder() {
    let moves = format!("7k/8/5K2/8/8/8/8/6Q1 w - - {}", "Qg2 Kh7 Qg1 Kh8 ".repeat(2));
    let reviewed = review("chess", &moves, &["--nodes=3000"]);
    assert_eq!(reviewed["moves"][6]["played"]["outcome"], "draw");
    assert_eq!(plies_with(&reviewed, "blunder"), [7]);
}

#[test]
fn text_and_files_and_bad_input() {
    let text = run(&["review", "tictactoe", "52", "--nodes=100000"]).ok();
    assert!(
        text.contains("?? turns a draw into a loss") && text.contains("0 by X, 1 by O"),
        "{text}"
    );
    let games = run_with_input(
        &["review", "tictactoe", "--file=-", "--nodes=100000", "--json"],
        "51\n52\n",
    );
    let counts: Vec<_> = games.json().iter().map(|game| game["mistakes"].clone()).collect();
    assert_eq!(counts, [json!([0, 0]), json!([0, 1])]);
    run(&["review", "tictactoe"]).refused(&["no move to review"]);
    run(&["review", "tictactoe", "55"]).refused(&["move 2"]);
    run(&["review", "tictactoe", "5", "--margin", "-1"]).refused(&["--margin", "from 0 up"]);
}
