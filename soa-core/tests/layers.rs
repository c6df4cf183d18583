//! The source is in layers, and imports point only down. See docs/architecture.md.
//!
//! It reads paths, so it does not see a call of a method that a higher layer defines.

use std::fs;
use std::path::Path;

/// Each folder under `src`, with the modules that it may import.
const LAYERS: [(&str, &[&str]); 15] = [
    ("math", &["casts"]),
    ("vectorize", &["casts", "math"]),
    ("random", &["math"]),
    ("row", &[]),
    ("raw", &["error", "row"]),
    ("checked", &["error", "random", "row", "raw"]),
    ("slice", &["error", "row", "raw", "checked"]),
    ("vec", &["error", "row", "raw", "checked", "slice"]),
    ("chain", &["row", "raw", "checked"]),
    ("methods", &["error", "row", "raw", "checked", "chain", "slice", "vec"]),
    ("impls", &["error", "row", "checked", "slice", "vec"]),
    ("by_column", &["row", "checked"]),
    ("map", &["error", "row", "raw", "checked", "chain", "slice"]),
    ("near", &["math", "row", "raw", "checked", "map"]),
    ("par", &["error", "row", "raw", "checked", "slice", "vec"]),
];

fn check(path: &Path, layer: &str, allowed: &[&str]) {
    if path.is_dir() {
        fs::read_dir(path).unwrap().for_each(|it| check(&it.unwrap().path(), layer, allowed));
    } else if !path.ends_with("tests.rs") {
        let source = fs::read_to_string(path).unwrap();
        let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
        for rest in code.flat_map(|line| line.split("crate::").skip(1)) {
            let module = rest.split(|it: char| !it.is_alphanumeric()).next().unwrap();
            assert!(module == layer || allowed.contains(&module), "{path:?} uses crate::{rest}");
        }
    }
}

#[test]
#[cfg_attr(miri, ignore = "it only reads the source")]
fn imports_point_only_down() {
    for (layer, allowed) in LAYERS {
        check(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer), layer, allowed);
    }
}
