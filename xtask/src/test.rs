//! `cargo xtask test`

use anyhow::{Result, ensure};
use xshell::cmd;

use crate::project::Project;

const GAME_TESTS: &str = "crates/secateur-games/tests";
const PYTHON_TESTS: &str = "crates/secateur-cli/tests/python";

pub fn run(project: &Project) -> Result<()> {
    let sh = &project.sh;
    cmd!(sh, "cargo test --workspace --locked").run()?;

    portable(project)?;
    examples(project)?;

    let python = project.python("venv", format!("{PYTHON_TESTS}/requirements.txt"))?;
    let pytest = cmd!(sh, "{python} -B -m pytest -q -p no:cacheprovider {PYTHON_TESTS}");
    pytest.env("SECATEUR", project.binary("debug")).run()?;

    crate::python::test(project)
}

/// The searches have a second copy for processors without AVX2. Only the games have code that
/// differs between the two, so only their tests run again.
fn portable(project: &Project) -> Result<()> {
    let sh = &project.sh;
    let tests = sh.read_dir(GAME_TESTS)?;
    let tests = tests.iter().filter(|path| path.is_file() || path.join("main.rs").exists());
    let names = tests.filter_map(|path| path.file_stem()?.to_str());
    let targets = names.map(|name| format!("--test={name}"));
    // Selecting the package instead would choose other features, and so build it all again.
    let cargo = cmd!(sh, "cargo test --workspace --locked --quiet {targets...}");
    Ok(cargo.env("SECATEUR_PORTABLE", "1").run()?)
}

/// `cargo test` has built the examples, but does not run them.
fn examples(project: &Project) -> Result<()> {
    // From heaps of 3, 4 and 5, the only win is to take two stones from the first.
    for (name, expected) in [("lesson", "3\n"), ("nim", "win in 11 plies: [(0, 2), ")] {
        let example = project.target.join("debug/examples").join(name);
        let printed = cmd!(project.sh, "{example}").read()? + "\n";
        ensure!(printed.starts_with(expected), "the example `{name}` printed {printed}");
    }
    Ok(())
}
