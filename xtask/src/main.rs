//! The project's tasks. Whatever they need is set up under `target/`.

mod bench;
mod compat;
mod fuzz;
mod lint;
mod project;
mod python;
mod release;
mod test;
mod tools;
mod web;

use anyhow::{Result, bail};
use xshell::cmd;

use project::Project;

const USAGE: &str = "\
Usage:
  cargo xtask test [web]                       run every test, or the web page's
  cargo xtask test browsers                    try the web page in Firefox and WebKit
  cargo xtask lint [web|licences]              check formatting, lints, types, docs and licences
  cargo xtask ci                               do both, side by side
  cargo xtask frozen                           check that tests/compat is unedited
  cargo xtask fuzz SECONDS [TARGET...]         fuzz each reader for so long
  cargo xtask release [CHECK...]               check that the last commit packages and installs
  cargo xtask web [--serve]                    build the web page, and serve it on localhost
  cargo xtask weights GAME [OPTIONS...]        make the weights of chess, connect4, kalah or othello
  cargo xtask bench                            list the benchmarks
  cargo xtask bench NAME DATA_DIR [ARGS...]    run one";

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let project = Project::new()?;
    match args[..] {
        ["test"] => test::run(&project),
        ["lint"] => lint::run(&project).and_then(|()| web::lint(&project)),
        ["ci"] => {
            // Side by side, each uses the core that the other leaves idle.
            project::side_by_side(test::run, lint::run)?;
            web::lint(&project)
        }
        ["test", "web"] => web::test_alone(&project),
        ["test", "browsers"] => web::test_others(&project),
        ["lint", "web"] => web::lint(&project),
        ["lint", "licences"] => lint::licences(&project),
        ["frozen"] => compat::guard(&project),
        ["fuzz", seconds, ref targets @ ..] => fuzz::run(&project, seconds, targets),
        ["release", ref checks @ ..] => release::run(&project, checks),
        ["web"] => web::run(&project, false),
        ["web", "--serve"] => web::run(&project, true),
        ["weights", ref args @ ..] => {
            Ok(cmd!(project.sh, "cargo run --release -p secateur-weights -- {args...}").run()?)
        }
        ["bench"] => bench::list(&project),
        ["bench", "web"] | ["bench", "web", _] => web::bench(&project),
        ["bench", name, ref args @ ..] => bench::run(&project, name, args),
        [] | ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => bail!("unknown task `{}`\n\n{USAGE}", args.join(" ")),
    }
}
