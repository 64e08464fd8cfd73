//! The endings with few men, numbered for a database. Files depend on the order.
//!
//! A number's digits are the two kings, each other man's square, the side to move and, where both
//! sides have a pawn, whether one can be taken en passant. The board is first mirrored so that
//! White is the stronger side and White's king stands on the queen's side, and without pawns, in
//! the triangle a1-d1-d4.

use cozy_chess::{BoardBuilder, Color, Piece, Rank, Square, get_king_moves};
use secateur::{Numbered, Numbering};

use super::material::{MOST, Material};
use super::{Chess, moves};

/// A side's five kinds of man, for both sides, and last no man.
const KINDS: usize = 11;
const NO_MAN: usize = KINDS - 1;

/// The positions of an ending of chess and of all that it can turn into, without castling rights.
#[derive(Debug)]
pub struct Endings {
    all: Vec<Ending>,
    /// For the kinds of two men in their order, the ending that they make.
    by_kinds: [[Option<u8>; KINDS]; KINDS],
    /// Without pawns, and with.
    kings: [Kings; 2],
}

#[derive(Debug)]
struct Ending {
    material: Material,
    has_pawns: bool,
    has_en_passant: bool,
    start: u64,
    count: u64,
}

/// The places of the two kings that are left after mirroring.
#[derive(Debug)]
struct Kings {
    pairs: Vec<[u8; 2]>,
    numbers: Vec<Option<u16>>,
}

/// A man's kind and square.
type Man = (usize, u8);

impl Numbered for Chess {
    type Numbering = Endings;

    /// `material` is written `KRvK`, and has up to four men. Either side may be the stronger one.
    fn numbering(&self, material: &str) -> Result<Endings, String> {
        let kings = [false, true].map(Kings::new);
        let (mut endings, mut by_kinds, mut start) = (Vec::new(), [[None; KINDS]; KINDS], 0);
        for material in Material::read(material)?.with_successors() {
            let has_pawns = material.pawns() > 0;
            let has_en_passant = material.0 == Color::ALL.map(|color| (color, Piece::Pawn));
            let squares: u64 = material.0.iter().map(|man| squares(kind(*man)).1).product();
            let count = (kings[usize::from(has_pawns)].pairs.len() as u64 * squares * 2)
                << u8::from(has_en_passant);
            let [first, second] = [0, 1].map(|at| material.0.get(at).copied().map_or(NO_MAN, kind));
            by_kinds[first][second] = Some(endings.len() as u8);
            endings.push(Ending { material, has_pawns, has_en_passant, start, count });
            start += count;
        }
        Ok(Endings { all: endings, by_kinds, kings })
    }
}

/// In the order of a [`Material`].
#[inline(always)]
fn kind((color, piece): (Color, Piece)) -> usize {
    5 * color as usize + 4 - piece as usize
}

/// The first square on which a man of this kind can stand, and how many there are.
#[inline(always)]
fn squares(kind: usize) -> (u8, u64) {
    if kind % 5 == 4 { (8, 48) } else { (0, 64) }
}

#[inline(always)]
fn transposed(square: u8) -> u8 {
    square >> 3 | (square & 7) << 3
}

impl Kings {
    fn new(has_pawns: bool) -> Self {
        let is_kept = |&[white, black]: &[u8; 2]| {
            let is_below = |square: u8| square <= transposed(square);
            let in_triangle = is_below(white) && (white != transposed(white) || is_below(black));
            let touch =
                get_king_moves(Square::index(white.into())).has(Square::index(black.into()));
            white % 8 < 4 && (has_pawns || in_triangle) && white != black && !touch
        };
        let all = (0..64).flat_map(|white| (0..64).map(move |black| [white, black]));
        let (pairs, mut numbers): (Vec<_>, _) =
            (all.filter(is_kept).collect(), vec![None; 64 * 64]);
        for (number, &[white, black]) in (0..).zip(&pairs) {
            numbers[usize::from(white) * 64 + usize::from(black)] = Some(number);
        }
        Self { pairs, numbers }
    }
}

impl Endings {
    /// The digits of the kings and the men, with each square moved by `mirror`.
    #[inline(always)]
    fn placing(
        &self,
        ending: &Ending,
        kings: [u8; 2],
        men: [Man; MOST],
        mirror: impl Fn(u8) -> u8,
    ) -> Option<u64> {
        let [white, black] = kings.map(|king| usize::from(mirror(king)));
        let mut number =
            u64::from(self.kings[usize::from(ending.has_pawns)].numbers[white * 64 + black]?);
        let [one, other] = men.map(|(kind, square)| (kind, mirror(square)));
        for (kind, square) in [one.min(other), one.max(other)] {
            if kind != NO_MAN {
                let (first, count) = squares(kind);
                number = number * count + u64::from(square - first);
            }
        }
        Some(number)
    }
}

impl Numbering<Chess> for Endings {
    fn count(&self) -> u64 {
        self.all.iter().map(|ending| ending.count).sum()
    }

    #[inline]
    fn number(&self, Chess { board }: &Chess) -> Option<u64> {
        let others = board.occupied() ^ board.pieces(Piece::King);
        let may_castle =
            |color| board.castle_rights(color).short.or(board.castle_rights(color).long).is_some();
        if others.len() as usize > MOST || Color::ALL.into_iter().any(may_castle) {
            return None;
        }
        let seen_by = |strong: Color| {
            let mut men = [(NO_MAN, 0); MOST];
            for (man, square) in men.iter_mut().zip(others) {
                let color =
                    if board.colors(strong).has(square) { Color::White } else { Color::Black };
                *man = (kind((color, board.piece_on(square)?)), square.relative_to(strong) as u8);
            }
            let ending = self.by_kinds[men[0].0.min(men[1].0)][men[0].0.max(men[1].0)]?;
            Some((&self.all[usize::from(ending)], men, strong))
        };
        let (ending, men, strong) = seen_by(Color::White).or_else(|| seen_by(Color::Black))?;
        let kings = [strong, !strong].map(|color| board.king(color).relative_to(strong) as u8);
        let flips =
            u8::from(kings[0] % 8 > 3) * 7 + u8::from(kings[0] / 8 > 3 && !ending.has_pawns) * 56;
        let plain = self.placing(ending, kings, men, |square| square ^ flips);
        let turned = (!ending.has_pawns)
            .then(|| self.placing(ending, kings, men, |square| transposed(square ^ flips)));
        let placing = plain.into_iter().chain(turned.flatten()).min()?;
        let number = placing * 2 + u64::from(board.side_to_move() != strong);
        let en_passant = || number * 2 + u64::from(moves::can_take_en_passant(board));
        Some(ending.start + if ending.has_en_passant { en_passant() } else { number })
    }

    fn position(&self, number: u64) -> Option<Chess> {
        let ending = self.all.iter().find(|ending| number < ending.start + ending.count)?;
        let (mut rest, mut builder) = (number - ending.start, BoardBuilder::empty());
        let mut digit = |base: u64| {
            let digit = rest % base;
            rest /= base;
            digit as usize
        };
        let is_en_passant = ending.has_en_passant && digit(2) == 1;
        builder.side_to_move = Color::index(digit(2));
        let mut put = |(color, piece), square: Square| {
            if is_en_passant && piece == Piece::Pawn && color != builder.side_to_move {
                (square.rank() == Rank::Fourth.relative_to(color)).then_some(())?;
                builder.en_passant =
                    Some(Square::new(square.file(), Rank::Third.relative_to(color)));
            }
            builder.square_mut(square).replace((piece, color)).is_none().then_some(())
        };
        for &man in ending.material.0.iter().rev() {
            let (first, count) = squares(kind(man));
            put(man, Square::index(usize::from(first) + digit(count)))?;
        }
        let pairs = &self.kings[usize::from(ending.has_pawns)].pairs;
        for (color, king) in Color::ALL.into_iter().zip(pairs[digit(pairs.len() as u64)]) {
            put((color, Piece::King), Square::index(king.into()))?;
        }
        builder.build().ok().map(|board| Chess { board })
    }

    fn parts(&self) -> Vec<(String, u64)> {
        self.all.iter().map(|ending| (ending.material.to_string(), ending.count)).collect()
    }
}
