//! `cargo xtask fuzz`

use anyhow::{Context, Result};
use xshell::cmd;

use crate::project::Project;
use crate::tools::{Missing, on_path};

/// Runs the targets that are named, or else all. What the fuzzer learns stays in `fuzz/corpus`.
pub fn run(project: &Project, seconds: &str, targets: &[&str]) -> Result<()> {
    let sh = &project.sh;
    let seconds: u32 = seconds.parse().context("give the seconds for each target first")?;
    on_path("cargo-fuzz")
        .ok_or_else(|| Missing(vec!["cargo-fuzz: cargo install cargo-fuzz"]).error())?;
    let all = cmd!(sh, "cargo fuzz list").read()?;
    let targets = if targets.is_empty() { all.lines().collect() } else { targets.to_vec() };
    for target in targets {
        let corpus = sh.create_dir(format!("fuzz/corpus/{target}"))?;
        let (time, words) =
            (format!("-max_total_time={seconds}"), format!("-dict=fuzz/words/{target}.dict"));
        let options =
            [&time, &words, "-max_len=1024", "-timeout=20", "-verbosity=0", "-print_final_stats=1"];
        // The readers have no unsafe code, and without a sanitizer stable Rust will do.
        cmd!(
            sh,
            "cargo fuzz run --sanitizer none {target} {corpus} fuzz/seeds/{target} -- {options...}"
        )
        .run()?;
    }
    Ok(())
}
