//! Programs that must not compile, each in `ui/` beside the errors that it gets.
//!
//! Compilers word their errors differently. So on every compiler, each line marked `//~ text` must
//! get an error with that text or code, and no other line may get one. The whole of the output is
//! compared only on the compiler that wrote it: `TRYBUILD=overwrite` writes it anew.
//! A program whose errors quote std has no `.stderr`, as that depends on having std's source.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

/// The programs where no marked line may get a second error.
const ONE_ERROR_EACH: [&str; 4] = ["as_row_fields", "flatten_not_soa", "listed_fields", "mirrors"];

fn programs() -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/ui");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|it| it == "rs")).collect()
}

#[rustversion::attr(not(stable(1.95)), ignore = "the snapshots are from Rust 1.95")]
#[test]
fn the_messages_match_their_snapshots() {
    let cases = trybuild::TestCases::new();
    for path in programs().iter().filter(|path| path.with_extension("stderr").exists()) {
        cases.compile_fail(Path::new("tests/ui").join(path.file_name().unwrap()));
    }
}

#[test]
#[cfg_attr(any(emulated, miri, sanitizer), ignore = "runs cargo")]
fn each_misuse_gets_its_error_on_its_own_line() {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("misuse");
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let library = folder.ancestors().nth(3).unwrap();
    let hostile = folder.with_file_name("hostile");
    let mut manifest = format!(
        "[package]\nname = 'misuse'\nedition = '2024'\n[workspace]\n\
         [profile.dev]\ndebug = false\nincremental = false\n\
         [dependencies]\nsoa-core = {{ path = {library:?}, features = ['rayon'] }}\n\
         hostile-macros = {{ path = {hostile:?} }}\n"
    );
    let name_of = |path: &Path| path.file_stem().unwrap().to_str().unwrap().to_owned();
    for path in programs() {
        manifest += &format!("[[bin]]\nname = '{}'\npath = {path:?}\n", name_of(&path));
    }
    fs::create_dir_all(&root).unwrap();
    fs::write(root.join("Cargo.toml"), manifest).unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--offline", "--keep-going", "--message-format=json"]);
    // The attribute's tests build there too, so the derive is built once.
    cargo.arg("--target-dir=../scratch");
    let output = cargo.current_dir(&root).output().unwrap();
    let reports = output.stdout.split(|&byte| byte == b'\n');
    let reports =
        Vec::from_iter(reports.filter_map(|line| serde_json::from_slice::<Value>(line).ok()));

    for path in programs() {
        let mine = reports.iter().filter(|it| it["target"]["name"] == name_of(&path));
        let mut errors: Vec<(Vec<u64>, String)> = Vec::new();
        for message in mine.map(|it| &it["message"]) {
            match (message["level"].as_str(), errors.last_mut()) {
                (Some("error"), _) => {
                    let rendered = message["rendered"].as_str().unwrap().to_owned();
                    errors.push((lines_of(message, &path), rendered));
                }
                // An error in a constant names the user's line in a note that follows it.
                (Some("note"), Some((lines, _))) => lines.extend(lines_of(message, &path)),
                _ => {}
            }
        }
        let source = fs::read_to_string(&path).unwrap();
        let marks = source
            .lines()
            .zip(1..)
            .filter_map(|(text, line)| Some((line, text.split_once("//~ ")?.1)));
        let marks = Vec::from_iter(marks);
        assert!(!marks.is_empty(), "{path:?} marks no error");
        for (line, text) in &marks {
            // The rendered error quotes the mark too, so that must not count.
            let says = |error: &str| error.replace(&format!("//~ {text}"), "").contains(text);
            let found = errors.iter().any(|(lines, error)| lines.contains(line) && says(error));
            assert!(
                found,
                "{path:?}:{line} lacks `{text}`\n{}",
                String::from_utf8_lossy(&output.stderr)
            );
        }
        if ONE_ERROR_EACH.contains(&name_of(&path).as_str()) {
            assert_eq!(errors.len(), marks.len(), "{path:?} gets {errors:#?}");
        }
        for (lines, error) in errors {
            assert!(
                marks.iter().any(|(line, _)| lines.contains(line)),
                "{path:?} also gets {error}"
            );
        }
    }
}

/// The lines of `file` that an error points to.
fn lines_of(error: &Value, file: &Path) -> Vec<u64> {
    let spans = error["spans"].as_array().unwrap().iter();
    let primary = spans.filter(|span| span["is_primary"] == true);
    Vec::from_iter(primary.filter_map(|span| line_of(span, file)))
}

/// A span inside another crate's macro, such as `assert!`, counts as the call of that macro.
fn line_of(span: &Value, file: &Path) -> Option<u64> {
    match span["file_name"].as_str()? == file.to_str().unwrap() {
        true => span["line_start"].as_u64(),
        false => line_of(&span["expansion"]["span"], file),
    }
}
