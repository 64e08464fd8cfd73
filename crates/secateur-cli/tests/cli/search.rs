//! `secateur search`

use serde_json::Value;

use crate::run::{run, run_with_input};

fn search(args: &[&str]) -> Value {
    let run = run(&[&["search", "--json", "--threads", "1"], args].concat());
    assert_eq!(run.status, Some(0), "{run:?}");
    run.json().remove(0)
}

#[test]
fn wins_and_losses_are_counted_in_plies() {
    let mate = search(&[
        "chess",
        "r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq -",
        "--depth",
        "4",
    ]);
    assert_eq!(
        (&mate["best_move"], &mate["win_in"], &mate["line"][0]),
        (&"h5f7".into(), &1.into(), &"h5f7".into())
    );
    let lost = search(&["connect4", "44553", "--depth", "6"]);
    assert_eq!((&lost["win_in"], &lost["score"]), (&(-2).into(), &(-18).into()));
    let open = search(&["othello", "--depth", "3"]);
    assert!(open["win_in"].is_null() && open["score"].is_i64() && open["depth"] == 3, "{open}");
}

#[test]
fn any_budget_gives_a_legal_move_unless_the_game_is_over() {
    for game in ["tictactoe", "connect4", "kalah:6,4", "othello", "chess"] {
        for budget in [["--nodes", "0"], ["--time", "0ms"], ["--depth", "0"]] {
            let answer = search(&[&[game], &budget[..]].concat());
            run(&["perft", game, "0", answer["best_move"].as_str().unwrap()]).ok();
        }
    }
    assert!(search(&["tictactoe", "14253"])["best_move"].is_null());
}

#[test]
fn lines_are_different_moves_from_best_to_worst() {
    let answer = search(&["othello", "f5d6", "--depth", "5", "--lines", "3"]);
    let lines = answer["lines"].as_array().unwrap();
    assert!(lines.len() == 3 && lines[0]["line"] == answer["line"], "{answer}");
    for pair in lines.windows(2) {
        assert!(pair[0]["score"].as_i64() >= pair[1]["score"].as_i64());
        assert_ne!(pair[0]["best_move"], pair[1]["best_move"]);
    }
}

#[test]
fn each_option_reaches_the_engine() {
    let with = |flags: &[&str]| {
        search(&[&["othello", "f5d6", "--depth", "7"], flags].concat())["nodes"].clone()
    };
    assert_eq!(with(&[]), with(&[]));
    for flags in [
        &["--no-lossy"][..],
        &["--without", "table,killers"],
        &["--level", "2"],
        &["--nodes", "50"],
    ] {
        assert_ne!(with(flags), with(&[]), "{flags:?}");
    }
    assert!(["1", "2", "3", "4", "5"].iter().any(|seed| with(&["--seed", seed]) != with(&[])));
    assert_eq!(
        run(&["search", "othello", "--depth", "4", "--threads", "1", "--trace"])
            .stderr
            .lines()
            .count(),
        4
    );
}

#[test]
fn a_position_in_a_file_gets_the_answer_that_it_gets_alone() {
    let args = ["search", "othello", "--file", "-", "--depth", "6", "--threads", "1", "--json"];
    let batch = run_with_input(&args, "f5\nf5d6\n").json();
    let alone = search(&["othello", "f5d6", "--depth", "6"]);
    assert_eq!((&batch[1]["nodes"], &batch[1]["line"]), (&alone["nodes"], &alone["line"]));
}

#[test]
fn a_thread_with_no_position_left_joins_a_running_search() {
    let nodes = |resources: &str| {
        let args = format!("search connect4 --file - --depth 16 --json {resources}");
        let args: Vec<_> = args.split(' ').collect();
        run_with_input(&args, "1212121\n4\n").json()[1]["nodes"].clone()
    };
    // Left alone, the second position would get one thread and 1 MiB, and so the same count.
    assert_ne!(nodes("--threads 2 --hash 2"), nodes("--threads 1 --hash 1"));
}

#[test]
fn bad_input_is_refused() {
    run(&["search", "othello", "f5f5"]).refused(&["move 2", "f5"]);
    run(&["search", "chess", "8/8/8/8/8/8/8/8 w - -"]).refused(&["8/8/8"]);
    run(&["search", "othello", "--level", "11"]).refused(&["1 to 10"]);
    run(&["search", "othello", "--lines", "0"]).refused(&["--lines"]);
    run(&["search", "othello", "--without", "luck"]).refused(&["`luck`", "null-move"]);
}
