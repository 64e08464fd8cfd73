//! `cargo xtask lint`

use std::path::Path;

use anyhow::Result;
use xshell::cmd;

use crate::project::Project;

const PACKAGE: &str = "python/secateur";

pub fn run(project: &Project) -> Result<()> {
    let sh = &project.sh;
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "cargo clippy --workspace --all-targets --locked --keep-going -- -D warnings")
        .run()?;
    cmd!(sh, "cargo doc --workspace --no-deps --locked")
        .env("RUSTDOCFLAGS", "-D warnings")
        .run()?;
    for dir in project.benchmarks()?.iter().filter(|dir| dir.join("Cargo.toml").exists()) {
        benchmark(project, dir)?;
    }
    python(project)
}

fn benchmark(project: &Project, dir: &Path) -> Result<()> {
    let (sh, manifest) = (&project.sh, dir.join("Cargo.toml"));
    // With the workspace's folder and settings, the dependencies that they share are checked once.
    let _target = sh.push_env("CARGO_TARGET_DIR", &project.target);
    let _debug = sh.push_env("CARGO_PROFILE_DEV_DEBUG", "false");
    let _lto = sh.push_env("CARGO_PROFILE_DEV_LTO", "off");
    cmd!(sh, "cargo fmt --check --manifest-path {manifest}").run()?;
    cmd!(sh, "cargo clippy --all-targets --locked --manifest-path {manifest} -- -D warnings")
        .run()?;
    Ok(())
}

fn python(project: &Project) -> Result<()> {
    let sh = &project.sh;
    let python = project.python("venv-lint", "xtask/requirements.txt")?;
    cmd!(sh, "{python} -m ruff check --no-cache").run()?;
    cmd!(sh, "{python} -m ruff format --no-cache --check").run()?;

    let cache = project.target.join("mypy");
    cmd!(sh, "{python} -m mypy --strict --cache-dir {cache} {PACKAGE}").run()?;
    // One file at a time, since scripts in different folders share a name.
    let files = cmd!(sh, "git ls-files --cached --others --exclude-standard *.py").read()?;
    for file in files.lines().filter(|file| !file.contains("/tests/") && !file.starts_with(PACKAGE))
    {
        cmd!(sh, "{python} -m mypy --strict --cache-dir {cache} {file}").run()?;
    }
    Ok(())
}
