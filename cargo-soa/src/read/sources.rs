//! The user's files, each of which is parsed when it is first asked for.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::outline::Outline;

#[derive(Default)]
pub(crate) struct Sources(RefCell<HashMap<PathBuf, Rc<Outline>>>);

impl Sources {
    /// No verdict depends on an outline, so a file that cannot be read has an empty one.
    pub(crate) fn outline(&self, file: &Path) -> Rc<Outline> {
        let read = || {
            Rc::new(
                fs::read_to_string(file)
                    .ok()
                    .and_then(|it| Outline::parse(&it))
                    .unwrap_or_default(),
            )
        };
        Rc::clone(self.0.borrow_mut().entry(file.to_owned()).or_insert_with(read))
    }
}
