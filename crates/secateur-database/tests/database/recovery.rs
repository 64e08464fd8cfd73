//! A build that is cut off carries on, and gives the same file.

use std::fs;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;

use secateur::Stop;
use secateur_database::{Builder, DatabaseError};

use crate::hop::Ring;
use crate::{assert_refused, scratch};

const SIZE: u64 = 40_009;

/// Builds to the end, and gives the file and the moves that it took.
fn finish(kind: usize, threads: usize, path: &Path) -> (Vec<u8>, u64) {
    let start = Ring::of(SIZE).start();
    Builder::new().threads(threads).build(&start.positions()[kind], path).unwrap();
    assert!(!path.with_extension("db.partial").exists());
    let file = fs::read(path).unwrap();
    fs::remove_file(path).unwrap();
    (file, start.ring.played.load(Relaxed))
}

/// Stops a build after so many moves, or at a stage.
fn begin(ring: Ring, kind: usize, (moves, stage): (u64, &str), path: &Path) {
    let stop = Stop::new();
    let start = Ring { stop: (stop.clone(), moves), ..ring }.start();
    let mut builder = Builder::new().stop(&stop).on_progress(|so_far| {
        if so_far.stage() == stage {
            stop.stop();
        }
    });
    assert!(matches!(builder.build(&start.positions()[kind], path), Err(DatabaseError::Stopped)));
    assert!(!path.exists());
}

#[test]
fn work_is_not_done_twice() {
    let (_folder, path) = scratch();
    for kind in 0..2 {
        let (whole, all) = finish(kind, 1, &path);
        assert!(finish(kind, 3, &path).0 == whole);
        for (moves, stage) in [(all * 4 / 5, ""), (0, "sweep 1"), (0, "sweep 3"), (0, "writing")] {
            begin(Ring::of(SIZE), kind, (moves, stage), &path);
            let (file, played) = finish(kind, 2, &path);
            let most = if moves > 0 { all * 2 / 3 } else { all / 10 };
            assert!(file == whole && played < most, "{kind} {stage}: {played} of {all}");
        }
    }
}

/// A machine that loses its power may leave any part of a file unwritten.
#[test]
fn what_a_crash_has_torn_is_done_again() {
    let ((_folder, path), mut random) = (scratch(), fastrand::Rng::with_seed(0));
    for kind in 0..2 {
        let (whole, _) = finish(kind, 1, &path);
        for (name, is_cut) in
            ["moves", "cells"].into_iter().flat_map(|name| [(name, true), (name, false)])
        {
            begin(Ring::of(SIZE), kind, (0, "sweep 3"), &path);
            let torn = path.with_extension("db.partial").join(name);
            let mut bytes = fs::read(&torn).unwrap();
            let at = random.usize(..bytes.len());
            if is_cut {
                bytes.truncate(at);
            } else {
                bytes[at] ^= 0x10;
            }
            fs::write(torn, bytes).unwrap();
            assert!(finish(kind, 1, &path).0 == whole, "{kind} {name} {at}");
        }
        begin(Ring { traps: 19, ..Ring::of(SIZE) }, kind, (0, "sweep 3"), &path);
        assert!(finish(kind, 1, &path).0 == whole);
    }
}

#[test]
fn two_builds_do_not_share_a_folder() {
    let (_folder, path) = scratch();
    let [positions, _] = Ring::of(100).start().positions();
    let second = |_: &_| assert_refused(Builder::new().build(&positions, &path), "is running");
    Builder::new().on_progress(second).build(&positions, &path).unwrap();
}
