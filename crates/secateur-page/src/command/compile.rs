//! Compiles the running program again, for the browser.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
/// The page is downloaded before it runs, so size counts for more than speed.
const PROFILE: [&str; 5] =
    ["inherits='release'", "opt-level='s'", "lto=false", "panic='abort'", "strip='debuginfo'"];

/// The WebAssembly, and the script that loads it.
pub(super) struct Compiled {
    pub(super) module: Vec<u8>,
    pub(super) bindings: String,
}

pub(super) fn compile((folder, name): (&str, Option<&str>)) -> Result<Compiled> {
    let name = name.context("`page!` must stand in a program or an example, not in a library")?;
    let folder = Path::new(folder);
    ensure!(
        folder.join("Cargo.toml").is_file(),
        "the page is compiled from the game's source, but there is no Cargo.toml in {}",
        folder.display()
    );
    require_target(folder)?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(build(folder, name)?).no_modules(true)?.remove_name_section(true);
    let mut output = bindgen.generate_output().context("wasm-bindgen cannot read the program")?;
    ensure!(
        output.snippets().values().all(Vec::is_empty) && output.local_modules().is_empty(),
        "the game imports JavaScript files, which a page of one file cannot hold"
    );
    Ok(Compiled { bindings: output.js().to_owned(), module: output.wasm_mut().emit_wasm() })
}

/// `cargo` or `rustc`: the one that the environment names, as cargo does for what it runs.
fn tool(name: &str, folder: &Path) -> Command {
    let program = env::var_os(name.to_uppercase()).unwrap_or_else(|| OsString::from(name));
    let mut command = Command::new(program);
    command.current_dir(folder).stderr(Stdio::inherit());
    command
}

fn require_target(folder: &Path) -> Result<()> {
    let asked = tool("rustc", folder).args(["--print=target-libdir", "--target", TARGET]).output();
    let libraries = asked.context("cannot run `rustc`, which compiles the page")?.stdout;
    ensure!(
        Path::new(String::from_utf8_lossy(&libraries).trim()).is_dir(),
        "Rust's WebAssembly target is missing. Add it with `rustup target add {TARGET}`"
    );
    Ok(())
}

fn build(folder: &Path, name: &str) -> Result<PathBuf> {
    let is_example = env::current_exe()?.parent().is_some_and(|dir| dir.ends_with("examples"));
    let mut cargo = tool("cargo", folder);
    cargo.args(["build", if is_example { "--example" } else { "--bin" }, name, "--target", TARGET]);
    cargo.args(["--profile=wasm", "--message-format=json-render-diagnostics"]);
    cargo.args(PROFILE.map(|setting| format!("--config=profile.wasm.{setting}")));
    let built = cargo.output().context("cannot run `cargo`, which compiles the page")?;
    ensure!(
        built.status.success(),
        "`{name}` does not compile for {TARGET}. If a dependency is the cause and the page does not \
         need it, list it under [target.'cfg(not(target_family = \"wasm\"))'.dependencies]"
    );
    let messages = serde_json::Deserializer::from_slice(&built.stdout).into_iter::<Value>();
    let mut programs = messages.map_while(Result::ok).map(|message| message["executable"].clone());
    let program = programs.find_map(|path| path.as_str().map(PathBuf::from));
    program.with_context(|| format!("cargo does not say where it has put `{name}`"))
}
