//! Plays the random games, walks an inspector along them, and shortens what it finds.

use std::collections::{HashSet, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;

use super::Checker;
use super::mistake::{Flaw, Kind, Mistake};
use crate::chance::Trial;
use crate::internal::panic_message;
use crate::repetition::Identity;
use crate::{Game, Record, Stop, after_move, legal_moves};

/// How many shorter move lists are tried for one mistake, in each of two ways.
const SHORTENING_TRIES: usize = 1_000;
/// The most moves that a message spells out.
const MOVES_SHOWN: usize = 200;

type Namer<G> = fn(&G, &<G as Game>::Move) -> String;

/// One step of the check.
pub(super) trait Inspector<G: Game> {
    /// Inspects the positions along `line`, and keeps in `ply` which one it is looking at.
    fn inspect(
        &mut self,
        subject: &Subject<'_, G>,
        line: &[G::Move],
        ply: &mut usize,
    ) -> Result<(), Flaw>;
}

/// The game under test.
pub(super) struct Subject<'a, G: Game> {
    pub(super) start: &'a G,
    pub(super) name: Namer<G>,
}

impl<G: Game> Subject<'_, G> {
    /// The start, and the position after each move of `line`, each played only when asked for.
    pub(super) fn positions<'a>(
        &self,
        line: &'a [G::Move],
    ) -> impl Iterator<Item = G> + use<'a, G> {
        let mut position = self.start.clone();
        std::iter::once(None).chain(line.iter().map(Some)).map(move |mv| {
            if let Some(mv) = mv {
                position.play(mv.clone());
            }
            position.clone()
        })
    }

    /// Says where `line` leads: "at the start", or "after 4 4 5".
    pub(super) fn place(&self, line: &[G::Move]) -> String {
        if line.is_empty() {
            return "at the start".to_owned();
        }
        let shown = &line[..line.len().min(MOVES_SHOWN)];
        let spell = || {
            shown.iter().zip(self.positions(shown)).map(|(mv, at)| (self.name)(&at, mv)).collect()
        };
        let names: Vec<String> =
            guarded(spell).unwrap_or_else(|_| shown.iter().map(|mv| format!("{mv:?}")).collect());
        match line.len() - shown.len() {
            0 => format!("after {}", names.join(" ")),
            more => format!("after {} and {more} more moves", names.join(" ")),
        }
    }

    /// Lines of up to `limit` moves, breadth first, and only one to each key.
    fn shortest_lines(&self, limit: usize) -> impl Iterator<Item = Vec<G::Move>> {
        let mut queue = VecDeque::from([Vec::new()]);
        let mut seen = HashSet::new();
        let next = move || loop {
            let line = queue.pop_front()?;
            let look = || {
                self.positions(&line).last().map(|game| (Identity::of(&game), legal_moves(&game)))
            };
            let Ok(Some((position, moves))) = guarded(look) else { return Some(line) };
            if position.is_none_or(|position| seen.insert(position)) {
                if line.len() < limit {
                    queue.extend(moves.into_iter().map(|mv| [&line[..], &[mv]].concat()));
                }
                return Some(line);
            }
        };
        std::iter::from_fn(next).take(SHORTENING_TRIES)
    }

    fn is_legal(&self, line: &[G::Move]) -> bool {
        let all_legal =
            || line.iter().zip(self.positions(line)).all(|(mv, at)| legal_moves(&at).contains(mv));
        guarded(all_legal).unwrap_or(false)
    }
}

pub(super) struct Hunt<'a, G: Game> {
    pub(super) subject: Subject<'a, G>,
    games: Vec<Vec<G::Move>>,
    stop: Stop,
}

/// A flaw, at the end of `line`.
struct Found<M> {
    flaw: Flaw,
    line: Vec<M>,
}

impl<'a, G: Game> Hunt<'a, G> {
    /// A hunt that looks at the start alone, until it has [played](Self::play).
    pub(super) fn new(start: &'a G, name: Namer<G>, checker: &Checker) -> Self {
        let (games, stop) = (vec![Vec::new()], checker.stop.clone());
        Self { subject: Subject { start, name }, games, stop }
    }

    pub(super) fn play(&mut self, checker: &Checker) {
        let (start, stop, mut rng) = (self.subject.start, &self.stop, Rng::with_seed(checker.seed));
        let (mut games, mut positions, mut panicked) = (Vec::new(), 0, false);
        let is_over = || stop.is_stopped() || start.failure().is_some();
        while games.is_empty() || positions < checker.positions && !panicked && !is_over() {
            let (mut line, stubborn) = (Vec::new(), games.len() % 4 == 3 && start.is_duel());
            // The rules' inspector meets the same panic at the end of `line`, and reports it.
            panicked =
                guarded(|| play_out(start, stubborn, checker.longest_game, &mut rng, &mut line))
                    .is_err();
            positions += line.len() + 1;
            games.push(line);
        }
        self.games = games;
    }

    pub(super) fn games(&self) -> &[Vec<G::Move>] {
        &self.games
    }

    pub(super) fn run(&self, inspector: &mut dyn Inspector<G>) -> Result<(), Mistake<G::Move>> {
        let mut found: Option<Found<G::Move>> = None;
        for game in self.games.iter().take_while(|_| !self.stop.is_stopped()) {
            // Once a mistake is known, only an earlier one is of interest.
            let limit = found.as_ref().map_or(Some(game.len()), Found::earlier);
            let Some(limit) = limit else { break };
            found = self.inspect(inspector, &game[..limit.min(game.len())]).or(found);
        }
        let Some(found) = found else { return Ok(()) };
        let Found { flaw, line } = self.shorten(inspector, found);
        Err(Mistake { flaw, place: self.subject.place(&line), moves: line })
    }

    /// Chance in `play` shows as mistakes of many other kinds, or as none, so it has its own trial.
    pub(super) fn find_chance(&self, checker: &Checker) -> Option<Mistake<G::Move>> {
        let (mut start, go_on) = (self.subject.start.clone(), || !self.stop.is_stopped());
        let mut trial = Trial::new(checker.positions * 4, u32::MAX, &go_on);
        trial.copies = true;
        let moves =
            guarded(|| trial.find(&mut start).filter(|_| trial.recurs(&mut start))).ok()??;
        let flaw = Flaw::new(
            Kind::Chance,
            "these moves do not always lead to the same position: `play` has chance in it, which \
             cannot be searched unless each roll is a move of chance",
        );
        start.failure().is_none().then(|| Mistake {
            flaw,
            place: self.subject.place(&moves),
            moves,
        })
    }

    fn inspect(
        &self,
        inspector: &mut dyn Inspector<G>,
        line: &[G::Move],
    ) -> Option<Found<G::Move>> {
        let mut ply = 0;
        let result = guarded(|| inspector.inspect(&self.subject, line, &mut ply)).flatten();
        // A game that has failed answers anything, so the failure is the real mistake.
        let flaw = self.subject.start.failure().map(Flaw::failure).or(result.err())?;
        Some(Found { flaw, line: line[..ply].to_vec() })
    }

    /// Looks for a shorter line with the same kind of mistake: among the shortest of all, which
    /// settles it for a small game, and then by leaving out runs of moves.
    fn shorten(
        &self,
        inspector: &mut dyn Inspector<G>,
        mut found: Found<G::Move>,
    ) -> Found<G::Move> {
        let Some(limit) = found.earlier() else { return found };
        let kind = found.flaw.kind;
        let mut shows = |line: &[G::Move]| {
            self.inspect(inspector, line).filter(|other| other.flaw.kind == kind)
        };
        if let Some(shortest) = self.subject.shortest_lines(limit).find_map(|line| shows(&line)) {
            return shortest;
        }
        let mut tries = 0..SHORTENING_TRIES;
        loop {
            let shorter = without_a_run(&found.line)
                .filter(|line| self.subject.is_legal(line))
                .zip(&mut tries)
                .find_map(|(line, _)| shows(&line));
            match shorter {
                Some(shorter) => found = shorter,
                None => return found,
            }
        }
    }
}

impl<M> Found<M> {
    /// The longest line that would be an improvement, if looking for one makes sense.
    fn earlier(&self) -> Option<usize> {
        let hopeless = matches!(self.flaw.kind, Kind::Endless | Kind::Failure);
        self.line.len().checked_sub(1).filter(|_| !hopeless)
    }
}

/// `line` without each run of moves in turn, long runs first.
fn without_a_run<M: Clone>(line: &[M]) -> impl Iterator<Item = Vec<M>> {
    let runs = [16, 8, 4, 3, 2, 1].into_iter().filter(|&run| run <= line.len());
    runs.flat_map(move |run| {
        (0..=line.len() - run).map(move |at| [&line[..at], &line[at + run..]].concat())
    })
}

/// Plays at random to the end, or one ply past `longest`. A stubborn game avoids ending, and so
/// reaches full boards and cycles.
fn play_out<G: Game>(
    start: &G,
    stubborn: bool,
    longest: usize,
    rng: &mut Rng,
    line: &mut Vec<G::Move>,
) {
    let mut record = Record::new(start.clone());
    while line.len() <= longest
        && record.outcome().is_none()
        && record.position().failure().is_none()
    {
        let mut moves = legal_moves(record.position());
        if !moves.is_empty() && record.position().chance_to_move() {
            moves.retain(|mv| record.position().chance_weight(mv) > 0.0);
        }
        rng.shuffle(&mut moves);
        let goes_on = |mv: &&G::Move| {
            !stubborn || after_move(record.position(), (*mv).clone()).outcome().is_none()
        };
        let Some(mv) = moves.iter().find(goes_on).or(moves.first()) else { return };
        record.play(mv.clone());
        line.push(mv.clone());
    }
}

/// Turns a panic into a flaw. Positions that it leaves half changed are never used again.
pub(super) fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, Flaw> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        Flaw::new(
            Kind::Panic,
            format!("the game panicked here or just ahead: {}", panic_message(&*panic)),
        )
    })
}
