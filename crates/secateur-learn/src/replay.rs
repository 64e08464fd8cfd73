//! The positions of recent games, to be studied in random order and in every mirror.

use fastrand::Rng;
use secateur::Symmetry;

use crate::survey::Survey;

const MOST_BYTES: usize = 256 << 20;
/// The head and the target follow a position's spots, in two bytes each.
const TAIL: usize = 4;

/// Adds a sample to `samples`.
pub(crate) fn write(samples: &mut Vec<u8>, spots: &[u8], head: usize, target: f32) {
    samples.extend(spots);
    samples.extend((head as u16).to_le_bytes());
    samples.extend(((target * f32::from(i16::MAX)) as i16).to_le_bytes());
}

pub(crate) struct Replay {
    /// A ring of samples.
    bytes: Vec<u8>,
    spots: usize,
    /// How many there have been.
    pub(crate) count: usize,
    mirrors: Vec<Mirror>,
    image: Vec<u8>,
}

/// What a symmetry does to a sample.
struct Mirror {
    symmetry: Symmetry,
    places: Vec<usize>,
    cells: usize,
    values: [u8; 256],
}

impl Replay {
    pub(crate) fn new(survey: &Survey) -> Self {
        let (grid, spots) = (&survey.grid, survey.about.shape.spots());
        let mirror = |&symmetry: &Symmetry| {
            let cells = (0..grid.cells()).map(|cell| grid.cell_image(symmetry, cell));
            let counters = (0..grid.counters.len()).map(|at| grid.counter_image(symmetry, at));
            let places = cells.chain(counters.map(|at| grid.cells() + at)).collect();
            let values = std::array::from_fn(|value| grid.value_image(symmetry, value as u8));
            Mirror { symmetry, places, cells: grid.cells(), values }
        };
        let has_sides = survey.about.cast.is_none_or(|cast| cast.has_one_value && cast.seats == 2);
        // A model from before a symmetry was declared may have counters that do not match.
        let shape = &survey.about.shape;
        let fits = |mirror: &Mirror| {
            (has_sides || !mirror.symmetry.swaps_sides())
                && (0..spots).all(|spot| shape.states(spot) == shape.states(mirror.places[spot]))
        };
        let mirrors = survey.symmetries.iter().map(mirror).filter(fits).collect();
        Self { bytes: Vec::new(), spots, count: 0, mirrors, image: vec![0; spots] }
    }

    /// Takes in [samples](crate::court::Harvest::samples), and returns how many they are.
    pub(crate) fn add(&mut self, samples: &[u8]) -> usize {
        let (size, before) = (self.spots + TAIL, self.count);
        for sample in samples.chunks_exact(size) {
            let at = self.count % self.capacity() * size;
            self.bytes.resize(self.bytes.len().max(at + size), 0);
            self.bytes[at..at + size].copy_from_slice(sample);
            self.count += 1;
        }
        self.count - before
    }

    /// A recent position's spots, head and target. The first games are soon outgrown, and
    /// later ones less soon.
    pub(crate) fn draw(&mut self, random: &mut Rng) -> (&[u8], usize, f32) {
        let recent = (self.count / 6).max(4_000).min(self.count).min(self.capacity());
        let place = (self.count - 1 - random.u32(..recent as u32) as usize) % self.capacity();
        let sample = &self.bytes[place * (self.spots + TAIL)..][..self.spots + TAIL];
        let mirror = &self.mirrors[random.u32(..self.mirrors.len() as u32) as usize];
        for (spot, (&place, &state)) in mirror.places.iter().zip(sample).enumerate() {
            self.image[place] =
                if spot < mirror.cells { mirror.values[usize::from(state)] } else { state };
        }
        let tail = &sample[self.spots..];
        let head = usize::from(u16::from_le_bytes([tail[0], tail[1]]));
        let target = f32::from(i16::from_le_bytes([tail[2], tail[3]])) / f32::from(i16::MAX);
        (&self.image, head ^ usize::from(mirror.symmetry.swaps_sides()), target)
    }

    fn capacity(&self) -> usize {
        MOST_BYTES / (self.spots + TAIL)
    }
}
