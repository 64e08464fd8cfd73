//! Fits the commands and their help to a program and its games.

use std::ffi::OsStr;

use clap::{Arg, Command};

use crate::program::Program;

/// Examples that hold for any game.
pub const EXAMPLES: &str = include_str!("examples.txt");

const STATUSES: &str =
    "Exit status: 0 done, 1 a check failed, 2 bad input or usage, 130 interrupted.";
const UCI_PLAYER: &str = "  uci:PROGRAM[,SETTINGS]    \
    depth=N nodes=N time=T arg=ARGUMENT name=NAME, and its own options";

/// The `whole` command line, less what the program has no use for. If the user has `chosen` a
/// command, the others are left out too, which saves time at the start.
pub fn fit(whole: &Command, program: &Program, chosen: Option<&OsStr>) -> Command {
    let only = program.games.only();
    let is_wanted = |command: &&Command| match command.get_name() {
        "uci" => program.chess.is_some(),
        "generate" | "mark" => only.is_none(),
        _ => true,
    };
    let chosen = chosen.and_then(|name| whole.find_subcommand(name)).filter(is_wanted);
    let commands =
        chosen.map_or_else(|| whole.get_subcommands().filter(is_wanted).collect(), |one| vec![one]);
    let commands = commands.into_iter().map(|command| {
        with_examples(command.clone(), program).mut_args(|argument| fit_argument(argument, program))
    });
    let first = |command| examples(program, command).lines().next().map(str::to_owned);
    let firsts: Vec<_> =
        ["explain", "solve", "search", "play"].into_iter().filter_map(first).collect();
    let examples = section(&firsts.join("\n"));
    let version = match program.name.as_str() {
        "secateur" => env!("CARGO_PKG_VERSION"),
        _ => concat!("on Secateur ", env!("CARGO_PKG_VERSION")),
    };
    let games = only.unwrap_or("two-player games");
    Command::new(program.name.clone())
        .bin_name(&program.name)
        .version(version)
        .about(format!("Plays, solves and explains {games} with alpha-beta search"))
        .after_help(format!("{examples}\n\n{STATUSES}"))
        .max_term_width(100)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(commands)
}

fn with_examples(command: Command, program: &Program) -> Command {
    let examples = section(&examples(program, command.get_name()));
    let help = match (command.get_after_help(), command.get_name()) {
        (Some(players), "match") if program.chess.is_some() => {
            format!("{players}\n{UCI_PLAYER}\n\n{examples}")
        }
        (Some(_), "compare") if program.games.only().is_some() => examples,
        (Some(notes), _) => format!("{notes}\n\n{examples}"),
        (None, _) => examples,
    };
    command.after_help(help)
}

fn examples(program: &Program, command: &str) -> String {
    let call = format!("secateur {command}");
    let found = program.examples.split("\n\n").find(|lines| lines.contains(&call));
    let lines = found.unwrap_or_default().trim().replace("secateur", &program.name);
    match program.games.only() {
        Some(_) => lines.replace(" --game GAME", "").replace(" GAME", ""),
        None => lines.replace("GAME", program.games.forms()[0]),
    }
}

fn section(examples: &str) -> String {
    format!("Examples:\n  {}", examples.replace('\n', "\n  "))
}

fn fit_argument(argument: Arg, program: &Program) -> Arg {
    // A negative number goes to its argument, whose message is clearer than "no such option".
    let takes_value = argument.get_action().takes_values();
    let argument = argument.allow_negative_numbers(takes_value);
    match (argument.get_id().as_str(), program.games.only()) {
        ("pgn" | "patience", _) => argument.hide(program.chess.is_none()),
        ("game", Some(only)) => {
            let argument = argument.long("game").default_value(only.to_owned()).hide(true);
            argument.required(false).required_unless_present(clap::builder::Resettable::Reset)
        }
        ("game", None) => {
            let purpose = argument.get_help().map(|help| format!("{help}: ")).unwrap_or_default();
            argument.help(purpose + &either(&program.games.forms()))
        }
        // With one game there are no written or random trees.
        ("operand", Some(_)) => {
            argument.value_name("POSITION").help(crate::arguments::POSITION_HELP)
        }
        (
            "branching" | "trials" | "tree_seed" | "tree_players" | "chance" | "bounds" | "sum",
            Some(_),
        ) => argument.hide(true),
        _ => argument,
    }
}

fn either(forms: &[&str]) -> String {
    match forms {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => forms.concat(),
    }
}
