//! Boards and symmetries, with planted bugs.

use secateur::check::{Checker, Kind};
use secateur::internal::{Diagram, check_board};
use secateur::{Board, Game, Layout, Moves, Outcome, Player, Symmetry};

const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// A game on three by three cells, whose rules and board are planted.
#[derive(Clone, Copy)]
struct Small {
    cells: [u8; 9],
    turn: Player,
    /// The first move, which the board does not show.
    opening: Option<(usize, usize)>,
    /// Whether the mover may empty one cell and mark another, or the same.
    may: fn(&Self, usize, usize) -> bool,
    winner: fn(&Self) -> Option<Player>,
    symmetry: Symmetry,
    layout: fn(&Self) -> Layout,
    cell: fn(&Self, usize) -> u8,
}

const TICTACTOE: Small = Small {
    cells: [0; 9],
    turn: Player::FIRST,
    opening: None,
    may: |game, from, to| from == to && game.cells[to] == 0,
    winner: |game| game.holder(&LINES),
    symmetry: Symmetry::QUARTER_TURN,
    layout: |_| Layout::grid(3, 3).pieces("X", "O"),
    cell: |game, at| game.cells[at],
};

/// Pawns step forward, straight or aslant, and the first to get across wins.
const RACE: Small = Small {
    cells: [2, 2, 2, 0, 0, 0, 1, 1, 1],
    may: |game, from, to| {
        let (back, front) = if game.turn == Player::FIRST { (from, to) } else { (to, from) };
        let is_step = back / 3 == front / 3 + 1 && (from % 3).abs_diff(to % 3) < 2;
        is_step && game.cells[from] == game.mark() && game.cells[to] != game.mark()
    },
    winner: |game| {
        let first = game.cells[..3].contains(&1).then_some(Player::FIRST);
        first.or(game.cells[6..].contains(&2).then_some(Player::SECOND))
    },
    symmetry: Symmetry::TOP_BOTTOM.swapping_sides(),
    ..TICTACTOE
};

/// A start that is not its own image, so that images must be met by chance.
const CORNER: [u8; 9] = [1, 0, 0, 0, 0, 0, 0, 0, 0];

impl Small {
    fn mark(&self) -> u8 {
        1 + self.turn.index() as u8
    }

    fn holder(&self, lines: &[u16]) -> Option<Player> {
        let holds =
            |line: u16, mark| (0..9).all(|at| line >> at & 1 == 0 || self.cells[at] == mark);
        let has_line =
            |side: &Player| lines.iter().any(|&line| holds(line, 1 + side.index() as u8));
        [Player::FIRST, Player::SECOND].into_iter().find(has_line)
    }

    fn steps(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..81).map(|at| (at / 9, at % 9)).filter(|&(from, to)| (self.may)(self, from, to))
    }
}

impl Game for Small {
    type Move = (usize, usize);

    fn to_move(&self) -> Player {
        self.turn
    }

    fn moves(&self, out: &mut Moves<'_, Self::Move>) {
        out.extend(self.steps());
    }

    fn play(&mut self, (from, to): Self::Move) {
        self.cells[from] = 0;
        self.cells[to] = self.mark();
        self.turn = self.turn.opponent();
        self.opening.get_or_insert((from, to));
    }

    fn outcome(&self) -> Option<Outcome> {
        let is_stuck = self.steps().next().is_none();
        (self.winner)(self).map(Outcome::win).or(is_stuck.then_some(Outcome::DRAW))
    }
}

impl Board for Small {
    fn layout(&self) -> Layout {
        (self.layout)(self).symmetry(self.symmetry)
    }

    fn cell(&self, row: usize, column: usize) -> u8 {
        (self.cell)(self, 3 * row + column)
    }
}

/// The number of images compared, or the mistake and the number of moves to it.
fn check(game: Small) -> Result<usize, (Kind, usize, String)> {
    let checked = Checker::new().positions(1_500).run_with_board(&game);
    (checked.map(|coverage| coverage.images))
        .map_err(|mistake| (mistake.kind(), mistake.moves().len(), mistake.to_string()))
}

#[track_caller]
fn assert_found(game: Small, kind: Kind, moves: usize, words: &str) {
    let (found, length, message) = check(game).unwrap_err();
    assert!((found, length) == (kind, moves) && message.contains(words), "{message}");
}

#[test]
fn right_symmetries_pass_and_are_put_to_the_test() {
    assert!(check(TICTACTOE).unwrap() >= 1_500);
    assert!(check(Small { cells: CORNER, turn: Player::SECOND, ..TICTACTOE }).unwrap() > 50);
    assert!(check(Small { symmetry: Symmetry::LEFT_RIGHT, ..RACE }).unwrap() >= 1_500);
    check(RACE).unwrap();
    assert_eq!(check(Small { symmetry: Symmetry::IN_PLACE, ..TICTACTOE }), Ok(0));
}

#[test]
fn a_board_that_does_not_fit_its_layout_is_found() {
    let wrong_kind = Small { cell: |game, at| game.cells[at].pow(2), ..TICTACTOE };
    assert_found(wrong_kind, Kind::Board, 2, "holds 4, but the layout's pieces end at 2");
    let too_wide = Small { layout: |_| Layout::grid(4, 4), ..TICTACTOE };
    assert_found(too_wide, Kind::Panic, 0, "out of bounds");
    let uncounted = Small { layout: |_| Layout::grid(3, 3).counter("hand", None), ..TICTACTOE };
    assert_found(uncounted, Kind::Board, 0, "fewer numbers than the 1");
}

#[test]
fn a_layout_that_changes_is_found() {
    let grows = |game: &Small| Layout::grid(game.mark().into(), 3);
    let game = Small { layout: grows, symmetry: Symmetry::LEFT_RIGHT, ..TICTACTOE };
    assert_found(game, Kind::Board, 1, "in its grid");
    let mine_first =
        |game: &Small| Layout::grid(3, 3).piece("X", game.turn).piece("O", game.turn.opponent());
    assert_found(Small { layout: mine_first, ..TICTACTOE }, Kind::Board, 1, "in its pieces");
}

#[test]
fn kinds_may_be_declared_as_they_appear() {
    let so_far = |game: &Small| match game.cells.iter().max() {
        Some(0) => Layout::grid(3, 3),
        Some(1) => Layout::grid(3, 3).piece("X", None),
        _ => Layout::grid(3, 3).piece("X", None).piece("O", None),
    };
    check(Small { layout: so_far, ..TICTACTOE }).unwrap();
}

#[test]
fn a_board_from_the_movers_seat_is_found() {
    let mine_first = |game: &Small, at: usize| match game.cells[at] {
        0 => 0,
        mark => 1 + u8::from(mark != game.mark()),
    };
    let game = Small { cell: mine_first, ..TICTACTOE };
    assert_found(game, Kind::Board, 0, "only 1.0 under IN_PLACE.swapping_sides()");
    let turned =
        |game: &Small, at| game.cells[if game.turn == Player::FIRST { at } else { 8 - at }];
    assert_found(Small { cell: turned, ..RACE }, Kind::Board, 0, "under HALF_TURN.");
}

#[test]
fn a_symmetry_that_the_moves_lack_is_found() {
    let falls = |game: &Small, from, to: usize| {
        from == to && game.cells[to] == 0 && game.cells.get(to + 3) != Some(&0)
    };
    let gravity = Small { may: falls, symmetry: Symmetry::LEFT_RIGHT, ..TICTACTOE };
    check(gravity).unwrap();
    assert_eq!(
        check(Small { symmetry: Symmetry::TOP_BOTTOM, ..gravity }).unwrap_err().2,
        "at the start: the rules lack the symmetry TOP_BOTTOM: the board at the start is the \
         image of this one, but no move there is the image of (6, 6)"
    );
}

#[test]
fn a_symmetry_that_the_outcomes_lack_is_found() {
    let one_diagonal = Small { winner: |game| game.holder(&LINES[..7]), ..TICTACTOE };
    check(Small { symmetry: Symmetry::DIAGONAL, ..one_diagonal }).unwrap();
    assert_found(one_diagonal, Kind::Symmetry, 4, "first player wins");
    let from_corner = Small { cells: CORNER, turn: Player::SECOND, ..one_diagonal };
    let (kind, _, message) = check(from_corner).unwrap_err();
    assert!(kind == Kind::Symmetry && message.contains("QUARTER_TURN"), "{message}");
}

#[test]
fn sides_that_are_swapped_without_turning_the_board_are_found() {
    let game = Small { symmetry: Symmetry::IN_PLACE.swapping_sides(), ..RACE };
    assert_found(game, Kind::Symmetry, 0, "IN_PLACE.swapping_sides()");
}

#[test]
fn a_board_may_leave_out_what_matters_unless_it_is_whole() {
    // The cell opposite the first move is closed.
    let may = |game: &Small, from, to| {
        from == to && game.cells[to] == 0 && game.opening.is_none_or(|(at, _)| at + to != 8)
    };
    assert!(check(Small { may, ..TICTACTOE }).unwrap() >= 1_500);
    check(Small { may, cells: CORNER, turn: Player::SECOND, ..TICTACTOE }).unwrap();

    let layout = |_: &Small| Layout::grid(3, 3).pieces("X", "O").whole();
    check(Small { layout, ..TICTACTOE }).unwrap();
    let (kind, _, message) = check(Small { may, layout, ..TICTACTOE }).unwrap_err();
    assert!(kind == Kind::Board && message.contains("is declared whole"), "{message}");
}

#[test]
fn a_board_is_checked_through_functions_with_the_games_own_names() {
    let game = Small { winner: |game| game.holder(&LINES[..7]), ..TICTACTOE };
    let name = |_: &Small, (_, to): &(usize, usize)| format!("#{to}");
    let mistake = check_board(&Checker::new().positions(500), &game, name, Diagram::of);
    assert!(mistake.unwrap_err().to_string().starts_with("after #"));
}
