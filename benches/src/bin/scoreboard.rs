//! Runs the cases interleaved, and prints a Markdown table of ratios.
//!
//! Usage: `scoreboard [PART OF A CASE'S NAME]...`

use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

use comfy_table::Table;
use comfy_table::presets::ASCII_MARKDOWN;
use soa_benches::{Case, Side};

/// Makes this program run one case, by number, and print its cells between tabs.
const ONE_CASE: &str = "--one-case";
const FEWEST_TRIES: usize = 7;
const TIME_PER_CASE: Duration = Duration::from_secs(2);
const HEADER: [&str; 9] = [
    "Case",
    "Rows",
    "Ours",
    "ns a row",
    "Fastest rival",
    "Its time / ours",
    "Floor",
    "Met",
    "Vec / ours",
];

fn main() -> ExitCode {
    let cases = soa_benches::all(cfg!(debug_assertions));
    let filters = Vec::from_iter(std::env::args().skip(1));
    if let [flag, number] = filters.as_slice()
        && flag == ONE_CASE
    {
        measure(&cases[number.parse::<usize>().expect("a case's number")]);
        return ExitCode::SUCCESS;
    }

    let mut table = Table::new();
    table.load_style(ASCII_MARKDOWN).set_header(HEADER);
    for (number, case) in cases.iter().enumerate() {
        if filters.is_empty() || filters.iter().any(|filter| case.name.contains(filter)) {
            eprintln!("{}, {} rows", case.name, case.rows);
            // A process for each, so that none inherits a heap that another has shaped.
            let program = std::env::current_exe().expect("this program has a path");
            let mut child = Command::new(program);
            child.args([ONE_CASE, &number.to_string()]).stderr(Stdio::inherit());
            let output = child.output().expect("this program can start itself");
            if !output.status.success() {
                return ExitCode::FAILURE;
            }
            let lines = String::from_utf8_lossy(&output.stdout);
            table.add_rows(lines.lines().map(|line| line.split('\t')));
        }
    }
    if table.is_empty() {
        eprintln!("no case's name contains any of {filters:?}");
        return ExitCode::FAILURE;
    }
    println!("{table}");
    ExitCode::SUCCESS
}

fn measure(case: &Case) {
    let contenders = (case.contenders)(case.rows);
    case.check(&contenders);
    let mut best = vec![f64::INFINITY; contenders.len()];
    let (started, mut tries) = (Instant::now(), 0);
    while tries < FEWEST_TRIES || started.elapsed() < TIME_PER_CASE {
        // Each try starts with another contender, so that none always runs first.
        for index in (0..contenders.len()).map(|turn| (turn + tries) % contenders.len()) {
            let time = contenders[index].sample(case.rows, false).time;
            best[index] = best[index].min(time.as_secs_f64() * 1e9 / case.rows as f64);
        }
        tries += 1;
    }

    let timed = || contenders.iter().zip(best.iter().copied());
    let fastest = |sides: &[Side]| {
        timed().filter(|(it, _)| sides.contains(&it.side)).min_by(|a, b| a.1.total_cmp(&b.1))
    };
    let (rival, rival_time) = fastest(&[Side::Rival, Side::Limit]).expect("a case has a rival");
    for (ours, time) in timed() {
        if let Side::Ours(floor) = ours.side {
            let ratio = rival_time / time;
            let (floor, met) = match floor {
                0.0 => ("-".into(), "-"),
                _ => (floor.to_string(), if ratio >= floor { "yes" } else { "**no**" }),
            };
            let vec =
                fastest(&[Side::Vec]).map_or("-".into(), |(_, vec)| format!("{:.2}", vec / time));
            let Case { name, rows, .. } = case;
            let (ours, rival) = (&ours.name, &rival.name);
            println!(
                "{name}\t{rows}\t{ours}\t{time:.2}\t{rival}\t{ratio:.2}\t{floor}\t{met}\t{vec}"
            );
        }
    }
}
