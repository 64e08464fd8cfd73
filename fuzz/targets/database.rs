//! A database's file, as it is and with its checksum repaired. For that, the input's first line
//! replaces the header of a true file unless it is empty, and the rest is changes to its entries.

#![no_main]

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use secateur::engine::{Engine, Search};
use secateur::solver::{Request, Solver};
use secateur::{Game, after_move, legal_moves};
use secateur_database::internal::FORMAT;
use secateur_database::{Book, Builder, Database, Positions};
use secateur_games::Kalah;
use tempfile::TempDir;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());
static ORIGINALS: LazyLock<[Original; 3]> = LazyLock::new(|| [0, 1, 2].map(Original::new));

/// A true file of each kind.
struct Original {
    positions: Positions<Kalah>,
    database: Database<Kalah>,
    bytes: Vec<u8>,
}

fn start() -> Kalah {
    Kalah::new(2, 2).unwrap()
}

impl Original {
    fn new(kind: usize) -> Self {
        let path = FOLDER.path().join(kind.to_string());
        let positions = match kind {
            0 => Positions::numbered(&start(), "").unwrap(),
            _ => Positions::reachable(&start()),
        };
        let database = if kind == 2 {
            let (mut book, mut solver) = (Book::new(&positions).unwrap(), Solver::new());
            solver.solve(&start()).unwrap();
            book.add(&solver, &start()).unwrap();
            book.save(&path)
        } else {
            Builder::new().build(&positions, &path)
        };
        Self { positions, database: database.unwrap(), bytes: fs::read(path).unwrap() }
    }

    fn changed(&self, input: &[u8]) -> Option<Vec<u8>> {
        let (header, body) = FORMAT.unseal(&self.bytes).unwrap();
        let (mut parts, mut body) = (input.splitn(2, |&byte| byte == b'\n'), body.to_vec());
        let header = parts.next().filter(|line| !line.is_empty()).unwrap_or(header);
        for &[low, high, byte] in parts.next().unwrap_or_default().as_chunks().0 {
            let at = usize::from(u16::from_le_bytes([low, high])) % body.len();
            body[at] = byte;
        }
        Some(FORMAT.seal(str::from_utf8(header).ok()?, &body))
    }

    fn try_out(&self, path: &Path) {
        let database = match Database::open(path, &self.positions) {
            Ok(database) => database,
            Err(refusal) => return assert!(!refusal.to_string().contains('\x1b')),
        };
        if Builder::new().verify(&database).is_ok() {
            assert_eq!(database.tally(), self.database.tally());
            agree(&database, &self.database, &start());
        }
        // False entries may mislead a search, but it ends, and plays a legal move.
        let solved = Solver::new()
            .hash_mib(0)
            .database(&database)
            .solve_with(&start(), Request::new().nodes(500));
        let found =
            Engine::new().hash_mib(0).database(&database).search(&start(), Search::new().depth(4));
        let moves =
            [solved.map(|it| it.best_move().copied()), found.map(|it| it.best_move().copied())];
        assert!(
            moves.into_iter().flatten().flatten().all(|mv| legal_moves(&start()).contains(&mv))
        );
    }
}

fn agree(one: &Database<Kalah>, other: &Database<Kalah>, game: &Kalah) {
    assert_eq!(one.score(game), other.score(game));
    if game.outcome().is_none() {
        legal_moves(game).into_iter().for_each(|mv| agree(one, other, &after_move(game, mv)));
    }
}

fuzz_target!(|input: &[u8]| {
    let path = FOLDER.path().join("input");
    let original = &ORIGINALS[input.len() % ORIGINALS.len()];
    for bytes in [Some(input.to_vec()), original.changed(input)].into_iter().flatten() {
        fs::write(&path, bytes).unwrap();
        original.try_out(&path);
    }
});
