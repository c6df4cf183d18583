//! Builds a crate of its own, for what needs another edition, profile or set of features.

use std::fs;
use std::path::Path;
use std::process::Command;

pub(crate) struct Scratch<'a> {
    pub(crate) name: &'a str,
    pub(crate) edition: &'a str,
    /// The end of the manifest, after `[dependencies]` and soa-core without its default features.
    pub(crate) manifest: &'a str,
    /// Paths and contents.
    pub(crate) files: &'a [(&'a str, &'a str)],
}

impl Scratch<'_> {
    /// Panics unless `cargo command` succeeds.
    pub(crate) fn cargo(&self, command: &str) {
        let Self { name, edition, manifest, files } = self;
        let all = Path::new(env!("CARGO_TARGET_TMPDIR")).join("vectorize");
        let library = env!("CARGO_MANIFEST_DIR");
        let manifest = format!(
            "[package]\nname = '{name}'\nedition = '{edition}'\n[workspace]\n\
             [profile.dev]\ndebug = false\nincremental = false\n[dependencies]\n\
             soa-core = {{ path = {library:?}, default-features = false }}\n{manifest}"
        );
        for (path, text) in files.iter().chain(&[("Cargo.toml", &*manifest)]) {
            let path = all.join(name).join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args([command, "--offline", "--target-dir=../../scratch"]);
        let output = cargo.current_dir(all.join(name)).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}
