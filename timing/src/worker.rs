//! Measures in a process of its own.
//!
//! Heap fragmentation from one measurement would decide where the next one's boxes land, and so how
//! fast it runs. A new process has a new heap, and its crash does not end the run.

use std::io::{self, Read, Write};
use std::process::{Command, ExitCode, Output, Stdio};

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;

const ARGUMENT: &str = "internal-worker";

/// Starts this program again, and returns its answer. The program's `main` must begin with
/// [`serve_if_asked`].
pub fn delegate<Answer: DeserializeOwned>(request: &impl Serialize) -> Result<Answer> {
    let line = serde_json::to_string(request)? + "\n";
    let mut command = Command::new(std::env::current_exe()?);
    command.arg(ARGUMENT).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().context("cannot start a process to measure in")?;
    // Held open to the end: the worker stops when it closes, however this process dies.
    let mut lifeline = child.stdin.take().context("no pipe to the process")?;
    // A worker that died before reading has a better reason to give than the broken pipe.
    let sent = lifeline.write_all(line.as_bytes());
    let ended = child.wait_with_output()?;
    ensure!(ended.status.success(), cause_of_death(&ended));
    sent?;
    Ok(serde_json::from_slice(&ended.stdout)?)
}

/// If [`delegate`] started this process, answers its request and returns the status to exit with.
pub fn serve_if_asked<Request: DeserializeOwned, Answer: Serialize>(
    measure: impl FnOnce(Request) -> Result<Answer>,
) -> Option<ExitCode> {
    std::env::args_os().nth(1).filter(|first| first == ARGUMENT)?;
    Some(serve(measure).map_or_else(
        |error| {
            eprintln!("{error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    ))
}

fn serve<Request: DeserializeOwned, Answer: Serialize>(
    measure: impl FnOnce(Request) -> Result<Answer>,
) -> Result<()> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let request = serde_json::from_str(&line)?;
    let watch_parent = || {
        _ = io::stdin().read(&mut [0]);
        std::process::exit(1)
    };
    std::thread::Builder::new().spawn(watch_parent).context("cannot start a thread")?;
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(&measure(request)?)?)?)
}

/// What the worker said, on one line and without a backtrace, and how it ended.
fn cause_of_death(Output { status, stderr, .. }: &Output) -> String {
    let said = String::from_utf8_lossy(stderr);
    let is_cause = |line: &&str| !line.to_lowercase().contains("backtrace");
    let lines = said.lines().take_while(is_cause).filter(|line| !line.is_empty());
    match Vec::from_iter(lines).join(" ").as_str() {
        "" => format!("its process was stopped ({status})"),
        cause => format!("{cause} ({status})"),
    }
}
