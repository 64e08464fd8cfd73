//! Trees as people type them, and as they mistype them.

use fastrand::Rng;
use secateur_tree::{Error, Format, Node, Rules, Subject, Tree};

use crate::explain;

const THE_FIRST_LESSON: &[&str] = &[
    "{{3,5},{2,9}}",
    "[(3, 5), (2, 9),]",
    "[[3 5] [2 9]]",
    "[[3;5];[2;9]]",
    "[[3,5];[2,9]]",
    "[[3,0; 5]; [2; 9]]",
    "[[3,000; 5.0e0]; [2.00; 9]]",
    "[[+3, 5.0], [2e0, \"9\"]].",
    "\u{feff}[[3,\u{a0}5],\r[2,\u{200b}9]]\r",
    "［［３，５］，［２，９］］",
    "[[٣، ٥]، [٢، ٩]]",
    "'[[3,5],[2,9]]'",
    "'((3 5) (2 9))",
    "`[[3,5],[2,9]]`",
    "Try this one:\n```python\ntree = [[3, 5], [2, 9]]\n```\nGood luck!",
    ">>> tree = [[3, 5], [2, 9]]",
    "Exercise 4: [[3,5],[2,9]]",
    "Tree:\n  [[3,5],[2,9]]",
    "const tree = [[3, 5], /* left */ [2, 9]]; // right",
    "int tree[2][2] = {\n  {3, 5},\n  {2, 9}\n};",
    "let tree: Vec<Vec<i32>> = vec![vec![3, 5], vec![2, 9]];",
    "tree: list[list[int]] = [[3, 5], [2, 9]]",
    "tree = np.array([[3, 5], [2, 9]])",
    "tree =\n  [[3, 5],\n   [2, 9]]",
    "left = [3, 5]\nright = [2, 9]\ntree = [left, right]",
    "A(B(3, 5), C(2, 9))",
    "(A (B 3 5) (C 2 9))",
    "(A(B 3 5)(C 2 9))",
    "('A', [('B', [3, 5]), ('C', [2, 9])])",
    "[‘A’, [‘B’, 3, 5], [“C”, 2, 9]]",
    "[[x=3, x=5], [x=2, x=9]]",
    "{'A': {'B': [3, 5], 'C': {'F': 2, 'G': 9}}}",
    "{\"left\": [3, 5], \"right\": [2, 9], \"top\": [\"left\", \"right\"]}",
    "{'1': ['2', '3'], '2': [3, 5], '3': [2, 9]}",
    "graph = {'A': ['B', 'C'], 'B': ['D', 5], 'C': [2, 9], 'D': []}\nvalues = {'D': 3}",
    "A: B C; B: 3,5; C: 2,9",
    "A: B, C\n  B: D=3, E=5\n  C: F G\nF=2 G=9",
    "A -> B\nA -> C\nB -> 3\nB -> 5\nC → 2 9",
    "{\"id\": 1, \"value\": null, \"children\": [{\"children\": [3, {\"value\": 5, \"children\": []}]}, [2, 9]]}",
    "Node(children=[Node(children=[Leaf(3), Leaf(5)]), Node(children=[Leaf(2), Leaf(9)])])",
    "root\n\tgo left\n\t\t3\n\t\t5\n\n\tgo right # a trap\n\t\t2\n\t\t9",
    "  A (MAX)\n    B:\n      D: 3\n      E: 5\n    C: 2 9",
    "A\n- B\n  - 3\n  - 5\n- C\n  - 2 9",
    "• A\n    o\tB\n        ▪ 3\n        ▪ 5\n    o\tC\n        ▪ 2\n        ▪ 9",
    "A\n├── B\n│   ├── 3\n│   └── 5\n└── C\n    ├── 2\n    └── 9",
    "A\n|-- B\n|   |-- 3\n|   `-- 5\n`-- C\n    |-- 2\n    `-- 9",
    "1. A\n   a) B\n      1. 3\n      2. 5\n   b) C\n      1. 2\n      2. 9",
    "A\n  [3, 5]\n  [2, 9]",
    "A:\r\n  B: # left\r\n    3\r\n    5\r\n  C: 2 9\r\n",
    "A: B C\r\nB: 3 5\rC: 2 9\u{2028}",
];

#[test]
fn every_spelling_gives_the_same_tree() {
    for text in THE_FIRST_LESSON {
        let tree = Tree::read(text).unwrap_or_else(|error| panic!("{text}\n{error}"));
        assert_eq!(tree.to_string(), "[[3,5],[2,9]]", "{text}");
    }
    for text in [
        "3 5 2 9",
        "3,5,2,9",
        "3\n5\n2\n9\n",
        "3\t5\n2\t9",
        "3;5;2;9",
        "3,5,2,9\r\n,,,\r\n,,,\r\n",
        "3,0;5.0;2;9\n;;;",
        "values = [3, 5, 2, 9]",
        "leaves: 3, 5, 2, 9",
    ] {
        assert_eq!(Tree::read_flat(text, &[2]).unwrap().to_string(), "[[3,5],[2,9]]", "{text}");
    }
}

#[test]
fn shapes_and_numbers_are_kept() {
    for (text, expected) in [
        ("7", "7"),
        ("[7]", "[7]"),
        ("[[7]]", "[[7]]"),
        ("(\"D\", 3)", "3"),
        ("(2, 3)", "[2,3]"),
        ("[−1, –2.5, .5, 1_000, 1e-7]", "[-1,-2.5,0.5,1000,1e-7]"),
        ("[-float('inf'), math.inf, -Infinity, f64::INFINITY, \"-inf\"]", "[−∞,∞,−∞,∞,−∞]"),
        ("[[3,0; 5,5]; [-2,25; 9,0]]", "[[3,5.5],[-2.25,9]]"),
        (
            "[4294967296, -99999999999999999999999999999999999999]",
            "[4294967296,-99999999999999999999999999999999999999]",
        ),
        ("[1/2, -2/6]", "[0.5,-1/3]"),
        ("A: 3,5,-2,9", "[3,5,-2,9]"),
        ("A: B B 1\nB: 3 5", "[[3,5],[3,5],1]"),
        ("A\n  -3\n  -5", "[-3,-5]"),
    ] {
        assert_eq!(Tree::read(text).unwrap().to_string(), expected, "{text}");
    }
    assert_eq!(
        Tree::read_flat("1 2 3 4 5 6", &[3, 1, 2]).unwrap().to_string(),
        "[[[1,2]],[[3,4]],[[5,6]]]"
    );
}

#[test]
fn every_node_gets_a_name_of_its_own() {
    let found = explain("[x=1, A=2, x=3, 4]", Rules::new());
    let names: Vec<String> = found.root().children().map(Node::name).collect();
    assert_eq!((found.root().name(), names.join(" ")), ("B".into(), "x#1 A x#2 C".into()));
}

#[test]
fn a_mistake_is_named_and_located() {
    for (text, line, column, words) in [
        ("", 1, 1, "no tree"),
        ("[[3,5],[2,9]", 1, 1, "never closed"),
        ("[[3,5],[2,9]]]", 1, 14, "closes nothing"),
        ("[[3,5),[2,9]]", 1, 6, "does not match"),
        ("[[3,5],\r\n []]", 2, 2, "empty"),
        ("[[3,-,5,5,5,5,5]]", 1, 5, "`-` is not a number"),
        ("A\n  3\n  #N/A", 3, 3, "`#N/A` is not a number"),
        ("[[3,,5]]", 1, 5, "missing"),
        ("[[3,5],[nan,9]]", 1, 9, "`nan` is not a number"),
        ("[[3,5],[None,9]]", 1, 9, "`None` is not a number"),
        ("[[\"N/A\",5],[2,9]]", 1, 3, "`N/A` is not a number"),
        ("[[3,5; 1]; [2; -1.900]]", 1, 16, "could part the thousands"),
        ("[[1/0,5]]", 1, 3, "`1/0` is not a number"),
        ("[[Integer.MAX_VALUE,5]]", 1, 3, "not a number"),
        ("[[3,float('nan')]]", 1, 11, "not a number"),
        ("[1e999]", 1, 2, "too large"),
        ("[1000000000000000000000000000000000000000]", 1, 2, "38 digits"),
        ("[-100000000000000000000000000000000000000]", 1, 2, "38 digits"),
        ("A\r\n  3\r\n  B\r\n", 3, 3, "no value"),
        ("A\r  3\r  B", 3, 3, "no value"),
        ("A\n    B\n\t\t3", 3, 3, "tabs"),
        ("[3,5],[2,9]", 1, 7, "after the tree has ended"),
        ("Exercise 4 [[3,5],[2,9]]", 1, 1, "not part of a tree"),
        ("3 5 2 9", 1, 1, "--branching"),
        ("[3,5 2,9]", 1, 3, "one number or two"),
        ("[1,000, 2,000]", 1, 3, "one number or two"),
        ("[3,5; 2,9]", 1, 7, "rows or numbers"),
        ("[3 5; 2 9]", 1, 7, "rows or numbers"),
        ("A: d e\nd = 3,5\ne = 1", 2, 6, "one number or two"),
        ("Ж: B C\nB: 3 5", 1, 6, "`C` is not defined"),
        ("A: B\nB: A", 2, 4, "cycle"),
        ("A: 1 2\nB: C\nC: B", 2, 1, "cycle"),
        ("A: B C\nB:\nC: 2 9", 2, 1, "neither a value nor children"),
        ("1: 2 3\n2: 4 5", 1, 6, "could be a node or a value"),
        ("{'A: [1]}", 1, 2, "quote is never closed"),
        ("{\"value\": 1, \"next\": [2, 3]}", 1, 14, "`next` is not a key"),
        ("{\"name\": \"A\"}", 1, 1, "empty"),
        ("A\n    B\n      3\n  5", 4, 3, "indentation"),
        ("A\n\t3\n    5", 3, 5, "tabs"),
        ("A\n  3\nB\n  5", 3, 1, "two roots"),
        ("A\n  B\n  3", 2, 3, "no value"),
        ("A\n  2,5\n  3", 2, 4, "one number or two"),
        ("A\n  5\n  - 3", 3, 5, "bullet"),
    ] {
        let error = Tree::read(text).expect_err(text);
        assert!(error.reason().contains(words), "{text}: {error}");
        assert_eq!(error.place(), Some((line, column)), "{text}: {error}");
    }
}

#[test]
fn a_row_of_leaves_must_be_plain_and_fill_its_tree() {
    for (text, branching, words) in [
        ("3,5 2,9", &[2][..], "one number or two"),
        ("3,5\n2,9", &[2], "one number or two"),
        ("3 5 2", &[2], "2 or 4 would"),
        ("3,5,#DIV/0!,9", &[2], "`#DIV/0!` is not a number"),
        ("3,5,,\n,,,", &[2], "a value is missing"),
        ("3 5 2 9", &[2, 3], "needs 6 leaves"),
        ("3 5 2 9", &[0], "at least 1"),
        ("[[3,5],[2,9]]", &[2], "has a shape"),
        ("", &[2], "0 leaves"),
    ] {
        let message = Tree::read_flat(text, branching).unwrap_err().to_string();
        assert!(message.contains(words), "{text}: {message}");
    }
}

#[test]
fn the_excerpt_is_short_and_marks_the_place() {
    let text = format!("[{}名前=1, ?{}]", "1, ".repeat(1000), ", 1".repeat(1000));
    let expected = "line 1, column 3008: `?` is not a number
    …, 1, 1, 1, 1, 1, 1, 1, 1, 名前=1, ?, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,…
                                       ^";
    assert_eq!(Tree::read(&text).unwrap_err().to_string(), expected);
}

#[test]
fn the_fast_path_agrees_with_the_full_reader() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..3000 {
        let mut number = || {
            let fraction = format!(".{:01$}", rng.u32(..) >> rng.u32(..32), rng.usize(..5));
            let tail = ["", "", &fraction, &fraction, "e2", "."][rng.usize(..6)];
            format!("{}{}{tail}", ["", "-"][rng.usize(..2)], rng.u64(..) >> rng.u32(30..64))
        };
        let text = format!("[[{}, {}],{} ,\n[{}]]", number(), number(), number(), number());
        let [open, close] = [["[", "]"], ["(", ")"], ["{", "}"]][rng.usize(..3)];
        let text = text.replace('[', open).replace(']', close);
        // A code block is for the full reader.
        let fenced = |text: &str| format!("```\n{text}\n```");
        let named = format!("# plain\ntree = {text} # still");
        assert_eq!(shown(Tree::read(&named)), shown(Tree::read(&fenced(&text))), "{text}");

        let gaps = [" ", ",", ", ", "\n", ",\n"];
        let [usual, last] = [(); 2].map(|()| gaps[rng.usize(..gaps.len())]);
        let row = format!("12345678{usual}-2{usual}0.5{last}{}", rng.i32(..));
        let [fast, slow] = [&row, &fenced(&row)].map(|text| Tree::read_flat(text, &[2]));
        assert_eq!(shown(fast), shown(slow), "{row}");
    }
}

fn shown(read: Result<Tree, Error>) -> Option<String> {
    read.ok().map(|tree| tree.to_string())
}

#[test]
fn damaged_text_never_panics() {
    let pieces: Vec<char> = "[](){}:=,;'\"`#/-> \n\t\r\\.09aé∞│•“\u{1b}".chars().collect();
    let mut rng = Rng::with_seed(6);
    let mut trees = 0;
    for round in 0..20_000 {
        let mut chars: Vec<char> =
            THE_FIRST_LESSON[round % THE_FIRST_LESSON.len()].chars().collect();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..=chars.len());
            let end = (at + rng.usize(..3)).min(chars.len());
            chars.splice(at..end, rng.bool().then(|| pieces[rng.usize(..pieces.len())]));
        }
        let text: String = chars.into_iter().collect();
        let read = if round % 10 == 0 { Tree::read_flat(&text, &[2]) } else { Tree::read(&text) };
        let shown = match read {
            Ok(tree) => tree
                .explain(&Rules::new())
                .unwrap()
                .render(Format::Text)
                .inspect(|_| trees += 1)
                .unwrap(),
            Err(error) => error.to_string(),
        };
        assert!(!shown.contains('\u{1b}'), "{text:?}");
    }
    assert!(trees > 1000);
}

#[test]
fn an_error_at_the_end_is_on_the_last_line_whatever_ends_the_others() {
    for text in ["a\nb\n```", "a\rb\n```", "a\u{b}b\n```"] {
        assert_eq!(Tree::read(text).unwrap_err().place().unwrap().0, 3, "{text:?}");
    }
}
