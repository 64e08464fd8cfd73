//! Numbers the moves of a game that has no [`move_index`](crate::Game::move_index).

use std::fmt::{self, Debug, Write};
use std::hash::{BuildHasher, Hasher};

use foldhash::HashMap;
use foldhash::fast::FixedState;

use crate::Game;
use crate::game::MOVE_INDICES;

/// How many comparisons a move's name may take on average, and how many there are to begin with.
const ALLOWANCE: i64 = 96;
const CREDIT: i64 = 1 << 21;

/// The name that each move has been given, by its `Debug` text. It holds no move, so it can go to
/// another thread or be kept for another search.
#[derive(Clone, Default)]
pub(crate) struct Register(HashMap<u64, u16>);

impl Register {
    #[cold]
    fn name(&mut self, mv: &dyn Debug) -> u16 {
        let mut digest = Digest(FixedState::default().build_hasher());
        // A text that breaks off is a name too.
        write!(digest, "{mv:?}").ok();
        let (digest, next) = (digest.0.finish(), self.0.len());
        if next < MOVE_INDICES - 1 {
            *self.0.entry(digest).or_insert(next as u16)
        } else {
            self.0.get(&digest).copied().unwrap_or((digest % next as u64) as u16)
        }
    }
}

struct Digest<H>(H);

impl<H: Hasher> Write for Digest<H> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.write(text.as_bytes());
        Ok(())
    }
}

/// The moves that one thread has met. They can only be compared, so each side's are kept in the
/// order in which the game lists them: one pass then names a whole list.
pub(crate) struct Lexicon<M> {
    sides: [Vec<(M, u16)>; 2],
    /// If it runs out, the game's moves are too many or too seldom the same.
    credit: i64,
}

/// How far the naming of one list has got.
#[derive(Default)]
pub(crate) struct Bookmark(usize);

impl<M: Clone + Eq + Debug> Lexicon<M> {
    pub(crate) fn new() -> Self {
        Self { sides: [Vec::new(), Vec::new()], credit: CREDIT }
    }

    /// A number below [`MOVE_INDICES`] for the next move of a list. Once comparing has proved too
    /// costly, that is its place in the list.
    #[inline(always)]
    pub(crate) fn index<G: Game<Move = M>>(
        &mut self,
        register: &mut Register,
        game: &G,
        mv: &M,
        Bookmark(from): &mut Bookmark,
    ) -> u16 {
        if let Some(index) = game.move_index(mv) {
            return (index % MOVE_INDICES) as u16;
        }
        if self.credit < 0 {
            *from += 1;
            return (*from % MOVE_INDICES) as u16;
        }
        let side = &mut self.sides[game.to_move().index()];
        let (at, compared) = match side[*from..].iter().position(|(known, _)| known == mv) {
            Some(skipped) => (*from + skipped, skipped),
            None => (put_before(*from, side, register, mv), side.len()),
        };
        self.credit += ALLOWANCE - compared as i64;
        *from = at + 1;
        side[at].1
    }
}

/// Makes a move that is new or out of order the last one before `end`, and returns its place.
#[inline(never)]
fn put_before<M: Clone + Eq + Debug>(
    end: usize,
    side: &mut Vec<(M, u16)>,
    register: &mut Register,
    mv: &M,
) -> usize {
    if let Some(at) = side[..end].iter().rposition(|(known, _)| known == mv) {
        let entry = side.remove(at);
        side.insert(end - 1, entry);
        return end - 1;
    }
    side.insert(end, (mv.clone(), register.name(mv)));
    end
}
