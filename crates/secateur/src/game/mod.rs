//! The [`Game`] trait and its small types.

pub(crate) mod board;
mod bounds;
pub(crate) mod company;
mod defaults;
mod hasher;
mod key;
mod moves;
mod node;
mod numbering;
mod outcome;
mod player;
mod probe;
mod properties;
mod pruning;
mod rules;
mod score;
mod value;
mod way;

use std::fmt::Debug;

use crate::cpu::{Cpu, Portable};

pub use bounds::Bounds;
pub use company::chance_move;
use defaults::Method;
pub(crate) use key::Digest;
pub use key::Key;
pub(crate) use moves::Ranked;
pub use moves::{MoveList, Moves};
pub use node::Node;
pub use numbering::{Numbered, Numbering};
pub use outcome::Outcome;
pub use player::Player;
pub use probe::Probe;
pub use properties::Properties;
pub use pruning::Pruning;
pub use rules::{after_move, legal_moves};
pub use score::Score;
pub use value::Value;
pub use way::Way;

/// How many values [`Game::move_index`] may take.
pub(crate) const MOVE_INDICES: usize = 4096;
/// How many numbers [`Game::families`] may give.
pub(crate) const MOST_FAMILIES: usize = 4;

/// A position of a turn-based game without hidden information.
///
/// The four rule methods are enough to play, solve and explain a game. The others are knowledge:
/// each has a default, and only buys speed or strength. The [crate's documentation](crate) has a
/// whole game, and [`check`](crate::check()) holds the knowledge against the rules.
///
/// | For | Hooks, the most useful first |
/// |---|---|
/// | Both searches | [`key`](Self::key), [`probe`](Self::probe), [`search_moves`](Self::search_moves), [`properties`](Self::properties), [`with_move`](Self::with_move) |
/// | The engine | [`evaluate`](Self::evaluate), [`noisy_moves`](Self::noisy_moves), [`move_index`](Self::move_index), [`pruning`](Self::pruning), [`threatened`](Self::threatened), [`null_move`](Self::null_move), [`extends`](Self::extends), [`families`](Self::families) |
/// | The solver | [`rank`](Self::rank), [`scouting`](Self::scouting), [`settle`](Self::settle), and for [corrections](Properties::rank_correction) `move_index` and `families` |
/// | Rules that count moves | [`drawn_by_rule`](Self::drawn_by_rule), [`plies_left`](Self::plies_left) |
/// | Matches on a clock | [`may_still_win`](Self::may_still_win) |
/// | Dice | [`chance_to_move`](Self::chance_to_move), [`chance_weight`](Self::chance_weight) |
/// | More players | [`seat_to_move`](Self::seat_to_move), [`seat_payoff`](Self::seat_payoff), [`seat_estimate`](Self::seat_estimate) |
///
/// A game of two players without chance is a *duel*. All others are searched for their expected
/// payoff, and of the knowledge only `evaluate`, `key`, `with_move`, `move_index` and the ranks
/// given in `moves` count there.
///
/// The searches are compiled once for each level of CPU. Mark small, hot methods and their helpers
/// `#[inline(always)]`, or they are left with the oldest level's instructions.
pub trait Game: Clone {
    /// A move. Passing, where the rules have it, is a move like any other.
    type Move: Clone + Eq + Debug;

    /// Whose turn it is. Players need not alternate: an extra turn is the same player again. A game
    /// of more than two says so in [`seat_to_move`](Self::seat_to_move), and gives any player here.
    fn to_move(&self) -> Player;

    /// Lists every legal move, in any order. Asked only while [`outcome`](Self::outcome) is
    /// `None`, and then there must be at least one.
    fn moves(&self, out: &mut Moves<'_, Self::Move>);

    /// Plays a legal move.
    fn play(&mut self, mv: Self::Move);

    /// How the game ended, or `None` while it goes on.
    fn outcome(&self) -> Option<Outcome>;

    /// An estimate of how good the position is for the side to move; zero is level. Without one,
    /// the engine goes by [playouts](crate::engine::Basis::Playouts).
    fn evaluate(&self) -> i32 {
        Method::Evaluate.sign::<Self>();
        0
    }

    /// Whether [`evaluate`](Self::evaluate) is the game's own. A type that stands for other games
    /// answers for them.
    #[doc(hidden)]
    fn has_evaluation(&self) -> bool {
        if self.is_duel() {
            !Method::Evaluate.is_default::<Self, _>(|| Portable.evaluate(self))
        } else {
            !Method::Evaluate.is_default::<Self, _>(|| self.seat_estimate(0))
        }
    }

    /// Whether chance makes the next move, as when a die is rolled. [`moves`](Self::moves) then
    /// lists all that can happen, and [`play`](Self::play) is told which did. It is still some
    /// player's turn meanwhile.
    #[inline]
    fn chance_to_move(&self) -> bool {
        Method::ChanceToMove.sign::<Self>();
        false
    }

    /// How likely one of chance's moves is, beside the others. The weights need not sum to 1.
    #[inline]
    fn chance_weight(&self, mv: &Self::Move) -> f64 {
        let _ = mv;
        1.0
    }

    /// Whose turn it is, counted from 0, in a game that declares its
    /// [players](Properties::players).
    #[inline]
    fn seat_to_move(&self) -> usize {
        let seat = self.to_move().index();
        Method::SeatToMove.sign::<Self>();
        seat
    }

    /// What the finished game pays a player, in a game with chance or one that declares its
    /// [players](Properties::players). By default the [winner](Outcome::won_by) and its
    /// [team](Properties::teams) get 1 or the margin, and the others lose as much.
    #[inline]
    fn seat_payoff(&self, seat: usize) -> f64 {
        let outcome = self.outcome().unwrap_or(Outcome::DRAW);
        let points = outcome.winning_margin().map_or(1.0, f64::from);
        let share = |winner| self.properties().share(points, winner, seat);
        outcome.winning_seat().map_or(0.0, share)
    }

    /// A guess at the [payoff](Self::seat_payoff) that a player will get. It is asked also where
    /// chance is to move. By default the side to move and its team get the
    /// [evaluation](Self::evaluate), [in points](Properties::evaluation_per_point), and the others
    /// lose as much.
    #[inline]
    fn seat_estimate(&self, seat: usize) -> f64 {
        let (properties, mover) = (self.properties(), self.seat_to_move());
        let points = f64::from(Portable.evaluate(self)) / f64::from(properties.point.unwrap_or(1));
        properties.share(points, mover, seat)
    }

    /// Whether it has two players and no chance. A type that stands for other games answers for
    /// them.
    #[doc(hidden)]
    fn is_duel(&self) -> bool {
        self.properties().seats.is_none()
            && Method::ChanceToMove.is_default::<Self, _>(|| self.chance_to_move())
            && Method::SeatToMove.is_default::<Self, _>(|| self.seat_to_move())
    }

    /// Identifies the position, including whose turn it is, so that a search can remember it and
    /// notice repetitions. `Some(Key::hash(self))` does for most games.
    ///
    /// Two positions with one key are a repetition, so mirror images need keys of their own.
    /// [`Key::symmetric`] lets them share the searches' work all the same.
    #[inline(always)]
    fn key(&self) -> Option<Key> {
        None
    }

    /// What is known without searching: that the game is over, or bounds on its score and a forced
    /// move. The searches call this in place of [`outcome`](Self::outcome), so it must report
    /// every finished game.
    ///
    /// What the knowledge hooks say is about the position without a past. A game that repeats must
    /// [declare](Properties::drawn_at_occurrence) so, and the searches then allow for the past.
    #[inline(always)]
    fn probe(&self, node: &Node) -> Probe<Self::Move> {
        let _ = node;
        match self.outcome() {
            Some(outcome) => Probe::over(outcome, self.to_move()),
            None => Probe::open(),
        }
    }

    /// Lists the moves worth searching, [ranked](Moves::push_ranked) or most promising first.
    /// A move may be left out if one that stays is certainly as good, or if it
    /// [cannot reach the target](Moves::others_at_most).
    #[inline(always)]
    fn search_moves(&self, node: &Node, out: &mut Moves<'_, Self::Move>) {
        let _ = node;
        self.moves(out);
        out.is_whole = true;
    }

    /// The part of the [rank](Moves::push_ranked) of the move that led here which is costly to
    /// work out. The solver adds it, where it can only once it must choose between siblings. The
    /// engine orders moves before it plays them, and goes without.
    #[inline(always)]
    fn rank(&self, node: &Node) -> i32 {
        let _ = node;
        0
    }

    /// Calls `visit` on the position after `mv`, and leaves `self` as it was. The default plays
    /// on a copy; a game that is costly to copy can make the move and undo it.
    #[inline(always)]
    fn with_move<R>(&mut self, mv: Self::Move, visit: impl FnOnce(&mut Self) -> R) -> R {
        let mut child = self.clone();
        child.play(mv);
        visit(&mut child)
    }

    /// Lists the legal moves that swing the evaluation, such as captures. The engine tries them
    /// before it asks for the others, and follows them past its horizon until the position is
    /// quiet, unless their [rank](Moves::push_ranked) says that they lose.
    #[inline(always)]
    fn noisy_moves(&self, out: &mut Moves<'_, Self::Move>) {
        let _ = out;
    }

    /// Whether the side to move must answer a threat, as when in check or when a capture is
    /// compulsory, so that the evaluation means little. The engine prunes nothing here, and at its
    /// horizon tries every move rather than stand pat on the evaluation.
    #[inline(always)]
    fn threatened(&self) -> bool {
        false
    }

    /// Whether the engine should search this position a ply deeper than it otherwise would. By
    /// default it does so wherever the side to move is [`threatened`](Self::threatened).
    #[inline(always)]
    fn extends(&self) -> bool {
        self.threatened()
    }

    /// The position if the side to move could skip its turn, for null move pruning. `None` where
    /// having to move may be a burden (zugzwang). Not asked while
    /// [`threatened`](Self::threatened).
    #[inline(always)]
    fn null_move(&self) -> Option<Self> {
        None
    }

    /// A number below 4096 that is the same for like moves in different positions, such as the
    /// piece and its destination. Both searches learn under it which moves tend to be good.
    /// Without one they compare moves with `==`, which takes longer the more there are. Only
    /// [corrections](Properties::rank_correction) go by the place in the list instead.
    #[inline(always)]
    fn move_index(&self, mv: &Self::Move) -> Option<usize> {
        let _ = mv;
        None
    }

    /// Up to four numbers, each shared by a family of positions that [`evaluate`](Self::evaluate)
    /// would misjudge alike, such as a hash of the pawns. If [allowed](Pruning::correction), the
    /// engine learns each family's error as it searches, and corrects for it. The solver
    /// [may learn](Properties::rank_correction) which moves work in each.
    #[inline(always)]
    fn families(&self) -> impl IntoIterator<Item = u64> {
        []
    }

    /// How boldly the engine may prune. Asked once for each search, of the position searched.
    fn pruning(&self) -> Pruning {
        Pruning::new()
    }

    /// A second, costlier look than [`probe`](Self::probe), taken only once the solver has chosen
    /// this position among its siblings and the table does not know it. A game that can search its
    /// last few plies faster than the solver does so here, and reports a bound that answers the
    /// [target](Node::target) and the [nodes](Probe::nodes) it took.
    #[inline(always)]
    fn settle(&self, node: &Node) -> Probe<Self::Move> {
        let _ = node;
        Probe::open()
    }

    /// How many plies deep the solver should scout this position with [`evaluate`](Self::evaluate)
    /// to order its moves, 30 at most. That pays where the exact search below is thousands of times
    /// larger.
    #[inline(always)]
    fn scouting(&self) -> u32 {
        0
    }

    /// Facts about the game as a whole, the same in all its positions.
    #[inline(always)]
    fn properties(&self) -> Properties {
        Properties::new()
    }

    /// Whether the [`outcome`](Self::outcome) is a draw that a rule declares although there are
    /// moves left, as chess does after fifty quiet moves. The searches stop there, but
    /// [`perft`](crate::perft) and move lists go on, and so ask for [`moves`](Self::moves).
    #[inline(always)]
    fn drawn_by_rule(&self) -> bool {
        false
    }

    /// After how many plies such a [rule](Self::drawn_by_rule) draws the game, unless a move
    /// resets its count, which only a move that cannot be undone may do. The count stays out of the
    /// [`key`](Self::key), or no position would repeat. So bounds must not rest on its running out.
    /// A game that is won on the very last ply is won.
    #[inline(always)]
    fn plies_left(&self) -> Option<u32> {
        None
    }

    /// Whether any series of moves could still make `player` the winner. If not, a match is drawn
    /// when its opponent runs out of time. No search asks.
    fn may_still_win(&self, player: Player) -> bool {
        let _ = player;
        true
    }

    /// A failure in the game's own code, such as an exception in another language. The game
    /// answers anything meanwhile; the search asks often, forgets what it learned, and ends
    /// with [`Error::Game`](crate::Error::Game).
    #[inline(always)]
    fn failure(&self) -> Option<Box<dyn std::error::Error + Send + Sync>> {
        None
    }
}
