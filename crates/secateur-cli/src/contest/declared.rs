//! An option, as a UCI program declares it.

pub struct Declared {
    pub name: String,
    /// The words after `type`.
    kind: Vec<String>,
}

impl Declared {
    pub fn read(line: &str) -> Option<Self> {
        let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
        let (name, kind) = line.strip_prefix("option name ")?.split_once(" type ")?;
        Some(Self { name: name.to_owned(), kind: kind.split(' ').map(str::to_owned).collect() })
    }

    /// The value as it is to be sent.
    pub fn accept(&self, value: &str) -> Result<String, String> {
        let bound =
            |word| self.kind.iter().skip_while(|other| *other != word).nth(1)?.parse::<i64>().ok();
        match (self.kind[0].as_str(), bound("min"), bound("max")) {
            ("check", ..) => match value.to_lowercase().parse::<bool>() {
                Ok(switch) => Ok(switch.to_string()),
                Err(_) => Err(format!("{} is `true` or `false`, not `{value}`", self.name)),
            },
            ("spin", Some(min), Some(max))
                if !value.parse().is_ok_and(|n| (min..=max).contains(&n)) =>
            {
                Err(format!("{} is a number from {min} to {max}, not `{value}`", self.name))
            }
            ("combo", ..) => self.choose(value),
            _ => Ok(value.to_owned()),
        }
    }

    fn choose(&self, value: &str) -> Result<String, String> {
        let choices: Vec<_> =
            self.kind.split(|word| word == "var").skip(1).map(|words| words.join(" ")).collect();
        let choice = choices.iter().find(|choice| choice.eq_ignore_ascii_case(value)).cloned();
        choice
            .ok_or_else(|| format!("{} is one of {}, not `{value}`", self.name, choices.join(", ")))
    }
}
