//! Where the nodes go, from left to right.

use super::sketch::Sketch;

/// How far something reaches on each side of its centre line.
#[derive(Clone, Copy)]
pub struct Reach {
    pub left: f64,
    pub right: f64,
}

impl Reach {
    /// As seen from a centre line that lies `distance` further left.
    fn shifted(self, distance: f64) -> Self {
        Self { left: self.left - distance, right: self.right + distance }
    }
}

/// The gap between siblings, between cousins, and so on: families stand apart.
const GAPS: [f64; 4] = [8.0, 16.0, 24.0, 32.0];

/// The centre line of each figure, and the width of all. Subtrees stand as close as their
/// outlines allow, and a parent stands midway over its first and last child.
pub fn place(sketch: &Sketch<'_>, own: &[Reach]) -> (Vec<f64>, f64) {
    // The reach of each row of each subtree.
    let mut outlines: Vec<Vec<Reach>> = own.iter().map(|&reach| vec![reach]).collect();
    // At first, from the parent's centre line.
    let mut centres = vec![0.0; own.len()];
    for (place, figure) in sketch.figures.iter().enumerate().rev() {
        let mut below = Vec::new();
        for &child in &figure.children {
            centres[child] = append(&mut below, &outlines[child]);
        }
        let half = figure.children.last().map_or(0.0, |&last| centres[last] / 2.0);
        for &child in &figure.children {
            centres[child] -= half;
        }
        outlines[place].extend(below.into_iter().map(|row| row.shifted(-half)));
    }
    let furthest = |side: fn(&Reach) -> f64| outlines[0].iter().map(side).fold(0.0, f64::max);
    let (left, right) = (furthest(|row| row.left), furthest(|row| row.right));
    for (place, figure) in sketch.figures.iter().enumerate() {
        centres[place] += figure.parent.map_or(left, |parent| centres[parent]);
    }
    (centres, left + right)
}

/// Puts `next` at the right of `outline`, and gives the distance between their centre lines.
fn append(outline: &mut Vec<Reach>, next: &[Reach]) -> f64 {
    let needed = |(row, (ours, theirs)): (usize, (&Reach, &Reach))| {
        ours.right + GAPS[row.min(GAPS.len() - 1)] + theirs.left
    };
    let distance = outline.iter().zip(next).enumerate().map(needed).fold(0.0, f64::max);
    for (row, reach) in next.iter().map(|reach| reach.shifted(distance)).enumerate() {
        match outline.get_mut(row) {
            Some(ours) => ours.right = reach.right,
            None => outline.push(reach),
        }
    }
    distance
}
