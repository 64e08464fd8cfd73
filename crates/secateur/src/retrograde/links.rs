//! The moves of numbered positions, in a word each.

/// A move: the number of the position that it leads to, and whether the turn passes.
#[derive(Clone, Copy, Debug)]
pub struct Link(pub u32);

impl Link {
    /// How many positions links can tell apart.
    pub const MOST: usize = (1 << 31) - 1;

    /// A move to a position below [`MOST`](Self::MOST).
    #[inline(always)]
    pub fn new(to: usize, turns: bool) -> Self {
        Self((to as u32) << 1 | u32::from(turns))
    }

    /// Where it leads.
    #[inline(always)]
    pub fn to(self) -> usize {
        (self.0 >> 1) as usize
    }

    /// Whether the other player is to move there.
    #[inline(always)]
    pub fn turns(self) -> bool {
        self.0 & 1 == 1
    }
}

/// What one position can get. With neither links nor a floor, it keeps the worth that it has.
#[derive(Debug)]
pub struct Record<'a> {
    /// Each is a [`Link`].
    pub links: &'a [u32],
    /// The best that needs no link: the position's outcome, or that of one of its moves.
    pub floor: Option<i32>,
}

/// Writes the [`Record`]s of one position after another. Each has its links, then any floor, and
/// last a word that counts them.
#[derive(Debug, Default)]
pub struct Links {
    words: Vec<u32>,
    records: usize,
    /// Where the record at hand begins.
    start: usize,
    floor: Option<i32>,
}

impl Links {
    /// Adds a move to the position at hand.
    #[inline(always)]
    pub fn link(&mut self, link: Link) {
        self.words.push(link.0);
    }

    /// The position at hand is worth this much at least.
    #[inline(always)]
    pub fn at_least(&mut self, worth: i32) {
        self.floor = self.floor.max(Some(worth));
    }

    /// Goes on to the next position.
    #[inline(always)]
    pub fn close(&mut self) {
        let count = ((self.words.len() - self.start) as u32) << 1 | u32::from(self.floor.is_some());
        self.words.extend(self.floor.take().map(|floor| floor as u32));
        self.words.push(count);
        (self.start, self.records) = (self.words.len(), self.records + 1);
    }

    /// How many positions have been closed.
    pub fn records(&self) -> usize {
        self.records
    }

    /// Their records.
    pub fn words(&self) -> &[u32] {
        &self.words[..self.start]
    }
}

/// The records that [`Links`] has written, the last first.
#[inline(always)]
pub fn records(mut words: &[u32]) -> impl Iterator<Item = Record<'_>> {
    std::iter::from_fn(move || {
        let (&count, rest) = words.split_last()?;
        let (floor, rest) = match rest.split_last() {
            Some((&floor, rest)) if count & 1 == 1 => (Some(floor as i32), rest),
            _ => (None, rest),
        };
        let links;
        (words, links) = rest.split_at(rest.len() - (count >> 1) as usize);
        Some(Record { links, floor })
    })
}
