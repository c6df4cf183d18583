//! A test for each kernel, which shows as ignored if the kernel cannot run here. The other tests
//! then pass over that kernel too. std's harness cannot ignore a test at run time.

use std::process::ExitCode;

use libtest_mimic::{Arguments, Completion, Trial};
use soa_core::{Kernel, prelude::*};

#[derive(Soa, Clone, Copy, Debug, PartialEq)]
struct Ball {
    height: f32,
    bounces: u8,
}

fn step(ball: &mut Ball) {
    ball.height -= 20.5;
    if ball.height < 0.0 {
        *ball = Ball { height: -ball.height, bounces: ball.bounces + 1 };
    }
}

fn check(kernel: Kernel) -> Completion {
    if !Kernel::supported().any(|it| it == kernel) {
        return Completion::ignored_with("this processor or compiler lacks it, so no test runs it");
    }
    kernel.force();
    let ball = |index: u8| Ball { height: f32::from(index % 50), bounces: index % 3 };
    let mut expected = Vec::from_iter((0..=200).map(ball));
    let mut balls = SoaVec::from(&expected[..]);
    expected.iter_mut().for_each(step);
    expected.retain(|ball| ball.bounces != 1);
    balls.update(step);
    balls.retain(|ball| *ball.bounces != 1);
    assert_eq!(balls, expected);
    assert_eq!(Kernel::current(), kernel);
    Completion::Completed
}

fn main() -> ExitCode {
    // A kernel is forced for all threads.
    let arguments = Arguments { test_threads: Some(1), ..Arguments::from_args() };
    let trial = |kernel| Trial::ignorable_test(format!("{kernel:?}"), move || Ok(check(kernel)));
    let trials = [Kernel::Baseline, Kernel::Avx2, Kernel::Avx512].map(trial);
    libtest_mimic::run(&arguments, trials.into()).exit_code()
}
