//! The game that `docs/your-game.md` builds.
//!
//! Given a move list, such as `b2b3 g7g6`, this prints the engine's reply. Given `--learn`, it
//! learns the game and plays itself. Given `--measure`, it prints what each hook gains.

mod game;
mod measure;
mod stage;

use std::time::Duration;

use secateur::engine::{Engine, Search};
use secateur::{Game, Notation};
use secateur_arena::Failure;
use secateur_learn::Learner;

use game::Breakthrough;

fn main() -> Result<(), Failure> {
    let moves = std::env::args().skip(1).collect::<Vec<_>>().join(" ");
    if moves == "--measure" {
        return measure::print_table();
    } else if moves == "--learn" {
        return learn_and_play();
    }
    let record = Breakthrough::START.parse_position(&moves).map_err(|error| error.to_string())?;
    let game = record.position();
    println!("{game}");

    let mut engine = Engine::new();
    let analysis = engine.search(game, Search::new().time(Duration::from_millis(250)))?;
    println!("{}: {}", analysis.value(), game.line_names(analysis.line()).join(" "));
    Ok(())
}

fn learn_and_play() -> Result<(), Failure> {
    let mut game = Breakthrough::START;
    let model = Learner::new().time(Duration::from_secs(60)).learn(&game)?;
    model.save("breakthrough.model")?;

    let mut engine = Engine::new().model(&model);
    let search = || Search::new().time(Duration::from_millis(100));
    while let Some(&step) = engine.search(&game, search())?.best_move() {
        game.play(step);
        println!("{}\n", secateur::draw_board(&game)?);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use secateur::Score;
    use secateur::check::Checker;
    use secateur_arena::{Entrant, Match, Searcher, random_openings};

    use super::*;
    use stage::{Hook, Stage};

    /// A pawn has reached the seventh rank, and was left there.
    const RUNNER: &str = "a2a3 h7h6 a3a4 h6h5 a4a5 h5h4 a5a6 g7g6 a6b7 g6g5";

    #[test]
    fn the_game_has_no_mistake() {
        secateur::check(&Breakthrough::START).unwrap();
    }

    #[test]
    fn nor_has_its_board() {
        let start = Breakthrough::START;
        assert!(Checker::new().positions(1_000).run_with_board(&start).unwrap().images >= 1_000);
        let game = *start.parse_position(RUNNER).unwrap().position();
        let squeezed = |text: String| text.replace(' ', "");
        assert_eq!(squeezed(secateur::draw_board(&game).unwrap()), squeezed(game.to_string()));
    }

    #[test]
    fn nor_has_its_notation_or_any_stage() {
        let checker = Checker::new().positions(300);
        checker.run_with_notation(&Breakthrough::START).unwrap();
        for last in Hook::ALL {
            checker.run(&Stage { game: Breakthrough::START, last }).unwrap();
        }
    }

    #[test]
    fn a_short_win_is_solved() -> Result<(), Failure> {
        let record = Breakthrough::START.parse_position(RUNNER)?;
        let solution = secateur::solve(record.position())?;
        assert_eq!(solution.score(), Some(Score::win_in(1)));
        Ok(())
    }

    #[test]
    fn a_larger_budget_wins_a_match() -> Result<(), Failure> {
        let engine = |nodes: u64| {
            Entrant::new("engine", move || Ok(Searcher::new(Engine::new()).nodes(nodes)))
        };
        let openings = random_openings(&Breakthrough::START, 4, 10, 0);
        let standing = Match::new(openings).games(20).play(&engine(2_000), &engine(100))?;
        assert!(standing.score() > 0.5, "{standing}");
        Ok(())
    }

    #[test]
    fn the_first_moves_are_counted_right() {
        // Six pawns have three steps and the two at the edges have two, for either side.
        assert_eq!(secateur::perft(&Breakthrough::START, 2), 22 * 22);
    }

    #[test]
    fn all_the_guides_code_is_this_examples() {
        let squeezed = |code: &str| code.split_whitespace().collect::<Vec<_>>().join(" ");
        let source = squeezed(concat!(
            include_str!("game.rs"),
            include_str!("main.rs"),
            include_str!("measure.rs")
        ));
        let guide = include_str!("../../../../docs/your-game.md");
        let blocks: Vec<_> =
            guide.split("```rust").skip(1).filter_map(|rest| rest.split("```").next()).collect();
        assert!(blocks.len() > Hook::ALL.len());
        for paragraph in blocks.iter().flat_map(|block| block.split("\n\n")) {
            assert!(source.contains(&squeezed(paragraph)), "the example lacks:\n{paragraph}");
        }
    }
}
