//! `exit` runs a thread's destructors while a closure still has a row out of its columns.

use std::cell::RefCell;
use std::process::{Command, exit};

use soa_core::prelude::*;

const CHILD: &str = "SOA_EXIT_IN";
const EXITED: i32 = 3;

#[derive(Soa)]
struct Handle(u32);

/// The closure may have replaced the row, so the copy in the columns must not be dropped.
impl Drop for Handle {
    fn drop(&mut self) {
        std::process::abort();
    }
}

thread_local!(static ROWS: RefCell<SoaVec<Handle>> = RefCell::new(soa_vec![Handle(1)]));

#[test]
#[cfg_attr(miri, ignore = "it starts a process")]
fn a_container_holds_no_stale_row_while_it_lends_one() {
    if let Ok(method) = std::env::var(CHILD) {
        ROWS.with_borrow_mut(|rows| match method.as_str() {
            "update" => rows.update(|_| exit(EXITED)),
            "update_at" => rows.update_at(0, |_| exit(EXITED)),
            _ => rows.for_each_mut(|_| exit(EXITED)),
        });
    }
    for method in ["update", "update_at", "for_each_mut"] {
        let ended =
            Command::new(std::env::current_exe().unwrap()).env(CHILD, method).output().unwrap();
        assert_eq!(ended.status.code(), Some(EXITED), "{method}");
    }
}
