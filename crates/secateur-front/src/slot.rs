//! Keeps a search, and so its table, between calls.

use std::any::Any;

/// A search that is kept between calls, whichever game it was made for.
#[derive(Debug, Default)]
pub struct Slot(Option<Box<dyn Any + Send>>);

impl Slot {
    /// The search that is kept, or a new one if that is for another game.
    pub fn get_or<T: Any + Send>(&mut self, make: impl FnOnce() -> T) -> &mut T {
        self.0.take_if(|kept| !kept.is::<T>());
        let kept = self.0.get_or_insert_with(|| Box::new(make()));
        kept.downcast_mut().expect("one of another type was dropped")
    }
}
