//! The command line of the Hex in `hex-page.rs`, which learns a model for that page.
//!
//! ```sh
//! cargo run --release -p secateur-page --example hex-shell -- learn --time 1m --out hex.model
//! cargo run --release -p secateur-page --example hex-page -- --model hex.model
//! ```

#[path = "hex-page.rs"]
#[expect(dead_code, reason = "it has a `main` of its own")]
mod page;

fn main() -> std::process::ExitCode {
    secateur_shell::main(secateur_shell::game!("hex", page::Hex::default()))
}
