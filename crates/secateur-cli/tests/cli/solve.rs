//! `secateur solve` on one position.

use serde_json::{Value, json};

use crate::run::run;

/// The first problem of the French Othello Federation's set: g8 wins by 18.
const OTHELLO: &str = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO-- X";

fn solve(args: &[&str]) -> Value {
    let run = run(&[&["solve", "--json"], args].concat());
    assert_eq!(run.status, Some(0), "{run:?}");
    let [answer] = run.json().try_into().unwrap();
    answer
}

#[track_caller]
fn assert_has(answer: &Value, expected: &Value) {
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(answer.get(field), Some(value), "{field} in {answer}");
    }
}

#[test]
fn known_values_come_with_every_field_of_the_contract() {
    let answer = solve(&["othello", OTHELLO]);
    assert_has(
        &answer,
        &json!({ "position": OTHELLO, "exact": true, "outcome": "win", "score": 18, "best_move": "g8" }),
    );
    assert!(answer["nodes"].as_u64() > Some(0) && answer["seconds"].as_f64() > Some(0.0));
    assert_has(&solve(&["kalah:4,3"]), &json!({ "position": "", "score": 8 }));
    assert_has(&solve(&["kalah:4,3,no-empty-capture"]), &json!({ "score": 6 }));
    assert_has(
        &solve(&["connect4:4x4"]),
        &json!({ "outcome": "draw", "score": 0, "hashed_keys": false }),
    );
    assert_has(
        &solve(&["chess", "f3 e5 g4"]),
        &json!({ "score": 1, "win_in": 1, "best_move": "d8h4", "hashed_keys": true }),
    );
}

#[test]
fn connect_four_counts_the_plies_of_its_best_line() {
    for position in ["4455", "44553", "445566", "4455667", "2531276566711153", "5455174361263362"] {
        let answer = solve(&["connect4", position]);
        let plies = answer["best_line"].as_array().unwrap().len() as i64;
        assert_eq!(
            answer["win_in"],
            plies * answer["score"].as_i64().unwrap().signum(),
            "{answer}"
        );
    }
    let page = run(&["solve", "connect4", "4455"]).ok();
    assert!(page.contains("X to move\n  result      win in 3 plies, score +18\n"), "{page}");
}

#[test]
fn all_moves_scores_each_legal_move() {
    // After a corner, only the centre holds the draw.
    let answer = solve(&["tictactoe", "1", "--all-moves"]);
    let moves = answer["moves"].as_array().unwrap();
    assert_eq!(moves.len(), 8);
    for scored in moves {
        assert_eq!(scored["outcome"], if scored["move"] == "5" { "draw" } else { "loss" });
    }
}

#[test]
fn less_asked_for_is_less_work() {
    let nodes = |flags: &[&str]| {
        solve(&[&["othello", OTHELLO, "--threads", "1"], flags].concat())["nodes"].as_u64()
    };
    assert!(nodes(&["--outcome-only"]) < nodes(&["--no-best-line"]));
    assert!(nodes(&["--no-best-line"]) < nodes(&[]));
    assert_has(
        &solve(&["othello", OTHELLO, "--outcome-only"]),
        &json!({ "outcome": "win", "score": null }),
    );
}

#[test]
fn a_limit_gives_true_bounds() {
    for limit in [["--nodes", "5000"], ["--nodes", "0"], ["--time", "20ms"], ["--time", "0s"]] {
        let answer = solve(&[&["connect4"], &limit[..]].concat());
        assert_has(&answer, &json!({ "exact": false, "score": null, "outcome": null }));
        assert!(answer["lower"].as_i64() <= Some(1) && answer["upper"].as_i64() >= Some(1));
    }
}

#[test]
fn a_finished_game_has_a_score_and_no_move() {
    assert_has(
        &solve(&["tictactoe", "14253"]),
        &json!({ "exact": true, "outcome": "loss", "score": -1, "best_move": null }),
    );
    assert!(run(&["solve", "connect4", "1212121"]).ok().contains("X has won\n"));
}

#[test]
fn bad_input_is_refused_with_one_message() {
    run(&["solve", "connect4", "4444444"]).refused(&["move 7", "column 4 is full"]);
    run(&["solve", "connect4", "12121212"]).refused(&["move 8", "after the end"]);
    run(&["solve", "connect4:30x2"]).refused(&["connect4:30x2"]);
    run(&["solve", "connect4", "--hash", "999999999999"]).refused(&["999999999999 MiB"]);
    run(&["solve", "connect4", "--hash", "0"]).refused(&["--hash", "from 1"]);
    run(&["solve", "connect4", "--threads", "-2"]).refused(&["--threads", "from 1"]);
    run(&["solve", "connect4", "--time", "10"]).refused(&["--time", "250ms"]);
    run(&["solve", "connect4", "4", "--file", "-"]).refused(&["--file", "POSITION"]);
    run(&["solve", "connect4", "--file", "no-such-file"]).refused(&["cannot read no-such-file"]);
}

#[test]
fn a_stopped_solve_says_what_would_help() {
    let stopped = ["solve", "connect4", "--hash", "1", "--nodes", "600000"];
    assert!(run(&stopped).ok().contains("would help  more memory"));
    assert!(run(&[&stopped[..], &["--json"]].concat()).ok().contains(r#""advice":["memory"]"#));
}
