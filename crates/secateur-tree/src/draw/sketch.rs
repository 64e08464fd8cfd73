//! What a picture shows.

use std::collections::{HashMap, HashSet};

use secateur::textbook::Window;

use crate::explain::Spot;
use crate::text::{grouped, leaves, player, shorten};
use crate::{Algorithm, Cutoff, Explanation, NodeId, Number};

/// How much a picture has room for.
#[derive(Clone, Copy)]
pub struct Room {
    /// In leaves. A folded node takes as much as three.
    width: usize,
    /// The children shown of a node that has too many.
    fan: usize,
}

impl Room {
    /// Any tree that fits in this is drawn in full.
    pub const PAGE: Self = Self { width: 128, fan: 10 };
    /// For a picture that pans and zooms.
    #[cfg(feature = "page")]
    pub const CANVAS: Self = Self { width: 4_096, fan: 10 };
    pub const SLIDE: Self = Self { width: 30, fan: 7 };
}

const DEPTH: usize = 24;
const LONGEST_NAME: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Max,
    Min,
    Leaf,
    /// Stands for several siblings.
    Gap,
}

pub struct Figure<'a> {
    pub spot: Spot<'a>,
    pub shape: Shape,
    pub name: String,
    /// `3` for a leaf, `= 3` or `≤ 2` for a searched node, and how many for a gap.
    pub value: String,
    /// Alpha and beta as the search left the node.
    pub window: Option<Window<Number>>,
    /// The cutoff here, and its number among all.
    pub cutoff: Option<(usize, Cutoff)>,
    /// What lies beneath and is not shown.
    pub folded: Option<String>,
    pub is_pruned: bool,
    pub is_best: bool,
    /// The path of child indices, such as `1/0`.
    pub path: String,
    pub depth: usize,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
}

pub struct Sketch<'a> {
    /// `None` in a question, which gives nothing away.
    pub answers: Option<&'a Explanation>,
    /// Level by level, and from left to right.
    pub figures: Vec<Figure<'a>>,
    pub is_folded: bool,
    explanation: &'a Explanation,
    best_line: HashSet<NodeId>,
}

impl<'a> Sketch<'a> {
    /// The search, with a tree that is too large for a page folded into `room`.
    pub fn solved(explanation: &'a Explanation, room: Room) -> Self {
        let mut sketch = Self::new(explanation, Some(explanation), Room::PAGE);
        if sketch.is_folded {
            sketch = Self::new(explanation, Some(explanation), room);
        }
        sketch.annotate();
        sketch
    }

    pub fn unsolved(explanation: &'a Explanation) -> Self {
        Self::new(explanation, None, Room::PAGE)
    }

    /// Unfolds whole levels while they fit, and then only the best line.
    fn new(explanation: &'a Explanation, answers: Option<&'a Explanation>, room: Room) -> Self {
        let best_line =
            answers.map(Explanation::best_line).unwrap_or_default().into_iter().collect();
        let mut sketch =
            Self { answers, figures: Vec::new(), is_folded: false, explanation, best_line };
        let top = sketch.figure(Spot::of(explanation, NodeId::ROOT), String::new());
        sketch.figures.push(Figure { is_best: answers.is_some(), ..top });

        let mut level = 0..1;
        for _ in 0..DEPTH {
            let in_full = !sketch.is_folded && sketch.fits(level.clone(), room.width);
            sketch.is_folded |= !in_full;
            for parent in level.clone() {
                if in_full || parent == 0 || sketch.figures[parent].is_best {
                    sketch.unfold(parent, if in_full { usize::MAX } else { room.fan });
                }
            }
            level = level.end..sketch.figures.len();
        }
        sketch.note_folds();
        sketch
    }

    /// Whether there is room for the children of `level`.
    fn fits(&self, level: std::ops::Range<usize>, width: usize) -> bool {
        let mut taken =
            self.figures[..level.start].iter().filter(|figure| figure.children.is_empty()).count();
        for figure in &self.figures[level] {
            let children = figure.unfoldable();
            let drawn = children.iter().filter(|child| !self.is_lumped(**child)).take(width + 1);
            taken +=
                drawn.map(|child| if child.leaf().is_some() { 1 } else { 3 }).sum::<usize>().max(1);
            taken += usize::from(children.iter().any(|child| self.is_lumped(*child)));
        }
        taken <= width
    }

    /// Nothing is known about a game's pruned moves, so they are drawn as one.
    fn is_lumped(&self, spot: Spot<'_>) -> bool {
        self.explanation.tree().is_none() && !spot.is_visited()
    }

    fn unfold(&mut self, parent: usize, fan: usize) {
        let children = self.figures[parent].unfoldable();
        let is_shown = |index: usize| {
            let is_best = children[index].id.is_some_and(|id| self.best_line.contains(&id));
            is_best || (index < fan && !self.is_lumped(children[index]))
        };
        let mut figures = Vec::new();
        let mut index = 0;
        while index < children.len() {
            let hidden = (index..children.len()).take_while(|&next| !is_shown(next)).count();
            let path = format!("{}/{index}", self.figures[parent].path);
            let figure = self.figure(children[index], path);
            figures.push(if hidden > 1 {
                self.gap(figure, &children[index..index + hidden])
            } else {
                figure
            });
            index += hidden.max(1);
        }
        let depth = self.figures[parent].depth + 1;
        self.figures[parent].children = (self.figures.len()..).take(figures.len()).collect();
        self.figures.extend(figures.into_iter().map(|figure| Figure {
            depth,
            parent: Some(parent),
            ..figure
        }));
    }

    fn figure(&self, spot: Spot<'a>, path: String) -> Figure<'a> {
        let claim = self.answers.zip(spot.id).and_then(|(answers, id)| answers.value_of(id));
        let (shape, value) = match spot.leaf() {
            Some(value) => (Shape::Leaf, value.to_string()),
            None if spot.is_max => {
                (Shape::Max, claim.map(crate::Claim::in_symbols).unwrap_or_default())
            }
            None => (Shape::Min, claim.map(crate::Claim::in_symbols).unwrap_or_default()),
        };
        let name = spot.id.map_or_else(|| spot.name(), |id| self.explanation.move_name(id));
        Figure {
            spot,
            shape,
            name: shorten(&name, LONGEST_NAME),
            value,
            window: None,
            cutoff: None,
            folded: None,
            is_pruned: self.answers.is_some() && !spot.is_visited(),
            is_best: spot.id.is_some_and(|id| self.best_line.contains(&id)),
            path,
            depth: 0,
            parent: None,
            children: Vec::new(),
        }
    }

    /// The figure for `hidden` siblings, made from that of the first.
    fn gap(&self, first: Figure<'a>, hidden: &[Spot<'_>]) -> Figure<'a> {
        let is_pruned = self.answers.is_some() && !hidden.iter().any(|spot| spot.is_visited());
        let value = format!("{} more", grouped(hidden.len() as u64));
        Figure { shape: Shape::Gap, name: String::new(), value, is_pruned, ..first }
    }

    fn note_folds(&mut self) {
        for figure in &mut self.figures {
            if figure.children.is_empty() && !figure.unfoldable().is_empty() {
                let read = || format!("{} read", leaves(figure.spot.leaves_read() as u64));
                figure.folded =
                    Some(figure.spot.leaves().map_or_else(read, |count| leaves(count as u64)));
                self.is_folded = true;
            }
        }
    }

    fn annotate(&mut self) {
        let explanation = self.explanation;
        let inner = self.figures.iter().enumerate().filter(|(_, figure)| figure.is_inner());
        let places: HashMap<NodeId, usize> =
            inner.filter_map(|(place, figure)| Some((figure.spot.id?, place))).collect();
        for (number, cutoff) in (1..).zip(explanation.cutoffs()) {
            // A later pass may have come back for what this one skipped.
            let stands =
                || explanation.skipped(cutoff).all(|child| explanation.value_of(child).is_none());
            if let Some(&place) = places.get(&cutoff.node) {
                self.figures[place].cutoff = stands().then_some((number, *cutoff));
            }
        }
        // Where a node is searched more than once, no single window belongs to it.
        if matches!(explanation.rules.algorithm, Algorithm::AlphaBeta | Algorithm::Shallow) {
            for step in explanation.steps().unwrap_or_default() {
                if let Some(&place) = places.get(&step.node) {
                    self.figures[place].window = step.window;
                }
            }
        }
    }

    /// For a deep cutoff at a figure, the figures from there up to the ancestor that causes it.
    pub fn tie(&self, from: usize) -> Option<Vec<usize>> {
        let (_, cutoff) = self.figures[from].cutoff.filter(|(_, cutoff)| cutoff.deep)?;
        let mut tie = vec![from];
        while self.figures[tie[tie.len() - 1]].spot.id != cutoff.ancestor {
            tie.push(self.figures[tie[tie.len() - 1]].parent?);
        }
        Some(tie)
    }

    /// Whether the edge to a figure is where a cutoff cuts.
    pub fn is_cut_off(&self, figure: &Figure<'_>) -> bool {
        figure.is_pruned && figure.parent.is_some_and(|parent| !self.figures[parent].is_pruned)
    }

    pub fn title(&self) -> String {
        let Some(answers) = self.answers else {
            return format!("{} moves first", player(self.figures[0].spot.is_max));
        };
        let best = answers
            .best_move()
            .map(|node| format!(", best move {}", shorten(&answers.move_name(node), LONGEST_NAME)));
        format!(
            "Value {}{}; leaves read: {}",
            answers.value(),
            best.unwrap_or_default(),
            answers.leaves_in_words()
        )
    }

    pub fn fold_note(&self) -> Option<&'static str> {
        self.is_folded.then_some("The tree is too large to draw in full, so it is folded.")
    }
}

impl<'a> Figure<'a> {
    pub fn is_inner(&self) -> bool {
        matches!(self.shape, Shape::Max | Shape::Min)
    }

    fn unfoldable(&self) -> Vec<Spot<'a>> {
        if self.is_inner() { self.spot.children() } else { Vec::new() }
    }

    pub fn window_words(&self) -> Option<String> {
        self.window.map(|Window { alpha, beta }| format!("α={alpha} β={beta}"))
    }

    /// `α cutoff 1`, or `deep β cutoff 2`.
    pub fn cutoff_words(&self) -> Option<String> {
        let (number, cutoff) = self.cutoff?;
        Some(format!(
            "{}{} cutoff {number}",
            if cutoff.deep { "deep " } else { "" },
            cutoff.letter()
        ))
    }
}
