//! Programs that a machine may lack.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use xshell::cmd;

use crate::project::Project;

/// What has to be installed.
pub struct Missing(pub Vec<&'static str>);

impl Missing {
    pub fn error(self) -> anyhow::Error {
        anyhow::anyhow!("this needs the following installed:\n  - {}", self.0.join("\n  - "))
    }

    pub fn skip(self, what: &str) -> Result<()> {
        if env::var("CI").is_ok_and(|ci| ci == "true") {
            bail!("{}\nWith CI=true, {what} cannot be skipped.", self.error());
        }
        eprintln!("SKIPPED {what}: {}", self.error());
        Ok(())
    }
}

/// Installs packages of conda-forge under `prefix`, if there is micromamba to do it with.
pub fn from_conda(
    project: &Project,
    prefix: &Path,
    packages: &[&str],
) -> Option<xshell::Result<()>> {
    let (sh, micromamba) = (&project.sh, on_path("micromamba")?);
    let channel = ["--override-channels", "--channel", "conda-forge"];
    Some(
        cmd!(sh, "{micromamba} create --yes --quiet --prefix {prefix} {channel...} {packages...}")
            .run(),
    )
}

/// The `program` of a package of conda-forge, which is put in `target/FOLDER` if it is not there.
pub fn conda_program(
    project: &Project,
    folder: &str,
    package: &str,
    program: &str,
) -> Option<PathBuf> {
    let prefix = project.target.join(folder);
    let path = prefix.join("bin").join(program);
    (path.is_file() || from_conda(project, &prefix, &[package])?.is_ok()).then_some(path)
}

pub fn on_path(name: &str) -> Option<PathBuf> {
    let files =
        |dir: PathBuf| [dir.join(name), dir.join(name).with_extension(env::consts::EXE_EXTENSION)];
    env::split_paths(&env::var_os("PATH")?).flat_map(files).find(|file| file.is_file())
}
