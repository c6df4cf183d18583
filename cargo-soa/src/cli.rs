//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{ArgAction, Args, Parser, ValueEnum};

use crate::kernel::Kernel;

#[derive(Parser)]
#[command(name = "cargo", bin_name = "cargo")]
enum Cargo {
    Soa(Options),
}

/// Reports whether each of soa-core's fast loops was vectorised, and why not.
#[derive(Args)]
#[command(version, display_name = "cargo-soa")]
pub(crate) struct Options {
    /// Exit with 1 unless every fast loop is checked and vectorised, or every one in these files and folders
    #[arg(long, value_name = "PATH", num_args = 0..)]
    pub(crate) deny: Option<Vec<PathBuf>>,
    /// How to write the report
    #[arg(long, value_name = "FMT", default_value = "human")]
    pub(crate) message_format: Format,
    /// Judge the code for a processor whose widest kernel is this [default: avx2, or baseline
    /// without soa-core's `std` feature]
    #[arg(long)]
    pub(crate) kernel: Option<Kernel>,
    #[command(flatten)]
    pub(crate) cargo: CargoOptions,
}

impl Options {
    pub(crate) fn from_command_line() -> Self {
        let Cargo::Soa(options) = Cargo::parse();
        options
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Format {
    Human,
    Json,
}

#[derive(Args)]
#[command(next_help_heading = "Options of `cargo build`")]
pub(crate) struct CargoOptions {
    /// Package to build
    #[arg(short, long, value_name = "SPEC")]
    package: Vec<String>,
    /// Build every package in the workspace
    #[arg(long)]
    workspace: bool,
    /// Leave a package out of `--workspace`
    #[arg(long, value_name = "SPEC")]
    exclude: Vec<String>,
    /// Build the library
    #[arg(long)]
    lib: bool,
    /// Build this binary
    #[arg(long, value_name = "NAME")]
    bin: Vec<String>,
    /// Build every binary
    #[arg(long)]
    bins: bool,
    /// Build this example
    #[arg(long, value_name = "NAME")]
    example: Vec<String>,
    /// Build every example
    #[arg(long)]
    examples: bool,
    /// Build this test
    #[arg(long, value_name = "NAME")]
    test: Vec<String>,
    /// Build every test
    #[arg(long)]
    tests: bool,
    /// Build this benchmark
    #[arg(long, value_name = "NAME")]
    bench: Vec<String>,
    /// Build every benchmark
    #[arg(long)]
    benches: bool,
    /// Build every target
    #[arg(long)]
    all_targets: bool,
    /// Features to turn on, separated by spaces or commas
    #[arg(short = 'F', long)]
    features: Vec<String>,
    /// Turn on every feature
    #[arg(long)]
    all_features: bool,
    /// Do not turn on the `default` feature
    #[arg(long)]
    no_default_features: bool,
    /// Build with the release profile, which is the default
    #[arg(short, long, conflicts_with = "profile")]
    release: bool,
    /// Build with this profile
    #[arg(long, value_name = "NAME", default_value = "release")]
    pub(crate) profile: String,
    /// Build for this target
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,
    /// Build in the folder `soa` inside this one [default: cargo's target folder]
    #[arg(long, value_name = "DIRECTORY")]
    pub(crate) target_dir: Option<PathBuf>,
    /// Path to Cargo.toml
    #[arg(long, value_name = "PATH")]
    pub(crate) manifest_path: Option<PathBuf>,
    /// Number of parallel jobs
    #[arg(short, long, value_name = "N", allow_negative_numbers = true)]
    jobs: Option<String>,
    /// Fail if Cargo.lock would change
    #[arg(long)]
    locked: bool,
    /// Do not use the network
    #[arg(long)]
    offline: bool,
    /// Both `--locked` and `--offline`
    #[arg(long)]
    frozen: bool,
    /// Override a value of cargo's configuration, or add a file to it
    #[arg(long, value_name = "KEY=VALUE|PATH")]
    config: Vec<String>,
    /// Turn on an unstable feature of a nightly cargo
    #[arg(short = 'Z', value_name = "FLAG")]
    unstable: Vec<String>,
    /// Hide cargo's progress
    #[arg(short, long)]
    quiet: bool,
    /// Show the commands that cargo runs
    #[arg(short, long, action = ArgAction::Count)]
    verbose: u8,
}

impl CargoOptions {
    /// The arguments that every command of cargo needs.
    pub(crate) fn configuration(&self) -> Vec<String> {
        let unstable = self.unstable.iter().map(|flag| format!("-Z{flag}"));
        spell(&[], &[("--config", &self.config)]).into_iter().chain(unstable).collect()
    }

    /// The arguments that `cargo build` and `cargo clean` share.
    pub(crate) fn project(&self) -> Vec<OsString> {
        let switches = [
            ("--locked", self.locked),
            ("--offline", self.offline),
            ("--frozen", self.frozen),
            ("--quiet", self.quiet),
        ];
        let lists: [(&str, &[String]); 2] = [
            ("--profile", std::slice::from_ref(&self.profile)),
            ("--target", self.target.as_slice()),
        ];
        let mut arguments = Vec::from_iter(spell(&switches, &lists).into_iter().map(Into::into));
        if let Some(path) = &self.manifest_path {
            arguments.extend(["--manifest-path".into(), path.into()]);
        }
        arguments
    }

    /// The arguments that only `cargo build` takes.
    pub(crate) fn selection(&self) -> Vec<String> {
        let switches = [
            ("--workspace", self.workspace),
            ("--lib", self.lib),
            ("--bins", self.bins),
            ("--examples", self.examples),
            ("--tests", self.tests),
            ("--benches", self.benches),
            ("--all-targets", self.all_targets),
            ("--all-features", self.all_features),
            ("--no-default-features", self.no_default_features),
        ];
        let lists: [(&str, &[String]); 8] = [
            ("--package", &self.package),
            ("--exclude", &self.exclude),
            ("--bin", &self.bin),
            ("--example", &self.example),
            ("--test", &self.test),
            ("--bench", &self.bench),
            ("--features", &self.features),
            ("--jobs", self.jobs.as_slice()),
        ];
        let mut arguments = spell(&switches, &lists);
        arguments.extend((0..self.verbose).map(|_| "--verbose".to_owned()));
        arguments
    }
}

fn spell(switches: &[(&str, bool)], lists: &[(&str, &[String])]) -> Vec<String> {
    let switches = switches.iter().filter(|(_, on)| *on).map(|(flag, _)| flag.to_string());
    let values = lists
        .iter()
        .flat_map(|(flag, values)| values.iter().map(move |value| format!("{flag}={value}")));
    switches.chain(values).collect()
}
