//! `explain`, `generate`, `compare` and `mark`.

use std::fs;

use serde_json::json;

use crate::run::{run, run_with_input};

const TREE: &str = "[[3,5],[2,9]]";
const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../secateur-tree/tests/data");

#[test]
fn every_way_to_give_a_tree_has_one_answer() {
    let files = fs::read_dir(format!("{DATA}/typed")).unwrap();
    let mut runs: Vec<_> = files
        .map(|file| run(&["explain", file.unwrap().path().to_str().unwrap(), "--json"]))
        .collect();
    assert_eq!(runs.len(), 12);
    runs.push(run(&["explain", "3 5 2 9", "--branching", "2", "--json"]));
    runs.push(run_with_input(&["explain", "-", "--format", "JSON"], TREE));
    for run in runs {
        let found = &run.json()[0];
        let answer =
            ["value", "best_move", "leaves_read", "leaves_total"].map(|field| found[field].clone());
        assert_eq!(answer, [json!(3), json!(0), json!([0, 1, 2]), json!(4)]);
    }
}

#[test]
fn a_bad_file_is_refused_with_the_cause_and_the_place() {
    for (name, place, cause) in [
        ("cycle", "line 2, column 6", "cycle"),
        ("defined-twice", "line 4, column 1", "defined twice"),
        ("empty-node", "line 1, column 8", "empty"),
        ("not-a-number", "line 1, column 5", "not a number"),
        ("two-roots", "line 2, column 1", "two roots"),
        ("unclosed-bracket", "line 1, column 1", "never closed"),
        ("undefined-node", "line 1, column 6", "not defined"),
    ] {
        run(&["explain", &format!("{DATA}/refused/{name}.txt")])
            .refused(&[name, place, cause, "^"]);
    }
    run(&["explain", "no-such-tree.txt"]).refused(&["cannot read no-such-tree.txt"]);
    run(&["explain"]).refused(&["give a tree"]);
}

#[test]
fn the_rules_reach_the_search() {
    let flags = "--root min --cut gt --fail hard --order right --algorithm pvs --alpha -4 --beta 7.5 --json";
    let args: Vec<&str> = ["explain", "-3 -5 -2 -9", "--branching", "2,2"]
        .into_iter()
        .chain(flags.split(' '))
        .collect();
    let found = &run(&args).json()[0];
    let rules = json!({"algorithm": "pvs", "root": "min", "cut": "gt", "fail": "hard", "order": "right",
        "alpha": -4, "beta": 7.5, "depth": null});
    assert_eq!((&found["rules"], &found["value"]), (&rules, &json!(-3)));
    assert_eq!(
        run(&["explain", "[[3,1],[2,9]]", "--alpha", "4", "--value-only"]).ok(),
        "at most 3\n"
    );
    run(&["explain", TREE, "--algorithm", "sss", "--fail", "hard"]).refused(&["fail-soft"]);
}

#[test]
fn a_game_is_explained_in_its_notation() {
    let found =
        &run(&["explain", "--game", "connect4", "445566", "--depth", "3", "--json"]).json()[0];
    assert_eq!((&found["value"], &found["best_move"]), (&json!("win in 1"), &json!("3")));
    assert!(found["leaves_total"].is_null());
    run(&["explain", "--game", "connect4", "48"]).refused(&["position"]);
}

#[test]
fn a_wrong_answer_has_exit_status_one() {
    let check = |pruned| {
        run(&[
            "explain",
            "[[3,5],[3,9]]",
            "--answer-value",
            "3",
            "--answer-value-at",
            "B=3,C=3",
            "--answer-pruned",
            pruned,
        ])
    };
    assert!(check("9").ok().contains("The answer is right."));
    let wrong = check("none");
    assert_eq!(wrong.status, Some(1));
    assert!(wrong.stdout.contains("--cut gt"), "{}", wrong.stdout);
}

#[test]
fn a_generated_exercise_can_be_made_again_and_explained() {
    let first = run(&["generate", "--branching", "3", "--order", "best", "--key"]);
    let seed = first.stderr.split(' ').nth(1).unwrap();
    assert_eq!(
        run(&["generate", "--branching", "3", "--order", "best", "--key", "--seed", seed]).ok(),
        first.stdout
    );
    let found = &run_with_input(&["explain", "-", "--json"], &first.stdout).json()[0];
    assert_eq!(found["leaves_read"].as_array().unwrap().len(), 17);
    run(&["generate", "--branching", "2,3", "--depth", "3"]).refused(&["2 levels"]);
}

#[test]
fn compare_takes_a_tree_a_game_or_a_shape() {
    let minimax_leaves = |args: &[&str]| {
        run(&[&["compare", "--json"], args].concat()).json()[0]["algorithms"][0]["leaves"].clone()
    };
    assert_eq!(minimax_leaves(&[TREE]), 4.0);
    assert_eq!(minimax_leaves(&["--game", "connect4", "--depth", "3"]), 343.0);
    assert_eq!(minimax_leaves(&["--branching", "3", "--depth", "4", "--trials", "2"]), 81.0);
    run(&["compare", "--branching", "3"]).refused(&["a depth"]);
}

#[test]
fn chance_and_payoffs_reach_the_search() {
    let explain =
        |line: &str| run(&["explain"].into_iter().chain(line.split(' ')).collect::<Vec<_>>());
    let found =
        &explain("[chance(4,8),chance(1,9)] --algorithm star1 --bounds 0..10 --json").json()[0];
    assert_eq!((&found["value"], &found["leaves_read"]), (&json!(6), &json!([0, 1, 2])));
    assert_eq!(explain("chance(1,2,2) --value-only").ok(), "5/3\n");
    let payoffs = "[[(1,2,6),(4,3,2)],(3,3,3)]";
    assert_eq!(
        explain(&format!("{payoffs} --players 3 --json")).json()[0]["value"],
        json!([4, 3, 2])
    );
    assert!(explain(&format!("{payoffs} --value-only")).stderr.contains("--players 3"));
    assert!(
        explain(&format!("{TREE} --negamax --format tikz --step 4")).ok().contains("Step 4 of")
    );
    explain("min(3,5) --root max").refused(&["MIN moves at the root"]);
}

#[test]
fn a_class_is_marked_against_its_variants() {
    let generate = ["generate", "--count", "3", "--pruned", "5", "--seed", "1", "--cut", "gt"];
    let with = |more: &[&str]| run(&[&generate[..], more].concat());
    assert_eq!(with(&["--json"]).json().len(), 3);
    let key = with(&["--key", "--format", "csv"]).stdout;
    let marks = run_with_input(&["mark", &with(&[]).stdout, "-", "--json"], &key).json();
    assert!(marks.iter().map(|row| &row["total"]).eq([&json!(3); 3]));
    run_with_input(&["mark", TREE, "-"], "Ada,3").refused(&["standard input", "headings"]);
}
