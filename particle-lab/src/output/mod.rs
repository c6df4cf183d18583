//! What the lab prints.

pub(crate) mod cells;
mod csv;
pub(crate) mod figures;
mod tables;

use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};

pub(crate) use self::csv::csv;
pub(crate) use self::tables::{list, tables};

/// Writes to standard output. A reader that has left, as `head` does, is no error.
pub(crate) fn print(text: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write to standard output"),
    }
}

/// Writes a line to standard error, if anyone is there to read it.
pub(crate) fn remark(line: &str) {
    _ = writeln!(io::stderr(), "{line}");
}
