//! English draughts, with compulsory captures, chains of jumps, crowning and repetition.

mod game;
mod notation;

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use secateur::engine::{Engine, Search};
use secateur::solver::{Request, Solver};
use secateur::{Notation, Record};
use secateur_strategy::{Export, Strategy};
use secateur_tree::{GameTree, Rules, Subject};

use game::Draughts;

type Report = Result<String, Box<dyn std::error::Error>>;

const USAGE: &str = "draughts play|solve|explain|prove [MOVES, or a position like B:WK28:BK1,K2]";
const PATIENCE: Duration = Duration::from_secs(60);

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let (command, position) = arguments.split_at(arguments.len().min(1));
    let report = run(&command.concat(), &position.join(" "));
    match report.and_then(|report| Ok(writeln!(io::stdout(), "{report}")?)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run(command: &str, position: &str) -> Report {
    let record = Draughts::START.parse_position(position)?;
    match command {
        "play" => play(record),
        "solve" => solve(&record),
        "explain" => explain(record.position()),
        "prove" => prove(record.position(), position),
        _ => Err(USAGE.into()),
    }
}

/// The engine plays both sides to the end.
fn play(mut record: Record<Draughts>) -> Report {
    let (mut engine, mut names) = (Engine::new(), Vec::new());
    loop {
        if let Some(outcome) = record.outcome() {
            return Ok(format!("{}\n{outcome}", names.join(" ")));
        }
        let search = Search::new().nodes(5_000).history(record.history());
        let mv = *engine.search(record.position(), search)?.best_move().ok_or("no move")?;
        names.push(record.position().move_name(&mv));
        record.play(mv);
    }
}

fn solve(record: &Record<Draughts>) -> Report {
    let request = Request::new().time(PATIENCE).history(record.history());
    let solution = Solver::new().hash_mib(512).solve_with(record.position(), request)?;
    let line = record.position().line_names(solution.best_line()).join(" ");
    Ok(match solution.score() {
        Some(score) => format!("{score}: {line}"),
        None => format!("between a {} and a {}", solution.lower(), solution.upper()),
    })
}

fn explain(game: &Draughts) -> Report {
    Ok(GameTree::new(*game).explain(&Rules::new().depth(3))?.to_string())
}

/// Writes a strategy, and verifies what was written.
fn prove(game: &Draughts, position: &str) -> Report {
    let export = Export::new("draughts").position(position).time(PATIENCE);
    let text = export.run(&mut Solver::new().hash_mib(512), game, Draughts::move_name)?.to_string();
    let proof = text.parse::<Strategy>()?.verify(game, Draughts::move_name)?;
    let player = game.player_name(proof.claim().player());
    Ok(format!("{player} {}, by a strategy of {} positions", proof.claim(), proof.positions()))
}

#[cfg(test)]
mod tests {
    use secateur::check::Checker;
    use secateur::{Outcome, legal_moves};

    use super::*;

    fn record(text: &str) -> Record<Draughts> {
        Draughts::START.parse_position(text).unwrap()
    }

    fn moves(text: &str) -> Vec<String> {
        let game = *record(text).position();
        legal_moves(&game).iter().map(|mv| game.move_name(mv)).collect()
    }

    #[test]
    fn the_lines_are_counted_as_published() {
        let counts = (1..=8).map(|depth| secateur::perft(&Draughts::START, depth));
        assert!(counts.eq([7, 49, 302, 1469, 7361, 36_768, 179_740, 845_931]));
    }

    #[test]
    fn the_game_has_no_mistake() {
        Checker::new().positions(3_000).run_with_notation(&Draughts::START).unwrap();
    }

    #[test]
    fn a_jump_is_compulsory_and_goes_on_until_a_man_is_crowned() {
        assert_eq!(moves("1. 11-15 22-18"), ["15x22"]);
        assert_eq!(moves("B:W6,15:B1,4"), ["1x10x19"]);
        assert_eq!(moves("B:W26,27:B22"), ["22x31"]);
        assert_eq!(moves("B:W26,27:BK22"), ["22x31x24"]);
    }

    #[test]
    fn a_king_may_jump_round_a_circle() {
        let game = *record("B:W6,7,14,15:BK2").position();
        assert_eq!(moves("B:W6,7,14,15:BK2"), ["2x9x18x11x2", "2x11x18x9x2"]);
        assert!(game.parse_move("2x2").unwrap_err().to_string().contains("two ways"));
        let after = Record::new(game).play_list("2x9x18x11x2").unwrap();
        assert_eq!(after.position(), record("W:W:BK2").position());
    }

    #[test]
    fn the_third_occurrence_draws() {
        let there_and_back = |record: Record<Draughts>| record.play_list("1-5 32-28 5-1 28-32");
        let twice = there_and_back(record("B:WK32:BK1")).unwrap();
        assert_eq!(twice.outcome(), None);
        assert_eq!(there_and_back(twice).unwrap().outcome(), Some(Outcome::DRAW));
    }

    /// A lone king is safe from one king in the double corner, but not from two.
    #[test]
    fn endings_are_solved_and_proved() {
        let says = |command, position, start| {
            let report = run(command, position).unwrap();
            assert!(report.starts_with(start), "{report}");
        };
        says("solve", "B:WK32:BK1", "draw: ");
        says("prove", "B:WK32:BK1", "Black at least draws, ");
        says("solve", "W:WK28:BK1,K2", "loss in 34 plies: ");
        says("prove", "W:WK28:BK1,K2", "Black wins, ");
    }

    #[test]
    fn the_engine_turns_a_lead_into_a_win() {
        assert!(run("play", "B:W29,30:B1,2,3,4,5,6,7,8").unwrap().ends_with("first player wins"));
    }

    #[test]
    fn a_search_is_explained_in_the_games_own_words() {
        let explanation = run("explain", "11-15 22-18").unwrap();
        assert!(explanation.contains("MAX is Black") && explanation.contains("25x18"));
    }
}
