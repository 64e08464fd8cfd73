//! Iterative deepening, and the choice at the root.

use super::Rivals;
use super::bounds::Bounds;
use super::position::{Listed, Position};
use super::searcher::{Frame, Searcher, TO_THE_END};
use crate::Error;
use crate::engine::Technique;
use crate::engine::worker::Halt;
use crate::game::company::Turn;

/// A payoff, and the places of the moves that lead to it.
type Line = (f64, Vec<u32>);

/// What a search has found so far.
pub(super) struct Finding {
    /// The best first. Where chance is to move there is one, without a move.
    pub(super) lines: Vec<Line>,
    pub(super) is_proved: bool,
    pub(super) depth: u32,
    pub(super) deepest: u32,
}

impl Searcher<'_> {
    /// Searches ever deeper, until the budget is spent or no estimate is left in the value.
    pub(super) fn deepen(
        &mut self,
        root: &mut dyn Position,
        report: &mut dyn FnMut(&Finding),
    ) -> Result<Finding, Error> {
        let mut finding = Finding { lines: Vec::new(), is_proved: false, depth: 0, deepest: 0 };
        let _: Result<(), Halt> = self.iterate(root, &mut finding, report);
        finding.deepest = self.lines.len().saturating_sub(1) as u32;
        self.meter.report();
        self.error.take().map_or(Ok(finding), Err)
    }

    fn iterate(
        &mut self,
        root: &mut dyn Position,
        finding: &mut Finding,
        report: &mut dyn FnMut(&Finding),
    ) -> Result<(), Halt> {
        let (goal, party) = (self.terms.goal, self.terms.party);
        let turn = root.turn().map_err(|error| self.fail(error))?;
        let mut moves =
            if turn == Turn::Chance { Vec::new() } else { self.root_moves(root, turn)? };
        if moves.len() == 1 && goal.may_hurry(self.terms.budget) {
            self.timer.hurry();
        }
        let first = moves.first().map(|first| first.place);
        finding.lines = vec![(self.glance(root, turn, self.seat)?, first.into_iter().collect())];

        let may_trust =
            self.terms.techniques.has(Technique::SeenRange) && self.range == Bounds::ANY;
        let mut depth = if goal.to_the_end { TO_THE_END } else { 1 };
        while finding.depth < goal.depth as u32 {
            let (guesses, mut lines) = (self.guesses, Vec::new());
            let searched = self.search_root(root, &mut moves, depth, &mut lines);
            // Of a depth that was cut short, the best move has at least matched the last one.
            if searched.is_ok() || lines.len() >= finding.lines.len() {
                finding.lines = lines;
            }
            searched?;
            let is_final = self.guesses == guesses;
            let was_trusting =
                std::mem::replace(&mut self.trusts_seen_range, may_trust && !is_final);
            if is_final && was_trusting {
                continue;
            }
            finding.deepest = self.lines.len().saturating_sub(1) as u32;
            finding.depth = if goal.to_the_end { finding.deepest } else { depth };
            finding.is_proved =
                is_final && (party.company.has_one_value || party.rivals == Rivals::MaxN);
            self.meter.report();
            report(finding);
            let difficulty = if moves.len() == 1 { 0.0 } else { 1.0 };
            let now = self.terms.budget.elapsed();
            if is_final || self.terms.thread == 0 && self.timer.has_thought_enough(now, difficulty)
            {
                break;
            }
            depth += 1;
        }
        Ok(())
    }

    fn root_moves(&mut self, root: &mut dyn Position, turn: Turn) -> Result<Vec<Listed>, Halt> {
        self.list(root, turn, 0)?;
        let mut moves = std::mem::take(&mut self.listed);
        if let Some(seed) = self.terms.goal.lots {
            fastrand::Rng::with_seed(seed).shuffle(&mut moves);
        }
        Ok(moves)
    }

    /// Fills in the best `lines`, and puts the `moves` in order for the next depth. Among equal
    /// moves the one in front stays there, since it was best at a lesser depth.
    fn search_root(
        &mut self,
        root: &mut dyn Position,
        moves: &mut [Listed],
        depth: u32,
        lines: &mut Vec<Line>,
    ) -> Result<(), Halt> {
        let (at, wanted) = (Frame::root(depth, self.range), self.terms.goal.lines);
        if moves.is_empty() {
            let payoff = self.payoff(root, at)?.lower;
            lines.push((payoff, Vec::new()));
            return Ok(());
        }
        // A helper begins with other moves, once it has the best one's value.
        let (others, thread) = (moves.len() - 1, self.terms.thread);
        moves[1..].rotate_right(if others > 1 { thread % others } else { 0 });
        for Listed { place, name, weight } in &mut *moves {
            let to_beat = lines.get(wanted - 1).map(|(payoff, _)| *payoff);
            let window = Bounds { lower: to_beat.unwrap_or(self.range.lower), ..self.range };
            if to_beat.is_some() && window.is_exact() {
                break;
            }
            self.experience.play(0, *name);
            let found = root.after(*place, |child| self.payoff(child, at.after_move(window)))?;
            *weight = found.upper;
            if to_beat.is_none_or(|to_beat| found.lower > to_beat) {
                self.adopt(0, *place);
                let line = (found.lower, self.lines[0].drain(..).rev().collect());
                lines.insert(lines.partition_point(|(other, _)| *other >= found.lower), line);
                lines.truncate(wanted);
            }
        }
        let rank = |mv: &Listed| lines.iter().position(|(_, line)| line[0] == mv.place);
        moves.sort_by(|one, other| other.weight.total_cmp(&one.weight));
        moves.sort_by_key(|mv| rank(mv).unwrap_or(usize::MAX));
        Ok(())
    }

    fn payoff(&mut self, position: &mut dyn Position, at: Frame) -> Result<Bounds, Halt> {
        match self.terms.party.rivals {
            Rivals::MaxN => Ok(Bounds::exactly(self.maxn(position, at)?[self.seat])),
            _ => self.search(position, at),
        }
    }
}
