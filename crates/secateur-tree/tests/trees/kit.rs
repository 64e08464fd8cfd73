//! The lecturer's kit: slides, sheets of variants, and marks for a class.

use std::collections::HashSet;

use secateur_tree::{Algorithm, Cut, Exercise, Format, Rules, Side, Subject, Tree, Variants};
use serde_json::{Value, json};

use crate::explain;

const VARIANTS: &str = "# Variant 1\n[[3,5],[3,9]]\n# Variant 2: --root min\n[[3,5],[6,1]]\n";

fn rows(variants: &str, answers: &str) -> Vec<Value> {
    let marks = Variants::read(variants).unwrap().mark(answers, &Rules::new()).unwrap();
    let lines = marks.render(Format::Json).unwrap();
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn totals(variants: &str, answers: &str) -> Vec<Value> {
    rows(variants, answers).iter().map(|row| row["total"].clone()).collect()
}

#[test]
fn a_slide_shows_only_the_steps_so_far_and_its_nodes_stay_put() {
    let found = explain("[5,[[3,[4,9]]]]", Rules::new());
    let count = found.steps().unwrap().len();
    let slide = |step, format| found.render_step(step, format).unwrap();
    let outlines = |svg: String| {
        let bodies = svg.split("<g data-node").skip(1).map(|node| node.lines().nth(1).unwrap());
        let places = bodies.map(|body| body.split(" fill=").next().unwrap().to_owned());
        places.chain(svg.lines().next().map(str::to_owned)).collect::<Vec<_>>()
    };
    for step in 0..=count {
        assert_eq!(outlines(slide(step, Format::Svg)), outlines(slide(0, Format::Svg)), "{step}");
    }
    let cutoff = found.steps().unwrap().position(|step| step.note().contains("already")).unwrap();
    for format in [Format::Text, Format::Svg, Format::Dot, Format::Tikz] {
        assert!(!slide(cutoff, format).contains("cutoff 1"), "{format}");
        assert!(slide(cutoff + 1, format).contains("cutoff 1"), "{format}");
    }
    assert!(found.render_step(count + 1, Format::Svg).is_err());
    assert!(found.render_step(1, Format::Csv).is_err());
}

#[test]
fn a_label_commands_nothing_in_latex() {
    let tree =
        json!({"name": "\\input{x} 5% $&_", "children": [{"name": "#^~ é中", "value": 3}, 5]});
    let tikz = explain(&tree.to_string(), Rules::new()).render(Format::Tikz).unwrap();
    assert!(!tikz.contains("\\input") && !tikz.contains(['%', '&', '_', '#', '^', '~', '中']));
    assert!(tikz.contains('é') && tikz.ends_with("\\end{document}\n"));
    assert_eq!(tikz.matches('{').count(), tikz.matches('}').count());
    // pdflatex fails on bold type that has no group of its own.
    assert_eq!(tikz.matches("{{\\bfseries").count(), tikz.matches("\\bfseries").count());
}

#[test]
fn variants_differ_prune_alike_and_their_key_gets_full_marks() {
    let gt = Rules::new().cut(Cut::Gt);
    let (bounded, negamax) =
        (Rules::new().bounds(0.into(), 9.into()), Rules::new().root(Side::Min).negamax(true));
    for (exercise, rules, pruned) in [
        (Exercise::new(&[2; 3]), Rules::new(), 2),
        (Exercise::new(&[3; 3]).values(0..=9).rules(&gt), gt, 12),
        (Exercise::new(&[2; 3]).chance(true), Rules::new().algorithm(Algorithm::Star1), 2),
        (Exercise::new(&[3; 2]).chance(true).rules(&bounded), bounded, 1),
        (Exercise::new(&[3; 2]).rules(&negamax), negamax, 1),
        (Exercise::new(&[3; 2]).players(3), Rules::new().algorithm(Algorithm::Shallow), 2),
    ] {
        let variants = exercise.pruned(pruned).seed(1).variants(40).unwrap();
        assert_eq!(variants.trees().map(Tree::to_string).collect::<HashSet<_>>().len(), 40);
        for tree in variants.trees() {
            assert_eq!(tree.explain(&rules).unwrap().leaves_read().len(), tree.leaves() - pruned);
        }
        let key = variants.render(Format::Csv, true).unwrap();
        for (format, with_key) in
            [(Format::Text, false), (Format::Text, true), (Format::Json, false)]
        {
            let again = Variants::read(&variants.render(format, with_key).unwrap()).unwrap();
            let marks = again.mark(&key, &Rules::new()).unwrap();
            assert!(marks.points().eq([Some(3); 40]) && marks.notes().is_empty(), "{marks}");
        }
    }
}

#[test]
fn a_sheet_has_blanks_and_its_key_has_answers() {
    let exercise = Exercise::new(&[2; 3]).seed(5);
    let variants = exercise.variants(3).unwrap();
    assert_eq!(variants.trees().next().unwrap().to_string(), exercise.tree().unwrap().to_string());
    let [sheet, key] = [false, true].map(|key| variants.render(Format::Tikz, key).unwrap());
    assert_eq!([&sheet, &key].map(|text| text.matches("\\begin{tikzpicture}").count()), [3, 3]);
    assert!(
        sheet.contains("Variant 3") && sheet.contains("Pruned") && !sheet.contains("leaves read")
    );
    assert!(key.contains("Variant 3: Value"));

    let too_few = Exercise::new(&[2]).values(0..=1).variants(5).unwrap_err();
    assert!(too_few.reason().contains("only 4"));
    assert!(
        Exercise::new(&[2; 2]).pruned(2).tree().unwrap_err().reason().contains("2 leaves pruned")
    );
}

#[test]
fn each_part_has_its_point_and_a_bad_cell_costs_only_that() {
    let answers = "name,variant,value,best move,pruned,C
        Ada,1,3,B,G,≤ 3
        Bo,1,A=3,left,none,3
        Cy,2,5,,???,6
        Di,v02,5,B,9,6
        Ed,7,3,B,G,3
        Flo,1";
    let rows = rows(VARIANTS, answers);
    let column = |field: &str| rows.iter().map(|row| row[field].clone()).collect::<Value>();
    assert_eq!(column("total"), json!([4, 3, 2, 3, null, 0]));
    assert_eq!(rows[2]["points"], json!({"value": 1, "best move": 0, "pruned": 0, "C": 1}));
    assert_eq!((&rows[1]["student"], &rows[1]["convention"]["cut"]), (&json!("Bo"), &json!("gt")));
    for (row, words) in
        rows[1..].iter().zip(["G = 9 is pruned", "`???`", "`9`", "no variant `7`", "blank"])
    {
        assert!(row["first_mistake"].as_str().unwrap().contains(words), "{row}");
    }
}

#[test]
fn a_sheet_is_read_however_it_was_saved() {
    for answers in [
        "name,variant,value,pruned\nAda,1,3,G\nBo,2,4,G",
        "\u{feff}Name;Variant;Root value;Pruned leaves\r\nAda;1,0;3,0;C-G\r\n;;;\r\nBo;2;4;1\r\n",
        "sep=;\nname;variant;value;pruned\rAda;1;3;G\rBo;2;4;G",
        "variant\tpruned\tvalue\tname\n1\tG\t3\tAda\n2\tG\t4\tBo",
        "Minimax value,,,\n\nname,variant,value,pruned,\n Ada , 1 , 3 , G ,\nname,variant,value,pruned,\nBo,2,4,G,",
        "Timestamp,Which variant?,What is the root's value?,\"Which leaves, if any, are pruned?\"\nx,1,3,9\ny,2,4,1",
    ] {
        assert_eq!(totals(VARIANTS, answers), [2, 1], "{answers}");
    }
    let tree = "[[3,5],[2,[8,9]]]";
    assert_eq!(totals(tree, "Root value,\nname,value\nAda,3"), [1]);
    assert_eq!(totals(tree, "name,B,G\nAda,3,pruned\nBo,3,\nCy,,"), [2, 2, 0]);
    assert_eq!(totals(tree, "name,pruned\nAda,H,I\nBo,\"H; I\"\nCy,H"), [1, 1, 0]);
    assert_eq!(totals(tree, "name,values,beta at C\nAda,\"B=3, C≤2\",2\nBo,B=3,3"), [2, 0]);
    assert_eq!(rows(tree, "\nname,value\n\n\nAda,3")[0]["line"], 5);
}

#[test]
fn what_is_not_marked_is_said() {
    let variants = Variants::read(&format!("[1,2]\n{VARIANTS}")).unwrap();
    let marks = variants.mark("name,variant,value,Q2\nAda,1,3,G\nBo,,3,G", &Rules::new()).unwrap();
    assert_eq!(marks.notes().len(), 3);
    for (note, words) in marks.notes().iter().zip(["line 1 is in no variant", "`Q2`", "line 3"]) {
        assert!(note.contains(words), "{note}");
    }
    for (answers, words) in [
        ("Ada,1,3,B", "no row has the headings"),
        ("name,value\nAda,3", "a column `variant`"),
        ("variant,value,root value\n1,3,3", "ask for the same"),
        ("variant,value\n1,\"3\n2,5", "line 2: a quote is never closed"),
        ("PK\u{3}\u{4}", "save the sheet as CSV"),
        (&format!("variant,value\n{}", "1,3\n".repeat(80_000)), "limit of 500,000"),
    ] {
        let reason = variants.mark(answers, &Rules::new()).unwrap_err().reason();
        assert!(reason.contains(words), "{reason}");
    }
}

#[test]
fn cells_stay_text() {
    let answers = "name,id,value\n=SUM(A1),007,3\n\"<b>|\u{1b}[2J\n\",@x,=1+2";
    let marks = Variants::from(Tree::read("[3]").unwrap()).mark(answers, &Rules::new()).unwrap();
    let csv = marks.render(Format::Csv).unwrap();
    assert!(csv.contains("\n'=SUM(A1),007,1,1,") && csv.contains(",'@x,0,0,"), "{csv}");
    assert!(marks.render(Format::Markdown).unwrap().contains("&lt;b>\\|"));
    assert!(!csv.contains('\u{1b}') && !marks.to_string().contains('\u{1b}'));
}
