//! A tree in any form, a row of leaves, or a number.

#![no_main]

use libfuzzer_sys::fuzz_target;
use secateur_tree::{Algorithm, Error, Format, Number, Rules, Subject, Tree};

fuzz_target!(|text: &str| {
    let read = Tree::read(text);
    check(text, &read);
    for branching in [&[2][..], &[3, 2]] {
        check(text, &Tree::read_flat(text, branching));
    }
    if let Ok(number) = text.parse::<Number>() {
        assert_eq!(number.to_string().parse::<Number>().ok(), Some(number));
    }
    if let Ok(tree) = read
        && is_small(&tree)
        && !text.contains(['\r', '\u{feff}'])
    {
        let from_windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        assert_eq!(Tree::read(&from_windows).unwrap().to_string(), tree.to_string());
    }
});

fn is_small(tree: &Tree) -> bool {
    tree.nodes() <= 60
}

fn check(text: &str, read: &Result<Tree, Error>) {
    match read {
        Ok(tree) if is_small(tree) => check_tree(tree),
        Ok(_) => {}
        Err(error) => {
            assert_plain(&error.to_string());
            let (line, column) = error.place().unwrap_or((1, 1));
            let is_break = |c: char| c != ' ' && c.is_whitespace();
            assert!(line <= 1 + text.matches(is_break).count() && column <= 1 + text.len());
        }
    }
}

fn check_tree(tree: &Tree) {
    let list = tree.to_string();
    let again = Tree::read(&list).unwrap();
    assert_eq!(
        (again.to_string(), again.nodes(), again.depth()),
        (list, tree.nodes(), tree.depth())
    );

    let explanation = tree.explain(&Rules::new()).unwrap();
    let minimax = again.value(&Rules::new().algorithm(Algorithm::Minimax)).unwrap();
    assert_eq!(explanation.value().number(), minimax.number());
    for format in [Format::Text, Format::Svg, Format::Dot, Format::Markdown] {
        assert_plain(&explanation.render(format).unwrap());
    }
    serde_json::from_str::<serde_json::Value>(&explanation.render(Format::Json).unwrap()).unwrap();
}

/// Nothing that a user wrote commands the terminal.
fn assert_plain(text: &str) {
    assert!(!text.contains(|c: char| c.is_control() && !matches!(c, '\n' | '\t')), "{text:?}");
}
