//! The command line of Secateur.

fn main() -> std::process::ExitCode {
    secateur_cli::program().main()
}
