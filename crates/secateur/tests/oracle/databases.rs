//! Databases of a random game, of every kind, for the searches to consult.

use std::cmp::Ordering;
use std::path::Path;

use fastrand::Rng;
use secateur::solver::Solver;
use secateur::{Game, Numbered, Numbering, Properties, Score};
use secateur_database::{Book, Builder, Database, Positions};

use crate::game::{Maze, score_of};
use crate::rules::{Position, State};
use crate::visit::Visit;

/// The rooms of the last wings, the last first, each with every lead that it can have.
pub struct Wings {
    start: Maze,
    first: usize,
    most_lead: i32,
}

impl Maze {
    fn leaves_out_lead(&self) -> bool {
        let properties = self.properties();
        properties == properties.never_repeats().margins_up_to(60)
    }

    /// Two bytes have room for distances or for margins that were declared.
    fn can_be_numbered(&self) -> bool {
        let properties: Properties = self.properties();
        !self.world.rules.has_margins || properties == properties.margins_up_to(60)
    }
}

impl Numbered for Maze {
    type Numbering = Wings;

    fn numbering(&self, first_wing: &str) -> Result<Wings, String> {
        let rules = &self.world.rules;
        let most_lead = if self.leaves_out_lead() { 0 } else { rules.most_lead(rules.size() - 1) };
        let first = first_wing.parse::<usize>().unwrap() * rules.wing;
        Ok(Wings { start: self.clone(), first, most_lead })
    }

    fn lead(&self) -> i32 {
        if self.leaves_out_lead() { self.state.position.lead } else { 0 }
    }
}

impl Wings {
    fn size(&self) -> usize {
        self.start.world.rules.size()
    }

    fn leads(&self) -> u64 {
        2 * self.most_lead as u64 + 1
    }
}

impl Numbering<Maze> for Wings {
    fn count(&self) -> u64 {
        (self.size() - self.first) as u64 * self.leads()
    }

    fn number(&self, game: &Maze) -> Option<u64> {
        let Position { room, lead, .. } = game.state.position;
        let lead = (lead - game.lead() + self.most_lead) as u64;
        (room >= self.first).then(|| (self.size() - 1 - room) as u64 * self.leads() + lead)
    }

    fn position(&self, number: u64) -> Option<Maze> {
        let room = self.size() - 1 - (number / self.leads()) as usize;
        let lead = (number % self.leads()) as i32 - self.most_lead;
        let position = Position { room, lead, ..Position::default() };
        let is_possible = lead.abs() <= self.start.world.rules.most_lead(room);
        is_possible.then(|| self.start.at(State { position, quiet_plies: 0 }))
    }

    fn parts(&self) -> Vec<(String, u64)> {
        let wing = self.start.world.rules.wing;
        let rooms = |first: usize| wing.min(self.size() - first) as u64;
        let part = |first: usize| ((first / wing).to_string(), rooms(first) * self.leads());
        (self.first..self.size()).step_by(wing).rev().map(part).collect()
    }
}

/// Builds a database, holds it against the truth, and gives it with its kind.
pub fn random(start: &Maze, path: &Path, rng: &mut Rng) -> (Database<Maze>, usize) {
    let (rules, kind) = (&start.world.rules, rng.usize(..4));
    let from = if rng.bool() { start.clone() } else { Visit::random(start, rng).game };
    let (positions, kind) = match kind {
        0 if start.can_be_numbered() => {
            let first_wing = rng.usize(..rules.size().div_ceil(rules.wing));
            (Positions::numbered(start, &first_wing.to_string()).unwrap(), kind)
        }
        1 if start.key().is_some() => return (book(start, path, rng), kind),
        2 => (Positions::reachable_by_board(&from).unwrap(), kind),
        _ => (Positions::reachable(&from), 3),
    };
    let mut builder = Builder::new().memory_mib(64).threads(rng.usize(1..=2));
    let database = builder.build(&positions, path).unwrap();
    builder.verify(&database).unwrap();

    let (is_whole, truth) = (kind > 0 && from == *start, start.world.atlas.analyse(&[]));
    let scores: Vec<_> = truth.all().map(|(state, worth)| (state, score_of(worth))).collect();
    // A numbered set knows nothing of the rules' patience.
    for &(state, score) in scores.iter().filter(|_| kind > 0 || rules.patience.is_none()) {
        let found = database.score(&start.at(state));
        assert!(found == Some(score) || found.is_none() && !is_whole, "{state:?}: {found:?}");
    }
    if is_whole && kind == 3 {
        let count = |sign| scores.iter().filter(|(_, each)| each.cmp(&Score::DRAW) == sign).count();
        let counts = [Ordering::Greater, Ordering::Equal, Ordering::Less].map(count);
        let wins = scores.iter().filter(|(_, score)| *score > Score::DRAW);
        let tally = database.tally();
        assert_eq!([tally.won(), tally.drawn(), tally.lost()], counts.map(|count| count as u64));
        assert_eq!(tally.longest_win(), wins.filter_map(|(_, score)| score.plies()).max());
    }
    (database, kind)
}

/// What a solver has proved after several pasts, or has been stopped in.
fn book(start: &Maze, path: &Path, rng: &mut Rng) -> Database<Maze> {
    let by_board = Positions::reachable_by_board(start).unwrap();
    let positions = if rng.bool() { by_board } else { Positions::reachable(start) };
    let (mut book, solver) = (Book::new(&positions).unwrap(), Solver::new().hash_mib(1));
    let mut solver = if rng.bool() { solver.board().learning_at_once() } else { solver };
    for _ in 0..6 {
        let visit = Visit::random(start, rng);
        visit.solve(&mut solver, 100_000, rng);
        book.add(&solver, &visit.game).unwrap();
    }
    book.save(path).unwrap()
}
