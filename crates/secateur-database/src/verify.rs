//! Holds every entry against the four rules, in one pass.
//!
//! If each entry is the best that its moves get, all are true: a win's distance falls with every
//! ply of best play, so it cannot rest on itself, and no draw has a move that wins.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use secateur::internal::Scale;
use secateur::{Game, after_move, legal_moves};

use crate::archive::{Archive, split};
use crate::error::{Result, no_moves, unless_failed};
use crate::frontier::Frontier;
use crate::numbered::{ABSENT, Numbers, jobs, tally};
use crate::positions::{Describe, full_name};
use crate::work::{Work, count};
use crate::{DatabaseError, Tally};

fn flaw(reason: impl Into<String>) -> DatabaseError {
    DatabaseError::Flaw { reason: reason.into() }
}

fn differs(place: &str, scale: Scale, entry: i32, truth: i32) -> DatabaseError {
    let words = |worth| match (scale.score(worth), scale.plies(worth)) {
        _ if worth == ABSENT && scale != Scale::WIDE => "no position".to_owned(),
        (score, Some(plies)) if score.plies().is_none() => format!("a {score} in {plies} plies"),
        (score, _) => format!("a {score}"),
    };
    flaw(format!("{place} is entered as {}, but the rules make it {}", words(entry), words(truth)))
}

/// Where the count of plies has stopped, a win could rest on itself.
fn check_distances(mut worths: impl Iterator<Item = i32>, scale: Scale) -> Result {
    let is_endless = worths.any(|worth| scale.is_too_far(worth));
    if is_endless { Err(flaw("a win is entered without its distance")) } else { Ok(()) }
}

fn check_tally(stated: Tally, found: Tally) -> Result {
    if stated == found {
        Ok(())
    } else {
        Err(flaw("the counts in the header are not those of the entries"))
    }
}

pub(crate) fn numbered(
    work: &mut Work<'_>,
    archive: &Archive,
    set: &dyn Numbers,
    scale: Scale,
) -> Result {
    let (cells, mut next) = (archive.cells(), 0);
    let worth = |cell: &[u8; 2]| i32::from(i16::from_le_bytes(*cell));
    while next < cells.len() {
        work.report("verifying", next, cells.len())?;
        let jobs = jobs(next, cells.len(), work.batch());
        let flaws = work.each(jobs.len(), |job| set.find_flaw(jobs[job].clone(), cells))?;
        if let Some((number, truth)) = flaws.into_iter().flatten().next() {
            return Err(differs(&format!("number {number}"), scale, worth(&cells[number]), truth));
        }
        next = jobs.last().map_or(cells.len(), |job| job.end);
    }
    if set.has_cycles() {
        check_distances(cells.iter().map(worth).filter(|worth| *worth != ABSENT), scale)?;
    }
    let mut rest = cells;
    for part in &archive.header().parts {
        let own;
        (own, rest) = rest.split_at(part.entries as usize);
        check_tally(part.tally, tally(own.iter().map(worth), scale))?;
    }
    Ok(())
}

pub(crate) fn reachable<G: Game + Send + Sync>(
    work: &mut Work<'_>,
    archive: &Archive,
    start: &G,
    describe: &Describe<G>,
) -> Result {
    let met: Vec<_> =
        (0..archive.entries().len().div_ceil(64)).map(|_| AtomicU64::new(0)).collect();
    let (mut frontier, mut done) = (Frontier::of(start), 0);
    loop {
        work.report("verifying", done, archive.entries().len())?;
        let jobs = frontier.take(work.batch());
        if jobs.is_empty() {
            return reached_all(archive, done);
        }
        let checked = work.each(jobs.len(), |job| check(&jobs[job], describe, archive, &met));
        unless_failed(start, checked)?.into_iter().flatten().for_each(|game| frontier.push(game));
        done += jobs.iter().map(Vec::len).sum::<usize>();
    }
}

/// Checks some positions, and gives those after them that had not been `met`.
fn check<G: Game>(
    games: &[G],
    describe: &Describe<G>,
    archive: &Archive,
    met: &[AtomicU64],
) -> Result<Vec<G>> {
    let (mut names, mut families, mut new) = (Vec::new(), Vec::new(), Vec::new());
    for game in games {
        let children: Vec<_> =
            legal_moves(game).into_iter().map(|mv| after_move(game, mv)).collect();
        for each in [game].into_iter().chain(&children) {
            names.push(full_name(describe, each, Scale::WIDE.end(each)?));
        }
        families.push(children);
    }
    let mut places = archive.find_all(&names).into_iter();
    // The next entry, and whether it is met for the first time.
    let mut next_entry = || {
        let at = places
            .next()
            .flatten()
            .ok_or_else(|| flaw("a position that can be reached has no entry"))?;
        let (word, bit) = (&met[at / 64], 1 << (at % 64));
        let is_new = word.load(Relaxed) & bit == 0 && word.fetch_or(bit, Relaxed) & bit == 0;
        Ok::<_, DatabaseError>((split(&archive.entries()[at]), is_new))
    };
    for (game, children) in games.iter().zip(families) {
        let (((name, entry), _), mut best) = (next_entry()?, Scale::WIDE.end(game)?);
        for child in children {
            let ((_, worth), is_new) = next_entry()?;
            let worth =
                if child.to_move() == game.to_move() { worth } else { worth.wrapping_neg() };
            best = best.max(Some(Scale::WIDE.earlier(worth)));
            new.extend(is_new.then_some(child));
        }
        let truth = best.ok_or_else(no_moves)?;
        if entry != truth {
            return Err(differs(&format!("position {name:016x}"), Scale::WIDE, entry, truth));
        }
    }
    Ok(new)
}

fn reached_all(archive: &Archive, reached: usize) -> Result {
    let worths = || archive.entries().iter().map(|entry| split(entry).1);
    let stray = archive.entries().len() - reached;
    if stray > 0 {
        return Err(flaw(format!(
            "{} entries are of no position that can be reached",
            count(stray as u64)
        )));
    }
    check_distances(worths(), Scale::WIDE)?;
    let mut found = Tally::default();
    worths().map(|worth| Scale::WIDE.score(worth)).for_each(|score| found.add(score, score, 1));
    check_tally(archive.header().tally(), found)
}
