//! Random rules as a `Game`, with a random choice of true hooks.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use fastrand::Rng;
use secateur::engine::Evaluator;
use secateur::internal::Bench;
use secateur::{
    Board, Game, Key, Layout, Moves, Node, Outcome, Player, Probe, Properties, Pruning, Score,
    Symmetry,
};

use crate::rules::{End, Position, Rules, State};
use crate::truth::{Atlas, PLAIN_WIN, Worth};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Keys {
    SmallInts,
    /// Past 64 bits, and past the 84 that are exact.
    Shifted(u32),
    Prehashed,
    Hashed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Images {
    Apart,
    Declared,
    /// One bare key for both, as a game without cycles may have.
    Merged,
}

#[derive(Debug)]
#[expect(clippy::struct_excessive_bools, reason = "each is a hook that is used or not")]
pub struct Hooks {
    keys: Option<Keys>,
    images: Images,
    key_has_turn: bool,
    banks: bool,
    properties: Properties,
    knows: bool,
    undoes: bool,
    salt: u64,
}

pub struct World {
    pub rules: Rules,
    pub hooks: Hooks,
    pub atlas: Atlas,
    /// What each move gets where there is no past.
    known: HashMap<State, Vec<Worth>>,
}

impl World {
    pub fn random(rng: &mut Rng, size: usize) -> Self {
        let mut rules = Rules::random(rng, size);
        let mut properties = Properties::new();
        let is_declared = rng.bool();
        match (is_declared, rules.has_cycles || rng.u8(..4) == 0) {
            (true, true) => properties = properties.drawn_at_occurrence(rules.drawn_at as u32),
            (true, false) => properties = properties.never_repeats(),
            (false, _) => rules.drawn_at = 2,
        }
        if !rules.has_plain_wins && rng.bool() {
            properties = properties.margins_up_to(60);
        }
        if size.is_multiple_of(4) {
            properties = properties.rank_correction(if size.is_multiple_of(8) { 500 } else { 0 });
        }
        let kinds = [
            Keys::SmallInts,
            Keys::SmallInts,
            Keys::Shifted(62),
            Keys::Shifted(82),
            Keys::Prehashed,
            Keys::Hashed,
        ];
        let needs_key = rules.has_cycles || is_declared || size > 16;
        let images = [Images::Apart, Images::Declared, Images::Merged];
        let may_repeat =
            rules.has_cycles || properties.drawn_at_occurrence(rules.drawn_at as u32) == properties;
        let hooks = Hooks {
            keys: rng.choice(kinds).filter(|_| needs_key || rng.u8(..4) > 0),
            images: images[rng.usize(..if may_repeat { 2 } else { 3 })],
            key_has_turn: rng.bool(),
            banks: !rules.has_plain_wins && rng.bool(),
            properties,
            // Hooks that are true of a position without a past need the rule to be declared.
            knows: (is_declared || !rules.has_cycles) && rules.patience.is_none() && rng.bool(),
            undoes: rng.bool(),
            salt: rng.u64(..),
        };
        let atlas = Atlas::of(&rules);
        let known = if hooks.knows { atlas.analyse(&[]).all_moves() } else { HashMap::new() };
        Self { rules, hooks, atlas, known }
    }
}

#[derive(Clone)]
pub struct Maze {
    pub world: Arc<World>,
    pub state: State,
}

pub fn score_of(worth: Worth) -> Score {
    match worth.margin {
        PLAIN_WIN => Score::win_in(worth.plies()),
        margin if margin == -PLAIN_WIN => Score::loss_in(worth.plies()),
        margin => Score::by(margin),
    }
}

impl Maze {
    pub fn at(&self, state: State) -> Self {
        Self { world: self.world.clone(), state }
    }

    /// A number that is always the same for one room and `question`.
    fn whim(&self, question: u64) -> u64 {
        let seed = self.world.hooks.salt ^ ((self.state.position.room as u64) << 8 | question);
        Rng::with_seed(seed).u64(..) >> 8
    }

    fn key_with(&self, mirrored: bool) -> Option<Key> {
        let (hooks, position) = (&self.world.hooks, self.state.position);
        let lead =
            if hooks.banks { 0 } else { 2 * position.lead.abs() - i32::from(position.lead < 0) };
        let turn = hooks.key_has_turn && position.second_to_move;
        let number = (lead as u64 * 4 + u64::from(mirrored) * 2 + u64::from(turn)) << 12
            | position.room as u64;
        Some(match hooks.keys? {
            Keys::SmallInts => Key::exact(number.into()),
            Keys::Shifted(bits) => Key::exact(u128::from(number) << bits),
            Keys::Prehashed => Key::prehashed(number),
            Keys::Hashed => Key::hash(&number),
        })
    }

    /// True bounds, some of them tight.
    fn bounds(&self, question: u64) -> Probe<usize> {
        let Some(moves) = self.world.known.get(&self.state) else { return Probe::open() };
        let best = *moves.iter().max().unwrap();
        match self.whim(question) % 12 {
            0 => Probe::open().exactly(score_of(best)),
            1 => Probe::open().at_least(score_of(best)),
            2 => Probe::open().at_most(score_of(best)),
            3 => Probe::open().at_least(score_of(best).min(Score::by(1))),
            4 => Probe::open().at_most(score_of(best).max(Score::DRAW)),
            _ => Probe::open(),
        }
    }
}

impl Game for Maze {
    type Move = usize;

    fn to_move(&self) -> Player {
        if self.state.position.second_to_move { Player::SECOND } else { Player::FIRST }
    }

    fn moves(&self, out: &mut Moves<'_, usize>) {
        out.extend(0..self.world.rules.moves(self.state));
    }

    fn play(&mut self, mv: usize) {
        self.state = self.world.rules.after(self.state, mv);
    }

    fn outcome(&self) -> Option<Outcome> {
        Some(match self.world.rules.end(self.state)? {
            End::Won => Outcome::win(self.to_move()),
            End::Lost => Outcome::win(self.to_move().opponent()),
            End::Margin(lead) => Outcome::margin(self.to_move(), lead),
        })
    }

    fn evaluate(&self) -> i32 {
        if self.has_evaluation() { self.whim(0) as i32 % 5 } else { 0 }
    }

    fn has_evaluation(&self) -> bool {
        !self.world.hooks.salt.is_multiple_of(3)
    }

    fn key(&self) -> Option<Key> {
        let (hooks, own) = (&self.world.hooks, self.key_with(self.state.position.mirrored)?);
        let key = match hooks.images {
            Images::Apart => own,
            Images::Declared => own.symmetric(self.key_with(true)?),
            Images::Merged => self.key_with(true)?,
        };
        Some(if hooks.banks { key.banked(self.state.position.lead as i16) } else { key })
    }

    fn probe(&self, _: &Node) -> Probe<usize> {
        if let Some(outcome) = self.outcome() {
            return Probe::over(outcome, self.to_move());
        }
        let forced = self.world.known.get(&self.state).filter(|_| self.whim(1).is_multiple_of(4));
        let best = forced.and_then(|moves| (0..moves.len()).max_by_key(|mv| moves[*mv]));
        best.into_iter().fold(self.bounds(2), Probe::forced)
    }

    fn search_moves(&self, node: &Node, out: &mut Moves<'_, usize>) {
        let Some(moves) = self.world.known.get(&self.state) else { return self.moves(out) };
        let best = (0..moves.len()).max_by_key(|mv| moves[*mv]);
        for (mv, worth) in moves.iter().enumerate() {
            match self.whim(10 + mv as u64) % 5 {
                0 if Some(mv) != best => {}
                1 if node.target().is_some_and(|target| score_of(*worth) < target) => {
                    out.others_at_most(score_of(*worth));
                }
                rank => out.push_ranked(mv, rank as i32 - 2),
            }
        }
    }

    fn rank(&self, _: &Node) -> i32 {
        self.evaluate()
    }

    fn move_index(&self, mv: &usize) -> Option<usize> {
        self.world.hooks.salt.is_multiple_of(5).then_some(self.state.position.room + mv)
    }

    fn with_move<R>(&mut self, mv: usize, visit: impl FnOnce(&mut Self) -> R) -> R {
        let before = self.state;
        if !self.world.hooks.undoes {
            return visit(&mut self.at(self.world.rules.after(before, mv)));
        }
        self.play(mv);
        let result = visit(self);
        self.state = before;
        result
    }

    fn noisy_moves(&self, out: &mut Moves<'_, usize>) {
        out.extend(self.whim(3).is_multiple_of(5).then_some(0));
    }

    fn threatened(&self) -> bool {
        self.whim(4).is_multiple_of(7)
    }

    fn settle(&self, _: &Node) -> Probe<usize> {
        self.bounds(5)
    }

    fn scouting(&self) -> u32 {
        if self.world.hooks.knows { self.whim(6) as u32 % 3 } else { 0 }
    }

    fn properties(&self) -> Properties {
        self.world.hooks.properties
    }

    fn drawn_by_rule(&self) -> bool {
        self.world.rules.is_out_of_patience(self.state)
    }

    fn plies_left(&self) -> Option<u32> {
        self.world.rules.patience.map(|most| most - self.state.quiet_plies)
    }
}

/// The room's number stands on the left or, in a mirror image, on the right.
impl Board for Maze {
    fn layout(&self) -> Layout {
        let mirrored = Layout::grid(1, 4).counter("lead", None).symmetry(Symmetry::LEFT_RIGHT);
        mirrored.symmetry(Symmetry::IN_PLACE.swapping_sides()).whole()
    }

    fn cell(&self, _: usize, column: usize) -> u8 {
        let Position { room, mirrored, .. } = self.state.position;
        let [low, high] = (room as u16 + 1).to_le_bytes();
        [low, high, 0, 0][if mirrored { 3 - column } else { column }]
    }

    fn counters(&self) -> impl IntoIterator<Item = i32> {
        [self.state.position.lead]
    }
}

/// Stands for a learned model.
pub struct Whims;

impl Evaluator<Maze> for Whims {
    fn bench(&self) -> Bench<Maze> {
        Bench {
            seer: |_| unreachable!("a maze is a duel"),
            model: Arc::new(()),
            admit: |_, _, _| Ok(()),
            judge: |_| Box::new(|game: &Maze| game.whim(7) as i32 % 300),
            pruning: Pruning::new().futility(40).reverse_futility(60),
        }
    }
}

impl PartialEq for Maze {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state
    }
}

impl Eq for Maze {}

impl Hash for Maze {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.state.hash(hasher);
    }
}
