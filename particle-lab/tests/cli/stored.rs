//! Stored runs, as a baseline and in `report`. The fixtures are as the lab wrote them. Of those of
//! schema 1, the first release wrote all but `results-v1-with-tries.json`.

use super::*;

const FIRST_RELEASE: &str = "results-v1-every-experiment.json";

fn stored(name: &str) -> Value {
    serde_json::from_slice(&fs::read(fixture(name)).unwrap()).unwrap()
}

/// The printed tables, and the page.
fn redrawn(name: &str) -> (String, String) {
    let folder = TempDir::new().unwrap();
    fs::copy(fixture(name), folder.path().join("old.json")).unwrap();
    let tables = printed(lab(&folder).args(["report", "old.json"]));
    (tables, fs::read_to_string(folder.path().join("old.html")).unwrap())
}

#[test]
fn a_first_release_file_serves_as_a_baseline_with_warnings() {
    let folder = TempDir::new().unwrap();
    let mut command = lab(&folder);
    command.args(["run", "lists", "--count", "100k", "--tries", "1", "--baseline"]);
    let said = remarks(command.arg(fixture(FIRST_RELEASE)));
    assert!(said.contains("other settings: --quick") && said.contains("an earlier lab"), "{said}");
    let figures = |run: &Value, experiment: usize, key: &str| {
        let rows = run["experiments"][experiment]["rows"].as_array().unwrap();
        Vec::from_iter(rows.iter().map(|row| row[key].clone()))
    };
    assert_eq!(
        figures(&saved_results(&folder), 0, "baseline"),
        figures(&stored(FIRST_RELEASE), 1, "best")
    );
    assert!(saved(&folder, "report.html").contains(FIRST_RELEASE));
}

#[test]
fn a_baseline_from_another_machine_or_build_is_named_as_such() {
    let folder = TempDir::new().unwrap();
    let own = json(lab(&folder).args(["run", "grid"]).args(SMALL));
    for (key, warning) in
        [("processor", "another machine: Other"), ("compiler", "another build: Other")]
    {
        let mut other = own.clone();
        other["machine"][key] = "Other".into();
        fs::write(folder.path().join("other.json"), other.to_string()).unwrap();
        let said =
            remarks(lab(&folder).args(["run", "grid", "--baseline", "other.json"]).args(SMALL));
        assert!(said.contains(warning) && said.matches("The baseline").count() == 1, "{said}");
        assert!(saved(&folder, "report.html").contains(warning));
    }
}

#[test]
fn report_shows_all_of_a_stored_run_in_80_columns() {
    for name in [
        "results-v1.json",
        FIRST_RELEASE,
        "results-v1-with-baseline.json",
        "results-v1-with-tries.json",
        "results-v2.json",
    ] {
        let (tables, page) = redrawn(name);
        assert!(tables.lines().all(|line| line.chars().count() <= 80), "{tables}");
        assert!(!page.contains("NaN") && !page.contains("inf%"), "{name}");
        for experiment in stored(name)["experiments"].as_array().unwrap() {
            for row in experiment["rows"].as_array().unwrap() {
                let id = row["id"].as_str().unwrap();
                assert!(tables.contains(id) && page.contains(&format!("<td>{id}</td>")), "{id}");
            }
            for claim in experiment["claims"].as_array().unwrap() {
                assert!(page.contains(claim["text"].as_str().unwrap()), "{claim}");
            }
        }
    }
}

#[test]
fn a_first_release_file_says_what_it_lacks() {
    let (tables, page) = redrawn("results-v1-with-baseline.json");
    assert!(tables.contains("Baseline  not recorded") && tables.contains("Speed-up"), "{tables}");
    assert!(page.contains("have no intervals") && page.contains("show its best times"));
    assert!(!redrawn("results-v1-with-tries.json").1.contains("an earlier lab"));
}

#[test]
fn report_draws_the_page_that_the_run_drew() {
    let folder = TempDir::new().unwrap();
    let tables = printed(lab(&folder).args(["run", "layouts", "scale"]).args(SMALL));
    let [page, results] = ["report.html", "results.json"].map(|name| saved(&folder, name));
    fs::remove_file(folder.path().join("lab-report/report.html")).unwrap();
    assert_eq!(printed(lab(&folder).args(["report", "lab-report/results.json"])), tables);
    assert!(saved(&folder, "report.html") == page && saved(&folder, "results.json") == results);
}

#[test]
fn a_results_file_reads_the_same_as_windows_saves_it() {
    let folder = TempDir::new().unwrap();
    let text = fs::read_to_string(fixture("results-v1.json")).unwrap();
    let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into_bytes(), utf16] {
        fs::write(folder.path().join("results.json"), bytes).unwrap();
        assert_eq!(printed(lab(&folder).args(["report", "."])), redrawn("results-v1.json").0);
    }
}
