//! Numbers positions in the order in which they are met.

use crate::table::{advise_huge_pages, prefetch};

/// What a position is known by.
pub trait Name: Copy + Eq {
    /// Well mixed bits of it.
    fn spread(self) -> u64;
}

impl Name for u64 {
    #[inline(always)]
    fn spread(self) -> u64 {
        self
    }
}

/// The names, and an index that takes 4.7 to 6.3 bytes for each once they are many.
#[derive(Debug)]
pub struct Register<N> {
    names: Vec<N>,
    /// Zero, or a number plus one under some bits of its name, which spare most looks at others.
    slots: Vec<u32>,
    number_bits: u32,
}

impl<N: Name> Register<N> {
    /// Numbers these names, which are all different.
    pub fn of(names: Vec<N>) -> Self {
        let mut register = Self { names, slots: Vec::new(), number_bits: 0 };
        register.index();
        register
    }

    /// In the order of their numbers.
    pub fn names(&self) -> &[N] {
        &self.names
    }

    /// The same, without the memory of the index.
    pub fn into_names(self) -> Vec<N> {
        self.names
    }

    /// The memory that it fills.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.names[..]) + size_of_val(&self.slots[..])
    }

    /// The number of a name that has been added.
    #[inline(always)]
    pub fn find(&self, name: N) -> Option<usize> {
        self.search(name).ok()
    }

    /// The same for many, whose memory it fetches side by side.
    pub fn find_all(&self, names: &[N]) -> Vec<Option<usize>> {
        let mut numbers = Vec::with_capacity(names.len());
        for names in names.chunks(64) {
            for &name in names {
                prefetch(&self.slots[self.home(name)]);
            }
            for &name in names {
                let _ = self.search_by(name, |number| {
                    prefetch(&self.names[number]);
                    true
                });
            }
            numbers.extend(names.iter().map(|&name| self.find(name)));
        }
        numbers
    }

    /// The number of a name, and whether it is new.
    #[inline]
    pub fn add(&mut self, name: N) -> (usize, bool) {
        let free = match self.search(name) {
            Ok(number) => return (number, false),
            Err(free) => free,
        };
        self.names.push(name);
        self.slots[free] = self.mark(name) | self.names.len() as u32;
        if self.names.len() > self.slots.len() / 20 * 17 {
            self.index();
        }
        (self.names.len() - 1, true)
    }

    /// The name's number, or else the slot that it would take.
    #[inline(always)]
    fn search(&self, name: N) -> Result<usize, usize> {
        self.search_by(name, |number| self.names[number] == name)
    }

    #[inline(always)]
    fn search_by(&self, name: N, is_it: impl Fn(usize) -> bool) -> Result<usize, usize> {
        let (mut at, mark) = (self.home(name), self.mark(name));
        loop {
            let slot = self.slots[at];
            if slot == 0 {
                return Err(at);
            }
            let number = ((slot & self.number_bits) - 1) as usize;
            if slot & !self.number_bits == mark && is_it(number) {
                return Ok(number);
            }
            at = self.after(at);
        }
    }

    /// Makes the index anew with room to spare. The old one goes first, so they never add up.
    #[cold]
    fn index(&mut self) {
        const FEW: usize = 1 << 16;
        let count = self.names.len();
        let size = if count < FEW { 64 + 2 * count } else { count + count / 16 * 9 };
        self.slots = Vec::new();
        self.slots.reserve_exact(size);
        advise_huge_pages(self.slots.spare_capacity_mut());
        self.slots.resize(size, 0);
        self.number_bits = u32::MAX >> (size as u32).leading_zeros();
        for (number, &name) in (1..).zip(&self.names) {
            self.names
                .get(number as usize + 16)
                .inspect(|&&soon| prefetch(&self.slots[self.home(soon)]));
            let mut at = self.home(name);
            while self.slots[at] != 0 {
                at = self.after(at);
            }
            self.slots[at] = self.mark(name) | number;
        }
    }

    #[inline(always)]
    fn home(&self, name: N) -> usize {
        ((u128::from(name.spread()) * self.slots.len() as u128) >> 64) as usize
    }

    #[inline(always)]
    fn mark(&self, name: N) -> u32 {
        name.spread() as u32 & !self.number_bits
    }

    #[inline(always)]
    fn after(&self, at: usize) -> usize {
        if at + 1 == self.slots.len() { 0 } else { at + 1 }
    }
}
