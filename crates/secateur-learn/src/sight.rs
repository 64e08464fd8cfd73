//! How a model sees a game, and judges its positions for the engine.

use std::any::Any;
use std::sync::Arc;

use secateur::engine::Evaluator;
use secateur::internal::{Bench, Diagram, Judge, Seer, read_board, type_label};
use secateur::{Board, Error, Game, LayoutError, Pruning};

use crate::Model;
use crate::network::Accumulator;
use crate::shape::Shape;

/// Every model has the same units, so one set of margins serves all games.
const PRUNING: Pruning = Pruning::new().futility(40).reverse_futility(60);

/// How to read the positions of a game.
pub struct Sight<G> {
    /// The game's name, for people.
    pub name: fn(&G) -> String,
    /// A position's board, with all that describes it.
    pub diagram: fn(&G) -> Result<Diagram, LayoutError>,
    /// Writes the cells, by the shape's numbers for the pieces, and the counters. It must be quick.
    pub read: fn(&G, &Shape, &mut [u8], &mut [i32]),
    /// Whether the game is interpreted: its moves are costly, and its kinds of piece become known
    /// only as they appear.
    pub is_interpreted: bool,
}

impl<G> Clone for Sight<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G> Copy for Sight<G> {}

impl<G: Board> Sight<G> {
    /// The sight of a game that describes its board.
    pub fn of_board() -> Self {
        Self {
            name: |_| type_label::<G>(),
            diagram: Diagram::of,
            read: |game, shape, cells, counters| read_board(game, shape.columns, cells, counters),
            is_interpreted: false,
        }
    }
}

/// Reads positions into [spots](crate::shape).
pub(crate) struct Reader<'a, G> {
    sight: Sight<G>,
    shape: &'a Shape,
    spots: Vec<u8>,
    counters: Vec<i32>,
}

impl<'a, G> Reader<'a, G> {
    pub(crate) fn new(sight: Sight<G>, shape: &'a Shape) -> Self {
        let counters = vec![0; shape.counters.len()];
        Self { sight, shape, spots: vec![0; shape.spots()], counters }
    }

    pub(crate) fn read(&mut self, game: &G) -> &[u8] {
        let cells = &mut self.spots[..self.shape.cells()];
        (self.sight.read)(game, self.shape, cells, &mut self.counters);
        self.shape.settle(&mut self.spots, &self.counters);
        &self.spots
    }
}

/// Gives what a position is worth to a seat, from -1 to 1.
pub(crate) type Appraiser<'a, G> = Box<dyn FnMut(&G, usize) -> f32 + 'a>;

/// A model with the means to see its game.
pub struct Seen<G> {
    model: Model,
    sight: Sight<G>,
    /// A pointer, so that the check is compiled only where it is wanted.
    admit: fn(&Self, &G, bool) -> Result<(), Error>,
}

impl<G: Game + 'static> Seen<G> {
    /// A model that every engine will [hold against its game](Model::admit).
    pub fn new(model: &Model, sight: Sight<G>) -> Self {
        let admit = |Self { model, sight, .. }: &Self, game: &G, is_known| {
            if is_known { model.admit_again(game, *sight) } else { model.admit(game, *sight) }
        };
        Self { model: model.clone(), sight, admit }
    }

    /// A model that is known to fit the game.
    pub fn admitted(model: &Model, sight: Sight<G>) -> Self {
        Self { model: model.clone(), sight, admit: |_, _, _| Ok(()) }
    }

    /// Gives positions' estimates, in Elo for the side to move.
    pub fn judge(&self) -> Judge<'_, G> {
        let mut reader = Reader::new(self.sight, &self.model.about().shape);
        let mut accumulator = Accumulator::new(self.model.network());
        Box::new(move |game| accumulator.judge(reader.read(game), game.to_move().index()))
    }

    /// The same in a game with chance or more players: the payoff that a seat may expect.
    pub fn seer(&self) -> Seer<'_, G> {
        let (cast, mut appraise) = (self.model.about().cast, self.appraiser());
        Box::new(move |game, seat| cast.map_or(0.0, |cast| cast.payoff(appraise(game, seat))))
    }

    pub(crate) fn appraiser(&self) -> Appraiser<'_, G> {
        let mut reader = Reader::new(self.sight, &self.model.about().shape);
        let mut accumulator = Accumulator::new(self.model.network());
        let Some(cast) = self.model.about().cast else { return Box::new(|_, _| 0.0) };
        Box::new(move |game, seat| {
            let (head, is_turned) = cast.head(game.seat_to_move(), game.chance_to_move(), seat);
            let worth = accumulator.worth(reader.read(game), head);
            if is_turned { -worth } else { worth }
        })
    }

    fn inside(any: &dyn Any) -> &Self {
        any.downcast_ref().expect("a bench is given its own model")
    }
}

impl<G: Game + 'static> Evaluator<G> for Seen<G> {
    fn bench(&self) -> Bench<G> {
        Bench {
            model: Arc::new(Self { model: self.model.clone(), ..*self }),
            admit: |seen, earliest, is_known| {
                let seen = Self::inside(seen);
                (seen.admit)(seen, earliest, is_known)
            },
            judge: |seen| Self::inside(seen).judge(),
            seer: |seen| Self::inside(seen).seer(),
            pruning: PRUNING,
        }
    }
}

impl<G: Board + 'static> Evaluator<G> for Model {
    fn bench(&self) -> Bench<G> {
        Seen::new(self, Sight::of_board()).bench()
    }
}
