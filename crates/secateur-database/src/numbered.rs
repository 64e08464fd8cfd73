//! Solves a set of positions that the game numbers.

use std::ops::Range;
use std::sync::atomic::AtomicI16;

use secateur::internal::{Cell, Link, Links, Scale, declares_repetition};
use secateur::{Error, MoveList, Numbered, Numbering, Score, after_move};

use crate::archive::Archive;
use crate::builder::{Site, filled};
use crate::error::{Result, no_moves, unfit, unless_failed};
use crate::header::{Header, Part};
use crate::work::count;
use crate::workshop::{CHUNK, absent, encode};
use crate::{DatabaseError, Tally};

pub(crate) const ABSENT: i32 = AtomicI16::ABSENT;
/// So many numbers make a job.
pub(crate) const JOB: usize = 1 << 12;

/// A numbered set, with the loops that are compiled for its game.
pub(crate) trait Ledger<G>: Numbers {
    /// A position's number, and the lead that its entry leaves out.
    fn place(&self, game: &G) -> Option<(u64, i32)>;
    fn position(&self, number: u64) -> Option<G>;
}

/// The same, for the work that need not know the game.
pub(crate) trait Numbers: Send + Sync {
    /// At least one.
    fn parts(&self) -> Vec<(String, u64)>;
    fn has_cycles(&self) -> bool;
    /// The records of these numbers, whose links count from the start of their `part`. A move to
    /// an earlier part has its worth already.
    fn list(
        &self,
        numbers: Range<usize>,
        part: &Range<usize>,
        cells: &[AtomicI16],
    ) -> Result<Links>;
    /// Fills in these numbers of a game without cycles, and all that they need.
    fn descend(&self, numbers: Range<usize>, cells: &[AtomicI16]) -> Result;
    /// The first of these numbers whose entry is not what its moves give, with what they do.
    fn find_flaw(&self, numbers: Range<usize>, cells: &[[u8; 2]]) -> Result<Option<(usize, i32)>>;
}

pub(crate) struct Set<G: Numbered> {
    numbering: G::Numbering,
    parts: Vec<(String, u64)>,
    scale: Scale,
    has_cycles: bool,
}

/// What a move leads to.
#[derive(Clone, Copy)]
struct Target {
    number: usize,
    turns: bool,
    /// What the side to move there leads by.
    lead: i32,
}

impl<G: Numbered> Set<G> {
    pub(crate) fn new(game: &G, material: &str) -> Result<Self> {
        let numbering = game.numbering(material.trim()).map_err(unfit)?;
        let mut parts = numbering.parts();
        if parts.is_empty() {
            parts.push((String::new(), numbering.count()));
        }
        let sum = parts.iter().try_fold(0_u64, |sum, (_, count)| sum.checked_add(*count));
        if sum != Some(numbering.count())
            || parts.iter().any(|(name, _)| name.contains(char::is_control))
        {
            return Err(unfit(
                "a numbering's parts must have printable names, and add up to its count",
            ));
        }
        let has_cycles = declares_repetition(game.properties()) != Some(false);
        Ok(Self { numbering, parts, scale: Scale::narrow(game.properties()), has_cycles })
    }

    /// The worth of a number: the best that its moves get, if it stands for a position. `worth`
    /// gives that of a later one, or `None` to leave it out.
    #[inline(always)]
    fn best(
        &self,
        number: usize,
        list: &mut MoveList<G::Move>,
        mut worth: impl FnMut(Target) -> Result<Option<i32>>,
    ) -> Result<Option<i32>> {
        let is_own = |game: &G| self.numbering.number(game) == Some(number as u64);
        let Some(game) = self.numbering.position(number as u64).filter(is_own) else {
            return Ok(Some(ABSENT));
        };
        let (mut best, mut has_moves) = (self.end(&game)?, false);
        if best.is_none() {
            for (mv, _) in list.fill(|out| game.moves(out)) {
                let child = after_move(&game, mv);
                let turns = child.to_move() != game.to_move();
                let later = match self.end(&child)? {
                    None => {
                        let to = self.numbering.number(&child).ok_or_else(|| leaves(number))?;
                        let target =
                            Target { number: to as usize, turns, lead: self.lead(&child)? };
                        worth(target)?.map(|worth| worth + target.lead)
                    }
                    end => end,
                };
                best = best
                    .max(later.map(|later| self.scale.earlier(if turns { -later } else { later })));
                has_moves = true;
            }
            if !has_moves {
                return unless_failed(&game, Err(no_moves()));
            }
        }
        let lead = self.lead(&game)?;
        unless_failed(&game, Ok(best.map(|best| best - lead)))
    }

    /// The entries know nothing of a rule that counts plies.
    #[inline(always)]
    fn end(&self, game: &G) -> Result<Option<i32>> {
        match self.scale.end(game) {
            Ok(Some(0)) if game.plies_left() == Some(0) && game.drawn_by_rule() => Ok(None),
            Ok(end) => Ok(end),
            Err(Error::Margin { limit: 0, .. }) => Err(unfit(
                "a numbered game with margins must declare the largest, by `margins_up_to`",
            )),
            Err(error) => Err(error.into()),
        }
    }

    #[inline(always)]
    fn lead(&self, game: &G) -> Result<i32> {
        match game.lead() {
            0 => Ok(0),
            lead if !self.has_cycles
                && self.scale.ply_bits() == 0
                && lead.unsigned_abs() <= 10_000 =>
            {
                Ok(lead)
            }
            _ => Err(unfit(
                "numbers can leave out a lead of up to 10,000, in a game that declares \
                 `never_repeats` and `margins_up_to`",
            )),
        }
    }
}

#[cold]
fn leaves(number: usize) -> DatabaseError {
    unfit(format!(
        "a move from number {number} does not end the game, and leads to a position that has no \
         number in its part or an earlier one"
    ))
}

impl<G: Numbered> Ledger<G> for Set<G> {
    fn place(&self, game: &G) -> Option<(u64, i32)> {
        Some((self.numbering.number(game)?, game.lead()))
    }

    fn position(&self, number: u64) -> Option<G> {
        (number < self.numbering.count()).then(|| self.numbering.position(number))?
    }
}

impl<G: Numbered> Numbers for Set<G> {
    fn parts(&self) -> Vec<(String, u64)> {
        self.parts.clone()
    }

    fn has_cycles(&self) -> bool {
        self.has_cycles
    }

    fn list(
        &self,
        numbers: Range<usize>,
        part: &Range<usize>,
        cells: &[AtomicI16],
    ) -> Result<Links> {
        let (mut links, mut list) = (Links::default(), MoveList::new());
        for number in numbers {
            let floor = self.best(number, &mut list, |Target { number: to, turns, .. }| {
                if part.contains(&to) {
                    links.link(Link::new(to - part.start, turns));
                    return Ok(None);
                }
                match cells[..part.start].get(to).ok_or_else(|| leaves(number))?.get() {
                    ABSENT => Err(absent(to)),
                    worth => Ok(Some(worth)),
                }
            })?;
            floor.inspect(|floor| links.at_least(*floor));
            links.close();
        }
        Ok(links)
    }

    fn descend(&self, numbers: Range<usize>, cells: &[AtomicI16]) -> Result {
        // Each waiting number has the length of the line that led to it.
        let (mut waiting, mut list) = (Vec::new(), MoveList::new());
        for first in numbers {
            waiting.push((first, 0));
            while let Some(&(number, plies)) = waiting.last() {
                let before = waiting.len();
                let best = match cells[number].get() {
                    ABSENT => self.best(number, &mut list, |Target { number: to, .. }| {
                        let worth = cells.get(to).ok_or_else(|| leaves(number))?.get();
                        if worth == ABSENT {
                            waiting.push((to, plies + 1));
                        }
                        Ok((worth != ABSENT).then_some(worth))
                    })?,
                    known => Some(known),
                };
                match best.filter(|_| waiting.len() == before) {
                    Some(ABSENT) if plies > 0 => return Err(absent(number)),
                    Some(best) => {
                        cells[number].set(best);
                        waiting.pop();
                    }
                    None if plies > 10_000 => return Err(endless()),
                    None => {}
                }
            }
        }
        Ok(())
    }

    fn find_flaw(&self, numbers: Range<usize>, cells: &[[u8; 2]]) -> Result<Option<(usize, i32)>> {
        let (mut list, get) = (MoveList::new(), |at: usize| {
            cells.get(at).map(|cell| i16::from_le_bytes(*cell).into())
        });
        for number in numbers {
            let best = self.best(number, &mut list, |to| {
                get(to.number).map(Some).ok_or_else(|| leaves(number))
            })?;
            if best != get(number) {
                return Ok(Some((number, best.unwrap_or(ABSENT))));
            }
        }
        Ok(None)
    }
}

fn endless() -> DatabaseError {
    unfit("the game declares `never_repeats`, but a line of play does not end within 10,000 plies")
}

pub(crate) fn build(site: &mut Site<'_, '_>, set: &dyn Numbers, scale: Scale) -> Result {
    let total = admit(site, set)?;
    let cells: Vec<AtomicI16> = filled(total, if set.has_cycles() { 0 } else { ABSENT });
    let solved = site.workshop.restore(&cells, |_| true).unwrap_or(0);
    let (mut parts, mut start) = (Vec::new(), 0);
    for (done, (name, entries)) in (0..).zip(set.parts()) {
        let part = start..start + entries as usize;
        start = part.end;
        let label = if name.is_empty() { String::new() } else { format!("{name}, ") };
        if done < solved {
            site.work.report("carrying on", part.end, total)?;
        } else if set.has_cycles() {
            sweep(site, (set, scale, &label), (&cells, &part, done))?;
        } else {
            descend(site, (set, &label), (&cells, &part, done))?;
        }
        parts.push(Part { name, entries, tally: tally(cells[part].iter().map(Cell::get), scale) });
    }
    site.workshop.pause(site.work.report("writing", 0, total), &cells, parts.len() as u64)?;
    let header = Header { has_cycles: Some(set.has_cycles()), parts, ..site.header.clone() };
    Archive::write(site.place(), &header, |out| {
        cells.chunks(CHUNK).try_for_each(|chunk| out.write_all(&encode(chunk)))
    })
}

/// Gives the count of all numbers, if there is room for them, and for the moves of the largest part.
fn admit(site: &Site<'_, '_>, set: &dyn Numbers) -> Result<usize> {
    /// A generous share of the moves stays within the part.
    const BYTES_OF_MOVES: u64 = 64;
    let counts = set.parts().into_iter().map(|(_, count)| count);
    let (total, largest) =
        (counts.clone().sum::<u64>(), counts.max().filter(|_| set.has_cycles()).unwrap_or(0));
    let disk = total.saturating_mul(4).saturating_add(largest.saturating_mul(BYTES_OF_MOVES));
    site.room.admit(("", total), total.saturating_mul(2), disk)?;
    if largest > Link::MOST as u64 {
        let reason = format!(
            "a part has {} positions, and the most is {}",
            count(largest),
            count(Link::MOST as u64)
        );
        return Err(DatabaseError::TooLarge { reason });
    }
    Ok(total as usize)
}

/// The cells, the part at hand, and how many parts come before it.
type Task<'a> = (&'a [AtomicI16], &'a Range<usize>, u64);

/// The numbers from `start` on that make one batch, as jobs.
pub(crate) fn jobs(start: usize, end: usize, batch: usize) -> Vec<Range<usize>> {
    (start..end).step_by(JOB).take(batch).map(|first| first..end.min(first + JOB)).collect()
}

/// Solves a part in which play can go round in circles.
fn sweep(
    Site { work, workshop, .. }: &mut Site<'_, '_>,
    (set, scale, label): (&dyn Numbers, Scale, &str),
    (cells, part, done): Task<'_>,
) -> Result {
    let (mut journal, _) = workshop.journal(part.start)?;
    while journal.end() < part.end {
        let reported =
            work.report(&format!("{label}listing"), journal.end() - part.start, part.len());
        workshop.pause(reported, cells, done)?;
        let jobs = jobs(journal.end(), part.end, work.batch());
        for links in work.each(jobs.len(), |job| set.list(jobs[job].clone(), part, cells))? {
            journal.add(links.records(), links.words(), &[])?;
        }
    }
    journal.flush()?;
    workshop.settle(work, (&journal, scale, label), (cells, part.start, done))
}

/// Solves a part in which it cannot, so that each position is valued once, after its moves.
fn descend(
    Site { work, workshop, .. }: &mut Site<'_, '_>,
    (set, label): (&dyn Numbers, &str),
    (cells, part, done): Task<'_>,
) -> Result {
    let (stage, mut next) = (format!("{label}solving"), part.start);
    while next < part.end {
        workshop.pause(work.report(&stage, next - part.start, part.len()), cells, done)?;
        let jobs = jobs(next, part.end, 4 * work.batch());
        work.each(jobs.len(), |job| set.descend(jobs[job].clone(), &cells[..part.end]))?;
        next = jobs.last().map_or(part.end, |job| job.end);
    }
    Ok(())
}

/// What the cells of a part come to.
pub(crate) fn tally(cells: impl Iterator<Item = i32>, scale: Scale) -> Tally {
    let mut counts = vec![0_u64; 1 << 16];
    cells.for_each(|worth| counts[usize::from(worth as u16)] += 1);
    let mut tally = Tally::default();
    for (bits, count) in
        (0..=u16::MAX).zip(counts).filter(|(bits, count)| *count > 0 && *bits != ABSENT as u16)
    {
        let score: Score = scale.score((bits as i16).into());
        tally.add(score, score, count);
    }
    tally
}
