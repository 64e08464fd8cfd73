//! Generated exercises are as they were asked for.

use secateur_tree::{Exercise, Format, LeafOrder, Order, Rules, Side, Subject, Tree};

#[test]
fn a_seed_fixes_the_tree_for_good() {
    let tree = |seed| Exercise::new(&[2, 3]).seed(seed).tree().unwrap().to_string();
    assert_eq!(tree(1), "[[20,5,13],[7,2,14]]");
    assert_ne!(tree(1), tree(2));
}

#[test]
fn the_best_and_worst_orderings_reach_their_limits() {
    for (&root, seed) in Side::ALL.iter().flat_map(|root| (0..20).map(move |seed| (root, seed))) {
        let rules = Rules::new().root(root).order([Order::Left, Order::Right][seed as usize % 2]);
        let read = |ordering| {
            let tree =
                Exercise::new(&[3; 5]).order(ordering).rules(&rules).seed(seed).tree().unwrap();
            tree.explain(&rules).unwrap().leaves_read().len()
        };
        assert_eq!((read(LeafOrder::Best), read(LeafOrder::Worst)), (27 + 9 - 1, 243));
    }
}

#[test]
fn a_deep_cutoff_is_there_on_request() {
    for seed in 0..50 {
        let rules = Rules::new().order([Order::Left, Order::Right][seed as usize % 2]);
        let exercise = Exercise::new(&[2; 4]).deep_cutoff(true).values(-9..=9).rules(&rules);
        let key = exercise.seed(seed).tree().unwrap().explain(&rules).unwrap();
        assert!(key.cutoffs().any(|cutoff| cutoff.is_deep() && cutoff.skipped().len() > 0));
    }
}

#[test]
fn an_exercise_with_its_key_reads_back_and_one_without_gives_nothing_away() {
    let exercise = Exercise::new(&[3; 3]).seed(3);
    let tree = exercise.tree().unwrap().to_string();
    let text = exercise.render(Format::Text, true).unwrap();
    assert!(text.contains("# Best move"));
    assert_eq!(Tree::read(&text).unwrap().to_string(), tree);

    let json: serde_json::Value =
        serde_json::from_str(&exercise.render(Format::Json, true).unwrap()).unwrap();
    assert_eq!((json["tree"].to_string(), &json["key"]["leaves_total"]), (tree, &27.into()));

    let question = exercise.render(Format::Svg, false).unwrap();
    assert!(["dasharray", "α", "Value", "best"].iter().all(|answer| !question.contains(answer)));
}

#[test]
fn an_impossible_exercise_is_refused() {
    for (exercise, words) in [
        (Exercise::new(&[2; 3]).deep_cutoff(true), "at least 4"),
        (Exercise::new(&[2; 4]).deep_cutoff(true).order(LeafOrder::Worst), "no cutoffs"),
        (Exercise::new(&[1; 4]).deep_cutoff(true), "none of 2,000"),
        (Exercise::new(&[2; 4]).order(LeafOrder::Worst).values(0..=9), "different value"),
        (Exercise::new(&[100; 100]), "20,000,000 leaves"),
        (Exercise::new(&[2, 0]), "at least 1"),
    ] {
        let message = exercise.tree().unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}
