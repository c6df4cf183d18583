//! What happens when a worker, or the lab, dies.

use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::Duration;

use super::*;

/// Polls for up to a minute, which is only a guard against hanging.
#[track_caller]
fn eventually<T>(mut probe: impl FnMut() -> Option<T>) -> T {
    let mut attempts = (0..6000).inspect(|_| sleep(Duration::from_millis(10)));
    attempts.find_map(|_| probe()).expect("it never happened")
}

/// A run whose first worker would take hours, and that worker's process id once it is measuring.
fn long_run(folder: &TempDir) -> (Child, String) {
    let mut command = lab(folder);
    command.args(["run", "grid", "indices", "--tries", "10000"]);
    let run = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let worker = eventually(|| {
        let children = fs::read_to_string(format!("/proc/{0}/task/{0}/children", run.id())).ok()?;
        let worker = children.split_whitespace().next()?;
        let threads = fs::read_dir(format!("/proc/{worker}/task")).ok()?.count();
        (threads > 1).then(|| worker.to_owned())
    });
    (run, worker)
}

#[track_caller]
fn assert_only_the_first_failed(folder: &TempDir, cause: &str) {
    let results = saved_results(folder);
    let [failed, next] = results["experiments"].as_array().unwrap().as_slice() else { panic!() };
    assert!(failed["failure"].as_str().unwrap().contains(cause), "{failed}");
    assert!(next["failure"].is_null() && next["rows"][0]["id"] == "original");
    assert!(results["complete"] == false && saved(folder, "report.html").contains(cause));
}

#[test]
fn a_killed_worker_fails_its_experiment_and_the_rest_go_on() {
    let folder = TempDir::new().unwrap();
    let (mut run, worker) = long_run(&folder);
    printed(Command::new("sh").args(["-c", &format!("kill -9 {worker}")]));
    assert_eq!(run.wait().unwrap().code(), Some(1));
    assert_only_the_first_failed(&folder, "SIGKILL");
}

#[test]
fn a_worker_out_of_memory_fails_its_experiment_and_the_rest_go_on() {
    let folder = TempDir::new().unwrap();
    let script = r#"ulimit -v 150000 && exec "$0" run grid indices --tries 1"#;
    let mut shell = Command::new("sh");
    shell.current_dir(&folder).args(["-c", script, env!("CARGO_BIN_EXE_particle-lab")]);
    let ended = shell.output().unwrap();
    assert_eq!(ended.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&ended.stderr).contains("`grid` failed"));
    assert_only_the_first_failed(&folder, "memory allocation");
}

#[test]
fn no_worker_outlives_the_lab() {
    let folder = TempDir::new().unwrap();
    let (mut run, worker) = long_run(&folder);
    run.kill().unwrap();
    run.wait().unwrap();
    eventually(|| match fs::read_to_string(format!("/proc/{worker}/status")) {
        Ok(status) => status.contains("zombie").then_some(()),
        Err(_) => Some(()),
    });
}
