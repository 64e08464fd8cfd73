//! Games with the rules and a board, and nothing else.

use secateur::{Board, Game, Key, Layout, Moves, Outcome, Player, Properties};

/// Another game without its knowledge.
#[derive(Clone)]
pub struct Bare<G>(pub G);

impl<G: Game> Game for Bare<G> {
    type Move = G::Move;

    fn to_move(&self) -> Player {
        self.0.to_move()
    }

    fn moves(&self, out: &mut Moves<'_, G::Move>) {
        self.0.moves(out);
    }

    fn play(&mut self, mv: G::Move) {
        self.0.play(mv);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }
}

impl<G: Board> Board for Bare<G> {
    fn layout(&self) -> Layout {
        self.0.layout()
    }

    fn cell(&self, row: usize, column: usize) -> u8 {
        self.0.cell(row, column)
    }

    fn counters(&self) -> impl IntoIterator<Item = i32> {
        self.0.counters()
    }
}

/// Take up to three stones from the pile. Taking the last one wins, or in `misere` play loses.
#[derive(Clone, Copy)]
pub struct Pile {
    pub stones: u8,
    pub misere: bool,
    pub turn: Player,
    /// The game fails after it has been played so often.
    pub fuse: Option<&'static std::sync::atomic::AtomicI64>,
}

impl Pile {
    pub const START: Self = Self { stones: 21, misere: false, turn: Player::FIRST, fuse: None };
}

impl Game for Pile {
    type Move = u8;

    fn to_move(&self) -> Player {
        self.turn
    }

    fn moves(&self, out: &mut Moves<'_, u8>) {
        out.extend(1..=self.stones.min(3));
    }

    fn play(&mut self, take: u8) {
        self.fuse.map(|fuse| fuse.fetch_sub(1, std::sync::atomic::Ordering::Relaxed));
        (self.stones, self.turn) = (self.stones - take, self.turn.opponent());
    }

    fn outcome(&self) -> Option<Outcome> {
        let winner = if self.misere { self.turn } else { self.turn.opponent() };
        (self.stones == 0).then(|| Outcome::win(winner))
    }

    fn failure(&self) -> Option<Box<dyn std::error::Error + Send + Sync>> {
        (self.fuse?.load(std::sync::atomic::Ordering::Relaxed) < 0).then(|| "burnt out".into())
    }
}

impl Board for Pile {
    fn layout(&self) -> Layout {
        Layout::grid(1, 1)
    }

    fn cell(&self, _: usize, _: usize) -> u8 {
        self.stones
    }
}

/// Each side walks its own lane: a step forward, a step back, or a pass. The far end wins. Nothing
/// makes a game end, and only with a key can positions repeat.
#[derive(Clone, Copy, Hash)]
pub struct Lanes {
    pub at: [u8; 2],
    pub turn: Player,
    pub has_key: bool,
}

impl Lanes {
    const LENGTH: u8 = 6;

    pub fn new(has_key: bool) -> Self {
        Self { at: [0; 2], turn: Player::FIRST, has_key }
    }
}

impl Game for Lanes {
    type Move = i8;

    fn to_move(&self) -> Player {
        self.turn
    }

    fn moves(&self, out: &mut Moves<'_, i8>) {
        out.extend(-i8::from(self.at[self.turn.index()] > 0)..=1);
    }

    fn play(&mut self, step: i8) {
        let at = &mut self.at[self.turn.index()];
        (*at, self.turn) = (at.saturating_add_signed(step), self.turn.opponent());
    }

    fn outcome(&self) -> Option<Outcome> {
        self.at.contains(&(Self::LENGTH - 1)).then(|| Outcome::win(self.turn.opponent()))
    }

    fn key(&self) -> Option<Key> {
        self.has_key.then(|| Key::hash(self))
    }

    fn properties(&self) -> Properties {
        Properties::new().drawn_at_occurrence(3)
    }
}

impl Board for Lanes {
    fn layout(&self) -> Layout {
        Layout::grid(2, Self::LENGTH.into()).pieces("X", "O")
    }

    fn cell(&self, row: usize, column: usize) -> u8 {
        u8::from(usize::from(self.at[row]) == column) * (row as u8 + 1)
    }
}
