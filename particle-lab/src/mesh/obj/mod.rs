//! Reads the positions and faces of a Wavefront OBJ file.
//!
//! Objects, groups and materials are ignored: a loader that gave each its own vertices would change
//! what a vertex cache sees.

mod statements;
#[cfg(test)]
mod tests;

use std::io::BufRead;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use self::statements::{Statements, too_large};
use super::{Mesh, Position, Triangle};
use crate::figures::grouped;
use crate::text;

const NOT_OBJ: &str = "Export the mesh as Wavefront OBJ";

/// The format's other statements, and the extensions `vc`, `vw` and `t`.
#[rustfmt::skip]
const IGNORED: &[&str] = &[
    "vt", "vn", "vp", "g", "o", "s", "mg", "usemtl", "mtllib", "usemap", "maplib", "p", "l",
    "cstype", "deg", "bmat", "step", "curv", "curv2", "surf", "parm", "trim", "hole", "scrv", "sp",
    "end", "con", "bevel", "c_interp", "d_interp", "lod", "shadow_obj", "trace_obj", "ctech",
    "stech", "call", "csh", "bsp", "bzp", "cdc", "cdp", "res", "vc", "vw", "t",
];

#[derive(Clone, Copy)]
struct Limits {
    bytes: u64,
    /// For the triangles, and for the vertices.
    elements: usize,
}

const LIMITS: Limits = Limits { bytes: 4 << 30, elements: 50_000_000 };

pub(crate) fn read(path: &Path) -> Result<Mesh> {
    let read = || {
        ensure!(path.metadata()?.len() <= LIMITS.bytes, too_large(LIMITS.bytes));
        parse(text::open(path)?, LIMITS)
    };
    read().with_context(|| format!("cannot use the mesh {}", path.display()))
}

fn parse(text: impl BufRead, limits: Limits) -> Result<Mesh> {
    let (mut statements, mut statement) = (Statements::new(text, limits.bytes), String::new());
    let (mut positions, mut triangles) = (Vec::new(), Vec::new());
    // A face may come before its vertices, so the highest index is checked at the end.
    let (mut highest, mut line_of_highest) = (0, 0);
    while let Some(line) = statements.read(&mut statement)? {
        let mut words = statement.split_whitespace();
        let at_line = || format!("line {line}");
        match words.next() {
            Some("v") => positions.push(position(words).with_context(at_line)?),
            Some("f") => {
                let corners = face(words, positions.len()).with_context(at_line)?;
                for &corner in &corners {
                    if corner >= highest {
                        (highest, line_of_highest) = (corner.saturating_add(1), line);
                    }
                }
                // A polygon becomes a fan.
                triangles.extend(corners[1..].windows(2).map(|it| [corners[0], it[0], it[1]]));
            }
            Some(word) if !IGNORED.contains(&word) => bail!(
                "it is not OBJ: line {line} starts with {}. {NOT_OBJ}, or put # before that line",
                quoted(word)
            ),
            _ => {}
        }
        for (count, what) in [(positions.len(), "vertices"), (triangles.len(), "triangles")] {
            let most = limits.elements;
            ensure!(count <= most, "it has more than the limit of {} {what}", grouped(most));
        }
    }
    ensure!(!triangles.is_empty(), "it is empty: it has no faces");
    ensure!(
        highest as usize <= positions.len(),
        "line {line_of_highest}: a face points past the file's {} vertices",
        positions.len()
    );
    Ok(renumbered(&positions, triangles))
}

/// Junk can make a word of any length.
fn quoted(word: &str) -> String {
    format!("{:?}", String::from_iter(word.chars().take(24)))
}

fn position<'a>(mut words: impl Iterator<Item = &'a str>) -> Result<Position> {
    let mut coordinate = || -> Result<f32> {
        let word = words.next().context("a vertex needs three numbers")?;
        let value: f32 = word
            .parse()
            .ok()
            .with_context(|| format!("{} is not a number such as 1.5", quoted(word)))?;
        ensure!(value.is_finite(), "{} is not finite", quoted(word));
        Ok(value)
    };
    Ok([coordinate()?, coordinate()?, coordinate()?])
}

/// The corners' indices, from zero. A negative number counts back from the latest vertex.
fn face<'a>(words: impl Iterator<Item = &'a str>, vertices_so_far: usize) -> Result<Vec<u32>> {
    let corner = |word: &str| {
        let number = word.split('/').next().and_then(|number| number.parse::<i64>().ok());
        let number = number.with_context(|| format!("{} is not a vertex number", quoted(word)))?;
        ensure!(number != 0, "a face names vertex 0, but vertices are numbered from 1");
        let index = if number < 0 { vertices_so_far as i64 + number } else { number - 1 };
        u32::try_from(index).ok().context("a face points past the file's vertices")
    };
    let corners = words.map(corner).collect::<Result<Vec<_>>>()?;
    ensure!(corners.len() >= 3, "a face needs three vertices");
    Ok(corners)
}

/// Vertices are numbered by first use, and unused ones are dropped, so that they do not move the
/// mesh's centre or bounds.
fn renumbered(positions: &[Position], mut triangles: Vec<Triangle>) -> Mesh {
    let (mut used, mut new_indices) = (Vec::new(), vec![None; positions.len()]);
    for corner in triangles.as_flattened_mut() {
        let index = *corner as usize;
        *corner = *new_indices[index].get_or_insert_with(|| {
            used.push(positions[index]);
            used.len() as u32 - 1
        });
    }
    Mesh { positions: used, triangles }
}
