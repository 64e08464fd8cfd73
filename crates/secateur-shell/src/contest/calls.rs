//! When a game is called before its end.

use std::num::NonZeroUsize;

use secateur::Game;
use secateur_arena::Match;

use crate::arguments;

/// The rules of adjudication.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct Calls {
    /// Call a game won when both players have seen a lead of MARGIN for PLIES [default: 8] in a row
    #[arg(long, value_name = "MARGIN[,PLIES]", value_parser = |text: &str| numbers(text, [0, 8]))]
    call_win: Option<[u32; 2]>,
    /// Call a game drawn when both players have seen no lead above MARGIN for PLIES [default: 16]
    /// in a row, from ply FROM [default: 60] on
    #[arg(long, value_name = "MARGIN[,PLIES[,FROM]]", value_parser = |text: &str| numbers(text, [0, 16, 60]))]
    call_draw: Option<[u32; 3]>,
    /// Call a game drawn after this many plies
    #[arg(long, value_name = "N", default_value = "2000", value_parser = arguments::positive::<NonZeroUsize>)]
    max_plies: NonZeroUsize,
}

impl Calls {
    pub fn apply<G: Game>(self, mut contest: Match<G>) -> Match<G> {
        if let Some([margin, plies]) = self.call_win {
            contest = contest.call_win(margin, plies as usize);
        }
        if let Some([margin, plies, from]) = self.call_draw {
            contest = contest.call_draw(margin, plies as usize, from as usize);
        }
        contest.max_plies(self.max_plies.get())
    }
}

/// Numbers parted by commas, in place of the first of the `defaults`.
fn numbers<const N: usize>(text: &str, mut defaults: [u32; N]) -> Result<[u32; N], String> {
    for (place, word) in text.split(',').map(str::trim).enumerate() {
        let number = defaults.get_mut(place).ok_or(format!("write at most {N} numbers"))?;
        *number = word
            .parse()
            .map_err(|_| format!("`{}` is not a whole number of 0 or more", word.escape_debug()))?;
    }
    Ok(defaults)
}
