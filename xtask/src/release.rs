//! `cargo xtask release`: does the project install, as its users would install it?

use anyhow::{Context, Result, bail, ensure};
use xshell::cmd;

use crate::project::{Project, interpreter, system_python};
use crate::tools::conda_program;
use crate::{compat, test};

type Check = fn(&Project) -> Result<()>;

const CHECKS: [(&str, Check); 6] = [
    ("rust", oldest_rust),
    ("package", package),
    ("library", library),
    ("shell", shell),
    ("install", install),
    ("wheel", wheel),
];

/// Runs the checks that are named, or else all.
pub fn run(project: &Project, names: &[&str]) -> Result<()> {
    let all = CHECKS.map(|(name, _)| name);
    if let Some(unknown) = names.iter().find(|name| !all.contains(name)) {
        bail!("no check `{unknown}`; the checks are {}", all.join(", "));
    }
    let changes = cmd!(project.sh, "git status --porcelain").read()?;
    ensure!(changes.is_empty(), "the checks are of the last commit, so commit these:\n{changes}");
    for (name, check) in CHECKS.iter().filter(|(name, _)| names.is_empty() || names.contains(name))
    {
        check(project).with_context(|| format!("the check `{name}` failed"))?;
        println!("The check `{name}` passed.");
    }
    Ok(())
}

fn oldest_rust(project: &Project) -> Result<()> {
    const VERSION: &str = env!("CARGO_PKG_RUST_VERSION");
    let (sh, dir) = (&project.sh, project.target.join("oldest"));
    let by_rustup =
        cmd!(sh, "rustup which --toolchain {VERSION} rustc").env("RUSTUP_AUTO_INSTALL", "0");
    let by_conda =
        || conda_program(project, &format!("rust-{VERSION}"), &format!("rust={VERSION}"), "rustc");
    let rustc = (by_rustup.ignore_stderr().read().ok().map(Into::into).or_else(by_conda))
        .with_context(|| format!("run `rustup toolchain install {VERSION}` first"))?;
    let cargo = rustc.with_file_name("cargo");
    let check = cmd!(sh, "{cargo} check --workspace --all-targets --locked --target-dir {dir}");
    Ok(check.env("RUSTC", rustc).run()?)
}

fn package(project: &Project) -> Result<()> {
    // Each package is built alone, from its archive. Nothing is run, so debug data is of no use.
    let package = cmd!(project.sh, "cargo package --workspace --locked");
    Ok(package.env("CARGO_PROFILE_DEV_DEBUG", "false").run()?)
}

/// A new crate takes the library from git, and solves Nim.
fn library(project: &Project) -> Result<()> {
    let (sh, (url, commit)) = (&project.sh, source(project)?);
    let (nim, outside) = (sh.read_file("crates/secateur/examples/nim.rs")?, sh.create_temp_dir()?);
    let _dir = sh.push_dir(outside.path());
    cmd!(sh, "cargo init --quiet --vcs none --name nim").run()?;
    cmd!(sh, "cargo add secateur --git {url} --rev {commit}").run()?;
    sh.write_file("src/main.rs", nim)?;
    let printed = cmd!(sh, "cargo run --quiet").read()?;
    ensure!(printed.starts_with(test::NIM), "it printed {printed}");
    Ok(())
}

/// A new crate takes the command line from git, and with none of our games plays and solves its own.
fn shell(project: &Project) -> Result<()> {
    let (sh, (url, commit)) = (&project.sh, source(project)?);
    let nim = sh.read_file("crates/secateur-manual/examples/shell/nim.rs")?;
    let outside = sh.create_temp_dir()?;
    let _dir = sh.push_dir(outside.path());
    cmd!(sh, "cargo init --quiet --vcs none --name nim").run()?;
    cmd!(sh, "cargo add secateur secateur-shell --git {url} --rev {commit}").run()?;
    sh.write_file("src/main.rs", nim)?;
    let solved = cmd!(sh, "cargo run --quiet -- solve").read()?;
    ensure!(solved.contains("win in 11 plies") && solved.contains("move   (0, 2)"), "{solved}");
    // Taking the first heap leaves 4 and 5, from which the engine cannot be beaten.
    let play = cmd!(sh, "cargo run --quiet -- play --level 10");
    let played = play.stdin("0,3\n1\n1\n1\n1\n").read()?;
    ensure!(played.contains("Second player has won"), "{played}");
    let lock = sh.read_file("Cargo.lock")?;
    ensure!(!lock.contains("secateur-games") && !lock.contains("cozy-chess"), "it has our games");
    Ok(())
}

fn install(project: &Project) -> Result<()> {
    let (sh, (url, commit)) = (&project.sh, source(project)?);
    let outside = sh.create_temp_dir()?;
    {
        // Without --locked, as users leave it out.
        let _dir = sh.push_dir(outside.path());
        cmd!(sh, "cargo install secateur-cli --git {url} --rev {commit} --root .").run()?;
    }
    let secateur = outside.path().join("bin/secateur");
    compat::run(project, "command_line", &system_python(), Some(&secateur))
}

/// In a new environment, the wheel plays and solves a user's own game from the shell.
fn wheel(project: &Project) -> Result<()> {
    let (sh, (url, commit)) = (&project.sh, source(project)?);
    let (outside, system) = (sh.create_temp_dir()?, system_python());
    let boxes = sh.read_file("python/examples/dots_and_boxes.py")?;
    let python = interpreter(&outside.path().join("venv"));
    {
        let _dir = sh.push_dir(outside.path());
        cmd!(sh, "{system} -m venv venv").run()?;
        cmd!(sh, "{python} -m pip wheel --no-deps --wheel-dir wheels git+{url}@{commit}").run()?;
        cmd!(sh, "{python} -m pip install --no-index --find-links wheels secateur").run()?;
        sh.write_file("boxes.py", boxes)?;
        let secateur = python.with_file_name("secateur");
        let solved = cmd!(sh, "{secateur} solve 'boxes.py:DotsAndBoxes(2, 2)'").read()?;
        ensure!(solved.contains("win by 2"), "{solved}");
        // The second player draws the last of a single box's four sides.
        let play = cmd!(sh, "{python} -m secateur play 'boxes.py:DotsAndBoxes(1, 1)'");
        let played = play.stdin("a1b1\n1\n").read()?;
        ensure!(played.contains("Player 1 has won by 1"), "{played}");
    }
    compat::run(project, "python", &python, None)
}

/// This checkout's address for git, and its last commit.
fn source(project: &Project) -> Result<(String, String)> {
    let root = cmd!(project.sh, "git rev-parse --show-toplevel").read()?;
    let url = format!("file:///{}", root.trim_start_matches('/').replace(' ', "%20"));
    Ok((url, cmd!(project.sh, "git rev-parse HEAD").read()?))
}
