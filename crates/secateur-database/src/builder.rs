//! Builds and verifies databases.

use std::fmt;
use std::path::Path;

use secateur::internal::{Cell, advise_huge_pages, rule_out_chance, usable_threads};
use secateur::{Game, Stop};

use crate::archive::{Archive, FORMAT, Place};
use crate::error::{Result, unfit, unless_failed};
use crate::header::{Header, Kind};
use crate::positions::Index;
use crate::room::Room;
use crate::work::Work;
use crate::workshop::Workshop;
use crate::{Database, DatabaseError, Positions, Progress, numbered, reachable, verify};

/// Solves positions backwards, and verifies what was solved.
#[must_use]
pub struct Builder<'a> {
    work: Work<'a>,
    memory: Option<u64>,
}

/// One build.
pub(crate) struct Site<'s, 'a> {
    pub(crate) work: &'s mut Work<'a>,
    pub(crate) workshop: Workshop,
    pub(crate) room: Room,
    pub(crate) header: Header,
    path: &'s Path,
}

impl Site<'_, '_> {
    pub(crate) fn place(&self) -> Place<'_> {
        Place { path: self.path, drafts: Some(self.workshop.folder()) }
    }
}

impl<'a> Builder<'a> {
    /// One thread, and the memory that is free.
    pub fn new() -> Self {
        Self { work: Work::new(), memory: None }
    }

    /// How many threads work. The file is the same with any number.
    pub fn threads(mut self, threads: usize) -> Self {
        self.work.threads = usable_threads(threads);
        self
    }

    /// Refuses a build that needs more memory than this.
    pub fn memory_mib(self, mib: usize) -> Self {
        Self { memory: Some((mib as u64).saturating_mul(1 << 20)), ..self }
    }

    /// Ends the work with [`DatabaseError::Stopped`] when `stop` says so.
    pub fn stop(mut self, stop: &Stop) -> Self {
        self.work.stop = stop.clone();
        self
    }

    /// Calls `callback` on the calling thread at each stage, and about ten times a second between.
    pub fn on_progress(mut self, callback: impl FnMut(&Progress) + 'a) -> Self {
        self.work.on_progress = Some(Box::new(callback));
        self
    }

    /// Solves all the `positions`, and writes them to `path` whole or not at all.
    ///
    /// Meanwhile it keeps its work in a folder beside that, whose name ends in `.partial`. After a
    /// stop or a crash, the same call carries on from there.
    ///
    /// # Errors
    ///
    /// If the work does not fit, is stopped or cannot be written, or the game is at fault. Of the
    /// files that may be at `path`, it replaces only a database that is no [book](crate::Book).
    pub fn build<G: Game + Send + Sync + 'static>(
        &mut self,
        positions: &Positions<G>,
        path: impl AsRef<Path>,
    ) -> Result<Database<G>> {
        let (path, start) = (path.as_ref(), &positions.start);
        check_replaceable(path)?;
        rule_out_chance(start)?;
        let kind = if matches!(positions.index, Index::Numbered(_)) {
            Kind::Numbered
        } else {
            Kind::Reachable
        };
        let header = positions.header(kind)?;
        self.at_site(path, header.clone(), &|site| match &positions.index {
            Index::Described(describe) => reachable::build(site, start, describe),
            Index::Numbered(set) => {
                unless_failed(start, numbered::build(site, &**set, positions.scale()))
            }
        })?;
        Database::of(Archive::open(path)?.into(), positions, &header)
    }

    fn at_site(
        &mut self,
        path: &Path,
        header: Header,
        build: &dyn Fn(&mut Site<'_, '_>) -> Result,
    ) -> Result {
        self.work.restart();
        let (workshop, mut room) =
            (Workshop::open(path, &header)?, Room::beside(path, self.memory));
        room.reclaim(workshop.bytes());
        let mut site = Site { work: &mut self.work, workshop, room, header, path };
        let result = build(&mut site);
        // A game in another language hears of Ctrl-C as a failure of its own.
        let may_go_on = matches!(
            result,
            Err(DatabaseError::Stopped
                | DatabaseError::Write { .. }
                | DatabaseError::Game(secateur::Error::Game(_)))
        );
        if !may_go_on {
            site.workshop.remove();
        }
        result
    }

    /// Tests every entry against the four rules, in one pass and with no search.
    ///
    /// # Errors
    ///
    /// With the first [flaw](DatabaseError::Flaw); or if it is stopped, the game is at fault, or
    /// the database is a [book](crate::Book), whose entries do not prove each other.
    pub fn verify<G: Game + Send + Sync + 'static>(&mut self, database: &Database<G>) -> Result {
        let (archive, positions) = (database.archive(), database.positions());
        self.work.restart();
        match &positions.index {
            _ if archive.header().kind == Kind::Book => Err(unfit(
                "saved proofs leave out the positions that are quick to solve, so they cannot be \
                 verified without a search: a strategy can",
            )),
            Index::Described(describe) => {
                verify::reachable(&mut self.work, archive, &positions.start, describe)
            }
            Index::Numbered(set) => {
                verify::numbered(&mut self.work, archive, &**set, positions.scale())
            }
        }
    }
}

fn check_replaceable(path: &Path) -> Result {
    let what = match path.metadata() {
        Ok(file) if !file.is_file() => "is not an ordinary file",
        Ok(file) if file.len() > 0 && !FORMAT.is_kind_of(path) => "is no database",
        _ if Archive::open(path).is_ok_and(|old| old.header().kind == Kind::Book) => {
            "holds saved proofs"
        }
        _ => return Ok(()),
    };
    Err(unfit(format!("{} exists and {what}: it is left as it is", path.display())))
}

/// So many cells of one worth, on huge pages where the system has them.
pub(crate) fn filled<C: Cell>(count: usize, worth: i32) -> Vec<C> {
    let mut cells = Vec::with_capacity(count);
    advise_huge_pages(cells.spare_capacity_mut());
    cells.resize_with(count, || {
        let cell = C::default();
        cell.set(worth);
        cell
    });
    cells
}

impl Default for Builder<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Builder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder").field("threads", &self.work.threads).finish_non_exhaustive()
    }
}
