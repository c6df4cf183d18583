//! No run costs the user an earlier one.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::*;

fn earlier_runs(folder: &TempDir) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder.path().join("lab-report/earlier")).unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn bad_input_is_refused_with_its_cause_and_nothing_is_lost() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("lab-report")).unwrap();
    for (name, text) in [
        ("lab-report/results.json", "earlier"),
        ("empty.obj", ""),
        ("past.obj", "v 0 0 0\nf 1 2 3"),
        ("future.json", r#"{"schema": 3}"#),
        ("other.json", "[]"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    // It is sparse, so it takes no room.
    #[cfg(unix)]
    fs::File::create(folder.path().join("huge.obj")).unwrap().set_len((4 << 30) + 1).unwrap();
    for (arguments, cause) in [
        #[cfg(unix)]
        ("--mesh huge.obj", "larger than the limit of 4 GiB"),
        ("layuots", "a similar value exists: 'layouts'"),
        ("--count 0", "1..=100000000"),
        ("--count 100000001", "1..=100000000"),
        ("--count 1,5", "write a whole number"),
        ("--baseline .", "results.json"),
        ("--mesh other.json", "it is not OBJ"),
        ("--tries 0", "1..=10000"),
        ("--cache-size 2", "3..=1024"),
        ("--out empty.obj/below", "cannot write to the folder"),
        ("--baseline future.json", "its schema version is 3"),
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
fn every_earlier_run_is_kept() {
    let folder = TempDir::new().unwrap();
    let mut runs = Vec::new();
    for seed in ["1", "2", "3"] {
        printed(lab(&folder).args(["run", "lists", "grid", "--seed", seed]).args(SMALL));
        runs.push(["results.json", "report.html"].map(|name| saved(&folder, name)));
    }
    let read = |run: &PathBuf| {
        ["results.json", "report.html"].map(|name| fs::read_to_string(run.join(name)).unwrap())
    };
    let kept = Vec::from_iter(earlier_runs(&folder).iter().map(read));
    assert!(kept.len() == 2 && kept.contains(&runs[0]) && kept.contains(&runs[1]));
}

#[test]
fn a_baseline_in_the_output_folder_is_kept_and_named_where_it_went() {
    let folder = TempDir::new().unwrap();
    printed(lab(&folder).args(["run", "lists"]).args(SMALL));
    let first = saved(&folder, "results.json");
    let said = remarks(lab(&folder).args(["run", "lists", "--baseline", "lab-report"]).args(SMALL));
    assert!(said.contains("The previous run is kept in") && !said.contains("baseline"), "{said}");
    let path = folder.path().join(saved_results(&folder)["baseline"]["path"].as_str().unwrap());
    assert_eq!(fs::read_to_string(path).unwrap(), first);
}

#[test]
fn an_interrupted_run_is_whole_and_marked_incomplete() {
    let folder = TempDir::new().unwrap();
    let mut command = lab(&folder);
    // The first is counted at once, and the second would take minutes.
    command.args(["run", "indices", "false-sharing", "--tries", "10000"]);
    let mut run = command.stderr(Stdio::null()).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(run.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().starts_with("indices:")), "no table before the end");
    run.kill().unwrap();
    run.wait().unwrap();
    let results = saved_results(&folder);
    assert!(results["experiments"][0]["id"] == "indices" && results["complete"] == false);
    assert!(saved(&folder, "report.html").contains("incomplete. Not run: false-sharing."));
}

#[test]
fn a_report_leaves_other_files_alone() {
    let folder = TempDir::new().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::copy(fixture("results-v2.json"), path("notes.json")).unwrap();
    fs::write(path("notes.html"), "<title>My notes on particle-lab</title>").unwrap();
    fs::create_dir(path("notes-2.html")).unwrap();
    for _ in 0..2 {
        let said = remarks(lab(&folder).args(["report", "notes.json"]));
        assert!(said.ends_with("The report is in notes-3.html"), "{said}");
    }
    assert!(fs::read_to_string(path("notes.html")).unwrap().contains("My notes"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 4);
}

#[test]
fn a_report_that_was_edited_is_kept_when_it_is_drawn_again() {
    let folder = TempDir::new().unwrap();
    printed(lab(&folder).args(["run", "lists"]).args(SMALL));
    let drawn = saved(&folder, "report.html");
    let edited = drawn.replace("<body>", "<body>My remarks");
    fs::write(folder.path().join("lab-report/report.html"), &edited).unwrap();
    let said = remarks(lab(&folder).args(["report", "lab-report"]));
    assert!(said.contains("The previous report is kept in"), "{said}");
    let [kept] = &earlier_runs(&folder)[..] else { panic!() };
    assert_eq!(fs::read_to_string(kept.join("report.html")).unwrap(), edited);
    assert_eq!(saved(&folder, "report.html"), drawn);
}
