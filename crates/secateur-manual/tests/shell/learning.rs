//! `learn`, and the commands that take its model.

use std::fs;

use secateur_learn::Model;
use serde_json::Value;
use tempfile::TempDir;

use crate::Run;

const PASTIMES: &str = env!("CARGO_BIN_EXE_pastimes");

/// A folder, for which `@` stands in a command.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With a model of Hexapawn in `@m`.
    fn with_model(games: u32) -> Self {
        let desk = Self::new();
        desk.run(&format!("learn hexapawn --out @m --threads 1 --games {games}")).gives(0, &[]);
        desk
    }

    fn path(&self, text: &str) -> String {
        text.replace('@', &self.0.path().join("").display().to_string())
    }

    fn typed(&self, line: &str, input: &str) -> Run {
        let words: Vec<_> = line.split(' ').map(|word| self.path(word)).collect();
        crate::run(PASTIMES, &words.iter().map(String::as_str).collect::<Vec<_>>(), input)
    }

    fn run(&self, line: &str) -> Run {
        self.typed(line, "")
    }

    fn json(&self, line: &str) -> Value {
        self.run(&format!("{line} --json")).json().remove(0)
    }

    fn read(&self, file: &str) -> Vec<u8> {
        fs::read(self.path(file)).unwrap()
    }

    fn model(&self, file: &str) -> Model {
        Model::open(self.path(file)).unwrap()
    }

    fn files(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }
}

#[test]
fn a_run_tells_of_each_match_and_of_how_to_play() {
    let desk = Desk::new();
    let run = desk.run("learn hexapawn --games 300 --out @it's --plot @curve.svg --threads 2");
    let play = desk.path(r"pastimes play hexapawn --model '@it'\''s'");
    run.gives(0, &["Elo\n", "Learned hexapawn from 300 games", &play]);
    let model = desk.model("@it's");
    assert_eq!(run.stderr.matches("against its best earlier self").count(), model.curve().len());
    assert!(run.stderr.ends_with(&format!("Elo {:+}\n", model.curve().last().unwrap().elo())));
    assert_eq!(desk.read("@curve.svg"), model.plot().as_bytes());
    assert_eq!(desk.files(), 2);
}

#[test]
fn a_seed_gives_one_model_and_a_file_is_carried_on_or_replaced_only_when_asked() {
    let (desk, learn) = (Desk::with_model(200), "learn hexapawn --threads 1 --games 200 --out @m");
    let (bytes, first) = (desk.read("@m"), desk.model("@m"));
    desk.run(learn).gives(2, &[&desk.path("@m exists"), "--resume", "--replace"]);
    assert_eq!(desk.read("@m"), bytes);

    let resumed = desk.run(&format!("{learn} --resume --json"));
    let (answer, model) = (&resumed.json()[0], desk.model("@m"));
    let (before, since) = model.curve().split_at(first.curve().len());
    assert_eq!((before, since.len()), (first.curve(), resumed.stderr.lines().count()));
    assert_eq!((&answer["games"], &answer["complete"]), (&200.into(), &true.into()));
    assert_eq!(answer["curve"][model.curve().len() - 1]["games"], 400);

    desk.json(&format!("{learn} --replace"));
    assert_eq!(desk.model("@m"), first);
    desk.json(&format!("{learn} --replace --seed 1"));
    assert_ne!(desk.model("@m"), first);
}

#[test]
fn what_cannot_work_is_refused_before_learning() {
    let desk = Desk::new();
    fs::write(desk.path("@mine.svg"), "mine").unwrap();
    for (arguments, cause) in [
        ("hexapawn --out @", "it is a folder"),
        ("hexapawn --out @new/", "it is a folder"),
        ("hexapawn --out @new/m", "its folder does not exist"),
        (&format!("hexapawn --out @{}", "m".repeat(300)), "cannot write"),
        ("hexapawn --out @m --plot @new/p.svg", "its folder does not exist"),
        ("hexapawn --out @m --plot @p.png", "ends in .svg"),
        ("hexapawn --out @m --plot @mine.svg", "add --replace"),
        ("hexapawn --out @m.svg --plot @./m.svg", "the model's file"),
        ("hexapawn --out @m --resume", "cannot read"),
        ("hexapawn --out @mine.svg --resume", "mine.svg: "),
        ("hexapawn --out @m --games 0", "from 1 up"),
        ("pile --out @mine.svg --replace", "implement `Board`"),
        ("bad-board --out @m", "holds 3"),
        ("failing --out @m", "out of order"),
    ] {
        let run = desk.run(&format!("learn {arguments} --time 1h"));
        run.gives(2, &[cause]);
        assert_eq!((desk.files(), desk.read("@mine.svg")), (1, b"mine".to_vec()), "{run:?}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_best_model_so_far() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let desk = Desk::new();
    let mut learn = Command::new(PASTIMES);
    learn.args(["learn", "hexapawn", "--games=3000", "--threads=1", "--out", &desk.path("@m")]);
    let mut child = learn.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    // A crash now would leave this.
    assert!(!desk.model("@m").curve().is_empty());
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert!(String::from_utf8_lossy(&output.stdout).contains("The best model so far is in"));
    assert!(desk.model("@m").curve().last().unwrap().games() < 3_000);
}

/// Hexapawn has no evaluation, so any estimate but 0 is the model's. The first player loses.
#[test]
fn the_engine_and_the_textbook_search_have_the_models_estimates() {
    let desk = Desk::with_model(500);
    let searched = desk.json("search hexapawn --depth 1 --no-lossy --model @m");
    let score = searched["score"].as_i64().unwrap();
    assert!(score < 0 && searched["basis"] == "model", "{searched}");
    desk.run("search hexapawn --depth 1 --model @m").gives(0, &["a lead in Elo"]);
    assert_eq!(desk.json("search hexapawn --depth 1 --no-lossy")["score"], 0);
    assert_eq!(desk.json("explain --game hexapawn --depth 1 --model @m")["value"], score);
    let compared = desk.json("compare --game hexapawn --depth 1 --model @m");
    assert_eq!(compared["algorithms"][0]["value"], score);

    let search = "search hexapawn --depth 1 --no-lossy --model @m --json";
    let listed = desk.typed(&format!("{search} --threads 2 --file -"), "1\n2\n").json();
    let alone = ["1", "2"].map(|mv| desk.run(&format!("{search} {mv}")).json()[0]["score"].clone());
    assert_eq!([&listed[0]["score"], &listed[1]["score"]], alone.each_ref());
    assert!(alone[0] != 0 && alone[1] != 0);

    let reviewed = desk.json("review hexapawn 2 --depth 1 --nodes 20 --model @m");
    let best = &reviewed["moves"][0]["best"];
    assert!(best["score"].as_i64().unwrap() < 0 && best["basis"] == "model", "{reviewed}");
}

#[test]
fn a_hint_has_the_models_estimate() {
    let desk = Desk::with_model(20);
    // With no time, a search goes one ply deep.
    let options = "hexapawn --time 0s --threads 1 --model @m";
    let score = desk.json(&format!("search {options}"))["score"].as_i64().unwrap();
    assert_ne!(score, 0);
    desk.typed(&format!("play {options}"), "hint\n").gives(0, &[&format!("(value: {score:+})")]);
}

#[test]
fn each_player_of_a_match_has_its_own_model() {
    let desk = Desk::with_model(500);
    // The model never lets the second player's win slip, and one ply alone often does.
    let wins = |players: &str| {
        let line = format!("match hexapawn {players} --depth 1 --games 100 --random-plies 1");
        desk.json(&line)["wins"].as_u64().unwrap()
    };
    let (first, second) = (wins("engine:model=@m engine"), wins("engine engine:model=@m"));
    assert!(first > 50 && first + second == 100, "{first} and {second}");
    assert_eq!(wins("engine:model=@m engine:model=@m"), 50);
}

#[test]
fn every_command_refuses_a_wrong_model_once_and_by_its_path() {
    let desk = Desk::with_model(20);
    let mut bytes = desk.read("@m");
    fs::write(desk.path("@cut"), &bytes[..bytes.len() / 2]).unwrap();
    *bytes.iter_mut().nth_back(100).unwrap() ^= 1;
    fs::write(desk.path("@flipped"), bytes).unwrap();
    for command in [
        "search GAME --file - --model=FILE",
        "review GAME --file - --model=FILE",
        "play GAME --model=FILE",
        "explain --game GAME 1 --model=FILE",
        "compare --game GAME --model=FILE",
        "match GAME random engine:model=FILE",
        "learn GAME --resume --out=FILE",
    ] {
        for (game, file, cause) in [
            ("hexapawn", "@none", "cannot read"),
            ("hexapawn", "@cut", "damaged"),
            ("hexapawn", "@flipped", "damaged"),
            ("bad-ending", "@m", "under other rules"),
            ("pile", "@m", "implement `Board`"),
        ] {
            let run = desk.typed(&command.replace("GAME", game).replace("FILE", file), "1\n2\n");
            run.gives(2, &[&desk.path(file), cause]);
            assert_eq!((run.stdout.as_str(), run.stderr.lines().count()), ("", 1), "{run:?}");
        }
    }
    for command in ["explain [1,2]", "compare --branching 2 --depth 2"] {
        desk.run(&format!("{command} --model @m")).gives(2, &["--model needs --game"]);
    }
    // A program's only game need not be named.
    let arguments = ["explain", "--model", &desk.path("@m")];
    crate::run(env!("CARGO_BIN_EXE_nim"), &arguments, "").gives(2, &["implement `Board`"]);
}
