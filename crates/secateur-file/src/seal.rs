//! A binary file that says what it is, and shows damage.
//!
//! It has the line `secateur-KIND VERSION`, a line of header, a body, and the CRC-32 of all that
//! in four bytes, the lowest first.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

/// A kind of sealed file.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// What the file holds, as a noun.
    pub kind: &'static str,
    /// The version that is written, and the latest that is read.
    pub version: u32,
    /// The size of the largest file that is read.
    pub most_mib: usize,
}

/// Why bytes are not a sealed file of some kind.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SealError(String);

impl Format {
    /// The file of this header, which has no line break, and this body.
    pub fn seal(self, header: &str, body: &[u8]) -> Vec<u8> {
        let mut bytes = Vec::new();
        // Writing to memory cannot fail.
        let _ = self.seal_to(&mut bytes, header, |out| out.write_all(body));
        bytes
    }

    /// The same, for a body that is written piece by piece.
    ///
    /// # Errors
    ///
    /// If it cannot be written.
    pub fn seal_to(
        self,
        out: &mut dyn Write,
        header: &str,
        body: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut summed = Summed(out, crc32fast::Hasher::new());
        write!(summed, "{}{}\n{header}\n", self.opening(), self.version)?;
        body(&mut summed)?;
        summed.0.write_all(&summed.1.finalize().to_le_bytes())
    }

    /// The header and the body.
    ///
    /// # Errors
    ///
    /// If the file is of another kind, too large, from a later release or damaged.
    pub fn unseal(self, bytes: &[u8]) -> Result<(&[u8], &[u8]), SealError> {
        self.unseal_by(bytes, |length| Some(crc32fast::hash(&bytes[..length])))
    }

    /// The same for the `bytes` to which `file` is mapped. The sum is taken from the file, so that
    /// the bytes stay out of the process's memory.
    ///
    /// # Errors
    ///
    /// As for [`unseal`](Self::unseal).
    pub fn unseal_mapped(self, bytes: &[u8], file: impl Read) -> Result<(&[u8], &[u8]), SealError> {
        self.unseal_by(bytes, |length| {
            let mut summed = Summed(io::sink(), crc32fast::Hasher::new());
            let mut file = io::BufReader::with_capacity(1 << 18, file.take(length as u64));
            io::copy(&mut file, &mut summed).ok().map(|_| summed.1.finalize())
        })
    }

    /// Whether a file begins as this kind does.
    pub fn is_kind_of(self, path: &Path) -> bool {
        Self { most_mib: 0, ..self }
            .read(path)
            .is_ok_and(|bytes| bytes == self.opening().as_bytes())
    }

    fn unseal_by(
        self,
        bytes: &[u8],
        sum_of_first: impl FnOnce(usize) -> Option<u32>,
    ) -> Result<(&[u8], &[u8]), SealError> {
        let Self { kind, most_mib, .. } = self;
        let Some(rest) = bytes.strip_prefix(self.opening().as_bytes()) else {
            return Err(SealError(format!("this is not a {kind} of Secateur's")));
        };
        if bytes.len() as u64 > (most_mib as u64) << 20 {
            return Err(SealError(format!(
                "a {kind} has at most {most_mib} MiB, and this has more"
            )));
        }
        let damaged = || {
            SealError(format!(
                "the {kind} is damaged: it was cut short or changed, perhaps by being copied as text"
            ))
        };
        let (version, rest) = first_line(rest).ok_or_else(damaged)?;
        let version: u32 = String::from_utf8_lossy(version).parse().map_err(|_| damaged())?;
        if version > self.version {
            return Err(SealError(format!(
                "the {kind} has format {version}, and this release reads up to {}: upgrade Secateur",
                self.version
            )));
        }
        let (contents, sum) = rest.split_last_chunk().ok_or_else(damaged)?;
        let is_whole = sum_of_first(bytes.len() - 4) == Some(u32::from_le_bytes(*sum));
        first_line(contents).filter(|_| is_whole).ok_or_else(damaged)
    }

    /// As much of a file as [`unseal`](Self::unseal) needs: another file may be huge or endless.
    ///
    /// # Errors
    ///
    /// If the file cannot be read.
    pub fn read(self, path: &Path) -> io::Result<Vec<u8>> {
        let (mut file, mut bytes, opening) = (File::open(path)?, Vec::new(), self.opening());
        (&mut file).take(opening.len() as u64).read_to_end(&mut bytes)?;
        if bytes == opening.as_bytes() {
            file.take((self.most_mib as u64) << 20).read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    }

    fn opening(self) -> String {
        format!("secateur-{} ", self.kind)
    }
}

/// Sums what passes through it.
struct Summed<W>(W, crc32fast::Hasher);

impl<W: Write> Write for Summed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).inspect(|&written| self.1.update(&bytes[..written]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn first_line(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let end = bytes.iter().position(|&byte| byte == b'\n')?;
    Some((&bytes[..end], &bytes[end + 1..]))
}
