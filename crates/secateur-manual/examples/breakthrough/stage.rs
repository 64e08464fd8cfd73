//! The game as it stands part of the way through the guide.

use secateur::{Game, Key, Moves, Node, Outcome, Player, Probe, Properties, Pruning};

use crate::game::{Breakthrough, Step};

/// What a step of the guide adds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hook {
    Rules,
    Evaluate,
    Key,
    MoveIndex,
    NoisyMoves,
    Probe,
    SearchMoves,
    Threatened,
    NullMove,
    Pruning,
}

impl Hook {
    pub const ALL: [Self; 10] = [
        Self::Rules,
        Self::Evaluate,
        Self::Key,
        Self::MoveIndex,
        Self::NoisyMoves,
        Self::Probe,
        Self::SearchMoves,
        Self::Threatened,
        Self::NullMove,
        Self::Pruning,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Rules => "The rules",
            Self::Evaluate => "`evaluate`",
            Self::Key => "`key`",
            Self::MoveIndex => "`move_index`",
            Self::NoisyMoves => "`noisy_moves`",
            Self::Probe => "`probe`",
            Self::SearchMoves => "`search_moves`",
            Self::Threatened => "`threatened`",
            Self::NullMove => "`null_move`",
            Self::Pruning => "`pruning`",
        }
    }
}

/// Breakthrough with the hooks up to `last`, and the trait's defaults for the others.
#[derive(Clone, Copy)]
pub struct Stage {
    pub game: Breakthrough,
    pub last: Hook,
}

impl Stage {
    fn with(&self, hook: Hook) -> Option<&Breakthrough> {
        (hook <= self.last).then_some(&self.game)
    }
}

impl Game for Stage {
    type Move = Step;

    fn to_move(&self) -> Player {
        self.game.to_move()
    }

    fn moves(&self, out: &mut Moves<'_, Step>) {
        self.game.moves(out);
    }

    fn play(&mut self, step: Step) {
        self.game.play(step);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome()
    }

    fn evaluate(&self) -> i32 {
        self.with(Hook::Evaluate).map_or(0, Game::evaluate)
    }

    fn has_evaluation(&self) -> bool {
        self.with(Hook::Evaluate).is_some()
    }

    fn key(&self) -> Option<Key> {
        self.with(Hook::Key)?.key()
    }

    fn properties(&self) -> Properties {
        self.with(Hook::Key).map(Game::properties).unwrap_or_default()
    }

    fn move_index(&self, step: &Step) -> Option<usize> {
        self.with(Hook::MoveIndex)?.move_index(step)
    }

    fn noisy_moves(&self, out: &mut Moves<'_, Step>) {
        if let Some(game) = self.with(Hook::NoisyMoves) {
            game.noisy_moves(out);
        }
    }

    fn threatened(&self) -> bool {
        self.with(Hook::Threatened).is_some_and(Game::threatened)
    }

    fn probe(&self, node: &Node) -> Probe<Step> {
        match self.with(Hook::Probe) {
            Some(game) => game.probe(node),
            None => self.outcome().map_or_else(Probe::open, |end| Probe::over(end, self.to_move())),
        }
    }

    fn search_moves(&self, node: &Node, out: &mut Moves<'_, Step>) {
        match self.with(Hook::SearchMoves) {
            Some(game) => game.search_moves(node, out),
            None => self.moves(out),
        }
    }

    fn null_move(&self) -> Option<Self> {
        Some(Self { game: self.with(Hook::NullMove)?.null_move()?, ..*self })
    }

    fn pruning(&self) -> Pruning {
        self.with(Hook::Pruning).map(Game::pruning).unwrap_or_default()
    }
}
