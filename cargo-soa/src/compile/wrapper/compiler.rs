//! Runs the command that cargo asked for, with more arguments.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, ExitStatus, Stdio};

use anyhow::{Context, Result, ensure};

pub(super) struct Compiler<'a> {
    /// The user's wrappers, and rustc.
    programs: &'a [OsString],
    arguments: &'a [OsString],
}

impl<'a> Compiler<'a> {
    pub(super) fn new(words: &'a [OsString]) -> Result<Self> {
        let is_argument = |word: &OsString| word.to_string_lossy().starts_with(['-', '@']);
        let (programs, arguments) =
            words.split_at(words.iter().position(is_argument).unwrap_or(words.len()));
        ensure!(!programs.is_empty(), "no compiler was given");
        Ok(Self { programs, arguments })
    }

    pub(super) fn run_unchanged(&self) -> Result<ExitStatus> {
        self.bare().args(self.arguments).status().with_context(|| self.failure())
    }

    /// Each message that `take` does not take goes on at once, as cargo starts other crates on one.
    pub(super) fn run(
        &self,
        flags: &[String],
        mut take: impl FnMut(&[u8]) -> bool,
    ) -> Result<ExitStatus> {
        let mut command = self.bare();
        command.args(self.arguments).args(flags).stderr(Stdio::piped());
        let mut child = command.spawn().with_context(|| self.failure())?;
        let messages = child.stderr.take().context("cannot read the compiler's messages")?;
        for line in BufReader::new(messages).split(b'\n') {
            let mut line = line?;
            if !take(&line) {
                line.push(b'\n');
                io::stderr().write_all(&line)?;
            }
        }
        Ok(child.wait()?)
    }

    /// The features that this crate is compiled for, or `None` if the compiler refuses its flags.
    pub(super) fn target_features(&self, flags: &[&str]) -> Result<Option<Vec<String>>> {
        let answer = self.ask(self.bare().args(self.arguments).args(flags).arg("--print=cfg"))?;
        Ok(answer.map(|text| {
            let names = text.lines().filter_map(|line| line.strip_prefix("target_feature="));
            names.map(|name| name.trim_matches('"').to_owned()).collect()
        }))
    }

    pub(super) fn llvm_major(&self) -> Result<u32> {
        let text = self.ask(self.bare().arg("-vV"))?.unwrap_or_default();
        let version = text.lines().find_map(|line| line.strip_prefix("LLVM version: "));
        let major = version.and_then(|version| version.split('.').next()?.parse().ok());
        major.context("`rustc -vV` names no version of LLVM, whose output `cargo soa` reads")
    }

    fn ask(&self, command: &mut Command) -> Result<Option<String>> {
        let output = command.output().with_context(|| self.failure())?;
        Ok(output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned()))
    }

    fn bare(&self) -> Command {
        let mut command = Command::new(&self.programs[0]);
        command.args(&self.programs[1..]);
        command
    }

    fn failure(&self) -> String {
        format!("cannot run {}", self.programs[0].display())
    }
}
