//! Bytes to lines of text, in bounded memory.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytes;

/// In bytes. The longest possible game of chess fits.
pub const LONGEST_LINE: usize = 1 << 17;

/// `bytes` as UTF-8. A byte order mark may name UTF-16.
pub fn decoded(mut bytes: impl BufRead) -> io::Result<impl BufRead> {
    // The decoder waits for three bytes, which a short first line on a pipe may not have. So text
    // without a mark is given one, and an empty UTF-16 file a second.
    let mark: &[u8] = match bytes.fill_buf()? {
        b"\xFF\xFE" => b"\xFF\xFE",
        b"\xFE\xFF" => b"\xFE\xFF",
        start if Encoding::for_bom(start).is_some() => b"",
        _ => "\u{feff}".as_bytes(),
    };
    Ok(BufReader::new(DecodeReaderBytes::new(mark.chain(bytes))))
}

#[derive(Debug, PartialEq, Eq)]
pub struct Line {
    pub number: usize,
    pub text: String,
}

/// Lines that end in LF, CRLF or, as from some spreadsheets, CR alone. One that is too long is an
/// error of the kind [`ErrorKind::InvalidData`], after which the next line can be read.
pub struct Lines<R> {
    reader: R,
    number: usize,
    /// A line is handed over at its CR, without waiting for an LF that may never come.
    follows_cr: bool,
    is_in_long_line: bool,
}

impl<R: BufRead> Lines<R> {
    /// The lines of `reader`.
    pub fn new(reader: R) -> Self {
        Self { reader, number: 0, follows_cr: false, is_in_long_line: false }
    }

    /// Up to the end of the line, or just past the limit. `None` at the end of the input.
    fn piece(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut piece = Vec::new();
        while piece.len() <= LONGEST_LINE {
            let ready = match self.reader.fill_buf() {
                Ok([]) => break,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                ready => ready?,
            };
            if std::mem::take(&mut self.follows_cr) && ready[0] == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let ready = &ready[..ready.len().min(LONGEST_LINE + 1 - piece.len())];
            let end = memchr::memchr2(b'\n', b'\r', ready);
            let length = end.unwrap_or(ready.len());
            piece.extend_from_slice(&ready[..length]);
            self.follows_cr = ready.get(length) == Some(&b'\r');
            self.reader.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(Some(piece));
            }
        }
        Ok((!piece.is_empty()).then_some(piece))
    }

    fn line(&mut self) -> io::Result<Option<Line>> {
        while let Some(piece) = self.piece()? {
            if std::mem::replace(&mut self.is_in_long_line, piece.len() > LONGEST_LINE) {
                continue;
            }
            self.number += 1;
            if self.is_in_long_line {
                let (number, kib) = (self.number, LONGEST_LINE >> 10);
                let cause = format!("line {number} is too long: the most is {kib} KiB");
                return Err(io::Error::new(ErrorKind::InvalidData, cause));
            }
            // Files that were joined keep their byte order marks.
            let text = String::from_utf8_lossy(&piece).trim_start_matches('\u{feff}').to_owned();
            return Ok(Some(Line { number: self.number, text }));
        }
        Ok(None)
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        self.line().transpose()
    }
}
