//! A sketch as it stands part of the way through the search. The nodes keep their places from step
//! to step, so that a slide can be built up.

use std::collections::{HashMap, HashSet};
use std::iter;

use super::figure::text_width;
use super::sketch::{Shape, Sketch};
use crate::explain::sentence;
use crate::text::{grouped, shorten};
use crate::{Error, Node, Step};

const LONGEST_SENTENCE: usize = 300;

pub struct Moment {
    pub count: usize,
    pub total: usize,
    /// The figure at which the search stands.
    pub current: Option<usize>,
    pub says: String,
    /// Of any step, to leave room for.
    pub longest: String,
    /// The figures that the tie of a deep cutoff passes at some step.
    pub lanes: HashSet<usize>,
}

impl<'a> Sketch<'a> {
    /// Takes a solved sketch back to where it stood after `count` steps.
    pub fn rewind(&mut self, count: usize) -> Result<(), Error> {
        let steps: Vec<Step<'a>> = self.explanation.all_steps()?.collect();
        if count > steps.len() {
            let total = grouped(steps.len() as u64);
            return Err(Error::refused(format!(
                "there is no step {count}: the search takes {total}"
            )));
        }
        let drawn = iter::zip(&self.figures, 0..).filter(|(figure, _)| figure.shape != Shape::Gap);
        let places: HashMap<Node<'a>, usize> =
            drawn.map(|(figure, place)| (figure.node, place)).collect();
        let mut moment = Moment {
            count,
            total: steps.len(),
            current: None,
            says: "The search is about to start.".to_owned(),
            longest: String::new(),
            lanes: HashSet::new(),
        };

        for figure in &mut self.figures {
            (figure.cutoff, figure.window, figure.is_pruned) = (None, None, false);
            figure.is_best &= count == steps.len();
            if figure.is_inner() {
                figure.value.clear();
            }
        }
        // The steps after `count` are played too, on copies, to find the room that they need.
        let (mut shown, mut windows) = (self.figures.clone(), HashMap::new());
        for &step in &steps {
            let says = shorten(
                &sentence(step, windows.insert(step.node(), step.window()).flatten()),
                LONGEST_SENTENCE,
            );
            if let Some(&place) = places.get(&step.node()) {
                self.play(step, place);
                moment.lanes.extend(self.tie(place).unwrap_or_default());
                let figure = &mut self.figures[place];
                figure.room = figure.room.max(text_width(figure));
            }
            if step.number == count {
                shown.clone_from(&self.figures);
                let mut line = iter::successors(Some(step.node()), |node| node.parent());
                moment.current = line.find_map(|node| places.get(&node).copied());
                moment.says.clone_from(&says);
            }
            if says.len() > moment.longest.len() {
                moment.longest = says;
            }
        }
        for (place, mut figure) in shown.into_iter().enumerate() {
            figure.room = self.figures[place].room;
            figure.is_pruned |= figure.parent.is_some_and(|parent| self.figures[parent].is_pruned);
            self.figures[place] = figure;
        }
        self.moment = Some(moment);
        Ok(())
    }

    fn play(&mut self, step: Step<'a>, place: usize) {
        let figure = &mut self.figures[place];
        figure.is_pruned = false;
        if figure.is_inner() {
            (figure.value, figure.window) = (step.beside(), step.window());
            let is_anew = step.value().is_none() && step.child().is_none();
            figure.cutoff = step.cutoff().or(figure.cutoff.filter(|_| !is_anew));
        }
        if let Some(cutoff) = step.cutoff() {
            let skipped: HashSet<Node<'a>> = cutoff.skipped().collect();
            for figure in self.figures.iter_mut().filter(|figure| skipped.contains(&figure.node)) {
                figure.is_pruned = true;
            }
        }
    }
}
