//! What a UCI program says while it thinks.

use secateur::{Score, Value};

/// The score in an `info` line and its depth, unless the line is about a move other than the best.
pub fn reported(line: &str) -> Option<(Value, Option<u32>)> {
    let words: Vec<_> = line.split_whitespace().take_while(|word| *word != "string").collect();
    let after = |keyword| words.iter().position(|word| *word == keyword).map(|at| &words[at + 1..]);
    if words.first() != Some(&"info")
        || after("multipv").is_some_and(|rest| !rest.starts_with(&["1"]))
    {
        return None;
    }
    let [unit, number, ..] = after("score")? else { return None };
    let number: i16 = number.parse().ok()?;
    let plies = 2 * u32::from(number.unsigned_abs());
    let value = match *unit {
        "cp" => Value::estimated(number.into()),
        "mate" if number > 0 => Value::decided(Score::win_in(plies - 1), 0),
        "mate" => Value::decided(Score::loss_in(plies), 0),
        _ => return None,
    };
    Some((value, after("depth").and_then(|rest| rest.first()?.parse().ok())))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_best_lines_score_is_read() {
        for (line, expected) in [
            ("info depth 9 multipv 1 score cp -31 lowerbound pv e2e4", Some("-31")),
            ("info score mate 2", Some("win in 3 plies")),
            ("info score mate -2", Some("loss in 4 plies")),
            ("info multipv 2 score cp 5", None),
            ("info string score cp 5", None),
            ("info score cp", None),
        ] {
            let value = super::reported(line).map(|(value, _)| value.to_string());
            assert_eq!(value.as_deref(), expected, "{line}");
        }
    }
}
