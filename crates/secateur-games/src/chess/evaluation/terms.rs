//! The features that the evaluation counts.

/// A table of features, each with its row of weights.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "fitting"), expect(dead_code))]
pub struct Term {
    /// The name of its constant.
    pub name: &'static str,
    /// Where its first feature lies among all features.
    pub start: usize,
    /// How many rows it has.
    pub rows: usize,
    /// How many features each row has.
    pub columns: usize,
    /// Whether neighbours down a column, and along a row, should lie on a smooth curve.
    pub smooth: [bool; 2],
    /// How large its weights may be expected to be before any game is seen.
    pub spread: u16,
}

impl Term {
    #[inline(always)]
    pub(super) fn at(self, row: usize, column: usize) -> Self {
        debug_assert!(column < self.columns);
        self.cell(row * self.columns + column)
    }

    /// Counted along the rows.
    #[inline(always)]
    pub(super) fn cell(self, cell: usize) -> Self {
        debug_assert!(cell < self.rows * self.columns);
        Self { start: self.start + cell, ..self }
    }
}

const KINDS: [bool; 2] = [false, false];
const CURVES: [bool; 2] = [false, true];
const SURFACE: [bool; 2] = [true, true];

/// Declares a constant for each term, and lays their weights end to end.
macro_rules! terms {
    ($($(#[$doc:meta])* $name:ident: $rows:literal x $columns:literal $smooth:ident $spread:literal,)*) => {
        terms!(@from 0; $($(#[$doc])* $name $rows $columns $smooth $spread)*);

        /// Every term, in the order of the weights.
        #[cfg(feature = "fitting")]
        pub const TERMS: &[Term] = &[$($name),*];
    };
    (@from $start:expr;) => {
        /// How many features there are.
        pub const COUNT: usize = $start;
    };
    (@from $start:expr; $(#[$doc:meta])* $name:ident $rows:literal $columns:literal $smooth:ident $spread:literal $($rest:tt)*) => {
        $(#[$doc])*
        pub(super) const $name: Term = Term {
            name: stringify!($name),
            start: $start,
            rows: $rows,
            columns: $columns,
            smooth: $smooth,
            spread: $spread,
        };
        terms!(@from $name.start + $rows * $columns; $($rest)*);
    };
}

// Each line gives the rows, the columns, the smoothness and the spread.
// Ranks count from a side's own home. Kinds of piece go from the pawn, or the knight, upwards.
terms! {
    MATERIAL: 1 x 5 KINDS 50,
    /// Waiting, and having the move.
    TEMPO: 1 x 2 KINDS 100,
    /// By rank, and by file from the edge that is further from the own king.
    PAWN_SQUARES: 8 x 8 SURFACE 20,
    KNIGHT_SQUARES: 8 x 8 SURFACE 20,
    BISHOP_SQUARES: 8 x 8 SURFACE 15,
    ROOK_SQUARES: 8 x 8 SURFACE 15,
    QUEEN_SQUARES: 8 x 8 SURFACE 15,
    /// By rank, and by file from the centre.
    KING_SQUARES: 8 x 4 SURFACE 40,
    /// By the ranks and the files that lie between a piece and the enemy king.
    KNIGHT_APPROACH: 8 x 8 SURFACE 15,
    BISHOP_APPROACH: 8 x 8 SURFACE 15,
    ROOK_APPROACH: 8 x 8 SURFACE 15,
    QUEEN_APPROACH: 8 x 8 SURFACE 20,
    /// By the number of squares reached that no enemy pawn guards.
    KNIGHT_MOBILITY: 1 x 9 CURVES 25,
    BISHOP_MOBILITY: 1 x 14 CURVES 25,
    ROOK_MOBILITY: 1 x 15 CURVES 20,
    QUEEN_MOBILITY: 1 x 28 CURVES 15,
    /// By kind, and by the number of own pawns.
    WITH_PAWNS: 4 x 9 CURVES 15,
    /// By kind, and by the steps to the own king.
    ESCORT: 4 x 8 CURVES 15,
    /// By kind, and by how many squares around the enemy king it attacks.
    SIEGE: 4 x 5 CURVES 30,
    BISHOP_PAIR: 1 x 1 KINDS 40,
    /// One bishop each, on squares of different colours.
    OPPOSITE_BISHOPS: 1 x 1 KINDS 40,
    /// For each own pawn on a bishop's colour, and again if it is blocked.
    BISHOP_PAWNS: 1 x 2 KINDS 4,
    /// A knight or a bishop, guarded by a pawn, that no enemy pawn can drive off.
    OUTPOST: 1 x 2 KINDS 20,
    MINOR_BEHIND_PAWN: 1 x 1 KINDS 10,
    /// A rook on a file with only enemy pawns, and with none.
    ROOK_FILE: 1 x 2 KINDS 25,
    /// By the number of pawns.
    PAWNS: 1 x 9 CURVES 40,
    /// By the number of files from the leftmost pawn to the rightmost.
    PAWN_WIDTH: 1 x 9 CURVES 20,
    /// For each pawn: that stands against an enemy pawn, that can safely step, and that has no
    /// enemy pawn ahead.
    PAWN_FREEDOM: 1 x 3 KINDS 10,
    /// For each own pawn, and each enemy pawn that no pawn guards: next to the king, and
    /// within two steps.
    KING_NEAR_PAWNS: 2 x 2 KINDS 15,
    /// For each safe central square behind the pawns.
    SPACE: 1 x 1 KINDS 4,
    DOUBLED: 1 x 1 KINDS 20,
    /// An isolated pawn and a backward one; with an enemy pawn ahead, and without.
    WEAK_PAWN: 2 x 2 KINDS 15,
    /// A pawn with a neighbour beside it, one guarded by a pawn, and one with both; by rank.
    CONNECTED: 3 x 8 CURVES 30,
    /// A passed pawn by rank: blocked, held up, free to step, and free to run; and once more if connected.
    PASSED: 5 x 8 CURVES 50,
    /// A passed pawn by file from the edge.
    PASSED_FILE: 1 x 4 CURVES 15,
    /// A passed pawn with an own rook behind it, and with an enemy one.
    PASSED_ROOK: 1 x 2 KINDS 20,
    /// By the own and the enemy king's distance from a passed pawn's next square, for each rank
    /// beyond the third.
    PASSED_KING: 2 x 8 CURVES 15,
    /// A passed pawn that the enemy, who has no pieces, cannot catch.
    UNSTOPPABLE: 1 x 1 KINDS 300,
    /// By the rank of the nearest own pawn ahead of the king, or 0 for none: on the king's file,
    /// on the next towards the edge, and on the next towards the centre.
    SHELTER: 3 x 8 CURVES 30,
    /// By the rank of the nearest enemy pawn on those files, or 0 for none: free, and blocked.
    STORM: 2 x 8 CURVES 30,
    /// A check that is on offer, by kind: on an unsafe square, on a safe one, and on a safe one for
    /// the side to move.
    CHECKS: 3 x 4 KINDS 40,
    /// For each enemy man attacked, by the side that waits and by the side to move. `threats` lists
    /// the pairs of attacker and victim.
    THREATS: 2 x 10 KINDS 35,
    /// For each enemy piece that a safe pawn step would attack.
    THREAT_BY_PUSH: 1 x 1 KINDS 20,
    /// For each square that both attack and the enemy does not hold firmly.
    RESTRICTION: 1 x 1 KINDS 4,
    /// For each square around the enemy king: that is attacked and only king or queen defend, that
    /// a pawn attacks, that a knight or a bishop defends, and that is attacked twice.
    KING_ZONE: 1 x 4 KINDS 20,
    /// By the number of squares to which the enemy king can flee.
    FLIGHTS: 1 x 9 CURVES 25,
    /// A safe check by the queen from next to the king.
    CONTACT_CHECK: 1 x 1 KINDS 60,
    /// For each attack on the enemy king's flank, and for each square that is defended there.
    FLANK: 1 x 2 KINDS 6,
    /// For each file at the enemy king: with no pawn near in front of it, and with no own pawn.
    KING_FILES: 1 x 2 KINDS 20,
    /// For each square from which a queen would see the enemy king.
    EXPOSURE: 1 x 1 KINDS 6,
    /// For each man that alone stands between an own piece and the enemy king: an enemy pawn, an
    /// enemy piece, an own pawn, an own piece.
    SCREEN: 1 x 4 KINDS 25,
    /// For each wing on which castling is still allowed.
    CASTLING: 1 x 1 KINDS 25,
    /// By the side that waits and by the side to move. `tactics` lists them.
    TACTICS: 2 x 6 KINDS 25,
    /// By the lead in queens and rooks, and in knights and bishops.
    IMBALANCE: 15 x 7 KINDS 20,
    /// By the lead in pawns, and by the number of pieces on the board.
    PAWN_LEAD: 7 x 8 SURFACE 25,
    /// By the ranks and the files between the kings, for the side to move.
    KINGS: 8 x 8 SURFACE 15,
    /// By the rank, or 0 for none, of the foremost pawn that has no pawn ahead, and a neighbour to
    /// help it past those on the next files.
    CANDIDATE: 1 x 8 CURVES 25,
    /// By kind, and by the number of squares ahead to which it can go unharmed by pawns.
    ADVANCES: 4 x 10 CURVES 15,
    /// By kind and by what the pawns make of its square, which `Army::new` lists; and by rank.
    STATIONS: 64 x 8 CURVES 15,
    /// By what helps and hinders a pawn, which `pawn_structure` lists; and by rank.
    PAWN_STATES: 32 x 8 CURVES 15,
    /// By which of minor pieces, rooks and queens each side has; and by the lead in pawns.
    ARMIES: 64 x 5 KINDS 25,
}
