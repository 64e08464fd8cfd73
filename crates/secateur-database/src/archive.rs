//! A database's file, mapped into memory. It knows no game.

use std::fs::File;
use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use memmap2::Mmap;
use secateur::internal::prefetch;
use secateur_file::Format;

use crate::DatabaseError;
use crate::error::{Result, unreadable, unwritable};
use crate::header::{Header, Kind};

/// A database's file.
pub const FORMAT: Format = Format { kind: "database", version: 1, most_mib: 1 << 24 };

const LONGEST_HEADER: usize = 16 << 20;

/// A name, and four bytes that tell of its position. All numbers have their lowest byte first.
pub(crate) type Entry = [u8; 12];

/// Where a file is to be written.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub(crate) path: &'a Path,
    /// A folder for its draft, which a crash leaves behind.
    pub(crate) drafts: Option<&'a Path>,
}

/// A file that is whole.
#[derive(Debug)]
pub struct Archive {
    path: PathBuf,
    header: Header,
    map: Mmap,
    body: Range<usize>,
    /// Where the entries end. Named ones are followed by the place of each span's first, and then
    /// their count, in four bytes each.
    directory: usize,
}

impl Archive {
    /// # Errors
    ///
    /// If the file cannot be read, is no database, is damaged or comes from a later release.
    pub fn open(path: &Path) -> Result<Self> {
        // A reason may quote the file.
        let refuse = |reason: String| DatabaseError::Format {
            path: path.into(),
            reason: reason.replace(char::is_control, " "),
        };
        // Opening a pipe would wait for its writer.
        if !path.metadata().map_err(unreadable(path))?.is_file() {
            return Err(refuse("a database is mapped, so it must be an ordinary file".into()));
        }
        let file = File::open(path).map_err(unreadable(path))?;
        let map = map(&file).map_err(unreadable(path))?;
        let unsealed = FORMAT.unseal_mapped(&map, &file);
        let (header, body) = unsealed.map_err(|error| refuse(error.to_string()))?;
        let header: Header = serde_json::from_slice(&header[..header.len().min(LONGEST_HEADER)])
            .map_err(|error| refuse(format!("the database's header cannot be read: {error}")))?;
        let texts = header.parts.iter().map(|part| &part.name).chain([&header.game]);
        let is_printable = texts.into_iter().all(|text| !text.contains(char::is_control));
        let entries = u128::from(header.entries());
        let (size, more) = match header.kind {
            Kind::Numbered => (2 * entries, 0),
            _ => (12 * entries, 4 * u128::from(spans(header.entries()) + 1)),
        };
        if size + more != body.len() as u128 || !is_printable {
            return Err(refuse("the database's header does not describe its entries".into()));
        }
        let start = body.as_ptr().addr() - map.as_ptr().addr();
        Ok(Self {
            path: path.into(),
            header,
            body: start..start + body.len(),
            directory: start + size as usize,
            map,
        })
    }

    /// Writes a file whole or not at all.
    pub(crate) fn write(
        Place { path, drafts }: Place<'_>,
        header: &Header,
        body: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result {
        secateur_file::replace_from(drafts, path, |out| FORMAT.seal_to(out, &header.line(), body))
            .map_err(unwritable(path))
    }

    /// The same for named entries, which come in their order, some at a time.
    pub(crate) fn write_named(
        place: Place<'_>,
        header: &Header,
        entries: &mut dyn Iterator<Item = Vec<Entry>>,
    ) -> Result {
        Self::write(place, header, |out| {
            let (spans, mut directory, mut count) =
                (spans(header.entries()) as usize, Vec::new(), 0_u32);
            for some in entries {
                out.write_all(some.as_flattened())?;
                for entry in &some {
                    directory.resize(span_of(split(entry).0, spans).0 + 1, count.to_le_bytes());
                    count += 1;
                }
            }
            directory.resize(spans + 1, count.to_le_bytes());
            out.write_all(directory.as_flattened())
        })
    }

    /// Where it was opened.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What it says about itself.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// Its size.
    pub fn bytes(&self) -> u64 {
        self.map.len() as u64
    }

    /// The entries of a numbered set.
    #[inline(always)]
    pub(crate) fn cells(&self) -> &[[u8; 2]] {
        self.map[self.body.clone()].as_chunks().0
    }

    /// The entries of any other.
    #[inline]
    pub(crate) fn entries(&self) -> &[Entry] {
        self.map[self.body.start..self.directory].as_chunks().0
    }

    /// The place of a name's entry.
    #[inline]
    pub(crate) fn find(&self, name: u64) -> Option<usize> {
        self.find_near(name, self.guess(name))
    }

    /// The same for many, whose memory it fetches side by side.
    pub(crate) fn find_all(&self, names: &[u64]) -> Vec<Option<usize>> {
        let mut places = Vec::with_capacity(names.len());
        for names in names.chunks(32) {
            let mut guesses = [0; 32];
            for (guess, &name) in guesses.iter_mut().zip(names) {
                *guess = self.guess(name);
                self.entries().get(*guess).map(prefetch);
            }
            places.extend(
                names.iter().zip(guesses).map(|(&name, guess)| self.find_near(name, guess)),
            );
        }
        places
    }

    /// The names are spread evenly, so this is seldom out by more than three.
    #[inline]
    fn guess(&self, name: u64) -> usize {
        let directory = self.map[self.directory..self.body.end].as_chunks::<4>().0;
        let (span, within) = span_of(name, directory.len() - 1);
        let [start, end] = [span, span + 1].map(|at| u32::from_le_bytes(directory[at]));
        start as usize + ((u64::from(end.saturating_sub(start)) * (within >> 32)) >> 32) as usize
    }

    #[inline]
    fn find_near(&self, name: u64, guess: usize) -> Option<usize> {
        let (entries, of) = (self.entries(), |entry: &Entry| split(entry).0);
        let (before, after) = entries.split_at(guess.min(entries.len()));
        let at = match after.iter().take_while(|entry| of(entry) < name).count() {
            0 => before.len() - before.iter().rev().take_while(|entry| of(entry) >= name).count(),
            passed => before.len() + passed,
        };
        (of(entries.get(at)?) == name).then_some(at)
    }
}

/// Into how many equal spans the directory divides the names of so many entries.
fn spans(entries: u64) -> u64 {
    entries / 32 + 1
}

/// The span that a name falls in, and how far along.
#[inline]
fn span_of(name: u64, spans: usize) -> (usize, u64) {
    let product = u128::from(name) * spans as u128;
    ((product >> 64) as usize, product as u64)
}

#[inline]
pub(crate) fn split(entry: &Entry) -> (u64, i32) {
    let [name @ .., a, b, c, d] = *entry;
    (u64::from_le_bytes(name), i32::from_le_bytes([a, b, c, d]))
}

pub(crate) fn join(name: u64, worth: i32) -> Entry {
    let mut entry = [0; 12];
    entry[..8].copy_from_slice(&name.to_le_bytes());
    entry[8..].copy_from_slice(&worth.to_le_bytes());
    entry
}

#[expect(unsafe_code, reason = "no mapping of a file is safe against all that others may do to it")]
fn map(file: &File) -> io::Result<Mmap> {
    // SAFETY: Secateur never changes such a file, but puts another in its place. That nobody else
    // writes into it while it is open is asked of the user, and any bytes are valid entries.
    unsafe { Mmap::map(file) }
}
