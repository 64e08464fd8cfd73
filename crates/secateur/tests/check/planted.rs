//! One heap of Nim with every hook, and a choice of bugs to plant in it.

use std::cell::Cell;
use std::fmt;
use std::rc::Rc;

use secateur::{
    Game, Key, Moves, Node, Notation, Outcome, Player, Probe, Properties, Pruning, Score,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bug {
    None,
    NoMoves,
    MoveTwice,
    SharedState,
    UndoForgetsTurn,
    UndoDamagesLater,
    UndoCannotNest,
    MakeDiffersFromPlay,
    /// Undo leaves a cached answer of this method stale.
    Stale(&'static str),
    Endless,
    PropertiesChange,
    MarginTooLarge,
    MarginMissing,
    DrawnByRuleGoesOn,
    RepeatsUndeclared,
    RepetitionRuleIsOff,
    RepetitionRuleHasNoKey,
    PliesLeftJumps,
    PliesLeftRunsOut,
    KeyTooShort,
    ProbeMissesEnd,
    ProbeWrongSide,
    LowerBound,
    UpperBound,
    BoundAtOneTarget,
    SettlesWrongly,
    ForcedIllegal,
    ForcedWorse,
    DropsBest,
    DropsAll,
    OthersTooLow,
    OthersReachTarget,
    SearchesIllegal,
    NoisyIllegal,
    NullMoveKeepsTurn,
    NullMoveIsStuck,
    IndexTooLarge,
    FiveFamilies,
    PruningPanics,
    RankPanics,
    EvaluatesForFirst,
    NamesClash,
    SidesShareAName,
    ImpliesIllegal,
    StripsAMove,
    SpeaksForTheOther,
    Panics,
    Fails,
}

/// Moves that only some bugs offer.
const STAY: u32 = 0;
const REFILL: u32 = 4;

/// Take one to three stones; whoever takes the last wins. Most bugs show at nine stones.
#[derive(Clone)]
pub struct Nim {
    bug: Bug,
    stones: u32,
    turn: Player,
    saved: u32,
    damaged: bool,
    shared: Rc<Cell<i32>>,
}

impl Nim {
    pub fn new(bug: Bug) -> Self {
        Self {
            bug,
            stones: 21,
            turn: Player::FIRST,
            saved: 0,
            damaged: false,
            shared: Rc::default(),
        }
    }

    fn has(&self, bug: Bug) -> bool {
        self.bug == bug
    }

    fn shows(&self, bug: Bug) -> bool {
        self.has(bug) && self.stones == 9
    }

    fn is_stale(&self, method: &'static str) -> bool {
        self.damaged && self.has(Bug::Stale(method))
    }

    fn score(&self) -> Score {
        let plies = self.stones / 4 * 2;
        if self.stones.is_multiple_of(4) { Score::loss_in(plies) } else { Score::win_in(plies + 1) }
    }

    fn best_move(&self) -> u32 {
        (self.stones % 4).max(1)
    }
}

impl Game for Nim {
    type Move = u32;

    fn to_move(&self) -> Player {
        self.turn
    }

    fn moves(&self, out: &mut Moves<'_, u32>) {
        let harmed =
            self.damaged && (self.shows(Bug::UndoDamagesLater) || self.shows(Bug::NullMoveIsStuck));
        if !(self.shows(Bug::NoMoves) || harmed) {
            out.extend(1..=self.stones.min(3));
        }
        out.extend(self.shows(Bug::MoveTwice).then_some(2));
        out.extend(self.shows(Bug::Endless).then_some(REFILL));
        out.extend(self.shows(Bug::RepeatsUndeclared).then_some(STAY));
    }

    fn play(&mut self, take: u32) {
        assert!(!self.shows(Bug::Panics), "nine is unlucky");
        if self.has(Bug::SharedState) {
            self.shared.set(self.shared.get() + 1);
        }
        self.stones = if take == REFILL { 1_000_000 } else { self.stones - take };
        self.turn = self.turn.opponent();
    }

    fn outcome(&self) -> Option<Outcome> {
        let winner = self.turn.opponent();
        let large = self.has(Bug::MarginTooLarge);
        (self.stones == 0)
            .then(|| if large { Outcome::margin(winner, 6) } else { Outcome::win(winner) })
    }

    fn evaluate(&self) -> i32 {
        let flipped = self.has(Bug::EvaluatesForFirst) && self.turn == Player::SECOND;
        self.shared.get()
            + i32::from(self.is_stale("evaluate"))
            + self.score().points() * if flipped { -1 } else { 1 }
    }

    fn key(&self) -> Option<Key> {
        let wrong = self.shows(Bug::KeyTooShort) || self.is_stale("key");
        let key = Key::exact((if wrong { 5 } else { self.stones }).into());
        (!self.has(Bug::RepetitionRuleHasNoKey)).then_some(key)
    }

    fn probe(&self, node: &Node) -> Probe<u32> {
        let open = Probe::open();
        match (self.outcome(), self.bug) {
            (Some(_), Bug::ProbeMissesEnd) => open,
            (Some(outcome), Bug::ProbeWrongSide) => Probe::over(outcome, self.turn.opponent()),
            (Some(outcome), _) => Probe::over(outcome, self.turn),
            _ if self.shows(Bug::LowerBound) => open.at_least(Score::win_in(3)),
            _ if self.shows(Bug::UpperBound) => open.at_most(Score::win_in(7)),
            _ if self.shows(Bug::BoundAtOneTarget) && node.target() == Some(self.score()) => {
                open.at_most(Score::DRAW)
            }
            _ if self.shows(Bug::ForcedIllegal) => open.forced(4),
            _ if self.shows(Bug::ForcedWorse) => open.forced(2),
            _ if self.shows(Bug::RankPanics) => open,
            _ if self.stones < 8 => open.exactly(self.score()),
            _ => open.forced(self.best_move()),
        }
    }

    fn settle(&self, _: &Node) -> Probe<u32> {
        Probe::open().exactly(if self.shows(Bug::SettlesWrongly) {
            -self.score()
        } else {
            self.score()
        })
    }

    fn search_moves(&self, node: &Node, out: &mut Moves<'_, u32>) {
        if node.target() > Some(self.score()) {
            return out.others_at_most(if self.shows(Bug::OthersTooLow) {
                Score::DRAW
            } else if self.shows(Bug::OthersReachTarget) {
                Score::MAX
            } else {
                self.score()
            });
        }
        if self.shows(Bug::DropsBest) {
            out.extend([2, 3]);
        } else if !self.shows(Bug::DropsAll) {
            out.push(self.best_move());
        }
        out.extend(self.shows(Bug::SearchesIllegal).then_some(4));
    }

    fn with_move<R>(&mut self, take: u32, visit: impl FnOnce(&mut Self) -> R) -> R {
        let (stones, turn) = (self.stones, self.turn);
        self.saved = stones;
        self.play(if self.shows(Bug::MakeDiffersFromPlay) { 1 } else { take });
        let result = visit(self);
        self.stones = if self.has(Bug::UndoCannotNest) { self.saved } else { stones };
        if !self.shows(Bug::UndoForgetsTurn) {
            self.turn = turn;
        }
        self.damaged |= matches!(self.bug, Bug::UndoDamagesLater | Bug::Stale(_)) && stones == 21;
        result
    }

    fn noisy_moves(&self, out: &mut Moves<'_, u32>) {
        out.extend((self.stones <= 3 || self.shows(Bug::NoisyIllegal)).then_some(self.stones));
        out.extend(self.is_stale("noisy_moves").then_some(1));
    }

    fn threatened(&self) -> bool {
        self.is_stale("threatened")
    }

    fn extends(&self) -> bool {
        self.is_stale("extends")
    }

    fn scouting(&self) -> u32 {
        self.is_stale("scouting").into()
    }

    fn families(&self) -> impl IntoIterator<Item = u64> {
        u64::from(self.is_stale("families"))..4 + u64::from(self.shows(Bug::FiveFamilies))
    }

    fn rank(&self, _: &Node) -> i32 {
        assert!(!self.shows(Bug::RankPanics), "no rank for nine");
        0
    }

    fn pruning(&self) -> Pruning {
        assert!(!self.shows(Bug::PruningPanics), "no margins for nine");
        Pruning::new()
    }

    fn null_move(&self) -> Option<Self> {
        let turn =
            if self.shows(Bug::NullMoveKeepsTurn) { self.turn } else { self.turn.opponent() };
        Some(Self { turn, damaged: self.has(Bug::NullMoveIsStuck), ..self.clone() })
    }

    fn move_index(&self, take: &u32) -> Option<usize> {
        Some(*take as usize % 4 + if self.shows(Bug::IndexTooLarge) { 4093 } else { 4092 })
    }

    fn properties(&self) -> Properties {
        match self.bug {
            Bug::MarginTooLarge | Bug::MarginMissing => Properties::new().margins_up_to(5),
            Bug::KeyTooShort => Properties::new(),
            Bug::RepetitionRuleIsOff => Properties::new().drawn_at_occurrence(3).never_repeats(),
            Bug::RepetitionRuleHasNoKey => Properties::new().drawn_at_occurrence(3),
            _ => {
                Properties::new().never_repeats().variant(self.shows(Bug::PropertiesChange).into())
            }
        }
    }

    fn drawn_by_rule(&self) -> bool {
        self.shows(Bug::DrawnByRuleGoesOn)
    }

    fn plies_left(&self) -> Option<u32> {
        Some(match self.bug {
            Bug::PliesLeftJumps if self.stones < 9 => 5,
            Bug::PliesLeftRunsOut if self.stones == 9 => 0,
            Bug::PliesLeftRunsOut => 1,
            _ => 50 + u32::from(self.is_stale("plies_left")),
        })
    }

    fn failure(&self) -> Option<Box<dyn std::error::Error + Send + Sync>> {
        self.shows(Bug::Fails).then(|| "out of order".into())
    }
}

impl Notation for Nim {
    fn move_name(&self, take: &u32) -> String {
        (if self.shows(Bug::NamesClash) { 1 } else { *take }).to_string()
    }

    fn implied_move(&self) -> Option<u32> {
        self.shows(Bug::ImpliesIllegal).then_some(STAY)
    }

    fn strip_answer<'a>(&self, line: &'a str) -> &'a str {
        if self.has(Bug::StripsAMove) { line.split(',').next().unwrap_or(line) } else { line }
    }

    fn player_name(&self, player: Player) -> String {
        (if self.has(Bug::SidesShareAName) { Player::FIRST } else { player }).to_string()
    }

    fn spoken_score(&self, score: Score) -> Score {
        if self.has(Bug::SpeaksForTheOther) { -score } else { score }
    }
}

impl fmt::Display for Nim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} stones", self.stones)
    }
}
