//! `--file`, which `solve` and `search` share.

use std::io::{BufRead, BufReader, Write};
use std::process::Child;

use serde_json::Value;

use crate::run::{Run, run_with_input, spawn};

const SOLVE: [&str; 5] = ["solve", "connect4", "--file", "-", "--json"];
/// Three of Pascal Pons's positions, and their scores.
const CLEAN: &str = "274552224131661\n5455174361263362\n2531276566711153\n";
const SCORES: [i64; 3] = [0, -1, 2];

fn field(run: &Run, name: &str) -> Vec<Value> {
    run.json().iter().map(|answer| answer[name].clone()).collect()
}

#[test]
fn an_empty_file_has_no_positions_in_any_encoding() {
    for file in [&b""[..], b"\xEF\xBB\xBF", b"\xFF\xFE", b"\xFE\xFF"] {
        assert_eq!(run_with_input(&SOLVE, file).ok(), "");
    }
}

#[test]
fn a_file_as_people_save_it_gives_the_same_scores() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(bytes).collect()
    };
    let files: [Vec<u8>; 9] = [
        CLEAN.trim_end().into(),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")).into(),
        CLEAN.replace('\n', "\r").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        [b"# caf\xe9, in Latin-1\n\n \t\n", CLEAN.replace('\n', "  # note\n\n").as_bytes()]
            .concat(),
        // The answers are wrong on purpose: they are never used.
        "274552224131661 4\n5455174361263362\t-7\n2531276566711153 0#note\n".into(),
        "2,7,4,5,5,2,2,2,4,1,3,1,6,6,1\n5455 1743 6126 3362\n25312765, 66711153\n".into(),
        "\"274552224131661\"\n\"\"\n\"# a, b\"\n\"5455, 1743, 6126, 3362\"\n2531276566711153\n"
            .into(),
    ];
    for file in files {
        let run = run_with_input(&SOLVE, &file);
        assert_eq!(run.status, Some(0), "{run:?}");
        assert_eq!(field(&run, "score"), SCORES, "{}", String::from_utf8_lossy(&file));
    }
}

#[test]
fn a_mate_sign_is_no_comment() {
    let run =
        run_with_input(&["solve", "chess", "--file", "-"], "f3 e5 g4 Qh4# # the fool's mate\n");
    assert!(run.ok().starts_with("f3 e5 g4 Qh4#: loss"));
}

#[test]
fn a_bad_line_is_reported_by_number_and_the_rest_are_solved() {
    let run = run_with_input(&SOLVE, "# a set\n4455\n4\x1b[2J\n\n4444444\n44553\n");
    assert_eq!(run.status, Some(2));
    assert_eq!(field(&run, "line_number"), [2, 6]);
    let errors: Vec<_> = run.stderr.lines().collect();
    assert!(errors.len() == 2 && !run.stderr.contains('\x1b'), "{run:?}");
    assert!(
        errors[0].contains("line 3") && errors[1].contains("line 5") && errors[1].contains("full")
    );
}

#[test]
fn a_file_of_another_kind_gives_short_messages() {
    run_with_input(&SOLVE, "7".repeat(2 << 20)).refused(&["line 1 is too long"]);
    assert!(run_with_input(&SOLVE, "x".repeat(50_000)).stderr.len() < 1000);
    let empty = run_with_input(&SOLVE, "# nothing\n");
    assert!(empty.stderr.contains("holds no position"));
    assert_eq!(empty.ok(), "");
}

#[test]
fn results_keep_the_order_of_the_input_on_any_number_of_threads() {
    let file = format!("{CLEAN}{}", "4455\n44553\n445566\n".repeat(300));
    for threads in ["1", "2", "5"] {
        let run =
            run_with_input(&[&SOLVE[..], &["--threads", threads, "--hash", "3"]].concat(), &file);
        assert_eq!(field(&run, "position"), file.lines().collect::<Vec<_>>());
        assert_eq!(field(&run, "score")[..3], SCORES);
    }
}

#[test]
fn fresh_empties_the_table_and_line_is_on_request() {
    let twice = |flags: &[&str]| {
        run_with_input(
            &[&SOLVE[..], &["--threads", "1"], flags].concat(),
            "2531276566711153\n".repeat(2),
        )
    };
    let (warm, fresh) = (field(&twice(&[]), "nodes"), field(&twice(&["--fresh"]), "nodes"));
    assert!(warm[1].as_u64() < warm[0].as_u64());
    assert_eq!(fresh, [warm[0].clone(), warm[0].clone()]);
    assert!(
        field(&twice(&[]), "best_line")[0].is_null()
            && field(&twice(&["--best-line"]), "best_line")[0].is_array()
    );
}

/// Writes a line, and reads one, while the input stays open.
fn exchange(child: &mut Child, line: &str) -> Value {
    writeln!(child.stdin.as_mut().unwrap(), "{line}").unwrap();
    let mut answer = String::new();
    BufReader::with_capacity(1, child.stdout.as_mut().unwrap()).read_line(&mut answer).unwrap();
    serde_json::from_str(&answer).unwrap()
}

#[test]
fn each_answer_comes_before_the_next_line_is_written() {
    let mut child = spawn(&["solve", "tictactoe", "--file", "-", "--json", "--threads", "4"]);
    assert_eq!(exchange(&mut child, "1")["outcome"], "draw");
    assert_eq!(exchange(&mut child, "12")["outcome"], "win");
    assert_eq!(Run::wait_for(child).ok(), "");
}

#[test]
fn a_closed_pipe_ends_the_batch_quietly() {
    let mut child = spawn(&SOLVE);
    exchange(&mut child, "4455");
    child.stdout = None;
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "4455").unwrap();
    let run = Run::wait_for(child);
    assert_eq!((run.status, run.stderr.as_str()), (Some(0), ""));
}

#[cfg(unix)]
fn interrupt(mut child: Child) -> Run {
    let kill = std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status();
    assert!(kill.unwrap().success());
    let _still_open = child.stdin.take();
    Run::wait_for(child)
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_what_is_known() {
    let mut child = spawn(&["solve", "connect4:9x7", "--file", "-", "--json", "--threads", "2"]);
    // By the first answer the handler is in place, and a worker is free for the hard position.
    exchange(&mut child, "4455\n5");
    std::thread::sleep(std::time::Duration::from_millis(300));
    let run = interrupt(child);
    assert_eq!(run.status, Some(130), "{run:?}");
    assert_eq!(field(&run, "exact"), [false]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_batch_that_waits_for_input() {
    let mut child = spawn(&["search", "tictactoe", "--file", "-", "--json"]);
    exchange(&mut child, "5");
    assert_eq!(interrupt(child).status, Some(130));
}

/// Reads the output up to the end of the first line that holds `word`.
#[cfg(unix)]
fn await_output(child: &mut Child, word: &str) {
    let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains(word)));
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_moves_of_a_game() {
    let mut child = spawn(&["play", "tictactoe", "513"]);
    await_output(&mut child, "to move");
    let run = interrupt(child);
    assert_eq!((run.status, run.stderr.trim()), (Some(130), "Moves: 5 1 3"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_tells_how_far_perft_has_come() {
    // The first move wins, and the count after the second would take years.
    let mut child = spawn(&["perft", "connect4", "30", "121212", "--divide", "--threads", "1"]);
    await_output(&mut child, "1: 0");
    let run = interrupt(child);
    assert_eq!(run.status, Some(130));
    assert!(run.stderr.contains("0 lines after 1 of 7 first moves"), "{run:?}");
}
