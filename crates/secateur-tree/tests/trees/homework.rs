//! Trees as courses write them: each is read rightly, read with a note, or refused by name.

use std::fs;

use secateur_tree::{Format, Node, Role, Rules, Side, Subject, Tree};

use crate::{explain, json};

fn file(name: &str) -> String {
    fs::read_to_string(format!("{}/tests/data/homework/{name}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

#[track_caller]
fn assert_value(text: &str, value: &str, note: &str) {
    let tree = Tree::read(text).unwrap_or_else(|error| panic!("{text}\n{error}"));
    let found = tree.explain(&Rules::new()).unwrap();
    assert_eq!(found.value().to_string(), value, "{text}");
    assert_eq!(tree.value(&Rules::new()).unwrap(), found.value(), "{text}");
    let notes = found.notes().join("\n");
    assert!(notes.contains(note) && notes.is_empty() == note.is_empty(), "{text}: {notes}");
}

#[test]
fn a_stated_role_is_obeyed() {
    for text in [
        "min(max(3,5),max(2,9))",
        "min{max{3,5},max{2,9}}",
        "(min (max 3 5) (max 2 9))",
        "('MIN', [('MAX', [3, 5]), ('MAX', [2, 9])])",
        r#"{"min": [{"max": [3, 5]}, {"max": [2, 9]}]}"#,
        r#"{"is_max": false, "children": [[3, 5], [2, 9]]}"#,
        r#"{"tree": [[3, 5], [2, 9]], "player": "min"}"#,
        "MinNode([MaxNode([Leaf(3), Leaf(5)]), MaxNode([Leaf(2), Leaf(9)])])",
        "MIN: [[3,5],[2,9]]",
        "A (MIN): B C\nB (MAX): 3 5\nC: 2 9",
        "A: MIN B C\nB: 3 5\nC: 2 9",
        "B = max(3, 5)\nC = max(2, 9)\nA = min(B, C)",
        "MIN A\n  B\n    3\n    5\n  C\n    2\n    9",
        "▼ A\n  ▲ B\n    3\n    5\n  ▲ C\n    2\n    9",
        "max(max(3,5),min(2,9))",
    ] {
        assert_value(text, "5", "");
    }
    assert_value(&file("min-type.json"), "6", "");
    assert_value(r#"{"player": 2, "children": [[3, 5], [2, 9]]}"#, "5", "player 2 as MIN");

    let twice = explain("max(max([3, 5], 4), min(2, 9))", Rules::new());
    let first = twice.root().children().next().unwrap();
    assert_eq!((first.role(), first.children().next().unwrap().role()), (Role::Max, Role::Min));
}

#[test]
fn a_role_that_contradicts_the_rules_is_refused() {
    let tree = Tree::read("min(max(3,5),max(2,9))").unwrap();
    let rules = Rules::new().root(Side::Max);
    assert!(tree.explain(&rules).unwrap_err().reason().contains("MIN moves at the root"));
    assert!(tree.value(&rules).is_err());
    assert_eq!(tree.value(&Rules::new().root(Side::Min)).unwrap().to_string(), "5");
}

#[test]
fn chance_is_read_in_every_notation() {
    assert_value("max(exp(3,5),avg(2,9))", "5.5", "");
    for text in [
        "chance(0.25: 4, 3/4: 8)",
        "[25%: 4, 75%: 8]",
        "{0.25: 4, 0.75: 8}",
        "chance(4, 8, 8, 8)",
        "A\n  0.25: 4\n  0.75: 8",
        "A (chance)\n  4 (0.25)\n  8 (0.75)",
        "A (chance)\n  B (p=0.25)\n    4\n    1\n  C (p=0.75) = 8",
        "A: 0.25: B, 0.75: C\nB = 4\nC = 8",
        r#"{"type": "chance", "children": [{"p": 0.25, "value": 4}, {"p": 0.75, "type": "min", "children": [8, 9]}]}"#,
        r#"{"type": "chance", "probabilities": [0.25, 0.75], "children": [4, 8]}"#,
    ] {
        assert_value(text, "7", "");
    }
    for text in [
        "chance([(0.25, 4), (0.75, 8)])",
        "('chance', [(4, 0.25), (8, 0.75)])",
        r#"{"type": "chance", "children": [[0.25, 4], [0.75, 8]]}"#,
    ] {
        assert_value(text, "7", "read as the probability");
        assert_eq!(Tree::read(text).unwrap().notes().len(), 1, "{text}");
    }
    assert_value("chance([0.2, 0.9], [0.3, 0.4])", "0.65", "");
    assert_value("chance(0.3333333333333333: 1, 0.6666666666666666: 2)", "5/3", "");
}

#[test]
fn chance_takes_no_turn() {
    assert_value("[chance([3, 5], [2, 9]), 1]", "2.5", "");
    assert_value("chance([3, 5], [2, 9])", "7", "");
    assert_value("chance(chance([3, 5], 1), [2, 9])", "6", "");
}

#[test]
fn what_only_looks_like_a_role_or_a_probability_is_a_name() {
    for text in [
        r#"{"type": "MAX", "x": 0.5, "children": [{"value": 3, "type": "leaf"}, 5]}"#,
        r#"{"player": "maximizer", "children": [{"name": "0.5", "value": 3}, 5]}"#,
        "['50%': 3, '1/2': 5]",
        "last chance\n  '0.5': 3\n  2: 5",
        "0.5\n  p = 3\n  1.2 = 5",
        "[min = 3, chance = 5]",
    ] {
        assert_eq!(Tree::read(text).expect(text).to_string(), "[3,5]", "{text}");
    }
}

#[test]
fn programs_and_their_data_are_read() {
    let dicts = "moves = {'S': {'up': 'T', 'down': 'U'}, 'T': {'a': 'V', 'b': 'W'}, 'U': {'a': 'X', 'b': 'Y'}}
        values = {'V': 17, 'W': 6, 'X': 9, 'Y': 11}";
    let variables = "a = Node(14)\nb = Node(11)\nc = Node(12)\nd = Node(13)
        left = Node(children=[a, b])\nright = Node(children=[c, d])\ntop = Node(children=[left, right])";
    for (text, value, note) in [
        (&*file("constructors.txt"), "12", ""),
        (variables, "12", ""),
        (&format!("{variables}\nprint(minimax(top))"), "12", "`print` is passed over"),
        (
            "new Node(new Node(new Node(3), new Node(5)), new Node(new Node(2), new Node(9)))",
            "3",
            "",
        ),
        (
            "Node('A', 0, [Node('B', 0, [Node('D', 3), Node('E', 5)]), Node('C', 2)])",
            "3",
            "estimate",
        ),
        (&file("move-names.txt"), "9", "`up` is read as the move to `T`"),
        (dicts, "9", "`up` is read as the move"),
        ("{'S': [('up', 'T'), ('down', 'U')], 'T': [17, 6], 'U': [9, 11]}", "9", "the move"),
        (&file("none-slot.txt"), "9", ""),
        (&file("numbered-nodes.txt"), "18", ""),
        (&file("wrapped.json"), "7", ""),
        ("{'graph': {'A': ['B', 'C'], 'B': [3, 5], 'C': [2, 9]}}", "3", ""),
        ("{'graph': {'B': [3, 5], 'C': [2, 9]}}", "3", ""),
        ("top = [3, 5]\ntree = top", "5", "another name for `top`"),
        (&file("sections.test"), "18", ""),
    ] {
        assert_value(text, value, note);
    }
}

#[test]
fn a_guess_comes_with_a_note() {
    for (text, value, note) in [
        ("[[(0.5,3),(0.5,5)],[(0.9,2),(0.1,9)]]", "3", "write chance(0.5: 3, 0.5: 5)"),
        ("chance(0.5, 3, 0.5, 5)", "2.25", "not read as probabilities"),
        ("[[(1,2,6),(4,2,3)],[(6,1,2),(7,4,1)]]", "6", "give --players 3"),
        ("[[3,5],[o,9]]", "9", "line 1, column 9: `o` is read as the name"),
        ("[[3,5],[I,9]]", "9", "`I` is read as the name"),
        ("[[1,200, 2,500], [3,100, 4,500]]", "3", "column 4: this comma"),
        ("[[3,5, 1,5], [2,5, 9,5]]", "2", "column 4: this comma"),
        ("max(random(3,5), 1)", "3", "`random` is read as a name only"),
        ("max(E[3,5], E[2,9])", "3", "`E` is read as a name"),
        ("N(0, [N(3), N(5)])", "3", "for a constructor"),
        (r#"{"max": false, "children": [3, 5]}"#, "5", "`max` is passed over"),
        (r#"{"left": 9, "children": [3, 5]}"#, "5", "column 10: this is passed over"),
        ("[max(3, 5), 1]", "5", "the root has no role"),
        ("Exercise 4\n[[3,5],[2,9]]", "3", "as a title"),
        ("MIN\n[[3,5],[2,9]]", "3", "--root min"),
        ("[[3,5],[2,9]] # min to move", "3", "--root min"),
        ("# Sheet 2\n# MIN moves first, then MAX\n[[3,5],[2,9]]", "3", "line 2, column 3"),
        ("[ # MAX\n [3,5], # MIN moves\n [2,9]]", "3", ""),
    ] {
        assert_value(text, value, note);
    }
    assert!(explain("[3,5] # MIN starts", Rules::new().root(Side::Min)).notes().is_empty());

    let found = explain("[[3,5],[o,9]]", Rules::new());
    assert_eq!(json(&found)["notes"][0], found.notes()[0]);
    for format in [Format::Text, Format::Markdown] {
        assert!(found.render(format).unwrap().contains("Note: line 1, column 9"));
    }
}

#[test]
fn a_title_or_a_header_above_a_row_changes_nothing() {
    for text in [
        "Leaves\n3 5 2 9",
        "Homework 3: game tree\n\n3,5,2,9",
        "a,b,c,d\r\n3,5,2,9\r\n",
        "Sheet 2;;;\n;;;\nL1;L2;L3;L4\n3;5;2;9",
        "value\n3\n5\n2\n9",
        "sep=,\n3,5,2,9",
    ] {
        assert_eq!(Tree::read_flat(text, &[2]).expect(text).to_string(), "[[3,5],[2,9]]");
    }
}

#[test]
fn another_notation_is_refused_by_name_with_one_that_is_read() {
    let lines = ("`A -> B, C`, `B -> 3, 5` and `C -> 2, 9`", "A -> B, C\nB -> 3, 5\nC -> 2, 9");
    let list = ("[A, [B, 3, 5], [C, 2, 9]]", "[A, [B, 3, 5], [C, 2, 9]]");
    let made = ("Node(children=[Node(3), Node(5)])", "Node(children=[Node(3), Node(5)])");
    for (text, name, (advice, example)) in [
        (&*file("edge-pairs.txt"), "edges as pairs", lines),
        ("[('A','B'), ('A','C'), ('B',3), ('C',2)]", "edges as pairs", lines),
        ("digraph G {\n  A -> B; B -> 3\n}", "Graphviz", lines),
        ("digraph { A -> B [label=3] }", "Graphviz", lines),
        ("graph TD\nA --> B\nA --> C", "Mermaid", lines),
        ("move(a, b).\nmove(a, c).\nutility(b, 3).", "Prolog", lines),
        ("\\Tree [.A [.B 3 5 ] [.C 2 9 ] ]", "LaTeX", list),
        ("\\begin{forest}\n[A [B [3] [5]]]\n\\end{forest}", "LaTeX", list),
        ("root = Node(0)\nroot.left = Node(3)\nroot.right = Node(5)", "one by one", made),
    ] {
        let reason = Tree::read(text).expect_err(text).reason();
        assert!(reason.contains(name) && reason.contains(advice), "{text}: {reason}");
        assert!(Tree::read(example).unwrap().notes().is_empty());
    }
}

#[test]
fn a_fault_in_brackets_probabilities_or_payoffs_has_its_place() {
    for (text, players, column, words) in [
        ("[[[3,17],[2,12],[[15],[25,0]],[[2,5],[3]]]", 0, 17, "depth changes"),
        ("max(1, chance(0.5: 3, 0.4: 5))", 0, 8, "sum to 0.9, not 1"),
        ("chance(0.33: 1, 0.33: 2, 0.33: 3)", 0, 1, "1/3 is exact"),
        ("chance((0.5, 3), (0.4, 5))", 0, 1, "sum to 0.9"),
        ("chance(0.5: 3, 5)", 0, 1, "only some"),
        ("chance(1: 3, 2: 6)", 0, 14, "2 is no probability"),
        ("max(0.5: 3, 0.5: 5)", 0, 5, "MAX chooses here"),
        ("chance(0.5*3, 0.5*5)", 0, 8, "chance(0.5: 3"),
        (r#"{"player": 3, "children": [3, 5]}"#, 0, 1, "--players"),
        (r#"{"player": "O", "children": [3, 5]}"#, 0, 2, "should be max, min"),
        ("[(1,2,6), (4,2)]", 3, 11, "this has 2"),
        ("[<1,2,6>, <4,2,3>]", 3, 2, "write payoffs as"),
        ("player4((1,2,6), (4,2,3))", 3, 1, "no player 4"),
    ] {
        let read = if players > 0 { Tree::read_payoffs(text, players) } else { Tree::read(text) };
        let error = read.expect_err(text);
        assert!(error.reason().contains(words), "{text}: {error}");
        assert_eq!(error.place(), Some((1, column)), "{text}: {error}");
    }
}

const ENTRY: &str = r#"EFG 2 D "Entry" { "Entrant" "Incumbent" } "with a
    comment"
    p "" 1 1 "" { "out" "in" } 0
    t "" 1 "quiet" { 0, 4 }
    c "" 1 "" { "boom" 1/3 "slump" 2/3 } 2 "fee" { -1 0 }
    p "" 2 1 "good times" { "fight" "share" } 0
    t "" 3 "war" { 0, 1 }
    t "" 4 "peace" { 7, 2.5 }
    p "" 2 2 "" { "fight" "share" } 0
    t "" 3
    t "" 0"#;

#[test]
fn gambits_files_are_read() {
    let found = explain(ENTRY, Rules::new());
    assert_eq!(json(&found)["exact"], serde_json::json!(["4/3", "3/2"]));
    assert_eq!(found.best_move().map(Node::name).unwrap(), "in");

    for (from, to, line, words) in [
        (r#"2 2 "" { "fight" "share" }"#, "2 1", 9, "information set 1 of player 2, `good times`,"),
        ("2/3", "1/3", 5, "sum to 2/3"),
        ("{ 0, 1 }", "{ 0 }", 7, "needs 2 payoffs"),
        ("\n    t \"\" 0", "", 10, "lacks its node"),
        ("t \"\" 0", "t \"\" 0 t", 11, "after the tree has ended"),
    ] {
        let error = Tree::read(&ENTRY.replace(from, to)).unwrap_err();
        assert!(error.reason().contains(words) && error.place().unwrap().0 == line, "{error}");
    }
}
