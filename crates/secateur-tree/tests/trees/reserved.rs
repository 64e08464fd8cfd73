//! What could one day mean a chance node or a third player is not read as anything else.

use secateur_tree::Tree;

#[test]
fn chance_nodes_and_other_players_are_refused() {
    for (text, place, words) in [
        (r#"{"type": "chance", "children": [3, 5]}"#, (1, 2), "remove `type`"),
        (r#"{"player": 3, "children": [3, 5]}"#, (1, 2), "no other players"),
        (r#"[{"value": 3, "probability": 0.5}, 5]"#, (1, 15), "chance nodes"),
        (r#"[{"P": 0.5, "children": [3]}, 5]"#, (1, 3), "chance nodes"),
        (r#"{"children": [3, 5], "weights": [1, 1]}"#, (1, 22), "`weights`"),
        (r#"[{"value": [3, 5, 2]}, 5]"#, (1, 12), "a number should be here"),
        (r#"{"name": "Chance", "children": [3, 5]}"#, (1, 1), "rename it"),
        ("max(chance(3, 5), chance(2, 9))", (1, 5), "chance nodes"),
        ("[['chance', 3, 5], 2]", (1, 2), "chance nodes"),
        ("A: chance 2\nchance: 3 5", (2, 1), "chance nodes"),
        ("A\n  B (CHANCE)\n    3\n    5", (2, 3), "chance nodes"),
        ("[[0.5: 3, 0.5: 5], 2]", (1, 3), "probability"),
        ("[[1/3: 3, 2/3: 5], 2]", (1, 3), "probability"),
        ("[50%(3, 5), 50%(2, 9)]", (1, 2), "probability"),
        ("A\n  0.25: 3\n  0.75: 5", (2, 3), "probability"),
        ("A\n  50%\n    3\n  50%\n    5", (2, 3), "probability"),
        ("[<3,5,2>, <1,1,1>]", (1, 7), "not a number"),
    ] {
        let error = Tree::read(text).expect_err(text);
        assert!(error.reason().contains(words), "{text}: {error}");
        assert_eq!(error.place(), Some(place), "{text}: {error}");
    }
}

#[test]
fn what_only_looks_like_them_is_read() {
    for text in [
        r#"{"type": "MAX", "x": 0.5, "children": [{"value": 3, "type": "leaf"}, 5]}"#,
        r#"{"player": "maximizer", "children": [{"name": "0.5", "value": 3}, 5]}"#,
        "['50%': 3, '1/2': 5]",
        "last chance\n  '0.5': 3\n  2: 5",
        "0.5\n  p = 3\n  1.2 = 5",
    ] {
        assert_eq!(Tree::read(text).expect(text).to_string(), "[3,5]", "{text}");
    }
}
