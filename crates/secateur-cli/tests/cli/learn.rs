//! `learn` on built-in games. `secateur-manual` tests the rest, on a smaller program.

use crate::run::run;

#[test]
fn a_model_serves_its_own_game_and_size_alone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("model").display().to_string();
    run(&["learn", "connect4:5x4", "--games", "8", "--out", &file]).ok();
    let search = |game, moves| run(&["search", game, moves, "--depth=3", "--model", &file]);
    assert!(search("connect4:5x4", "121212").ok().contains("win in 1 ply"));
    let solve = |game| run(&["solve", game, "--outcome-only", "--model", &file]);
    assert!(solve("connect4:5x4").ok().contains("draw"));
    solve("connect4").refused(&[&file, "4 rows and 5 columns"]);
    search("connect4", "").refused(&[&file, "4 rows and 5 columns"]);
    search("othello", "").refused(&[&file, "not for Othello"]);
}
