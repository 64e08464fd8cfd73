//! A tree in any form, also with chance or payoffs, a row of leaves, or a number.

#![no_main]

use libfuzzer_sys::fuzz_target;
use secateur_tree::{Algorithm, Error, Explanation, Format, Number, Rules, Subject, Tree};

fuzz_target!(|text: &str| {
    let read = Tree::read(text);
    check(text, &read);
    for branching in [&[2][..], &[3, 2]] {
        check(text, &Tree::read_flat(text, branching));
    }
    check(text, &Tree::read_payoffs(text, 3));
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
    let again = tree.players().map_or_else(|| Tree::read(&list), |n| Tree::read_payoffs(&list, n));
    let again = again.unwrap();
    assert_eq!(
        (again.to_string(), again.nodes(), again.depth()),
        (list, tree.nodes(), tree.depth())
    );

    let explanation = match again.explain(&Rules::new().algorithm(Algorithm::Minimax)) {
        Ok(explanation) => explanation,
        Err(error) => return assert!(error.reason().contains("finite"), "{error}"),
    };
    // Rounding may part two searches that add in another order.
    let is_exact = |found: &Explanation| {
        let steps = found.steps().into_iter().flatten();
        let mut numbers =
            steps.flat_map(|step| [step.value(), step.alpha(), step.beta()]).flatten();
        numbers.all(|number| number.fraction().is_some() || number.to_f64().unwrap().is_infinite())
    };
    for algorithm in [Algorithm::Shallow, Algorithm::Star1, Algorithm::Star2] {
        let Ok(pruned) = tree.explain(&Rules::new().algorithm(algorithm)) else { continue };
        if !tree.has_chance() || (is_exact(&pruned) && is_exact(&explanation)) {
            assert_eq!(pruned.value(), explanation.value());
        }
        for &format in Format::ALL.iter().filter(|&&format| format != Format::Json) {
            assert_plain(&pruned.render(format).unwrap());
        }
        assert_plain(&pruned.render_step(1, Format::Tikz).unwrap());
    }
    serde_json::from_str::<serde_json::Value>(&explanation.render(Format::Json).unwrap()).unwrap();
}

/// Nothing that a user wrote commands the terminal.
fn assert_plain(text: &str) {
    assert!(!text.contains(|c: char| c.is_control() && !matches!(c, '\n' | '\t')), "{text:?}");
}
