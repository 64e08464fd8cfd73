//! Alpha and beta.

/// The values that can still matter: those between alpha and beta.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window<V> {
    /// What MAX has secured on the way to this node. It only rises.
    pub alpha: V,
    /// What MIN has secured on the way to this node. It only falls.
    pub beta: V,
}

impl<V: Clone + PartialOrd> Window<V> {
    /// Notes that the player can get `value`, and so will not settle for worse.
    pub fn secure(&mut self, value: &V, is_max: bool) {
        if is_max && *value > self.alpha {
            self.alpha = value.clone();
        }
        if !is_max && *value < self.beta {
            self.beta = value.clone();
        }
    }
}
