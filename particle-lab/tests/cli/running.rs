//! What a run measures and prints.

use super::*;

#[test]
fn list_names_all_nineteen() {
    let list = printed(lab(&TempDir::new().unwrap()).arg("list"));
    assert!(list.lines().count() == 19 && list.starts_with("latency"));
}

#[test]
fn a_run_prints_plain_tables_and_writes_both_files() {
    let folder = TempDir::new().unwrap();
    let tables = printed(lab(&folder).args(["run", "layouts", "lists", "layouts"]).args(SMALL));
    assert!(
        tables.contains("positions-aos") && tables.contains("Verdict") && !tables.contains('\x1b')
    );

    let results = saved_results(&folder);
    let [layouts, lists] = results["experiments"].as_array().unwrap().as_slice() else { panic!() };
    assert!(results["schema"] == 2 && layouts["id"] == "layouts" && lists["id"] == "lists");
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
fn a_closed_pipe_is_no_error() {
    let folder = TempDir::new().unwrap();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = lab(&folder);
    command.args(["run", "lists"]).args(SMALL).stderr(writer.try_clone().unwrap()).stdout(writer);
    assert!(command.status().unwrap().success());
}

#[test]
fn every_try_is_kept_and_a_ratio_is_the_median_of_those_in_each_turn() {
    let folder = TempDir::new().unwrap();
    let results = json(lab(&folder).args(["run", "lists", "--count", "1k", "--tries", "7"]));
    let lists = &results["experiments"][0];
    let tries = |row: usize| -> Vec<f64> {
        serde_json::from_value(lists["rows"][row]["tries"].clone()).unwrap()
    };
    let mut ratios = Vec::from_iter(tries(2).iter().zip(tries(0)).map(|(list, vec)| list / vec));
    ratios.sort_by(f64::total_cmp);
    let claim = &lists["claims"][0];
    assert_eq!(claim["compares"], "time of list / vec, at 1,000");
    assert!(claim["turns"] == 7 && claim["ratio"] == ratios[3], "{claim}");
    assert_eq!(claim["interval"], serde_json::json!([ratios[0], ratios[6]]));
}

#[test]
fn two_tries_decide_nothing() {
    let results = json(lab(&TempDir::new().unwrap()).args(["run", "lists"]).args(SMALL));
    let claims = results["experiments"][0]["claims"].as_array().unwrap();
    assert_eq!(claims.len(), 4);
    assert!(claims.iter().all(|it| it["verdict"] == "unclear" && it.get("effect").is_none()));
}

#[test]
fn the_text_follows_the_count() {
    let folder = TempDir::new().unwrap();
    printed(lab(&folder).args(["run", "grid", "bullets"]).args(SMALL));
    let report = saved(&folder, "report.html");
    assert!(report.contains("22 × 22") && report.contains("With 500 bullets"));
    assert!(!report.contains("4096") && !report.contains("10,000"));
}

#[test]
fn the_cache_lines_are_those_of_the_real_types() {
    let folder = TempDir::new().unwrap();
    let results = json(lab(&folder).args(["run", "layouts", "--count", "5000", "--tries", "1"]));
    for (row, fetched) in [(0, 28.0), (1, 16.0)] {
        let lines = &results["experiments"][0]["rows"][row]["cache_lines"];
        assert_eq!(lines["used_bytes"], 16.0);
        assert!((lines["fetched_bytes"].as_f64().unwrap() - fetched).abs() < 0.1, "{lines}");
    }
    assert!(saved(&folder, "report.html").contains("uses 16 bytes and loads 28: 43% wasted"));
}
