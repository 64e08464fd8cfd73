//! Holds each published library to a snapshot of its public API.
//!
//! A release may add lines to a snapshot, but not change or remove one. To write them again:
//!
//! ```sh
//! UPDATE_SNAPSHOTS=1 cargo test -p secateur-manual --test api
//! ```
//!
//! It reads the sources, so it depends on no compiler's version. What it cannot see, such as
//! `Send` and the methods that a macro writes, is held by the programs in `tests/compat`.

mod describe;
mod sources;

use std::collections::BTreeSet;
use std::path::Path;
use std::{env, fs};

use sources::Crate;

const CRATES: [&str; 9] = [
    "secateur",
    "secateur-arena",
    "secateur-database",
    "secateur-games",
    "secateur-learn",
    "secateur-page",
    "secateur-shell",
    "secateur-strategy",
    "secateur-tree",
];

#[test]
fn the_public_api_is_the_one_recorded() {
    let (here, mut changes) = (Path::new(env!("CARGO_MANIFEST_DIR")), Vec::new());
    for name in CRATES {
        let now = describe::api(&Crate::read(&here.join("..").join(name).join("src")));
        let snapshot = here.join(format!("tests/api/{name}.txt"));
        if env::var_os("UPDATE_SNAPSHOTS").is_some() {
            fs::write(&snapshot, Vec::from_iter(now.clone()).join("\n") + "\n").unwrap();
        }
        let recorded: BTreeSet<_> =
            fs::read_to_string(snapshot).unwrap().lines().map(String::from).collect();
        changes.extend(recorded.difference(&now).map(|line| format!("GONE from {name}: {line}")));
        changes.extend(now.difference(&recorded).map(|line| format!("new in {name}: {line}")));
    }
    assert!(changes.is_empty(), "{}\nUPDATE_SNAPSHOTS=1 records this", changes.join("\n"));
}
