//! The tables of weights that the evaluation reads.

/// A table of weights.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "chess-fitting"), expect(dead_code))]
pub struct Term {
    /// The name of its constant.
    pub name: &'static str,
    /// Where its first weight lies among all weights.
    pub start: usize,
    /// How many rows it has.
    pub rows: usize,
    /// How many weights each row has.
    pub columns: usize,
    /// Whether neighbours down a column, and along a row, should lie on a smooth curve.
    pub smooth: [bool; 2],
    /// How large its weights may be expected to be before any game is seen.
    pub spread: u16,
}

impl Term {
    #[inline(always)]
    pub(super) fn at(self, row: usize, column: usize) -> Self {
        debug_assert!(row < self.rows && column < self.columns);
        Self { start: self.start + row * self.columns + column, ..self }
    }

    #[inline(always)]
    pub(super) fn of(self, column: usize) -> Self {
        self.at(0, column)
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
        #[cfg(feature = "chess-fitting")]
        pub const TERMS: &[Term] = &[$($name),*];
    };
    (@from $start:expr;) => {
        /// How many weights there are for each phase.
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
    /// Having the move.
    TEMPO: 1 x 1 KINDS 20,
    /// By rank, and by file from the edge.
    PAWN_SQUARES: 8 x 4 SURFACE 25,
    KNIGHT_SQUARES: 8 x 4 SURFACE 25,
    BISHOP_SQUARES: 8 x 4 SURFACE 20,
    ROOK_SQUARES: 8 x 4 SURFACE 20,
    QUEEN_SQUARES: 8 x 4 SURFACE 20,
    KING_SQUARES: 8 x 4 SURFACE 40,
    /// By the number of squares reached that no enemy pawn guards.
    KNIGHT_MOBILITY: 1 x 9 CURVES 25,
    BISHOP_MOBILITY: 1 x 14 CURVES 25,
    ROOK_MOBILITY: 1 x 15 CURVES 20,
    QUEEN_MOBILITY: 1 x 28 CURVES 15,
    /// For each piece of a kind, for each own pawn above or below five.
    PIECE_WITH_PAWNS: 1 x 4 KINDS 2,
    /// For each piece of a kind, for each step to the own king and to the enemy's beyond four.
    KING_DISTANCE: 2 x 4 KINDS 3,
    BISHOP_PAIR: 1 x 1 KINDS 40,
    /// For each own pawn on a bishop's colour: free, and blocked.
    BISHOP_PAWNS: 1 x 2 KINDS 4,
    /// A knight or a bishop, guarded by a pawn, that no enemy pawn can drive off.
    OUTPOST: 1 x 2 KINDS 20,
    MINOR_BEHIND_PAWN: 1 x 1 KINDS 10,
    /// A rook on a file with only enemy pawns, and with none.
    ROOK_FILE: 1 x 2 KINDS 25,
    DOUBLED: 1 x 1 KINDS 20,
    /// An isolated pawn and a backward one; with an enemy pawn ahead, and without.
    WEAK_PAWN: 2 x 2 KINDS 15,
    /// A pawn with a neighbour beside it, and one guarded by a pawn; by rank.
    CONNECTED: 2 x 8 CURVES 30,
    /// A passed pawn by rank: as such, blocked, free to step, free to run, and connected.
    PASSED: 5 x 8 CURVES 50,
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
    /// A check that is on offer, by kind: on an unsafe square, and on a safe one.
    CHECKS: 2 x 4 KINDS 40,
    /// For each enemy piece attacked, by its kind: by the side that waits, and by the side to move.
    THREAT_BY_PAWN: 2 x 5 KINDS 40,
    THREAT_BY_MINOR: 2 x 5 KINDS 30,
    THREAT_BY_ROOK: 2 x 5 KINDS 30,
    /// The same for an undefended pawn and an undefended piece.
    HANGING: 2 x 2 KINDS 25,
    /// For each enemy piece that a safe pawn step would attack.
    THREAT_BY_PUSH: 1 x 1 KINDS 20,
    /// For each square that both attack and the enemy does not hold firmly.
    RESTRICTION: 1 x 1 KINDS 4,
    /// For each attack on the enemy king's flank.
    FLANK_PRESSURE: 1 x 1 KINDS 4,

    // The rest add up to the danger for the enemy king.
    /// Without a queen, and with one.
    DANGER: 1 x 2 KINDS 100,
    /// By kind: for each piece that attacks the squares around the king, and for each such attack.
    DANGER_ATTACKS: 2 x 4 KINDS 20,
    /// A check that is on offer, by kind: on an unsafe square, and on a safe one.
    DANGER_CHECKS: 2 x 4 KINDS 50,
    /// For each square around the king: that is attacked and only king or queen defend, that a
    /// pawn attacks, that a knight or a bishop defends, and to which the king can flee.
    DANGER_SQUARES: 1 x 4 KINDS 20,
    /// For each attack on the king's flank, and for each square that is defended there.
    DANGER_FLANK: 1 x 2 KINDS 6,
    /// For each file at the king: with no pawn near in front of it, and with no attacker's pawn.
    DANGER_FILES: 1 x 2 KINDS 20,
    /// For each square from which a queen would see the king.
    DANGER_EXPOSURE: 1 x 1 KINDS 6,
}
