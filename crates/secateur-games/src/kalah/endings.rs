//! The positions with few seeds left in play, numbered for a database. Files depend on the order.

use secateur::{Numbered, Numbering, Player};

use super::{Kalah, Row};

/// By default a small game is taken whole, and no large one has more positions than this.
const WHOLE: u64 = 1 << 24;
const USUAL: u64 = 1 << 28;
/// The rows with so many ways to hold their seeds are worked out anew each time.
const MOST_ROWS: u64 = 1 << 16;

/// The positions of Kalah with up to so many seeds in play, whoever moves and whatever is stored.
#[derive(Debug)]
pub struct Endings {
    game: Kalah,
    most: u8,
    /// For each pit and number of seeds, the ways to put fewer in the pits up to that one.
    fewer: Vec<[u64; 256]>,
    /// For each number of seeds, how many rows hold them, and those rows if they are few.
    rows: Vec<(u64, Vec<Row>)>,
    /// The first number for each total in play, and within that for each share of the mover's.
    blocks: Vec<(u64, [u8; 2])>,
    count: u64,
}

impl Numbered for Kalah {
    type Numbering = Endings;

    /// `material` is the most seeds in play. By default a small game is taken whole, and a large
    /// one up to a quarter of its seeds.
    fn numbering(&self, material: &str) -> Result<Endings, String> {
        let fits =
            |most, count| Endings::count_up_to(self.width(), most).is_some_and(|all| all <= count);
        let most = match material.parse() {
            Ok(most) if (2..=self.seeds).contains(&most) => most,
            _ if !material.is_empty() => {
                return Err(format!(
                    "write the most seeds that are left in play, from 2 to {}",
                    self.seeds
                ));
            }
            _ if fits(self.seeds, WHOLE) => self.seeds,
            _ => (2..=self.seeds / 4).rfind(|&most| fits(most, USUAL)).unwrap_or(2),
        };
        if !fits(most, 1 << 60) {
            return Err(format!("{most} seeds make over 10^18 positions, which no memory holds"));
        }
        Ok(Endings::new(*self, most))
    }

    #[inline(always)]
    fn lead(&self) -> i32 {
        self.lead.into()
    }
}

impl Endings {
    /// A few more than there are, since it counts those with an empty row.
    fn count_up_to(pits: usize, most: u8) -> Option<u64> {
        let ways = |ways: u128, pit| Some(ways.checked_mul(u128::from(most) + pit)? / pit);
        (1..=2 * pits as u128).try_fold(1, ways)?.try_into().ok()
    }

    fn new(game: Kalah, most: u8) -> Self {
        let mut fewer = vec![[0_u64; 256]; Row::PITS];
        for (pit, seeds) in (0..Row::PITS).flat_map(|pit| (1..256).map(move |seeds| (pit, seeds))) {
            let exactly = if pit == 0 { 1 } else { fewer[pit - 1][seeds] };
            fewer[pit][seeds] = fewer[pit][seeds - 1].saturating_add(exactly);
        }
        let mut endings =
            Self { game, most, fewer, rows: Vec::new(), blocks: Vec::new(), count: 0 };
        for seeds in 0..most {
            let [before, after] =
                [seeds, seeds + 1].map(|n| endings.fewer[game.width() - 1][usize::from(n)]);
            let ways = after - before;
            let listed =
                (0..if ways <= MOST_ROWS { ways } else { 0 }).map(|at| endings.work_out(seeds, at));
            endings.rows.push((ways, listed.collect()));
        }
        for shares in (2..=most).flat_map(|all| (1..all).map(move |own| [own, all - own])) {
            endings.blocks.push((endings.count, shares));
            endings.count +=
                shares.map(|seeds| endings.rows[usize::from(seeds)].0).iter().product::<u64>();
        }
        endings
    }

    /// A row's place among those with as many seeds.
    #[inline(always)]
    fn place(&self, row: Row, width: usize) -> u64 {
        let (mut seeds, mut place) = (0_u8, 0);
        for (fewer, more) in self.fewer.iter().zip(row.pits()).take(width - 1) {
            seeds += more;
            place += fewer[usize::from(seeds)];
        }
        place
    }

    /// The row in this place.
    fn work_out(&self, mut seeds: u8, mut place: u64) -> Row {
        let mut pits = [0; Row::PITS];
        for pit in (1..self.game.width()).rev() {
            while self.fewer[pit - 1][usize::from(seeds)] > place {
                (seeds, pits[pit]) = (seeds - 1, pits[pit] + 1);
            }
            place -= self.fewer[pit - 1][usize::from(seeds)];
        }
        pits[0] = seeds;
        Row::of(pits)
    }

    #[inline(always)]
    fn row(&self, seeds: u8, place: u64) -> Row {
        let listed = self.rows[usize::from(seeds)].1.get(place as usize);
        listed.copied().unwrap_or_else(|| self.work_out(seeds, place))
    }

    /// The place among the blocks of the first with so many seeds in play.
    #[inline(always)]
    fn first_block(seeds: u8) -> usize {
        usize::from(seeds - 1) * usize::from(seeds - 2) / 2
    }
}

impl Numbering<Kalah> for Endings {
    fn count(&self) -> u64 {
        self.count
    }

    #[inline(always)]
    fn number(&self, game: &Kalah) -> Option<u64> {
        let [own, other] = game.rows.map(Row::total);
        let is_alike = (game.pits, game.capture) == (self.game.pits, self.game.capture);
        if own + other > self.most || own == 0 || other == 0 || !is_alike {
            return None;
        }
        let places = |width| [self.place(game.rows[0], width), self.place(game.rows[1], width)];
        // With a constant for the usual width, the loops over the pits unroll.
        let [first, second] = if game.pits == 6 { places(6) } else { places(game.width()) };
        let (start, _) = self.blocks[Self::first_block(own + other) + usize::from(own - 1)];
        Some(start + first * self.rows[usize::from(other)].0 + second)
    }

    /// The seeds that are not in play are shared evenly, and an odd one is the mover's.
    #[inline(always)]
    fn position(&self, number: u64) -> Option<Kalah> {
        (number < self.count).then_some(())?;
        let (start, [own, other]) =
            self.blocks[self.blocks.partition_point(|(start, _)| *start <= number) - 1];
        let (place, ways) = (number - start, self.rows[usize::from(other)].0);
        let rows = [self.row(own, place / ways), self.row(other, place % ways)];
        let lead = ((self.game.seeds - own - other) % 2).into();
        Some(Kalah { rows, lead, to_move: Player::FIRST, ..self.game })
    }

    fn parts(&self) -> Vec<(String, u64)> {
        let start =
            |seeds| self.blocks.get(Self::first_block(seeds)).map_or(self.count, |block| block.0);
        (2..=self.most).map(|seeds| (seeds.to_string(), start(seeds + 1) - start(seeds))).collect()
    }
}
