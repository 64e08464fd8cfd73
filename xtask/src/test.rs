//! `cargo xtask test`

use anyhow::Result;
use xshell::cmd;

use crate::project::Project;

const PYTHON_TESTS: &str = "crates/secateur-cli/tests/python";

pub fn run(project: &Project) -> Result<()> {
    let sh = &project.sh;
    cmd!(sh, "cargo test --workspace --locked").run()?;

    // The searches have a second copy, for processors without AVX2.
    cmd!(sh, "cargo test --workspace --locked --tests --quiet")
        .env("SECATEUR_PORTABLE", "1")
        .run()?;

    let python = project.python("venv", format!("{PYTHON_TESTS}/requirements.txt"))?;
    let pytest = cmd!(sh, "{python} -B -m pytest -q -p no:cacheprovider {PYTHON_TESTS}");
    Ok(pytest.env("SECATEUR", project.binary("debug")).run()?)
}
