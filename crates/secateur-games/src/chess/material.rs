//! The men of an ending, and the endings that it can turn into.

use std::fmt;

use cozy_chess::{Color, Piece};

/// The most men besides the kings.
pub(super) const MOST: usize = 2;
/// In the order of `cozy_chess::Piece`.
const LETTERS: &str = "PNBRQ";

/// The men besides the kings: White's, who is the stronger side, and then Black's. Each side's
/// strongest comes first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Material(pub(super) Vec<(Color, Piece)>);

impl Material {
    /// Reads `KRvK`, in any letter case and with or without the `v`.
    pub(super) fn read(text: &str) -> Result<Self, String> {
        let upper = text.to_uppercase().replacen("VK", "K", 1);
        let sides = upper.strip_prefix('K').and_then(|rest| rest.split_once('K'));
        let pieces = |side: &str| -> Option<Vec<_>> {
            side.chars().map(|letter| LETTERS.find(letter).map(Piece::index)).collect()
        };
        match sides.and_then(|(white, black)| pieces(white).zip(pieces(black))) {
            Some((white, black)) if white.len() + black.len() <= MOST => {
                Ok(Self::of([white, black]))
            }
            Some(_) => Err(format!("an ending may have up to {} men, with the kings", MOST + 2)),
            None => Err("write the men of an ending, such as KRvK, KBNvK or KQvKP".into()),
        }
    }

    fn of(mut sides: [Vec<Piece>; 2]) -> Self {
        for side in &mut sides {
            side.sort_by(|one, other| other.cmp(one));
        }
        sides.sort_by(|one, other| (other.len(), other).cmp(&(one.len(), one)));
        let men = Color::ALL.into_iter().zip(sides);
        Self(
            men.flat_map(|(color, side)| side.into_iter().map(move |piece| (color, piece)))
                .collect(),
        )
    }

    pub(super) fn pawns(&self) -> usize {
        self.0.iter().filter(|(_, piece)| *piece == Piece::Pawn).count()
    }

    /// This ending, after all that it can turn into and in which a mate is possible. None comes
    /// before one that it can turn into.
    pub(super) fn with_successors(self) -> Vec<Self> {
        let (mut all, mut done) = (vec![self], 0);
        while let Some(material) = all.get(done).cloned() {
            for (at, &(_, piece)) in material.0.iter().enumerate() {
                let promotions =
                    [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen].map(Some);
                let fates = promotions.into_iter().filter(|_| piece == Piece::Pawn).chain([None]);
                for next in fates.map(|fate| material.after(at, fate)) {
                    let can_mate = !matches!(next.0[..], [] | [(_, Piece::Knight | Piece::Bishop)]);
                    if can_mate && !all.contains(&next) {
                        all.push(next);
                    }
                }
            }
            done += 1;
        }
        all.sort_by_key(|material| (material.0.len(), material.pawns(), material.to_string()));
        all
    }

    /// With one man promoted, or taken.
    fn after(&self, changed: usize, fate: Option<Piece>) -> Self {
        let mut sides = [Vec::new(), Vec::new()];
        for (at, &(color, piece)) in self.0.iter().enumerate() {
            sides[color as usize].extend(if at == changed { fate } else { Some(piece) });
        }
        Self::of(sides)
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [white, black] = Color::ALL.map(|side| {
            let own = self.0.iter().filter(|(color, _)| *color == side);
            own.map(|&(_, piece)| &LETTERS[piece as usize..=piece as usize]).collect::<String>()
        });
        write!(f, "K{white}vK{black}")
    }
}
