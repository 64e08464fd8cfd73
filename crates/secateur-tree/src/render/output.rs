//! Collecting output up to its limit. Paths and names are repeated, so it can outgrow any tree.

use std::io;

use crate::{Error, limits};

pub fn joined(mut pieces: impl Iterator<Item = String>) -> Result<String, Error> {
    pieces.try_fold(String::new(), |all, piece| {
        limits::OUTPUT.check(all.len() + piece.len())?;
        Ok(all + &piece)
    })
}

/// One line of JSON.
pub fn json(value: &impl serde::Serialize) -> Result<String, Error> {
    let mut out = Limited(Vec::new());
    // Nothing here has a map with keys other than strings, so only the limit can fail.
    serde_json::to_writer(&mut out, value).map_err(|_| limits::OUTPUT.refusal())?;
    Ok(String::from_utf8(out.0).unwrap_or_default() + "\n")
}

struct Limited(Vec<u8>);

impl io::Write for Limited {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        limits::OUTPUT.check(self.0.len() + bytes.len()).map_err(io::Error::other)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
