//! A binary file that says what it is, and shows damage.
//!
//! It has the line `secateur-KIND VERSION`, a line of header, a body, and the CRC-32 of all that
//! in four bytes, the lowest first.

use std::fs::File;
use std::io::{self, Read};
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
        let mut bytes = format!("{}{}\n{header}\n", self.opening(), self.version).into_bytes();
        bytes.extend(body);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// The header and the body.
    ///
    /// # Errors
    ///
    /// If the file is of another kind, too large, from a later release or damaged.
    pub fn unseal(self, bytes: &[u8]) -> Result<(&[u8], &[u8]), SealError> {
        let Self { kind, most_mib, .. } = self;
        let Some(rest) = bytes.strip_prefix(self.opening().as_bytes()) else {
            return Err(SealError(format!("this is not a {kind} of Secateur's")));
        };
        if bytes.len() > most_mib << 20 {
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
        let is_whole = crc32fast::hash(&bytes[..bytes.len() - 4]) == u32::from_le_bytes(*sum);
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

fn first_line(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let end = bytes.iter().position(|&byte| byte == b'\n')?;
    Some((&bytes[..end], &bytes[end + 1..]))
}
