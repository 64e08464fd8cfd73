//! Solves all positions that can be reached from a start.

use std::sync::atomic::AtomicI32;

use secateur::internal::{Cell, Link, Links, Register, Scale, declares_repetition, records};
use secateur::{Game, MoveList, after_move, legal_moves};

use crate::archive::{Archive, Place, join, split};
use crate::builder::{Site, filled};
use crate::error::{Result, no_moves, unfit, unless_failed};
use crate::frontier::Frontier;
use crate::header::{Header, Part};
use crate::journal::Journal;
use crate::positions::{Describe, full_name};
use crate::work::{Work, count};
use crate::{DatabaseError, Tally};

/// A name and its share of the index, or later a name, a cell and a share of the sorting.
const BYTES_EACH: u64 = 15;
/// An entry in the file, and a cell that is saved.
const DISK_EACH: u64 = 16;

/// Some positions, with all their moves played.
struct Expansion<G> {
    /// For each position, how many moves it has, or else its worth.
    ends: Vec<std::result::Result<usize, i32>>,
    /// For each move, whether the turn passes, and the number that it leads to if that was known.
    moves: Vec<(bool, Option<usize>)>,
    /// The positions that had none, with their names.
    new: Vec<(u64, G)>,
}

pub(crate) fn build<G: Game + Send + Sync>(
    site: &mut Site<'_, '_>,
    start: &G,
    describe: &Describe<G>,
) -> Result {
    let (mut journal, mut names) = site.workshop.journal(0)?;
    if names.is_empty() || journal.end() < names.len() {
        let listed = list(site, start, describe, (&mut journal, names));
        let flushed = journal.flush();
        names = unless_failed(start, listed)?;
        flushed?;
    }
    let declared = declares_repetition(start.properties());
    // With the count in their names no positions come back, though for the rule they do.
    let is_counted = declared.is_none() && start.plies_left().is_some();
    solve(site, &journal, &names, declared.or(is_counted.then_some(true)))
}

/// Numbers the positions breadth first, and writes their moves down. Gives their names.
fn list<G: Game + Send + Sync>(
    Site { work, room, .. }: &mut Site<'_, '_>,
    start: &G,
    describe: &Describe<G>,
    (journal, mut names): (&mut Journal, Vec<u64>),
) -> Result<Vec<u64>> {
    let mut frontier = regrow(work, start, describe, journal, &names)?;
    let mut written = names.len();
    if names.is_empty() {
        names.push(full_name(describe, start, Scale::WIDE.end(start)?));
    }
    let mut register = Register::of(names);
    let most = (room.memory() / BYTES_EACH).min(Link::MOST as u64);
    // So many can tell that there are too many, and there is time for them once they are few.
    let mut walkers = Some(8 * most.isqrt() as usize);
    while journal.end() < register.names().len() {
        work.report("listing", journal.end(), register.names().len())?;
        let jobs = frontier.take(work.batch());
        let expanded = work.each(jobs.len(), |job| Expansion::of(&jobs[job], describe, &register));
        for expansion in unless_failed(start, expanded)? {
            let links = expansion.enter(&mut register, &mut frontier);
            journal.add(links.records(), links.words(), &register.names()[written..])?;
            written = register.names().len();
        }
        let foreseen = walkers.take_if(|walkers| written >= 8 * *walkers);
        let foreseen = foreseen.map_or(0, |walkers| frontier.foresee(describe, walkers, 2 * most));
        let least = foreseen.max(written as u64);
        let memory = least * BYTES_EACH + frontier.bytes() as u64;
        room.admit(("at least ", least), memory, journal.bytes() + least * DISK_EACH)?;
        if least > Link::MOST as u64 - (1 << 26) {
            let reason = format!(
                "there are at least {} positions, and the most is two billion",
                count(least)
            );
            return Err(DatabaseError::TooLarge { reason });
        }
    }
    Ok(register.into_names())
}

impl<G: Game> Expansion<G> {
    fn of(games: &[G], describe: &Describe<G>, register: &Register<u64>) -> Result<Self> {
        let (mut ends, mut names, mut played) = (Vec::new(), Vec::new(), Vec::new());
        let mut list = MoveList::new();
        for game in games {
            if let Some(worth) = Scale::WIDE.end(game)? {
                ends.push(Err(worth));
                continue;
            }
            let (before, mut copy) = (played.len(), game.clone());
            for (mv, _) in list.fill(|out| game.moves(out)) {
                let (end, mover) = copy.with_move(mv.clone(), |child| {
                    let end = Scale::WIDE.end(child);
                    (end.map(|end| names.push(full_name(describe, child, end))), child.to_move())
                });
                played.push((game, mv, end.map(|()| mover != game.to_move())?));
            }
            ends.push(Ok(Some(played.len() - before)
                .filter(|moves| *moves > 0)
                .ok_or_else(no_moves)?));
        }
        // Most moves lead to known positions, so the others are played again.
        let (numbers, mut moves, mut new) = (register.find_all(&names), Vec::new(), Vec::new());
        for ((game, mv, turns), (number, name)) in
            played.into_iter().zip(numbers.into_iter().zip(names))
        {
            moves.push((turns, number));
            new.extend(number.is_none().then(|| (name, after_move(game, mv))));
        }
        Ok(Self { ends, moves, new })
    }

    /// Numbers the new positions, and gives the records.
    fn enter(self, register: &mut Register<u64>, frontier: &mut Frontier<G>) -> Links {
        let (mut links, mut moves) = (Links::default(), self.moves.into_iter());
        let mut new = self.new.into_iter().map(|(name, game)| {
            let (number, is_first) = register.add(name);
            is_first.then(|| frontier.push(game));
            number
        });
        for end in self.ends {
            for (turns, number) in moves.by_ref().take(end.unwrap_or(0)) {
                links.link(Link::new(number.or_else(|| new.next()).unwrap_or_default(), turns));
            }
            end.err().inspect(|worth| links.at_least(*worth));
            links.close();
        }
        links
    }
}

/// The frontier at the journal's end. Only the moves that first led to a position are played.
fn regrow<G: Game>(
    work: &mut Work<'_>,
    start: &G,
    describe: &Describe<G>,
    journal: &Journal,
    names: &[u64],
) -> Result<Frontier<G>> {
    let (mut frontier, mut words, mut next) = (Frontier::of(start), Vec::new(), 1);
    let mut job = Vec::new().into_iter();
    for block in 0..journal.blocks() {
        work.report("carrying on", next, names.len())?;
        journal.read(block, &mut words)?;
        for record in records(&words).collect::<Vec<_>>().into_iter().rev() {
            if job.len() == 0 {
                job = frontier.take(1).pop().unwrap_or_default().into_iter();
            }
            let (game, mut moves) = (job.next().ok_or_else(changed)?, None);
            for (at, link) in record.links.iter().enumerate() {
                if Link(*link).to() != next {
                    continue;
                }
                // The game may list its moves in another order this time.
                let moves = moves.get_or_insert_with(|| legal_moves(&game));
                let mut children =
                    moves.iter().skip(at).chain(&*moves).map(|mv| after_move(&game, mv.clone()));
                let name =
                    |child: &G| Some(full_name(describe, child, Scale::WIDE.end(child).ok()?));
                frontier.push(
                    children.find(|child| name(child) == Some(names[next])).ok_or_else(changed)?,
                );
                next += 1;
            }
        }
    }
    frontier.put_back(job.collect());
    Ok(frontier)
}

fn changed() -> DatabaseError {
    unfit("the rules have changed since this build was begun: start it again")
}

/// Finds what the listed positions are worth, and writes the file.
fn solve(
    site: &mut Site<'_, '_>,
    journal: &Journal,
    names: &[u64],
    has_cycles: Option<bool>,
) -> Result {
    let cells: Vec<AtomicI32> = filled(names.len(), 0);
    // The moves may have been listed again since, in another order.
    let mark = crc32fast::hash(bytemuck::cast_slice(names)).into();
    site.workshop.restore(&cells, |saved| saved == mark);
    site.workshop.settle(site.work, (journal, Scale::WIDE, ""), (&cells, 0, mark))?;
    let has_cycles = Some(has_cycles.map_or_else(|| finds_cycles(site.work, journal), Ok)?);
    let mut tally = Tally::default();
    for score in cells.iter().map(|cell| Scale::WIDE.score(cell.get())) {
        tally.add(score, score, 1);
    }
    site.workshop.pause(site.work.report("writing", 0, names.len()), &cells, mark)?;
    let parts = vec![Part { name: String::new(), entries: names.len() as u64, tally }];
    write(site.place(), &Header { has_cycles, parts, ..site.header.clone() }, names, &cells)
}

/// Takes away the positions whose moves all lead to those taken. Only circles keep any from going.
fn finds_cycles(work: &mut Work<'_>, journal: &Journal) -> Result<bool> {
    let (mut gone, mut words) = (vec![0_u64; journal.end().div_ceil(64)], Vec::new());
    let (mut left, mut before) = (journal.end(), usize::MAX);
    while left > 0 && std::mem::replace(&mut before, left) > left {
        for block in (0..journal.blocks()).rev() {
            work.report("looking for cycles", journal.end() - left, journal.end())?;
            let end = journal.read(block, &mut words)?;
            for (at, record) in (0..end).rev().zip(records(&words)) {
                let is_gone = |at: usize| gone[at / 64] >> (at % 64) & 1 == 1;
                if !is_gone(at) && record.links.iter().all(|link| is_gone(Link(*link).to())) {
                    gone[at / 64] |= 1 << (at % 64);
                    left -= 1;
                }
            }
        }
    }
    Ok(left > 0)
}

/// The entries are sorted a sixteenth at a time, which takes a byte for each position.
fn write(place: Place<'_>, header: &Header, names: &[u64], cells: &[AtomicI32]) -> Result {
    let sixteenth = |high_bits| {
        let all = names.iter().zip(cells).filter(|(name, _)| *name >> 60 == high_bits);
        let mut some = Vec::with_capacity(names.len() / 15);
        some.extend(all.map(|(name, cell)| join(*name, cell.get())));
        some.sort_unstable_by_key(|entry| split(entry).0);
        some
    };
    Archive::write_named(place, header, &mut (0..16).map(sixteenth))
}
