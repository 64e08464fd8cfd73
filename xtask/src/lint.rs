//! `cargo xtask lint`

use std::path::Path;

use anyhow::Result;
use xshell::cmd;

use crate::compat;
use crate::project::Project;
use crate::tools::{Missing, conda_program, on_path};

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
        outside_workspace(project, dir, &[])?;
    }
    // The fuzzer's own library is slow to compile, and only running needs it.
    outside_workspace(project, Path::new("fuzz"), &["--no-default-features"])?;
    python(project)?;
    licences(project)
}

pub fn licences(project: &Project) -> Result<()> {
    let by_conda = || conda_program(project, "cargo-deny", "cargo-deny=0.19", "cargo-deny");
    match on_path("cargo-deny").or_else(by_conda) {
        Some(deny) => Ok(cmd!(project.sh, "{deny} --locked check licenses sources").run()?),
        None => Missing(vec!["cargo-deny: cargo install cargo-deny"]).skip("the licence check"),
    }
}

fn outside_workspace(project: &Project, dir: &Path, flags: &[&str]) -> Result<()> {
    let (sh, manifest) = (&project.sh, dir.join("Cargo.toml"));
    // With the workspace's folder and settings, the dependencies that they share are checked once.
    let _target = sh.push_env("CARGO_TARGET_DIR", &project.target);
    let _debug = sh.push_env("CARGO_PROFILE_DEV_DEBUG", "false");
    let _lto = sh.push_env("CARGO_PROFILE_DEV_LTO", "off");
    cmd!(sh, "cargo fmt --check --manifest-path {manifest}").run()?;
    cmd!(
        sh,
        "cargo clippy --all-targets --locked --manifest-path {manifest} {flags...} -- -D warnings"
    )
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
    let is_left_out = |file: &str| {
        file.contains("/tests/") || file.starts_with(PACKAGE) || file.starts_with(compat::FOLDER)
    };
    for file in files.lines().filter(|file| !is_left_out(file)) {
        cmd!(sh, "{python} -m mypy --strict --cache-dir {cache} {file}")
            .env("MYPYPATH", "bench")
            .run()?;
    }
    Ok(())
}
