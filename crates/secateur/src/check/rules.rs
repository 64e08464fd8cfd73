//! Checks what needs no search: move lists, copies, undo, properties and the engine's hooks.

use std::collections::HashSet;

use super::company::{Answers, check_company};
use super::hunt::{Inspector, Subject};
use super::mistake::{Flaw, Kind, require};
use crate::game::{MOST_FAMILIES, MOVE_INDICES};
use crate::repetition::Identity;
use crate::{Game, Key, MoveList, Moves, Outcome, Player, Properties, after_move, legal_moves};

pub(super) struct Rules {
    pub(super) longest_game: usize,
}

impl<G: Game> Inspector<G> for Rules {
    fn inspect(
        &mut self,
        subject: &Subject<'_, G>,
        line: &[G::Move],
        ply: &mut usize,
    ) -> Result<(), Flaw> {
        // Every move is made and undone on this one, so that damage which shows only later does.
        let mut used = subject.start.clone();
        let mut occurred = HashSet::new();
        for (at, game) in subject.positions(line).enumerate() {
            *ply = at;
            let checked = check_position(subject, &game, &mut used);
            game.failure().map_or(checked, |failure| Err(Flaw::failure(failure)))?;
            if let Some(position) = Identity::of(&game)
                .filter(|_| game.properties().never_repeats && game.outcome().is_none())
            {
                require!(
                    occurred.insert(position),
                    Properties,
                    "this `key` has occurred before in the game, but `never_repeats` is declared"
                );
            }
            if let Some(mv) = line.get(at) {
                used.play(mv.clone());
            }
        }
        require!(
            line.len() <= self.longest_game || !subject.start.is_duel(),
            Endless,
            "the game has not ended in {} plies; if positions can repeat, give it a `key` that is \
             the same when they do",
            self.longest_game
        );
        Ok(())
    }
}

fn check_position<G: Game>(subject: &Subject<'_, G>, game: &G, used: &mut G) -> Result<(), Flaw> {
    let view = View::of(game);
    check_copies(game, &view)?;
    check_properties(game, subject.start.properties())?;
    check_company(game)?;
    if let Some(method) = view.differs(used) {
        return Err(Flaw::new(
            Kind::Undo,
            format!("`{method}` is wrong here after `with_move` in earlier positions"),
        ));
    }
    if view.outcome.is_some() {
        return Ok(());
    }
    require!(
        !view.moves.is_empty(),
        Moves,
        "there are no moves and no outcome: `outcome` must end the game, or `moves` offer a pass"
    );
    check_list(subject, game, &view.moves, Kind::Moves, "moves")?;
    check_list(subject, game, &view.noisy, Kind::NoisyMoves, "noisy_moves")?;
    for mv in &view.moves {
        check_undo(subject, game, &view, used, mv)?;
        let index = game.move_index(mv).unwrap_or(0);
        let name = || (subject.name)(game, mv);
        require!(
            index < MOVE_INDICES,
            MoveIndex,
            "`move_index` of {} is {index}, not below {MOVE_INDICES}",
            name()
        );
    }
    require!(
        view.families.len() <= MOST_FAMILIES,
        Families,
        "`families` gives more than {MOST_FAMILIES} numbers"
    );
    let _ = game.pruning();
    check_plies_left(subject, game, &view.moves)?;
    check_null_move(game)
}

/// All that a position tells. Games need not be `Eq`, and a search sees no more than this.
struct View<M> {
    to_move: Player,
    outcome: Option<Outcome>,
    moves: Vec<M>,
    noisy: Vec<M>,
    key: Option<Key>,
    evaluation: i32,
    threatened: bool,
    extends: bool,
    scouting: u32,
    families: Vec<u64>,
    plies_left: Option<u32>,
    company: Answers,
}

impl<M: Eq> View<M> {
    fn of<G: Game<Move = M>>(game: &G) -> Self {
        let outcome = game.outcome();
        let open = outcome.is_none().then_some(game);
        Self {
            to_move: game.to_move(),
            outcome,
            moves: legal_moves(game),
            noisy: open.map(|game| listed(|out| game.noisy_moves(out))).unwrap_or_default(),
            key: game.key(),
            evaluation: open.map_or(0, G::evaluate),
            threatened: open.is_some_and(G::threatened),
            extends: open.is_some_and(G::extends),
            scouting: open.map_or(0, G::scouting),
            families: open
                .map(|game| game.families().into_iter().take(MOST_FAMILIES + 1).collect())
                .unwrap_or_default(),
            plies_left: game.plies_left(),
            company: Answers::of(game),
        }
    }

    /// The first method that `game` answers otherwise. Undoing may reorder a game's pieces, and
    /// so its moves.
    fn differs<G: Game<Move = M>>(&self, game: &G) -> Option<&'static str> {
        let other = Self::of(game);
        let alike =
            |a: &[M], b: &[M]| a == b || a.len() == b.len() && a.iter().all(|mv| b.contains(mv));
        let worth = if self.outcome.is_some() { "seat_payoff" } else { "seat_estimate" };
        let same = [
            ("to_move", self.to_move == other.to_move),
            ("outcome", self.outcome == other.outcome),
            ("moves", alike(&self.moves, &other.moves)),
            ("key", self.key == other.key),
            ("evaluate", self.evaluation == other.evaluation),
            ("noisy_moves", alike(&self.noisy, &other.noisy)),
            ("threatened", self.threatened == other.threatened),
            ("extends", self.extends == other.extends),
            ("scouting", self.scouting == other.scouting),
            ("families", self.families == other.families),
            ("plies_left", self.plies_left == other.plies_left),
            ("seat_to_move", self.company.seat == other.company.seat),
            ("chance_to_move", self.company.is_chance == other.company.is_chance),
            ("chance_weight", self.company.weights == other.company.weights),
            (worth, self.company.worths == other.company.worths),
        ];
        same.into_iter().find(|(_, same)| !same).map(|(method, _)| method)
    }
}

fn check_copies<G: Game>(game: &G, view: &View<G::Move>) -> Result<(), Flaw> {
    let require_same = |other: &G, when: &str| match view.differs(other) {
        Some(method) => {
            Err(Flaw::new(Kind::Copy, format!("`{method}` gives another answer {when}")))
        }
        None => Ok(()),
    };
    require_same(game, "when it is asked again")?;
    require_same(&game.clone(), "on a clone")?;
    if let Some(mv) = view.moves.first() {
        drop(after_move(game, mv.clone()));
    }
    require_same(game, "once a move is played on a clone: the two share state")
}

fn check_properties<G: Game>(game: &G, declared: Properties) -> Result<(), Flaw> {
    let outcome = game.outcome();
    require!(game.properties() == declared, Properties, "`properties` differs from the start's");
    if declared.drawn_at.is_some() && outcome.is_none() {
        require!(
            !declared.never_repeats,
            Properties,
            "`never_repeats` turns off the rule that `drawn_at_occurrence` declares"
        );
        require!(
            game.key().is_some(),
            Properties,
            "`drawn_at_occurrence` is declared, but without a `key` no repetition can be seen"
        );
    }
    require!(
        !game.drawn_by_rule() || outcome == Some(Outcome::DRAW),
        Properties,
        "`drawn_by_rule` is true, but `outcome` is not a draw"
    );
    let admitted =
        outcome.filter(|_| game.is_duel()).map_or(Ok(()), |outcome| declared.admit(outcome));
    admitted.map_err(|error| Flaw::new(Kind::Properties, error.to_string()))
}

fn check_undo<G: Game>(
    subject: &Subject<'_, G>,
    game: &G,
    view: &View<G::Move>,
    used: &mut G,
    mv: &G::Move,
) -> Result<(), Flaw> {
    let child = View::of(&after_move(game, mv.clone()));
    let inside = used.with_move(mv.clone(), |made| {
        let differs = child.differs(made);
        // A search nests its moves, which one saved state does not survive.
        if let (None, Some(reply)) = (differs, child.moves.last()) {
            made.with_move(reply.clone(), |_| ());
        }
        differs
    });
    let wrong = |message: String| Err(Flaw::new(Kind::Undo, message));
    let name = || (subject.name)(game, mv);
    match (inside, view.differs(used)) {
        (Some(method), _) => {
            wrong(format!("`with_move` and `play` of {} differ in `{method}`", name()))
        }
        (_, Some(method)) => wrong(format!(
            "`with_move` of {}, with a reply inside, leaves `{method}` changed",
            name()
        )),
        (None, None) => Ok(()),
    }
}

fn check_plies_left<G: Game>(
    subject: &Subject<'_, G>,
    game: &G,
    moves: &[G::Move],
) -> Result<(), Flaw> {
    let Some(left) = game.plies_left() else { return Ok(()) };
    require!(left > 0, PliesLeft, "`plies_left` is 0, but the game goes on");
    for mv in moves {
        let child = after_move(game, mv.clone());
        let then = child.plies_left().filter(|_| child.outcome().is_none()).unwrap_or(u32::MAX);
        require!(
            then >= left - 1,
            PliesLeft,
            "{} takes `plies_left` from {left} to {then}",
            (subject.name)(game, mv)
        );
    }
    Ok(())
}

fn check_null_move<G: Game>(game: &G) -> Result<(), Flaw> {
    let Some(skipped) = (!game.threatened()).then(|| game.null_move()).flatten() else {
        return Ok(());
    };
    require!(
        skipped.to_move() != game.to_move(),
        NullMove,
        "`null_move` does not hand over the turn"
    );
    require!(
        skipped.outcome().is_some() || !legal_moves(&skipped).is_empty(),
        NullMove,
        "`null_move` gives a position with no moves and no outcome"
    );
    Ok(())
}

/// Requires that the moves which `method` listed are legal, and that none comes twice.
pub(super) fn check_list<G: Game>(
    subject: &Subject<'_, G>,
    game: &G,
    list: &[G::Move],
    kind: Kind,
    method: &str,
) -> Result<(), Flaw> {
    let legal = legal_moves(game);
    for (at, mv) in list.iter().enumerate() {
        // Only a legal move has a name.
        if !legal.contains(mv) {
            return Err(Flaw::new(kind, format!("`{method}` gives {mv:?}, which is not legal")));
        }
        if list[..at].contains(mv) {
            return Err(Flaw::new(
                kind,
                format!("`{method}` lists {} twice", (subject.name)(game, mv)),
            ));
        }
    }
    Ok(())
}

pub(super) fn listed<M>(list: impl FnOnce(&mut Moves<'_, M>)) -> Vec<M> {
    MoveList::new().fill(list).map(|(mv, _)| mv).collect()
}
