//! The folder in which a build keeps its work, and the sweeps that run from it.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use secateur::internal::{Cell, Scale, Sweep};
use web_time::Instant;

use crate::DatabaseError;
use crate::error::{Result, unfit, unwritable};
use crate::header::Header;
use crate::journal::Journal;
use crate::work::Work;

/// The cells are saved no more often than this, nor for more than a tenth of the time.
const SAVE_EVERY: Duration = Duration::from_secs(3);
/// So many of the journal's blocks make a job.
const BLOCKS: usize = 4;

/// It is called as the database is, with `.partial`. It has the `plan`, which says what is being
/// built and is locked meanwhile, the journal of `moves`, and the `cells` as they once were.
pub(crate) struct Workshop {
    folder: PathBuf,
    plan: File,
    next_save: Instant,
}

impl Workshop {
    /// Keeps what an earlier attempt at the same `header` has left.
    pub(crate) fn open(database: &Path, header: &Header) -> Result<Self> {
        // A link may lead to another file system, from which no draft could be moved into place.
        let target = database.is_symlink().then(|| fs::canonicalize(database).ok()).flatten();
        let mut folder = target.unwrap_or_else(|| database.into()).into_os_string();
        folder.push(".partial");
        let folder = PathBuf::from(folder);
        let intent = format!("secateur {}\n{}\n", env!("CARGO_PKG_VERSION"), header.line());
        let plan = take_over(&folder, &intent).map_err(unwritable(&folder))?;
        Ok(Self { folder, plan, next_save: Instant::now() + SAVE_EVERY })
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    /// The disk that it fills.
    pub(crate) fn bytes(&self) -> u64 {
        let size = |name| self.folder.join(name).metadata().map_or(0, |file| file.len());
        size("moves") + size("cells")
    }

    pub(crate) fn journal(&self, first: usize) -> Result<(Journal, Vec<u64>)> {
        Journal::open(&self.folder.join("moves"), first)
    }

    pub(crate) fn remove(self) {
        drop(self.plan);
        // The database is what counts, and the next build would clear the folder.
        let _ = fs::remove_dir_all(self.folder);
    }

    /// Fills in the cells as they were saved, and gives the `mark` that they were saved with. If
    /// they were not, or it `is_wanted` no more, they stay as they are.
    pub(crate) fn restore<C: Cell>(
        &self,
        cells: &[C],
        is_wanted: impl Fn(u64) -> bool,
    ) -> Option<u64> {
        let file = File::open(self.folder.join("cells")).ok()?;
        (file.metadata().ok()?.len() == 12 + size_of_val(cells) as u64).then_some(())?;
        let read = |keep: bool| {
            let mut file = BufReader::new(File::open(self.folder.join("cells")).ok()?);
            let (mut mark, mut sum, mut bytes) = ([0; 8], [0; 4], Vec::new());
            file.read_exact(&mut mark).ok()?;
            let mut summed = crc32fast::Hasher::new();
            summed.update(&mark);
            for chunk in cells.chunks(CHUNK) {
                bytes.resize(size_of_val(chunk), 0);
                file.read_exact(&mut bytes).ok()?;
                summed.update(&bytes);
                if keep {
                    decode(&bytes, chunk);
                }
            }
            file.read_exact(&mut sum).ok()?;
            (summed.finalize().to_le_bytes() == sum).then_some(u64::from_le_bytes(mark))
        };
        read(false).filter(|mark| is_wanted(*mark)).and_then(|_| read(true))
    }

    /// Reports the progress, and saves the cells if it is time to, or the work is stopped.
    pub(crate) fn pause<C: Cell>(&mut self, reported: Result, cells: &[C], mark: u64) -> Result {
        let started = Instant::now();
        if started >= self.next_save || reported.is_err() {
            let path = self.folder.join("cells");
            let save = |out: &mut dyn Write| {
                let mut summed = crc32fast::Hasher::new();
                for bytes in
                    [mark.to_le_bytes().to_vec()].into_iter().chain(cells.chunks(CHUNK).map(encode))
                {
                    summed.update(&bytes);
                    out.write_all(&bytes)?;
                }
                out.write_all(&summed.finalize().to_le_bytes())
            };
            secateur_file::replace(&path, save).map_err(unwritable(&path))?;
            self.next_save = Instant::now() + SAVE_EVERY.max(10 * started.elapsed());
        }
        reported
    }

    /// Sweeps over the journal's positions, which are the cells from `first` on, until none changes.
    pub(crate) fn settle<C: Cell>(
        &mut self,
        work: &mut Work<'_>,
        (journal, scale, label): (&Journal, Scale, &str),
        (cells, first, mark): (&[C], usize, u64),
    ) -> Result {
        let (own, mut next) = (&cells[first..journal.end()], Some(Sweep::first(scale)));
        let blocks: Vec<_> = (0..journal.blocks()).rev().collect();
        let jobs: Vec<_> = blocks.chunks(BLOCKS).collect();
        for round in 1.. {
            let Some(sweep) = next else { break };
            let (stage, mut done) = (format!("{label}sweep {round}"), 0);
            for batch in jobs.chunks(work.batch()) {
                self.pause(work.report(&stage, done, own.len()), cells, mark)?;
                let ends = work.each(batch.len(), |job| {
                    let (mut words, mut end) = (Vec::new(), first);
                    for &block in batch[job] {
                        end = journal.read(block, &mut words)?;
                        sweep
                            .over((&words, end - first), own, |_| false)
                            .map_err(|at| absent(first + at))?;
                    }
                    Ok(end)
                })?;
                done = ends.last().map_or(done, |end| journal.end() - end);
            }
            next = sweep.next();
        }
        if own.iter().any(|cell| cell.get() != C::ABSENT && scale.is_too_far(cell.get())) {
            return Err(unfit(format!(
                "a win takes more plies than an entry can count, which is {}",
                ((1 << scale.ply_bits()) - 1_u32).saturating_sub(1).min(12_764)
            )));
        }
        Ok(())
    }
}

pub(crate) fn absent(number: usize) -> DatabaseError {
    unfit(format!(
        "a move leads to number {number}, but the numbering has no position with that number"
    ))
}

/// So many cells are read or written at once.
pub(crate) const CHUNK: usize = 1 << 16;

/// Each in as many bytes as it has, the lowest first.
pub(crate) fn encode<C: Cell>(cells: &[C]) -> Vec<u8> {
    let mut bytes = vec![0; size_of_val(cells)];
    for (bytes, cell) in bytes.chunks_exact_mut(size_of::<C>()).zip(cells) {
        bytes.copy_from_slice(&cell.get().to_le_bytes()[..size_of::<C>()]);
    }
    bytes
}

fn decode<C: Cell>(bytes: &[u8], cells: &[C]) {
    for (bytes, cell) in bytes.chunks_exact(size_of::<C>()).zip(cells) {
        // A narrow cell drops the high bytes, and keeps the sign.
        cell.set(bytes.iter().rfold(0, |worth, &byte| worth << 8 | i32::from(byte)));
    }
}

/// Makes the folder or finds it, and empties it if it was for another plan.
fn take_over(folder: &Path, intent: &str) -> io::Result<File> {
    let path = folder.join("plan");
    match fs::create_dir(folder) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
        _ => {}
    }
    let is_ours = fs::read(&path).map_or_else(
        |_| fs::read_dir(folder).is_ok_and(|mut files| files.next().is_none()),
        |plan| plan.is_empty() || plan.starts_with(b"secateur "),
    );
    if !is_ours {
        return Err(io::Error::other("the build needs this name for its folder, and it is taken"));
    }
    let mut plan = File::options().read(true).append(true).create(true).open(path)?;
    // A file system that has no locks must do without.
    if let Err(fs::TryLockError::WouldBlock) = plan.try_lock() {
        return Err(io::Error::other("another build of this database is running"));
    }
    let mut earlier = Vec::new();
    plan.read_to_end(&mut earlier)?;
    if earlier != intent.as_bytes() {
        for name in ["moves", "cells"] {
            File::create(folder.join(name))?.sync_all()?;
        }
        plan.set_len(0)?;
        plan.write_all(intent.as_bytes())?;
    }
    Ok(plan)
}
