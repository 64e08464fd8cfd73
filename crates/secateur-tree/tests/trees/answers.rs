//! Marking students' answers.

use secateur_tree::{
    Algorithm, Answer, Cut, Exercise, Fail, Marks, Order, Part, Rules, Side, Subject, Tree,
};

use crate::leaves_read;

fn check(tree: &str, answer: &Answer) -> Marks {
    answer.check(&Tree::read(tree).unwrap(), &Rules::new()).unwrap()
}

const TREE: &str = "[[[3,5],[6,9]],[[1,2],[0,-1]]]";

#[test]
fn what_is_pruned_can_be_named_in_any_way() {
    let ways: [&[&str]; 6] = [
        &["K", "G"],
        &["k", "n", "o"],
        &["9", "0", "-1"],
        &["#3", "#6", "#7"],
        &["E-K", "C->G"],
        &["/0/1/1", "/1/1"],
    ];
    for pruned in ways {
        let marks = check(TREE, &Answer::new().value(5.into()).best_move("B").pruned(pruned));
        assert!(marks.is_right() && marks.convention().is_none(), "{marks}");
    }
}

#[test]
fn the_first_mistake_is_the_earliest_in_the_search() {
    let first = |answer: Answer| check(TREE, &answer).first_mistake().unwrap().reason().to_owned();
    let wrong_at_the_end = Answer::new().value(2.into()).best_move("C");
    assert_eq!(first(wrong_at_the_end.clone()), "A is 5, not 2");
    assert_eq!(
        first(wrong_at_the_end.clone().pruned(["9", "0"])),
        "O = -1 is pruned, with all of G: C is at most 2, and MAX already has 5 at A"
    );
    assert_eq!(
        first(wrong_at_the_end.clone().pruned(["5"])),
        "I = 5 is not pruned: the search comes to it with α = 3 and β = ∞, so α ≥ β does not hold"
    );
    assert_eq!(
        first(wrong_at_the_end.clone().pruned(["9"]).value_at("E", 9.into())),
        "E is at least 6, so it returns 6, not 9"
    );
    assert_eq!(
        first(wrong_at_the_end.alpha_at("E", 6.into()).beta_at("C", 5.into())),
        "the search leaves C with β = 2, not 5"
    );
}

#[test]
fn a_move_is_right_if_it_attains_the_value() {
    assert!(check("[[3,5],[3,4]]", &Answer::new().best_move("1")).is_right());
    let marks = check("[[3,5],[3,2]]", &Answer::new().best_move("C"));
    assert!(marks.first_mistake().unwrap().reason().contains("only as a bound"), "{marks}");
}

#[test]
fn an_answer_by_another_convention_is_recognised() {
    let tree = Exercise::new(&[3; 4]).values(0..=9).seed(2).tree().unwrap();
    let usual = Rules::new();
    for rules in [
        usual.cut(Cut::Gt),
        usual.algorithm(Algorithm::Shallow),
        usual.order(Order::Right),
        usual.root(Side::Min).cut(Cut::Gt),
    ] {
        let read = leaves_read(&tree.explain(&rules).unwrap());
        let pruned =
            (0..tree.leaves()).filter(|leaf| !read.contains(leaf)).map(|leaf| format!("#{leaf}"));
        let marks = Answer::new().pruned(pruned).check(&tree, &usual).unwrap();
        assert_eq!((marks.is_right(), marks.convention()), (false, Some(&rules)));
    }
    let clamped = check("[[3,5],[2,9]]", &Answer::new().value_at("C", 3.into()));
    assert_eq!(clamped.convention(), Some(&usual.fail(Fail::Hard)));
    assert_eq!(check("[[3,5],[2,9]]", &Answer::new().value(9.into())).convention(), None);
}

#[test]
fn what_is_unclear_costs_only_its_own_part() {
    let known = Answer::new().value_at("B", 3.into());
    for (answer, words) in [
        (known.clone().pruned(["3"]), "the leaves D and F are all 3"),
        (known.clone().pruned(["Z"]), "no node is `Z`"),
        (known.clone().pruned(["B-G"]), "no node is `B-G`"),
        (known.clone().best_move("2"), "which has B and C"),
        (known.clone().alpha_at("Z", 3.into()), "no node is `Z`"),
        (known.clone().written(Part::Value, ""), "blank"),
        (known.clone().written(Part::Value, "three"), "not `three`"),
    ] {
        let marks = check("[[3,5],[3,9]]", &answer);
        assert_eq!(marks.findings().iter().filter(|finding| finding.is_right()).count(), 1);
        assert!(marks.first_mistake().unwrap().reason().contains(words), "{marks}");
    }
    let empty = Answer::new().check(&Tree::read(TREE).unwrap(), &Rules::new());
    assert!(empty.unwrap_err().reason().contains("empty"));
}

#[test]
fn answers_are_read_as_students_write_them() {
    let payoffs = r#"[{"value": [1, 2, 6]}, {"value": [4, 2, 3]}]"#;
    for (tree, node, part, right, wrong) in [
        (TREE, "E", Part::Value, "≥ 6", "<= 6"),
        (TREE, "C", Part::Value, "at most 2,0", "2.5"),
        (TREE, "G", Part::Value, "-", "0"),
        (TREE, "B", Part::Alpha, "-inf", "inf"),
        (TREE, "/", Part::Pruned, "O;N;K", "O;N"),
        (TREE, "/", Part::Pruned, "K and G", "-"),
        ("[3,5]", "/", Part::Pruned, "-", "C"),
        (TREE, "/", Part::BestMove, "A-B", "right"),
        ("[0.121, 0.123]", "/", Part::Value, "0.123", "0.12"),
        ("chance(1, 2, 2)", "/", Part::Value, "5/3", "1.7"),
        ("chance(1, 2, 2)", "/", Part::Value, "1.67", "1.66"),
        ("[chance(1, 4), chance(0, 6)]", "/", Part::BestMove, "C", "B"),
        (payoffs, "/", Part::Value, "(4, 2, 3)", "4"),
    ] {
        for (text, is_right) in [(right, true), (wrong, false)] {
            let marks = check(tree, &Answer::new().written_at(node, part, text));
            assert_eq!(marks.is_right(), is_right, "{text}: {marks}");
        }
    }
    assert!(check(TREE, &Answer::new().written(Part::Value, "A=5")).is_right());
    assert!(!check(TREE, &Answer::new().written(Part::Value, "B=5")).is_right());
}

#[test]
fn another_search_of_the_same_kind_is_a_convention() {
    let rules = Rules::new();
    let negamax = check("[[3,5],[2,9]]", &Answer::new().value_at("B", (-3).into()));
    assert_eq!(negamax.convention(), Some(&rules.negamax(true)));
    let star1 = check("[chance(4, 8), chance(0.75: 1, 0.25: 9)]", &Answer::new().pruned(["G"]));
    assert_eq!(star1.convention(), Some(&rules.algorithm(Algorithm::Star1)));
}
