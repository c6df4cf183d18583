//! How far the crate that is being compiled is optimised. Only speed depends on it.
//!
//! Loops are generic, so they are compiled with the user's crate. No `cfg` tells its level, and a build
//! script sees only its own crate's. But a macro runs inside the compiler, and can read its arguments.

use std::sync::OnceLock;
use std::{env, fs};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum OptLevel {
    None,
    /// Calls are inlined, but no loop is vectorised.
    Scalar,
    Vectorising,
}

impl OptLevel {
    pub(crate) fn current() -> Self {
        static LEVEL: OnceLock<OptLevel> = OnceLock::new();
        *LEVEL.get_or_init(|| {
            let arguments = env::args_os().map(|it| it.to_string_lossy().into_owned());
            Self::from_arguments(&arguments.collect::<Vec<_>>()).unwrap_or(Self::Vectorising)
        })
    }

    /// `None` if they cannot be read, or are not a compiler's, as in an editor.
    fn from_arguments(arguments: &[String]) -> Option<Self> {
        let mut expanded = Vec::new();
        for argument in arguments {
            match argument.strip_prefix('@') {
                Some(path) => {
                    expanded.extend(fs::read_to_string(path).ok()?.lines().map(String::from))
                }
                None => expanded.push(argument.clone()),
            }
        }
        expanded.iter().find(|it| it.starts_with("--crate-") || it.starts_with("--edition"))?;
        Some(expanded.iter().rev().find_map(|it| Self::set_by(it)).unwrap_or(Self::None))
    }

    fn set_by(argument: &str) -> Option<Self> {
        let option = argument.trim_start_matches("--codegen=").trim_start_matches("-C");
        match option.split_once('=') {
            Some(("opt-level" | "opt_level", "0")) => Some(Self::None),
            Some(("opt-level" | "opt_level", "1" | "s" | "z")) => Some(Self::Scalar),
            Some(("opt-level" | "opt_level", _)) => Some(Self::Vectorising),
            _ => (argument == "-O").then_some(Self::Vectorising),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::OptLevel;

    fn level(line: &str) -> Option<OptLevel> {
        OptLevel::from_arguments(&Vec::from_iter(line.split(' ').map(String::from)))
    }

    #[test]
    fn the_last_level_counts_however_it_is_spelt() {
        for (options, expected) in [
            ("-C debuginfo=2", OptLevel::None),
            ("-C opt-level=3", OptLevel::Vectorising),
            ("-C opt-level=3 -Copt-level=0", OptLevel::None),
            ("--codegen opt-level=s", OptLevel::Scalar),
            ("--codegen=opt_level=1", OptLevel::Scalar),
            ("-C opt-level=1 -O", OptLevel::Vectorising),
        ] {
            assert_eq!(
                level(&format!("rustc --crate-name game {options}")),
                Some(expected),
                "{options}"
            );
        }
    }

    #[test]
    fn other_programs_and_lost_files_tell_nothing() {
        assert_eq!(level("rust-analyzer-proc-macro-srv"), None);
        assert_eq!(level("rustc --crate-name game @no-such-file"), None);
    }

    #[test]
    fn a_file_of_arguments_is_read() {
        let path = std::env::temp_dir().join(format!("soa-arguments-{}", std::process::id()));
        std::fs::write(&path, "--edition=2024\r\n-C\r\nopt-level=1\r\n").unwrap();
        let found = OptLevel::from_arguments(&["rustc".into(), format!("@{}", path.display())]);
        std::fs::remove_file(path).unwrap();
        assert_eq!(found, Some(OptLevel::Scalar));
    }
}
