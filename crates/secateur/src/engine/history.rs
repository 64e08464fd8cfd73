//! Which moves have been good elsewhere: killers, history and countermoves.

use super::Technique;
use super::estimates::Estimates;
use super::frame::MAX_PLY;
use super::picker::{Candidate, Stage};
use super::technique::Techniques;
use crate::game::MOVE_INDICES;
use crate::{Game, Player, Pruning};

/// The index of a null move, and of a move that has none yet.
pub(super) const NO_INDEX: u16 = MOVE_INDICES as u16 - 1;
const NO_KILLERS: [u16; 2] = [u16::MAX; 2];
/// How many moves of a game without [`Game::move_index`] are told apart.
const KNOWN_MOVES: usize = 64;
const SCORES: usize = 1 << 20;
/// The rows of scores overlap if a game has more indices than this, which costs only accuracy.
const ROW: usize = 449;
/// Scores stay within this, either way.
pub(super) const MAX_SCORE: i32 = 1 << 13;

/// A score for each move, and for each move after each other one.
type Scores = [i16; SCORES];

/// What one thread learns in a game, from search to search.
pub(super) struct History {
    pub(super) scores: Box<Scores>,
    pub(super) estimates: Estimates,
}

impl History {
    pub(super) fn new() -> Self {
        Self { scores: zeros(), estimates: Estimates::new() }
    }
}

/// An array that is too large to be made on the stack.
#[expect(clippy::unnecessary_box_returns)]
pub(super) fn zeros<T: Clone + Default, const N: usize>() -> Box<[T; N]> {
    vec![T::default(); N].try_into().ok().expect("the length is right")
}

/// Where the scores of a node's moves begin: by themselves, as replies to the last move, and as
/// sequels to the one before.
#[derive(Clone, Copy)]
pub(super) struct Context {
    rows: [usize; 3],
    killers: [u16; 2],
    ply: usize,
}

#[derive(Clone, Copy)]
struct Ply {
    killers: [u16; 2],
    /// The move that led here.
    last_move: u16,
}

/// How much a cutoff teaches.
#[derive(Clone, Copy)]
struct Lessons {
    /// What the older killer adds to its score. The newer adds twice as much.
    killer: i32,
    /// The change in a score for a cutoff at the first ply from the horizon, for each further one,
    /// and at most.
    first: i32,
    further: i32,
    most: i32,
}

impl Lessons {
    /// Every move has a good history, so the killers come before all others.
    const FEW_MOVES: Self = Self { killer: 6 * MAX_SCORE, first: 64, further: 128, most: 1024 };
    /// Each move is seldom seen, so it must learn fast, and its history then says more.
    const MANY_MOVES: Self = Self { killer: MAX_SCORE / 4, first: 220, further: 320, most: 2400 };
}

/// One thread's experience of moves.
pub(super) struct Experience<'a, G: Game> {
    scores: &'a mut Scores,
    plies: Vec<Ply>,
    /// The moves that last caused cutoffs, if the game has no index: a move's place is its index.
    known: Vec<G::Move>,
    learned: usize,
    techniques: Techniques,
    lessons: Lessons,
}

impl<'a, G: Game> Experience<'a, G> {
    pub(super) fn new(scores: &'a mut Scores, techniques: Techniques, pruning: Pruning) -> Self {
        let lessons = if pruning.many_moves { Lessons::MANY_MOVES } else { Lessons::FEW_MOVES };
        let plies = vec![Ply { killers: NO_KILLERS, last_move: NO_INDEX }; MAX_PLY + 2];
        Self { scores, plies, known: Vec::new(), learned: 0, techniques, lessons }
    }

    #[inline(always)]
    pub(super) fn index(&self, game: &G, mv: &G::Move) -> u16 {
        match game.move_index(mv) {
            Some(index) => (index % MOVE_INDICES) as u16,
            None => {
                self.known.iter().position(|known| known == mv).map_or(NO_INDEX, |at| at as u16)
            }
        }
    }

    /// Notes the move that is played at `ply`.
    #[inline(always)]
    pub(super) fn play(&mut self, ply: usize, index: u16) {
        self.plies[ply + 1].last_move = index;
    }

    /// The two moves that led to `ply`, as one number.
    #[inline(always)]
    pub(super) fn last_moves(&self, ply: usize) -> u64 {
        let (here, before) = (self.plies[ply], self.plies[ply.saturating_sub(1)]);
        u64::from(before.last_move) << 16 | u64::from(here.last_move)
    }

    #[inline(always)]
    pub(super) fn context(&self, player: Player, ply: usize) -> Context {
        let (here, before) = (self.plies[ply], self.plies[ply.saturating_sub(1)]);
        let replies = 2 * MOVE_INDICES + (usize::from(here.last_move) * 4 + player.index()) * ROW;
        let sequels =
            2 * MOVE_INDICES + (usize::from(before.last_move) * 4 + 2 + player.index()) * ROW;
        Context {
            rows: [player.index() * MOVE_INDICES, replies, sequels],
            killers: here.killers,
            ply,
        }
    }

    /// How well a move has done in this context: within three times [`MAX_SCORE`].
    #[inline(always)]
    pub(super) fn score(&self, context: Context, index: u16) -> i32 {
        let mut sum = 0;
        for row in &context.rows {
            sum += i32::from(self.scores[(row + usize::from(index)) % SCORES]);
        }
        sum
    }

    /// The score, with a bonus for the killers.
    #[inline(always)]
    pub(super) fn merit(&self, context: Context, index: u16) -> i32 {
        let [newer, older] = context.killers;
        let killer = 2 * i32::from(newer == index) + i32::from(older == index);
        self.score(context, index) + killer * self.lessons.killer
    }

    #[inline(always)]
    pub(super) fn forget_killers(&mut self, ply: usize) {
        self.plies[ply].killers = NO_KILLERS;
    }

    /// Rewards the quiet move that caused a cutoff, and blames those that `failed` before it.
    #[inline(always)]
    pub(super) fn learn(
        &mut self,
        game: &G,
        context: Context,
        mv: &G::Move,
        failed: &[Candidate],
        depth: i32,
    ) {
        let index = match self.index(game, mv) {
            NO_INDEX if game.move_index(mv).is_none() => self.make_known(mv),
            index => index,
        };
        let killers = &mut self.plies[context.ply].killers;
        if self.techniques.has(Technique::Killers) && killers[0] != index {
            *killers = [index, killers[0]];
        }
        let Lessons { first, further, most, .. } = self.lessons;
        let bonus = (first + further * (depth - 1)).min(most);
        self.adjust(context, index, bonus);
        for candidate in failed {
            if candidate.stage == Stage::Quiet {
                self.adjust(context, candidate.index, -bonus);
            }
        }
    }

    /// A score moves less the nearer it is to its limit, so old lessons fade and none overflows.
    #[inline(always)]
    fn adjust(&mut self, context: Context, index: u16, bonus: i32) {
        for (nth, row) in context.rows.iter().enumerate() {
            let technique = if nth == 0 { Technique::History } else { Technique::Countermoves };
            if self.techniques.has(technique) {
                let score = &mut self.scores[(row + usize::from(index)) % SCORES];
                *score += (bonus - i32::from(*score) * bonus.abs() / MAX_SCORE) as i16;
            }
        }
    }

    /// Gives a move an index, that of the oldest known move if all are taken.
    fn make_known(&mut self, mv: &G::Move) -> u16 {
        let index = self.learned % KNOWN_MOVES;
        self.learned += 1;
        match self.known.get_mut(index) {
            Some(oldest) => oldest.clone_from(mv),
            None => self.known.push(mv.clone()),
        }
        (self.scores[index], self.scores[MOVE_INDICES + index]) = (0, 0);
        index as u16
    }
}
