//! The one way from any notation into a tree: what is said of a node, and then the node.

use super::words::{Says, probability_in, role_in};
use super::{Fault, Notes, Parsed};
use crate::number::Worth;
use crate::text::{counted, quoted};
use crate::{Error, Number, Role, Tree, TreeBuilder};

/// A tree in the making. Its faults and notes have their places in the text.
pub struct Assembly<'n> {
    pub builder: TreeBuilder,
    pub notes: &'n mut Notes,
    /// How many payoffs a leaf has, if the user has said.
    pub players: Option<usize>,
    /// A label of the next node that would give a role if it were plainer.
    perhaps: Option<(usize, String, Role)>,
    /// The lowest number that a player has, and where the last role of a player is stated.
    lowest_player: Option<(u8, usize)>,
    last_role_at: usize,
    has_payoffs: bool,
}

fn placed<T>(at: usize, result: Result<T, Error>) -> Parsed<()> {
    result.map(drop).map_err(|error| Fault::new(at, error))
}

impl<'n> Assembly<'n> {
    pub fn new(players: Option<usize>, notes: &'n mut Notes) -> Self {
        let (builder, perhaps, lowest_player) = (TreeBuilder::new(), None, None);
        Self {
            builder,
            notes,
            players,
            perhaps,
            lowest_player,
            last_role_at: 0,
            has_payoffs: false,
        }
    }

    /// Names the next node, and obeys any role or probability in the label.
    pub fn label(&mut self, at: usize, mut label: &str) -> Parsed<()> {
        if label.is_empty() {
            return Ok(());
        }
        if self.builder.is_under_chance()
            && let Some((probability, rest)) = probability_in(label)
        {
            self.probability(at, probability)?;
            label = rest;
        }
        match role_in(label, self.players.is_some()) {
            Says::Role(role) => {
                self.role(at, role);
                // In `B = min(3, 5)` the name is B.
                if self.builder.next_has_label() {
                    return Ok(());
                }
            }
            Says::Perhaps(role) => self.perhaps = Some((at, quoted(label), role)),
            Says::Nothing => {}
        }
        placed(at, self.builder.label(label))
    }

    pub fn role(&mut self, at: usize, role: Role) {
        self.builder.role(role);
        if role != Role::Chance {
            self.last_role_at = at;
        }
    }

    pub fn probability(&mut self, at: usize, probability: Number) -> Parsed<()> {
        placed(at, self.builder.probability(probability))
    }

    pub fn leaf(&mut self, at: usize, worth: &Worth) -> Parsed<()> {
        self.perhaps = None;
        self.check(at, worth)?;
        placed(at, self.builder.worth(worth))
    }

    pub fn open(&mut self, at: usize, estimate: Option<&Worth>) -> Parsed<()> {
        match (self.builder.next_role(), self.perhaps.take()) {
            (None, Some((at, label, role))) => self.notes.add("perhaps", at, || {
                format!("{label} is read as a name only: if {role} moves here, add ({role}) to it")
            }),
            (Some(Role::Player(number)), _)
                if self.lowest_player.is_none_or(|low| number < low.0) =>
            {
                self.lowest_player = Some((number, at));
            }
            _ => {}
        }
        estimate.map_or(Ok(()), |estimate| self.check(at, estimate))?;
        placed(at, self.builder.open_with(estimate))
    }

    pub fn close(&mut self, at: usize) -> Parsed<()> {
        placed(at, self.builder.close())
    }

    pub fn finish(mut self) -> Parsed<Tree> {
        if let Some((lowest, at)) = self.lowest_player {
            if lowest == 0 {
                self.builder.count_players_from_one();
            }
            let first = lowest.min(1);
            if !self.has_payoffs {
                self.notes.add("players", at, || {
                    format!("player {first} is read as MAX, and player {} as MIN", first + 1)
                });
            } else if first == 0 {
                self.notes.add("players", at, || "player 0 is shown as player 1, and so on".into());
            }
        }
        self.builder.finish().map_err(|error| Fault::new(self.last_role_at, error))
    }

    fn check(&mut self, at: usize, worth: &Worth) -> Parsed<()> {
        let is_payoffs = matches!(worth, Worth::Payoffs(_));
        self.has_payoffs |= is_payoffs;
        let count = worth.numbers().len();
        let cause = match self.players {
            Some(players) if players != count || !is_payoffs => format!(
                "with {}, a leaf is {} in brackets, but this has {count}",
                counted(players as u64, "player", "players"),
                counted(players as u64, "payoff", "payoffs"),
            ),
            None if self.has_payoffs && !is_payoffs => {
                "this is a single number, but other leaves have a payoff for each player".to_owned()
            }
            _ => return Ok(()),
        };
        Err(Fault::new(at, cause))
    }
}
