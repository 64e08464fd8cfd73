//! Drawing the leaves of an exercise, and arranging them.

use fastrand::Rng;

/// The branching of a level, and whether MAX moves there.
pub type Level = (usize, bool);

/// `count` different values among the `choices` from `low` on, in random order.
pub fn distinct(low: i64, choices: u64, count: usize, rng: &mut Rng) -> Vec<i64> {
    // One from each of `count` equal stretches. Only `u64` draws are the same on every machine.
    let edge = |k: usize| (u128::from(choices) * k as u128 / count as u128) as u64;
    let mut values: Vec<i64> =
        (0..count).map(|k| low.wrapping_add_unsigned(rng.u64(edge(k)..edge(k + 1)))).collect();
    for k in 1..count {
        values.swap(k, rng.u64(..=k as u64) as usize);
    }
    values
}

/// `parts` numbers of at least `least` that sum to `total`.
pub fn shares(total: i64, parts: usize, least: i64, rng: &mut Rng) -> Vec<i64> {
    let spare = total - least * parts as i64;
    let mut cuts: Vec<i64> = (1..parts).map(|_| rng.i64(0..=spare)).chain([0, spare]).collect();
    cuts.sort_unstable();
    cuts.windows(2).map(|pair| pair[1] - pair[0] + least).collect()
}

/// Sorts every node's subtrees, best first. A sorted subtree's value is then its first leaf.
pub fn best_first(values: &mut [i64], levels: &[Level]) {
    let Some((&(branching, is_max), below)) = levels.split_first() else { return };
    let mut subtrees: Vec<&mut [i64]> = values.chunks_mut(values.len() / branching).collect();
    for subtree in &mut subtrees {
        best_first(subtree, below);
    }
    subtrees.sort_by(|a, b| if is_max { b[0].cmp(&a[0]) } else { a[0].cmp(&b[0]) });
    let sorted: Vec<i64> = subtrees.iter().flat_map(|subtree| subtree.iter().copied()).collect();
    values.copy_from_slice(&sorted);
}

/// Makes every leaf of a subtree better for the mover than all those to its left, so that no
/// window ever closes. Sorting the subtrees by their values would not be enough.
pub fn worst_first(values: &mut [i64], levels: &[Level]) {
    let Some((&(branching, is_max), below)) = levels.split_first() else { return };
    values.sort_unstable();
    if !is_max {
        values.reverse();
    }
    for subtree in values.chunks_mut(values.len() / branching) {
        worst_first(subtree, below);
    }
}
