//! Input that is too large, or never ends.

use std::io::Write;

use crate::run::{Run, run_with_input, spawn};

const LONGEST_LINE: usize = 128 << 10;

/// Writes `text` again and again, for as long as the program reads.
fn run_with_endless(args: &[&str], text: &str) -> Run {
    let mut child = spawn(args);
    let (mut input, block) = (child.stdin.take().unwrap(), text.repeat(1 << 14));
    std::thread::spawn(move || while input.write_all(block.as_bytes()).is_ok() {});
    Run::wait_for(child)
}

#[test]
fn a_line_may_be_as_long_as_the_limit_and_no_longer() {
    let solve = |length: usize| {
        let line = format!("5{}\n", " ".repeat(length - 1));
        run_with_input(&["solve", "tictactoe", "--file", "-"], line)
    };
    assert!(solve(LONGEST_LINE).ok().starts_with("5: draw"));
    solve(LONGEST_LINE + 1).refused(&["line 1 is too long", "128 KiB"]);
}

#[test]
fn a_long_file_may_end_its_lines_with_carriage_returns() {
    let file = format!("{}5\r", "# a comment\r".repeat(100_000));
    let run = run_with_input(&["solve", "tictactoe", "--file", "-", "--json"], file);
    assert_eq!(run.json()[0]["line_number"], 100_001);
}

#[test]
fn an_endless_line_is_refused() {
    for args in [
        &["search", "othello", "--file", "-"][..],
        &["match", "othello", "random", "random", "--openings", "-"],
        &["play", "othello"],
        &["explain", "-"],
    ] {
        let run = run_with_endless(args, "7");
        assert!(run.status == Some(2) && run.stderr.contains("too long"), "{args:?}: {run:?}");
    }
}

#[test]
fn a_match_takes_the_first_of_endless_openings() {
    let args = ["match", "tictactoe", "random", "random", "--openings", "-", "--json"];
    assert_eq!(run_with_endless(&args, "5\n").json()[0]["games"], 100);
}

#[test]
fn openings_are_limited_in_length_as_well_as_in_number() {
    let args = ["match", "tictactoe", "random", "random", "--openings", "-"];
    let thousand_bytes = format!("5{}1\n", " ".repeat(998));
    run_with_endless(&args, &thousand_bytes).refused(&["line 10001", "10 MB"]);
}

#[test]
fn uci_skips_a_line_that_is_too_long() {
    let input = format!("{}\nisready\n", "quit ".repeat(LONGEST_LINE));
    let output = run_with_input(&["uci"], input).ok();
    assert_eq!(output, "info string line 1 is too long: the most is 128 KiB\nreadyok\n");
}

#[test]
fn uci_answers_more_commands_than_it_queues() {
    let input = format!("go infinite\n{}", "ucinewgame\ngo depth 1\n".repeat(300));
    assert_eq!(run_with_input(&["uci"], input).ok().matches("bestmove").count(), 301);
}
