//! Tests the Python package, installed from its wheel.

use anyhow::Result;
use xshell::cmd;

use crate::compat;
use crate::project::Project;

pub fn test(project: &Project) -> Result<()> {
    let sh = &project.sh;
    let python = project.python("venv-python", "python/tests/requirements.txt")?;
    // It asks for all of Jupyter, which its games do not use.
    cmd!(sh, "{python} -m pip install -q --disable-pip-version-check --no-deps aima3==1.0.11")
        .run()?;
    let wheels = project.target.join("wheels");
    sh.remove_path(&wheels)?;
    cmd!(sh, "{python} -m maturin build --profile dev --out {wheels}").run()?;
    let wheel = sh.read_dir(&wheels)?;
    cmd!(sh, "{python} -m pip install -q --disable-pip-version-check --force-reinstall {wheel...}")
        .run()?;
    compat::run(project, "python", &python, None)?;
    let pytest = cmd!(sh, "{python} -B -m pytest -q -p no:cacheprovider python/tests");
    Ok(pytest.env("SECATEUR", project.binary("debug")).run()?)
}
