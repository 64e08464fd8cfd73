//! `bindgen MODULE.wasm OUT_DIR` writes the JavaScript that loads a module.
//!
//! It stands in for the `wasm-bindgen` command, which must be of the very version in `Cargo.lock`
//! and is slow to install. It is a binary of its own so that other tasks need not compile it.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let args: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, out] = &args[..] else { bail!("usage: bindgen MODULE.wasm OUT_DIR") };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true).remove_name_section(true).generate(out)
}
