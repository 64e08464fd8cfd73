//! Random rules, in plain data. Nothing here comes from the library.
//!
//! A game is a maze of rooms, each described for whoever is to move in it. The rooms lie in wings.
//! Play can go round within a wing, and a door to a later wing cannot be undone: only such a door
//! scores points, or resets the count of quiet plies.

use fastrand::Rng;

/// How a game ends, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Won,
    Lost,
    Margin(i32),
}

#[derive(Clone, Copy, Debug)]
struct Door {
    to: usize,
    passes_turn: bool,
    mirrors: bool,
    points: i32,
}

#[derive(Debug)]
enum Room {
    Doors(Vec<Door>),
    /// A margin comes on top of the lead.
    Exit(End),
}

#[derive(Debug)]
#[expect(clippy::struct_excessive_bools, reason = "each is drawn by lot")]
pub struct Rules {
    rooms: Vec<Room>,
    /// How many rooms a wing has.
    pub wing: usize,
    pub has_cycles: bool,
    pub has_plain_wins: bool,
    pub has_margins: bool,
    has_points: bool,
    /// After this many plies in one wing, the game is drawn.
    pub patience: Option<u32>,
    /// At which occurrence a position is drawn.
    pub drawn_at: usize,
}

/// What the rule on repetition compares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    pub room: usize,
    pub second_to_move: bool,
    /// A mirror image has the same doors, numbered the other way round.
    pub mirrored: bool,
    /// Of the side to move.
    pub lead: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub position: Position,
    pub quiet_plies: u32,
}

impl Rules {
    pub fn random(rng: &mut Rng, size: usize) -> Self {
        let (has_cycles, has_mirrors) = (rng.u8(..3) > 0, rng.bool());
        let (has_plain_wins, has_margins) =
            [(true, false), (false, true), (true, true)][rng.usize(..3)];
        let has_points = has_margins && rng.bool() && size <= 100;
        let (wing, extra_turns) = (rng.usize(2..=size.min(8)), rng.u8(..3));
        // In a large maze, most lines are long.
        let (reach, exits) = if size > 100 { (24, 16) } else { (5, rng.usize(1..=3)) };
        let room = |at: usize| {
            if at + 1 == size || at > 0 && rng.usize(..size * exits) < at {
                return Room::Exit(match rng.u8(..5) {
                    0 | 1 if has_plain_wins => End::Won,
                    2 | 3 if has_plain_wins && (!has_margins || rng.bool()) => End::Lost,
                    _ if has_margins => End::Margin(rng.i32(-3..=3)),
                    _ => End::Margin(0),
                });
            }
            let door = |_| {
                let first = if has_cycles && rng.u8(..5) < 2 { at / wing * wing } else { at + 1 };
                let to = rng.usize(first..size.min(first + reach).max(first + 1));
                let scores = has_points && to / wing > at / wing;
                Door {
                    to,
                    passes_turn: rng.u8(..5) >= extra_turns,
                    mirrors: has_mirrors && rng.bool(),
                    points: if scores { rng.i32(0..=2) } else { 0 },
                }
            };
            Room::Doors((0..=(at * 7 + size) % 4).map(door).collect())
        };
        let rooms = (0..size).map(room).collect();
        let patience = (rng.u8(..6) == 0).then(|| rng.u32(2..=6));
        let drawn_at = rng.usize(2..=3);
        Self {
            rooms,
            wing,
            has_cycles,
            has_plain_wins,
            has_margins,
            has_points,
            patience,
            drawn_at,
        }
    }

    pub fn size(&self) -> usize {
        self.rooms.len()
    }

    /// The most that a side can lead by in this room.
    pub fn most_lead(&self, room: usize) -> i32 {
        if self.has_points { 2 * (room / self.wing) as i32 } else { 0 }
    }

    pub fn is_out_of_patience(&self, state: State) -> bool {
        matches!(self.rooms[state.position.room], Room::Doors(_))
            && Some(state.quiet_plies) == self.patience
    }

    pub fn end(&self, state: State) -> Option<End> {
        match self.rooms[state.position.room] {
            Room::Exit(End::Margin(more)) => Some(End::Margin(state.position.lead + more)),
            Room::Exit(end) => Some(end),
            Room::Doors(_) => self.is_out_of_patience(state).then_some(End::Margin(0)),
        }
    }

    /// How many moves there are, or would be but for the patience.
    pub fn moves(&self, state: State) -> usize {
        self.doors(state).len()
    }

    pub fn after(&self, state: State, mv: usize) -> State {
        let (Position { room, second_to_move, mirrored, lead }, doors) =
            (state.position, self.doors(state));
        let door = doors[if mirrored { doors.len() - 1 - mv } else { mv }];
        let position = Position {
            room: door.to,
            second_to_move: second_to_move != door.passes_turn,
            mirrored: mirrored != door.mirrors,
            lead: (lead + door.points) * if door.passes_turn { -1 } else { 1 },
        };
        let is_quiet = door.to / self.wing == room / self.wing;
        let counted = self.patience.filter(|_| is_quiet);
        State { position, quiet_plies: counted.map_or(0, |most| most.min(state.quiet_plies + 1)) }
    }

    fn doors(&self, state: State) -> &[Door] {
        match &self.rooms[state.position.room] {
            Room::Doors(doors) => doors,
            Room::Exit(_) => &[],
        }
    }
}
