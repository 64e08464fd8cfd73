//! What a solver has proved, for a file.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::fmt;
use std::path::Path;

use secateur::internal::{Recollection, declares_repetition};
use secateur::solver::Solver;
use secateur::{Game, Score, after_move, legal_moves};

use crate::archive::{Archive, Place, join, split};
use crate::database::admit;
use crate::error::{Result, unfit, unless_failed};
use crate::header::{Header, Kind, Part};
use crate::positions::{Describe, Index, from_bits, to_bits};
use crate::{Database, Positions, Tally};

/// A proof of fewer nodes is found again about as quickly as it is looked up.
const WORTH_KEEPING: u64 = 32;
/// The table skips forced moves, so the walk goes on for so many plies without an entry.
const LONGEST_GAP: u8 = 2;

/// Gathers what solvers have proved, and saves it as a [`Database`]: an opening book.
///
/// ```
/// use secateur::solver::Solver;
/// use secateur_database::{Book, Positions};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("kalah.book");
/// let start = secateur_games::Kalah::new(4, 3)?;
/// let mut solver = Solver::new();
/// let first = solver.solve(&start)?;
/// let mut book = Book::new(&Positions::reachable(&start))?;
/// book.add(&solver, &start)?;
/// let saved = book.save(&path)?;
///
/// let again = Solver::new().database(&saved).solve(&start)?;
/// assert_eq!(again.score(), first.score());
/// assert!(again.nodes() < first.nodes() / 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Book<G> {
    positions: Positions<G>,
    describe: Describe<G>,
    header: Header,
    proofs: Proofs,
}

/// Bounds on the scores of named positions.
#[derive(Debug, Default)]
struct Proofs {
    bounds: BTreeMap<u64, (Score, Score)>,
    has_met_cycles: bool,
}

impl<G: Game + Send + Sync + 'static> Book<G> {
    /// An empty book, which tells positions apart as `positions` does.
    ///
    /// # Errors
    ///
    /// If they are numbered, or the game has no [key](Game::key), without which a solver keeps nothing.
    pub fn new(positions: &Positions<G>) -> Result<Self> {
        let Index::Described(describe) = &positions.index else {
            return Err(unfit("a book needs reachable positions, and not numbered ones"));
        };
        if positions.start.key().is_none() {
            let keyless = unfit("the game has no `key`, so the solver keeps no proofs to save");
            return unless_failed(&positions.start, Err(keyless));
        }
        let (describe, header) = (describe.clone(), positions.header(Kind::Book)?);
        Ok(Self { positions: positions.clone(), describe, header, proofs: Proofs::default() })
    }

    /// Adds what `solver` remembers of `game`, which it has last worked on, and of the positions
    /// after it. Those that are quick to solve are left out.
    ///
    /// # Errors
    ///
    /// If the game fails, or is of another variant.
    pub fn add(&mut self, solver: &Solver<G>, game: &G) -> Result {
        if !self.positions.is_for(game) {
            return Err(unfit("the book is for another variant of the game"));
        }
        let found = walk(&mut solver.recollection(game), game, &self.describe);
        let found = Proofs { has_met_cycles: solver.has_met_cycles(), ..found };
        unless_failed(game, Ok(())).map(|()| self.proofs.merge(found))
    }

    /// Writes the book whole or not at all. A book of the same game that is at `path` already is
    /// added to, and any other file is left alone.
    ///
    /// # Errors
    ///
    /// If there is another file, or it cannot be written.
    pub fn save(&mut self, path: impl AsRef<Path>) -> Result<Database<G>> {
        let path = path.as_ref();
        self.read(path)?;
        let declared = declares_repetition(self.positions.start.properties());
        self.proofs.write(path, &self.header, declared)?;
        Database::of(Archive::open(path)?.into(), &self.positions, &self.header)
    }

    /// Adds the book at `path`, if there is a file.
    #[doc(hidden)]
    pub fn read(&mut self, path: &Path) -> Result {
        self.proofs.read(path, &self.header)
    }
}

/// Goes breadth first through the positions that the solver remembers.
fn walk<G: Game>(recall: &mut Recollection<'_, G>, root: &G, describe: &Describe<G>) -> Proofs {
    let (mut proofs, mut met) = (Proofs::default(), HashSet::from([describe(root)]));
    let mut waiting = VecDeque::from([(root.clone(), 0_u32, 0)]);
    while let Some((game, ply, gap)) = waiting.pop_front().filter(|_| root.failure().is_none()) {
        let known = recall(&game);
        let kept = known.filter(|(_, nodes)| *nodes >= WORTH_KEEPING || ply <= 1);
        kept.inspect(|(bounds, _)| proofs.add(describe(&game), bounds.lower, bounds.upper));
        let gap = if kept.is_some() { 0 } else { gap + 1 };
        if gap > LONGEST_GAP || known.is_some() && kept.is_none() {
            continue;
        }
        for child in legal_moves(&game).into_iter().map(|mv| after_move(&game, mv)) {
            let leads_on = gap < LONGEST_GAP || recall(&child).is_some();
            if leads_on && child.outcome().is_none() && met.insert(describe(&child)) {
                waiting.push_back((child, ply + 1, gap));
            }
        }
    }
    proofs
}

impl Proofs {
    fn add(&mut self, name: u64, lower: Score, upper: Score) {
        let known = self.bounds.entry(name).or_insert((lower, upper));
        *known = (known.0.max(lower), known.1.min(upper));
    }

    fn merge(&mut self, other: Self) {
        self.has_met_cycles |= other.has_met_cycles;
        other.bounds.into_iter().for_each(|(name, (lower, upper))| self.add(name, lower, upper));
    }

    fn read(&mut self, path: &Path, expected: &Header) -> Result {
        if path.metadata().is_ok_and(|file| file.is_file() && file.len() == 0) || !path.exists() {
            return Ok(());
        }
        let earlier = Archive::open(path)?;
        if earlier.header().kind != Kind::Book {
            return Err(unfit(format!(
                "{} is a whole database, and no book to add to",
                path.display()
            )));
        }
        admit(&earlier, expected, None)?;
        self.has_met_cycles |= earlier.header().has_cycles == Some(true);
        for (name, worth) in earlier.entries().iter().map(split) {
            let (lower, upper) = bounds_of(worth);
            self.add(name, lower, upper);
        }
        Ok(())
    }

    fn write(&self, path: &Path, header: &Header, declared: Option<bool>) -> Result {
        let mut tally = Tally::default();
        self.bounds.values().for_each(|&(lower, upper)| tally.add(lower, upper, 1));
        let parts = vec![Part { name: String::new(), entries: tally.positions(), tally }];
        let has_cycles = declared.or(self.has_met_cycles.then_some(true));
        let entry = |(&name, &(lower, upper))| {
            join(name, i32::from(to_bits(upper)) << 16 | i32::from(to_bits(lower) as u16))
        };
        let entries = self.bounds.iter().map(entry).collect();
        Archive::write_named(
            Place { path, drafts: None },
            &Header { has_cycles, parts, ..header.clone() },
            &mut [entries].into_iter(),
        )
    }
}

/// The bounds in an entry.
#[inline]
pub(crate) fn bounds_of(worth: i32) -> (Score, Score) {
    (from_bits(worth as i16), from_bits((worth >> 16) as i16))
}

impl<G> fmt::Debug for Book<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Book").field("positions", &self.proofs.bounds.len()).finish_non_exhaustive()
    }
}
