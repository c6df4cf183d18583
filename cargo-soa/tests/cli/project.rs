//! A project to run the tool on.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

pub(crate) const GAME: &str = include_str!("../fixtures/game.rs");

/// All projects share a target folder, so that their dependencies are built once.
pub(crate) const SHARED: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/cargo-soa");

pub(crate) struct Project {
    pub(crate) root: PathBuf,
    variables: Vec<(&'static str, Option<String>)>,
}

pub(crate) struct Outcome {
    pub(crate) code: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Project {
    /// `manifest` follows a `[dependencies]` header, and `SOA_CORE` in it stands for the path.
    pub(crate) fn new(name: &str, manifest: &str, files: &[(&str, &str)]) -> Self {
        // With a space, which LLVM's arguments cannot have.
        let project =
            Self { root: Path::new(SHARED).join(format!("the {name}")), variables: vec![] };
        let header = format!(
            "[package]\nname = {name:?}\nedition = \"2024\"\n[workspace]\n[dependencies]\n"
        );
        project.write_manifest("", &(header + manifest));
        fs::copy(repository().join("Cargo.lock"), project.root.join("Cargo.lock")).unwrap();
        files.iter().for_each(|(path, text)| project.write(path, text));
        project
    }

    /// The program `GAME`, with more lines for its manifest.
    pub(crate) fn game(name: &str, manifest: &str) -> Self {
        let manifest = format!("soa-core = {{ SOA_CORE }}\n[features]\nclamp = []\n{manifest}");
        Self::new(name, &manifest, &[("src/main.rs", GAME)])
    }

    pub(crate) fn write_manifest(&self, folder: &str, text: &str) {
        let path = format!("path = {:?}", repository().join("soa-core"));
        self.write(&format!("./{folder}/Cargo.toml"), &text.replace("SOA_CORE", &path));
    }

    pub(crate) fn write(&self, path: &str, text: &str) {
        let path = self.root.join(path);
        // An untouched file needs no new build.
        if fs::read_to_string(&path).ok().as_deref() != Some(text) {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
    }

    /// Makes `text` the program `wrapper`, and gives its path.
    #[cfg(unix)]
    pub(crate) fn install_script(&self, text: &str) -> PathBuf {
        self.write("wrapper.txt", text);
        // A file that this process wrote could still be open in a child of another test, and not run.
        let mut install = Command::new("install");
        assert!(
            install
                .args(["wrapper.txt", "wrapper"])
                .current_dir(&self.root)
                .status()
                .unwrap()
                .success()
        );
        self.root.join("wrapper")
    }

    pub(crate) fn with_variable(mut self, name: &'static str, value: Option<&str>) -> Self {
        self.variables.push((name, value.map(str::to_owned)));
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
        // With this set, the tool need not ask cargo for the user's wrapper.
        command.env("CARGO_TARGET_DIR", SHARED).env("RUSTC_WRAPPER", "");
        for (name, value) in &self.variables {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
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
        outcome.reports()
    }

    #[track_caller]
    pub(crate) fn assert_marks(&self, file: &str, arguments: &str) {
        self.assert_marks_in(file, &self.reports(arguments));
    }

    /// Checks that the report on `file` has what the marks in it say, and nothing else.
    #[track_caller]
    pub(crate) fn assert_marks_in(&self, file: &str, reports: &[Value]) {
        let signs: &[char] = if llvm_major() >= 22 { &['=', '~', '^'] } else { &['=', '~'] };
        let mut expected = BTreeSet::new();
        let source = fs::read_to_string(self.root.join(file)).unwrap();
        for (line, text) in (1..).zip(source.lines()).filter(|(_, text)| !text.starts_with("//!")) {
            let marks = text.split("//").skip(1).filter_map(|it| it.strip_prefix(signs));
            expected.extend(marks.map(|mark| (line, mark.trim().replace('V', "vectorised"))));
        }
        let mut found = BTreeSet::new();
        let line = |item: &Value| item["line"].as_u64().unwrap();
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        for report in reports.iter().filter(|it| Path::new(&text(&it["file"])) == Path::new(file)) {
            found.insert((line(report), text(&report["method"]) + " " + &text(&report["verdict"])));
            let causes = ["causes", "advice"].into_iter().filter_map(|it| report[it].as_array());
            found.extend(causes.flatten().map(|cause| (line(cause), text(&cause["kind"]))));
        }
        let missing: Vec<_> = expected.difference(&found).collect();
        let surplus: Vec<_> = found.difference(&expected).collect();
        assert!(
            missing.is_empty() && surplus.is_empty(),
            "missing {missing:?}, surplus {surplus:?}"
        );
    }
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The major version of the compiler's LLVM.
pub(crate) fn llvm_major() -> u32 {
    let text =
        String::from_utf8(Command::new("rustc").arg("-vV").output().unwrap().stdout).unwrap();
    text.split_once("LLVM version: ").unwrap().1.split('.').next().unwrap().parse().unwrap()
}

impl Outcome {
    pub(crate) fn reports(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub(crate) fn assert(&self, code: i32, message: &str) {
        assert_eq!(self.code, code);
        assert!(self.stderr.contains(message), "standard error lacks {message:?}");
    }
}
