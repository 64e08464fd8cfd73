//! A running program that is talked to in lines, and never waited for without end.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use secateur_arena::Failure;

/// A program that floods its output cannot fill our memory.
const LONGEST_LINE: u64 = 1 << 16;
const LINES_AHEAD: usize = 256;
const TIME_TO_QUIT: Duration = Duration::from_millis(500);

pub struct Process {
    child: Child,
    /// Each pipe has a thread, since either can block.
    input: Sender<String>,
    output: Receiver<String>,
}

impl Process {
    pub fn start(path: &str, arguments: &[String]) -> io::Result<Self> {
        let mut command = Command::new(path);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn()?;
        let (mut stdin, stdout) =
            child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let (input, to_write) = mpsc::channel::<String>();
        let (lines, output) = mpsc::sync_channel(LINES_AHEAD);
        thread::spawn(move || {
            to_write.iter().try_for_each(|text| stdin.write_all(text.as_bytes()))
        });
        thread::spawn(move || read_lines(stdout, &lines));
        Ok(Self { child, input, output })
    }

    /// A program that has ended is noticed when its answer is awaited.
    pub fn send(&self, command: &str) {
        let _ = self.input.send(format!("{command}\n"));
    }

    /// Gives what follows `keyword` in the first line that begins with it, and shows the lines
    /// before it to `overhear`.
    pub fn expect(
        &mut self,
        keyword: &str,
        patience: Duration,
        mut overhear: impl FnMut(&str),
    ) -> Result<String, Failure> {
        let began = Instant::now();
        while let Some(left) = patience.checked_sub(began.elapsed()) {
            let line = match self.output.recv_timeout(left) {
                Ok(line) => line,
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => {
                    let status = self.wait_briefly().map(|status| format!(" ({status})"));
                    let status = status.unwrap_or_default();
                    return Err(
                        format!("the program ended{status} before it said `{keyword}`").into()
                    );
                }
            };
            let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
            if first == keyword {
                return Ok(rest.to_owned());
            }
            overhear(&line);
        }
        Err(format!("the program did not say `{keyword}` within {patience:.1?}").into())
    }

    fn wait_briefly(&mut self) -> Option<ExitStatus> {
        let began = Instant::now();
        while matches!(self.child.try_wait(), Ok(None)) && began.elapsed() < TIME_TO_QUIT {
            thread::sleep(Duration::from_millis(2));
        }
        self.child.try_wait().ok().flatten()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("quit");
        if self.wait_briefly().is_none() && self.child.kill().is_ok() {
            let _ = self.child.wait();
        }
    }
}

fn read_lines(stdout: ChildStdout, lines: &SyncSender<String>) {
    let (mut stdout, mut line) = (BufReader::new(stdout), Vec::new());
    while matches!(stdout.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line), Ok(1..))
        && lines.send(String::from_utf8_lossy(&line).trim().to_owned()).is_ok()
    {
        line.clear();
    }
}
