//! How often a short search of plain Connect Four throws away a win or a draw.

use anyhow::{Context, Result, anyhow};
use bench_plain::ConnectFour;
use secateur::engine::{Engine, Search};
use secateur::solver::{Request, Solver};
use secateur::{Game, Notation};
use secateur_games::Connect4;

use crate::Options;

const NODES: u64 = 5_000;
const SETS: [&str; 6] = ["L3_R1", "L2_R1", "L2_R2", "L1_R1", "L1_R2", "L1_R3"];

pub fn run(options: &Options) -> Result<()> {
    let model = options.model("connect4", &ConnectFour::default())?;
    let (mut engine, mut solver) = (Engine::new().model(&model), Solver::new());
    for set in SETS {
        let path = options.data.join(format!("connect4/Test_{set}"));
        let text = std::fs::read_to_string(&path).with_context(|| path.display().to_string())?;
        let mut mistakes = 0;
        for line in text.lines() {
            let (columns, score) = line.split_once(' ').context("a line has no score")?;
            let mut game = ConnectFour::default();
            columns.bytes().for_each(|column| game.play((column - b'1').into()));
            engine.clear();
            let analysis = engine.search(&game, Search::new().nodes(NODES))?;
            let column = analysis.best_move().context("a position is over")? + 1;
            let after = Connect4::new().parse_position(&format!("{columns}{column}"));
            let after = after.map_err(|error| anyhow!("{error}"))?;
            let solution =
                solver.solve_with(after.position(), Request::new().outcome_only(true))?;
            // The opponent is sure of more than the position's score left them.
            let due = -score.trim().parse::<i32>()?.signum();
            mistakes += usize::from(solution.lower().points().signum() > due);
        }
        println!("| {set} | {mistakes} of {} |", text.lines().count());
    }
    Ok(())
}
