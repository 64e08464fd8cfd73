//! Checks that positions with one key are the same game.
//!
//! They need not be equal: mirror images may have a key in common. So they are compared by the shape of the
//! trees below them, which owes nothing to the key or to what the moves are called.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::rc::Rc;

use foldhash::quality::FixedState;

use super::company::Answers;
use super::hunt::{Inspector, Subject};
use super::mistake::{Flaw, require};
use super::rules::listed;
use crate::game::Digest;
use crate::game::company::Company;
use crate::{Game, Player, Score, after_move, perft};

/// A comparison looks as deep as it can within this many lines of play.
const LINES: u64 = 300;
const MAX_DEPTH: u32 = 8;
/// The openings come up in every game, and would take all the time.
const COMPARISONS_PER_KEY: u32 = 4;

pub(super) struct Keys<G: Game> {
    seen: HashMap<Digest, Seen<G>, FixedState>,
    pub(super) compared: usize,
}

/// The earliest position with some key.
struct Seen<G: Game> {
    position: G,
    line: Rc<[G::Move]>,
    ply: usize,
    agreed: u32,
}

impl<G: Game> Keys<G> {
    pub(super) fn new() -> Self {
        Self { seen: HashMap::default(), compared: 0 }
    }

    fn meet(
        &mut self,
        subject: &Subject<'_, G>,
        (game, digest): (&G, Digest),
        line: &Rc<[G::Move]>,
        ply: usize,
    ) -> Result<(), Flaw> {
        let here = |agreed| Seen { position: game.clone(), line: Rc::clone(line), ply, agreed };
        let seen = self.seen.entry(digest).or_insert_with(|| here(0));
        let other = &seen.line[..seen.ply];
        if *other == line[..ply] || seen.agreed >= COMPARISONS_PER_KEY {
            return Ok(());
        }
        self.compared += 1;
        require!(
            same_game(game, &seen.position),
            Key,
            "`key` is the same as {}, but the two positions play differently",
            subject.place(other)
        );
        seen.agreed += 1;
        if ply < seen.ply {
            *seen = here(seen.agreed);
        }
        Ok(())
    }
}

impl<G: Game> Inspector<G> for Keys<G> {
    fn inspect(
        &mut self,
        subject: &Subject<'_, G>,
        line: &[G::Move],
        ply: &mut usize,
    ) -> Result<(), Flaw> {
        let line = Rc::from(line);
        for (at, game) in
            subject.positions(&line).enumerate().filter(|(_, game)| game.outcome().is_none())
        {
            *ply = at;
            for digest in
                game.key().into_iter().flat_map(|key| [Some(key.own), key.shared]).flatten()
            {
                self.meet(subject, (&game, digest), &line, at)?;
            }
            check_children(subject, &game)?;
            check_null_move(&game)?;
        }
        Ok(())
    }
}

/// A key that overlooks some detail is most likely to be shared by two moves from one position.
fn check_children<G: Game>(subject: &Subject<'_, G>, game: &G) -> Result<(), Flaw> {
    let mut earlier: Vec<(Digest, G::Move, G)> = Vec::new();
    for mv in listed(|out| game.moves(out)) {
        let child = after_move(game, mv.clone());
        let Some(key) = child.key().filter(|_| child.outcome().is_none()) else { continue };
        if let Some((_, other, twin)) = earlier.iter().find(|(other, ..)| *other == key.common()) {
            let [one, other] = [other, &mv].map(|mv| (subject.name)(game, mv));
            require!(
                same_game(twin, &child),
                Key,
                "{one} and {other} lead to the same `key`, but the two positions play differently"
            );
        }
        earlier.push((key.common(), mv, child));
    }
    Ok(())
}

/// Random play seldom meets one board with each side to move, but a null move does.
fn check_null_move<G: Game>(game: &G) -> Result<(), Flaw> {
    if game.key().is_some()
        && !game.threatened()
        && let Some(skipped) = game.null_move()
    {
        require!(
            skipped.key() != game.key() || same_game(game, &skipped),
            Key,
            "`key` is the same after `null_move`: it must tell whose turn it is"
        );
    }
    Ok(())
}

fn same_game<G: Game>(a: &G, b: &G) -> bool {
    let depth = (1..MAX_DEPTH).find(|&depth| perft(a, depth + 1) > LINES).unwrap_or(MAX_DEPTH);
    let shape = |game: &G| match Company::of(game) {
        Ok(company) if !game.is_duel() => {
            shape_of_payoffs(game, depth, &company, game.seat_to_move())
        }
        _ => shape(game, depth, game.to_move(), game.key().map_or(0, |key| key.banked)),
    };
    shape(a) == shape(b)
}

/// The same as [`shape`] in a game that is no duel, with the seats counted from `own`.
fn shape_of_payoffs<G: Game>(game: &G, depth: u32, company: &Company, own: usize) -> u64 {
    let (hasher, Answers { seat, is_chance, mut worths, .. }) =
        (FixedState::default(), Answers::of(game));
    if game.outcome().is_some() {
        worths.rotate_left(own % company.seats);
        return hasher.hash_one(worths);
    }
    let child = |mv: G::Move| {
        let weight = if is_chance { game.chance_weight(&mv) } else { 1.0 };
        let is_followed = depth > 0 && weight > 0.0;
        let below =
            is_followed.then(|| shape_of_payoffs(&after_move(game, mv), depth - 1, company, own));
        hasher.hash_one((weight.to_bits(), below))
    };
    let children = listed(|out| game.moves(out)).into_iter().map(child).fold(0, u64::wrapping_add);
    hasher.hash_one((
        (seat + company.seats - own % company.seats) % company.seats,
        is_chance,
        children,
    ))
}

/// A hash of the tree to `depth`, whatever the order of its moves, as `player` sees it whose
/// banked lead is `lead`. Keys leave out the counters behind draws by rule, so those play on.
fn shape<G: Game>(game: &G, depth: u32, player: Player, lead: i16) -> u64 {
    let hasher = FixedState::default();
    match game.outcome() {
        Some(outcome) if !game.drawn_by_rule() => {
            hasher.hash_one(Score::of(outcome, player).0 - i32::from(lead))
        }
        _ if depth == 0 => hasher.hash_one((game.to_move() == player, 0_u64)),
        _ => {
            let moves = listed(|out| game.moves(out));
            let children = moves
                .iter()
                .map(|mv| shape(&after_move(game, mv.clone()), depth - 1, player, lead));
            hasher.hash_one((game.to_move() == player, children.fold(0, u64::wrapping_add)))
        }
    }
}
