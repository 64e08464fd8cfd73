//! Gambit's `.efg`: the nodes in prefix order, each with its player, information set and outcome.

use std::borrow::Cow;
use std::collections::HashMap;

use super::assembly::Assembly;
use super::scanner::Scanner;
use super::{Fault, Parsed, Span};
use crate::number::Worth;
use crate::text::quoted;
use crate::{Number, Role, Tree, limits};

pub fn is_efg(span: Span<'_>) -> bool {
    span.text.split_whitespace().take(2).eq(["EFG", "2"])
}

/// A move's name, and its probability at a chance node.
type Action<'a> = (Cow<'a, str>, Option<Number>);

/// A node that still lacks children.
struct Parent<'a> {
    at: usize,
    /// Those that are left, from the last to the next.
    actions: Vec<Action<'a>>,
    /// The outcomes on the way here add to the payoffs below.
    banked: Vec<Number>,
}

struct Efg<'a> {
    scanner: Scanner<'a>,
    players: usize,
    /// By player, with 0 for chance, and number: the set's name and its actions.
    sets: HashMap<(usize, usize), (Cow<'a, str>, Vec<Action<'a>>)>,
    outcomes: HashMap<usize, Vec<Number>>,
}

pub fn read(span: Span<'_>, mut out: Assembly<'_>) -> Parsed<Tree> {
    let (sets, outcomes) = (HashMap::new(), HashMap::new());
    let mut efg = Efg { scanner: Scanner::new(span), players: 0, sets, outcomes };
    efg.header()?;
    let mut open: Vec<Parent<'_>> = Vec::new();
    loop {
        let (at, kind) = efg.word();
        if !["p", "c", "t"].contains(&kind) {
            return Err(Fault::new(at, "a move lacks its node: p, c or t should be here"));
        }
        let name = efg.string()?;
        let (action, probability) =
            open.last_mut().and_then(|parent| parent.actions.pop()).unwrap_or_default();
        // Gambit's names are only names: the file itself says who moves.
        let label = if name.trim().is_empty() { action } else { name };
        out.builder.label(&label).map_err(|error| Fault::new(at, error))?;
        probability.map_or(Ok(()), |probability| out.probability(at, probability))?;

        let choice = (kind != "t").then(|| efg.choice(at, kind == "c")).transpose()?;
        let mut banked = efg.outcome()?;
        for (payoff, earlier) in
            banked.iter_mut().zip(open.last().map_or(&[][..], |parent| &parent.banked))
        {
            if *earlier != Number::ZERO {
                *payoff = payoff.plus(*earlier);
            }
        }
        if let Some((role, actions)) = choice {
            out.role(at, role);
            out.open(at, None)?;
            open.push(Parent { at, actions: actions.into_iter().rev().collect(), banked });
        } else {
            out.leaf(at, &Worth::Payoffs(banked))?;
        }
        while let Some(parent) = open.pop_if(|parent| parent.actions.is_empty()) {
            out.close(parent.at)?;
        }
        if open.is_empty() {
            return match efg.next() {
                None => out.finish(),
                Some(_) => Err(Fault::new(efg.scanner.at(), "this comes after the tree has ended")),
            };
        }
    }
}

impl<'a> Efg<'a> {
    fn header(&mut self) -> Parsed<()> {
        for _ in ["EFG", "2", "R"] {
            self.word();
        }
        self.string()?;
        let at = self.scanner.at();
        self.players = self.braced(Self::string)?.len();
        limits::PLAYERS.check(self.players).map_err(|error| Fault::new(at, error))?;
        self.description().map(drop)
    }

    /// Who moves at the node at `at`, and the moves.
    fn choice(&mut self, at: usize, is_chance: bool) -> Parsed<(Role, Vec<Action<'a>>)> {
        let player = if is_chance { 0 } else { self.whole()? };
        if !is_chance && !(1..=self.players).contains(&player) {
            return Err(Fault::new(at, format!("there is no player {player}")));
        }
        let set = self.whole()?;
        if let Some((name, _)) = self.sets.get(&(player, set)).filter(|_| !is_chance) {
            let name = if name.is_empty() { String::new() } else { format!(", {},", quoted(name)) };
            return Err(Fault::new(
                at,
                format!(
                    "information set {set} of player {player}{name} holds more than one node: \
                 a game with hidden information has no value by search"
                ),
            ));
        }
        let name = self.description()?;
        if self.next() == Some('{') {
            let action =
                |efg: &mut Self| Ok((efg.string()?, is_chance.then(|| efg.number()).transpose()?));
            let actions = self.braced(action)?;
            self.sets.insert((player, set), (name.unwrap_or_default(), actions));
        }
        let refuse = || Fault::new(at, format!("information set {set} has no moves"));
        let (_, actions) = self.sets.get(&(player, set)).ok_or_else(refuse)?;
        Ok((if is_chance { Role::Chance } else { Role::Player(player as u8) }, actions.clone()))
    }

    fn outcome(&mut self) -> Parsed<Vec<Number>> {
        self.next();
        let (at, number) = (self.scanner.at(), self.whole()?);
        self.description()?;
        if self.next() == Some('{') {
            let payoffs = self.braced(Self::number)?;
            self.outcomes.insert(number, payoffs);
        }
        match self.outcomes.get(&number) {
            _ if number == 0 => Ok(vec![Number::ZERO; self.players]),
            Some(payoffs) if payoffs.len() == self.players => Ok(payoffs.clone()),
            _ => Err(Fault::new(at, format!("outcome {number} needs {} payoffs", self.players))),
        }
    }

    /// The next character that is no blank or comma.
    fn next(&mut self) -> Option<char> {
        self.scanner.skip_blank();
        while self.scanner.peek() == Some(',') {
            self.scanner.advance();
            self.scanner.skip_blank();
        }
        self.scanner.peek()
    }

    fn word(&mut self) -> (usize, &'a str) {
        self.next();
        (self.scanner.at(), self.scanner.word(false))
    }

    fn number(&mut self) -> Parsed<Number> {
        let (at, word) = self.word();
        word.parse().map_err(|_| Fault::new(at, "a number should be here"))
    }

    fn whole(&mut self) -> Parsed<usize> {
        let (at, word) = self.word();
        word.parse().map_err(|_| Fault::new(at, "a whole number should be here"))
    }

    /// A string that may be left out.
    fn description(&mut self) -> Parsed<Option<Cow<'a, str>>> {
        self.next();
        self.scanner.string(true)
    }

    fn string(&mut self) -> Parsed<Cow<'a, str>> {
        let string = self.description()?;
        string.ok_or_else(|| Fault::new(self.scanner.at(), "a name in quotes should be here"))
    }

    fn braced<T>(&mut self, entry: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        if self.next() != Some('{') {
            return Err(Fault::new(self.scanner.at(), "a list in braces should be here"));
        }
        self.scanner.advance();
        let mut entries = Vec::new();
        while self.next() != Some('}') {
            entries.push(entry(self)?);
            limits::PIECES
                .check(entries.len())
                .map_err(|error| Fault::new(self.scanner.at(), error))?;
        }
        self.scanner.advance();
        Ok(entries)
    }
}
