//! The programs of `tests/compat`, which every later release must run as they are.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::cmd;

use crate::project::Project;

pub const FOLDER: &str = "tests/compat";
const HASHES: &str = "tests/compat/frozen.txt";

/// Fails if a program was edited or removed, or is not listed yet.
pub fn guard(project: &Project) -> Result<()> {
    let (sh, frozen) = (&project.sh, project.sh.read_file(HASHES)?);
    let mut listed = Vec::new();
    for line in frozen.lines() {
        let (hash, name) = line.split_once(' ').with_context(|| format!("{HASHES}: `{line}`"))?;
        let path = Path::new(FOLDER).join(name);
        ensure!(
            sh.path_exists(&path) && hash_of(project, &path)? == hash,
            "{FOLDER}/{name} was edited or removed. Restore it, and mend the product instead"
        );
        listed.push(name);
    }
    for path in programs(project)? {
        let name = name_of(&path);
        ensure!(
            listed.contains(&name),
            "{FOLDER}/{name} is new. Once it is final, add this line to {HASHES}:\n{} {name}",
            hash_of(project, &path)?
        );
    }
    Ok(())
}

/// Runs the scripts whose names begin with `subject`, in an empty folder outside the checkout.
/// `cargo test` runs the Rust programs.
pub fn run(project: &Project, subject: &str, python: &Path, secateur: Option<&Path>) -> Result<()> {
    let sh = &project.sh;
    let mut scripts = programs(project)?;
    scripts.retain(|path| name_of(path).starts_with(subject));
    ensure!(!scripts.is_empty(), "{FOLDER} has no script for `{subject}`");
    for script in scripts {
        let empty = sh.create_temp_dir()?;
        let _dir = sh.push_dir(empty.path());
        cmd!(sh, "{python} -B {script}").envs(secateur.map(|path| ("SECATEUR", path))).run()?;
    }
    Ok(())
}

fn programs(project: &Project) -> Result<Vec<PathBuf>> {
    let mut files = project.sh.read_dir(FOLDER)?;
    files.retain(|path| path.is_file() && !matches!(name_of(path), "README.md" | "frozen.txt"));
    Ok(files)
}

fn name_of(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

/// Git's hash does not depend on a checkout's line endings.
fn hash_of(project: &Project, path: &Path) -> Result<String> {
    Ok(cmd!(project.sh, "git hash-object {path}").read()?)
}
