//! What the lab prints.

pub(crate) mod cells;
mod csv;
pub(crate) mod tables;

use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};

pub(crate) use self::csv::csv;

/// Writes to standard output. A reader that has left, as `head` does, is no error.
pub(crate) fn print(text: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write to standard output"),
    }
}

pub(crate) fn warn(sentence: &str) {
    remark(tables::wrapped(&format!("warning: {sentence}"), "", "  ").trim_end());
}

/// Writes a line to standard error, if anyone is there to read it.
pub(crate) fn remark(line: &str) {
    _ = writeln!(io::stderr(), "{line}");
}
