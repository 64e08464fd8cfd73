//! Trees at the limits are searched, on a test's small stack, and those past them are refused.

use secateur_tree::{Algorithm, Answer, Format, Order, Rules, Subject, Tree, TreeBuilder};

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
    for &algorithm in Algorithm::ALL {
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
    let doubling = |levels: usize| {
        let lines: Vec<String> =
            (0..levels).map(|level| format!("n{level}: n{0} n{0}", level + 1)).collect();
        Tree::read(&format!("{}\nn{levels} = 1", lines.join("\n")))
    };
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
