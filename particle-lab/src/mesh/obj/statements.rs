//! Splits an OBJ file into statements as it is read, so that junk is refused early.

use std::io::BufRead;

use anyhow::{Result, ensure};

use super::NOT_OBJ;
use crate::figures::bytes;

/// Enough for a polygon of 100,000 corners.
const LONGEST: usize = 4 << 20;

pub(super) struct Statements<R> {
    text: R,
    /// How many more bytes the file may have.
    left: u64,
    limit: u64,
    lines_read: usize,
    after_return: bool,
    line: Vec<u8>,
}

impl<R: BufRead> Statements<R> {
    pub(super) fn new(text: R, limit: u64) -> Self {
        Self { text, left: limit, limit, lines_read: 0, after_return: false, line: Vec::new() }
    }

    /// Reads the next statement, without comments and with continued lines joined. Returns the
    /// number of its first line, or `None` at the end.
    pub(super) fn read(&mut self, statement: &mut String) -> Result<Option<usize>> {
        statement.clear();
        let first = self.lines_read + 1;
        while self.read_line(LONGEST.saturating_sub(statement.len()))? {
            let line = String::from_utf8_lossy(&self.line);
            // Padding, DOS's end of file, and the byte order mark of a file that was appended.
            let is_blank = |it: char| it.is_whitespace() || "\0\x1a\u{feff}".contains(it);
            let line = line.trim_matches(is_blank);
            ensure!(!line.contains('\0'), "it is binary, not OBJ. {NOT_OBJ}");
            let line = line.split('#').next().unwrap_or_default().trim_end();
            statement.extend([line.trim_end_matches('\\'), " "]);
            if !line.ends_with('\\') {
                break;
            }
        }
        Ok((self.lines_read >= first).then_some(first))
    }

    /// A line ends with LF, CR or both. Returns whether there was one.
    fn read_line(&mut self, longest: usize) -> Result<bool> {
        self.line.clear();
        if self.after_return && self.text.fill_buf()?.starts_with(b"\n") {
            self.text.consume(1);
        }
        loop {
            let buffer = self.text.fill_buf()?;
            if buffer.is_empty() && self.line.is_empty() {
                return Ok(false);
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            self.line.extend(&buffer[..end.unwrap_or(buffer.len())]);
            self.after_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.text.consume(used);
            ensure!(used as u64 <= self.left, too_large(self.limit));
            self.left -= used as u64;
            ensure!(
                self.line.len() <= longest,
                "it is not OBJ: line {} is longer than {}. {NOT_OBJ}",
                self.lines_read + 1,
                bytes(LONGEST as u64)
            );
            if end.is_some() || used == 0 {
                self.lines_read += 1;
                return Ok(true);
            }
        }
    }
}

pub(super) fn too_large(limit: u64) -> String {
    format!("it is larger than the limit of {}", bytes(limit))
}
