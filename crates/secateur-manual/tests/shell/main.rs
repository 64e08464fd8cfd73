//! Runs the command lines of `examples/shell` as their users would.

mod learning;
mod nim;
mod pastimes;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

#[derive(Debug)]
struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

fn run(program: &str, arguments: &[&str], input: &str) -> Run {
    let mut command = Command::new(program);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // The program may rightly end before it has read anything.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    Run { status: output.status.code().unwrap(), stdout, stderr }
}

impl Run {
    /// Asserts the status, and that each of `words` was printed.
    #[track_caller]
    fn gives(&self, status: i32, words: &[&str]) {
        let text = if status == 2 { &self.stderr } else { &self.stdout };
        assert_eq!(self.status, status, "{self:?}");
        assert!(words.iter().all(|word| text.contains(word)), "{words:?} in {self:?}");
    }

    #[track_caller]
    fn json(&self) -> Vec<Value> {
        assert_eq!(self.status, 0, "{self:?}");
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
