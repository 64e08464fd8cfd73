//! What the command is asked for.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Arguments {
    pub(super) file: Option<PathBuf>,
    pub(super) model: Option<PathBuf>,
    pub(super) wants_help: bool,
}

impl Arguments {
    pub(super) fn read(words: &[OsString]) -> Result<Self> {
        let (mut read, mut words) = (Self::default(), words.iter());
        while let Some(word) = words.next() {
            let text = word.to_string_lossy();
            match (&*text, text.strip_prefix("--model=")) {
                ("--help" | "-h", _) => read.wants_help = true,
                ("--model", _) if read.model.is_none() => {
                    read.model = Some(words.next().context("--model needs a file")?.into());
                }
                (_, Some(path)) if read.model.is_none() => read.model = Some(path.into()),
                _ if read.file.is_none() && !text.starts_with('-') => read.file = Some(word.into()),
                _ => bail!("unexpected argument `{text}`"),
            }
        }
        Ok(read)
    }
}
