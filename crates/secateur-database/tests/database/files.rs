//! Files that are damaged, foreign or false.

use std::fs;
use std::path::Path;

use secateur::Properties;
use secateur_database::internal::FORMAT;
use secateur_database::{Builder, Database, DatabaseError, Positions};
use secateur_games::TicTacToe;

use crate::hop::Ring;
use crate::{assert_refused, scratch};

/// Changes a file's header or its entries, and repairs its checksum.
fn forge(whole: &[u8], path: &Path, change: impl FnOnce(&mut String, &mut Vec<u8>)) {
    let (header, body) = FORMAT.unseal(whole).unwrap();
    let (mut header, mut body) = (String::from_utf8(header.to_vec()).unwrap(), body.to_vec());
    change(&mut header, &mut body);
    fs::write(path, FORMAT.seal(&header, &body)).unwrap();
}

#[test]
fn a_file_that_is_cut_short_or_has_a_bit_flipped_is_refused() {
    let (_folder, path) = scratch();
    for positions in Ring::of(29).start().positions() {
        Builder::new().build(&positions, &path).unwrap();
        let whole = fs::read(&path).unwrap();
        for at in 0..whole.len() {
            let mut flipped = whole.clone();
            flipped[at] ^= 1 << (at % 8);
            for bytes in [&whole[..at], &flipped] {
                fs::write(&path, bytes).unwrap();
                let opened = Database::open(&path, &positions);
                assert!(matches!(opened, Err(DatabaseError::Format { .. })), "{at}: {opened:?}");
            }
        }
        forge(&whole, &path, |header, _| {
            *header = header.replace(r#""kind":""#, r#""kind":"\u001b"#);
        });
        assert_refused(Database::open(&path, &positions), "unknown variant ` ");
        forge(&whole, &path, |_, body| body.push(0));
        assert_refused(Database::open(&path, &positions), "does not describe its entries");
        fs::write(&path, [b"secateur-database 2", &whole[19..]].concat()).unwrap();
        assert_refused(Database::open(&path, &positions), "release");
    }
}

#[test]
fn a_file_serves_its_own_game_and_rules_alone() {
    let ((folder, path), ring) = (scratch(), || Ring::of(500));
    let others = || {
        let properties = Properties::new().variant(1);
        [Ring::of(501), Ring { traps: 19, ..ring() }, Ring { properties, ..ring() }]
    };
    for (kind, positions) in ring().start().positions().into_iter().enumerate() {
        Builder::new().build(&positions.clone().named("hop"), &path).unwrap();
        assert_eq!(Database::open(&path, &positions).unwrap().game(), "hop");
        assert_refused(Database::open(&path, &positions.named("skip")), "not for skip");
        for other in others() {
            let other = other.start().positions()[kind].clone().named("hop");
            assert_refused(Database::open(&path, &other), "other rules");
        }
        assert_refused(Database::open(&path, &ring().start().positions()[1 - kind]), "is for hop");
        let noughts = Positions::reachable(&TicTacToe::new());
        assert_refused(Database::open(&path, &noughts), "not for TicTacToe");
        assert_refused(Database::open(folder.path(), &noughts), "ordinary file");
    }
}

#[test]
fn verifying_finds_any_entry_that_is_false() {
    let (_folder, path) = scratch();
    // The size of an entry, and where its worth is.
    for (positions, (size, worth)) in
        Ring::of(101).start().positions().iter().zip([(12, 8), (2, 0)])
    {
        let entries = Builder::new().build(positions, &path).unwrap().tally().positions() as usize;
        let whole = fs::read(&path).unwrap();
        let is_flawed = || {
            let verified = Builder::new().verify(&Database::open(&path, positions).unwrap());
            matches!(verified, Err(DatabaseError::Flaw { .. }))
        };
        assert!(!is_flawed());
        for entry in 0..entries {
            // Its distance or its result.
            forge(&whole, &path, |_, body| body[entry * size + worth + entry % 2] ^= 0x42);
            assert!(is_flawed(), "{entry}");
        }
        forge(&whole, &path, |header, _| *header = header.replace("\"won\":", "\"won\":1"));
        assert!(is_flawed());
    }
}

/// The files are never written again: they hold the format, the hashes and the checksum of the rules.
#[test]
fn databases_of_format_1_still_know_their_game() {
    let (start, (_folder, path)) = (Ring::of(29).start(), scratch());
    for (kind, positions) in ["reachable", "numbered"].iter().zip(start.positions()) {
        let stored = Database::open(format!("tests/database/{kind}-v1.db"), &positions).unwrap();
        Builder::new().verify(&stored).unwrap();
        let built = Builder::new().build(&positions, &path).unwrap();
        assert_eq!((stored.tally(), stored.score(&start)), (built.tally(), built.score(&start)));
    }
}
