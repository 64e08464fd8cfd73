//! Building, reading and verifying. The oracle of the crate `secateur` holds databases of random
//! games against its own analysis, and the searches that consult them too.

mod files;
mod hop;
mod known;
mod recovery;
mod refusals;

use std::path::PathBuf;

/// A path in a folder that goes with it.
fn scratch() -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("test.db");
    (folder, path)
}

#[track_caller]
fn assert_refused<T>(result: Result<T, secateur_database::DatabaseError>, words: &str) {
    let message = result.err().expect("it is refused").to_string();
    assert!(message.contains(words), "`{words}` in `{message}`");
}
