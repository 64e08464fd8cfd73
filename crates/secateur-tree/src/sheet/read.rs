//! Reading variants back.

use serde_json::Value;

use super::{Variant, Variants};
use crate::rules::set;
use crate::text::{plain, quoted};
use crate::{Error, Rules, limits, read};

const FLAGS: [&str; 8] = ["algorithm", "root", "cut", "fail", "order", "bounds", "sum", "negamax"];

impl Variants {
    /// Reads variants as they are [written](Self::render) in text or JSON, or else one tree for
    /// all. In text each tree comes after a line such as `# Variant B` or `# Variant 2: --root min`.
    ///
    /// # Errors
    /// If a tree or a flag cannot be read, or two variants have one name.
    pub fn read(text: &str) -> Result<Self, Error> {
        read_variants(text, &[], None)
    }
}

/// [`Variants::read`], for trees that need a `branching` or a number of `players`.
///
/// # Errors
/// As for [`Variants::read`].
pub fn read_variants(
    text: &str,
    branching: &[usize],
    players: Option<usize>,
) -> Result<Variants, Error> {
    let text = text.trim_start_matches('\u{feff}');
    let variants = if text.trim_start().starts_with("{\"tree\":") && text.contains("\"rules\":") {
        let objects = serde_json::Deserializer::from_str(text).into_iter();
        objects
            .map(|object| from_json(&object.map_err(|error| Error::refused(error.to_string()))?))
            .collect()
    } else {
        from_text(&text.replace("\r\n", "\n").replace('\r', "\n"), branching, players)
    }?;
    for (place, name) in
        variants.iter().enumerate().filter_map(|(place, each)| Some((place, each.name.as_ref()?)))
    {
        limits::VARIANTS.check(place + 1)?;
        if variants[..place].iter().any(|earlier| earlier.is_called(name)) {
            return Err(Error::refused(format!("there are two variants {}", quoted(name))));
        }
    }
    Ok(Variants(variants))
}

fn from_json(object: &Value) -> Result<Variant, Error> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let mut flags = FLAGS.iter().filter_map(|&name| Some((name, text(object["rules"].get(name)?))));
    Ok(Variant {
        name: object.get("variant").map(|name| plain(&text(name)).into_owned()),
        seed: object["seed"].as_u64(),
        tree: object["tree"].to_string().parse()?,
        rules: flags.try_fold(Rules::new(), |rules, (name, value)| set(&rules, name, &value))?,
    })
}

/// The name and the flags of a line that starts a variant.
fn heading(line: &str) -> Option<(&str, &str)> {
    let (word, rest) =
        line.trim().strip_prefix('#')?.trim_start_matches(['#', ' ']).split_once(' ')?;
    let (name, flags) = rest.split_once(':').unwrap_or((rest, ""));
    word.eq_ignore_ascii_case("variant").then_some((name.trim(), flags))
}

fn from_text(
    text: &str,
    branching: &[usize],
    players: Option<usize>,
) -> Result<Vec<Variant>, Error> {
    if !text.lines().any(|line| heading(line).is_some()) {
        return Ok(Variants::from(read::read(text, branching, players)?).0);
    }
    limits::SHEET.check(text.len())?;
    let lines: Vec<&str> =
        text.lines().map(|line| if line.starts_with("```") { "" } else { line }).collect();
    let starts: Vec<usize> = (0..lines.len()).filter(|&at| heading(lines[at]).is_some()).collect();
    limits::VARIANTS.check(starts.len())?;
    let is_remark = |line: &&str| line.trim().is_empty() || line.trim_start().starts_with('#');
    let mut above = lines[..starts[0]].iter().position(|line| !is_remark(line));
    let ends = starts.iter().skip(1).copied().chain([lines.len()]);
    let variant = |(&start, end): (&usize, usize)| {
        let (name, flags) = heading(lines[start]).unwrap_or_default();
        let (mut rules, mut seed, mut players) = (Rules::new(), None, players);
        for flag in flags.split(" --").skip(1) {
            let refuse = |why| Error::refused(format!("line {}: {why}", start + 1));
            match flag.trim().split_once([' ', '=']).unwrap_or((flag.trim(), "")) {
                ("seed", value) => seed = value.trim().parse().ok(),
                ("players", value) => {
                    players = Some(
                        value
                            .trim()
                            .parse()
                            .map_err(|_| refuse("--players needs a number".to_owned()))?,
                    );
                }
                (name, value) => {
                    rules = set(&rules, name, value).map_err(|error| refuse(error.reason()))?;
                }
            }
        }
        // Blank lines stand for those above, so that a place is the file's own.
        let body = "\n".repeat(start + 1) + &lines[start + 1..end].join("\n");
        let note = above
            .take()
            .map(|line| format!("line {} is in no variant, and is passed over", line + 1));
        let tree = read::read(&body, branching, players)?.with_notes(note);
        Ok(Variant { name: Some(plain(name).into_owned()), seed, tree, rules })
    };
    starts.iter().zip(ends).map(variant).collect()
}

impl Variant {
    /// `7`, `07`, `7.0`, `v7` and `Variant #7` are all the same.
    pub fn is_called(&self, name: &str) -> bool {
        fn essence(name: &str) -> String {
            let name = name.trim().to_lowercase();
            let words = ["variant", "version", "no.", "nr.", "#"];
            let name = words
                .iter()
                .fold(name.as_str(), |name, word| name.strip_prefix(word).unwrap_or(name).trim());
            let number = name.trim_start_matches('v').replace(',', ".").parse::<crate::Number>();
            number.map_or_else(|_| name.to_owned(), |number| number.to_string())
        }
        self.name.as_ref().is_some_and(|own| essence(own) == essence(name))
    }
}
