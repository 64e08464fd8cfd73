//! Where things are, and the Python environments.

use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::{env, thread};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

pub struct Project {
    /// A shell in the project's root.
    pub sh: Shell,
    pub target: PathBuf,
}

impl Project {
    pub fn new() -> Result<Self> {
        let sh = Shell::new()?;
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("xtask has no parent")?;
        sh.change_dir(root);
        let target = env::var_os("CARGO_TARGET_DIR")
            .map_or_else(|| Ok(root.join("target")), std::path::absolute)?;
        Ok(Self { sh, target })
    }

    /// Where cargo puts `secateur` when it builds with the profile whose folder is `profile`.
    pub fn binary(&self, profile: &str) -> PathBuf {
        self.target.join(profile).join(format!("secateur{}", env::consts::EXE_SUFFIX))
    }

    /// The interpreter of the virtual environment `target/NAME`, which is made or brought up to
    /// date with the file `requirements`.
    pub fn python(&self, name: &str, requirements: impl AsRef<Path>) -> Result<PathBuf> {
        let (sh, requirements) = (&self.sh, requirements.as_ref());
        let venv = self.target.join(name);
        let python = interpreter(&venv);
        let (wanted, installed) = (sh.read_file(requirements)?, venv.join("installed.txt"));
        if python.exists() && sh.read_file(&installed).is_ok_and(|have| have == wanted) {
            return Ok(python);
        }
        let system = system_python();
        cmd!(sh, "{system} -m venv --clear {venv}").run().context(
            "this needs Python 3 with its venv module (on Debian, python3-venv); \
             set PYTHON to choose an interpreter",
        )?;
        cmd!(sh, "{python} -m pip install --quiet --disable-pip-version-check -r {requirements}")
            .run()?;
        sh.write_file(installed, wanted)?;
        Ok(python)
    }

    /// The folders of `bench/`.
    pub fn benchmarks(&self) -> Result<Vec<PathBuf>> {
        let entries = self.sh.read_dir("bench")?.into_iter();
        Ok(entries
            .filter(|dir| {
                ["Cargo.toml", "run.py", "run.mts"].iter().any(|file| dir.join(file).exists())
            })
            .collect())
    }
}

pub fn side_by_side(
    one: fn(&Project) -> Result<()>,
    other: fn(&Project) -> Result<()>,
) -> Result<()> {
    thread::scope(|scope| {
        let other = scope.spawn(|| other(&Project::new()?));
        one(&Project::new()?).and(other.join().unwrap_or_else(|panic| resume_unwind(panic)))
    })
}

pub fn interpreter(venv: &Path) -> PathBuf {
    venv.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" })
}

pub fn system_python() -> PathBuf {
    env::var_os("PYTHON").unwrap_or(if cfg!(windows) { "python" } else { "python3" }.into()).into()
}
