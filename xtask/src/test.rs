//! `cargo xtask test`

use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::Value;
use xshell::cmd;

use crate::compat;
use crate::project::{Project, side_by_side};

const GAME_TESTS: &str = "crates/secateur-games/tests";
const PYTHON_TESTS: &str = "crates/secateur-cli/tests/python";
/// From heaps of 3, 4 and 5, the only win is to take two stones from the first.
pub const NIM: &str = "win in 11 plies: [(0, 2), ";

pub fn run(project: &Project) -> Result<()> {
    let sh = &project.sh;
    compat::guard(project)?;
    cmd!(sh, "cargo test --workspace --locked").run()?;

    portable(project)?;
    examples(project)?;

    let python = project.python("venv", format!("{PYTHON_TESTS}/requirements.txt"))?;
    let pytest = cmd!(sh, "{python} -B -m pytest -q -p no:cacheprovider {PYTHON_TESTS}");
    pytest.env("SECATEUR", project.binary("debug")).run()?;
    compat::run(project, "command_line", &python, Some(&project.binary("debug")))?;

    // Each of these spends most of its time on one core.
    side_by_side(crate::python::test, crate::web::test)
}

/// The searches have a second copy for processors without AVX2. Only the games have code that
/// differs between the two, so only their tests run again.
fn portable(project: &Project) -> Result<()> {
    let sh = &project.sh;
    // Asked for only these tests, cargo would configure the dependencies anew and build it all again.
    let built =
        cmd!(sh, "cargo test --workspace --locked --no-run --message-format=json").read()?;
    let mut count = 0;
    for line in built.lines() {
        let artifact: Value = serde_json::from_str(line)?;
        let source = artifact["target"]["src_path"].as_str().map(Path::new);
        let tests_games =
            source.is_some_and(|path| path.ancestors().any(|dir| dir.ends_with(GAME_TESTS)));
        if let Some(tests) = artifact["executable"].as_str().filter(|_| tests_games) {
            cmd!(sh, "{tests} --quiet").env("SECATEUR_PORTABLE", "1").run()?;
            count += 1;
        }
    }
    ensure!(count > 0, "cargo built no tests from {GAME_TESTS}");
    Ok(())
}

/// `cargo test` has built the examples, but does not run them.
fn examples(project: &Project) -> Result<()> {
    for (name, expected) in [("lesson", "3\n"), ("nim", NIM)] {
        let example = project.target.join("debug/examples").join(name);
        let printed = cmd!(project.sh, "{example}").read()? + "\n";
        ensure!(printed.starts_with(expected), "the example `{name}` printed {printed}");
    }
    Ok(())
}
