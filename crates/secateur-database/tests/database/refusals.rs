//! Builds that cannot succeed.

use std::fs;
use std::sync::atomic::Ordering::Relaxed;

use secateur::Properties;
use secateur_database::{Builder, Positions};

use crate::hop::Ring;
use crate::{assert_refused, scratch};

#[test]
fn what_cannot_fit_is_refused_early_with_its_size() {
    let (folder, path) = scratch();
    let start = Ring::of((1 << 30) + 3).start();
    let [reachable, numbered] = start.positions();
    let mut builder = Builder::new().memory_mib(64);
    assert_refused(builder.build(&numbered, &path), "need 2,049 MiB of memory, but only 64 MiB");
    assert_refused(builder.build(&reachable, &path), "need at least");
    // There would have been room for four million positions.
    assert!(start.ring.played.load(Relaxed) < 1_000_000);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_game_at_fault_is_told_its_fault() {
    let (_folder, path) = scratch();
    let build = |positions: &_| Builder::new().build(positions, &path);
    for positions in (Ring { dead_end: Some(500), ..Ring::of(1_009) }).start().positions() {
        assert_refused(build(&positions), "no outcome");
    }
    let some = Positions::numbered(&Ring::of(1_009).start(), "900").unwrap();
    assert_refused(build(&some), "has no number");
    let properties = Properties::new().never_repeats();
    let [_, numbered] = Ring { properties, ..Ring::of(1_009) }.start().positions();
    assert_refused(build(&numbered), "never_repeats");
    assert!(!path.exists());
}

#[test]
fn no_other_file_is_lost() {
    let (_folder, path) = scratch();
    let [positions, _] = Ring::of(100).start().positions();
    fs::write(&path, "my thesis").unwrap();
    assert_refused(Builder::new().build(&positions, &path), "is no database");
    let inside = path.with_extension("db.partial").join("notes");
    fs::create_dir(inside.parent().unwrap()).unwrap();
    fs::rename(&path, &inside).unwrap();
    assert_refused(Builder::new().build(&positions, &path), "it is taken");
    assert_eq!(fs::read(inside).unwrap(), b"my thesis");
}
