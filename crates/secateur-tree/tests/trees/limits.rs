//! Trees at the limits are searched, on a test's small stack, and those past them are refused.

use secateur_games::TicTacToe;
use secateur_tree::{
    Algorithm, Answer, Comparison, Error, Exercise, Family, Format, GameTree, Order, Rules,
    Subject, Tree, TreeBuilder,
};

/// A short text that stands for `2^levels` leaves, with names that start with `n`.
fn doubling(levels: usize, n: &str) -> Result<Tree, Error> {
    let line = |level: usize| format!("{n}{level}: {n}{0} {n}{0}\n", level + 1);
    Tree::read(&(0..levels).map(line).chain([format!("{n}{levels} = 1")]).collect::<String>())
}

#[track_caller]
fn assert_past<T>(result: Result<T, Error>, limit: &str) {
    let Err(error) = result else { panic!("not refused at {limit}") };
    let message = error.to_string();
    assert!(message.contains(&format!("limit of {limit}")) && message.len() < 400, "{message}");
    assert!(error.is_too_large() || error.place().is_some(), "{message}");
}

/// A single line of play in each notation.
fn chains(depth: usize) -> [String; 5] {
    let around =
        |open: &str, close: &str| format!("{}7{}", open.repeat(depth), close.repeat(depth));
    let lines: Vec<String> = (0..depth).map(|level| format!("n{level}: n{}", level + 1)).collect();
    [
        around("[", "]"),
        around("(x ", ")").replace("x 7", "x 7 7"),
        around("x(", ")"),
        around("{\"children\": [", "]}"),
        format!("{}\nn{depth} = 7", lines.join("\n")),
    ]
}

#[test]
fn every_notation_is_read_to_the_deepest_level_and_no_further() {
    for text in chains(Tree::MAX_DEPTH) {
        let tree = Tree::read(&text).unwrap();
        assert_eq!(tree.depth(), Tree::MAX_DEPTH);
        assert_eq!(tree.value(&Rules::new()).unwrap().to_string(), "7");
    }
    let unclosed = ["[", "x=", "{a:"].map(|open| open.repeat(1_000_000));
    for text in chains(Tree::MAX_DEPTH + 1).iter().chain(&unclosed) {
        let message = Tree::read(text).unwrap_err().to_string();
        assert!(message.contains("limit of 10,000 levels") && message.len() < 300, "{message}");
    }
}

#[test]
fn a_deep_outline_is_read() {
    let lines: Vec<String> = (0..=3000).map(|level| " ".repeat(level) + "7").collect();
    assert_eq!(Tree::read(&lines.join("\n")).unwrap().depth(), 3000);
}

#[test]
fn the_deepest_tree_is_searched_drawn_and_marked() {
    let tree = Tree::read(&format!("{}[7,8]{}", "[".repeat(9999), "]".repeat(9999))).unwrap();
    for &algorithm in crate::plain_algorithms() {
        let found = tree.explain(&Rules::new().algorithm(algorithm).order(Order::Best)).unwrap();
        assert_eq!((found.value().to_string(), found.best_line().len()), ("7".into(), 10_000));
    }
    let found = tree.explain(&Rules::new().all_steps(true)).unwrap();
    for format in [Format::Text, Format::Svg, Format::Dot, Format::Csv] {
        assert!(found.render(format).unwrap().len() > 1000);
    }
    assert!(Answer::new().pruned(["none"]).check(&tree, &Rules::new()).unwrap().is_right());
}

#[test]
fn shared_subtrees_count_each_time() {
    let doubling = |levels| doubling(levels, "n");
    assert_eq!(doubling(10).unwrap().leaves(), 1024);
    assert!(doubling(100).unwrap_err().to_string().contains("limit of 50,000,000 nodes"));

    let deep = |inside: &str| format!("{}{inside}{}", "[".repeat(6000), "]".repeat(6000));
    let reused = Tree::read(&format!("A: B C\nB: {}\nC: {}", deep("1"), deep("B")));
    assert!(reused.unwrap_err().to_string().contains("limit of 10,000 levels"));
}

#[test]
fn a_plain_list_or_row_is_refused_at_the_leaf_that_passes_the_limit() {
    let row = "1,".repeat(Tree::MAX_NODES + 5);
    for read in [Tree::read(&format!("[{row}")), Tree::read_flat(&row, &[2])] {
        let error = read.unwrap_err();
        assert!(error.reason().contains("limit of 50,000,000 nodes"), "{error}");
        assert!(error.place().unwrap().1.abs_diff(2 * Tree::MAX_NODES) <= 1);
    }
}

#[test]
fn a_builder_refuses_what_is_no_tree() {
    assert!(TreeBuilder::new().finish().is_err());
    assert!(TreeBuilder::new().close().is_err());
    let mut unclosed = TreeBuilder::new();
    unclosed.open(None).unwrap();
    unclosed.leaf(1.into()).unwrap();
    assert!(unclosed.finish().is_err());
    let mut two_roots = TreeBuilder::new();
    two_roots.leaf(1.into()).unwrap();
    two_roots.leaf(2.into()).unwrap();
    assert!(two_roots.finish().is_err());
}

#[test]
fn a_label_or_number_has_at_most_a_thousand_bytes() {
    let forms = |n: usize| {
        let word = "x".repeat(n);
        [
            format!("[{word}=3, 5]"),
            format!("['{word}', 3, 5]"),
            format!("{{'name': '{}', 'children': [3, 5]}}", r"\u0078".repeat(n)),
            format!("{word}\n  3\n  5"),
            format!("A\n  {word} = 3\n  5"),
            format!("[3.{},5]", "0".repeat(n - 2)),
        ]
    };
    for text in forms(1000) {
        assert_eq!(Tree::read(&text).unwrap().to_string(), "[3,5]");
    }
    for text in forms(1001).iter().chain(&forms(100_000)) {
        assert_past(Tree::read(text), "1,000 bytes");
    }
}

#[test]
fn a_text_that_would_fill_the_memory_is_refused() {
    assert_past(Tree::read(&"\n".repeat(500_000_001)), "500,000,000 bytes");
    assert_past(Tree::read(&"a=1 ".repeat(3_000_001)), "12,000,000 numbers, names and lists");

    let (mut builder, padding) = (TreeBuilder::new(), "x".repeat(994));
    let mut label = |n: usize| builder.label(&format!("{n:06}{padding}")).map(drop);
    (0..100_000).chain(0..10).try_for_each(&mut label).unwrap();
    assert_past(label(100_000), "100,000,000 bytes");
}

#[test]
fn a_search_or_its_output_stops_at_a_limit() {
    let wide = Tree::read(&format!("[{}2]", "1,".repeat(12_000_000))).unwrap();
    assert_past(wide.explain(&Rules::new()), "1,000,000,000 bytes");
    assert_eq!(wide.value(&Rules::new().algorithm(Algorithm::Minimax)).unwrap().to_string(), "2");

    // Each pass of MTD(f) finds only the next larger leaf.
    let rising = Tree::read(&format!("{:?}", (0..1_000_000).collect::<Vec<_>>())).unwrap();
    assert_past(rising.explain(&Rules::new().algorithm(Algorithm::Mtdf)), "50,000,000 extra");

    let every_step = Rules::new().algorithm(Algorithm::Minimax).all_steps(true);
    let found = doubling(16, &"x".repeat(990)).unwrap().explain(&every_step).unwrap();
    assert_past(found.render(Format::Csv), "250,000,000 bytes");

    let game = GameTree::new(TicTacToe::new());
    assert_eq!(game.value(&Rules::new().depth(100)).unwrap().to_string(), "0");
    assert_past(game.value(&Rules::new().depth(101)), "100 moves");
}

#[test]
fn answers_exercises_and_comparisons_have_limits() {
    let rules = Rules::new();
    let row = |leaves| Exercise::new(&[leaves]).tree().unwrap();
    let value = Answer::new().value(99_999.into());
    assert!(value.check(&row(99_999), &rules).unwrap().is_right());
    assert_past(value.check(&row(100_000), &rules), "100,000 nodes");
    assert_past(Answer::new().pruned(vec!["B"; 10_001]).check(&row(2), &rules), "10,000 nodes");

    assert_past(Exercise::new(&[20_000_001]).tree(), "20,000,000 leaves");
    assert_past(Exercise::new(&[20_000_000, 1, 1]).tree(), "50,000,000 nodes");
    assert_past(Exercise::new(&vec![1; 10_001]).tree(), "10,000 levels");
    let compare = |family| Comparison::of_family(family, &rules);
    assert_past(compare(Family::new(2, 1).trials(u32::MAX)), "100,000 trees");
    assert_past(compare(Family::new(10, 6).trials(31)), "30,000,000 leaves");
}
