//! The project's tasks. Whatever they need is set up under `target/`.

mod bench;
mod lint;
mod project;
mod python;
mod test;

use anyhow::{Result, bail};

use project::Project;

const USAGE: &str = "\
Usage:
  cargo xtask test                             run every test
  cargo xtask lint                             check formatting, lints, types and documentation
  cargo xtask bench                            list the benchmarks
  cargo xtask bench NAME DATA_DIR [ARGS...]    run one";

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let project = Project::new()?;
    match args[..] {
        ["test"] => test::run(&project),
        ["lint"] => lint::run(&project),
        ["bench"] => bench::list(&project),
        ["bench", name, ref args @ ..] => bench::run(&project, name, args),
        [] | ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => bail!("unknown task `{}`\n\n{USAGE}", args.join(" ")),
    }
}
