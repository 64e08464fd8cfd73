//! The commands that a GUI sends.

/// A command, with the words that follow it.
#[derive(Debug, PartialEq, Eq)]
pub enum Command<'a> {
    Uci,
    IsReady,
    SetOption(Vec<&'a str>),
    NewGame,
    Position(String),
    Go(Vec<&'a str>),
    Stop,
    PonderHit,
    Quit,
}

impl<'a> Command<'a> {
    /// As the protocol asks, unknown words before a command are skipped.
    pub fn read(line: &'a str) -> Option<Self> {
        let mut words = line.split_whitespace();
        loop {
            return Some(match words.next()? {
                "uci" => Self::Uci,
                "isready" => Self::IsReady,
                "setoption" => Self::SetOption(words.collect()),
                "ucinewgame" => Self::NewGame,
                "position" => Self::Position(words.collect::<Vec<_>>().join(" ")),
                "go" => Self::Go(words.collect()),
                "stop" => Self::Stop,
                "ponderhit" => Self::PonderHit,
                "quit" => Self::Quit,
                "debug" | "register" => return None,
                _ => continue,
            });
        }
    }
}
