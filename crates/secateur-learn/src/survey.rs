//! What random games show before learning begins: the board's ranges, its symmetries, and how
//! long games take.

use fastrand::Rng;
use secateur::internal::{Company, Diagram, Grid};
use secateur::{Game, LayoutError, Symmetry, after_move, chance_move, legal_moves};

use crate::cast::Cast;
use crate::model::{About, Habits};
use crate::rules::Rules;
use crate::shape::Shape;
use crate::sight::Sight;
use crate::{LearnError, Model};

const MOST_GAMES: usize = 200;
const MOST_POSITIONS: usize = 6_000;
const MOST_PLIES: usize = 400;
/// Chance's moves count too.
const MOST_PLIES_WITH_CHANCE: usize = 2_000;
/// How many games must go the same in a mirror for it to count as a symmetry, unless they are large.
const MIRRORED_GAMES: usize = 6;
const MOST_TWINS: usize = 36;

/// What the learner knows of a game, whatever its type.
pub struct Survey {
    pub(crate) about: About,
    pub(crate) grid: Grid,
    pub(crate) symmetries: Vec<Symmetry>,
    pub(crate) is_interpreted: bool,
}

impl Survey {
    /// Surveys the game that begins at `start`, and holds it against an `earlier` model.
    ///
    /// # Errors
    ///
    /// If the game is over, fails, has a faulty board, or is not the earlier model's.
    pub fn of<G: Game>(
        start: &G,
        sight: Sight<G>,
        earlier: Option<&Model>,
    ) -> Result<Self, LearnError> {
        let survey = Self::take(start, sight);
        if let Some(failure) = start.failure() {
            return Err(secateur::Error::Game(failure).into());
        }
        let mut survey = survey?;
        if let Some(earlier) = earlier {
            earlier.admit(start, sight)?;
            survey.about = earlier.about().clone();
        }
        Ok(survey)
    }

    fn take<G: Game>(start: &G, sight: Sight<G>) -> Result<Self, LearnError> {
        if start.outcome().is_some() {
            return Err(LearnError::Over);
        }
        let mut random = Rng::with_seed(0);
        let (mut boards, mut margins, mut games) = (Vec::new(), Vec::new(), 0);
        let company = (!start.is_duel()).then(|| Company::of(start)).transpose()?;
        let (mut payoffs, mut has_chance) = (Vec::new(), false);
        while games < MOST_GAMES && boards.len() < MOST_POSITIONS {
            let mut game = start.clone();
            for _ in 0..if company.is_some() { MOST_PLIES_WITH_CHANCE } else { MOST_PLIES } {
                boards.push((sight.diagram)(&game)?);
                if let Some(outcome) = game.outcome() {
                    margins.extend(outcome.winning_margin());
                    payoffs.extend(company.map(|it| it.payoffs(&game)).transpose()?);
                    break;
                }
                let rolled =
                    if company.is_some() { chance_move(&game, random.f64())? } else { None };
                has_chance |= rolled.is_some();
                let Some(mv) = rolled.or_else(|| random.choice(legal_moves(&game))) else { break };
                game.play(mv);
            }
            games += 1;
        }
        margins.sort_unstable();
        let margin = margins.get(margins.len() / 2).copied().unwrap_or(1);
        let habits = Habits { plies: (boards.len() / games) as u32, margin };

        // By now the grid has every kind of piece that has appeared.
        let grid = (sight.diagram)(start)?.grid().clone();
        let symmetries = symmetries(start, sight, &grid, &mut random)?;
        let highest = boards.iter().flat_map(Diagram::cells).copied().max().unwrap_or(0);
        let ranges: Vec<_> =
            (0..grid.counters.len()).map(|at| range(&boards, &grid, &symmetries, at)).collect();
        let (shape, rules) = (Shape::new(&grid, highest, &ranges), Rules::of(start, sight)?);
        let cast = company.map(|company| Cast::new(&company, has_chance, payoffs.concat()));
        let about =
            About { game: (sight.name)(start), shape, rules, habits, cast, curve: Vec::new() };
        Ok(Self { about, grid, symmetries, is_interpreted: sight.is_interpreted })
    }
}

/// The least and the most of a counter and of its images.
fn range(boards: &[Diagram], grid: &Grid, symmetries: &[Symmetry], counter: usize) -> [i32; 2] {
    let images = symmetries.iter().map(|&symmetry| grid.counter_image(symmetry, counter));
    let values =
        images.flat_map(|at| boards.iter().filter_map(move |board| board.counters().get(at)));
    values.fold([i32::MAX, i32::MIN], |[least, most], &value| [least.min(value), most.max(value)])
}

/// Those that the game declares, or else those that its games show. A mistake here costs only
/// strength.
fn symmetries<G: Game>(
    start: &G,
    sight: Sight<G>,
    grid: &Grid,
    random: &mut Rng,
) -> Result<Vec<Symmetry>, LayoutError> {
    let declared = grid.symmetries();
    if declared.len() > 1 {
        return Ok(declared);
    }
    let mut found = vec![Symmetry::IN_PLACE];
    let mut candidates = vec![Symmetry::LEFT_RIGHT, Symmetry::TOP_BOTTOM, Symmetry::HALF_TURN];
    if grid.rows == grid.columns {
        candidates.extend([Symmetry::DIAGONAL, Symmetry::ANTIDIAGONAL, Symmetry::QUARTER_TURN]);
    }
    for symmetry in candidates {
        let (mut games, mut boards, mut holds) =
            (0, 0, !Symmetry::group(&found).contains(&symmetry));
        while holds && games < MIRRORED_GAMES && boards < MOST_POSITIONS {
            holds = mirrors_a_game(start, sight, symmetry, random, &mut boards)?;
            games += 1;
        }
        found.extend(holds.then_some(symmetry));
    }
    Ok(Symmetry::group(&found))
}

/// Whether the image of a random game is a game too, with as many choices and the same end. It
/// counts the `boards` that it draws.
fn mirrors_a_game<G: Game>(
    start: &G,
    sight: Sight<G>,
    symmetry: Symmetry,
    random: &mut Rng,
    boards: &mut usize,
) -> Result<bool, LayoutError> {
    let end = |game: &G| game.outcome().map(|outcome| (outcome, game.seat_payoff(0)));
    // Several positions may have the image for their board, as when it leaves out a die.
    let (mut game, mut twins) = (start.clone(), vec![start.clone()]);
    let board = (sight.diagram)(start)?;
    if board.image(symmetry) != board {
        return Ok(false);
    }
    for _ in 0..MOST_PLIES {
        let moves = legal_moves(&game);
        twins.retain(|twin| legal_moves(twin).len() == moves.len() && end(&game) == end(twin));
        if twins.is_empty() {
            return Ok(false);
        }
        let Some(mv) = random.choice(moves) else { break };
        game.play(mv);
        let image = (sight.diagram)(&game)?.image(symmetry);
        let most = if start.is_duel() { 1 } else { MOST_TWINS };
        let children = twins
            .iter()
            .flat_map(|twin| legal_moves(twin).into_iter().map(move |mv| after_move(twin, mv)));
        let fits = |child: &G| (sight.diagram)(child).is_ok_and(|board| board == image);
        twins = children.inspect(|_| *boards += 1).filter(fits).take(most).collect();
    }
    Ok(!twins.is_empty())
}

#[cfg(test)]
mod tests {
    use secateur_games::{Connect4, Othello};

    use super::*;

    #[test]
    fn the_symmetries_that_keep_the_start_are_found_and_no_others() {
        fn found<G: secateur::Board>(start: &G, [rows, columns]: [usize; 2]) -> Vec<Symmetry> {
            let undeclared = Grid::of(secateur::Layout::grid(rows, columns)).unwrap();
            symmetries(start, Sight::of_board(), &undeclared, &mut Rng::with_seed(0)).unwrap()
        }
        assert_eq!(found(&Connect4::new(), [6, 7])[1..], [Symmetry::LEFT_RIGHT]);
        let diagonals = [Symmetry::HALF_TURN, Symmetry::DIAGONAL, Symmetry::ANTIDIAGONAL];
        assert_eq!(found(&Othello::new(), [8, 8])[1..], diagonals);
    }
}
