//! The moves of the positions at hand, on disk.
//!
//! The game plays each move once, and the sweeps read the links from here. That keeps them out of
//! memory, and lets a build carry on after a crash. A block has five words, then its links, then
//! any names. It is for this machine and this release alone.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use bytemuck::{cast_slice, cast_slice_mut};

use crate::error::{Result, unreadable, unwritable};

/// So many words are gathered for a block.
const BLOCK: usize = 1 << 15;
/// The first position, the counts of positions, of words and of names, and a checksum.
type Head = [u64; 5];

pub(crate) struct Journal {
    path: PathBuf,
    file: Mutex<File>,
    blocks: Vec<Block>,
    bytes: u64,
    /// What waits to be written.
    words: Vec<u32>,
    names: Vec<u64>,
    waiting: Range<usize>,
}

struct Block {
    offset: u64,
    words: usize,
    /// One past its last position.
    end: usize,
}

impl Journal {
    /// The journal of the positions from `first` on, with the names in it. It keeps the blocks of
    /// an earlier attempt, as far as they are whole.
    pub(crate) fn open(path: &Path, first: usize) -> Result<(Self, Vec<u64>)> {
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let mut file = file.map_err(unwritable(path))?;
        let length = file.metadata().map_err(unreadable(path))?.len();
        let (mut blocks, mut all_names, mut bytes, mut end) = (Vec::new(), Vec::new(), 0, first);
        while let Some((positions, words, names)) = read_block(&mut file, end, length) {
            let offset = bytes + size_of::<Head>() as u64;
            (bytes, end) = (offset + (4 * words + 8 * names.len()) as u64, end + positions);
            blocks.push(Block { offset, words, end });
            all_names.extend(names);
        }
        file.set_len(bytes).map_err(unwritable(path))?;
        let (path, file, words, names) = (path.into(), Mutex::new(file), Vec::new(), Vec::new());
        Ok((Self { path, file, blocks, bytes, words, names, waiting: end..end }, all_names))
    }

    /// One past the last position that it has.
    pub(crate) fn end(&self) -> usize {
        self.waiting.end
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.bytes
    }

    pub(crate) fn blocks(&self) -> usize {
        self.blocks.len()
    }

    /// Adds the records of the next so many `positions`, and the names that they have brought up.
    pub(crate) fn add(&mut self, positions: usize, words: &[u32], names: &[u64]) -> Result {
        self.waiting.end += positions;
        self.words.extend(words);
        self.names.extend(names);
        if self.words.len() >= BLOCK { self.flush() } else { Ok(()) }
    }

    pub(crate) fn flush(&mut self) -> Result {
        let Self { words, names, waiting, .. } = self;
        if waiting.start == waiting.end {
            return Ok(());
        }
        let mut head =
            [waiting.start, waiting.len(), words.len(), names.len(), 0].map(|n| n as u64);
        head[4] = checksum(&head, words, names);
        let block = [cast_slice::<_, u8>(&head), cast_slice(words), cast_slice(names)].concat();
        let file = self.file.get_mut().unwrap_or_else(PoisonError::into_inner);
        let written = file.seek(SeekFrom::Start(self.bytes)).and_then(|_| file.write_all(&block));
        written.map_err(unwritable(&self.path))?;
        let offset = self.bytes + size_of::<Head>() as u64;
        self.blocks.push(Block { offset, words: words.len(), end: waiting.end });
        (self.bytes, waiting.start) = (self.bytes + block.len() as u64, waiting.end);
        words.clear();
        names.clear();
        Ok(())
    }

    /// Reads a block's records into `words`, and gives one past its last position.
    pub(crate) fn read(&self, block: usize, words: &mut Vec<u32>) -> Result<usize> {
        let Block { offset, words: count, end } = self.blocks[block];
        words.resize(count, 0);
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let read = |file: &mut File, words| -> io::Result<()> {
            file.seek(SeekFrom::Start(offset))?;
            file.read_exact(cast_slice_mut::<u32, u8>(words))
        };
        read(&mut file, words).map_err(unreadable(&self.path)).map(|()| end)
    }
}

/// The next block's counts of positions and of words, and its names, if it is whole and begins at
/// the position `first`.
fn read_block(file: &mut File, first: usize, length: u64) -> Option<(usize, usize, Vec<u64>)> {
    let mut head: Head = [0; 5];
    file.read_exact(cast_slice_mut(&mut head)).ok()?;
    let [start, positions, words, names, sum] = head;
    (start == first as u64 && words <= length / 4 && names <= length / 8).then_some(())?;
    let (mut words, mut names) = (vec![0_u32; words as usize], vec![0_u64; names as usize]);
    file.read_exact(cast_slice_mut(&mut words)).ok()?;
    file.read_exact(cast_slice_mut(&mut names)).ok()?;
    (checksum(&head, &words, &names) == sum).then_some((positions as usize, words.len(), names))
}

fn checksum(head: &Head, words: &[u32], names: &[u64]) -> u64 {
    let mut sum = crc32fast::Hasher::new();
    for bytes in [cast_slice(&head[..4]), cast_slice(words), cast_slice(names)] {
        sum.update(bytes);
    }
    sum.finalize().into()
}
