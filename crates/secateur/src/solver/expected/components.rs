//! The strongly connected components of a graph, by Tarjan's method.

/// Sets of nodes in which each leads to every other. No link leads to a later set, and within a set
/// links tend to lead backwards too.
pub(super) struct Components {
    /// The last node of each set has its highest bit set.
    order: Vec<u32>,
    pub(super) has_cycle: bool,
}

const LAST: u32 = 1 << 31;

impl Components {
    /// `child` gives a node's nth child.
    pub(super) fn of(count: usize, child: &dyn Fn(usize, usize) -> Option<usize>) -> Self {
        const DONE: u32 = u32::MAX;
        let mut found = Self { order: Vec::with_capacity(count), has_cycle: false };
        // For each node, the earliest of those still open that it is known to reach. Zero is unseen.
        let (mut low, mut seen) = (vec![0; count], 0);
        let (mut path, mut finished) = (Vec::<[u32; 3]>::new(), Vec::new());
        for root in 0..count {
            let mut next = Some(root).filter(|&root| low[root] == 0);
            loop {
                if let Some(node) = next.take() {
                    seen += 1;
                    low[node] = seen;
                    path.push([node as u32, seen, 0]);
                }
                let Some([node, own, nth]) = path.last_mut() else { break };
                let (node, own) = (*node as usize, *own);
                match child(node, *nth as usize) {
                    Some(child) if low[child] == 0 => next = Some(child),
                    Some(child) => {
                        found.has_cycle |= low[child] != DONE;
                        (low[node], *nth) = (low[node].min(low[child]), *nth + 1);
                    }
                    None if low[node] < own => finished.extend(path.pop().map(|[node, ..]| node)),
                    None => {
                        let earlier = finished.iter().rposition(|&it: &u32| low[it as usize] < own);
                        for member in finished.drain(earlier.map_or(0, |at| at + 1)..) {
                            low[member as usize] = DONE;
                            found.order.push(member);
                        }
                        low[node] = DONE;
                        found.order.push(node as u32 | LAST);
                        path.pop();
                    }
                }
            }
        }
        found
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = impl Iterator<Item = usize> + Clone> {
        let sets = self.order.split_inclusive(|node| node & LAST != 0);
        sets.map(|set| set.iter().map(|node| (node & !LAST) as usize))
    }
}
