//! The command, as a user runs it.

use std::fs;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const SMALL: [&str; 4] = ["--count", "500", "--tries", "2"];
const SQUARE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3\nf 1 3 4\n";

fn lab(folder: &TempDir) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_particle-lab"));
    command.current_dir(folder);
    command
}

#[track_caller]
fn printed(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

fn saved(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join("lab-report").join(name)).unwrap()
}

fn json(command: &mut Command) -> Value {
    serde_json::from_str(&printed(command.args(["--format", "json"]))).unwrap()
}

#[test]
fn list_names_all_eighteen() {
    let list = printed(lab(&TempDir::new().unwrap()).arg("list"));
    assert!(list.lines().count() == 18 && list.starts_with("latency"));
}

#[test]
fn a_run_prints_plain_tables_and_writes_both_files() {
    let folder = TempDir::new().unwrap();
    let tables = printed(lab(&folder).args(["run", "layouts", "lists", "layouts"]).args(SMALL));
    assert!(
        tables.contains("positions-aos") && tables.contains("Verdict") && !tables.contains('\x1b')
    );

    let results: Value = serde_json::from_str(&saved(&folder, "results.json")).unwrap();
    let [layouts, lists] = results["experiments"].as_array().unwrap().as_slice() else { panic!() };
    assert!(results["schema"] == 1 && layouts["id"] == "layouts" && lists["id"] == "lists");
    assert!(layouts["rows"][0]["count"] == 500 && layouts["rows"][0]["published"].is_null());
    let report = saved(&folder, "report.html");
    assert!(report.contains("<svg") && !report.contains("http") && !report.contains("NaN"));
    assert_eq!(fs::read_dir(folder.path().join("lab-report")).unwrap().count(), 2);
}

#[test]
fn the_seed_decides_the_checksums() {
    let folder = TempDir::new().unwrap();
    let checksum = |seed| {
        json(
            lab(&folder).args(["run", "lists", "--seed", seed]).args(SMALL)
        )["experiments"][0]["rows"][0]["checksum"].clone()
    };
    assert_eq!(checksum("1"), checksum("1"));
    assert_ne!(checksum("1"), checksum("2"));
}

#[test]
fn a_version_1_file_serves_as_a_baseline() {
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/results-v1.json");
    let earlier: Value = serde_json::from_slice(&fs::read(&fixture).unwrap()).unwrap();
    let folder = TempDir::new().unwrap();
    let now = json(lab(&folder).args(["run", "layouts", "--baseline"]).arg(fixture).args(SMALL));
    assert_eq!(
        now["experiments"][0]["rows"][1]["baseline"],
        earlier["experiments"][0]["rows"][1]["best"]
    );
    assert!(saved(&folder, "report.html").contains("Baseline"));
}

#[test]
fn a_mesh_reads_the_same_in_any_encoding() {
    let folder = TempDir::new().unwrap();
    let utf16 = format!("\u{feff}{SQUARE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        format!("\u{feff}{SQUARE}").into_bytes(),
        [b"# caf\xe9\r\n", SQUARE.as_bytes()].concat(),
        utf16,
    ] {
        fs::write(folder.path().join("mesh.obj"), bytes).unwrap();
        let results = json(lab(&folder).args(["run", "indices", "--mesh", "mesh.obj"]));
        let original = &results["experiments"][0]["rows"][0];
        assert!(original["count"] == 2 && original["best"] == 2.0, "{original}");
    }
}

#[test]
#[cfg(unix)]
fn a_files_name_stays_text() {
    let (folder, name) = (TempDir::new().unwrap(), "=1+1,\"<img src=x>.obj");
    fs::write(folder.path().join(name), SQUARE).unwrap();
    let csv = printed(lab(&folder).args(["run", "indices", "--format", "csv", "--mesh", name]));
    let rows =
        Vec::from_iter(csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap));
    assert_eq!((rows.len(), &rows[0][2]), (5, format!("The order of {name}").as_str()));
    let report = saved(&folder, "report.html");
    assert!(report.contains("&lt;img src=x&gt;") && !report.contains("<img"));
}

#[test]
fn bad_input_is_refused_with_its_cause_and_nothing_is_lost() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("lab-report")).unwrap();
    for (name, text) in [
        ("lab-report/results.json", "earlier"),
        ("empty.obj", ""),
        ("past.obj", "v 0 0 0\nf 1 2 3"),
        ("future.json", r#"{"schema": 2}"#),
        ("other.json", "[]"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    for (arguments, cause) in [
        ("layuots", "a similar value exists: 'layouts'"),
        ("--count 0", "1..=100000000"),
        ("--count 100000001", "1..=100000000"),
        ("--tries 0", "1..=10000"),
        ("--cache-size 2", "3..=1024"),
        ("--out empty.obj/below", "cannot write to the folder"),
        ("--baseline future.json", "its schema version is 2"),
        ("--baseline other.json", "no `schema` key"),
        ("--baseline past.obj", "it is not JSON"),
        ("--mesh missing.obj", "cannot use the mesh missing.obj"),
        ("--mesh empty.obj", "it is empty"),
        ("--mesh past.obj", "points past"),
    ] {
        let ended = lab(&folder).arg("run").args(arguments.split(' ')).output().unwrap();
        let message = String::from_utf8_lossy(&ended.stderr);
        assert!(
            matches!(ended.status.code(), Some(1 | 2)) && message.contains(cause),
            "{arguments}: {message}"
        );
        assert_eq!((ended.stdout.len(), saved(&folder, "results.json").as_str()), (0, "earlier"));
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = TempDir::new().unwrap();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = lab(&folder);
    command.args(["run", "lists"]).args(SMALL).stderr(writer.try_clone().unwrap()).stdout(writer);
    assert!(command.status().unwrap().success());
}

#[test]
fn an_interrupted_run_leaves_whole_results() {
    let folder = TempDir::new().unwrap();
    let arguments = ["run", "indices", "latency", "--count", "500"];
    let mut run =
        lab(&folder).args(arguments).stderr(Stdio::null()).stdout(Stdio::null()).spawn().unwrap();
    while !folder.path().join("lab-report/results.json").exists() {
        assert!(run.try_wait().unwrap().is_none_or(|status| status.success()));
        std::thread::yield_now();
    }
    run.kill().unwrap();
    run.wait().unwrap();
    let results: Value = serde_json::from_str(&saved(&folder, "results.json")).unwrap();
    assert_eq!(results["experiments"][0]["id"], "indices");
}
