//! What a picture shows.

use std::collections::{HashMap, HashSet};
use std::iter;

use secateur::textbook::Window;

use super::moment::Moment;
use crate::text::{grouped, leaves, shorten};
use crate::{Algorithm, Cutoff, Explanation, Node, Number, Role};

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
    pub const CANVAS: Self = Self { width: 4_096, fan: 10 };
    pub const SLIDE: Self = Self { width: 30, fan: 7 };
}

const DEPTH: usize = 24;
pub const LONGEST_NAME: usize = 24;
const LONGEST_VALUE: usize = 120;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Max,
    Min,
    Leaf,
    /// Stands for several siblings.
    Gap,
    Chance,
    /// One of the players of max^n.
    Player,
}

#[derive(Clone)]
pub struct Figure<'a> {
    pub node: Node<'a>,
    pub shape: Shape,
    pub name: String,
    /// `3` for a leaf, `= 3` or `≤ 2` for a searched node, and how many for a gap.
    pub value: String,
    /// The least width to leave for the text beside it.
    pub room: f64,
    /// Alpha and beta as the search left the node.
    pub window: Option<Window<Number>>,
    pub cutoff: Option<Cutoff<'a>>,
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
    /// Where the search stands, if it is shown unfinished.
    pub moment: Option<Moment>,
    /// The name of a variant on a sheet. A question with one has blanks to fill in.
    pub variant: Option<String>,
    pub explanation: &'a Explanation,
    best_line: HashSet<Node<'a>>,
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

    /// The same, for a picture that pans and zooms.
    pub fn unsolved_on_canvas(explanation: &'a Explanation) -> Self {
        Self::new(explanation, None, Room::CANVAS)
    }

    /// Unfolds whole levels while they fit, and then only the best line.
    fn new(explanation: &'a Explanation, answers: Option<&'a Explanation>, room: Room) -> Self {
        let best_line =
            answers.map(Explanation::best_line).unwrap_or_default().into_iter().collect();
        let mut sketch = Self {
            answers,
            figures: Vec::new(),
            is_folded: false,
            moment: None,
            variant: None,
            explanation,
            best_line,
        };
        let top = sketch.figure(explanation.root(), String::new());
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
            let drawn = figure.unfoldable().filter(|&child| !self.is_lumped(child)).take(width + 1);
            taken +=
                drawn.map(|child| if child.leaf().is_some() { 1 } else { 3 }).sum::<usize>().max(1);
            taken += usize::from(figure.unfoldable().any(|child| self.is_lumped(child)));
        }
        taken <= width
    }

    /// Nothing is known about a game's pruned moves, so they are drawn as one.
    fn is_lumped(&self, node: Node<'_>) -> bool {
        self.explanation.tree().is_none() && !node.is_visited()
    }

    /// Shows the first `fan` children and the best, and a gap for each run of others.
    fn unfold(&mut self, parent: usize, fan: usize) {
        let is_hidden = |&(index, child): &(usize, Node<'a>)| {
            (index >= fan || self.is_lumped(child)) && !self.best_line.contains(&child)
        };
        let mut figures = Vec::new();
        let mut children = self.figures[parent].unfoldable().enumerate().peekable();
        while let Some(first @ (index, child)) = children.next() {
            let figure = self.figure(child, format!("{}/{index}", self.figures[parent].path));
            let (mut count, mut is_pruned) = (1, figure.is_pruned);
            while let Some((_, next)) =
                children.next_if(|next| is_hidden(&first) && is_hidden(next))
            {
                (count, is_pruned) = (count + 1, is_pruned && !next.is_visited());
            }
            figures.push(if count > 1 { figure.into_gap(count, is_pruned) } else { figure });
        }
        let depth = self.figures[parent].depth + 1;
        self.figures[parent].children = (self.figures.len()..).take(figures.len()).collect();
        let placed = |figure| Figure { depth, parent: Some(parent), ..figure };
        self.figures.extend(figures.into_iter().map(placed));
    }

    fn figure(&self, node: Node<'a>, path: String) -> Figure<'a> {
        let proved = self.answers.and_then(|_| node.proved()).unwrap_or_default();
        let (shape, value) = match node.leaf() {
            Some(value) => (Shape::Leaf, value.to_string()),
            None if node.role() == Role::Chance => (Shape::Chance, proved),
            None if self.explanation.rules.is_maxn() => (Shape::Player, proved),
            None if node.is_max() => (Shape::Max, proved),
            None => (Shape::Min, proved),
        };
        Figure {
            node,
            shape,
            name: shorten(&node.move_name(), LONGEST_NAME),
            value,
            room: 0.0,
            window: None,
            cutoff: None,
            folded: None,
            is_pruned: self.answers.is_some() && !node.is_visited(),
            is_best: self.best_line.contains(&node),
            path,
            depth: 0,
            parent: None,
            children: Vec::new(),
        }
    }

    fn note_folds(&mut self) {
        for figure in &mut self.figures {
            if figure.children.is_empty() && figure.unfoldable().next().is_some() {
                let read = || format!("{} read", leaves(figure.node.leaves_read() as u64));
                figure.folded =
                    Some(figure.node.leaves().map_or_else(read, |count| leaves(count as u64)));
                self.is_folded = true;
            }
        }
    }

    fn annotate(&mut self) {
        let explanation = self.explanation;
        let inner = self.figures.iter().enumerate().filter(|(_, figure)| figure.is_inner());
        let places: HashMap<Node<'a>, usize> =
            inner.map(|(place, figure)| (figure.node, place)).collect();
        for cutoff in explanation.cutoffs() {
            if let Some(&place) = places.get(&cutoff.node()) {
                // A later pass may have come back for what this one skipped.
                let stands = !cutoff.skipped().any(Node::is_visited);
                self.figures[place].cutoff = stands.then_some(cutoff);
            }
        }
        // Where a node is searched more than once, no single window belongs to it.
        if matches!(
            explanation.rules.algorithm,
            Algorithm::AlphaBeta | Algorithm::Shallow | Algorithm::Star1 | Algorithm::Paranoid
        ) {
            for step in explanation.steps().into_iter().flatten() {
                if let Some(&place) = places.get(&step.node()) {
                    self.figures[place].window = step.window();
                }
            }
        }
    }

    /// For a deep cutoff at a figure, the figures from there up to the ancestor that causes it.
    pub fn tie(&self, from: usize) -> Option<Vec<usize>> {
        let ancestor = self.figures[from].cutoff.filter(|cutoff| cutoff.is_deep())?.ancestor()?;
        let up = |&place: &usize| {
            let figure = &self.figures[place];
            figure.parent.filter(|_| figure.node != ancestor)
        };
        Some(iter::successors(Some(from), up).collect())
    }

    /// Whether the edge to a figure is where a cutoff cuts.
    pub fn is_cut_off(&self, figure: &Figure<'_>) -> bool {
        figure.is_pruned && figure.parent.is_some_and(|parent| !self.figures[parent].is_pruned)
    }

    pub fn title(&self) -> String {
        let variant =
            self.variant.as_ref().map(|name| format!("Variant {name}: ")).unwrap_or_default();
        if let Some(Moment { count, total, .. }) = self.moment {
            return format!("Step {count} of {total}");
        }
        let Some(answers) = self.answers else {
            return format!("{variant}{} moves first", self.figures[0].node.role());
        };
        let best = answers
            .best_move()
            .map(|node| format!(", best move {}", shorten(&node.move_name(), LONGEST_NAME)));
        format!(
            "{variant}Value {}{}; leaves read: {}",
            shorten(&answers.value_in_words(), LONGEST_VALUE),
            best.unwrap_or_default(),
            answers.leaves_in_words()
        )
    }

    /// The roles of the inner nodes that are drawn, each with a figure that has it.
    pub fn roles(&self) -> Vec<(String, &Figure<'a>)> {
        let mut roles: Vec<_> = self.figures.iter().filter(|figure| figure.is_inner()).collect();
        roles.sort_by_key(|figure| {
            (
                figure.shape == Shape::Chance,
                (figure.shape != Shape::Chance).then(|| figure.node.player()),
            )
        });
        roles.dedup_by_key(|figure| figure.node.role());
        roles.into_iter().map(|figure| (figure.node.role().to_string(), figure)).collect()
    }

    /// How to read the numbers, where that is not plain.
    pub fn key_note(&self) -> Option<&'static str> {
        let is_negamax = self.answers?.rules.negamax;
        is_negamax.then_some(
            "Leaves are written for MAX. Other numbers are for the player who moves there.",
        )
    }

    pub fn fold_note(&self) -> Option<&'static str> {
        self.is_folded.then_some("The tree is too large to draw in full, so it is folded.")
    }
}

impl<'a> Figure<'a> {
    pub fn is_inner(&self) -> bool {
        !matches!(self.shape, Shape::Leaf | Shape::Gap)
    }

    fn unfoldable(&self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        self.is_inner().then_some(self.node).into_iter().flat_map(Node::children)
    }

    /// The figure for `count` siblings, made from that of the first.
    fn into_gap(self, count: u64, is_pruned: bool) -> Self {
        let value = format!("{} more", grouped(count));
        Self { shape: Shape::Gap, name: String::new(), value, is_pruned, ..self }
    }

    /// Of the edge above.
    pub fn probability(&self) -> Option<String> {
        self.node.probability().filter(|_| self.shape != Shape::Gap).map(|p| p.to_string())
    }

    pub fn window_words(&self) -> Option<String> {
        self.window.map(|Window { alpha, beta }| format!("α={alpha} β={beta}"))
    }

    /// `α cutoff 1`, or `deep β cutoff 2`.
    pub fn cutoff_words(&self) -> Option<String> {
        let cutoff = self.cutoff?;
        let reach = if cutoff.is_deep() { "deep " } else { "" };
        Some(format!("{reach}{} cutoff {}", cutoff.letter(), cutoff.number))
    }
}
