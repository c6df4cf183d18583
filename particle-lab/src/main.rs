//! The `particle-lab` command.
#![forbid(unsafe_code)]

fn main() -> std::process::ExitCode {
    particle_lab::main()
}
