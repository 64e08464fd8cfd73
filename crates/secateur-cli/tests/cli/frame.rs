//! What all commands share, seen through `perft`.

use crate::run::{commands, run};

#[test]
fn perft_counts_the_games_of_tic_tac_toe() {
    // Of the 255,168 games, 127,872 last all nine moves.
    assert_eq!(run(&["perft", "tictactoe", "9"]).ok().lines().last(), Some("127872"));
    assert_eq!(run(&["perft", "Tic-Tac-Toe", "0"]).ok(), "1\n");
    assert_eq!(run(&["perft", "tictactoe", "1", "14253"]).ok(), "0\n");
}

#[test]
fn separators_and_letter_case_change_nothing() {
    let expected = run(&["perft", "tictactoe", "4", "513"]).ok();
    for position in ["5 1 3", "5,1, 3,", " b2A3 c3 "] {
        assert_eq!(run(&["perft", "tictactoe", "4", position]).ok(), expected);
    }
}

#[test]
fn bad_input_names_its_cause_and_place() {
    run(&["perft", "go", "1"]).refused(&["unknown game `go`", "othello"]);
    run(&["perft", "tictactoe:4x4", "1"]).refused(&["tictactoe:4x4", "nothing after"]);
    run(&["perft", "tictactoe", "1", "515"]).refused(&["move 3", "square 5 is taken"]);
    run(&["perft", "tictactoe", "1", "142536"]).refused(&["move 6", "after the end"]);
    run(&["perft", "tictactoe", "1", "-5"]).refused(&["move 1", "`-5`"]);
    run(&["perft", "tictactoe", "1", "5é€"]).refused(&["move 2", "é"]);
    run(&["perft", "tictactoe", "-1"]).refused(&["-1", "DEPTH"]);
    run(&["perft", "tictactoe", "256"]).refused(&["DEPTH", "the most is 255"]);
    run(&["perft", "tictactoe", "1", "--jsno"]).refused(&["--jsno", "no such option"]);
}

#[test]
fn what_the_user_wrote_never_commands_the_terminal() {
    let text = "\x1b[2J\u{9b}31m\x07";
    for args in [
        ["perft", text, "1", ""],
        ["perft", "tictactoe", "1", text],
        ["perft", "tictactoe", text, ""],
        ["match", "othello", "random", &format!("engine:{text}")],
    ] {
        let run = run(&args);
        assert_eq!(run.status, Some(2));
        assert!(!run.stderr.contains(['\x1b', '\u{9b}', '\x07']), "{run:?}");
    }
}

#[test]
fn every_command_has_examples_in_its_help() {
    for command in commands() {
        let help = run(&[&command, "--help"]).ok();
        let examples = help.split_once("Examples:").map_or("", |(_, examples)| examples);
        assert!(examples.contains(&format!("secateur {command}")), "{command} has no examples");
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_commands_options_and_games() {
    let script = run(&["completions", "bash"]).ok();
    for (before, begun, expected) in
        [("", "sol", "solve"), ("solve", "--all", "--all-moves"), ("play", "oth", "othello")]
    {
        let ask = format!(
            "{script}\nCOMP_WORDS=(secateur {before} {begun}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))\n\
             _secateur secateur {begun} '{before}'; echo ${{COMPREPLY[@]}}"
        );
        let answer = std::process::Command::new("bash").args(["-c", &ask]).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&answer.stdout).trim(), expected);
    }
}

#[test]
fn divide_lists_the_first_moves_in_order_on_any_number_of_threads() {
    for threads in ["1", "3"] {
        let run = run(&["perft", "othello", "5", "--divide", "--threads", threads]);
        assert_eq!(run.ok(), "d3: 349\nc4: 349\nf5: 349\ne6: 349\n1396\n");
    }
}

#[test]
fn perft_gives_json() {
    let run = run(&["perft", "tictactoe", "2", "12345", "--divide", "--json"]);
    let [answer] = &run.json()[..] else { panic!("{run:?}") };
    // O has four squares, and none of them ends the game.
    assert_eq!((&answer["position"], &answer["count"]), (&"12345".into(), &12.into()));
    assert_eq!(answer["moves"][0], serde_json::json!({ "move": "6", "count": 3 }));
}

#[test]
fn common_slips_get_the_way_out() {
    run(&["perft", "chess", "1", "e4", "e5"]).refused(&["'e5'", "quotes"]);
    run(&["solve", "connect4", "Cargo.toml"]).refused(&["--file Cargo.toml"]);
    run(&["search", "connect4", "-"]).refused(&["--file -"]);
}

#[test]
fn thousands_may_be_parted() {
    let nodes = |limit| {
        run(&["search", "connect4", "--threads", "1", "--json", "--nodes", limit]).json()[0]["nodes"].clone()
    };
    assert_eq!([nodes("2,000"), nodes("2_000")], [nodes("2000"), nodes("2000")]);
    run(&["search", "connect4", "--nodes", "2,5"]).refused(&["--nodes", "whole number"]);
}
