//! The compiler's command line.

use std::ffi::OsString;
use std::fs;

use anyhow::{Context, Result};

pub(super) struct Arguments(Vec<String>);

impl Arguments {
    pub(super) fn new(words: &[OsString]) -> Result<Self> {
        let mut arguments = Vec::new();
        for word in words.iter().map(|word| word.to_string_lossy()) {
            // Cargo moves a command line that is too long into a file.
            if let Some(file) = word.strip_prefix('@') {
                let text =
                    fs::read_to_string(file).with_context(|| format!("cannot read {file}"))?;
                arguments.extend(text.lines().map(String::from));
            } else {
                arguments.push(word.into_owned());
            }
        }
        Ok(Self(arguments))
    }

    /// The crate's name, unless cargo or a build script is only asking the compiler a question.
    pub(super) fn compiled_crate(&self) -> Option<&str> {
        self.value("--json").and(self.value("--crate-name"))
    }

    pub(super) fn has_crate_type(&self, wanted: &[&str]) -> bool {
        self.values("--crate-type").any(|it| wanted.contains(&it))
    }

    pub(super) fn opt_level(&self) -> &str {
        let implied = if self.0.iter().any(|word| word == "-O") { "3" } else { "0" };
        self.codegen("opt-level").unwrap_or(implied)
    }

    /// The values of `flag`, last first, whether they are joined to it or follow it.
    pub(super) fn values(&self, flag: &str) -> impl Iterator<Item = &str> {
        self.0.iter().enumerate().rev().filter_map(move |(index, word)| {
            match word.strip_prefix(flag)? {
                "" => self.0.get(index + 1).map(String::as_str),
                joined => Some(joined.trim_start_matches('=')),
            }
        })
    }

    pub(super) fn value(&self, flag: &str) -> Option<&str> {
        self.values(flag).next()
    }

    /// The value of a `-C` option, which is empty for a switch.
    pub(super) fn codegen(&self, option: &str) -> Option<&str> {
        self.values("-C").chain(self.values("--codegen")).find_map(|setting| {
            let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
            (name.replace('_', "-") == option).then_some(value)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_setting_wins_in_any_spelling() {
        let line = "--crate-name game -C opt-level=3 -C linker-plugin-lto --json=a -Copt_level=s";
        let arguments = Arguments(line.split(' ').map(String::from).collect());
        assert_eq!(arguments.opt_level(), "s");
        assert_eq!(arguments.codegen("linker-plugin-lto"), Some(""));
        assert_eq!(arguments.codegen("debuginfo"), None);
        assert_eq!(arguments.value("--crate-name"), Some("game"));
        assert_eq!(arguments.value("--json"), Some("a"));
    }
}
