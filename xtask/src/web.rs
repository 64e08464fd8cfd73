//! `cargo xtask web`, and the web page's share of the other tasks.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Cmd, cmd};

use crate::project::Project;
use crate::tools::{self, Missing, on_path};

const TARGET: &str = "wasm32-unknown-unknown";
const CONDA_RUST: [&str; 2] = ["rust=1.96.0", "rust-std-wasm32-unknown-unknown=1.96.0"];
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
const BROWSERS: [&str; 4] = ["chromium", "chromium-browser", "google-chrome", "chrome"];

/// What `web/src/own` is built into.
const BUNDLE: [&str; 2] =
    ["crates/secateur-page/src/bundle/page.js", "crates/secateur-page/src/bundle/page.css"];

const NO_NODE: &str = "Node.js 20.19 or later, with npm";
const NO_TARGET: &str = "Rust's WebAssembly target: rustup target add wasm32-unknown-unknown";
const NO_BROWSER: &str = "Chromium (on Debian, the package chromium), on PATH or named by CHROMIUM";

pub fn run(project: &Project, serve: bool) -> Result<()> {
    build(project, &Tools::find(project, false).map_err(Missing::error)?)?;
    println!("The page is in web/dist.");
    if serve { Ok(script(project, "serve").run()?) } else { Ok(()) }
}

/// The page's tests without the others.
pub fn test_alone(project: &Project) -> Result<()> {
    cmd!(project.sh, "cargo build --locked -p secateur-page --examples").run()?;
    test(project)
}

/// The main paths in each other browser that has its driver on `PATH`.
pub fn test_others(project: &Project) -> Result<()> {
    let drivers = [("GECKODRIVER", "geckodriver"), ("WEBKIT_DRIVER", "WebKitWebDriver")];
    let drivers: Vec<_> =
        drivers.into_iter().filter_map(|(key, name)| Some((key, on_path(name)?))).collect();
    ensure!(!drivers.is_empty(), "neither geckodriver nor WebKitWebDriver is on PATH");
    build(project, &Tools::find(project, false).map_err(Missing::error)?)?;
    Ok(script(project, "test:others").envs(drivers).run()?)
}

/// `cargo test` must have built the examples.
pub fn test(project: &Project) -> Result<()> {
    match Tools::find(project, true) {
        Ok(tools) => {
            let bundle = || BUNDLE.map(|file| project.sh.read_file(file).ok());
            let committed = bundle();
            build(project, &tools)?;
            ensure!(
                bundle() == committed,
                "{} was out of date, and is now built anew: commit it",
                BUNDLE.join(" or ")
            );
            example_pages(project, &tools)?;
            Ok(script(project, "test").envs(tools.browser.map(|path| ("CHROMIUM", path))).run()?)
        }
        Err(missing) => missing.skip("the web page's tests"),
    }
}

/// The types of the WebAssembly's functions come from building it.
pub fn lint(project: &Project) -> Result<()> {
    match Tools::find(project, false) {
        Ok(tools) => {
            prepare(project, &tools)?;
            Ok(script(project, "lint").run()?)
        }
        Err(missing) => missing.skip("the web page's lints"),
    }
}

pub fn bench(project: &Project) -> Result<()> {
    let tools = Tools::find(project, true).map_err(Missing::error)?;
    build(project, &tools)?;
    Ok(script(project, "bench").envs(tools.browser.map(|path| ("CHROMIUM", path))).run()?)
}

fn build(project: &Project, tools: &Tools) -> Result<()> {
    prepare(project, tools)?;
    Ok(script(project, "build").run()?)
}

/// Makes `web/dist-examples`, as the author of a game would.
fn example_pages(project: &Project, tools: &Tools) -> Result<()> {
    let sh = &project.sh;
    let folder = sh.create_dir("web/dist-examples")?;
    let examples = project.target.join("debug/examples");
    let model = folder.join("hex.model").display().to_string();
    cmd!(sh, "{examples}/hex-shell learn --games 50 --threads 1 --out {model} --replace").run()?;
    // The page's scores are held against these.
    let search = cmd!(sh, "{examples}/hex-shell search --depth 1 --lines 25 --no-lossy --json");
    sh.write_file(folder.join("hex-scores.json"), search.args(["--model", &model]).read()?)?;
    for (example, name, options) in [
        ("breakthrough-page", "breakthrough-page", &[][..]),
        ("hex-page", "hex-page", &[]),
        ("hex-page", "learned-page", &["--model", &model]),
        ("nim-page", "nim-page", &[]),
    ] {
        cmd!(sh, "{examples}/{example} {folder}/{name}.html {options...}")
            .env("RUSTC", &tools.rustc)
            .env("CARGO_TARGET_DIR", project.target.join("web"))
            .run()?;
    }
    Ok(())
}

/// Makes `web/pkg` and `web/node_modules`.
fn prepare(project: &Project, tools: &Tools) -> Result<()> {
    // A folder of its own, since the compiler may be another than the workspace's.
    let (sh, dir) = (&project.sh, project.target.join("web"));
    cmd!(
        sh,
        "cargo build --locked -p secateur-web --target {TARGET} --profile wasm --target-dir {dir}"
    )
    .env("RUSTC", &tools.rustc)
    .run()?;
    let module = dir.join(TARGET).join("wasm/secateur_web.wasm");
    cmd!(sh, "cargo run --locked -p xtask --bin bindgen --features bindgen -- {module} web/pkg")
        .run()?;

    let (wanted, installed) =
        (sh.read_file("web/package-lock.json")?, "web/node_modules/installed.json");
    if !sh.read_file(installed).is_ok_and(|have| have == wanted) {
        let _dir = sh.push_dir("web");
        cmd!(sh, "{NPM} ci --ignore-scripts --no-audit --no-fund").run()?;
        sh.write_file("node_modules/installed.json", wanted)?;
    }
    Ok(())
}

fn script<'a>(project: &'a Project, name: &str) -> Cmd<'a> {
    cmd!(project.sh, "{NPM} --prefix web run {name}")
}

struct Tools {
    rustc: PathBuf,
    browser: Option<PathBuf>,
}

impl Tools {
    fn find(project: &Project, needs_browser: bool) -> Result<Self, Missing> {
        let named = env::var_os("CHROMIUM").map(PathBuf::from);
        let browser =
            named.or_else(|| BROWSERS.into_iter().find_map(on_path)).filter(|path| path.is_file());
        let lacks =
            [(!has_node(project), NO_NODE), (needs_browser && browser.is_none(), NO_BROWSER)];
        let mut missing: Vec<_> =
            lacks.into_iter().filter_map(|(lacks, what)| lacks.then_some(what)).collect();
        // The target is a download, which is of no use while something else is missing.
        match wasm_rustc(project, missing.is_empty()) {
            Some(rustc) if missing.is_empty() => return Ok(Self { rustc, browser }),
            Some(_) => {}
            None => missing.push(NO_TARGET),
        }
        Err(Missing(missing))
    }
}

fn has_node(project: &Project) -> bool {
    let version = cmd!(project.sh, "node --version").read().unwrap_or_default();
    let numbers =
        version.trim_start_matches('v').split('.').map_while(|number| number.parse().ok());
    numbers.collect::<Vec<u32>>() >= vec![20, 19] && on_path(NPM).is_some()
}

/// A compiler that has the target. If there is none, micromamba puts one under `target/`, which
/// leaves the user's own Rust as it is; without micromamba, rustup adds the target.
fn wasm_rustc(project: &Project, may_install: bool) -> Option<PathBuf> {
    let (sh, prefix) = (&project.sh, project.target.join("rust-wasm"));
    let has_target = |rustc: &PathBuf| {
        let dir =
            cmd!(sh, "{rustc} --print target-libdir --target {TARGET}").ignore_stderr().read();
        dir.is_ok_and(|dir| Path::new(&dir).is_dir())
    };
    let find = || [PathBuf::from("rustc"), prefix.join("bin/rustc")].into_iter().find(has_target);
    find().or_else(|| (may_install && install_target(project, &prefix).is_ok()).then(find)?)
}

fn install_target(project: &Project, prefix: &Path) -> xshell::Result<()> {
    let by_rustup = || cmd!(project.sh, "rustup target add {TARGET}").run();
    tools::from_conda(project, prefix, &CONDA_RUST).unwrap_or_else(by_rustup)
}
