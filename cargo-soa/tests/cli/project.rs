//! A project to run the tool on.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

pub(crate) const GAME: &str = include_str!("../fixtures/game.rs");

/// All projects share a target folder, so that their dependencies are built once.
const SHARED: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/cargo-soa");

pub(crate) struct Project {
    pub(crate) root: PathBuf,
    variables: Vec<(&'static str, String)>,
}

pub(crate) struct Outcome {
    pub(crate) code: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Project {
    /// `manifest` follows a `[dependencies]` header, and `SOA_CORE` in it stands for the path.
    pub(crate) fn new(name: &str, manifest: &str, files: &[(&str, &str)]) -> Self {
        let repository = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
        // With a space, which LLVM's arguments cannot have.
        let project =
            Self { root: Path::new(SHARED).join(format!("the {name}")), variables: vec![] };
        let manifest =
            manifest.replace("SOA_CORE", &format!("path = {:?}", repository.join("soa-core")));
        let header = format!(
            "[package]\nname = {name:?}\nedition = \"2024\"\n[workspace]\n[dependencies]\n"
        );
        project.write("Cargo.toml", &(header + &manifest));
        fs::copy(repository.join("Cargo.lock"), project.root.join("Cargo.lock")).unwrap();
        files.iter().for_each(|(path, text)| project.write(path, text));
        project
    }

    /// The program `GAME`, with more lines for its manifest.
    pub(crate) fn game(name: &str, manifest: &str) -> Self {
        let manifest = format!("soa-core = {{ SOA_CORE }}\n[features]\nclamp = []\n{manifest}");
        Self::new(name, &manifest, &[("src/main.rs", GAME)])
    }

    pub(crate) fn write(&self, path: &str, text: &str) {
        let path = self.root.join(path);
        // An untouched file needs no new build.
        if fs::read_to_string(&path).ok().as_deref() != Some(text) {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
    }

    pub(crate) fn with_variable(mut self, name: &'static str, value: &str) -> Self {
        self.variables.push((name, value.to_owned()));
        self
    }

    pub(crate) fn run(&self, arguments: &str) -> Outcome {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-soa"));
        command.arg("soa").args(arguments.split_whitespace()).current_dir(&self.root);
        // The build must be the default one, whatever flags this test was built with.
        for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("CARGO_PROFILE_")) {
            command.env_remove(name);
        }
        command.env("CARGO_ENCODED_RUSTFLAGS", "").env("CARGO_TERM_COLOR", "never");
        command.env_remove("CARGO_INCREMENTAL").env_remove("CARGO_BUILD_TARGET");
        command.env("CARGO_TARGET_DIR", SHARED).envs(self.variables.iter().cloned());
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let outcome = Outcome {
            code: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        };
        // Shown if the test fails.
        println!("$ cargo soa {arguments}\n{}{}", outcome.stderr, outcome.stdout);
        outcome
    }

    pub(crate) fn reports(&self, arguments: &str) -> Vec<Value> {
        let outcome = self.run(&format!("--message-format json {arguments}"));
        assert_eq!(outcome.code, 0);
        outcome.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Checks that the report on `file` has what the marks in it say, and nothing else.
    #[track_caller]
    pub(crate) fn assert_marks(&self, file: &str, arguments: &str) {
        let mut expected = BTreeSet::new();
        let source = fs::read_to_string(self.root.join(file)).unwrap();
        for (line, text) in (1..).zip(source.lines()).filter(|(_, text)| !text.starts_with("//!")) {
            let marks = text.split("//").skip(1).filter_map(|it| it.strip_prefix(['=', '~']));
            expected.extend(marks.map(|mark| (line, mark.trim().replace('V', "vectorised"))));
        }
        let mut found = BTreeSet::new();
        let line = |item: &Value| item["line"].as_u64().unwrap();
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        for report in self
            .reports(arguments)
            .iter()
            .filter(|it| Path::new(&text(&it["file"])) == Path::new(file))
        {
            found.insert((line(report), text(&report["method"]) + " " + &text(&report["verdict"])));
            let causes = report["causes"].as_array().unwrap();
            found.extend(causes.iter().map(|cause| (line(cause), text(&cause["kind"]))));
        }
        let missing: Vec<_> = expected.difference(&found).collect();
        let surplus: Vec<_> = found.difference(&expected).collect();
        assert!(
            missing.is_empty() && surplus.is_empty(),
            "missing {missing:?}, surplus {surplus:?}"
        );
    }
}

impl Outcome {
    #[track_caller]
    pub(crate) fn assert(&self, code: i32, message: &str) {
        assert_eq!(self.code, code);
        assert!(self.stderr.contains(message), "standard error lacks {message:?}");
    }
}
