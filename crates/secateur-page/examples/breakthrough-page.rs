//! The page for the Breakthrough of `docs/your-game.md`.

#[path = "../../secateur-manual/examples/breakthrough/game.rs"]
mod game;

fn main() -> std::process::ExitCode {
    secateur_page::page!("Breakthrough", game::Breakthrough::START)
        .sides("White", "Black")
        .rules(
            "A pawn steps one square forward, straight or diagonally, and captures only \
             diagonally. The first to reach the far rank wins.",
        )
        .main()
}
