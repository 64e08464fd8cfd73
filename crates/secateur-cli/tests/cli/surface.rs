//! A snapshot of what scripts can rely on: commands, options, JSON fields and UCI options.
//! `UPDATE_SNAPSHOTS=1` rewrites it. Lines may be added, and none changed or removed.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::run::{commands, run, run_with_input};

const SNAPSHOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/surface.txt");

/// Between them, these give every field. `FILE` is a scratch file, and the input is one position.
const JSON_RUNS: [&str; 17] = [
    "solve tictactoe --file - --best-line --all-moves",
    "database kalah:2,1 --out FILE",
    "verify FILE",
    "solve tictactoe 12 --strategy FILE",
    "verify FILE",
    "learn tictactoe --games 10 --out FILE --replace",
    "search tictactoe --file - --lines 2 --depth 2",
    "review tictactoe --file -",
    "perft tictactoe 1 --divide",
    "check tictactoe --positions 10",
    "match tictactoe random random --games 2 --sprt 0,10",
    "explain [[3,5],[2,9]]",
    "explain [[3,5],[3,9]] --answer-pruned none",
    "generate --seed 1",
    "generate --seed 1 --key",
    "compare [[3,5],[2,9]]",
    "compare --game tictactoe --depth 2",
];

/// Each argument in a command's help, with its default and its choices.
fn arguments(command: &str) -> Vec<String> {
    let help = run(&[command, "--help"]).ok();
    let mut entries: Vec<String> = Vec::new();
    for line in help.lines().take_while(|line| !matches!(*line, "Examples:" | "Players:")) {
        let text = line.trim_start();
        match (line.len() - text.len(), entries.last_mut()) {
            (1..=6, _) if text.starts_with(['-', '<', '[']) => entries.push(format!("{text} ")),
            (1.., Some(entry)) => entry.extend([" ", text]),
            _ => {}
        }
    }
    let summary = |entry: &String| {
        let (name, about) = entry.split_once("  ").unwrap_or((entry, ""));
        let about = about.split_whitespace().collect::<Vec<_>>().join(" ");
        let notes = about.split('[').skip(1).filter_map(|rest| Some(rest.split_once(']')?.0));
        // A default that is described, and not given, may be reworded.
        let notes = notes.filter(|note| match note.strip_prefix("default: ") {
            Some(default) => !default.contains(' '),
            None => note.starts_with("possible values"),
        });
        notes.fold(format!("{command} {name}"), |line, note| format!("{line} [{note}]"))
    };
    entries.iter().filter(|entry| !entry.starts_with("-h,")).map(summary).collect()
}

fn add_fields(path: &str, value: &Value, fields: &mut BTreeSet<String>) {
    match value {
        Value::Object(object) => {
            for (name, value) in object {
                let path = format!("{path}.{name}");
                add_fields(&path, value, fields);
                fields.insert(path);
            }
        }
        Value::Array(items) => {
            for item in items {
                add_fields(&format!("{path}[]"), item, fields);
            }
        }
        _ => {}
    }
}

fn fields() -> BTreeSet<String> {
    let (folder, mut fields) = (tempfile::tempdir().unwrap(), BTreeSet::new());
    let [file, log] = ["file", "log"].map(|name| folder.path().join(name).display().to_string());
    for line in JSON_RUNS {
        let words = line.split(' ').map(|word| if word == "FILE" { &file } else { word });
        let args: Vec<_> = words.chain(["--json"]).collect();
        let answer = &run_with_input(&args, "5\n").json()[0];
        add_fields(&format!("{} --json ", args[0]), answer, &mut fields);
    }
    run(&["match", "tictactoe", "random", "random", "--games=2", "--log", &log]).ok();
    for game in fs::read_to_string(log).unwrap().lines() {
        add_fields("match --log ", &serde_json::from_str(game).unwrap(), &mut fields);
    }
    fields
}

#[test]
fn the_surface_is_as_in_its_snapshot() {
    let mut lines: Vec<_> = commands().iter().flat_map(|command| arguments(command)).collect();
    let uci = run_with_input(&["uci"], "uci\n").ok();
    lines.extend(
        uci.lines().filter(|line| line.starts_with("option")).map(|line| format!("uci {line}")),
    );
    lines.extend(fields());
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        fs::write(SNAPSHOT, lines.join("\n") + "\n").unwrap();
    }
    let snapshot = fs::read_to_string(SNAPSHOT).unwrap();
    let (then, now): (BTreeSet<_>, BTreeSet<_>) =
        (snapshot.lines().collect(), lines.iter().map(String::as_str).collect());
    let (gone, new) = (&then - &now, &now - &then);
    assert!(gone.is_empty(), "these are promised to users, and are gone: {gone:#?}");
    assert!(new.is_empty(), "to promise these for good, set UPDATE_SNAPSHOTS=1: {new:#?}");
}
