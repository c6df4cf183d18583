//! `exit` runs a thread's destructors while a method is part-way through its work.

use std::cell::RefCell;
use std::process::{Command, abort, exit};

use soa_core::{Grid, Mirror, prelude::*};

const EXITED: i32 = 3;

/// Runs `body`, which must call `exit(EXITED)`, in a child process that runs only this test.
fn exits_cleanly(case: &str, body: impl FnOnce()) {
    const CASE: &str = "SOA_EXIT_IN";
    match std::env::var(CASE) {
        Ok(chosen) if chosen == case => body(),
        Ok(_) => {}
        Err(_) => {
            let mut child = Command::new(std::env::current_exe().unwrap());
            child.args(std::thread::current().name()).env(CASE, case);
            assert_eq!(child.output().unwrap().status.code(), Some(EXITED), "{case}");
        }
    }
}

#[derive(Soa)]
struct Handle(u32);

/// The closure may have replaced the row, so the copy in the columns must not be dropped.
impl Drop for Handle {
    fn drop(&mut self) {
        abort();
    }
}

thread_local!(static ROWS: RefCell<SoaVec<Handle>> = RefCell::new(soa_vec![Handle(1)]));

#[test]
#[cfg_attr(any(emulated, miri), ignore = "it starts a process")]
fn a_container_holds_no_stale_row_while_it_lends_one() {
    let check = |case, method: fn(&mut SoaVec<Handle>)| {
        exits_cleanly(case, || ROWS.with_borrow_mut(method));
    };
    check("update", |rows| rows.update(|_| exit(EXITED)));
    check("update_at", |rows| rows.update_at(0, |_| exit(EXITED)));
    check("update_zip", |rows| rows.update_zip(0..1, |_, _| exit(EXITED)));
    check("update_then", |rows| rows.update_then(|_| true, |_| exit(EXITED)));
    check("update_retain", |rows| rows.update_retain(|_| exit(EXITED)));
    check("update_against", |rows| {
        rows.update_against(soa_vec![[0]].as_slice(), |_, _| exit(EXITED))
    });
    check("update_near_others", |rows| {
        let others = [([0.0_f32; 2], ())];
        rows.update_near_others(&mut Grid::new(1.0), |_| [0.0; 2], others, |_, _, _| exit(EXITED));
    });
    check("for_each_mut", |rows| rows.for_each_mut(|_| exit(EXITED)));
}

#[test]
#[cfg_attr(any(emulated, miri), ignore = "it starts a process")]
#[cfg(feature = "rayon")]
fn a_container_holds_no_memory_while_other_threads_use_it() {
    struct Owner(SoaVec<Handle>);

    impl Drop for Owner {
        fn drop(&mut self) {
            if self.0.capacity() != 0 {
                abort();
            }
        }
    }

    thread_local!(static OWNER: RefCell<Owner> = RefCell::new(Owner(soa_vec![Handle(1)])));
    let check =
        |case, method: fn(&mut Owner)| exits_cleanly(case, || OWNER.with_borrow_mut(method));
    check("par_update", |owner| owner.0.par_update(|_| exit(EXITED)));
    check("par_for_each_mut", |owner| owner.0.par_for_each_mut(|_| exit(EXITED)));
}

#[test]
#[cfg_attr(any(emulated, miri), ignore = "it starts a process")]
fn a_container_holds_no_row_twice_while_a_mirror_converts() {
    #[derive(Soa, Clone, Copy)]
    struct ExitIfTrue(bool);

    impl Mirror for ExitIfTrue {
        type Of = bool;

        fn split(value: bool) -> Self {
            if value { exit(EXITED) } else { Self(value) }
        }

        fn join(self) -> bool {
            self.0
        }
    }

    #[derive(Soa)]
    struct Named(#[soa(flatten = ExitIfTrue)] bool, char);

    struct Owner(SoaVec<Named>);

    impl Drop for Owner {
        fn drop(&mut self) {
            if self.0.columns().1 == ['a', 'a'] {
                abort();
            }
        }
    }

    thread_local!(static OWNER: RefCell<Owner> = const { RefCell::new(Owner(SoaVec::new())) });
    exits_cleanly("insert", || {
        OWNER.with_borrow_mut(|Owner(rows)| {
            rows.extend([Named(false, 'a'), Named(false, 'b')]);
            rows.insert(0, Named(true, 'c'));
        });
    });
}

#[test]
#[cfg_attr(any(emulated, miri), ignore = "it starts a process")]
fn a_row_whose_destructor_exits_is_not_dropped_again() {
    use std::sync::atomic::{AtomicBool, Ordering};

    #[derive(Soa)]
    struct Last(u32);

    impl Drop for Last {
        fn drop(&mut self) {
            static DROPPED: AtomicBool = AtomicBool::new(false);
            if DROPPED.swap(true, Ordering::Relaxed) { abort() } else { exit(EXITED) }
        }
    }

    thread_local!(static ROWS: RefCell<SoaVec<Last>> = RefCell::new(soa_vec![Last(1)]));
    let check = |case, method: fn(&mut SoaVec<Last>)| {
        exits_cleanly(case, || ROWS.with_borrow_mut(std::hint::black_box(method)));
    };
    check("clear", |rows| rows.clear());
    check("retain", |rows| rows.retain(|_| false));
    check("drain", |rows| drop(rows.drain(..)));
}
