//! Where the nodes go, from left to right.

use super::sketch::Sketch;

/// How far something reaches on each side of its centre line.
#[derive(Clone, Copy)]
pub struct Reach {
    pub left: f64,
    pub right: f64,
}

const BETWEEN_SIBLINGS: f64 = 8.0;
/// More for each level of the subtrees, so that families stand apart.
const PER_LEVEL: f64 = 6.0;

/// The centre line of each figure, and the width of all. Every subtree has a column to itself,
/// so nothing can overlap, and a parent stands midway over its first and last child.
pub fn place(sketch: &Sketch<'_>, own: &[Reach]) -> (Vec<f64>, f64) {
    let mut reach = own.to_vec();
    let mut heights = vec![0u8; own.len()];
    // At first, from the parent's centre line.
    let mut centres = vec![0.0; own.len()];
    for (place, figure) in sketch.figures.iter().enumerate().rev() {
        let (Some(&first), Some(&last)) = (figure.children.first(), figure.children.last()) else {
            continue;
        };
        let height = figure.children.iter().map(|&child| heights[child]).max().unwrap_or(0);
        let gap = BETWEEN_SIBLINGS + PER_LEVEL * f64::from(height.min(3));
        for pair in figure.children.windows(2) {
            centres[pair[1]] = centres[pair[0]] + reach[pair[0]].right + gap + reach[pair[1]].left;
        }
        let half = centres[last] / 2.0;
        for &child in &figure.children {
            centres[child] -= half;
        }
        reach[place].left = own[place].left.max(half + reach[first].left);
        reach[place].right = own[place].right.max(half + reach[last].right);
        heights[place] = height + 1;
    }
    for (place, figure) in sketch.figures.iter().enumerate() {
        centres[place] += figure.parent.map_or(reach[0].left, |parent| centres[parent]);
    }
    (centres, reach[0].left + reach[0].right)
}
