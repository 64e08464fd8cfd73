//! Trees whose answers are known.

use secateur_tree::{Algorithm, Bound, Fail, Format, Order, Rules, Subject, Tree};
use serde_json::{Value, json};

use crate::{explain, json, leaves_read};

#[test]
fn textbook_trees_have_their_published_answers() {
    let cases = include_str!("../data/cases.jsonl").lines();
    let cases: Vec<Value> = cases.map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(cases.len(), 12);
    for case in cases {
        let word = |field: &str| case[field].as_str().unwrap();
        let rules =
            Rules::new().root(word("root").parse().unwrap()).cut(word("cut").parse().unwrap());
        let tree = case["tree"].to_string();
        let found = json(&explain(&tree, rules));
        for (field, expected) in case["expect"].as_object().unwrap() {
            assert_eq!(&found[field], expected, "{field} of {}", case["name"]);
        }
        if let Some(count) = case["leaves_read_without_deep_cutoffs"].as_u64() {
            let shallow = explain(&tree, rules.algorithm(Algorithm::Shallow));
            assert_eq!(shallow.leaves_read().len() as u64, count, "{}", case["name"]);
            assert!(shallow.cutoffs().all(|cutoff| !cutoff.is_deep()));
        }
    }
}

#[test]
fn the_first_lesson_reads_as_it_should() {
    let text = explain("[[3,5],[2,9]]", Rules::new()).to_string();
    assert_eq!(text, include_str!("../data/first-lesson.txt"));
}

#[test]
fn a_result_outside_the_window_is_a_bound() {
    let low = explain("[[3,1],[2,9]]", Rules::new().alpha(4.into()).beta(8.into()));
    assert_eq!(low.value().to_string(), "at most 3");
    assert_eq!(low.best_move(), None);
    assert_eq!(low.cutoffs().next().unwrap().ancestor(), None);

    let hard =
        explain("[[3,1],[2,9]]", Rules::new().alpha(4.into()).beta(8.into()).fail(Fail::Hard));
    assert_eq!(hard.value().to_string(), "at most 4");

    let high = explain("[[3,5],[7,9]]", Rules::new().alpha(0.into()).beta(2.into()));
    assert_eq!(
        (high.value().to_string(), &json(&high)["best_move"]),
        ("at least 3".into(), &json!(0))
    );
}

#[test]
fn infinity_is_cut_off_by_the_window_alone() {
    let found = json(&explain("[inf, 3]", Rules::new()));
    assert_eq!((&found["value"], &found["bound"]), (&json!("inf"), &json!("exact")));
    let cutoff = json!({"node": [], "kind": "beta", "deep": false, "ancestor": null, "skipped": 1});
    assert_eq!(found["cutoffs"], json!([cutoff]));
    assert_eq!(json(&explain("[-inf]", Rules::new()))["value"], "-inf");
}

#[test]
fn a_bound_is_never_taken_for_a_tie() {
    for &algorithm in crate::plain_algorithms() {
        for order in [Order::Left, Order::Right, Order::Best, Order::Worst] {
            let found = explain("[[3],[3,2]]", Rules::new().algorithm(algorithm).order(order));
            assert_eq!(json(&found)["best_move"], 0, "{algorithm} {order}");
        }
    }
    let found = explain("[[3],[3,2]]", Rules::new());
    let second = found.root().children().nth(1).unwrap();
    assert_eq!(second.value().unwrap().bound(), Bound::AtMost);
}

#[test]
fn a_proof_does_not_rest_on_a_bound() {
    // D is cut off at 2 and is really 0, so MAX does not have 2 at C.
    let found = explain("A: 5 B\nB: C\nC: D E\nD: 2 0\nE: 1 9", Rules::new());
    assert_eq!(
        found.cutoffs().nth(1).unwrap().proof(),
        "E is at most 1, no better for MAX than the 2 so far at C, and MAX already has 5 at A"
    );
}

#[test]
fn estimates_order_the_search_and_end_it() {
    let outline = "A\n  B = 1\n    3\n    5\n  C = 4\n    2\n    9";
    let objects =
        r#"{"children": [{"value": 1, "children": [3, 5]}, {"value": 4, "children": [2, 9]}]}"#;
    for text in [outline, objects] {
        assert_eq!(leaves_read(&explain(text, Rules::new().order(Order::Estimate))), [2, 3, 0, 1]);
        let shallow = json(&explain(text, Rules::new().depth(1)));
        assert_eq!((&shallow["value"], &shallow["best_move"]), (&json!(4), &json!(1)));
        assert_eq!(json(&explain(text, Rules::new().depth(2)))["value"], 3);
    }
}

#[test]
fn impossible_rules_are_refused_with_the_reason() {
    let tree = Tree::read("[[3,5],[2,9]]").unwrap();
    let refusals = [
        (Rules::new().algorithm(Algorithm::Mtdf).fail(Fail::Hard), "mtdf needs fail-soft"),
        (
            Rules::new().algorithm(Algorithm::Sss).cut("gt".parse().unwrap()),
            "sss needs the cut on >=",
        ),
        (Rules::new().alpha(4.into()).beta(4.into()), "window is empty"),
        (Rules::new().depth(1), "to stop at depth 1, node `B` needs an estimate"),
        (Rules::new().order(Order::Estimate), "to order by estimate, node `B` needs an estimate"),
    ];
    for (rules, words) in refusals {
        let message = tree.explain(&rules).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn whole_numbers_stay_whole_and_exact() {
    for (tree, value) in [
        ("[9007199254740992, 9007199254740993]", "9007199254740993"),
        ("[9007199254740992.0, 9007199254740993]", "9007199254740993"),
        ("[1e30, 1000000000000000019884624838657]", "1000000000000000019884624838657"),
        ("[0.1, 0.25, -7]", "0.25"),
        ("[2.5, 3]", "3"),
    ] {
        let json = explain(tree, Rules::new()).render(Format::Json).unwrap();
        assert!(json.starts_with(&format!("{{\"value\":{value},")), "{json}");
    }
}
