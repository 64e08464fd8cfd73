//! `cargo xtask bench`
//!
//! A benchmark is a folder of `bench/` with a cargo package or a `run.py`. It is run in that
//! folder, so that its own cargo configuration applies, with the data folder as first argument.

use std::path::{self, Path};

use anyhow::{Context, Result, bail, ensure};
use xshell::cmd;

use crate::project::{Project, system_python};

pub fn list(project: &Project) -> Result<()> {
    println!("Run one with `cargo xtask bench NAME DATA_DIR [ARGS...]`:");
    for dir in project.benchmarks()? {
        println!("  {}", dir.file_name().unwrap_or_default().display());
    }
    println!("docs/performance.md says what each measures and what DATA_DIR must hold.");
    Ok(())
}

pub fn run(project: &Project, name: &str, args: &[&str]) -> Result<()> {
    let dir = project.benchmarks()?.into_iter().find(|dir| dir.ends_with(name));
    let dir =
        dir.with_context(|| format!("no benchmark `{name}`; `cargo xtask bench` lists them"))?;
    let [data, args @ ..] = args else {
        bail!("name the data folder: cargo xtask bench {name} DATA_DIR")
    };
    let data = path::absolute(data)?;
    ensure!(data.is_dir(), "the data folder {} does not exist", data.display());
    if dir.join("run.py").exists() {
        run_script(project, &dir, &data, args)
    } else {
        let sh = &project.sh;
        let _dir = sh.push_dir(dir);
        let cargo = cmd!(sh, "cargo run --release --locked -- {data} {args...}");
        Ok(cargo.env("CARGO_TARGET_DIR", project.target.join("bench")).run()?)
    }
}

/// A script finds the binary, built as `cargo install` builds it, in `SECATEUR`, and can import the
/// modules that lie in `bench/` itself.
fn run_script(project: &Project, dir: &Path, data: &Path, args: &[&str]) -> Result<()> {
    let sh = &project.sh;
    cmd!(sh, "cargo build --release --locked --package secateur-cli").run()?;
    let requirements = dir.join("requirements.txt");
    let python = if requirements.exists() {
        project.python("venv-bench", requirements)?
    } else {
        system_python()
    };
    let _dir = sh.push_dir(dir);
    Ok(cmd!(sh, "{python} -B run.py {data} {args...}")
        .env("SECATEUR", project.binary("release"))
        .env("PYTHONPATH", dir.with_file_name(""))
        .run()?)
}
