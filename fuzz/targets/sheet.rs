//! Variants, then a line `---`, then a spreadsheet of answers.

#![no_main]

use libfuzzer_sys::fuzz_target;
use secateur_tree::{Format, Rules, Variants};
use serde_json::Value;

fuzz_target!(|text: &str| {
    let (variants, answers) = text.split_once("\n---\n").unwrap_or(("[[3,5],[2,9]]", text));
    let Ok(variants) = Variants::read(variants) else { return };
    if variants.trees().any(|tree| tree.nodes() > 20) {
        return;
    }
    let mark = |answers: &str| variants.mark(answers, &Rules::new());
    let Ok(marks) = mark(answers) else { return };

    let json = marks.render(Format::Json).unwrap();
    for (line, total) in json.lines().zip(marks.points()) {
        let row: Value = serde_json::from_str(line).unwrap();
        let points =
            row["points"].as_object().map(|points| points.values().flat_map(Value::as_u64).sum());
        assert_eq!(points, total.map(u64::from));
    }
    for format in [Format::Text, Format::Markdown, Format::Csv] {
        assert!(!marks.render(format).unwrap().contains(|c: char| c.is_control() && c != '\n'));
    }
    assert!(marks.render(Format::Csv).unwrap().lines().all(|line| !line.starts_with(['=', '@'])));
    if !answers.contains('\r') {
        let from_windows = mark(&answers.replace('\n', "\r\n")).unwrap();
        assert_eq!(from_windows.render(Format::Json).unwrap(), json);
    }
});
