//! A student's answer: a tree on the first line, then a part on each, such as `alpha C=3`.

#![no_main]

use libfuzzer_sys::fuzz_target;
use secateur_tree::{Answer, Cutoff, Finding, Format, Part, Rules, Subject, Tree};

fuzz_target!(|text: &str| {
    let (tree, parts) = text.split_once('\n').unwrap_or((text, ""));
    let Some(tree) = Tree::read(tree).ok().filter(|tree| tree.nodes() <= 40) else { return };
    let rules = Rules::new();

    let answer =
        parts.lines().fold(Answer::new(), |so_far, part| add(&so_far, part).unwrap_or(so_far));
    if let Ok(marks) = answer.check(&tree, &rules) {
        assert_eq!(marks.is_right(), marks.findings().iter().all(Finding::is_right));
        assert!(!marks.render(Format::Text).unwrap().contains('\x1b'));
        if let Some(other) = marks.convention() {
            assert!(!marks.is_right() && answer.check(&tree, other).unwrap().is_right());
        }
    }

    // The search's own answer is right, whatever the nodes are called.
    let Some(explanation) = tree.explain(&rules).ok().filter(|_| tree.players().is_none()) else {
        return;
    };
    let path = |steps: Vec<usize>| {
        steps.iter().flat_map(|step| ["/".into(), step.to_string()]).collect::<String>()
    };
    let pruned = explanation.cutoffs().flat_map(Cutoff::skipped).map(|node| path(node.path()));
    let own = Answer::new().value(explanation.value().number()).pruned(pruned);
    assert!(own.check(&tree, &rules).unwrap().is_right());
});

fn add(answer: &Answer, part: &str) -> Option<Answer> {
    let (answer, (kind, rest)) = (answer.clone(), part.split_once(' ')?);
    let at_node = |answer: Answer, part| {
        rest.rsplit_once('=').map(|(node, value)| answer.written_at(node, part, value))
    };
    match kind {
        "value" => Some(answer.written(Part::Value, rest)),
        "move" => Some(answer.written(Part::BestMove, rest)),
        "pruned" => Some(answer.written(Part::Pruned, rest)),
        "alpha" => at_node(answer, Part::Alpha),
        "beta" => at_node(answer, Part::Beta),
        _ => at_node(answer, Part::Value),
    }
}
