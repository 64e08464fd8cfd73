//! Pictures and tables, read back by other people's parsers.

use fastrand::Rng;
use roxmltree::{Document, Node};
use secateur_tree::{Exercise, Explanation, Format, Rules, Subject, TreeBuilder};

use crate::explain;
use crate::oracle::random_tree;

const HOSTILE: [&str; 6] = [
    "<script>&amp;",
    "\"];x[\\N",
    "=1+cmd|' /C'!A0",
    "a|b*[c](d)`",
    "\u{1b}[31m\u{202e}\n",
    "-2+3",
];

fn hostile() -> Explanation {
    let mut builder = TreeBuilder::new();
    builder.open(None).unwrap();
    for (label, value) in HOSTILE.into_iter().zip([5, 1, 2, 3, 4, -5]) {
        builder.label(label).unwrap().open(None).unwrap();
        builder.leaf(value.into()).unwrap();
        builder.close().unwrap();
    }
    builder.close().unwrap();
    builder.finish().unwrap().explain(&Rules::new()).unwrap()
}

#[test]
fn labels_stay_text() {
    let found = hostile();
    for &format in Format::ALL {
        assert!(!found.render(format).unwrap().contains(['\u{1b}', '\u{202e}']), "{format}");
    }

    let svg = found.render(Format::Svg).unwrap();
    let svg = Document::parse(&svg).unwrap();
    for label in &HOSTILE[..4] {
        assert!(svg.descendants().any(|node| node.text() == Some(label)), "{label}");
    }

    let dot = found.render(Format::Dot).unwrap();
    assert!(
        dot.contains(r#"label="&quot;];x[\\N = 1"#) && dot.contains("&lt;script&gt;&amp;amp;"),
        "{dot}"
    );

    let markdown = found.render(Format::Markdown).unwrap();
    assert!(
        markdown.contains(r"| a\|b\*\[c\](d)\` |") && !markdown.contains("<script"),
        "{markdown}"
    );
}

#[test]
fn a_label_does_not_become_a_link() {
    let found = explain("['www.example.org ftp://example.org', 3, 5]", Rules::new());
    let markdown = found.render(Format::Markdown).unwrap();
    assert!(markdown.contains(r"| www\.example.org ftp:\//example.org |"), "{markdown}");
}

#[test]
fn a_spreadsheet_finds_no_formula() {
    let csv = hostile().render(Format::Csv).unwrap();
    let rows: Vec<csv::StringRecord> =
        csv::Reader::from_reader(csv.as_bytes()).records().map(Result::unwrap).collect();
    assert!(rows.iter().any(|row| &row[1] == HOSTILE[1]) && rows.iter().any(|row| &row[4] == "-5"));
    for cell in rows.iter().flatten() {
        assert!(!cell.starts_with(['=', '+', '-', '@']) || cell == "-5", "{cell}");
    }
}

/// The left, top, right and bottom of a shape, or of a text in a font of average width.
fn bounds(node: Node<'_, '_>) -> Option<[f64; 4]> {
    let number = |name| node.attribute(name).unwrap().parse::<f64>().unwrap();
    match node.tag_name().name() {
        "rect" => Some([
            number("x"),
            number("y"),
            number("x") + number("width"),
            number("y") + number("height"),
        ]),
        "polygon" => {
            let numbers: Vec<f64> =
                node.attribute("points")?.split([' ', ',']).map(|n| n.parse().unwrap()).collect();
            let boxes = numbers.chunks(2).map(|point| [point[0], point[1], point[0], point[1]]);
            boxes.reduce(union)
        }
        "text" => {
            let (size, y) = (number("font-size"), number("y"));
            let width = 0.6 * size * node.text()?.chars().count() as f64;
            let share = ["start", "middle", "end"]
                .iter()
                .position(|&anchor| node.attribute("text-anchor") == Some(anchor))?;
            let left = number("x") - width * share as f64 / 2.0;
            Some([left, y - 0.8 * size, left + width, y + 0.2 * size])
        }
        _ => None,
    }
}

fn union(a: [f64; 4], b: [f64; 4]) -> [f64; 4] {
    [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]
}

#[test]
fn nodes_never_overlap_or_leave_the_page() {
    let mut rng = Rng::with_seed(8);
    let random = (0..200).map(|_| explain(&random_tree(&mut rng, 5).to_string(), Rules::new()));
    for found in random.chain([hostile()]) {
        let svg = found.render(Format::Svg).unwrap();
        let svg = Document::parse(&svg).unwrap();
        let page = |name| svg.root_element().attribute(name).unwrap().parse::<f64>().unwrap();
        let groups = svg.descendants().filter(|node| node.has_attribute("data-node"));
        let boxes: Vec<[f64; 4]> = groups
            .map(|group| group.children().filter_map(bounds).reduce(union).unwrap())
            .collect();
        assert!(boxes.len() >= found.best_line().len());
        for (place, a) in boxes.iter().enumerate() {
            assert!(a[0] > 0.0 && a[1] > 0.0 && a[2] < page("width") && a[3] < page("height"));
            assert!(
                boxes[..place]
                    .iter()
                    .all(|b| a[2] <= b[0] || b[2] <= a[0] || a[3] <= b[1] || b[3] <= a[1])
            );
        }
    }
}

#[test]
fn a_deep_cutoff_is_tied_to_its_ancestor() {
    let (deep, shallow) =
        (explain("[5,[[3,[4,9]]]]", Rules::new()), explain("[5,[[3,[2,9]]]]", Rules::new()));
    for (format, tie) in
        [(Format::Svg, "cause of a deep cutoff"), (Format::Dot, "n5 -> n0 [constraint=false")]
    {
        assert!(deep.render(format).unwrap().contains(tie));
        assert!(!shallow.render(format).unwrap().contains(tie));
    }
}

#[test]
fn a_large_tree_is_folded_with_a_note() {
    for (shape, is_folded) in
        [(&[3; 4][..], false), (&[10; 5], true), (&[50_000], true), (&[1; 100], true)]
    {
        let found = Exercise::new(shape).tree().unwrap().explain(&Rules::new()).unwrap();
        for format in [Format::Text, Format::Svg, Format::Dot] {
            let picture = found.render(format).unwrap();
            assert_eq!(picture.contains("too large to draw"), is_folded, "{shape:?}");
            assert!(picture.len() < 100_000, "{shape:?}");
        }
    }
}
